import type { Snapshot } from "../../../mgba/mgba.ts";

/** Red, green, blue and alpha, row by row. */
export interface Picture {
  width: number;
  height: number;
  pixels: Uint8ClampedArray<ArrayBuffer>;
}

export type Color = readonly [red: number, green: number, blue: number];

export const TILE_SIZE = 8;
/** The size of a tile of 4 bits a pixel, which is the unit of sprites' tile numbers at either depth. */
export const TILE_BYTES = 32;
export const SPRITE_TILES_START = 0x10000;
export const SPRITE_TILES_BYTES = 0x8000;
export const PALETTE_COLORS = 16;
export const FIRST_SPRITE_COLOR = 256;

export function halfword(bytes: Uint8Array, offset: number): number {
  return bytes[offset] | (bytes[offset + 1] << 8);
}

export function bits(value: number, first: number, count = 1): number {
  return (value >> first) & ((1 << count) - 1);
}

export function hex(value: number, digits: number): string {
  return `0x${value.toString(16).toUpperCase().padStart(digits, "0")}`;
}

/** 0 to 2 are made of tiles, and 3 to 5 are bitmaps. */
export function displayMode({ io }: Snapshot): number {
  return bits(halfword(io, 0), 0, 3);
}

/** The 256 colours of backgrounds, then the 256 of sprites. */
export function readColors({ palette }: Snapshot): Color[] {
  const widen = (level: number): number => (level << 3) | (level >> 2);
  return Array.from({ length: 2 * FIRST_SPRITE_COLOR }, (_, index) => {
    const value = halfword(palette, 2 * index);
    return [widen(bits(value, 0, 5)), widen(bits(value, 5, 5)), widen(bits(value, 10, 5))];
  });
}

/** The colour index of a pixel of the tile that starts at `offset`. Index 0 is transparent. */
export function tilePixel(vram: Uint8Array, offset: number, depth: 4 | 8, x: number, y: number): number {
  const pixel = y * TILE_SIZE + x;
  return depth === 8 ? vram[offset + pixel] : bits(vram[offset + (pixel >> 1)], 4 * (x & 1), 4);
}

/** `colorAt` gives nothing for a transparent pixel. */
export function paint(width: number, height: number, colorAt: (x: number, y: number) => Color | undefined): Picture {
  const pixels = new Uint8ClampedArray(4 * width * height);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += 4) {
      const color = colorAt(x, y);
      if (!color) continue;
      pixels[at] = color[0];
      pixels[at + 1] = color[1];
      pixels[at + 2] = color[2];
      pixels[at + 3] = 255;
    }
  }
  return { width, height, pixels };
}
