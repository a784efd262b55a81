// An affine layer lies whole in video memory, its tiles at the start of a block and its map after them.

import { Layer } from "../../assets/level";
import { MAP_BYTES } from "../../assets/video-memory";
import { BG2PA } from "../../hardware/addresses";
import { SCREEN_HEIGHT, SCREEN_WIDTH } from "../../hardware/display";
import { write32 } from "../../hardware/memory";
import { Style } from "../style";
import { transform } from "../transform";
import { MOST_DRAWS } from "./layer-draw";

/** Of a background's control register. */
export const WRAPS: u32 = 0x2000;

/** For each draw, a matrix and an origin as the registers hold them. */
const placements = new StaticArray<u32>(MOST_DRAWS * 4);

/** Where its map starts, from its tiles. */
export function affineMapOffset(layer: Layer): i32 {
  return (layer.tileset.tileCount * 64 + MAP_BYTES - 1) & -MAP_BYTES;
}

export function affineBytes(layer: Layer): i32 {
  return affineMapOffset(layer) + layer.columns * layer.rows;
}

/** The bits of the control register that describe the map, for a layer whose tiles are at `start`. */
export function affineMapControl(layer: Layer, start: i32): u32 {
  return (
    (((start + affineMapOffset(layer)) / MAP_BYTES) << 8) |
    (layer.repeatsX ? WRAPS : 0) |
    ((ctz(layer.columns) - 4) << 14)
  );
}

/** Turns and scales a layer about the middle of the screen. Without that, its pixel `x`, `y` is at the top left. */
export function placeAffineLayer(draw: i32, x: i32, y: i32, style: Style | null): void {
  const at = draw * 4;
  if (style === null) {
    placements[at] = 256;
    placements[at + 1] = 256 << 16;
    placements[at + 2] = x << 8;
    placements[at + 3] = y << 8;
    return;
  }
  transform.follow(style, 1, 1);
  placements[at] = transform.firstWord;
  placements[at + 1] = transform.secondWord;
  placements[at + 2] = firstSample(x + SCREEN_WIDTH / 2, transform.a, transform.b);
  placements[at + 3] = firstSample(y + SCREEN_HEIGHT / 2, transform.c, transform.d);
}

/** Where the middle of the top-left pixel falls in the layer, in 256ths. */
function firstSample(middle: i32, perColumn: i32, perLine: i32): i32 {
  return (middle << 8) - ((perColumn * (SCREEN_WIDTH - 1) + perLine * (SCREEN_HEIGHT - 1)) >> 1);
}

/** Call it in VBlank. */
export function writeAffinePlacement(draw: i32, number: i32): void {
  const registers = BG2PA + (number - 2) * 16;
  for (let index = 0; index < 4; index++) write32(registers + index * 4, unchecked(placements[draw * 4 + index]));
}
