import { GifWriter } from "omggif";
import { ColorCensus } from "../assets/reduce/colors.ts";
import { SCREEN_HEIGHT as HEIGHT, SCREEN_WIDTH as WIDTH } from "../emulator/screenshot.ts";
import { FRAME_CYCLES } from "../emulator/timing.ts";

const CENTISECONDS_PER_FRAME = (100 * FRAME_CYCLES) / 2 ** 24;
/** Browsers slow down a picture that asks for less. */
const SHORTEST_DELAY = 2;
const LONGEST_DELAY = 0xffff;
const PALETTE_SIZE = 256;
const KEEP_PICTURE = 1;
/** Stands for a pixel that stays as it is. */
const UNCHANGED = -1;

/** A rectangle of colours, as 0xRRGGBB or `UNCHANGED`. */
interface Patch {
  x: number;
  y: number;
  width: number;
  height: number;
  colors: Int32Array;
}

const NO_CHANGE: Patch = { x: 0, y: 0, width: 1, height: 1, colors: Int32Array.of(UNCHANGED) };

/** Makes a looping GIF of screenshots, each stored as its difference from the one before. */
export class GifEncoder {
  private readonly scratch = new Uint8Array(2 * WIDTH * HEIGHT);
  private readonly writer = new GifWriter(this.scratch, WIDTH, HEIGHT, { loop: 0 });
  private readonly parts = [this.scratch.slice(0, this.writer.getOutputBufferPosition())];
  private readonly shown = new Int32Array(WIDTH * HEIGHT).fill(UNCHANGED);
  /** The ways to write the latest picture, which waits until its duration is known. */
  private waiting: Patch[] = [];
  private frames = 0;
  private writtenCentiseconds = 0;

  /** Adds RGBA pixels that last for this many of the console's frames. */
  add(pixels: Uint8Array, frames: number): void {
    const picture = new Int32Array(WIDTH * HEIGHT);
    for (let i = 0; i < picture.length; i++) {
      picture[i] = (pixels[4 * i] << 16) | (pixels[4 * i + 1] << 8) | pixels[4 * i + 2];
    }
    const patches = patchesBetween(this.shown, picture);
    if (patches.length > 0) {
      this.writeWaiting();
      this.waiting = patches;
      paint(this.shown, patches[0]);
    }
    this.frames += frames;
  }

  finish(): Uint8Array {
    this.writeWaiting();
    this.writer.setOutputBufferPosition(0);
    return Buffer.concat([...this.parts, this.scratch.subarray(0, this.writer.end())]);
  }

  private writeWaiting(): void {
    if (this.waiting.length === 0) return;
    // Rounding the running total, rather than each delay, keeps the whole in time.
    let remaining = Math.max(
      SHORTEST_DELAY,
      Math.round(this.frames * CENTISECONDS_PER_FRAME) - this.writtenCentiseconds,
    );
    this.writtenCentiseconds += remaining;
    for (let patches = this.waiting; remaining > 0; patches = [NO_CHANGE], remaining -= LONGEST_DELAY) {
      const encodings = patches.map((patch) => this.encode(patch, Math.min(remaining, LONGEST_DELAY)));
      this.parts.push(encodings.reduce((best, other) => (other.length < best.length ? other : best)));
    }
  }

  private encode({ x, y, width, height, colors }: Patch, delay: number): Uint8Array<ArrayBuffer> {
    const indexOf = new Map<number, number>();
    const indices: number[] = [];
    for (const color of colors) {
      if (!indexOf.has(color)) indexOf.set(color, indexOf.size);
      indices.push(indexOf.get(color)!);
    }
    const palette = [...indexOf.keys()].map((color) => Math.max(color, 0));
    while (palette.length < 2 || !Number.isInteger(Math.log2(palette.length))) palette.push(0);
    const options = { palette, delay, disposal: KEEP_PICTURE, transparent: indexOf.get(UNCHANGED) };
    this.writer.setOutputBufferPosition(0);
    return this.scratch.slice(0, this.writer.addFrame(x, y, width, height, indices, options));
  }
}

/** Patches that each turn `shown` into `picture`, or one that comes near. None if the two are the same. */
function patchesBetween(shown: Int32Array, picture: Int32Array): Patch[] {
  let [left, top, right, bottom] = [WIDTH, HEIGHT, 0, 0];
  for (let i = 0; i < picture.length; i++) {
    if (picture[i] === shown[i]) continue;
    const [x, y] = [i % WIDTH, Math.floor(i / WIDTH)];
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + 1), y + 1];
  }
  if (right === 0) return [];
  const area = { x: left, y: top, width: right - left, height: bottom - top };
  const [before, whole] = [shown, picture].map((source) => crop(source, area));
  const changes = whole.map((color, i) => (color === before[i] ? UNCHANGED : color));
  // Leaving pixels out suits a moving sprite, but breaks up the runs of a scrolling background.
  const exact = [changes, whole].filter((colors) => new Set(colors).size <= PALETTE_SIZE);
  return (exact.length > 0 ? exact : [reduceColors(changes)]).map((colors) => ({ ...area, colors }));
}

function crop(source: Int32Array, { x, y, width, height }: Omit<Patch, "colors">): Int32Array {
  const part = new Int32Array(width * height);
  for (let row = 0; row < height; row++) {
    const start = (y + row) * WIDTH + x;
    part.set(source.subarray(start, start + width), row * width);
  }
  return part;
}

function paint(shown: Int32Array, { x, y, width, colors }: Patch): void {
  colors.forEach((color, i) => {
    if (color !== UNCHANGED) shown[(y + Math.floor(i / width)) * WIDTH + x + (i % width)] = color;
  });
}

function reduceColors(colors: Int32Array): Int32Array {
  const narrow = (color: number): number => (color >> 19) | (((color >> 11) & 31) << 5) | (((color >> 3) & 31) << 10);
  const channel = (bits: number): number => ((bits & 31) << 3) | ((bits & 31) >> 2);
  const widen = (color: number): number => (channel(color) << 16) | (channel(color >> 5) << 8) | channel(color >> 10);
  const census = new ColorCensus();
  census.add(Uint16Array.from(colors.filter((color) => color !== UNCHANGED).map(narrow)));
  const standIns = census.reduceTo(PALETTE_SIZE - 1);
  return colors.map((color) => (color === UNCHANGED ? color : widen(standIns[narrow(color)])));
}
