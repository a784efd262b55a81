// The bits of a hardware sprite's first two attributes, taken as one word.

import { SCREEN_HEIGHT, SCREEN_WIDTH } from "../../hardware/display";

export const TRANSFORMED: u32 = 0x100;
/** With `TRANSFORMED`. Without it, the same bit hides the sprite. */
export const DOUBLE_SIZE: u32 = 0x200;
export const HIDDEN: u32 = 0x200;
export const TRANSLUCENT: u32 = 0x400;
export const SHAPES_WINDOW: u32 = 0x800;
export const SPRITE_MOSAIC: u32 = 0x1000;
export const WIDE_PIXELS: u32 = 0x2000;
export const MATRIX_SHIFT: u32 = 25;
export const FLIP_SHIFT: u32 = 28;

export function isOnScreen(x: i32, y: i32, width: i32, height: i32): boolean {
  return x < SCREEN_WIDTH && y < SCREEN_HEIGHT && x + width > 0 && y + height > 0;
}

/** `width` by `height` pixels is one of the console's twelve shapes. */
export function shapeAttributes(width: i32, height: i32): u32 {
  if (width == height) return (ctz(width) - 3) << 30;
  // Oblongs have 2, 4, 8 or 32 tiles.
  return (width > height ? 1 << 14 : 2 << 14) | (min(ctz(width * height) - 7, 3) << 30);
}

/** For each shape and size, two bits that say how many times 8 pixels are doubled. */
const WIDTHS: u32 = 0x90e9e4;
const HEIGHTS: u32 = 0xe990e4;

/** @inline */
function sideOf(sides: u32, attributes: u32): i32 {
  const field = ((attributes >> 11) & 24) | ((attributes >> 29) & 6);
  const side = 8 << i32((sides >> field) & 3);
  return attributes & DOUBLE_SIZE ? side * 2 : side;
}

/**
 * The lines that the console draws a sprite on, seen or not.
 * @inline
 */
export function heightOf(attributes: u32): i32 {
  return sideOf(HEIGHTS, attributes);
}

/**
 * The first of them, which may be above the screen.
 * @inline
 */
export function topOf(attributes: u32, height: i32): i32 {
  const y = <i32>(attributes & 255);
  return y >= SCREEN_HEIGHT || y + height > 256 ? y - 256 : y;
}

/**
 * The cycles that it takes on each.
 * @inline
 */
export function lineCyclesOf(attributes: u32): i32 {
  const width = sideOf(WIDTHS, attributes);
  return attributes & TRANSFORMED ? 10 + 2 * width : width;
}
