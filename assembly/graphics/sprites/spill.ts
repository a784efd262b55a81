// Keeps the entries of a picture that has more than the table holds, until the commit chooses among them.

import { HARDWARE_SPRITES } from "../../assets/video-memory";
import { copyWords } from "../../hardware/runtime";
import { uses } from "../features";
import { Overflow, blameOverflow } from "../overflow";
import { pictureNumber } from "../picture-count";
import { ENTRY_BYTES, Entry, Look, TABLE_BYTES, spriteTable } from "./sprite-table";

const MOST_PAGES = 8;
/** A page has the table's rows, then a `Candidate` for each entry, then its looks. */
export const CANDIDATES = 2 * TABLE_BYTES;
const LOOKS = 3 * TABLE_BYTES;

export class Spill {
  /** The entries that have left the table in this picture, counting any that there was no page for. */
  count: i32 = 0;
  private pages: StaticArray<StaticArray<u32> | null> | null = null;

  /** How many `entryAt` has. */
  get length(): i32 {
    const over = this.count - MOST_PAGES * HARDWARE_SPRITES;
    return over <= 0 ? this.count : this.count - ((over + HARDWARE_SPRITES - 1) & -HARDWARE_SPRITES);
  }

  /** In the order drawn. */
  @inline entryAt(index: i32): Entry {
    const page = changetype<usize>(unchecked(changetype<StaticArray<StaticArray<u32>>>(this.pages)[index >> 7]));
    return changetype<Entry>(page + (~index & (HARDWARE_SPRITES - 1)) * ENTRY_BYTES);
  }

  /** The entry at `index`, given the one before it. */
  @inline after(entry: Entry, index: i32): Entry {
    if ((index & (HARDWARE_SPRITES - 1)) == 0) return this.entryAt(index);
    return changetype<Entry>(changetype<usize>(entry) - ENTRY_BYTES);
  }

  @inline lookOf(entry: Entry): Look {
    return changetype<Look>(changetype<usize>(entry) + LOOKS);
  }

  /**
   * Empties the table, which is full.
   * @rom
   */
  makeRoom(): void {
    if (this.count == 0) blameOverflow(Overflow.Sprites);
    this.takeTable();
  }

  /** Moves the table's entries here. Only the last of a picture's may be fewer than 128. */
  takeTable(): void {
    const first = spriteTable.first;
    if (first == TABLE_BYTES) return;
    if (this.pages === null) this.pages = new StaticArray<StaticArray<u32> | null>(MOST_PAGES);
    const pages = changetype<StaticArray<StaticArray<u32> | null>>(this.pages);
    const number = min(this.count >> 7, MOST_PAGES - 1);
    if (pages[number] === null) pages[number] = new StaticArray<u32>((LOOKS + (uses.styles ? TABLE_BYTES : 0)) / 4);
    if (this.count >> 7 >= MOST_PAGES) keepAnother(pages);
    const page = changetype<usize>(pages[number]) + first;
    const words = (TABLE_BYTES - first) >> 2;
    copyWords(page, changetype<usize>(spriteTable.entryAt(first)), words);
    copyWords(page + TABLE_BYTES, changetype<usize>(spriteTable.entryAt(first)) + TABLE_BYTES, words);
    if (uses.styles) copyWords(page + LOOKS, changetype<usize>(spriteTable.lookAt(first)), words);
    this.count += (TABLE_BYTES - first) / ENTRY_BYTES;
    spriteTable.empty();
  }
}

/** With every page full, one must go. It is another in each picture, and never the first. */
function keepAnother(pages: StaticArray<StaticArray<u32> | null>): void {
  let number = 1 + (pictureNumber % (MOST_PAGES - 1));
  const freed = pages[number];
  for (; number < MOST_PAGES - 1; number++) pages[number] = pages[number + 1];
  pages[number] = freed;
}

export const spill = new Spill();
