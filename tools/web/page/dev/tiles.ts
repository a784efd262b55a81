import type { Snapshot } from "../../../mgba/mgba.ts";
import { readSprites, spriteTileOffset } from "./sprites.ts";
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
  displayMode,
  halfword,
  paint,
  readColors,
  tilePixel,
} from "./video-memory.ts";

export interface TileSheetOptions {
  region: "backgrounds" | "sprites";
  depth: 4 | 8;
  /** For a depth of 4. `"drawn"` gives each tile the palette that a map or sprite gives it, or else greys. */
  palette: number | "drawn";
}

export const TILES_ACROSS = 32;
const TILE_BLOCK_BYTES = 0x4000;
const MAP_BLOCK_BYTES = 0x800;
/** By a layer's size. */
const MAP_BLOCKS = [1, 2, 2, 4];
/** By display mode: the layers whose maps choose a palette for each tile. */
const TEXT_LAYERS = [4, 2];
const GREYS = Array.from({ length: PALETTE_COLORS }, (_, index): Color => {
  const level = 64 + 8 * index;
  return [level, level, level];
});

/** Where in VRAM the sheet's tile of this number starts. */
export function sheetTileOffset({ region, depth }: TileSheetOptions, tile: number): number {
  return (region === "sprites" ? SPRITE_TILES_START : 0) + (tile * TILE_BYTES * depth) / 4;
}

/** All of a region of VRAM, read as tiles. */
export function tileSheet(memory: Snapshot, options: TileSheetOptions): Picture {
  const { region, depth, palette } = options;
  const count = (region === "sprites" ? SPRITE_TILES_BYTES : SPRITE_TILES_START) / ((TILE_BYTES * depth) / 4);
  const colors = readColors(memory).slice(region === "sprites" ? FIRST_SPRITE_COLOR : 0);
  const palettes = Array.from({ length: 16 }, (_, number) => colors.slice(number * PALETTE_COLORS));
  const drawn = drawnPalettes(memory);
  const tiles = Array.from({ length: count }, (_, tile) => {
    const offset = sheetTileOffset(options, tile);
    const number = depth === 8 ? 0 : palette === "drawn" ? drawn.get(offset) : palette;
    return { offset, shades: number === undefined ? GREYS : palettes[number] };
  });
  return paint(TILES_ACROSS * TILE_SIZE, (count / TILES_ACROSS) * TILE_SIZE, (x, y) => {
    const { offset, shades } = tiles[Math.floor(y / TILE_SIZE) * TILES_ACROSS + Math.floor(x / TILE_SIZE)];
    const index = tilePixel(memory.vram, offset, depth, x % TILE_SIZE, y % TILE_SIZE);
    return index ? shades[index] : undefined;
  });
}

/** The palette of each 4-bit tile that a visible layer or sprite uses, by its offset in VRAM. */
export function drawnPalettes(memory: Snapshot): Map<number, number> {
  const { vram, io } = memory;
  const palettes = new Map<number, number>();
  for (let layer = 0; layer < (TEXT_LAYERS[displayMode(memory)] ?? 0); layer++) {
    const control = halfword(io, 8 + 2 * layer);
    const isShown = bits(halfword(io, 0), 8 + layer) === 1;
    if (!isShown || bits(control, 7) === 1) continue;
    const start = bits(control, 8, 5) * MAP_BLOCK_BYTES;
    for (let at = start; at < start + MAP_BLOCKS[bits(control, 14, 2)] * MAP_BLOCK_BYTES; at += 2) {
      const entry = halfword(vram, at);
      const offset = bits(control, 2, 2) * TILE_BLOCK_BYTES + bits(entry, 0, 10) * TILE_BYTES;
      if (offset < SPRITE_TILES_START) palettes.set(offset, bits(entry, 12, 4));
    }
  }
  for (const sprite of readSprites(memory).filter(({ depth }) => depth === 4)) {
    for (let row = 0; row < sprite.height / TILE_SIZE; row++) {
      for (let column = 0; column < sprite.width / TILE_SIZE; column++) {
        palettes.set(spriteTileOffset(memory, sprite, column, row), sprite.palette);
      }
    }
  }
  return palettes;
}
