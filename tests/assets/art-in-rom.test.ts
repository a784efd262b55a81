import { expect, test } from "vitest";
import { Emulator } from "../../tools/emulator/emulator.ts";
import { buildProgram, runProgram } from "../support/rom.ts";
import { assetProjects, range, seeded } from "./art.ts";
import { aseprite, cel, layer, linked, row, slice, tags } from "./aseprite-files.ts";
import { bdf, SHAPES } from "./font-files.ts";

const { build } = assetProjects();

test("a game reads data, slices and fonts through the generated types", async () => {
  const slices = [slice("Hit Box", 0, [1, -2, 3, 4, 5]), slice("panel", 3, [0, 0, 0, 9, 9, 1, 2, 3, 4, 5, 6])];
  const enemies = [
    { name: "Slime ☃😀", flies: false, boss: true, hp: -7, speed: 0.05, drops: ["coin", ""], home: { x: 3 } },
    { name: "Bat", flies: true, hp: null, speed: 2, drops: [] },
  ];
  const { source, symbols } = await build(
    {
      "data/enemies.json": JSON.stringify(enemies),
      "data/odd keys.json":
        '{"*/ x; //": "\\"\\n${a}", "__proto__": 1, "class": [true, false, true], "1": [[0.5]], "": {}}',
      "data/title.json": '"Hello"',
      "data/table.bin": Uint8Array.of(1, 2, 255),
      // Its two frames look alike.
      "sprites/hero.ase": aseprite(
        [1, 1],
        [[layer("A"), row(0, [0xffffffff]), tags(["hit", 0, 1]), ...slices], [linked(0, 0)]],
      ),
      "fonts/tiny.bdf": bdf({ ...SHAPES, "?": ["#".repeat(6)] }),
    },
    { fonts: { characters: "Ai?—😀" } },
  );
  const cases = {
    'data.enemies[0].name + "!"': "Slime ☃😀!",
    "data.enemies[0].name.length": "9",
    'data.enemies[1].name == "Bat"': "true",
    "describe(data.enemies[0])": "false true -7 12 2 3",
    "describe(data.enemies[1])": "true false 0 512 0 -1",
    "data.enemies[0].speed == SLOW": "true",
    "data.enemies[0].drops[0].toUpperCase() + data.enemies[0].drops[1]": "COIN",
    'data.oddKeys.x == "\\"\\n${a}"': "true",
    "data.oddKeys.proto": "1",
    "data.oddKeys.class_[2] && !data.oddKeys.class_[1]": "true",
    "Fixed.raw(data.oddKeys._1[0][0])": "128",
    "data.title.value": "Hello",
    "data.table.length * 1000 + data.table[2]": "3255",
    "sprites.hero.slices.hitBox.at(sprites.hero.frames[0]).width": "0",
    "sprites.hero.slices.hitBox.at(sprites.hero.hit.frameAt(6)).x": "-2",
    "panel.pivotY * 100 + panel.innerX * 10 + panel.innerHeight": "614",
    "fonts.tiny.lineHeight * 10 + fonts.tiny.baseline": "54",
    "fonts.tiny.palette == null": "true",
    "[65, 105, 0x2014, 0x1f600].map<i32>(advanceOf).join()": "4,2,11,4",
    "[10, 66, 200, 0x2015, 0x1f601, -1].map<i32>(advanceOf).join()": "7,7,7,7,7,7",
  };
  const program = `
    import { Fixed } from "cartwright";
    import { Glyph } from "cartwright/assembly/assets/font";
    import { EnemiesItem, data, fonts, sprites } from "./assets";
    const SLOW: Fixed = 0.05;
    const panel = sprites.hero.slices.panel.at(sprites.hero.frames[1]);
    function describe(enemy: EnemiesItem): string {
      const home = enemy.home;
      return \`\${enemy.flies} \${enemy.boss} \${enemy.hp} \${Fixed.raw(enemy.speed)} \${enemy.drops.length} \${home ? home.x : -1}\`;
    }
    function advanceOf(codePoint: i32, _index: i32, _all: i32[]): i32 {
      return fonts.tiny.glyph(codePoint).advance;
    }
    ${Object.keys(cases)
      .map((code) => `console.log((${code}).toString());`)
      .join("\n")}`;
  expect(await runProgram(program, { symbols, files: { "assets.ts": source } })).toEqual(Object.values(cases));
});

test("slices are drawn about their pivots, from an atlas of any size, and a hit box's picture stays out of ROM", async () => {
  /** Each 8x8 cell has a colour of its own, which the console has exactly. */
  const colorAt = (x: number, y: number) => [x >> 3, y >> 3, 1].map((level) => (level & 31) * 8 + ((level & 31) >> 2));
  const canvas = (side: number, channelsAt = colorAt) => [
    layer("A"),
    cel(
      0,
      [side, side],
      range(0, side * side).flatMap((at) => [...channelsAt(at % side, Math.floor(at / side)), 255]),
    ),
  ];
  const random = seeded(1);
  const { source, symbols, diagnostics } = await build(
    {
      "sprites/small.ase": aseprite(
        [24, 24],
        [[...canvas(24), slice("coin", 2, [0, 12, 4, 8, 6, 2, 1]), slice("edge", 0, [0, -2, 20, 4, 9])]],
      ),
      "sprites/large.ase": aseprite([256, 256], [[...canvas(256), slice("door", 0, [0, 200, 240, 16, 16])]]),
      "sprites/boss.ase": aseprite(
        [64, 64],
        [[...canvas(64, () => [8 * random(8), 0, 0]), slice("body", 0, [0, 1, 1, 60, 60])]],
      ),
    },
    { sprites: { colorKey: "#ffffff" } },
  );
  expect(diagnostics).toEqual([]);
  const program = `import { screen } from "cartwright";
    import { sprites } from "./assets";
    console.log(sprites.boss.slices.body.at(sprites.boss.frames[0]).width);
    while (true) {
      screen.spriteAt(sprites.small.slices.coin, 12, 11);
      screen.spriteAt(sprites.small.slices.edge, 30, 10);
      screen.spriteAt(sprites.large.slices.door, 50, 10);
      screen.spriteAt(sprites.boss, 100, 60);
      screen.commit();
    }`;
  const { romPath, rom } = await buildProgram(program, { symbols, files: { "assets.ts": source } });
  const gba = await Emulator.start(romPath);
  await gba.runFrames(10);
  const screenshot = await gba.screenshot().finally(() => gba.close());
  expect(gba.log.map(({ text }) => text)).toEqual(["60"]);
  // Where on the screen, where in the file, and the size.
  const drawn = [
    [10, 10, 12, 4, 8, 6],
    [32, 10, 0, 20, 2, 4],
    [50, 10, 200, 240, 16, 16],
  ];
  const wanted = (x: number, y: number) => {
    const part = drawn.find(
      ([left, top, , , width, height]) => x >= left && x < left + width && y >= top && y < top + height,
    );
    return part ? Buffer.from(colorAt(x - part[0] + part[2], y - part[1] + part[3])).readUIntBE(0, 3) : 0;
  };
  expect(
    range(0, 80 * 40).filter(
      (at) => screenshot.pixel(at % 80, Math.floor(at / 80)) !== wanted(at % 80, Math.floor(at / 80)),
    ),
  ).toEqual([]);

  const bossTiles = symbols.filter(({ name, bytes }) => name.startsWith("sprite tiles") && bytes.length === 2048);
  expect(bossTiles.map(({ bytes }) => Buffer.from(rom).includes(Buffer.from(bytes)))).toEqual([true, false]);
});
