import { afterEach, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { build } from "../../tools/build.ts";
import type { Screenshot } from "../../tools/emulator/screenshot.ts";
import { scratchFolders } from "../support/scratch.ts";
import { busyArtFiles } from "./busy-art.ts";
import {
  BACKDROP,
  BUSY_PROGRAM,
  BusyPlayer,
  artOf,
  colorsOf,
  lineOf,
  randomPictures,
  render,
  times,
  someColor,
  type Call,
  type SpriteCall,
} from "./busy-scenes.ts";
import { CLEAR } from "./picture.ts";

const map = (name: string, x = 0, y = 0): Call => ({ map: name, x, y });
const onLayer = (y: number, color = 0xf8f8f8): Call => ({ text: "layer", x: 11, y, color });
/** Side by side, so that none hides another. */
const grid = (count: number, make: (index: number) => Omit<SpriteCall, "x" | "y">, side = 16, columns = 240 / side) =>
  times(count, (index) => ({ ...make(index), x: (index % columns) * side, y: Math.floor(index / columns) * side }));

const scratch = scratchFolders();
let romPath: string;
let player: BusyPlayer;
beforeAll(async () => {
  ({ romPath } = await build({ input: scratch({ ...busyArtFiles(), "src/main.ts": BUSY_PROGRAM }) }));
}, 600_000);
beforeEach(async () => void (player = await BusyPlayer.start(romPath)));
afterEach(() => player.gba.close());

/** Every frame is the picture committed last, with never the backdrop between two. */
async function expectExact(pictures: Call[][]) {
  const expected = pictures.map(render);
  for await (const { index, screenshot } of player.play(pictures)) {
    expect(expected[index].differenceFrom(screenshot), `picture ${index}`).toBeUndefined();
  }
}

function expectWarning(message: RegExp, line: string) {
  expect(player.warnings).toEqual([expect.stringMatching(message)]);
  expect(player.warnings[0]).toMatch(new RegExp(`, at src/main\\.ts:${lineOf(line)}$`));
}

describe("what fits is drawn exactly, with no warning", () => {
  const flash = { all: 0xf8f8f8 };
  const scenes: Record<string, Call[][]> = {
    "any two sprites of 20 colours": times(15, (index) =>
      grid(2, (second) => ({ sprite: `npc${second * (index + 1)}` })),
    ),
    "twelve of them, in 240 colours": [grid(12, (index) => ({ sprite: `npc${index + 3}` }))],
    "28 sprites that each had a bank, in 252 colours": [grid(28, (index) => ({ sprite: `imp${index}` }))],
    "one of two sprites that share art is recoloured": ["npc1", "rich", "imp0"].flatMap((sprite) =>
      [flash, { first: 0x00f800 }, undefined].map((recolor) =>
        grid(2, (index) => ({ sprite, recolor: index ? recolor : undefined }), 40),
      ),
    ),
    "forty recolourings of one sprite": times(3, (step) =>
      grid(40, (index) => ({ sprite: "dot", recolor: { first: someColor(index + step * 7) } })),
    ),
    "any two images of 60 colours": times(5, (index) => [map("pic0"), map(`pic${index + 1}`, -50, -20)]),
    "four images of six banks each, as they scroll": times(12, (step) =>
      times(4, (index) => map(`band${index}`, step * (index + 2), step * 3)),
    ),
    "one image in two sets of colours": times(3, (step) => [
      map("pic2"),
      { map: "pic2", x: -70, y: 0, recolor: { first: someColor(step) } },
    ]),
    "text over a title of 250 colours": [
      [map("title")],
      [map("title"), onLayer(120)],
      [map("title"), onLayer(9, 0xf80000)],
    ],
    "text over a level of four layers that can be three": times(4, (step) => [map("together", step * 3), onLayer(40)]),
    "a camera that jumps a screen at a time": ["fresco", "vista"].flatMap((name) =>
      times(5, (step) => [map(name, (step % 3) * 240, step)]),
    ),
    "changes of scene": ["title", "vista", "band0", "fresco", "title", "apart"].map((name, step) => [
      map(name),
      ...grid(3, (index) => ({ sprite: `block${step * 3 + index}` }), 80),
    ]),
    "75 sprites of 16 pixels on one line": [times(75, (index) => ({ sprite: "imp0", x: index * 3, y: 70 }))],
  };
  test.each(Object.keys(scenes))("%s", async (name) => {
    await expectExact(scenes[name]);
    expect(player.warnings).toEqual([]);
  });
});

test("text that has no layer is drawn with sprites, and looks the same", async () => {
  await expectExact([
    ...times(4, (step) => [
      map("apart", step * 4),
      onLayer(20 + step),
      onLayer(150, 0x00f8f8),
      ...grid(9, () => ({ sprite: "rich" }), 24, 9),
    ]),
    [map("pic0"), onLayer(23)],
    [map("fresco"), map("mural"), onLayer(23)],
    [map("apart"), onLayer(80)],
  ]);
  expectWarning(/^Too little room for a text layer: 4 of 4 backgrounds/, "commit");
});

/** Whether a sprite that nothing hides is on screen. It must be all there or not at all. */
function isShown(call: SpriteCall, screenshot: Screenshot) {
  const art = artOf(call);
  const seen = new Set<boolean>();
  art.colors.forEach((color, index) => {
    const [x, y] = [call.x + (index % art.width), call.y + Math.floor(index / art.width)];
    if (color !== CLEAR && x < 240 && y < 160) seen.add((screenshot.pixel(x, y) & 0xf8f8f8) === color);
  });
  expect(seen.size).toBe(1);
  return seen.has(true);
}

describe("sprites take turns", () => {
  /** The most pictures in a row that each sprite misses. */
  async function absences(calls: SpriteCall[], watched = calls) {
    const shown = await player.show(times(20, () => calls));
    return watched.map((call) => {
      const pattern = shown.map((screenshot) => (isShown(call, screenshot) ? " " : "x")).join("");
      return Math.max(...pattern.split(" ").map(({ length }) => length));
    });
  }

  test("past 128, but for the important, those in front, the first and the last", async () => {
    const calls = grid(300, (index) => ({ sprite: "dot", isImportant: index === 150, isOverlay: index % 10 === 7 }), 8);
    const missed = await absences(calls);
    const isSteady = (index: number) => index % 10 === 7 || [0, 150, 299].includes(index);
    expect(missed.filter((_, index) => isSteady(index))).toEqual(times(33, () => 0));
    expect(Math.max(...missed)).toBe(2);
    expectWarning(/^Too many sprites: the picture has 300 and the limit is 128/, "sprite");
    await expectExact([calls.slice(0, 128), calls.slice(0, 3)]);
  });

  test("with all their parts together", async () => {
    const towers = times(14, (index) => ({ sprite: "tower", x: index * 16, y: 80 }));
    expect(Math.max(...(await absences([...grid(150, () => ({ sprite: "dot" }), 8), ...towers], towers)))).toBe(1);
  });

  test("even past a thousand", async () => {
    const calls = times(1100, (index) => ({
      sprite: "dot",
      x: (index % 30) * 8,
      y: (Math.floor(index / 30) % 20) * 8,
    }));
    await player.show([calls, calls]);
    expect(player.warnings[0]).toMatch(/the picture has 1100 and/);
    await expectExact([calls.slice(0, 100)]);
  });

  test("on a line that has too many, and on no other", async () => {
    const heap = times(70, () => ({ sprite: "imp1", x: 224, y: 64 }));
    const row = times(14, (index) => ({ sprite: "imp0", x: index * 16, y: 64, isImportant: index === 5 }));
    const clear = grid(15, () => ({ sprite: "imp2" }));
    const missed = await absences([...clear, ...row, ...heap], [...clear, ...row]);
    expect(missed.slice(0, 15)).toEqual(times(15, () => 0));
    expect([missed[20], Math.max(...missed)]).toEqual([0, 1]);
    expectWarning(/^Too many sprites on a line: line 64 needs 1374 cycles and the limit is 1210/, "commit");
  });

  test("for tile memory", async () => {
    const hidden = times(18, (index) => ({ sprite: `block${index}`, x: 200 + index, y: index * 8 }));
    const seen = grid(6, (index) => ({ sprite: `block${18 + index}`, isImportant: index === 2 }), 64, 3);
    const missed = await absences([...hidden, ...seen], seen);
    expect([missed[2], Math.max(...missed)]).toEqual([0, 1]);
    expectWarning(/^Too many sprite tiles: the picture needs 49152 bytes and the limit is 32768/, "sprite");
    await expectExact([seen]);
  });
});

/** The shapes are exact, and each colour is the nearest of those that the palette has. */
async function expectNearest(calls: Call[], screenshot: Screenshot, paletteAddress: number) {
  const memory = Buffer.from(await player.gba.read(paletteAddress, 512));
  const channels = (color: number) => [19, 11, 3].map((shift) => (color >> shift) & 31);
  const palette = times(255, (index) => [0, 5, 10].map((shift) => (memory.readUInt16LE(index * 2 + 2) >> shift) & 31));
  const distance = (a: number[], b: number[]) =>
    [3, 4, 2].reduce((sum, weight, at) => sum + weight * (a[at] - b[at]) ** 2, 0);
  const pairs = new Set(
    Array.from(
      render(calls).colors,
      (color, at) => `${color} ${screenshot.pixel(at % 240, Math.floor(at / 240)) & 0xf8f8f8}`,
    ),
  );
  for (const pair of pairs) {
    const [wanted, shown] = pair.split(" ").map(Number);
    const least = wanted === BACKDROP ? 0 : Math.min(...palette.map((color) => distance(color, channels(wanted))));
    expect(distance(channels(shown), channels(wanted))).toBe(least);
  }
}

test("sprite colours past 255 take the nearest, until the picture fits again", async () => {
  const calls = [...grid(16, (index) => ({ sprite: `npc${index}` })), { sprite: "imp3", x: 90, y: 90 }];
  await expectNearest(calls, (await player.show([calls]))[0], 0x05000200);
  expectWarning(/^Too many sprite colours: the picture has 329 and the limit is 255/, "sprite");
  await expectExact([calls.slice(0, 12), calls.slice(9)]);
});

test("and so do those of layers", async () => {
  const calls = [map("title"), map("pic1", -9, -9)];
  await expectNearest(calls, (await player.show([calls]))[0], 0x05000000);
  expectWarning(/^Too many layer colours: the picture has 310 and the limit is 255/, "map");
  await expectExact([calls.slice(1)]);
});

test("a fifth layer takes the place of the one with the fewest tiles", async () => {
  const calls = [map("band0"), map("pic1"), map("plain0"), map("pic0", -90, -60), map("plain1", -9, -99)];
  const [screenshot] = await player.show([calls]);
  expect(render(calls.toSpliced(2, 1)).differenceFrom(screenshot)).toBeUndefined();
  expectWarning(/^Too many layers: the picture needs 5 and the limit is 4/, "map");
  await expectExact([calls.slice(1)]);
});

test("a layer whose tiles have no room is left out", async () => {
  const calls = [map("fresco"), map("vista"), map("plain0")];
  const [screenshot] = await player.show([calls]);
  expect(render(calls.toSpliced(1, 1)).differenceFrom(screenshot)).toBeUndefined();
  expectWarning(/^Too many layer tiles: the picture needs \d+ bytes and the limit is 65536/, "map");
});

const [FIRST_SEED, LAST_SEED] = (process.env.CARTWRIGHT_SEEDS ?? "1-3").split("-").map(Number);

test.each(times(LAST_SEED - FIRST_SEED + 1, (index) => FIRST_SEED + index))(
  "random pictures are exact if they fit, whatever came before, and else keep their shapes (seed %i)",
  async (seed) => {
    const pictures = randomPictures(seed);
    let exactFrames = 0;
    let before = "";
    for await (const { index, screenshot } of player.play(pictures)) {
      if (before === (before = `${index} ${Buffer.from(screenshot.pixels).toString("latin1")}`)) continue;
      const picture = pictures[index];
      const expected = render(picture);
      // Text that is drawn with sprites needs its colours among theirs.
      const spriteColors = colorsOf(
        picture.map((call) => ("text" in call ? { ...call, text: "sprites" } : call)),
        "sprite",
      );
      if (spriteColors.size <= 255 && colorsOf(picture, "map").size <= 255) {
        expect(
          expected.differenceFrom(screenshot),
          `picture ${index}, after ${player.warnings.join("; ")}`,
        ).toBeUndefined();
        exactFrames++;
      } else {
        const isBare = (at: number) => (screenshot.pixel(at % 240, Math.floor(at / 240)) & 0xf8f8f8) === BACKDROP;
        expect(
          expected.colors.findIndex((color, at) => (color === BACKDROP) !== isBare(at)),
          `picture ${index}`,
        ).toBe(-1);
      }
    }
    expect(exactFrames).toBeGreaterThan(10);
  },
);
