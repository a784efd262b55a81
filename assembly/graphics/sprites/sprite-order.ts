// Puts a picture's entries in order of priority and depth. Priority must count too: where a lower entry has the worse
// one, the console lets its pixels through the layers.

import { HARDWARE_SPRITES } from "../../assets/video-memory";
import { copyWords } from "../../hardware/runtime";
import { clamp } from "../../math/scalars";
import { Priority } from "../priority";
import { ENTRY_BYTES, TABLE_BYTES, spriteTable } from "./sprite-table";

const INDEX_BITS = 7;

const keys = new StaticArray<i32>(HARDWARE_SPRITES);
const scratch = new StaticArray<i32>(HARDWARE_SPRITES);
const unsorted = new StaticArray<u32>(HARDWARE_SPRITES * 2);

export class SpriteOrder {
  private hasRanks: boolean = false;

  /** The `Look.rank` of a sprite in the picture being drawn. */
  rank(priority: Priority, depth: i32): i32 {
    const rank = (((priority - Priority.Middle) << 16) - clamp<i32>(depth, -32767, 32767)) << INDEX_BITS;
    if (rank != 0) this.hasRanks = true;
    return rank;
  }

  /** Moves only what OAM holds, so call it after all that needs an entry's owner or look. */
  sort(): void {
    if (this.hasRanks && spriteTable.first < TABLE_BYTES) sortEntries(spriteTable.first / ENTRY_BYTES);
    this.hasRanks = false;
  }
}

/** @usual */
function sortEntries(first: i32): void {
  let isSorted = true;
  for (let index = first, before = i32.MIN_VALUE; index < HARDWARE_SPRITES; index++) {
    const key = spriteTable.lookAt(index * ENTRY_BYTES).rank | index;
    if (key < before) isSorted = false;
    unchecked((keys[index] = before = key));
  }
  if (isSorted) return;
  const table = changetype<usize>(spriteTable.entryAt(first * ENTRY_BYTES));
  copyWords(changetype<usize>(unsorted) + first * ENTRY_BYTES, table, (HARDWARE_SPRITES - first) * 2);
  const sorted = mergeSort(first);
  for (let index = first; index < HARDWARE_SPRITES; index++) {
    const from = unchecked(sorted[index]) & (HARDWARE_SPRITES - 1);
    const entry = spriteTable.entryAt(index * ENTRY_BYTES);
    entry.attributes = unchecked(unsorted[from * 2]);
    entry.place = unchecked(unsorted[from * 2 + 1]);
  }
}

/**
 * Sorts `keys` from `first` on, and returns the array that holds the result.
 * @usual
 */
function mergeSort(first: i32): StaticArray<i32> {
  let from = keys;
  let to = scratch;
  for (let run = 1; run < HARDWARE_SPRITES - first; run *= 2) {
    for (let at = first; at < HARDWARE_SPRITES;) {
      const middle = min(at + run, HARDWARE_SPRITES);
      const end = min(middle + run, HARDWARE_SPRITES);
      for (let left = at, right = middle; at < end; at++) {
        const takesLeft = right == end || (left < middle && unchecked(from[left] < from[right]));
        unchecked((to[at] = from[takesLeft ? left++ : right++]));
      }
    }
    const merged = to;
    to = from;
    from = merged;
  }
  return from;
}

export const spriteOrder = new SpriteOrder();
