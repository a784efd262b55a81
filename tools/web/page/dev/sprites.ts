import type { Snapshot } from "../../../mgba/mgba.ts";
import {
  type Color,
  FIRST_SPRITE_COLOR,
  PALETTE_COLORS,
  type Picture,
  SPRITE_TILES_BYTES,
  SPRITE_TILES_START,
  TILE_BYTES,
  TILE_SIZE,
  bits,
  halfword,
  paint,
  tilePixel,
} from "./video-memory.ts";

/** An entry of OAM, the console's table of sprites. */
export interface Sprite {
  index: number;
  x: number;
  y: number;
  width: number;
  height: number;
  tile: number;
  depth: 4 | 8;
  /** Has no effect at a depth of 8. */
  palette: number;
  priority: number;
  flipX: boolean;
  flipY: boolean;
  /** The number of the matrix that turns or scales it. */
  matrix: number | undefined;
  isDoubleSize: boolean;
  isMosaic: boolean;
  mode: "normal" | "blended" | "window";
}

export const SPRITE_COUNT = 128;
const SCREEN_HEIGHT = 160;
const TILES_ACROSS_2D = 32;
const MODES = ["normal", "blended", "window", "normal"] as const;
/** By shape (square, wide, tall), then size. A sprite's height is the width of the opposite shape. */
const WIDTHS = [
  [8, 16, 32, 64],
  [16, 32, 32, 64],
  [8, 8, 16, 32],
];
const HEIGHTS = [WIDTHS[0], WIDTHS[2], WIDTHS[1]];

/** The sprites that are not hidden. */
export function readSprites({ oam }: Snapshot): Sprite[] {
  const sprites: Sprite[] = [];
  for (let index = 0; index < SPRITE_COUNT; index++) {
    const [first, second, third] = [0, 2, 4].map((offset) => halfword(oam, 8 * index + offset));
    const isAffine = bits(first, 8) === 1;
    const isDoubleOrHidden = bits(first, 9) === 1;
    const shape = bits(first, 14, 2);
    if ((isDoubleOrHidden && !isAffine) || shape >= WIDTHS.length) continue;
    const [x, y, size] = [bits(second, 0, 9), bits(first, 0, 8), bits(second, 14, 2)];
    sprites.push({
      index,
      // Positions wrap round, which is how a sprite lies over the left or top edge.
      x: x < 256 ? x : x - 512,
      y: y < SCREEN_HEIGHT ? y : y - 256,
      width: WIDTHS[shape][size],
      height: HEIGHTS[shape][size],
      tile: bits(third, 0, 10),
      depth: bits(first, 13) ? 8 : 4,
      palette: bits(third, 12, 4),
      priority: bits(third, 10, 2),
      flipX: !isAffine && bits(second, 12) === 1,
      flipY: !isAffine && bits(second, 13) === 1,
      matrix: isAffine ? bits(second, 9, 5) : undefined,
      isDoubleSize: isDoubleOrHidden,
      isMosaic: bits(first, 12) === 1,
      mode: MODES[bits(first, 10, 2)],
    });
  }
  return sprites;
}

/** Where in VRAM one of a sprite's tiles starts. */
export function spriteTileOffset({ io }: Snapshot, sprite: Sprite, column: number, row: number): number {
  const step = sprite.depth / 4;
  // Rows of tiles either follow each other, or lie one below the other in a sheet.
  const isOneDimensional = bits(halfword(io, 0), 6) === 1;
  const tile = isOneDimensional
    ? sprite.tile + (row * (sprite.width / TILE_SIZE) + column) * step
    : (sprite.tile & -step) + row * TILES_ACROSS_2D + column * step;
  return SPRITE_TILES_START + ((tile * TILE_BYTES) % SPRITE_TILES_BYTES);
}

/** A sprite as it is drawn, but for its matrix and effects. */
export function spritePicture(memory: Snapshot, sprite: Sprite, colors: readonly Color[]): Picture {
  const { width, height, depth, palette, flipX, flipY } = sprite;
  const firstColor = FIRST_SPRITE_COLOR + (depth === 4 ? palette * PALETTE_COLORS : 0);
  return paint(width, height, (drawnX, drawnY) => {
    const x = flipX ? width - 1 - drawnX : drawnX;
    const y = flipY ? height - 1 - drawnY : drawnY;
    const offset = spriteTileOffset(memory, sprite, Math.floor(x / TILE_SIZE), Math.floor(y / TILE_SIZE));
    const index = tilePixel(memory.vram, offset, depth, x % TILE_SIZE, y % TILE_SIZE);
    return index ? colors[firstColor + index] : undefined;
  });
}
