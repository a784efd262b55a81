// How a picture shows a bitmap in place of tile layers.

import { BG0CNT, BG2PA } from "../hardware/addresses";
import { SHOW_BACKGROUND } from "../hardware/display";
import { write16, write32 } from "../hardware/memory";
import { crash } from "../hardware/runtime";
import { BACKGROUND_PRIORITY } from "./priority";
import { releaseLowerHalf } from "./sprites/sprite-memory";
import { vacateLowerHalf } from "./sprites/sprites";

const BITMAP_BACKGROUND = 2;

export let usesBitmapMode = false;
let wantedControl: u32 = 0;

/**
 * Shows page 0 or 1 of mode 3, 4 or 5 in the picture being drawn, behind its sprites and unscaled. Sprites, drawn before
 * or after, keep to the upper half of their memory. Layers and their palettes are loaded again when next drawn.
 *
 * An `Upload` can write the palette and another matrix. Until the commit, VRAM still holds the picture on screen.
 */
export function showBitmap(mode: i32, page: i32): void {
  usesBitmapMode = true;
  wantedControl = mode | (page << 4) | (SHOW_BACKGROUND << BITMAP_BACKGROUND);
  vacateLowerHalf();
}

/** Ends the picture, whose layers need these bits of DISPCNT, and returns the bits that it needs in all. */
export function finishBitmap(layerControl: u32): u32 {
  const control = wantedControl;
  if (control != 0 && layerControl != 0) {
    crash(
      "Out of backgrounds: beside a bitmap the limit is 0, and the picture has %d",
      popcnt(layerControl >> 8),
      0,
      0,
    );
  }
  wantedControl = 0;
  releaseLowerHalf();
  return control | layerControl;
}

/** Call it in VBlank. */
export function writeBitmapSettings(control: u32): void {
  if ((control & 7) < 3) return;
  write16(BG0CNT + BITMAP_BACKGROUND * 2, BACKGROUND_PRIORITY);
  write32(BG2PA, 256);
  write32(BG2PA + 4, 256 << 16);
  write32(BG2PA + 8, 0);
  write32(BG2PA + 12, 0);
}
