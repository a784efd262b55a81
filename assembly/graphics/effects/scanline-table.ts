// What DMA 0 writes between the lines of a picture. The other channels belong to sound and copies, so a picture has one
// table, for one run of registers. One is filled while the other is on screen.

import { SCREEN_HEIGHT } from "../../hardware/display";
import { crash } from "../../hardware/runtime";

/** From now on, copies `bytes` more of `table` to `destination` for each line; 0 stops it. Call it in VBlank. */
declare function setScanlineTable(table: usize, destination: usize, bytes: i32): void;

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
let tableOffset = 0;
/** Of the picture being drawn. */
export let scanlineEffect = ScanlineEffect.None;
let destination: usize = 0;
let lineBytes = 0;

/** Several windows, or several layers' shifts, share a table. */
export function claimScanlines(effect: ScanlineEffect): void {
  if (scanlineEffect != ScanlineEffect.None && (scanlineEffect != effect || effect == ScanlineEffect.Floor)) {
    crash("Out of scanline effects: %d are asked for, and the limit is %d", 2, 1, 0);
  }
  scanlineEffect = effect;
}

/** The address of the table to fill, with 2 bytes or a whole number of words for each line. */
export function openScanlineTable(registers: usize, bytes: i32): usize {
  destination = registers;
  lineBytes = bytes;
  return changetype<usize>(tables) + tableOffset;
}

/** Call it in VBlank, after all else that writes those registers. */
export function startScanlineTable(): void {
  setScanlineTable(changetype<usize>(tables) + tableOffset, destination, lineBytes);
  tableOffset = TABLE_WORDS * 4 - tableOffset;
  scanlineEffect = ScanlineEffect.None;
  lineBytes = 0;
}
