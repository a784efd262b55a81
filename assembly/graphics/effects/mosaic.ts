// The console has one size of block for its backgrounds and one for its sprites.

import { BG0CNT, MOSAIC } from "../../hardware/addresses";
import { read16, write16 } from "../../hardware/memory";
import { clamp } from "../../math/scalars";
import { crash } from "../../hardware/runtime";
import { markAllEntries } from "../sprites/sprite-table";

/** Of attribute 0. */
export const SPRITE_MOSAIC: u32 = 0x1000;
const BACKGROUND_MOSAIC: u32 = 0x40;

/** Pixels less one, so 0 is no mosaic. */
let layerSize = 0;
let spriteSize = 0;
let screenSize = 0;

let finishedSizes: u32 = 0;
let finishedBackgrounds: u32 = 0;

function sizeOf(pixels: i32): i32 {
  return clamp<i32>(pixels, 1, 16) - 1;
}

function onlySize(size: i32, pixels: i32): i32 {
  const wanted = sizeOf(pixels);
  if (size != 0 && size != wanted) {
    crash("Out of mosaics: sizes of %d and %d make 2, and the limit is %d of a kind", size + 1, wanted + 1, 1);
  }
  return wanted;
}

/** Whether a layer with blocks of this size has a mosaic. */
export function claimLayerMosaic(pixels: i32): boolean {
  if (pixels > 1) layerSize = onlySize(layerSize, pixels);
  return pixels > 1;
}

export function claimSpriteMosaic(pixels: i32): boolean {
  if (pixels > 1) spriteSize = onlySize(spriteSize, pixels);
  return pixels > 1;
}

export function setScreenMosaic(pixels: i32): void {
  screenSize = sizeOf(pixels);
}

/** Ends the picture, before its entries are ended. `backgrounds` has a bit for each whose style has a mosaic. */
export function finishMosaic(backgrounds: u32): void {
  if (screenSize > 0) markAllEntries(SPRITE_MOSAIC);
  finishedSizes = screenSize > 0 ? screenSize * 0x1111 : layerSize * 0x11 + spriteSize * 0x1100;
  finishedBackgrounds = screenSize > 0 ? 15 : backgrounds;
  layerSize = spriteSize = screenSize = 0;
}

/** What the finished picture adds to a background's control register. */
export function mosaicControl(number: i32): u32 {
  return (finishedBackgrounds >> number) & 1 ? BACKGROUND_MOSAIC : 0;
}

/** Call it in VBlank, after the backgrounds' control registers are written. */
export function writeMosaic(): void {
  write16(MOSAIC, finishedSizes);
  for (let number = 0; finishedBackgrounds >> number != 0; number++) {
    write16(BG0CNT + number * 2, read16(BG0CNT + number * 2) | mosaicControl(number));
  }
}
