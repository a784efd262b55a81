import { rgba, type Color } from "../assets/models/color.ts";
import { createImage, type Image } from "../assets/models/image.ts";
import { readGlyphs } from "../assets/packers/fonts.ts";
import { RecordReader } from "../assets/packers/rom-reader.ts";
import type { RomSymbol } from "../rom/rom-symbol.ts";

const SCREEN_WIDTH = 240;
const WHITE = rgba(255, 255, 255);
const SENTENCE = "The quick brown fox jumps over the lazy dog.";

/** Sets every packed glyph, and then a sentence if the font has its letters, from the bytes that a game would read. */
export function fontSpecimen(symbols: readonly RomSymbol[], name: string, codePoints: readonly number[]): Image {
  const symbolOf = (address: string): RomSymbol => symbols.find((symbol) => symbol.name === address)!;
  const font = new RecordReader("Font", symbolOf(name));
  const paletteAddress = font.address("palette");
  const palette = paletteAddress ? new RecordReader("Palette", symbolOf(paletteAddress)) : undefined;
  const colorOf = (value: number): Color => {
    const color = palette?.bytes.readUInt16LE(palette.end + value * 2);
    return color === undefined ? WHITE : rgba((color & 31) << 3, ((color >> 5) & 31) << 3, (color >> 10) << 3);
  };

  const glyphs = readGlyphs(symbolOf(name));
  const sentence = Array.from(SENTENCE, (character) => character.codePointAt(0)!);
  const paragraphs = [codePoints.filter((codePoint) => codePoint > 32).toSorted((a, b) => a - b)];
  if (sentence.every((codePoint) => codePoints.includes(codePoint))) paragraphs.push(sentence);

  const lineHeight = font.number("lineHeight");
  const placed: { glyph: RecordReader; x: number; y: number }[] = [];
  let [width, y] = [SCREEN_WIDTH, 0];
  for (const paragraph of paragraphs) {
    let pen = 0;
    for (const glyph of paragraph.map((codePoint) => glyphs.get(codePoint)!)) {
      const [left, glyphWidth] = [glyph.number("left"), glyph.number("width")];
      if (pen > 0 && pen + left + glyphWidth > SCREEN_WIDTH) [pen, y] = [0, y + lineHeight];
      pen = Math.max(pen, -left);
      placed.push({ glyph, x: pen + left, y: y + glyph.number("top") });
      width = Math.max(width, pen + left + glyphWidth);
      pen += glyph.number("advance");
    }
    y += 2 * lineHeight;
  }

  const image = createImage(width, y - lineHeight);
  for (const { glyph, x, y: top } of placed) {
    const [glyphWidth, height] = [glyph.number("width"), glyph.number("height")];
    for (let row = 0; row < height; row++) {
      for (let column = 0; column < glyphWidth; column++) {
        const word = glyph.bytes.readUInt32LE(glyph.end + ((column >> 3) * height + row) * 4);
        const value = (word >>> ((column & 7) * 4)) & 15;
        if (value > 0) image.pixels[(top + row) * width + x + column] = colorOf(value);
      }
    }
  }
  return image;
}
