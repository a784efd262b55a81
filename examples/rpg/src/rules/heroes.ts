import { translatable } from "../assets";
import type { Effect, Fighter, Skill } from "./actions";
import { ITEMS, type ItemId, type Slot } from "./items";

export type HeroId = "rowan" | "pim" | "bram";

/** At level 0, and what each level adds. */
type Growth = [base: i32, step: i32];

interface Calling {
  name: string;
  growth: Record<"health" | "spirit" | "attack" | "defence" | "speed", Growth>;
  skills: Skill[];
}

const CALLINGS: Record<HeroId, Calling> = {
  rowan: {
    name: "Rowan",
    growth: { health: [24, 6], spirit: [5, 2], attack: [6, 2], defence: [2, 1], speed: [6, 1] },
    skills: [
      {
        name: translatable("Toll"),
        about: translatable("A ringing blow to every foe."),
        level: 1,
        cost: 3,
        target: "foes",
        effect: { kind: "strike", percent: 85 },
      },
      {
        name: translatable("Cleave"),
        about: translatable("Strikes one foe twice as hard."),
        level: 3,
        cost: 4,
        target: "foe",
        effect: { kind: "strike", percent: 200 },
      },
    ],
  },
  pim: {
    name: "Pim",
    growth: { health: [20, 4], spirit: [9, 3], attack: [3, 1], defence: [1, 1], speed: [8, 1] },
    skills: [
      {
        name: translatable("Mend"),
        about: translatable("Heals a friend by 32."),
        level: 1,
        cost: 3,
        target: "ally",
        effect: { kind: "heal", health: 32 },
      },
      {
        name: translatable("Ember"),
        about: translatable("Burns a foe through any armour."),
        level: 1,
        cost: 2,
        target: "foe",
        effect: { kind: "burn", damage: 12 },
      },
      {
        name: translatable("Rain"),
        about: translatable("Heals the whole party by 28."),
        level: 5,
        cost: 6,
        target: "allies",
        effect: { kind: "heal", health: 28 },
      },
    ],
  },
  bram: {
    name: "Bram",
    growth: { health: [30, 8], spirit: [3, 1], attack: [7, 2], defence: [4, 1], speed: [3, 1] },
    skills: [
      {
        name: translatable("Taunt"),
        about: translatable("Guards, and draws every blow."),
        level: 1,
        cost: 1,
        target: "self",
        effect: { kind: "guard", taunts: true },
      },
      {
        name: translatable("Smash"),
        about: translatable("A crushing blow to one foe."),
        level: 4,
        cost: 3,
        target: "foe",
        effect: { kind: "strike", percent: 180 },
      },
    ],
  },
};

export class Hero implements Fighter {
  experience = 0;
  health = 0;
  spirit = 0;
  gear: Record<Slot, ItemId | null> = { weapon: null, armor: null };

  constructor(
    readonly id: HeroId,
    public level = 1,
  ) {
    this.rest();
  }

  get name(): string {
    return CALLINGS[this.id].name;
  }

  get maxHealth(): i32 {
    return this.stat("health");
  }

  get maxSpirit(): i32 {
    return this.stat("spirit");
  }

  get attack(): i32 {
    return this.stat("attack") + this.bonus("weapon");
  }

  get defence(): i32 {
    return this.stat("defence") + this.bonus("armor");
  }

  get speed(): i32 {
    return this.stat("speed");
  }

  get skills(): Skill[] {
    return CALLINGS[this.id].skills.filter(({ level }) => level <= this.level);
  }

  /** The experience that is still needed for the next level. */
  get toNextLevel(): i32 {
    return 20 * this.level - 5 - this.experience;
  }

  rest(): void {
    this.health = this.maxHealth;
    this.spirit = this.maxSpirit;
  }

  /** Says whether that has brought a new level. */
  learn(experience: i32): boolean {
    const { level, maxHealth, maxSpirit } = this;
    this.experience += experience;
    while (this.toNextLevel <= 0) {
      this.experience = -this.toNextLevel;
      this.level++;
    }
    this.health += this.maxHealth - maxHealth;
    this.spirit += this.maxSpirit - maxSpirit;
    return this.level > level;
  }

  /** Takes a helpful effect, and gives the points that it has restored. */
  receive(effect: Effect): i32 {
    const before = this.health + this.spirit;
    if (effect.kind === "revive" && this.health === 0) this.health = Math.ceil(this.maxHealth / 2);
    else if (effect.kind === "heal") this.health = Math.min(this.health + effect.health, this.maxHealth);
    else if (effect.kind === "refresh") this.spirit = Math.min(this.spirit + effect.spirit, this.maxSpirit);
    return this.health + this.spirit - before;
  }

  private stat(name: keyof Calling["growth"]): i32 {
    const [base, step] = CALLINGS[this.id].growth[name];
    return base + step * this.level;
  }

  private bonus(slot: Slot): i32 {
    const worn = this.gear[slot];
    const item = worn && ITEMS[worn];
    return item?.kind === "gear" ? item.bonus : 0;
  }
}
