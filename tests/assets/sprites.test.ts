import { describe, expect, test } from "vitest";
import { assetProjects, colorAt, draw, expectPicture, noise, part, png, range, rgbaPng, sheetOf } from "./art.ts";

const { build, refusal } = assetProjects();
const frames = (count: number, width = 16, height = width) =>
  range(1, count).map((seed) => noise(width, height, [-1, ...range(0, 15)], seed));

describe("frames", () => {
  test.each([
    [48, 16, 16, 16],
    [16, 48, 16, 16],
    [16, 32, 16, 32],
    [8, 16, 8, 16],
    [24, 20, 24, 20],
    [64, 128, 64, 64],
    [3, 1, 3, 1],
  ])("a %ix%i sheet has %ix%i frames by default", async (width, height, frameWidth, frameHeight) => {
    const sheet = noise(width, height, range(0, 9));
    const decoded = (await build({ "sprites/a.png": png(sheet) })).sprite("sprites.a").frames;
    expectPicture(decoded[0].picture, part(sheet, 0, 0, frameWidth, frameHeight));
    expectPicture(
      sheetOf(
        decoded.map((frame) => frame.picture),
        width / frameWidth,
      ),
      sheet,
    );
  });

  test("every hardware size is one part, and other sizes are covered", async () => {
    const exact = "8x8 16x16 32x32 64x64 16x8 32x8 32x16 64x32 8x16 8x32 16x32 32x64".split(" ");
    const parts = {
      ...Object.fromEntries(exact.map((size) => [size, [size]])),
      "12x20": ["16x32"],
      "72x80": ["64x64", "32x64", "64x32", "8x16"],
    };
    for (const [size, expected] of Object.entries(parts)) {
      const [width, height] = size.split("x").map(Number);
      const [picture] = frames(1, width, height);
      const built = await build({ "sprites/a.png": png(picture) }, { sprites: { frameSize: [width, height] } });
      const [frame] = built.sprite("sprites.a").frames;
      expectPicture(frame.picture, picture);
      expect(frame.parts).toEqual(expected);
      expect(frame.tileUnits).toBe(
        expected.reduce((sum, text) => sum + text.split("x").reduce((a, b) => a * Number(b), 1), 0) / 64,
      );
    }
  });

  test("a grid is read row by row, without the blanks that end it", async () => {
    const cells = [draw(8, 16, () => -1), ...frames(3, 8, 16)];
    const built = await build(
      { "sprites/a.png": png(sheetOf(cells, 3)) },
      { "sprites/a.png": { frameSize: [8, 16], origin: [4, -2] } },
    );
    const decoded = built.sprite("sprites.a").frames;
    expect(decoded.map((frame) => frame.picture)).toEqual(cells);
    expect(decoded[0].parts).toEqual([]);
    expect(decoded[3].origin).toEqual([4, -2]);
  });

  test.each([
    ["center", [4, 7]],
    ["bottom", [4, 15]],
  ] as const)("the origin %s depends on the frame's size", async (origin, pixel) => {
    const built = await build(
      { "sprites/a.png": png(noise(18, 15, [1, 2])) },
      { sprites: { frameSize: [9, 15], origin } },
    );
    expect(built.sprite("sprites.a").frames[1].origin).toEqual(pixel);
  });

  test("a panel that would be cut into squares gets a warning, and a row of framed cards does not", async () => {
    const framed = (period: number) =>
      png(draw(48, 16, (x, y) => (y % 15 === 0 || (x % period) % (period - 1) === 0 ? 1 : 2)));
    const files = { "sprites/panel.png": framed(48), "sprites/cards.png": framed(16), "sprites/sized.png": framed(48) };
    expect((await build(files, { "sprites/sized.png": { frameSize: [16, 16] } })).diagnostics).toMatchObject([
      {
        severity: "warning",
        fix: expect.stringContaining("[48, 16]"),
        location: { file: expect.stringMatching(/panel/) },
      },
    ]);
  });

  test("a colour key becomes transparent", async () => {
    const sheet = noise(8, 8, [0x7c1f, 5]);
    const built = await build({ "sprites/a.png": png(sheet) }, { "**": { colorKey: "#FF00ff" } });
    expectPicture(
      built.sprite("sprites.a").frames[0].picture,
      draw(8, 8, (x, y) => (colorAt(sheet, x, y) === 5 ? 5 : -1)),
    );
  });

  test("soft edges are cut at half, with a warning that names a pixel", async () => {
    const built = await build({ "sprites/a.png": rgbaPng(4, 1, (x) => [255, 0, 0, [255, 128, 127, 0][x]]) });
    expect([...built.sprite("sprites.a").frames[0].picture.pixels]).toEqual([31, 31, -1, -1]);
    expect(built.diagnostics).toMatchObject([{ severity: "warning", location: { detail: "frame 0, pixel 1, 0" } }]);
  });
});

test("animations have their frames, durations and looping, in the order declared", async () => {
  const animations = { walk: { frames: [1, 2, 1] }, "Fall Over": { frames: [0, 2], duration: 20, loop: false } };
  const built = await build({ "sprites/hero.png": png(sheetOf(frames(3))) }, { "sprites/*.png": { animations } });
  const hero = built.sprite("sprites.hero");
  expect(hero.whole).toEqual({ loops: true, steps: [0, 1, 2].map((frame) => [frame, 6]) });
  expect(hero.animation(0)).toEqual({ loops: true, steps: [1, 2, 1].map((frame) => [frame, 6]) });
  expect(hero.animation(1)).toEqual({ loops: false, steps: [0, 2].map((frame) => [frame, 20]) });
  expect(built.source).toContain("readonly walk!: Animation;\n  readonly fallOver!: Animation;");
});

describe("palettes", () => {
  test("frames that together pass 15 colours get a palette each, and one that passes alone gets 256 colours", async () => {
    const cells = [noise(16, 16, range(0, 10)), noise(16, 16, range(100, 10)), noise(16, 16, [-1, ...range(200, 16)])];
    const decoded = (await build({ "sprites/a.png": png(sheetOf(cells)) })).sprite("sprites.a").frames;
    expect(decoded.map((frame) => frame.picture)).toEqual(cells);
    expect(decoded.map((frame) => frame.bitsPerPixel)).toEqual([4, 4, 8]);
    expect(new Set(decoded.map((frame) => frame.palette)).size).toBe(3);
    expect(decoded[2].tileUnits).toBe(8);
  });

  test("twenty sprites drawn from the same 15 colours share one palette", async () => {
    const pictures = range(0, 20).map((index) => noise(8, 8, range(index % 12, 4), index));
    const built = await build(
      Object.fromEntries(pictures.map((picture, index) => [`sprites/s${index}.png`, png(picture)])),
    );
    const decoded = pictures.map((_, index) => built.sprite(`sprites.s${index}`).frames[0]);
    expect(decoded.map((frame) => frame.picture)).toEqual(pictures);
    expect(new Set(decoded.map((frame) => frame.palette)).size).toBe(1);
  });

  test("256-colour sprites take different banks while there are any, so they can be shown together", async () => {
    const pictures = [32, 20, 255].map((count, index) => draw(16, 16, (x, y) => 1000 * index + ((y * 16 + x) % count)));
    const built = await build(
      Object.fromEntries(pictures.map((picture, index) => [`sprites/s${index}.png`, png(picture)])),
    );
    const decoded = pictures.map((_, index) => built.sprite(`sprites.s${index}`).frames[0]);
    expect(decoded.map((frame) => frame.picture)).toEqual(pictures);
    expect(decoded.map((frame) => `${frame.firstBank}+${frame.bankCount}`)).toEqual(["0+3", "3+2", "0+16"]);
  });
});

test.each([
  [
    "too many colours",
    sheetOf([noise(16, 16, [1]), draw(16, 16, (x, y) => y * 16 + x)]),
    {},
    /256 colours at 15 bits; the limit is 255/,
    "frame 1, pixel 15, 15",
  ],
  ["too large a frame", noise(300, 250, [1, 2]), {}, /40960; the limit is 32768/, "frame 0"],
  ["an uneven frame size", noise(20, 8, [1]), { frameSize: [8, 8] as [number, number] }, /20x8.*8x8 frames/, undefined],
  [
    "a missing frame",
    noise(16, 8, [1]),
    { animations: { run: { frames: [2] } } },
    /"run" uses frame 2.*last frame is 1/,
    undefined,
  ],
  [
    "clashing animations",
    noise(8, 8, [1]),
    { animations: { "a b": { frames: [0] }, a_b: { frames: [0] } } },
    /"a b" and "a_b"/,
    undefined,
  ],
])("refuses %s", async (_, sheet, options, message, detail) => {
  const error = await refusal({ "sprites/a.png": png(sheet) }, { sprites: options });
  expect(error.message).toMatch(message);
  expect([error.file, error.detail]).toEqual(["sprites/a.png", detail]);
});

test.each<[string, (x: number, y: number) => number, string | undefined]>([
  ["a figure on blue", (x, y) => (Math.hypot((x % 16) - 8, y - 8) < 5 ? 31 : 31 << 10), "#0000ff"],
  ["a figure on black that reaches the edges", (x, y) => (Math.hypot((x % 16) - 7.5, y - 7.5) < 8 ? 31 : 0), "#000000"],
  ["a figure that covers the first pixel", (x, y) => (Math.abs((x % 16) - y) < 3 && y < 12 ? 31 : 0x7fff), "#ffffff"],
  ["a crate with an outline", (x, y) => (x % 16 && (x + 1) % 16 && y % 15 ? 31 : 0), undefined],
  ["a plain block", () => 31, undefined],
])("for an opaque sheet of %s, a note names any background", async (_, colorAt, key) => {
  const { diagnostics } = await build(
    { "sprites/a.png": png(draw(32, 16, colorAt)) },
    { sprites: { frameSize: [16, 16] } },
  );
  expect(diagnostics.map(({ fix }) => /"colorKey": "(.*)"/.exec(fix!)?.[1])).toEqual(key ? [key] : []);
});
