// What DMA 0 writes between the lines of a picture. The other channels belong to sound and copies, so a picture has one
// table, for one run of registers. One is filled while the other is on screen.

import { SCREEN_HEIGHT } from "../../hardware/display";
import { Overflow, reportOverflow } from "../overflow";

/** From now on, copies `bytes` more of `table` to `destination` for each line; 0 stops it. Call it in VBlank. */
declare function setScanlineTable(table: usize, destination: usize, bytes: i32): void;

/** Of two in one picture, the later in this list has the table: it would be missed more. */
export enum ScanlineEffect {
  None,
  Backdrop,
  Shifts,
  Windows,
  Floor,
}

const MOST_WORDS = 9;
/** The DMA also runs after the last line. */
const TABLE_WORDS = (SCREEN_HEIGHT + 1) * MOST_WORDS;

const tables = new StaticArray<u32>(TABLE_WORDS * 2);

export class ScanlineTable {
  /** Of the picture being drawn. */
  effect: ScanlineEffect = ScanlineEffect.None;
  /** The console colour that stands for a backdrop of many, should that lose the table; -1 if there is none. */
  plainBackdrop: i32 = -1;
  private offset: i32 = 0;
  private destination: usize = 0;
  private lineBytes: i32 = 0;

  /** Whether an effect has the table, so far. Several windows, or several layers' shifts, share it. */
  claim(effect: ScanlineEffect): boolean {
    const held = this.effect;
    if (held != ScanlineEffect.None && (held != effect || effect == ScanlineEffect.Floor)) {
      const message = "Too many scanline effects: the picture has %d and the limit is 1, so one is drawn plainly";
      reportOverflow(Overflow.ScanlineEffects, message, 2);
      if (effect <= held) return false;
      this.lineBytes = 0;
    }
    this.effect = effect;
    return true;
  }

  /** The address of the table to fill, with 2 bytes or a whole number of words for each line. */
  open(registers: usize, bytes: i32): usize {
    this.destination = registers;
    this.lineBytes = bytes;
    return changetype<usize>(tables) + this.offset;
  }

  /** Call it in VBlank, after all else that writes those registers. */
  start(): void {
    setScanlineTable(changetype<usize>(tables) + this.offset, this.destination, this.lineBytes);
    this.offset = TABLE_WORDS * 4 - this.offset;
    this.effect = ScanlineEffect.None;
    this.plainBackdrop = -1;
    this.lineBytes = 0;
  }
}

export const scanlineTable = new ScanlineTable();
