// Copies from the tiles and cells that an image asset is packed as.

import { usesCompressedLayers, usesPaletteZones } from "../assets/features";
import { Layer } from "../assets/level";
import { Palette } from "../assets/palette";
import { REACHABLE_TILES } from "../assets/video-memory";
import { crash, decompress, fillWords } from "../hardware/runtime";
import { Page } from "./page";

const FLIPS_X = 1 << 10;
const FLIPS_Y = 1 << 11;
const KNOWN = 0x8000;

/** The page's value for each colour of the image that has been met. Unused colours take no room in mode 4. */
const values = new StaticArray<u16>(256);

/** The compressed data that was unpacked last, kept because an image is often drawn again. */
class Unpacked {
  @lazy static readonly tiles: Unpacked = new Unpacked();
  @lazy static readonly cells: Unpacked = new Unpacked();

  private source: usize = 0;
  private words: StaticArray<u32> | null = null;

  addressOf(source: usize): usize {
    if (!usesCompressedLayers || (source & 1) == 0) return source;
    if (source != this.source) {
      this.source = source;
      this.words = null;
      this.words = new StaticArray<u32>(load<u32>(source - 1) >> 10);
      decompress(changetype<usize>(this.words), source - 1);
    }
    return changetype<usize>(this.words);
  }
}

/** Copies the part of a layer that falls within a box of the page, when the image's top-left corner is at `x`, `y`. */
export function copyLayer(
  page: Page,
  layer: Layer,
  x: i32,
  y: i32,
  left: i32,
  top: i32,
  right: i32,
  bottom: i32,
): void {
  const tileset = layer.tileset;
  if (usesPaletteZones && tileset.zones !== null) {
    crash("This art swaps colours as it scrolls, and the limit for a bitmap is %d in all", 255, 0, 0);
  }
  x += layer.x;
  y += layer.y;
  // From here on the box is in the layer's pixels.
  left = max(max(left, 0) - x, 0);
  top = max(max(top, 0) - y, 0);
  right = min(min(right, page.width) - x, layer.columns * 8);
  bottom = min(min(bottom, page.height) - y, layer.rows * 8);
  if (left >= right || top >= bottom) return;

  const tiles = Unpacked.tiles.addressOf(tileset.tiles);
  const cells = Unpacked.cells.addressOf(layer.cells);
  const palette = tileset.palette;
  const tileBytes = <i32>palette.bitsPerPixel * 8;
  const hasWideCells = tileset.tileCount > REACHABLE_TILES;
  fillWords(changetype<usize>(values), 0, 128);
  for (let cellY = top & ~7; cellY < bottom; cellY += 8) {
    for (let cellX = left & ~7; cellX < right; cellX += 8) {
      const index = (cellY >> 3) * layer.columns + (cellX >> 3);
      const cell = hasWideCells ? load<i32>(cells + index * 4) : <i32>load<u16>(cells + index * 2);
      const tile = (cell & (REACHABLE_TILES - 1)) | ((cell >>> 16) * REACHABLE_TILES);
      if (tile == 0) continue;
      const firstColumn = max(left - cellX, 0);
      const endColumn = min(right - cellX, 8);
      for (let row = max(top - cellY, 0), endRow = min(bottom - cellY, 8); row < endRow; row++) {
        const source = tiles + tile * tileBytes + (cell & FLIPS_Y ? 7 - row : row) * (tileBytes >> 3);
        copyRow(page, (y + cellY + row) * page.width + x + cellX, source, cell, palette, firstColumn, endColumn);
      }
    }
  }
}

function copyRow(page: Page, index: i32, source: usize, cell: i32, palette: Palette, column: i32, end: i32): void {
  const flip = cell & FLIPS_X ? 7 : 0;
  const hasBytes = palette.bitsPerPixel == 8;
  const nibbles = load<u32>(source);
  const firstColor = hasBytes ? -(<i32>palette.firstBank) * 16 : (cell >> 8) & 0xf0;
  for (; column < end; column++) {
    const pixel = hasBytes ? <i32>load<u8>(source + (column ^ flip)) : (<i32>(nibbles >>> ((column ^ flip) * 4))) & 15;
    if (pixel == 0) continue;
    const color = firstColor + pixel;
    let value = <u32>unchecked(values[color]);
    if (value == 0) {
      value = KNOWN | page.valueOf(load<u16>(changetype<usize>(palette) + color * 2, 4));
      unchecked((values[color] = <u16>value));
    }
    page.put(index + column, value - KNOWN);
  }
}
