import { symlinkSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { buildAssets } from "../../tools/assets/build-assets.ts";
import { toIdentifier } from "../../tools/assets/module/identifiers.ts";
import { runProgram } from "../support/rom.ts";
import { assetProjects, noise, png } from "./art.ts";
import { mapFiles, tileLayer } from "./tiled-files.ts";
import { typeErrors } from "./type-errors.ts";

const { project, build, refusal } = assetProjects();
const dot = png(noise(8, 8, [1, 2]));
const strip = png(noise(32, 16, [1, 2]));

const NAMES = {
  hero: "hero",
  "Big Slime (2)": "bigSlime2",
  level_01: "level01",
  PLAYER: "player",
  bossHP: "bossHP",
  "1-2": "_1_2",
  class: "class_",
  constructor: "constructor_",
  __proto__x: "protoX",
  i32: "i32",
  "Герой игры": "геройИгры",
  勇者: "勇者",
  "cafe\u0301": "café",
  "it's `a` ${b}": "itSAB",
  "👾": "_u1f47e",
};

test.each(Object.entries(NAMES))("%s is called %s", (text, identifier) => {
  expect(toIdentifier(text)).toBe(identifier);
});

describe("assets.ts", () => {
  const objects = ["width", "objects", "*/ &quot;x&quot;&#10;", "null", "__proto__"].map(
    (name) => `<object name="${name}"/>`,
  );
  const files = {
    ...Object.fromEntries(Object.keys(NAMES).map((name) => [`sprites/${name}.png`, dot])),
    ...mapFiles(1, 1, `${tileLayer([[1]])}<objectgroup>${objects.join("")}</objectgroup>`),
    "levels/world 1/start.png": png(noise(1, 1, [31])),
    // Windows allows no * in a name.
    [`images/${process.platform === "win32" ? "a" : "a*"}/@ts-ignore.png`]: dot,
  };
  const settings = { "sprites/hero.png": { animations: { frames: { frames: [0] }, new: { frames: [0] } } } };
  const game = `
    export function play(): i32 {
      const all = [levels.map, levels.world1.start];
      const first: GameLevel = all[0];
      return first.objects.player.length + levels.map.width + images.a.tsIgnore.height + sprites.hero.frames_.duration
        + sprites.hero.new_.duration + ${Object.values(NAMES)
          .map((name) => `sprites.${name}.frames.length`)
          .join(" + ")}
        + (levels.map.width_ == levels.map.objects_ || levels.map.x == levels.map.null_ ? 1 : 0);
    }`;
  const misspelt = game.replace("sprites.hero.frames_", "sprites.heor.frames_");

  test("compiles, and finds each asset under its symbol's name", async () => {
    const { source, symbols } = await build(files, settings);
    const main = `import { GameLevel, images, levels, sprites } from "./assets";${game} console.log(play());`;
    // No player, 8 + 8 pixels, two animations of 6, and a frame for each name.
    expect(await runProgram(main, { files: { "assets.ts": source }, symbols })).toEqual(["43"]);
  });

  test("passes tsc, unless an asset is misspelt", async () => {
    const { source, root } = await build(files, settings);
    const header = 'import { GameLevel, images, levels, sprites } from "./assets";';
    const sources = { "assets.ts": source, "game.ts": header + game, "misspelt.ts": header + misspelt };
    expect(typeErrors(root, sources)).toEqual([[], [], [expect.stringContaining("heor")]]);
  });

  test("is the same in any folder, as are the symbols", async () => {
    const [first, second] = [await build(files), await build(Object.fromEntries(Object.entries(files).reverse()))];
    expect([second.source, second.symbols]).toEqual([first.source, first.symbols]);
    expect(first.source + JSON.stringify(first.symbols)).not.toContain(path.basename(first.root));
  });

  test("is an empty module in a project with no assets", async () => {
    expect(await build({})).toMatchObject({
      source: expect.stringContaining("export {};"),
      symbols: [],
      diagnostics: [],
    });
  });
});

test("a true clash names both files, and the same name in another kind or folder is none", async () => {
  expect((await refusal({ "sprites/big-cat.png": dot, "sprites/Big Cat.png": dot })).message).toBe(
    "assets/sprites/Big Cat.png and assets/sprites/big-cat.png both need the name sprites.bigCat.",
  );
  expect((await refusal({ "sprites/cat.png": dot, "sprites/cat/tail.png": dot })).message).toMatch(
    /cat.png and .*tail.png/,
  );
  expect(
    (await build({ "sprites/cat.png": dot, "Images/cat.PNG": dot, "sprites/pets/cat.png": dot })).inputs,
  ).toHaveLength(3);
});

test("litter and notes are passed over, and any other file that is not imported is reported", async () => {
  const litter = [
    ".DS_Store",
    "._a.png",
    "Thumbs.db",
    "desktop.ini",
    "a.png~",
    "a.png.bak",
    "#a.tmx#",
    "__MACOSX/a.png",
    "README.md",
  ];
  const built = await build(
    {
      ...Object.fromEntries(litter.map((name) => [`sprites/${name}`, "x"])),
      "sprites/a.psd": "x",
      "sprite/b.png": dot,
      "sprites/drafts/c.png": "x",
    },
    { "sprites/drafts/": { ignore: true } },
  );
  expect(built.diagnostics.map(({ location, fix }) => [path.basename(location!.file), fix])).toEqual([
    ["b.png", expect.stringContaining("assets/sprites")],
    ["a.psd", expect.stringContaining("Export it as .aseprite or .ase or .gif or .png or .bmp, or")],
  ]);
});

test("later patterns win, a name with brackets means itself, and a pattern that matches nothing is reported", async () => {
  const built = await build(
    { "sprites/a.png": strip, "sprites/b [1] (old).png": strip },
    { "**/*.png": { frameSize: [8, 8] }, "assets\\sprites\\b [1] (old).png": { frameSize: [32, 16] }, "sprite/*": {} },
  );
  expect(["a", "b1Old"].map((name) => built.sprite(`sprites.${name}`).frames.length)).toEqual([8, 1]);
  expect(built.diagnostics).toMatchObject([
    { severity: "warning", message: 'The pattern "sprite/*" matches no asset.' },
  ]);
});

test.skipIf(process.platform === "win32")(
  "links are followed, but not round a loop, and a broken one is named",
  async () => {
    const root = project({ "sprites/a.png": dot });
    symlinkSync("a.png", path.join(root, "assets/sprites/b.png"));
    symlinkSync("..", path.join(root, "assets/sprites/loop"));
    expect((await buildAssets({ root, settings: {} })).inputs).toHaveLength(2);
    symlinkSync("gone.png", path.join(root, "assets/sprites/c.png"));
    await expect(buildAssets({ root, settings: {} })).rejects.toThrow(/c\.png: no such file/);
  },
);
