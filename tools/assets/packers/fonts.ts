import { fail, type Location } from "../../diagnostics/diagnostic.ts";
import type { RomSymbol } from "../../rom/rom-symbol.ts";
import { attemptEach } from "../attempt.ts";
import { checkGlyphSize, checkLimit, limits } from "../limits.ts";
import type { NamedAsset } from "../models/asset.ts";
import { describeCharacter, type Font, type Glyph } from "../models/font.ts";
import { createImage, crop, visibleBox } from "../models/image.ts";
import { reduceFont } from "../reduce/font-colors.ts";
import type { PackContext, Packer } from "./packer.ts";
import {
  CLEAR,
  colorSetOf,
  isTranslucent,
  toConsoleColors,
  translucencyWarning,
  type ConsoleColor,
} from "./palettes.ts";
import { RecordReader } from "./rom-reader.ts";
import { bytesOfFields, recordOf, type Address } from "./rom-writer.ts";
import { sizeOfRecord } from "./sdk-source.ts";

const [FIRST_DIRECT, DIRECT_COUNT] = [32, 96];
const QUESTION_MARK = 63;
/** Where the punctuation, kana and ideographs of Japanese and Chinese start. */
const FIRST_UNSPACED = 0x3000;

export const packFonts: Packer<"fonts"> = (fonts, context) => {
  const constants = attemptEach(fonts, context.report, (font) => {
    const lineHeight = writeFont(reduceFont(font, context), context);
    const comment = `${font.source}: ${font.model.glyphs.size} glyphs, in lines of ${lineHeight} pixels.`;
    return { path: font.path, type: "Font", comment };
  });
  return { imports: ["Font"], classes: [], constants };
};

/** Returns the height of a line. */
export function writeFont(
  { path, file, model }: Pick<NamedAsset<"fonts">, "path" | "file" | "model">,
  context: PackContext,
): number {
  const { rom, report, spriteBanks } = context;
  const codePoints = [...model.glyphs.keys()].sort((a, b) => a - b);
  const glyphs = codePoints.map((codePoint) => trim(model.glyphs.get(codePoint)!));
  const locationOf = (index: number): Location => ({ file, detail: describeCharacter(codePoints[index] ?? 0xfffd) });
  const ascent = glyphs.reduce((most, { top }) => Math.max(most, -top), model.ascent);
  const descent = glyphs.reduce((most, { top, image }) => Math.max(most, top + image.height), model.descent);
  const lineHeight = Math.max(ascent + descent, 1);
  checkLimit("The height of a line in pixels", lineHeight, limits.glyphSide, { file }, "Use a smaller font.");

  const colors = colorSetOf(glyphs.flatMap(({ image }) => colorSetOf(toConsoleColors(image.pixels))));
  const soft = codePoints.findIndex((codePoint) => model.glyphs.get(codePoint)!.image.pixels.some(isTranslucent));
  if (soft >= 0) report(translucencyWarning(locationOf(soft)));

  const fallback = model.glyphs.has(QUESTION_MARK) ? codePoints.indexOf(QUESTION_MARK) : glyphs.length;
  if (fallback === glyphs.length) glyphs.push(hollowBox(glyphs));
  const records = glyphs.map((glyph, index) => encodeGlyph(glyph, ascent, colors, locationOf(index)));

  const others = codePoints.filter((codePoint) => codePoint >= FIRST_DIRECT + DIRECT_COUNT);
  if (others.some((codePoint) => codePoint >= FIRST_UNSPACED && codePoint < 0xa000))
    context.features.add("UnspacedText");
  const palette = colors.length > 1 ? spriteBanks.writeBanks(rom, [colors]).address : 0;
  const kerning = writeKerning(model, context);
  const fields = { lineHeight, baseline: ascent, palette, kerning, otherCount: others.length };
  let end = sizeOfRecord("Font") + DIRECT_COUNT * 4 + others.length * 8;
  const places = records.map(({ length }) => (end += length) - length);
  const placeOf = new Map(codePoints.map((codePoint, index) => [codePoint, places[index]]));
  rom.define(path, [
    ...recordOf("Font", { ...fields, fallbackPlace: places[fallback] }),
    ...Array.from({ length: DIRECT_COUNT }, (_, index) => placeOf.get(FIRST_DIRECT + index) ?? places[fallback]),
    ...others.flatMap((codePoint) => [codePoint, placeOf.get(codePoint)!]),
    ...records,
  ]);
  return lineHeight;
}

/** The `Glyph` records of a packed font, by code point. */
export function readGlyphs(symbol: RomSymbol): Map<number, RecordReader> {
  const font = new RecordReader("Font", symbol);
  const word = (index: number): number => font.bytes.readUInt32LE(font.end + index * 4);
  const places = Array.from({ length: DIRECT_COUNT }, (_, index) => [FIRST_DIRECT + index, word(index)]);
  for (let index = 0; index < font.number("otherCount"); index++) {
    places.push([word(DIRECT_COUNT + index * 2), word(DIRECT_COUNT + index * 2 + 1)]);
  }
  return new Map(places.map(([codePoint, place]) => [codePoint, new RecordReader("Glyph", symbol, place)]));
}

/** Only pairs that the font has, and that move by a whole pixel, are kept. */
function writeKerning({ glyphs, kerning }: Font, { rom, features }: PackContext): Address | 0 {
  const pairs = [...(kerning ?? [])]
    .filter(([pair, pixels]) => pixels !== 0 && glyphs.has(pair.charCodeAt(0)) && glyphs.has(pair.charCodeAt(1)))
    .sort(([a], [b]) => (a < b ? -1 : 1));
  if (pairs.length === 0) return 0;
  features.add("Kerning");
  return rom.add("kerning", [
    ...recordOf("Kerning", { pairCount: pairs.length }),
    Uint32Array.from(pairs, ([pair]) => pair.charCodeAt(0) * 0x10000 + pair.charCodeAt(1)),
    Uint8Array.from(pairs, ([, pixels]) => Math.max(-127, Math.min(pixels, 127))),
  ]);
}

function trim({ image, left, top, advance }: Glyph): Glyph {
  const box = visibleBox(image);
  if (!box) return { image: createImage(0, 0), left: 0, top: 0, advance };
  return { image: crop(image, box.x, box.y, box.width, box.height), left: left + box.x, top: top + box.y, advance };
}

/** The outline of the tallest glyph's box, in that glyph's first colour. */
function hollowBox(glyphs: readonly Glyph[]): Glyph {
  const tallest = glyphs.reduce((most, glyph) => (glyph.image.height > most.image.height ? glyph : most));
  const { width, height, pixels } = tallest.image;
  const image = createImage(width, height, pixels[toConsoleColors(pixels).findIndex((color) => color !== CLEAR)]);
  for (let y = 1; y < height - 1; y++) image.pixels.fill(0, y * width + 1, (y + 1) * width - 1);
  return { ...tallest, image };
}

function encodeGlyph(glyph: Glyph, ascent: number, colors: readonly ConsoleColor[], location: Location): Uint8Array {
  const { image, left, top, advance } = glyph;
  const { width, height } = image;
  checkGlyphSize(Math.max(width, advance), height, location);
  if (advance < 0 || Math.abs(left) > 127) {
    fail(`The glyph starts ${left} pixels from the pen and moves it by ${advance}.`, {
      location,
      fix: 'A glyph must start within 127 pixels and move the pen forward. Leave it out with "characters".',
    });
  }
  const stripCount = Math.ceil(width / 8);
  const rows = new Uint32Array(stripCount * height);
  toConsoleColors(image.pixels).forEach((color, index) => {
    const [x, y] = [index % width, Math.floor(index / width)];
    rows[(x >> 3) * height + y] |= (colors.indexOf(color) + 1) << ((x & 7) * 4);
  });
  const fields = { advance, left, top: height > 0 ? ascent + top : 0, height, width, stripCount };
  return bytesOfFields([...recordOf("Glyph", fields), rows]);
}
