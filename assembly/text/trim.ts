// Outlines and shadows. A trim is the pixel value of the outline, with that of the shadow four bits up; 0 is none.

import { Glyph } from "../assets/font";
import { Passage } from "./passage";
import { TileSurface, paintPassage, paintStrip } from "./tile-painter";

/** The shape of one strip of a glyph, with room for an outline's two more rows. */
const shape = new StaticArray<u32>(255 + 2);

/**
 * Paints units `from` up to `count` of a passage with their trim, which lies beneath all of its glyphs. `ink` is as for
 * `paintPassage`.
 */
export function paintTrimmed<Surface extends TileSurface>(
  surface: Surface,
  passage: Passage,
  from: i32,
  count: i32,
  left: i32,
  top: i32,
  ink: u64,
  trim: i32,
): void {
  const hasOutline = (trim & 15) != 0;
  // Each pass may cover some of what was there, so the next starts further back to restore it.
  let linesBack = 0;
  let start = from;
  for (let offset = 1; offset >= 0; offset--) {
    const value = (trim >> (offset * 4)) & 15;
    if (value == 0) continue;
    let touchesAbove = false;
    for (passage.seek(start, linesBack); passage.next(count);) {
      const x = left + passage.glyphX + offset;
      paintShape<Surface>(surface, passage.glyph, x, top + passage.glyphY + offset, value, hasOutline);
      if (passage.touchesLineAbove) touchesAbove = true;
    }
    if (touchesAbove) linesBack++;
    start = max(start - 2, 0);
  }
  passage.seek(start, linesBack);
  paintPassage<Surface>(surface, passage, count, left, top, ink);
}

/** Paints where a glyph has pixels or, if `isGrown`, within one pixel of them. */
function paintShape<Surface extends TileSurface>(
  surface: Surface,
  glyph: Glyph,
  x: i32,
  y: i32,
  value: u32,
  isGrown: boolean,
): void {
  const height = <i32>glyph.height;
  const grown = i32(isGrown);
  let source = changetype<usize>(glyph) + offsetof<Glyph>();
  for (let rest = <i32>glyph.width; rest > 0; rest -= 8, x += 8) {
    let above: u32 = 0;
    let twoAbove: u32 = 0;
    // With a pixel to spare at each side, one strip holds all three copies.
    const isNarrow = isGrown && rest <= 6;
    for (let row = 0; row < height + 2 * grown; row++) {
      let pixels: u32 = row < height ? load<u32>(source + row * 4) : 0;
      pixels |= pixels >> 2;
      pixels = (pixels | (pixels >> 1)) & 0x11111111;
      const tall = isGrown ? pixels | above | twoAbove : pixels;
      unchecked((shape[row] = isNarrow ? tall | (tall << 4) | (tall << 8) : tall));
      twoAbove = above;
      above = pixels;
    }
    for (let right = -grown; right <= (isNarrow ? -1 : grown); right++) {
      paintStrip<Surface>(
        surface,
        changetype<usize>(shape),
        x + right,
        y - grown,
        isNarrow ? rest + 2 : rest,
        height + 2 * grown,
        value,
      );
    }
    source += height * 4;
  }
}
