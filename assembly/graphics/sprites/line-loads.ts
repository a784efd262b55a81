// The console has only so many cycles for the sprites of one line. Drawing keeps a rough count, by bands of 16 lines,
// which is never too low. The exact one is made only for a picture that this puts in doubt.

import { SCREEN_HEIGHT } from "../../hardware/display";
import { fillWords } from "../../hardware/runtime";
import { uses } from "../features";
import { heightOf, lineCyclesOf, topOf } from "./attributes";
import { ENTRY_BYTES, Entry, spriteTable } from "./sprite-table";

export const LINE_CYCLES = 1210;
/** What each entry takes of those, on the line or not. It is a part of the cycles of one that is. */
export const ENTRY_CYCLES = 2;
/** So few cannot fill a line, even at the largest size. */
const FEW_UPRIGHT = LINE_CYCLES / 64;
const FEW_TURNED = LINE_CYCLES / (10 + 2 * 128);
const BANDS = SCREEN_HEIGHT / 16;

/** For each line, the cycles that it has more than the one above. */
const steps = new StaticArray<i32>(SCREEN_HEIGHT + 1);

/**
 * Loads are in eights of cycles. A sprite counts in its first band and every second one after, so any line's sprites are
 * all in its own band or the one above.
 * @inline
 */
function addToBand(band: i32, eights: i32): void {
  spriteTable.setLoad(band, spriteTable.loadOf(band) + eights);
}

export function addLineLoad(top: i32, height: i32, cycles: i32): void {
  const last = (min(top + height, SCREEN_HEIGHT) - 1) >> 4;
  for (let band = max(top, 0) >> 4; band <= last; band += 2) addToBand(band, (cycles + 7) >> 3);
}

/** All that `addPackedLoad` needs to know of an upright sprite, in the top six bits of a word. */
export function packedLoad(width: i32, height: i32): u32 {
  return ((width >> 3) << 28) | ((height >> 5) << 26);
}

export function packedWidth(packed: u32): i32 {
  return (packed >> 28) << 3;
}

/**
 * Quicker than `addLineLoad`, for a sprite whose top is on screen.
 * @inline
 */
export function addPackedLoad(top: i32, packed: u32): void {
  const band = top >> 4;
  const eights = <i32>(packed >> 28);
  addToBand(band, eights);
  if ((packed & (3 << 26)) == 0) return;
  addToBand(band + 2, eights);
  if (packed & (2 << 26)) addToBand(band + 4, eights);
}

/** Ends the rough count, and returns whether some line may have too much, in a table of `count` entries. */
export function finishLineLoads(count: i32): boolean {
  if (count <= (uses.styles ? FEW_TURNED : FEW_UPRIGHT)) {
    spriteTable.clearLoads();
    return false;
  }
  const most = (LINE_CYCLES - ENTRY_CYCLES * count) >> 3;
  let above = 0;
  let spare = 0;
  for (let band = 0; band < BANDS; band += 2) {
    const upper = spriteTable.loadOf(band);
    const lower = spriteTable.loadOf(band + 1);
    spare |= (most - above - upper) | (most - upper - lower);
    above = lower;
  }
  spriteTable.clearLoads();
  return spare < 0;
}

/** The exact count. Add sprites to it, and then call `finish`. */
export class LineCensus {
  /** The busiest line, and its cycles. */
  worstLine: i32 = 0;
  worstCycles: i32 = 0;

  /**
   * Returns a bit for each eight lines among which one has too much, in a table of `count` entries.
   * @iwram
   */
  finish(count: i32): u32 {
    let crowded: u32 = 0;
    this.worstCycles = 0;
    for (let line = 0, cycles = ENTRY_CYCLES * count; line < SCREEN_HEIGHT; line++) {
      cycles += unchecked(steps[line]);
      if (cycles <= LINE_CYCLES) continue;
      crowded |= 1 << (line >> 3);
      if (cycles <= this.worstCycles) continue;
      this.worstCycles = cycles;
      this.worstLine = line;
    }
    fillWords(changetype<usize>(steps), 0, steps.length);
    return crowded;
  }

  /**
   * Adds the entries from one address up to another. A picture that is near the limit does so each time.
   * @iwram
   */
  add(entry: usize, end: usize): void {
    for (; entry < end; entry += ENTRY_BYTES) {
      const attributes = changetype<Entry>(entry).attributes;
      const height = heightOf(attributes);
      const top = topOf(attributes, height);
      const cycles = lineCyclesOf(attributes) - ENTRY_CYCLES;
      unchecked((steps[max(top, 0)] += cycles));
      unchecked((steps[min(max(top + height, 0), SCREEN_HEIGHT)] -= cycles));
    }
  }
}

export const lineCensus = new LineCensus();
