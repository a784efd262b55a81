// Puts a picture's entries in order of priority and depth. Priority must count too: where a lower entry has the worse
// one, the console lets its pixels through the layers.

import { clamp } from "../../math/scalars";
import { Priority } from "../priority";
import { HARDWARE_SPRITES } from "./sprite-memory";
import { entryAddress, firstDrawn } from "./sprite-table";

const INDEX_BITS = 7;

/** For each entry, a number that is lower the further in front it belongs; 0 for a sprite without a style. */
const ranks = new StaticArray<i32>(HARDWARE_SPRITES);
const scratch = new StaticArray<i32>(HARDWARE_SPRITES);
const unsorted = new StaticArray<u32>(HARDWARE_SPRITES * 2);
let hasRanks = false;

export function rankOf(priority: Priority, depth: i32): i32 {
  return (((priority - Priority.Middle) << 16) - clamp<i32>(depth, -32767, 32767)) << INDEX_BITS;
}

export function rankLastEntry(rank: i32): void {
  if (rank == 0) return;
  unchecked((ranks[firstDrawn] = rank));
  hasRanks = true;
}

/** Call it when the picture has all its entries. */
export function sortEntries(): void {
  if (!hasRanks) return;
  hasRanks = false;
  const first = firstDrawn;
  for (let index = first; index < HARDWARE_SPRITES; index++) {
    unchecked((ranks[index] |= index));
    unchecked((unsorted[index * 2] = load<u32>(entryAddress(index))));
    unchecked((unsorted[index * 2 + 1] = load<u32>(entryAddress(index), 4)));
  }
  const sorted = mergeSort(first);
  for (let index = first; index < HARDWARE_SPRITES; index++) {
    const from = unchecked(sorted[index]) & (HARDWARE_SPRITES - 1);
    store<u32>(entryAddress(index), unchecked(unsorted[from * 2]));
    store<u32>(entryAddress(index), unchecked(unsorted[from * 2 + 1]), 4);
    unchecked((ranks[index] = 0));
  }
}

/** Sorts `ranks` from `first` on, and returns the array that holds the result. */
function mergeSort(first: i32): StaticArray<i32> {
  let from = ranks;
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
