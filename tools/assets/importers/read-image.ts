import path from "node:path";
import { fail } from "../../diagnostics/diagnostic.ts";
import { imageSizeCheck, type SizeCheck } from "../limits.ts";
import { parseColor } from "../models/color.ts";
import { withoutColor, type Image } from "../models/image.ts";
import { composeFrames } from "./aseprite/compose.ts";
import { parseAseprite } from "./aseprite/parse.ts";
import { decodeBmp } from "./bmp.ts";
import { decodeGif } from "./gif.ts";
import type { Source } from "./importer.ts";
import { decodePng } from "./png.ts";

export const asepriteExtensions: readonly string[] = [".aseprite", ".ase"];

export interface Reading {
  checkSize: SizeCheck;
  mostFrames: number;
}

type Decoder = (bytes: Buffer, file: string, reading: Reading, ignoredLayers: readonly string[]) => Image[];

/** A format added here works wherever an image does: sprites, fonts, tilesets, bitmap levels and the images of maps. */
const decoders = new Map<string, Decoder>([
  [".png", (bytes, file, { checkSize }) => [decodePng(bytes, file, checkSize)]],
  [".bmp", (bytes, file, { checkSize }) => [decodeBmp(bytes, file, checkSize)]],
  [
    ".gif",
    (bytes, file, { checkSize, mostFrames }) => decodeGif(bytes, file, checkSize, mostFrames).map(({ image }) => image),
  ],
  ...asepriteExtensions.map((extension) => [extension, asepriteFrames] as const),
]);

export const imageExtensions: readonly string[] = [...decoders.keys()];

/** Reads the source's own file, or one that it refers to, and applies the source's colour key. */
export function readImage(source: Source, file = source.file, checkUse?: SizeCheck): Image {
  const checkSize: SizeCheck = (width, height) => {
    imageSizeCheck(file)(width, height);
    checkUse?.(width, height);
  };
  return readFrames(source, file, { checkSize, mostFrames: 1 })[0];
}

export function readFrames(source: Source, file: string, reading: Reading): Image[] {
  const decode = decoders.get(path.extname(file).toLowerCase());
  if (!decode) {
    fail("This image format is not supported.", {
      location: { file },
      fix: `Save it as ${imageExtensions.join(" or ")}.`,
    });
  }
  // A map's "ignoreLayers" are its own, not those of the pictures that it draws with.
  const ignoredLayers = (file === source.file && source.options.ignoreLayers) || [];
  return withColorKey(source, decode(source.folder.bytes(file), file, reading, ignoredLayers));
}

/** The key `"corner"` is the colour of the first frame's top-left pixel. */
export function withColorKey({ options: { colorKey } }: Source, frames: Image[]): Image[] {
  if (colorKey === undefined) return frames;
  const key = colorKey === "corner" ? frames[0].pixels[0] : parseColor(colorKey);
  return frames.map((frame) => withoutColor(frame, key));
}

function asepriteFrames(
  bytes: Buffer,
  file: string,
  { checkSize, mostFrames }: Reading,
  ignored: readonly string[],
): Image[] {
  const document = parseAseprite(bytes, file, checkSize);
  return composeFrames(document, document.frames.slice(0, mostFrames), ignored);
}
