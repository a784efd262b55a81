import { fail } from "../../diagnostics/diagnostic.ts";
import { checkLimit, imageSizeCheck, limits } from "../limits.ts";
import { rgba, TRANSPARENT } from "../models/color.ts";
import { createImage, type Image } from "../models/image.ts";
import { whyNotThatFormat } from "./file-types.ts";

const [EXTENSION, PICTURE, END] = [0x21, 0x2c, 0x3b];
const CONTROL = 0xf9;
/** What becomes of a picture before the next is drawn. */
const [CLEAR, UNDO] = [2, 3];
const MOST_CODES = 4096;
/** Browsers show a picture that asks for less than 20 ms for this long. */
const USUAL_MILLISECONDS = 100;
/** The first row and the step of each pass. */
const INTERLACED_PASSES = [
  [0, 8],
  [4, 8],
  [2, 4],
  [1, 2],
];

export interface GifFrame {
  image: Image;
  milliseconds: number;
}

class GifReader {
  private at = 0;

  constructor(
    private readonly bytes: Buffer,
    private readonly file: string,
  ) {}

  get isAtEnd(): boolean {
    return this.at === this.bytes.length;
  }

  broken(reason: string): never {
    return fail(`This GIF cannot be read: ${reason}.`, {
      location: { file: this.file },
      fix: "Export it again as a GIF.",
    });
  }

  take(count: number): Buffer {
    if (this.at + count > this.bytes.length) this.broken("the file is cut short");
    return this.bytes.subarray(this.at, (this.at += count));
  }

  palette(flags: number): Buffer | undefined {
    return flags & 0x80 ? this.take(6 << (flags & 7)) : undefined;
  }

  /** Runs of bytes, each after its length, joined. */
  blocks(): Buffer {
    const start = this.at;
    while (this.take(this.take(1)[0]).length > 0);
    const joined = Buffer.alloc(this.at - start);
    let length = 0;
    for (let at = start; at < this.at; at += 1 + this.bytes[at]) {
      length += this.bytes.copy(joined, length, at + 1, at + 1 + this.bytes[at]);
    }
    return joined.subarray(0, length);
  }

  /** Undoes LZW. Each code stands for a run of what has been decoded already. */
  indices(count: number): Uint8Array {
    const [rootBits] = this.take(1);
    const data = this.blocks();
    if (rootBits < 1 || rootBits > 8) this.broken("its compressed pixels are damaged");
    const [indices, starts, lengths] = [
      new Uint8Array(count),
      new Uint32Array(MOST_CODES),
      new Uint16Array(MOST_CODES),
    ];
    const reset = 1 << rootBits;
    let [next, bits] = [reset + 2, rootBits + 1];
    for (let bit = 0, filled = 0, lastLength = 0; filled < count;) {
      const at = bit >> 3;
      const code = ((data[at] | (data[at + 1] << 8) | (data[at + 2] << 16)) >> (bit & 7)) & ((1 << bits) - 1);
      if ((bit += bits) > 8 * data.length || code === reset + 1)
        this.broken("a frame holds fewer pixels than its size");
      if (code === reset) {
        [next, bits, lastLength] = [reset + 2, rootBits + 1, 0];
        continue;
      }
      if (lastLength > 0 && next < MOST_CODES) [starts[next], lengths[next++]] = [filled - lastLength, lastLength + 1];
      if (next >= 1 << bits && next < MOST_CODES) bits++;
      if (code >= next) this.broken("its compressed pixels are damaged");
      lastLength = code < reset ? 1 : lengths[code];
      for (let step = 0; step < lastLength; step++)
        indices[filled++] = code < reset ? code : indices[starts[code] + step];
    }
    return indices;
  }
}

function rowOrder(height: number, isInterlaced: boolean): number[] {
  return (isInterlaced ? INTERLACED_PASSES : [[0, 1]]).flatMap(([first, step]) =>
    Array.from({ length: Math.ceil((height - first) / step) }, (_, row) => first + row * step),
  );
}

/** Draws the next picture on the canvas, and returns what clears its rectangle. */
function drawPicture(
  reader: GifReader,
  canvas: Image,
  shared: Buffer | undefined,
  clearIndex: number,
  spend: (pixels: number) => void,
): () => void {
  const descriptor = reader.take(9);
  const [left, top, width, height] = [0, 2, 4, 6].map((at) => descriptor.readUInt16LE(at));
  const palette = reader.palette(descriptor[8]) ?? shared ?? reader.broken("it has no palette");
  spend(width * height + height);
  const indices = reader.indices(width * height);
  const shownWidth = Math.min(width, canvas.width - left);
  const rows = rowOrder(height, (descriptor[8] & 0x40) !== 0).map((row) => (top + row) * canvas.width + left);
  for (const [row, start] of rows.entries()) {
    for (let x = 0; x < shownWidth; x++) {
      const index = indices[row * width + x];
      if (index === clearIndex) continue;
      if (3 * index >= palette.length)
        reader.broken(`a pixel has index ${index}, outside its palette of ${palette.length / 3} colours`);
      canvas.pixels[start + x] = rgba(palette[3 * index], palette[3 * index + 1], palette[3 * index + 2]);
    }
  }
  return () => rows.forEach((start) => canvas.pixels.fill(TRANSPARENT, start, start + Math.max(shownWidth, 0)));
}

/** The frames as a browser shows them, up to `most` of them. */
export function decodeGif(bytes: Buffer, file: string, checkSize = imageSizeCheck(file), most = Infinity): GifFrame[] {
  const reader = new GifReader(bytes, file);
  if (!/^GIF8[79]a/.test(bytes.toString("latin1", 0, 6))) reader.broken(whyNotThatFormat(bytes));
  const header = reader.take(13);
  const [width, height] = [header.readUInt16LE(6), header.readUInt16LE(8)];
  if (width * height === 0) reader.broken("it has no pixels");
  checkSize(width, height);
  const palette = reader.palette(header[10]);
  const check = (what: string, count: number, limit: number): void =>
    checkLimit(what, count, limit, { file }, "Crop it, or split it into several files.");
  let spent = 0;
  const spend = (pixels: number): void =>
    check("The number of pixels drawn so far", (spent += pixels), limits.assetPixels);

  const frames: GifFrame[] = [];
  const canvas = createImage(width, height);
  let control: Buffer = Buffer.alloc(4);
  for (let kind; frames.length < most && !reader.isAtEnd && (kind = reader.take(1)[0]) !== END;) {
    if (kind === EXTENSION) {
      const [[label], data] = [reader.take(1), reader.blocks()];
      if (label === CONTROL && data.length >= 4) control = data;
    } else if (kind === PICTURE) {
      const count = frames.length + 1;
      check("The number of frames so far", count, limits.frames);
      check(
        `The number of pixels so far (${count} frames of ${width}x${height})`,
        count * width * height,
        limits.imagePixels,
      );
      const [disposal, delay] = [(control[0] >> 2) & 7, 10 * control.readUInt16LE(1)];
      const before = disposal === UNDO ? canvas.pixels.slice() : undefined;
      const clear = drawPicture(reader, canvas, palette, control[0] & 1 ? control[3] : -1, spend);
      frames.push({
        image: { ...canvas, pixels: canvas.pixels.slice() },
        milliseconds: delay < 20 ? USUAL_MILLISECONDS : delay,
      });
      if (before) canvas.pixels.set(before);
      if (disposal === CLEAR) clear();
      control = Buffer.alloc(4);
    } else if (kind !== 0) {
      reader.broken(`it is damaged after frame ${frames.length}`);
    }
  }
  return frames.length > 0 ? frames : reader.broken("it has no frames");
}
