import { SaveFile } from "cartwright";

/** All that a save holds. */
export class Progress {
  gold = 5;
  nights = 0;
  hasOpenedChest = false;

  /** Takes the gold if there is enough, and says whether there was. */
  pay(price: i32): boolean {
    if (price > this.gold) return false;
    this.gold -= price;
    return true;
  }
}

export const saves = new SaveFile<Progress>("progress");
export const progress = saves.load() ?? new Progress();
