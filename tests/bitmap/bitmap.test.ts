import { afterEach, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { CLEAR, Picture } from "../graphics/picture.ts";
import { scratchFolders } from "../support/scratch.ts";
import { seededIntegers } from "../support/wasm.ts";
import { COLORED, IMPORTED, ScriptPlayer, buildScriptRom, encodeStyle } from "../text/script.ts";
import { BUILT_IN, typeset } from "../text/typesetter.ts";
import { box, disc, line, outline, paint } from "./shapes.ts";

const TEXT = "Ai 01—g 😀";
const CALLS = {
  show: "bitmap = screen.bitmap(a(1))",
  clear: "bitmap!.clear(a(1))",
  pixel: "bitmap!.pixel(a(1), a(2), a(3))",
  line: "bitmap!.line(a(1), a(2), a(3), a(4), a(5))",
  rectangle: "bitmap!.rectangle(a(1), a(2), a(3), a(4), a(5))",
  fillRectangle: "bitmap!.fillRectangle(a(1), a(2), a(3), a(4), a(5))",
  circle: "bitmap!.circle(a(1), a(2), a(3), a(4))",
  fillCircle: "bitmap!.fillCircle(a(1), a(2), a(3), a(4))",
  image: "bitmap!.image(pictures[a(1)], a(2), a(3))",
  imagePart: "bitmap!.imagePart(pictures[a(1)], a(2), a(3), a(4), a(5), a(6), a(7))",
  text: "setStyle(4); bitmap!.text(texts[0], a(1), a(2), style, a(3))",
  map: "screen.map(map)",
  sprite: "screen.spriteAt(sprites.block, a(1), a(2))",
};
const call = (name: keyof typeof CALLS, ...values: number[]) => [Object.keys(CALLS).indexOf(name), ...values];
const PERFORM = `
  import { Bitmap, Level } from "cartwright";
  const pictures: Level[] = [images.banked, images.rich, images.packed];
  const map = new TileMap(images.rich);
  let bitmap: Bitmap | null = null;
  function perform(): void {
    ${Object.values(CALLS)
      .map((code, index) => `if (a(0) == ${index}) { ${code}; }`)
      .join("\n")}
  }`;

const colorOf = (index: number) => ((index & 31) << 19) | (((index >> 5) + 1) << 13) | (((index * 7) & 31) << 3);
const fold = (value: number) => Math.min(value % 16, 15 - (value % 16));
/** Mirrored tiles in several palette banks; 100 colours mixed within tiles; and compressed art. */
const IMAGES = [
  new Picture(45, 37, (x, y) =>
    fold(x) + 2 * fold(y) < 4 ? CLEAR : colorOf(((fold(x) * 3 + fold(y)) % 12) + (x >> 4) * 12),
  ),
  new Picture(50, 21, (x, y) => ((x + y) % 9 ? colorOf((x * 11 + y * 17) % 100) : CLEAR)),
  new Picture(64, 64, (x, y) => (x > y ? colorOf((x >> 3) + 1) : CLEAR)),
];
const block = new Picture(16, 16, (x, y) => (x === y ? CLEAR : 0xf800f8));
const BACKDROP = 0x305070;

const random = seededIntegers(3);
/** Mostly on or near the bitmap, and now and then far off it. */
const near = (size: number) => (random(0, 9) ? random(-30, size + 30) : random(-30000, 30000));

function drawAtRandom(on: Picture, kind: number) {
  const [x, y, color] = [near(on.width), near(on.height), colorOf(random(100, 200))];
  const [width, height, radius] = [
    random(-2, random(0, 1) ? 6 : 200),
    random(-2, 40),
    random(-1, random(0, 1) ? 4 : 150),
  ];
  const image = random(0, 2);
  const shape = (name: keyof typeof CALLS, covers: ReturnType<typeof box>, ...values: number[]) => {
    paint(on, covers, color);
    return call(name, x, y, ...values, color);
  };
  const [toX, toY] = [random(0, 7) ? near(on.width) : x, random(0, 7) ? near(on.height) : y];
  const [left, top] = [random(-4, 30), random(-4, 20)];
  const style = {
    face: [BUILT_IN, IMPORTED, COLORED][image],
    color,
    align: random(0, 2),
    outline: random(-1, 0),
    shadow: [-1, color][random(0, 1)],
  };
  const count = random(5, 12);
  return [
    () => shape("pixel", box(x, y, 1, 1)),
    () => shape("line", line(x, y, toX, toY), toX, toY),
    () => shape("rectangle", outline(box(x, y, width, height)), width, height),
    () => shape("fillRectangle", box(x, y, width, height), width, height),
    () => shape("circle", outline(disc(x, y, radius)), radius),
    () => shape("fillCircle", disc(x, y, radius >> 2), radius >> 2),
    () => (on.draw(IMAGES[image], x, y), call("image", image, x, y)),
    () => {
      on.draw(
        new Picture(Math.max(width, 0), Math.max(height, 0), (a, b) => IMAGES[image].at(left + a, top + b)),
        x,
        y,
      );
      return call("imagePart", image, x, y, left, top, width, height);
    },
    () => {
      typeset(on, TEXT, x, y, style, count);
      return call("text", x, y, count, ...encodeStyle(style));
    },
  ][kind]();
}

const blank = (mode: number, color = 0) => (mode === 5 ? new Picture(160, 128, () => color) : Picture.screen(color));
function onScreen(bitmap: Picture) {
  const screen = Picture.screen(BACKDROP);
  screen.draw(bitmap, (240 - bitmap.width) / 2, (160 - bitmap.height) / 2);
  return screen;
}

const scratch = scratchFolders();
let romPath: string;
let player: ScriptPlayer;
beforeAll(async () => {
  const images = ["banked", "rich", "packed"].map((name, index) => [
    `assets/images/${name}.png`,
    IMAGES[index].toPng(),
  ]);
  ({ romPath } = await buildScriptRom(scratch, {
    perform: `${PERFORM}\nscreen.backdrop = ${BACKDROP};`,
    texts: [TEXT],
    files: { ...Object.fromEntries(images), "assets/sprites/block.png": block.toPng() },
    assets: { "images/packed.png": { compression: "lz77" } },
  }));
});
beforeEach(async () => void (player = await ScriptPlayer.start(romPath)));
afterEach(() => player.gba.close());

describe.each([3, 4, 5])("mode %i", (mode) => {
  test("draws every shape, image and font, clipped, and shows only finished pages", async () => {
    const pictures = Array.from({ length: 14 }, (_, index) => {
      const bitmap = blank(mode, colorOf(index));
      const calls = [call("show", mode), call("clear", colorOf(index))];
      for (let turn = 0; turn < 27; turn++) calls.push(drawAtRandom(bitmap, turn % 9));
      return { calls, expected: onScreen(bitmap) };
    });
    if (mode !== 3) await expect(player.play(pictures.slice(0, 10))).resolves.toBeUndefined();
    // Mode 3 shows drawing at once, so it is looked at during a picture that draws nothing.
    for (const { calls, expected } of pictures.slice(mode === 3 ? 0 : 10)) {
      await player.load(calls);
      await player.gba.runUntilLog("shown");
      await expect(player.play([{ calls: [call("show", mode)], expected }])).resolves.toBeUndefined();
    }
  });

  test("takes over from a map and gives way to it, with sprites in front", async () => {
    const [withMap, withBitmap] = [Picture.screen(BACKDROP), onScreen(blank(mode))];
    withMap.draw(IMAGES[1], 0, 0);
    for (const picture of [withMap, withBitmap]) picture.draw(block, 41, 15);
    const map = { calls: [call("map"), call("sprite", 41, 15)], expected: withMap };
    const bitmap = { calls: [call("sprite", 41, 15), call("show", mode)], expected: withBitmap };
    await expect(player.play([map, bitmap, bitmap, map, map, bitmap])).resolves.toBeUndefined();
  });

  test("clears at close to the speed of the bus", async () => {
    await player.load([call("show", mode), call("clear", 0x123456)]);
    const frames = await player.gba.runFrames(8);
    const words = { 3: 19200, 4: 9600, 5: 10240 }[mode]!;
    expect(frames.at(-1)!.busyCycles).toBeLessThan(words * 3.3 + 5000);
  });
});

test("each page keeps what was drawn on it, and its own colours", () => {
  const pages = [blank(4), blank(4)];
  return expect(
    player.play(
      [0, 1, 2, 3].map((index) => {
        const calls = Array.from({ length: 120 }, (_, x) => {
          pages[index & 1].colors[index * 240 + x] = colorOf((index & 1) * 100 + x + (index >> 1) * 9);
          return call("pixel", x, index, pages[index & 1].at(x, index));
        });
        return { calls: [call("show", 4), ...calls], expected: onScreen(pages[index & 1]) };
      }),
    ),
  ).resolves.toBeUndefined();
});

test.each([
  [
    [call("show", 4), ...Array.from({ length: 255 }, (_, index) => call("pixel", 0, 0, colorOf(index) | 0x800))],
    "Too many bitmap colours: 256 are drawn since the last clear and the limit is 255",
  ],
  [[call("show", 3), call("map")], "Too many layers: the picture needs 1 and the limit is 0"],
])("too much is warned of, and play goes on (%#)", async (calls, message) => {
  expect(await player.crashOf(calls)).toBe("");
  expect(player.gba.log.filter(({ text }) => text.startsWith(message))).toHaveLength(1);
});

test.each([
  [[call("show", 2)], "Bitmap mode 2 is none of 3, 4 and 5"],
  [[call("show", 3), call("circle", 0, 0, 40000, 0)], "radius is 40000, and the limit is 32767"],
])("a mistake is reported (%#)", async (calls, message) => {
  expect(await player.crashOf(calls)).toContain(message);
});

test("drawing on a bitmap that the picture does not show is reported, rather than spoiling a map", async () => {
  await expect(player.play([{ calls: [call("show", 4)], expected: blank(4) }])).resolves.toBeUndefined();
  expect(await player.crashOf([call("map"), call("pixel", 0, 0, 0)])).toContain("has not called screen.bitmap()");
});
