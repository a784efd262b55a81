import { checkLimit, limits } from "../../limits.ts";
import {
  SLICE_BOX_FIELDS,
  updatesIn,
  type Animation,
  type Slice,
  type SliceBox,
  type Sprite,
} from "../../models/sprite.ts";
import { toIdentifier } from "../../module/identifiers.ts";
import { suggestColorKey } from "../background-color.ts";
import type { Importer, Source } from "../importer.ts";
import { asepriteExtensions, withColorKey } from "../read-image.ts";
import {
  checkFrameSize,
  configuredAnimations,
  configuredOrigin,
  frameSizeOf,
  isCutUp,
  spriteOfSheet,
} from "../sprite-sheet.ts";
import { composeFrames } from "./compose.ts";
import type { AsepriteDocument, KeyedSlice, Tag } from "./document.ts";
import { parseAseprite } from "./parse.ts";

const NO_BOX = Object.fromEntries(SLICE_BOX_FIELDS.map((field) => [field, 0])) as SliceBox;

export const asepriteImporter: Importer<"sprites"> = {
  kind: "sprites",
  extensions: asepriteExtensions,
  read: (source) => [{ model: readSprite(source) }],
};

function readSprite(source: Source): Sprite {
  const { file, options } = source;
  const document = parseAseprite(source.folder.bytes(file), file);
  const isSheet = isCutUp(source, document, document.frames.length);
  if (isSheet) frameSizeOf(source, document);
  else if (document.slices.length === 0) checkFrameSize(source, document);
  const durations = document.frames.map((frame) => updatesIn(frame.milliseconds));
  const slices = slicesOf(source, document);
  const tagged = animationsOf(source, document.tags, durations);
  const frames = withColorKey(source, composeFrames(document, document.frames, options.ignoreLayers ?? []));
  if (isSheet) {
    if (tagged.length + slices.length > 0) {
      source.report({
        severity: "warning",
        message: 'Its tags and slices are left out, as "frameSize" cuts this file into other frames.',
        location: { file },
      });
    }
    return spriteOfSheet(source, frames[0]);
  }

  suggestColorKey(source, frames);
  const configured = configuredAnimations(source, durations);
  const replaced = new Set(configured.map(({ name }) => toIdentifier(name)));
  const animations = [...tagged.filter(({ name }) => !replaced.has(toIdentifier(name))), ...configured];
  return { frames, durations, animations, slices, origins: originsOf(source, document) };
}

/** Aseprite lets tags, and slices, share a name. */
function firstOfEachName<T extends { name: string }>(source: Source, what: string, items: readonly T[]): T[] {
  const firsts = new Map<string, T>();
  for (const item of items) {
    const first = firsts.get(toIdentifier(item.name));
    if (!first) firsts.set(toIdentifier(item.name), item);
    else {
      source.report({
        severity: "warning",
        message: `The ${what} ${JSON.stringify(item.name)} is left out, as an earlier one is called ${JSON.stringify(first.name)}.`,
        location: { file: source.file },
        fix: "Rename one.",
      });
    }
  }
  return [...firsts.values()];
}

function animationsOf(source: Source, tags: readonly Tag[], durations: readonly number[]): Animation[] {
  let stepCount = 0;
  return firstOfEachName(source, "tag", tags).map(({ name, reversed, pingPong, repeat, ...range }) => {
    // A tag can outlast frames that were deleted.
    const [from, to] = [range.from, Math.max(range.from, range.to)].map((end) => Math.min(end, durations.length - 1));
    const span = to - from;
    // A ping-pong shows the frame at each turn once.
    const count = pingPong && span > 0 ? (repeat === 0 ? 2 * span : repeat * span + 1) : (repeat || 1) * (span + 1);
    const location = { file: source.file, detail: `tag ${JSON.stringify(name)}` };
    const fix = "Give the tag fewer repeats, or let it loop.";
    checkLimit("The number of steps in the animations so far", (stepCount += count), limits.steps, location, fix);
    const steps = Array.from({ length: count }, (_, step) => {
      const offset = pingPong && span > 0 ? span - Math.abs((step % (2 * span)) - span) : step % (span + 1);
      const frame = reversed ? to - offset : from + offset;
      return { frame, duration: durations[frame] };
    });
    return { name, steps, loop: repeat === 0 };
  });
}

function boxIn({ keys }: KeyedSlice, frame: number): SliceBox {
  return keys.findLast((key) => key.frame <= frame)?.box ?? NO_BOX;
}

function slicesOf(source: Source, { file, slices, frames }: AsepriteDocument): Slice[] {
  const count = slices.length * frames.length;
  checkLimit("The number of slices times frames", count, limits.steps, { file }, "Split the file into several.");
  return firstOfEachName(source, "slice", slices).map((slice) => ({
    name: slice.name,
    boxes: frames.map((_, frame) => boxIn(slice, frame)),
  }));
}

/** The pivot of the slice called "origin", or else of the first that has one. */
function originsOf(source: Source, document: AsepriteDocument): Sprite["origins"] {
  const { file, slices, frames } = document;
  const slice = slices.find(({ name }) => toIdentifier(name) === "origin") ?? slices.find(({ hasPivot }) => hasPivot);
  const shown = slice?.keys.filter(({ box }) => box.width > 0) ?? [];
  return frames.map((_, frame) => {
    // The sprite must not jump in frames that lack the slice.
    const { box } = shown.findLast((key) => key.frame <= frame) ?? shown[0] ?? { box: NO_BOX };
    const [x, y] = configuredOrigin(source, document) ?? [box.x + box.pivotX, box.y + box.pivotY];
    const distance = Math.max(x, y, ~x, ~y);
    checkLimit("The pivot's distance in pixels", distance, 32767, { file }, "Move it nearer to the canvas.");
    return { x, y };
  });
}
