// Paints a window on the text layer. Each row of its skin is first laid out across the screen, as words of tiles.

import { OWN_COLUMNS as COLUMNS, OWN_ROWS as ROWS } from "../graphics/layers/own-layer";
import { SCREEN_HEIGHT, SCREEN_WIDTH } from "../hardware/display";
import { copyWords } from "../hardware/runtime";
import { Skin } from "./skin";
import { TILE_BYTES, TextCanvas } from "./text-canvas";
import { TextColors } from "./text-colors";

/** For the cell being worked on: the skin's column at each pixel across, and where `lines` has each row down. */
const sources = new StaticArray<i32>(8);
const NONE = -1;

export class Panel {
  private skin: Skin | null = null;
  private x: i32 = 0;
  private y: i32 = 0;
  private width: i32 = 0;
  private height: i32 = 0;
  /** The layer's pixel value for each of the skin's. */
  private values: StaticArray<u8> = new StaticArray<u8>(0);
  /** For each row of the skin, a word for each column of the screen. */
  private lines: StaticArray<u32> = new StaticArray<u32>(0);
  private hasLines: boolean = false;
  /** A bit for each column that it touches, and for each that is opaque and the same as the one `period` before. */
  private columns: u32 = 0;
  private repeats: u32 = 0;
  private period: i32 = 0;

  /** Returns whether it then looks any different. */
  set(skin: Skin, x: i32, y: i32, width: i32, height: i32, colors: TextColors): boolean {
    let keepsLines = skin === this.skin && x == this.x && width == this.width;
    if (this.values.length <= skin.colors.length) this.values = new StaticArray<u8>(skin.colors.length + 1);
    for (let index = 0; index < skin.colors.length; index++) {
      const value = <u8>colors.valueOf(unchecked(skin.colors[index]));
      if (value != unchecked(this.values[index + 1])) keepsLines = false;
      unchecked((this.values[index + 1] = value));
    }
    if (keepsLines && y == this.y && height == this.height) return false;
    if (!keepsLines) this.hasLines = false;
    this.skin = skin;
    this.x = x;
    this.y = y;
    this.width = width;
    this.height = height;
    return true;
  }

  /** @usual */
  paint(canvas: TextCanvas): void {
    const top = max(this.y, 0);
    const bottom = min(this.y + this.height, SCREEN_HEIGHT);
    if (top >= bottom || max(this.x, 0) >= min(this.x + this.width, SCREEN_WIDTH)) return;
    if (!this.hasLines) this.layOutLines();
    for (let row = top >> 3; row < min((bottom + 7) >> 3, ROWS); row++) {
      const columns = canvas.claim(row, this.columns);
      if (columns != 0) this.paintRow(canvas.tiles + row * COLUMNS * TILE_BYTES, row, columns);
    }
  }

  private layOutLines(): void {
    const skin = changetype<Skin>(this.skin);
    if (this.lines.length < skin.height * COLUMNS) this.lines = new StaticArray<u32>(skin.height * COLUMNS);
    const lines = this.lines;
    const period = skin.innerWidth >> min(ctz(skin.innerWidth), 3);
    const middleEnd = this.width - (skin.width - skin.innerX - skin.innerWidth);
    const first = max(this.x, 0) >> 3;
    let opaque: u32 = 0;
    this.columns = this.repeats = 0;
    for (let column = first; column < min((this.x + this.width + 7) >> 3, COLUMNS); column++) {
      const start = column * 8 - this.x;
      this.columns |= 1 << column;
      if (column - period >= first && start - period * 8 >= skin.innerX && start + 8 <= middleEnd) {
        for (let at = column; at < skin.height * COLUMNS; at += COLUMNS) unchecked((lines[at] = lines[at - period]));
        opaque |= (opaque << period) & (1 << column);
        this.repeats |= opaque & (1 << column);
      } else if (this.layOutColumn(skin, column, start)) {
        opaque |= 1 << column;
      }
    }
    this.period = period;
    this.hasLines = true;
  }

  /** `start` is where the column starts in the window. Returns whether all its pixels are opaque. */
  private layOutColumn(skin: Skin, column: i32, start: i32): boolean {
    for (let pixel = 0; pixel < 8; pixel++) {
      sources[pixel] = <u32>(start + pixel) < <u32>this.width ? skin.columnAt(start + pixel, this.width) : NONE;
    }
    let shown: u32 = 0x11111111;
    for (let row = 0; row < skin.height; row++) {
      let word: u32 = 0;
      for (let pixel = 7; pixel >= 0; pixel--) {
        const source = unchecked(sources[pixel]);
        word = (word << 4) | (source == NONE ? 0 : <u32>unchecked(this.values[skin.pixels[row * skin.width + source]]));
      }
      unchecked((this.lines[row * COLUMNS + column] = word));
      shown &= shapeOf(word);
    }
    return shown == 0x11111111;
  }

  /** @usual */
  private paintRow(tiles: usize, row: i32, columns: u32): void {
    let copied = this.period < COLUMNS ? this.repeats & columns & (columns << this.period) : 0;
    for (let line = 0; line < 8; line++) {
      const y = row * 8 + line - this.y;
      const isInside = <u32>y < <u32>this.height;
      sources[line] = isInside ? changetype<Skin>(this.skin).rowAt(y, this.height) * COLUMNS : NONE;
      if (!isInside) copied = 0;
    }
    for (let column = 0; columns >> column != 0; column++) {
      if (((columns >> column) & 1) == 0) continue;
      const tile = tiles + column * TILE_BYTES;
      let run = 0;
      while ((copied >> (column + run)) & 1) run++;
      if (run > 0) {
        repeatTiles(tile, this.period, run);
        column += run - 1;
        continue;
      }
      for (let line = 0; line < 8; line++) {
        const source = unchecked(sources[line]);
        if (source == NONE) continue;
        const word = unchecked(this.lines[source + column]);
        store<u32>(tile + line * 4, (load<u32>(tile + line * 4) & ~(shapeOf(word) * 15)) | word);
      }
    }
  }
}

/** Makes each of `count` tiles a copy of the one `period` before it. */
function repeatTiles(tile: usize, period: i32, count: i32): void {
  if (period > 1) {
    // The copy goes forwards, so it reads what it has itself written.
    copyWords(tile, tile - period * TILE_BYTES, (count * TILE_BYTES) / 4);
    return;
  }
  // This memory is slow, so not reading it again saves more than DMA would.
  for (const end = tile + count * TILE_BYTES, half = tile + TILE_BYTES; tile < half; tile += 16) {
    const first = load<u32>(tile - TILE_BYTES);
    const second = load<u32>(tile - TILE_BYTES, 4);
    const third = load<u32>(tile - TILE_BYTES, 8);
    const fourth = load<u32>(tile - TILE_BYTES, 12);
    for (let at = tile; at < end; at += TILE_BYTES) {
      store<u32>(at, first);
      store<u32>(at, second, 4);
      store<u32>(at, third, 8);
      store<u32>(at, fourth, 12);
    }
  }
}

/**
 * 1 in each pixel that is not transparent.
 * @inline
 */
function shapeOf(word: u32): u32 {
  word |= word >> 2;
  return (word | (word >> 1)) & 0x11111111;
}
