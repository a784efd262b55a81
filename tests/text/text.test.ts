import { execFileSync } from "node:child_process";
import { afterEach, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { findToolchain } from "../../tools/toolchain/arm-compiler.ts";
import { Picture } from "../graphics/picture.ts";
import { buildProgram } from "../support/rom.ts";
import { scratchFolders } from "../support/scratch.ts";
import { seededIntegers } from "../support/wasm.ts";
import { COLORED, IMPORTED, ScriptPlayer, buildScriptRom, encodeStyle } from "./script.ts";
import { SKINS, drawWindow } from "./windows.ts";
import { BUILT_IN, typeset, widthOf, type Style } from "./typesetter.ts";

const times = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, index) => make(index));
const LATIN_1 = times(224, (index) => String.fromCharCode(32 + index)).filter(
  (character) => !/[\x7f-\x9f-]/.test(character),
);
const TEXTS = {
  hello: "Hello",
  empty: "",
  latin: LATIN_1.join(""),
  extras: [...BUILT_IN.glyphs.keys()].filter((character) => character > "ÿ").join(""),
  story: "A well-known fox,  at -5 °C, jumps.\n\n  Indented\r\nunpronounceablylongword ends it\n",
  unicode: "Ai😀g—漢 \ud83d i😀😀A\ude00\ud83d",
  digits: "01\n1?0",
};
const NAMES = Object.keys(TEXTS);
type Content = keyof typeof TEXTS | number;
interface Call {
  onLayer: boolean;
  content: Content;
  x: number;
  y: number;
  style?: Style;
  count?: number;
}

const [MAP, SPRITE, COUNTER, STRING_COUNTER, MEASURE, FIXED, COVERED, WINDOW] = [2, 3, 4, 5, 6, 7, 8, 9];
const PERFORM = `
  import { Fixed, WindowStyle } from "cartwright";
  const skins = [new WindowStyle(), new WindowStyle(0xf8f8f8, 0xf80000), WindowStyle.fromArt(sprites.frame), WindowStyle.fromArt(sprites.odd)];
  const ranked = new TextStyle();
  const field = new TileMap(images.field);
  let score = 0;
  function perform(): void {
    if (a(0) == ${MAP}) screen.map(field);
    else if (a(0) == ${SPRITE}) screen.spriteAt(sprites.block.frames[a(1)], 0, 96);
    else if (a(0) == ${COUNTER}) { if (a(1)) screen.textOnLayer(score += a(2), 8, 8); else screen.text(score += a(2), 8, 8); }
    else if (a(0) == ${WINDOW}) screen.window(a(2), a(3), a(4), a(5), skins[a(1)]);
    else if (a(0) == ${FIXED}) screen.text(Fixed.fromRaw(a(1)), 8, 8);
    else if (a(0) == ${COVERED}) { ranked.priority = a(1); screen.text(123, 8, 100, ranked); screen.spriteAt(sprites.block.frames[0], 0, 96); }
    else if (a(0) == ${STRING_COUNTER}) screen.text((score++).toString(), 8, 8);
    else {
      setStyle(6);
      if (a(0) == ${MEASURE}) console.log("size", screen.text(texts[a(1)], 0, 0, style), style.widthOf(texts[a(1)]), style.heightOf(texts[a(1)]));
      else if (a(1) < 0) { if (a(0)) screen.textOnLayer(a(2), a(3), a(4), style, a(5)); else screen.text(a(2), a(3), a(4), style, a(5)); }
      else if (a(0)) screen.textOnLayer(texts[a(1)], a(3), a(4), style, a(5));
      else screen.text(texts[a(1)], a(3), a(4), style, a(5));
    }
  }`;

const field = new Picture(240, 160, (x, y) => (((x >> 3) + (y >> 3)) & 1 ? 0x203040 : 0x402030));
const blocks = new Picture(64 * 20, 64, (x, y) => (y < 2 + (x >> 6) ? 0x008080 : 0x804000));

function picture(calls: Call[], { map = false, block = -1 } = {}) {
  const expected = Picture.screen();
  if (map) expected.draw(field, 0, 0);
  if (block >= 0) expected.draw(blocks.cell(block, 64), 0, 96);
  for (const { content, x, y, style, count } of calls.toSorted((a, b) => Number(a.onLayer) - Number(b.onLayer))) {
    typeset(expected, typeof content === "number" ? content : TEXTS[content], x, y, style, count);
  }
  const encoded = calls.map(({ onLayer, content, x, y, style = {}, count = 1e9 }) => [
    Number(onLayer),
    NAMES.indexOf(String(content)),
    Number(content) || 0,
    x,
    y,
    count,
    ...encodeStyle(style),
  ]);
  return { calls: [...(block >= 0 ? [[SPRITE, block]] : []), ...encoded, ...(map ? [[MAP]] : [])], expected };
}

const scratch = scratchFolders();
let rom: Awaited<ReturnType<typeof buildScriptRom>>;
let player: ScriptPlayer;
beforeAll(async () => {
  rom = await buildScriptRom(scratch, {
    perform: PERFORM,
    texts: Object.values(TEXTS),
    files: {
      "assets/images/field.png": field.toPng(),
      "assets/sprites/block.png": blocks.toPng(),
      "assets/sprites/frame.png": SKINS[2].toPng(),
      "assets/sprites/odd.png": SKINS[3].toPng(),
    },
  });
});
beforeEach(async () => void (player = await ScriptPlayer.start(rom.romPath)));
afterEach(() => player.gba.close());

test("the built-in font draws all of Latin-1, and no two letters alike", () => {
  expect(LATIN_1.filter((character) => !BUILT_IN.glyphs.has(character))).toEqual(["\u00ad"]);
  const letters = [...BUILT_IN.glyphs].filter(([character]) => /[\p{L}\d]/u.test(character));
  expect(new Set(letters.map(([, { width, colors }]) => `${width} ${colors.join()}`)).size).toBe(letters.length);
});

describe.each([
  ["as sprites", false],
  ["on a layer", true],
])("text %s", (_, onLayer) => {
  const text = (content: Content, x: number, y: number, style?: Style, count?: number): Call => ({
    onLayer,
    content,
    x,
    y,
    style,
    count,
  });

  test("shows every glyph of the built-in font, and disappears when it is not drawn", () =>
    expect(
      player.play([
        picture([text("latin", 3, 2, { width: 230 }), text("extras", 3, 100)]),
        picture([text("extras", 3, 100)]),
        picture([]),
        picture([text("hello", 0, 0)]),
      ]),
    ).resolves.toBeUndefined());

  test("wraps and aligns", () =>
    expect(
      player.play(
        [0, 1, 2].flatMap((align) =>
          [0, 21, 57, 64, 90, 131].map((width) =>
            picture([text("story", 60, -3, { align, width, lineSpacing: align - 1 })]),
          ),
        ),
      ),
    ).resolves.toBeUndefined());

  test("draws imported fonts, surrogate pairs and missing glyphs", () =>
    expect(
      player.play(
        times(9, (x) =>
          picture(
            [
              text("unicode", x, 0),
              text("unicode", x, 20 + x, { face: IMPORTED, color: 0x80f8f8 }),
              text("digits", x, 40 + x, { face: COLORED }),
              text(110, 235 - x, 150 - x, { face: COLORED, align: 1 }),
            ],
            { map: true },
          ),
        ),
      ),
    ).resolves.toBeUndefined());

  test("writes numbers", () =>
    expect(
      player.play(
        [0, 7, -1, 10, 99999, 2 ** 31 - 1, -(2 ** 31), 5].map((value) =>
          picture([text(value, 8, 8), text(value, 200, 30, { digits: 4, align: 2 })]),
        ),
      ),
    ).resolves.toBeUndefined());

  test("counts up, down and by leaps", () =>
    expect(
      player.play(
        [998, 999, 1000, 1001, 1017, 1817, 9, 8, -8, -10, 110, 101].map((value) =>
          picture([
            text(value, 8, 8, { digits: 4 }),
            text(value, 200, 30, { align: 2 }),
            text(Math.abs(value), 9, 60, { face: COLORED }),
          ]),
        ),
      ),
    ).resolves.toBeUndefined());

  test("has an outline and a shadow beneath all its glyphs, as it is typed too", () =>
    expect(
      player.play(
        times(36, (count) =>
          picture([
            text("story", 20, 1, { width: 90, lineSpacing: -3, outline: 0x0000f8 }, count * 2),
            text("hello", 150, 9, { shadow: 0x808080 }, count),
            text("unicode", 130, 40, { face: IMPORTED, outline: 0x008000, shadow: 0xf80000, width: 20 }, count),
            text("digits", 140, 100, { face: COLORED, outline: 0xf8f8f8 }, count >> 2),
          ]),
        ),
      ),
    ).resolves.toBeUndefined());

  test("is revealed in place, forwards and back", () =>
    expect(
      player.play(
        [...times(40, (index) => index * 2 - 2), 9, 10, 0, 500].map((count) =>
          picture([
            text("story", 20, 8, { width: 100, align: 1 }, count),
            text("hello", 50, 10, { color: 0xf80000 }),
            text("unicode", 0, 140, { face: IMPORTED }, count >> 2),
          ]),
        ),
      ),
    ).resolves.toBeUndefined());

  test("goes through any number of colours, but holds 15 at once", async () => {
    const rainbow = (count: number, first: number) =>
      picture(
        times(count, (index) =>
          text("hello", index * 9, index * 9, { color: ((first + index) * 0x081808) & 0xf8f8f8 }),
        ),
      );
    await expect(player.play(times(8, (index) => rainbow(15, index * 4)))).resolves.toBeUndefined();
    await player.load(rainbow(16, 0).calls);
    await player.gba.runUntilLog("Too many text colours: the picture has 16 and the limit is 15");
  });

  test("draws a changing number without allocating, and paints unchanged text only once", async () => {
    const symbols = execFileSync(findToolchain().tool("nm"), [rom.elfPath], { encoding: "utf8" });
    const allocator = Number.parseInt(/^(\w+) . cw_run$/m.exec(symbols)![1], 16);
    const run = async (calls: number[][]) => {
      await player.load(calls);
      await player.gba.runFrames(8);
      const seen = new Set<number>();
      for (let frame = 0; frame < 100; frame++)
        seen.add(await player.gba.runFrames(1).then(() => player.gba.read32(allocator)));
      return {
        allocates: seen.size > 1,
        cycles: Math.max(...player.gba.frames.slice(-100).map(({ busyCycles }) => busyCycles)),
      };
    };
    const changing = await run([[COUNTER, Number(onLayer), 1]]);
    const growing = await run([[COUNTER, Number(onLayer), 15_000_000]]);
    const still = await run([[COUNTER, Number(onLayer), 0]]);
    expect([changing.allocates, growing.allocates, still.allocates]).toEqual([false, false, false]);
    expect(still.cycles).toBeLessThan(growing.cycles / 2);
    expect((await run([[STRING_COUNTER]])).allocates).toBe(true);
  });
});

test("texts that overlap, come, go and change are always as if drawn afresh, among maps and other sprites", () => {
  const random = seededIntegers(5);
  const make = (): Call => ({
    onLayer: random(0, 1) === 1,
    content: (["hello", "empty", "unicode", "digits", random(-999, 99999)] as const)[random(0, 4)],
    x: random(0, 3) ? random(-20, 60) : random(200, 245),
    y: random(0, 3) ? random(-14, 40) : random(140, 165),
    style: {
      face: [BUILT_IN, IMPORTED, COLORED][random(0, 2)],
      color: [0xf8f8f8, 0xf88000, 0x0080f8][random(0, 2)],
      align: random(0, 2),
    },
    count: random(0, 12),
  });
  let calls: Call[] = [];
  return expect(
    player.play(
      times(150, (index) => {
        calls = calls
          .filter(() => random(0, 7) > 0)
          .map((call) => (random(0, 3) ? call : { ...call, count: call.count! + random(-1, 3) }));
        if (calls.length < 6) calls.splice(random(0, calls.length), 0, make());
        return picture(calls, { map: index % 20 < 12, block: index % 20 });
      }),
    ),
  ).resolves.toBeUndefined();
});

describe("windows", () => {
  type Window = [skin: number, x: number, y: number, width: number, height: number];
  function withWindows(things: (Window | Call)[]) {
    const expected = Picture.screen();
    expected.draw(field, 0, 0);
    for (const thing of things) {
      if (Array.isArray(thing)) drawWindow(expected, ...thing);
      else typeset(expected, TEXTS.hello, thing.x, thing.y, thing.style, thing.count);
    }
    const calls = things.map((thing) => (Array.isArray(thing) ? [WINDOW, ...thing] : picture([thing]).calls[0]));
    return { calls: [[MAP], ...calls], expected };
  }

  test("overlap each other and their text in the order drawn, as they come, go and change", () => {
    const random = seededIntegers(9);
    const make = (): Window | Call =>
      random(0, 1)
        ? [
            random(0, 3),
            random(-30, 200),
            random(-30, 140),
            random(0, 3) ? random(20, 150) : random(0, 12),
            random(0, 70),
          ]
        : {
            onLayer: true,
            content: "hello",
            x: random(0, 200),
            y: random(0, 150),
            count: random(2, 5),
            style: { color: 0xf8f8f8, outline: random(-1, 0) },
          };
    let things: (Window | Call)[] = [];
    return expect(
      player.play(
        times(80, () => {
          things = things.filter(() => random(0, 9) > 0);
          if (things.length < 9) things.splice(random(0, things.length), 0, make());
          return withWindows(things);
        }),
      ),
    ).resolves.toBeUndefined();
  });

  const openings = [0, 2, 3].flatMap((skin) => [[skin, [100, 3]] as const, [skin, [3]] as const]);
  test.each(openings)("open with no missed frame (skin %i, from lines %j to the bottom)", async (skin, tops) => {
    await player.load([[MAP]]);
    await player.gba.runFrames(8);
    for (const top of tops) {
      const opened = withWindows([[skin, 1, top, 238, 157 - top], { onLayer: true, content: "hello", x: 12, y: 112 }]);
      await player.load(opened.calls);
      expect((await player.gba.runFrames(4)).filter(({ missed }) => missed)).toEqual([]);
      expect(opened.expected.differenceFrom(await player.gba.screenshot())).toBeUndefined();
    }
  });
});

test("text shows through a later sprite only if it has a priority in front", () => {
  const [overlay, middle] = [0, 2];
  const number = { onLayer: false, content: 123, x: 8, y: 100 };
  return expect(
    player.play([
      { ...picture([number], { block: 0 }), calls: [[COVERED, overlay]] },
      { ...picture([], { block: 0 }), calls: [[COVERED, middle]] },
    ]),
  ).resolves.toBeUndefined();
});

test("text is measured", async () => {
  await player.load([[MEASURE, NAMES.indexOf("story"), 0, 0, 0, 0, ...encodeStyle({ lineSpacing: 3 })]]);
  await player.gba.runUntilLog("size");
  const width = widthOf(TEXTS.story.split("\n")[0]);
  expect(player.gba.log.at(-1)!.text).toBe(`size ${width} ${width} ${5 * 12 + 4 * 3}`);
});

test("a Fixed shows its whole part", () =>
  expect(
    player.play([{ ...picture([{ onLayer: false, content: -12, x: 8, y: 8 }]), calls: [[FIXED, -12.75 * 256]] }]),
  ).resolves.toBeUndefined());

test("an object is refused, with what to write instead", async () => {
  const source = `import { screen } from "cartwright"; screen.text([1], 0, 0);`;
  await expect(buildProgram(source)).rejects.toThrow(/String\(value\)/);
});
