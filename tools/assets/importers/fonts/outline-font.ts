import { checkLimit, limits } from "../../limits.ts";
import { describeCharacter, type Font, type Glyph } from "../../models/font.ts";
import type { Source } from "../importer.ts";
import { rememberDecoding } from "../remember.ts";
import { parseOpenType, type OutlineFont } from "./opentype.ts";
import { edgesOf, rasterize } from "./rasterize.ts";

const SMOOTH_FONT_SIZE = 12;
const [SMALLEST_SIZE, LARGEST_SIZE] = [4, 64];
/** What a font's grid is measured on, so that it does not depend on the characters that a game asks for. */
const SAMPLE = Array.from("ABCGMQRSWXZabegkmsxy023478", (character) => character.charCodeAt(0));

export function readOutlineFont(source: Source, wanted: ReadonlySet<number>): Promise<Font> {
  const bytes = source.folder.bytes(source.file);
  return rememberDecoding(source, bytes, [source.options.size, [...wanted]], (report) =>
    drawFont({ ...source, report }, bytes, wanted),
  );
}

async function drawFont(source: Source, bytes: Buffer, wanted: ReadonlySet<number>): Promise<Font> {
  const { file, options } = source;
  const font = await parseOpenType(bytes, file, new Set([...wanted, ...SAMPLE]));
  const grid = gridOf(font);
  const unit = options.size ? font.unitsPerEm / options.size : (grid ?? font.unitsPerEm / SMOOTH_FONT_SIZE);
  const isOnGrid = grid !== undefined && isWhole(grid / unit);
  const warn = (message: string, fix: string): void =>
    source.report({ severity: "warning", message, location: { file }, fix });
  if (grid === undefined && !options.size) {
    warn(
      `This is not a pixel font, so it has no size of its own. It is drawn at ${SMOOTH_FONT_SIZE} pixels.`,
      'Give it a "size" in cartwright.json. A pixel font looks better at the console\'s sizes.',
    );
  } else if (grid !== undefined && !isOnGrid) {
    const natural = Number((font.unitsPerEm / grid).toFixed(2));
    warn(
      `This pixel font is drawn for a size of ${natural}, so its strokes are uneven at ${options.size}.`,
      `Remove its "size" from cartwright.json, or use a multiple of ${natural}.`,
    );
  }

  const glyphs = new Map<number, Glyph>();
  let pixels = 0;
  for (const [codePoint, { commands, advance }] of font.outlines) {
    if (!wanted.has(codePoint)) continue;
    const drawn = rasterize(edgesOf(commands, unit), !isOnGrid, { file, detail: describeCharacter(codePoint) });
    pixels += drawn.image.pixels.length;
    checkLimit(
      "The number of pixels so far",
      pixels,
      limits.imagePixels,
      { file },
      'Lower its "size" or "characters".',
    );
    glyphs.set(codePoint, { ...drawn, advance: Math.round(advance / unit) });
  }
  const kerning = new Map(
    [...font.kerning].map(([pair, units]) => [pair, Math.sign(units) * Math.round(Math.abs(units) / unit)]),
  );
  return { ascent: Math.round(font.ascent / unit), descent: Math.round(font.descent / unit), glyphs, kerning };
}

/** Coordinates are whole units, so a pixel that is not is a little off at each corner. */
function isWhole(pixels: number): boolean {
  return pixels > 0.5 && Math.abs(pixels - Math.round(pixels)) < 0.04;
}

/** The size of a pixel font's pixel in its own units: the largest of which nearly every edge is a whole number. */
function gridOf({ outlines, unitsPerEm }: OutlineFont): number | undefined {
  const sampled = SAMPLE.filter((codePoint) => outlines.has(codePoint));
  const edges = (sampled.length > 0 ? sampled : [...outlines.keys()].slice(0, 100)).flatMap((codePoint) =>
    edgesOf(outlines.get(codePoint)!.commands, 1),
  );
  // A slanting edge is no whole number of any pixel.
  const lengths = edges.map(([[x, y], [toX, toY]]) => (x === toX || y === toY ? Math.abs(toX - x + toY - y) : 0));
  const fits = (unit: number): boolean =>
    lengths.filter((length) => isWhole(length / unit)).length > 0.9 * edges.length;

  const wholeSizes = Array.from({ length: LARGEST_SIZE - SMALLEST_SIZE + 1 }, (_, index) => SMALLEST_SIZE + index);
  const [whole, own] = [
    wholeSizes.map((size) => unitsPerEm / size),
    // Some editors make an em that is not a whole number of pixels.
    [...new Set(lengths)].filter((unit) => unit >= unitsPerEm / LARGEST_SIZE && unit <= unitsPerEm / SMALLEST_SIZE),
  ].map((units) => units.sort((a, b) => b - a).find(fits));
  return own !== undefined && own > 1.1 * (whole ?? 0) ? own : whole;
}
