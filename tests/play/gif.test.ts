import { expect, test } from "vitest";
import { GifEncoder } from "../../tools/media/gif.ts";
import { decodeGif } from "./decode-gif.ts";

function picture(colorAt: (x: number, y: number) => number) {
  const pixels = Buffer.alloc(240 * 160 * 4, 255);
  for (let i = 0; i < 240 * 160; i++) pixels.writeUIntBE(colorAt(i % 240, Math.floor(i / 240)), 4 * i, 3);
  return pixels;
}

function roundTrip(pictures: Buffer[], frames = 2) {
  const encoder = new GifEncoder();
  for (const pixels of pictures) encoder.add(pixels, frames);
  return decodeGif(encoder.finish());
}

const rainbow = picture((x, y) => (x << 16) | (y << 8) | ((x + y) & 255));

test("a frame of up to 256 colours is exact, whatever came before", () => {
  const full = picture((x, y) => (((x + y * 240) % 256) * 0x010203) & 0xffffff);
  const plain = picture(() => 0);
  const pictures = [full, rainbow, full, picture((x, y) => (x + 7 * y) % 256), plain];
  const shown = roundTrip(pictures);
  for (const index of [0, 2, 3, 4]) expect(shown[index].pixels.equals(pictures[index])).toBe(true);
});

test("a frame of more colours comes near", () => {
  const [{ pixels }] = roundTrip([rainbow]);
  const error = pixels.reduce((sum, value, at) => sum + Math.abs(value - rainbow[at]), 0);
  expect(error / (240 * 160 * 3)).toBeLessThan(6);
});

test("only what changed is written, and a still picture lasts longer", () => {
  const dotAt = (left: number) => picture((x, y) => (y === 9 && x === left ? 0xff0000 : 0x0000ff));
  expect(roundTrip([dotAt(5), dotAt(7), dotAt(7), dotAt(7)])).toMatchObject([
    { width: 240, height: 160, delay: 3 },
    { x: 5, y: 9, width: 3, height: 1, delay: 10 },
  ]);
});

test("delays keep time with the console, and none is so short that a browser would stretch it", () => {
  const [dark, light] = [picture(() => 0), picture((x, y) => (x + y ? 0 : 0xffffff))];
  const delays = roundTrip(Array.from({ length: 200 }, (_, i) => (i % 2 ? dark : light))).map(({ delay }) => delay);
  // 400 frames of 280,896 cycles at 16,777,216 Hz.
  expect(delays.reduce((sum, delay) => sum + delay)).toBe(670);
  expect(new Set(delays)).toEqual(new Set([3, 4]));
});
