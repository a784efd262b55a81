// Swaps the colours of a level that has more than the palette holds, as the camera moves.

import { Tileset } from "../../assets/tileset";
import { BACKGROUND_PALETTE } from "../../hardware/memory";
import { copyWords } from "../../hardware/runtime";

const BANK_WORDS = 8;

let colors: usize = 0;
let words = 0;

/** Notes the colours that a tileset needs for a camera at this pixel of the level. */
export function chooseZoneColors(tileset: Tileset, cameraX: i32, cameraY: i32): void {
  const zones = tileset.zones;
  if (zones === null) return;
  words = <i32>tileset.palette.bankCount * BANK_WORDS;
  colors = zones.colors + zones.paletteAt(cameraX, cameraY) * words * 4;
}

export function chosenZoneColors(): usize {
  return colors;
}

/** Call it in VBlank, after the other palettes. */
export function uploadZoneColors(): void {
  if (words > 0) copyWords(BACKGROUND_PALETTE, colors, words);
  words = 0;
}
