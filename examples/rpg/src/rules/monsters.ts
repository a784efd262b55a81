import type { Animation } from "cartwright";
import { sprites, t, translatable } from "../assets";
import type { Action, Fighter } from "./actions";

interface Breed {
  name: string;
  sprite: Animation;
  stats: [health: i32, attack: i32, defence: i32, speed: i32];
  experience: i32;
  gold: i32;
  /** What it does one turn in three. */
  trick?: Action;
  /** It acts twice in each round, and there is no running from it. */
  isBoss?: boolean;
}

function sweep(name: string, percent: i32): Action {
  return { name, target: "foes", effect: { kind: "strike", percent } };
}

const { drip, bat, cap, crab, wisp, toad, root } = sprites.monsters;

const BREEDS = {
  drip: { name: translatable("Drip"), sprite: drip.idle, stats: [13, 6, 2, 3], experience: 4, gold: 6 },
  bat: { name: translatable("Bat"), sprite: bat.idle, stats: [10, 7, 1, 12], experience: 5, gold: 6 },
  cap: {
    name: translatable("Grumpcap"),
    sprite: cap.idle,
    stats: [24, 10, 4, 5],
    experience: 9,
    gold: 10,
    trick: sweep(translatable("Spores"), 70),
  },
  crab: { name: translatable("Cragcrab"), sprite: crab.idle, stats: [26, 15, 16, 4], experience: 14, gold: 15 },
  wisp: {
    name: translatable("Wisp"),
    sprite: wisp.idle,
    stats: [34, 16, 6, 13],
    experience: 16,
    gold: 14,
    trick: sweep(translatable("Flare"), 75),
  },
  toad: {
    name: translatable("Toad Queen"),
    sprite: toad.idle,
    stats: [380, 22, 10, 9],
    experience: 90,
    gold: 0,
    trick: sweep(translatable("Belly flop"), 75),
    isBoss: true,
  },
  root: {
    name: translatable("Old Thirst"),
    sprite: root.idle,
    stats: [520, 22, 10, 7],
    experience: 90,
    gold: 0,
    trick: sweep(translatable("Lashing roots"), 75),
    isBoss: true,
  },
} satisfies Record<string, Breed>;

export type BreedId = keyof typeof BREEDS;

/** The bands that roam each cave, from the first down. */
export const BANDS: BreedId[][][] = [
  [
    ["drip", "drip"],
    ["bat", "drip"],
    ["bat", "bat"],
  ],
  [
    ["cap", "bat"],
    ["cap", "cap"],
    ["drip", "cap", "bat"],
  ],
  [
    ["crab", "cap"],
    ["crab", "crab"],
    ["cap", "wisp", "bat"],
  ],
  [
    ["wisp", "wisp"],
    ["crab", "wisp", "cap"],
    ["wisp", "crab", "crab"],
  ],
];

export class Monster implements Fighter {
  readonly breed: Breed;
  health: i32;
  readonly maxHealth: i32;
  readonly attack: i32;
  readonly defence: i32;
  readonly speed: i32;

  constructor(id: BreedId) {
    this.breed = BREEDS[id];
    [this.maxHealth, this.attack, this.defence, this.speed] = this.breed.stats;
    this.health = this.maxHealth;
  }

  get name(): string {
    return t(this.breed.name);
  }
}
