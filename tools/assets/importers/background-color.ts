import { formatColor, TRANSPARENT, type Color } from "../models/color.ts";
import { crop, type Image } from "../models/image.ts";
import type { Source } from "./importer.ts";

/** Nobody draws with these. */
const USUAL_KEYS = ["#ff00ff", "#00ff00", "#00ffff"];

function edgeOf({ width, height, pixels }: Image): Color[] {
  const sides = Array.from({ length: height }, (_, y) => [pixels[y * width], pixels[y * width + width - 1]]);
  return [...pixels.subarray(0, width), ...pixels.subarray(-width), ...sides.flat()];
}

/** The four pixels in each corner. */
function cornersOf(frame: Image): Uint32Array[] {
  return [0, frame.width - 2].flatMap((x) => [0, frame.height - 2].map((y) => crop(frame, x, y, 2, 2).pixels));
}

export function commonest(values: Iterable<number>): number | undefined {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** The colour on which opaque frames seem drawn. A figure may reach the edges, and a tile's outline may not leave them. */
function backgroundOf(frames: readonly Image[]): Color | undefined {
  const [first] = frames[0].pixels;
  if (USUAL_KEYS.includes(formatColor(first))) return first;
  const color = commonest(frames.flatMap(edgeOf));
  const isPlain = (pixels: Uint32Array): boolean => pixels.every((pixel) => pixel === color);
  const corners = frames.flatMap(cornersOf);
  const isDrawnOn = !frames.every(({ pixels }) => isPlain(pixels));
  return isDrawnOn && 2 * corners.filter(isPlain).length >= corners.length ? color : undefined;
}

/** Other kits make a palette's first entry transparent. Here only pixels count, so such art needs a colour key. */
export function suggestColorKey({ file, options, report }: Source, frames: readonly Image[]): void {
  if (options.colorKey || frames.some(({ pixels }) => pixels.includes(TRANSPARENT))) return;
  const background = backgroundOf(frames);
  if (background === undefined) return;
  report({
    severity: "note",
    message: `This sprite has no transparent pixels, so the ${formatColor(background)} around it is drawn too.`,
    location: { file },
    fix: `If that is its background, give it "colorKey": "${formatColor(background)}" in cartwright.json.`,
  });
}
