import { inflateSync } from "node:zlib";
import { PNG } from "pngjs";
import { fail } from "../../diagnostics/diagnostic.ts";
import { crc32 } from "../../system/crc32.ts";
import { imageSizeCheck } from "../limits.ts";
import { rgba, TRANSPARENT } from "../models/color.ts";
import { createImage, type Image } from "../models/image.ts";
import { whyNotThatFormat } from "./file-types.ts";

const SIGNATURE = Buffer.from("89504e470d0a1a0a", "hex");
const [GREY, RGB, INDEXED] = [0, 2, 3];
const COLOR_TYPES = new Map([
  [GREY, { channels: 1, depths: [1, 2, 4, 8, 16] }],
  [RGB, { channels: 3, depths: [8, 16] }],
  [INDEXED, { channels: 1, depths: [1, 2, 4, 8] }],
  [4, { channels: 2, depths: [8, 16] }],
  [6, { channels: 4, depths: [8, 16] }],
]);
const LAST_FILTER = 4;
/** The first column, first row, column step and row step of each pass. */
const PLAIN_PASSES = [[0, 0, 1, 1]];
const INTERLACED_PASSES = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];
/** Decoding with this palette gives each pixel's index as its red. */
const INDICES = Buffer.from(Array.from({ length: 3 * 256 }, (_, at) => Math.floor(at / 3)));

type Broken = (reason: string) => never;
/** Those that decide the pixels. */
type Chunks = Record<"IHDR" | "PLTE" | "tRNS" | "IDAT", Buffer[]>;

export function decodePng(bytes: Buffer, file: string, checkSize = imageSizeCheck(file)): Image {
  const broken: Broken = (reason) =>
    fail(`This PNG cannot be read: ${reason}.`, { location: { file }, fix: "Export it again as a PNG." });
  if (!bytes.subarray(0, 8).equals(SIGNATURE)) broken(whyNotThatFormat(bytes));

  const { chunks, damage } = readChunks(bytes, broken);
  const [header] = chunks.IHDR;
  if (chunks.IHDR.length !== 1 || header.length !== 13) broken("its header is damaged");
  const [width, height, depth, colorType] = [header.readUInt32BE(0), header.readUInt32BE(4), header[8], header[9]];
  if (width === 0 || height === 0 || chunks.IDAT.length === 0) broken("it has no pixels");
  if (!COLOR_TYPES.get(colorType)?.depths.includes(depth))
    broken(`PNG has no colour type ${colorType} at ${depth} bits`);
  if (header[10] || header[11] || header[12] > 1)
    broken("its header names a way of packing pixels that PNG does not have");
  checkSize(width, height);
  if (damage) broken(`its data is damaged: ${damage}`);

  const compressed = Buffer.concat(chunks.IDAT);
  checkRows(compressed, header, (reason) => broken(`its data is damaged: ${reason}`));
  const [palette, alphas] = [chunks.PLTE.at(0), Buffer.concat(chunks.tRNS)];
  if (colorType === INDEXED && !palette) broken("it has indexed colours but no palette");
  const hasKey = (colorType === GREY && alphas.length >= 2) || (colorType === RGB && alphas.length >= 6);
  const colors = colorType === INDEXED ? [chunkOf("PLTE", INDICES)] : hasKey ? [chunkOf("tRNS", alphas)] : [];
  const parts = [
    SIGNATURE,
    chunkOf("IHDR", header),
    ...colors,
    chunkOf("IDAT", compressed),
    chunkOf("IEND", Buffer.alloc(0)),
  ];
  const { data } = PNG.sync.read(Buffer.concat(parts), { checkCRC: false });

  const colorOf = (index: number, pixel: number): number => {
    // Some programs give a transparent index no entry in the palette.
    if (alphas[index] === 0) return TRANSPARENT;
    const count = Math.floor(palette!.length / 3);
    if (index < count)
      return rgba(palette![3 * index], palette![3 * index + 1], palette![3 * index + 2], alphas[index]);
    const place = `${pixel % width}, ${Math.floor(pixel / width)}`;
    return broken(`pixel ${place} has index ${index}, outside its palette of ${count} colours`);
  };
  const image = createImage(width, height);
  for (let pixel = 0, at = 0; pixel < image.pixels.length; pixel++, at += 4) {
    image.pixels[pixel] =
      colorType === INDEXED ? colorOf(data[at], pixel) : rgba(data[at], data[at + 1], data[at + 2], data[at + 3]);
  }
  return image;
}

/** Stops at the closing chunk, since some editors append data after it. */
function readChunks(bytes: Buffer, broken: Broken): { chunks: Chunks; damage?: string } {
  let damage: string | undefined;
  const chunks: Chunks = { IHDR: [], PLTE: [], tRNS: [], IDAT: [] };
  for (let start = SIGNATURE.length, end; start + 12 <= bytes.length; start = end) {
    end = start + 12 + bytes.readUInt32BE(start);
    const type = bytes.toString("latin1", start + 4, start + 8);
    if (type === "IEND") return { chunks, damage };
    if (type === "CgBI") broken("it is in Apple's own kind of PNG, as taken from an iOS app");
    if (end > bytes.length || !Object.hasOwn(chunks, type)) continue;
    if (crc32(bytes.subarray(start + 4, end - 4)) !== bytes.readUInt32BE(end - 4)) {
      damage ??= `the ${type} chunk at byte ${start} fails its checksum`;
    }
    chunks[type as keyof Chunks].push(bytes.subarray(start + 8, end - 4));
  }
  return broken("the file is cut short");
}

/** With no checksum. */
function chunkOf(type: string, data: Buffer): Buffer {
  const chunk = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  chunk.writeUInt32BE(data.length);
  return chunk;
}

/** pngjs inflates interlaced images without a bound, and pads short data with whatever was in memory. */
function checkRows(compressed: Buffer, header: Buffer, broken: Broken): void {
  const [width, height] = [header.readUInt32BE(0), header.readUInt32BE(4)];
  const bitsPerPixel = header[8] * COLOR_TYPES.get(header[9])!.channels;
  const passes = (header[12] ? INTERLACED_PASSES : PLAIN_PASSES).map(([left, top, stepX, stepY]) => {
    const columns = Math.ceil((width - left) / stepX);
    return {
      rows: columns > 0 ? Math.ceil((height - top) / stepY) : 0,
      bytes: 1 + Math.ceil((columns * bitsPerPixel) / 8),
    };
  });
  const expected = passes.reduce((sum, { rows, bytes }) => sum + rows * bytes, 0);

  let filtered: Buffer;
  try {
    filtered = inflateSync(compressed, { maxOutputLength: expected });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "ERR_BUFFER_TOO_LARGE") broken(`it holds more pixels than its size of ${width}x${height}`);
    return broken(`the pixels cannot be decompressed (${message})`);
  }
  if (filtered.length < expected) broken(`it holds fewer pixels than its size of ${width}x${height}`);
  let at = 0;
  for (const { rows, bytes } of passes) {
    for (let row = 0; row < rows; row++, at += bytes) {
      if (filtered[at] > LAST_FILTER) broken(`row ${row} has filter ${filtered[at]}, which PNG does not have`);
    }
  }
}
