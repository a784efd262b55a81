import { GifWriter } from "omggif";
import { expect, test } from "vitest";
import { decodeGif } from "../../tools/assets/importers/gif.ts";
import { assetProjects, draw, png, range, seeded } from "./art.ts";

const { build, refusal } = assetProjects();
const PALETTE = [0x000000, 0xff0000, 0x00ff00, 0x0000ff];
const [RED, GREEN, BLUE] = [0xff0000ff, 0xff00ff00, 0xffff0000];

type Frame = { pixels: number[]; box?: [number, number, number, number] } & Parameters<GifWriter["addFrame"]>[5];

function gif(width: number, height: number, frames: Frame[], palette = PALETTE): Buffer {
  const bytes = Buffer.alloc(1 << 20);
  const writer = new GifWriter(bytes, width, height, { palette, loop: 0 });
  for (const { pixels, box = [0, 0, width, height], ...options } of frames) writer.addFrame(...box, pixels, options);
  return bytes.subarray(0, writer.end());
}

const pixelsOf = (bytes: Buffer) => decodeGif(bytes, "a.gif").map(({ image }) => [...image.pixels]);

test.each([2, 16, 256])("a large picture of %i colours decodes, through full tables of codes", (count) => {
  const random = seeded(count);
  const pixels = range(0, 200 * 200).map((at) => (at % 900 < 300 ? 1 : random(count)));
  const [decoded] = pixelsOf(gif(200, 200, [{ pixels }], range(0, count)));
  expect(Buffer.from(decoded.map((color) => color >> 16)).equals(Buffer.from(pixels))).toBe(true);
});

test("each picture is drawn over what the last one leaves, with its own palette and transparency", () => {
  const file = gif(3, 1, [
    { pixels: [1, 1, 0], transparent: 0, disposal: 1 },
    { pixels: [2, 0], box: [0, 0, 2, 1], transparent: 0, disposal: 3 },
    { pixels: [0], box: [1, 0, 1, 1], palette: [0x0000ff, 0], disposal: 2 },
    { pixels: [2], box: [2, 0, 1, 1] },
  ]);
  expect(pixelsOf(file)).toEqual([
    [RED, RED, 0],
    [GREEN, RED, 0],
    [RED, BLUE, 0],
    [RED, 0, GREEN],
  ]);
});

test.each([[[0, 1]], [[0, 2, 1]], [[0, 8, 4, 2, 6, 1, 3, 5, 7, 9]]])(
  "interlaced rows, stored as %j, are put in order",
  (stored) => {
    const file = gif(1, stored.length, [{ pixels: stored }], range(0, 16));
    file[file.indexOf(0x2c) + 9] |= 0x40;
    expect(pixelsOf(file)[0].map((color) => (color >> 16) & 255)).toEqual(range(0, stored.length));
  },
);

test("an animation is a sprite with its own timing, and a still one is a sheet", async () => {
  const frames = [20, 5, 0].map((delay, at) => ({ pixels: [at + 1, 0], delay, transparent: 0, disposal: 2 }));
  const built = await build({ "sprites/a.gif": gif(2, 1, frames), "images/a.gif": gif(2, 1, frames) });
  expect(built.diagnostics).toEqual([]);
  const sprite = built.sprite("sprites.a");
  expect(sprite.frames.map(({ picture }) => picture.pixels[0])).toEqual([31, 31 << 5, 31 << 10]);
  expect(sprite.whole.steps.map(([, duration]) => duration)).toEqual([12, 3, 6]);
  expect(await refusal({ "sprites/a.gif": gif(2, 1, frames) }, { sprites: { frameSize: [1, 1] } })).toMatchObject({
    message: expect.stringContaining("3 frames of 2x1 already"),
  });

  const pixels = range(0, 16 * 8).map((at) => Number(at % 3 === 0));
  const still = await build({ "sprites/a.gif": gif(16, 8, [{ pixels, transparent: 0 }]) });
  const same = await build({ "sprites/a.png": png(draw(16, 8, (x, y) => (pixels[16 * y + x] ? 31 : -1))) });
  expect(still.symbols).toEqual(same.symbols);
});

test("a file that is cut short or too large is refused", () => {
  const file = gif(2, 1, [{ pixels: [1, 2] }]);
  for (const length of range(6, file.length - 7))
    expect(() => pixelsOf(file.subarray(0, length))).toThrow(/cut short|no frames/);
  const still = range(0, 17).map((): Frame => ({ pixels: [1], box: [0, 0, 1, 1] }));
  expect(() => pixelsOf(gif(1024, 1024, still))).toThrow("17 frames of 1024x1024");
});
