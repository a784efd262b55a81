// Paints a window on the text layer. Each row of its skin is first laid out across the screen, as words of tiles.

import { OWN_COLUMNS as COLUMNS, OWN_ROWS as ROWS } from "../graphics/layers/own-layer";
import { SCREEN_HEIGHT, SCREEN_WIDTH } from "../hardware/display";
import { Skin } from "./skin";
import { TILE_BYTES, TextCanvas } from "./text-canvas";
import { TextColors } from "./text-colors";

/** For the cell being worked on: the skin's column at each pixel across, or the byte of its `lines` for each row down. */
const sources = new StaticArray<i32>(8);

export class Panel {
  private skin: Skin | null = null;
  private x: i32 = 0;
  private y: i32 = 0;
  private width: i32 = 0;
  private height: i32 = 0;
  /** The layer's pixel value for each of the skin's. */
  private values: StaticArray<u8> = new StaticArray<u8>(0);
  /** A word for each row of the skin, in each column of the screen that differs, and where each column's start. */
  private lines: StaticArray<u32> = new StaticArray<u32>(0);
  private readonly starts: StaticArray<i32> = new StaticArray<i32>(COLUMNS);
  private hasLines: boolean = false;
  /** A bit for each column that it touches, that is opaque, and that is also the same as the one `period` before. */
  private columns: u32 = 0;
  private opaque: u32 = 0;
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
    const starts = this.starts;
    const period = skin.innerWidth >> min(ctz(skin.innerWidth), 3);
    const middleEnd = this.width - (skin.width - skin.innerX - skin.innerWidth);
    const first = max(this.x, 0) >> 3;
    const end = min((this.x + this.width + 7) >> 3, COLUMNS);
    let repeats: u32 = 0;
    let words = 0;
    for (let column = first, start = first * 8 - this.x; column < end; column++, start += 8) {
      if (column - period >= first && start - period * 8 >= skin.innerX && start + 8 <= middleEnd) {
        unchecked((starts[column] = starts[column - period]));
        repeats |= 1 << column;
      } else {
        unchecked((starts[column] = words));
        words += skin.height;
      }
    }
    if (this.lines.length < words) this.lines = new StaticArray<u32>(words);
    let opaque: u32 = 0;
    for (let column = first; column < end; column++) {
      if (repeats & (1 << column)) opaque |= (opaque << period) & (1 << column);
      else if (this.layOutColumn(skin, column)) opaque |= 1 << column;
    }
    this.columns = (1 << end) - (1 << first);
    this.opaque = opaque;
    this.repeats = repeats & opaque;
    this.period = period;
    this.hasLines = true;
  }

  /** Returns whether all its pixels are opaque. */
  private layOutColumn(skin: Skin, column: i32): boolean {
    let inside: u32 = 0;
    for (let pixel = 0, x = column * 8 - this.x; pixel < 8; pixel++, x++) {
      const isInside = <u32>x < <u32>this.width;
      unchecked((sources[pixel] = isInside ? skin.columnAt(x, this.width) : 0));
      if (isInside) inside |= 15 << (pixel * 4);
    }
    const values = changetype<usize>(this.values);
    const width = skin.width;
    let pixels = changetype<usize>(skin.pixels);
    let shown: u32 = 0x11111111;
    for (let at = this.linesOf(column), end = at + skin.height * 4; at < end; at += 4, pixels += width) {
      const word = (fourPixels(pixels, values, 0) | (fourPixels(pixels, values, 4) << 16)) & inside;
      store<u32>(at, word);
      shown &= shapeOf(word);
    }
    return shown == 0x11111111;
  }

  @inline private linesOf(column: i32): usize {
    return changetype<usize>(this.lines) + unchecked(this.starts[column]) * 4;
  }

  /** @usual */
  private paintRow(tiles: usize, row: i32, columns: u32): void {
    const top = max(this.y, row * 8);
    const count = min(this.y + this.height, row * 8 + 8) - top;
    this.findRows(top - this.y, count);
    const copied = count == 8 && this.period < COLUMNS ? this.repeats & columns & (columns << this.period) : 0;
    for (let column = 0; columns >> column != 0; column++) {
      if (((columns >> column) & 1) == 0) continue;
      const tile = tiles + column * TILE_BYTES;
      if ((copied >> column) & 1) {
        const run = ctz(~(copied >> column));
        repeatTiles(tile, this.period, run);
        column += run - 1;
      } else if ((this.opaque >> column) & 1) {
        copyLines(tile + (top & 7) * 4, this.linesOf(column), count);
      } else {
        blendLines(tile + (top & 7) * 4, this.linesOf(column), count);
      }
    }
  }

  /** Fills `sources` for `count` lines of the window from `y` down. */
  private findRows(y: i32, count: i32): void {
    const skin = changetype<Skin>(this.skin);
    const innerY = skin.innerY;
    const innerEnd = innerY + skin.innerHeight;
    const middleEnd = this.height - (skin.height - innerEnd);
    for (let line = 0, source = 0; line < count; line++, y++) {
      if (line == 0 || y <= innerY || y >= middleEnd) source = skin.rowAt(y, this.height);
      else if (++source == innerEnd) source = innerY;
      unchecked((sources[line] = source * 4));
    }
  }
}

/**
 * Half a word of the layer's pixels, from a row of the skin's.
 * @inline
 */
function fourPixels(pixels: usize, values: usize, first: i32): u32 {
  return (
    valueAt(pixels, values, first) |
    (valueAt(pixels, values, first + 1) << 4) |
    (valueAt(pixels, values, first + 2) << 8) |
    (valueAt(pixels, values, first + 3) << 12)
  );
}

/** @inline */
function valueAt(pixels: usize, values: usize, index: i32): u32 {
  return <u32>load<u8>(values + <usize>load<u8>(pixels + unchecked(sources[index])));
}

function copyLines(to: usize, lines: usize, count: i32): void {
  for (let line = 0; line < count; line++, to += 4) store<u32>(to, load<u32>(lines + unchecked(sources[line])));
}

function blendLines(to: usize, lines: usize, count: i32): void {
  for (let line = 0; line < count; line++, to += 4) {
    const word = load<u32>(lines + unchecked(sources[line]));
    store<u32>(to, (load<u32>(to) & ~(shapeOf(word) * 15)) | word);
  }
}

/** Makes each of `count` tiles a copy of the one `period` before it. */
function repeatTiles(tile: usize, period: i32, count: i32): void {
  const step = <usize>(period * TILE_BYTES);
  const end = tile + count * TILE_BYTES;
  // This memory is slow, so not reading it again saves more than DMA would.
  for (const last = min(tile + step, end); tile < last; tile += 16) {
    const first = load<u32>(tile - step);
    const second = load<u32>(tile - step, 4);
    const third = load<u32>(tile - step, 8);
    const fourth = load<u32>(tile - step, 12);
    for (let at = tile; at < end; at += step) {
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
