import { Glyph } from "../assets/font";
import { uses } from "../graphics/features";
import { Passage } from "./passage";

/** 16-colour tiles in RAM. */
export interface TileSurface {
  /** The address of a tile that is about to be painted, or 0 to leave it alone. */
  tileAt(column: i32, row: i32): usize;
}

/** Leaves the pixel values of a font that has a palette as they are. */
export const SAME_VALUES: u64 = (u64(0xfedcba98) << 32) | 0x76543210;

/**
 * Paints a passage's glyphs from where its pen is, up to unit `count`. `ink` is the pixel value to paint with or, if the
 * font has a palette, a nibble for each of its values.
 */
export function paintPassage<Surface extends TileSurface>(
  surface: Surface,
  passage: Passage,
  count: i32,
  left: i32,
  top: i32,
  ink: u64,
): void {
  const hasPalette = passage.font.palette !== null;
  while (passage.next(count)) {
    const isTinted = uses.textTags && passage.tint != 0 && !hasPalette;
    const own = isTinted ? (passage.marks!.values >> (<u64>passage.tint * 4)) & 15 : ink;
    paintGlyph<Surface>(surface, passage.glyph, left + passage.glyphX, top + passage.glyphY, own, hasPalette);
  }
}

/**
 * `x` and `y` are the top-left corner of its picture.
 * @inline
 */
export function paintGlyph<Surface extends TileSurface>(
  surface: Surface,
  glyph: Glyph,
  x: i32,
  y: i32,
  ink: u64,
  hasPalette: boolean,
): void {
  const height = <i32>glyph.height;
  let source = changetype<usize>(glyph) + offsetof<Glyph>();
  for (let rest = <i32>glyph.width; rest > 0; rest -= 8, x += 8, source += height * 4) {
    if (hasPalette) paintColoredStrip<Surface>(surface, source, x, y, rest, height, ink);
    else paintStrip<Surface>(surface, source, x, y, rest, height, <u32>ink);
  }
}

/** Takes the pixels that are not wanted. */
const nowhere = new StaticArray<u32>(8);

/**
 * Paints `height` words, whose pixels are each 0 or 1 and of which up to `width` are in use, with a pixel value.
 * @usual
 */
export function paintStrip<Surface extends TileSurface>(
  surface: Surface,
  source: usize,
  x: i32,
  y: i32,
  width: i32,
  height: i32,
  value: u32,
): void {
  const shift = <u32>(x & 7) * 4;
  const spills = shift != 0 && (x & 7) + width > 8;
  for (const bottom = y + height; y < bottom; y = (y | 7) + 1) {
    const end = source + (min(bottom, (y | 7) + 1) - y) * 4;
    let near = surface.tileAt(x >> 3, y >> 3);
    near = (near != 0 ? near : changetype<usize>(nowhere)) + (y & 7) * 4;
    let far = spills ? surface.tileAt((x >> 3) + 1, y >> 3) : 0;
    if (far == 0) {
      for (; source < end; source += 4, near += 4) paintWord(near, load<u32>(source) << shift, value);
      continue;
    }
    for (far += (y & 7) * 4; source < end; source += 4, near += 4, far += 4) {
      const pixels = load<u32>(source);
      paintWord(near, pixels << shift, value);
      paintWord(far, pixels >> (32 - shift), value);
    }
  }
}

/** @inline */
function paintWord(destination: usize, pixels: u32, value: u32): void {
  store<u32>(destination, (load<u32>(destination) & ~(pixels * 15)) | (pixels * value));
}

/** @rom */
function paintColoredStrip<Surface extends TileSurface>(
  surface: Surface,
  source: usize,
  x: i32,
  y: i32,
  width: i32,
  height: i32,
  values: u64,
): void {
  const shift = <u32>(x & 7) * 4;
  const sides = shift != 0 && (x & 7) + width > 8 ? 2 : 1;
  for (const bottom = y + height; y < bottom; y = (y | 7) + 1) {
    const rows = min(bottom, (y | 7) + 1) - y;
    for (let side = 0; side < sides; side++) {
      const tile = surface.tileAt((x >> 3) + side, y >> 3);
      if (tile != 0)
        paintColoredRows(tile + (y & 7) * 4, source, rows, side ? 0 : shift, side ? 32 - shift : 0, values);
    }
    source += rows * 4;
  }
}

function paintColoredRows(destination: usize, source: usize, rows: i32, up: u32, down: u32, values: u64): void {
  for (; rows > 0; rows--, source += 4, destination += 4) {
    let row = load<u32>(destination);
    for (let pixels = (load<u32>(source) << up) >> down, at: u32 = 0; pixels != 0; pixels >>= 4, at += 4) {
      if ((pixels & 15) == 0) continue;
      const half = pixels & 8 ? <u32>(values >> 32) : <u32>values;
      row = (row & ~(15 << at)) | (((half >> ((pixels & 7) * 4)) & 15) << at);
    }
    store<u32>(destination, row);
  }
}
