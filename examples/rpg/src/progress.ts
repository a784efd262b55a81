import { Random, SaveFile } from "cartwright";
import { Hero } from "./rules/heroes";
import type { ItemId } from "./rules/items";

/** What has happened in the story. */
export type Fact =
  | "began"
  | "heardOfGarden"
  | "helpedMole"
  | "heardOfTheft"
  | "forgaveMiller"
  | "accusedMiller"
  | "soldPearl"
  | "returnedPearl"
  | "won";

/** All that a save holds. */
export class Progress {
  gold = 0;
  /** 0 is the town, and each cave is one more. */
  depth = 0;
  deepest = 1;
  party = [new Hero("rowan")];
  bag = new Map<ItemId, i32>([["tonic", 2]]);
  facts = new Set<Fact>();
  openedChests = new Set<i32>();

  constructor(readonly seed: i32) {}

  has(item: ItemId): boolean {
    return this.bag.has(item);
  }

  gain(item: ItemId): void {
    this.bag.set(item, (this.bag.get(item) ?? 0) + 1);
  }

  lose(item: ItemId): void {
    const left = (this.bag.get(item) ?? 0) - 1;
    if (left > 0) this.bag.set(item, left);
    else this.bag.delete(item);
  }

  rest(): void {
    for (const hero of this.party) hero.rest();
  }
}

export const saves = new SaveFile<Progress>("bellwater");
export const dice = new Random();
export let progress = new Progress(0);

export function begin(game: Progress): void {
  progress = game;
  dice.state = game.seed + game.gold;
}
