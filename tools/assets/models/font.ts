import type { Image } from "./image.ts";

export interface Glyph {
  image: Image;
  /** Pixels from the pen to the image's left edge. */
  left: number;
  /** Pixels from the baseline down to the image's top edge, so usually negative. */
  top: number;
  advance: number;
}

/** A font whose glyphs have only one colour takes the colour that a game chooses. */
export interface Font {
  /** Pixels of a line above the baseline, and below it. A line grows to hold any glyph that passes them. */
  ascent: number;
  descent: number;
  /** By Unicode code point. */
  glyphs: Map<number, Glyph>;
  /** Pixels to add between two characters, by the text of the pair. */
  kerning?: Map<string, number>;
}

/** The colour of glyphs that have none of their own. */
export const INK = 0xffffffff;

/** Names a character in a message: `"é" (U+00E9)`. */
export function describeCharacter(codePoint: number): string {
  const number = codePoint.toString(16).toUpperCase().padStart(4, "0");
  return `${JSON.stringify(String.fromCodePoint(codePoint))} (U+${number})`;
}
