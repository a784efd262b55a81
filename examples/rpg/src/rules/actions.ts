// What a fighter can do with a turn. Skills, items and monsters' tricks are all made of these.
import { translatable } from "../assets";

export interface Fighter {
  readonly name: string;
  health: i32;
  readonly maxHealth: i32;
  readonly attack: i32;
  readonly defence: i32;
  readonly speed: i32;
}

export type Effect =
  | { kind: "strike"; percent: i32 }
  | { kind: "burn"; damage: i32 }
  | { kind: "heal"; health: i32 }
  | { kind: "refresh"; spirit: i32 }
  | { kind: "revive" }
  | { kind: "guard"; taunts: boolean };

export interface Action {
  name: string;
  target: "foe" | "foes" | "ally" | "allies" | "fallen" | "self";
  effect: Effect;
}

export interface Skill extends Action {
  about: string;
  cost: i32;
  /** The level at which it is learnt. */
  level: i32;
}

export const ATTACK: Action = { name: translatable("Attack"), target: "foe", effect: { kind: "strike", percent: 100 } };
export const GUARD: Action = { name: translatable("Guard"), target: "self", effect: { kind: "guard", taunts: false } };

export function isStanding({ health }: Fighter): boolean {
  return health > 0;
}

export function isHelpful({ target }: Action): boolean {
  return target === "ally" || target === "allies" || target === "fallen";
}

/** A blow before luck and guarding. Fire takes no notice of armour. */
export function damageOf(effect: Effect, attacker: Fighter, target: Fighter): i32 {
  if (effect.kind === "burn") return effect.damage + attacker.attack;
  if (effect.kind !== "strike") return 0;
  return Math.max(Math.floor((attacker.attack * effect.percent) / 100) - Math.floor(target.defence / 2), 1);
}
