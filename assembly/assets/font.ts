import { Palette } from "./palette";

/** The addresses of a font, and of one with the same lines in which it looks for the glyphs that it lacks. */
let borrower: usize = 0;
let lender: usize = 0;

/** @internal */
export function lendGlyphs(from: Font, to: Font): void {
  lender = changetype<usize>(from);
  borrower = changetype<usize>(to);
}

// Layout: the fields; for each code point from 32 to 127, a word that says where its `Glyph` lies; for each
// other glyph, in rising order, its code point and such a word; then the glyphs. Places are bytes from the font's start.
/** A font file, with the glyphs that the configuration asked for. */
@unmanaged
export class Font {
  /** Pixels from the top of one line to the top of the next, from 1 to 255. Every glyph lies within them. */
  readonly lineHeight!: i32;
  /** Pixels from the top of a line down to the edge that letters stand on. */
  readonly baseline!: i32;
  /**
   * @internal One 4-bit bank, if the font has colours of its own. Otherwise null: every pixel is then 0 or 1, and the
   * font takes the colour that the game chooses.
   */
  readonly palette!: Palette | null;
  private readonly fallbackPlace!: u32;
  /** How many glyphs lie outside 32 to 127. */
  private readonly otherCount!: u32;
  /** @internal Null if no pair of its glyphs is kerned. */
  readonly kerning!: Kerning | null;

  /** @internal The glyph for a Unicode code point. One that was not packed gives the question mark, or else a hollow box. */
  glyph(codePoint: i32): Glyph {
    const start = changetype<usize>(this);
    const index = <u32>(codePoint - 32);
    return changetype<Glyph>(
      start + (index < 96 ? load<u32>(start + index * 4, offsetof<Font>()) : this.search(codePoint)),
    );
  }

  private search(codePoint: i32): u32 {
    const place = this.placeOf(codePoint);
    if (place != 0) return place;
    const lent = lender != 0 && changetype<usize>(this) == borrower ? changetype<Font>(lender).placeOf(codePoint) : 0;
    return lent != 0 ? <u32>(lender - borrower) + lent : this.fallbackPlace;
  }

  /** 0 for a glyph that it lacks. */
  private placeOf(codePoint: i32): u32 {
    const entries = changetype<usize>(this) + offsetof<Font>() + 96 * 4;
    let low: u32 = 0;
    let high = this.otherCount;
    while (low < high) {
      const middle = (low + high) >> 1;
      const found = load<i32>(entries + middle * 8);
      if (found == codePoint) return load<u32>(entries + middle * 8, 4);
      if (found < codePoint) low = middle + 1;
      else high = middle;
    }
    return 0;
  }
}

/**
 * One character's picture, trimmed to its visible pixels.
 *
 * Layout: the fields, then `stripCount` strips from left to right. A strip is 8 pixels wide: `height` words
 * from top to bottom, each a row as a 4-bit tile holds it (left pixel in the low nibble, 0 transparent). So a row is
 * drawn with two shifts and two ORs, and a row of a font without a palette is coloured by one multiplication.
 */
@unmanaged
export class Glyph {
  /** Pixels that the pen moves right after this glyph. */
  readonly advance!: u8;
  /** Pixels from the pen to the picture's left edge. It may be negative, and the picture may pass `advance`. */
  readonly left!: i8;
  /** Pixels from the top of the line to the picture's first row. */
  readonly top!: u8;
  /** Rows; 0 for a space. `top + height` is at most the font's `lineHeight`. */
  readonly height!: u8;
  /** Pixels; 0 for a space. */
  readonly width!: u16;
  /** `width / 8`, rounded up. */
  readonly stripCount!: u16;
}

/**
 * The pairs of characters that are set closer together or further apart than their advances say.
 *
 * Layout: the field, then for each pair in rising order a word with the first character above the second, then for each a
 * signed byte of pixels.
 */
@unmanaged
export class Kerning {
  private readonly pairCount!: u32;

  between(first: i32, second: i32): i32 {
    if ((first | second) > 0xffff) return 0;
    const pairs = changetype<usize>(this) + offsetof<Kerning>();
    const pair = <u32>((first << 16) | second);
    let low: u32 = 0;
    let high = this.pairCount;
    while (low < high) {
      const middle = (low + high) >> 1;
      const found = load<u32>(pairs + middle * 4);
      if (found == pair) return load<i8>(pairs + this.pairCount * 4 + middle);
      if (found < pair) low = middle + 1;
      else high = middle;
    }
    return 0;
  }
}
