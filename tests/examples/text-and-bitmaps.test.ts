import { readFileSync } from "node:fs";
import { afterEach, expect, test } from "vitest";
import type { Button } from "../../tools/emulator/buttons.ts";
import { Emulator } from "../../tools/emulator/emulator.ts";
import { box, disc, outline, paint } from "../bitmap/shapes.ts";
import { CLEAR, Picture } from "../graphics/picture.ts";
import { exampleRom } from "../support/example.ts";
import { typeset } from "../text/typesetter.ts";

let gba: Emulator;
afterEach(() => gba.close());

async function start(name: string) {
  gba = await Emulator.start(await exampleRom(name));
}

async function press(...keys: Button[]) {
  gba.hold(...keys);
  await gba.runFrames(3);
  gba.hold();
  await gba.runFrames(8);
}

/** Compares the pixels that lie in `area`. */
async function expectScreen(expected: Picture, area: (x: number, y: number) => boolean) {
  const shown = await gba.screenshot();
  const merged = new Picture(240, 160, (x, y) => (area(x, y) ? expected.at(x, y) : shown.pixel(x, y)));
  expect(merged.differenceFrom(shown)).toBeUndefined();
}

/** The number in one of the monitor's rows. */
async function monitorFigure(name: string, top: number) {
  const shown = await gba.screenshot();
  const row = new Picture(240, 12, (x, y) => shown.pixel(x, top + y));
  for (let value = 0; value < 300; value++) {
    const expected = new Picture(240, 12, () => 0x101828);
    typeset(expected, name, 20, 0);
    typeset(expected, value, 220, 0, { color: 0xf8d060, align: 2 });
    if (expected.colors.every((color, index) => ((color ^ row.colors[index]) & 0xf8f8f8) === 0)) return value;
  }
  throw new Error(`The screen has no row "${name}" with a number under 300`);
}

test("the dialogue types a page out, and A turns to the next and hurries it", async () => {
  await start("dialogue");
  expect((await gba.runFrames(130)).slice(10).filter(({ missed }) => missed)).toEqual([]);
  await press("A");
  await press("A");
  const expected = Picture.screen(0x182048);
  typeset(expected, "Harbour master", 20, 70, { color: 0x78e0c8 });
  const page = "« Où est la clé ? » asks the ferryman. Señora Núñez shrugs, and Jürgen looks at his boots…";
  typeset(expected, page, 20, 88, { color: 0xf0f0f8, width: 200, lineSpacing: 2 });
  await expectScreen(expected, box(0, 60, 240, 72));

  // The title bobs, so count its ink, which is that of its letters in the font's strip.
  const strip = Picture.fromPng(readFileSync("examples/dialogue/assets/fonts/heading.png"));
  const letters = Array.from("THELIGHTHOUSE", (letter) => strip.cell("EGHILOSTU".indexOf(letter), 10));
  const shown = await gba.screenshot();
  const title = new Picture(240, 30, (x, y) => shown.pixel(x, 24 + y));
  expect(title.colors.filter((color) => color !== title.colors[0]).length).toBe(
    letters.flatMap(({ colors }) => [...colors]).filter((color) => color !== CLEAR).length,
  );
});

test("the monitor counts tenths of a second, but not while asleep", async () => {
  await start("monitor");
  await gba.runFrames(120);
  await press("L", "R");
  await gba.runFrames(300);
  await press("L", "R");
  expect(await monitorFigure("Tenths of a second awake", 86)).toBeCloseTo(21, -0.7);
});

test("the monitor's own loop is not crowded out of IWRAM by the text code", async () => {
  await start("monitor");
  const frames = (await gba.runFrames(160)).slice(60);
  // It shows its own cycles, so how often it repaints them varies by 2% from build to build.
  expect(frames.reduce((sum, { busyCycles }) => sum + busyCycles, 0) / frames.length).toBeLessThan(39_500);
});

test("the monitor counts the frames that too much work misses, and B clears the peak load", async () => {
  await start("monitor");
  await gba.runFrames(30);
  const missedAtBoot = await monitorFigure("Frames missed", 100);
  gba.hold("Up");
  const frames = await gba.runFrames(220);
  gba.hold("Down");
  frames.push(...(await gba.runFrames(320)));
  // No frame's work takes two here, so one before a full frame was committed in time, with none left in which to halt.
  const missed = frames.filter((frame, index) => frame.missed && frames[index + 1].busyCycles < 200_000).length;
  expect(missed).toBeGreaterThan(10);
  // mGBA sleeps through a VBlank that comes just as the measuring wait halts. No handler runs, so the game cannot count it.
  const sleptThrough = frames.filter(({ busyCycles }) => busyCycles < 300).length;
  expect(sleptThrough).toBeLessThan(2);
  expect(await monitorFigure("Frames missed", 100)).toBe(missedAtBoot + missed - sleptThrough);
  gba.hold("Up");
  await gba.runFrames(40);
  gba.hold("Down");
  await gba.runFrames(50);
  const peak = await monitorFigure("Peak load, %", 72);
  await press("B");
  expect(await monitorFigure("Peak load, %", 72)).toBeLessThan(peak - 10);
});

test("the orrery keeps up in each mode", async () => {
  await start("orrery");
  const sun = Picture.fromPng(readFileSync("examples/orrery/assets/images/sun.png"));
  for (const [name, width, height] of [
    ["Paletted", 240, 160],
    ["Small", 160, 128],
    ["Full colour", 240, 160],
  ] as const) {
    expect(
      (await gba.runFrames(30)).slice(10).filter(({ missed }) => missed),
      name,
    ).toEqual([]);
    const [left, top] = [(240 - width) / 2, (160 - height) / 2];
    const expected = new Picture(240, 160);
    paint(expected, outline(box(left + 1, top + 1, width - 2, height - 2)), 0x485090);
    typeset(expected, name, left + width - 5, top + height - 15, { color: 0xa0b0e8, align: 2 });
    expected.draw(sun, 108, 68);
    // With one page, the sun may be caught before it is drawn again over the spokes.
    const spokes = disc(120, 80, name === "Full colour" ? 20 : -1);
    await expectScreen(expected, (x, y) => expected.at(x, y) >= 0 && !spokes(x, y));
    await press("A");
  }
});
