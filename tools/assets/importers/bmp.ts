import { fail } from "../../diagnostics/diagnostic.ts";
import { imageSizeCheck } from "../limits.ts";
import { rgba, type Color } from "../models/color.ts";
import { createImage, flip, type Image } from "../models/image.ts";
import { whyNotThatFormat } from "./file-types.ts";

const FILE_HEADER_BYTES = 14;
const CORE_HEADER_BYTES = 12;
const HEADER_SIZES = [CORE_HEADER_BYTES, 40, 52, 56, 64, 108, 124];
const [PLAIN, RLE8, RLE4, MASKS, ALPHA_MASKS] = [0, 1, 2, 3, 6];
const DEPTHS_BY_COMPRESSION = new Map([
  [PLAIN, [1, 2, 4, 8, 16, 24, 32]],
  [RLE8, [8]],
  [RLE4, [4]],
  [MASKS, [16, 32]],
  [ALPHA_MASKS, [16, 32]],
]);
const CUT_SHORT = "the file is cut short";

interface Header {
  size: number;
  width: number;
  /** Negative when the top row comes first. */
  height: number;
  depth: number;
  compression: number;
}

type Broken = (reason: string) => never;

export function decodeBmp(bytes: Buffer, file: string, checkSize = imageSizeCheck(file)): Image {
  const broken: Broken = (reason) =>
    fail(`This BMP cannot be read: ${reason}.`, { location: { file }, fix: "Export it again as a BMP or PNG." });
  const header = readHeader(bytes, broken);
  const { width, height, depth, compression } = header;
  checkSize(width, Math.abs(height));

  const start = bytes.readUInt32LE(10);
  if (start < FILE_HEADER_BYTES + header.size) broken("its header is damaged");
  if (start > bytes.length) broken(CUT_SHORT);
  const [head, data] = [bytes.subarray(0, start), bytes.subarray(start)];
  let image: Image;
  if (compression === RLE8 || compression === RLE4) {
    image = readRuns(data, header, paletteOf(head, header, broken), broken);
  } else {
    image = readSamples(data, header, broken);
    const colorOf = depth <= 8 ? paletteOf(head, header, broken) : channelsOf(head, header, image.pixels, broken);
    image.pixels.forEach((sample, index, pixels) => (pixels[index] = colorOf(sample)));
  }
  return height < 0 ? image : flip(image, { horizontal: false, vertical: true });
}

function readHeader(bytes: Buffer, broken: Broken): Header {
  if (bytes.toString("latin1", 0, 2) !== "BM") broken(whyNotThatFormat(bytes));
  if (bytes.length < FILE_HEADER_BYTES + 4) broken(CUT_SHORT);
  const size = bytes.readUInt32LE(FILE_HEADER_BYTES);
  if (!HEADER_SIZES.includes(size)) broken("its header is damaged");
  if (bytes.length < FILE_HEADER_BYTES + size) broken(CUT_SHORT);
  const [width, height, depth, compression] =
    size === CORE_HEADER_BYTES
      ? [bytes.readUInt16LE(18), bytes.readUInt16LE(20), bytes.readUInt16LE(24), PLAIN]
      : [bytes.readInt32LE(18), bytes.readInt32LE(22), bytes.readUInt16LE(28), bytes.readUInt32LE(30)];
  if (width <= 0 || height === 0) broken("it has no pixels");
  if (!DEPTHS_BY_COMPRESSION.get(compression)?.includes(depth)) {
    broken(`compression method ${compression} at ${depth} bits a pixel is not supported`);
  }
  return { size, width, height, depth, compression };
}

/** Each pixel's bits as they are stored, in the file's order of rows. */
function readSamples(data: Buffer, { width, height, depth }: Header, broken: Broken): Image {
  const rows = Math.abs(height);
  const stride = Math.ceil((width * depth) / 32) * 4;
  // Some programs leave the last row without its padding.
  if (data.length < stride * (rows - 1) + Math.ceil((width * depth) / 8)) broken(CUT_SHORT);
  const image = createImage(width, rows);
  for (let y = 0; y < rows; y++) {
    for (let x = 0; x < width; x++) {
      const bit = x * depth;
      const at = y * stride + (bit >> 3);
      image.pixels[y * width + x] =
        depth < 8 ? (data[at] >> (8 - depth - (bit & 7))) & ((1 << depth) - 1) : data.readUIntLE(at, depth / 8);
    }
  }
  return image;
}

/** The palette fills the space between the header and the pixels. */
function paletteOf(head: Buffer, { size }: Header, broken: Broken): (index: number) => Color {
  const entryBytes = size === CORE_HEADER_BYTES ? 3 : 4;
  return (index) => {
    const at = FILE_HEADER_BYTES + size + index * entryBytes;
    if (at + entryBytes > head.length) broken(`a pixel has colour ${index}, which its palette lacks`);
    return rgba(head[at + 2], head[at + 1], head[at]);
  };
}

function channelsOf(head: Buffer, header: Header, samples: Uint32Array, broken: Broken): (sample: number) => Color {
  let masks = header.depth === 16 ? [0x7c00, 0x3e0, 0x1f, 0] : [0xff0000, 0xff00, 0xff, 0xff000000];
  if (header.compression !== PLAIN) {
    const count = header.compression === ALPHA_MASKS || header.size >= 56 ? 4 : 3;
    if (head.length < 54 + count * 4) broken("its header is damaged");
    masks = masks.map((_, index) => (index < count ? head.readUInt32LE(54 + index * 4) : 0));
  }
  const [red, green, blue, alpha] = masks.map(
    (mask) => (sample: number) => (mask === 0 ? 0 : Math.round((((sample & mask) >>> 0) * 255) / mask)),
  );
  // Programs that know no alpha leave its bits at zero.
  const hasAlpha = samples.some((sample) => (sample & masks[3]) !== 0);
  return (sample) => rgba(red(sample), green(sample), blue(sample), hasAlpha ? alpha(sample) : 255);
}

/** Pixels that the runs skip are transparent. */
function readRuns(data: Buffer, header: Header, colorOf: (index: number) => Color, broken: Broken): Image {
  const { width, depth } = header;
  const image = createImage(width, Math.abs(header.height));
  let [at, x, y] = [0, 0, 0];
  const next = (): number => data[at++] ?? broken(CUT_SHORT);
  const put = (byte: number, position: number): void => {
    image.pixels[y * width + x + position] = colorOf(depth === 8 ? byte : position & 1 ? byte & 15 : byte >> 4);
  };
  while (y < image.height) {
    const [count, code] = [next(), next()];
    if (count > 0) {
      for (let index = 0; index < Math.min(count, width - x); index++) put(code, index);
      x += count;
    } else if (code === 0) [x, y] = [0, y + 1];
    else if (code === 1) break;
    else if (code === 2) [x, y] = [x + next(), y + next()];
    else {
      const literal = Array.from({ length: Math.ceil((code * depth) / 16) * 2 }, next);
      for (let index = 0; index < Math.min(code, width - x); index++) put(literal[(index * depth) >> 3], index);
      x += code;
    }
  }
  return image;
}
