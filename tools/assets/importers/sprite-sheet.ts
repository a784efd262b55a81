import { fail } from "../../diagnostics/diagnostic.ts";
import { checkLimit, limits } from "../limits.ts";
import { TRANSPARENT } from "../models/color.ts";
import { isBlank, slice, type Image } from "../models/image.ts";
import type { Animation, Sprite } from "../models/sprite.ts";
import { suggestColorKey } from "./background-color.ts";
import type { Importer, Source } from "./importer.ts";
import { imageExtensions, readImage } from "./read-image.ts";

type Size = Pick<Image, "width" | "height">;

/** Ten frames a second. */
const DEFAULT_DURATION = 6;
const FRAME_SIZE_FIX = 'Give this file a "frameSize": [width, height] under "assets" in cartwright.json.';

export const spriteSheetImporter: Importer<"sprites"> = {
  kind: "sprites",
  extensions: imageExtensions,
  read(source) {
    const sheet = readImage(source, source.file, (width, height) => void frameSizeOf(source, { width, height }));
    return [{ model: spriteOfSheet(source, sheet) }];
  },
};

/** The size of a sheet's frames. Refuses a sheet for whatever its size alone shows to be wrong. */
export function frameSizeOf(source: Source, sheet: Size): [number, number] {
  const location = { file: source.file };
  const [width, height] = source.options.frameSize ?? defaultFrameSize(sheet);
  if (sheet.width % width !== 0 || sheet.height % height !== 0) {
    fail(`The sheet is ${sheet.width}x${sheet.height}, which is not a whole number of ${width}x${height} frames.`, {
      location,
      fix: FRAME_SIZE_FIX,
    });
  }
  const count = (sheet.width * sheet.height) / (width * height);
  checkLimit("The number of frames", count, limits.frames, location, FRAME_SIZE_FIX);
  checkFrameSize(source, { width, height });
  return [width, height];
}

export function checkFrameSize({ file, framePixels = Infinity }: Source, { width, height }: Size): void {
  const fix = 'If this is a sheet, set its "frameSize" in cartwright.json. A backdrop belongs in assets/images.';
  checkLimit(`The number of pixels in a frame (${width}x${height})`, width * height, framePixels, { file }, fix);
}

/** Whether `frameSize` cuts a file of a format that has frames of its own, which it may only if there is one. */
export function isCutUp(
  { file, options: { frameSize } }: Source,
  { width, height }: Size,
  frameCount: number,
): boolean {
  if (frameSize === undefined || frameSize.join() === [width, height].join()) return false;
  if (frameCount === 1) return true;
  return fail(`"frameSize" would cut this file, which has ${frameCount} frames of ${width}x${height} already.`, {
    location: { file },
    fix: 'Remove its "frameSize" from cartwright.json, or narrow the pattern that gives it one.',
  });
}

/** Cuts a picture into frames. */
export function spriteOfSheet(source: Source, sheet: Image): Sprite {
  const [width, height] = frameSizeOf(source, sheet);
  suggestFrameSize(source, sheet, width);

  const frames = slice(sheet, width, height);
  suggestColorKey(source, frames);
  const durations = frames.map(() => DEFAULT_DURATION);
  const animations = configuredAnimations(source, durations);
  // The last row of a grid is seldom full.
  const used = new Set(animations.flatMap((animation) => animation.steps.map((step) => step.frame)));
  const isGrid = sheet.width > width && sheet.height > height;
  while (isGrid && frames.length > 1 && !used.has(frames.length - 1) && isBlank(frames.at(-1)!)) frames.pop();
  const [x, y] = configuredOrigin(source, { width, height }) ?? [0, 0];
  const origins = frames.map(() => ({ x, y }));
  return { frames, durations: durations.slice(0, frames.length), animations, origins, slices: [] };
}

/** The pixel of a frame that the `origin` option names, if it is given. */
export function configuredOrigin(
  { options: { origin } }: Source,
  { width, height }: Size,
): [number, number] | undefined {
  if (typeof origin !== "string") return origin;
  return [width >> 1, origin === "center" ? height >> 1 : height];
}

/** A panel or a platform whose width is a multiple of its height looks like a strip, but runs unbroken across the cuts. */
function suggestFrameSize({ file, options, report }: Source, sheet: Image, frameWidth: number): void {
  if (options.frameSize || frameWidth === sheet.width) return;
  const column = (x: number): number[] =>
    Array.from({ length: sheet.height }, (_, y) => sheet.pixels[y * sheet.width + x]);
  const edge = column(0).join();
  for (let cut = frameWidth; cut < sheet.width; cut += frameWidth) {
    const [before, after] = [column(cut - 1), column(cut)];
    const isDrawn = after.some((pixel) => pixel !== TRANSPARENT);
    if (!isDrawn || before.join() !== after.join() || after.join() === edge) return;
  }
  report({
    severity: "warning",
    message: `This sprite is cut into ${sheet.width / frameWidth} square frames, but it looks like one picture.`,
    location: { file },
    fix: `In cartwright.json, give it "frameSize": [${sheet.width}, ${sheet.height}], or [${frameWidth}, ${frameWidth}] to keep the frames.`,
  });
}

/** A strip is square frames, except that two squares one above the other are a standing figure. */
function defaultFrameSize({ width, height }: Size): [number, number] {
  if (width % height === 0 && height >= 8) return [height, height];
  if (height % width === 0 && width >= 8 && (height > 2 * width || height > 64)) return [width, width];
  return [width, height];
}

/** The animations that the configuration gives a sprite of any format, whose frames last `durations`. */
export function configuredAnimations(source: Source, durations: readonly number[]): Animation[] {
  const frameCount = durations.length;
  return Object.entries(source.options.animations ?? {}).map(([name, animation]) => {
    const { frames, duration, loop = true } = animation;
    const missing = frames.find((frame) => frame >= frameCount);
    if (missing !== undefined) {
      fail(`The animation ${JSON.stringify(name)} uses frame ${missing}, but the last frame is ${frameCount - 1}.`, {
        location: { file: source.file },
        fix: 'Frames count from 0. Check "animations" and "frameSize" in cartwright.json.',
      });
    }
    return { name, loop, steps: frames.map((frame) => ({ frame, duration: duration ?? durations[frame] })) };
  });
}
