import { fail } from "../../../diagnostics/diagnostic.ts";
import { checkImageArea, checkLimit, limits } from "../../limits.ts";
import { TRANSPARENT } from "../../models/color.ts";
import type { Font, Glyph } from "../../models/font.ts";
import { isBlank, slice, visibleBox, withoutColor, type Image } from "../../models/image.ts";
import { commonest } from "../background-color.ts";
import type { Source } from "../importer.ts";
import { readFrames } from "../read-image.ts";
import { guessGlyphSize, splitAtDividers } from "./glyph-grid.ts";

const [SPACE, LAST_ASCII] = [32, 126];
/** The digits. A single glyph, such as `%`, can look like a grid of fewer. */
const FEWEST_IN_SHEET = 10;

/** A grid of cells or a frame for each glyph, which is then as wide as its ink; or a strip with dividers, which give the widths. */
export function readImageFont(source: Source, wanted: ReadonlySet<number>): Font {
  const { file, options } = source;
  const { glyphSize, monospace } = options;
  // A strip of glyphs may be of any length.
  const checkSize = (width: number, height: number): void => checkImageArea(width, height, { file });
  const [picture] = readFrames(source, file, { checkSize, mostFrames: 1 });
  // Text is never a solid block, so an opaque sheet's corner can only be its background.
  const sheet = picture.pixels.includes(TRANSPARENT) ? picture : withoutColor(picture, picture.pixels[0]);
  const isSmall = Math.max(picture.width, picture.height) <= limits.glyphSide;
  const frames = isSmall ? readFrames(source, file, { checkSize, mostFrames: Infinity }) : [picture];
  const framed = hasGlyphInEachFrame(source, sheet, frames.length) ? withoutBackground(frames) : undefined;
  const divided = glyphSize || framed ? undefined : splitAtDividers(sheet);
  const cells = framed ?? divided ?? cutGrid(source, sheet);
  const keepsCells = monospace || divided !== undefined;
  const { spacing = keepsCells ? 0 : 1 } = source.options;

  const boxes = cells.map(visibleBox);
  const ascent = commonest(boxes.flatMap((box) => (box ? [box.y + box.height] : []))) ?? cells[0].height;
  const glyphs = new Map<number, Glyph>();
  orderOf(source, cells).forEach((codePoint, index) => {
    const [image, box] = [cells[index], boxes[index]];
    if (!wanted.has(codePoint) || glyphs.has(codePoint)) return;
    const isSpace = /\s/.test(String.fromCodePoint(codePoint));
    const ink = keepsCells && (box || isSpace) ? { x: 0, width: image.width } : box;
    if (ink) glyphs.set(codePoint, { image, left: -ink.x, top: -ascent, advance: Math.max(ink.width + spacing, 0) });
  });
  return { ascent, descent: cells[0].height - ascent, glyphs };
}

/** Otherwise the first frame is a sheet, and the rest are drafts. */
function hasGlyphInEachFrame(
  { options: { glyphSize, glyphOrder } }: Source,
  first: Image,
  frameCount: number,
): boolean {
  if (frameCount === 1) return false;
  const [width, height] = glyphSize ?? guessGlyphSize(first) ?? [first.width, first.height];
  const cells = (!glyphSize && splitAtDividers(first)?.length) || first.pixels.length / (width * height);
  if (cells === 1 || glyphSize) return cells === 1;
  if (glyphOrder) return Array.from(glyphOrder).length <= frameCount;
  return cells < Math.max(FEWEST_IN_SHEET, frameCount);
}

/** A glyph may reach its frame's corner, but most do not. */
function withoutBackground(frames: Image[]): Image[] {
  if (frames.some(({ pixels }) => pixels.includes(TRANSPARENT))) return frames;
  const background = commonest(frames.flatMap(({ width, pixels }) => [pixels[0], pixels[width - 1], pixels.at(-1)!]))!;
  return frames.map((frame) => withoutColor(frame, background));
}

function cutGrid({ file, options }: Source, sheet: Image): Image[] {
  const context = { location: { file }, fix: 'Give it a "glyphSize": [width, height] in cartwright.json.' };
  const size = `${sheet.width}x${sheet.height}`;
  const [width, height] =
    options.glyphSize ?? guessGlyphSize(sheet) ?? fail(`No grid of glyphs shows in this ${size} image.`, context);
  if (sheet.width % width !== 0 || sheet.height % height !== 0) {
    fail(`The image is ${size}, which is not a whole number of ${width}x${height} glyphs.`, context);
  }
  const count = sheet.pixels.length / (width * height);
  if (count === 1 && !options.glyphSize) fail(`No grid of glyphs shows in this ${size} image.`, context);
  checkLimit("The number of glyphs", count, limits.glyphs, context.location, context.fix);
  return slice(sheet, width, height);
}

/** The code point of each cell. */
function orderOf({ file, options }: Source, cells: readonly Image[]): number[] {
  if (options.glyphOrder !== undefined) {
    const order = Array.from(options.glyphOrder, (character) => character.codePointAt(0)!);
    if (order.length > cells.length) {
      const [{ width, height }] = cells;
      fail(
        `"glyphOrder" has ${order.length} characters, but the image has ${cells.length} cells of ${width}x${height}.`,
        {
          location: { file },
          fix: 'Correct "glyphOrder" or "glyphSize" in cartwright.json.',
        },
      );
    }
    return order;
  }
  // The blank cell of the space shows where the sheet starts: at the control codes, at the space, or after it.
  const isCodePage = cells.length > LAST_ASCII && isBlank(cells[SPACE]) && !isBlank(cells[SPACE + 1]);
  const first = isCodePage ? 0 : isBlank(cells[0]) ? SPACE : SPACE + 1;
  return cells.map((_, index) => first + index).filter((codePoint) => codePoint <= LAST_ASCII);
}
