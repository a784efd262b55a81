import { spawnSync } from "node:child_process";
import { readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { buildAssets } from "../../tools/assets/build-assets.ts";
import { ImportMemory } from "../../tools/assets/cache/import-memory.ts";
import { PackCache } from "../../tools/assets/cache/pack-cache.ts";
import type { Outcome } from "../../tools/assets/import-assets.ts";
import type { AssetSettings } from "../../tools/assets/settings.ts";
import { StatusLine } from "../../tools/cli/terminal.ts";
import { sine, wav } from "../audio/sound-files.ts";
import { moduleFile } from "../audio/tracker/module-files.ts";
import { writeFiles } from "../support/scratch.ts";
import { assetProjects, noise, png, range, rgbaPng, type Files } from "./art.ts";
import { otf, SHAPES } from "./font-files.ts";
import { mapFiles, tileLayer } from "./tiled-files.ts";

const { project } = assetProjects();
const ALL = ["images/a.png", "images/b.png", "levels/map.tmx", "sprites/soft.png"];

const hasSox = /AUDIO FILE FORMATS:.* mp3 /.test(String(spawnSync("sox", ["--help"]).stdout));
const ART = {
  ...mapFiles(3, 1, tileLayer([[1, 2, 3]])),
  "images/a.png": png(noise(16, 16, range(0, 20))),
  "images/b.png": png(noise(16, 16, range(50, 30))),
  "sprites/soft.png": rgbaPng(8, 8, () => [255, 0, 0, 200]),
};

function cachedProject(files: Files = ART, action = "Packing ") {
  const root = project(files);
  const file = path.join(root, "build", "assets.cache");
  /** Lists the files that the action was done to, having checked that the result is that of a build with no cache. */
  async function repack(settings: AssetSettings = {}, version = "1") {
    const steps: string[] = [];
    const cache = new PackCache({ path: file, version });
    const built = await buildAssets({ root, settings, cache, onProgress: (step) => steps.push(step) }).finally(() =>
      cache.save(),
    );
    expect(built).toEqual(await buildAssets({ root, settings }));
    return steps.filter((step) => step.startsWith(action)).map((step) => step.slice(action.length));
  }
  return { root, file, repack };
}

test("only what has changed is packed again", async () => {
  const { root, file, repack } = cachedProject();
  expect(await repack()).toEqual(ALL);
  const { size } = statSync(file);
  expect(await repack()).toEqual([]);
  // This one's larger palette moves the other's.
  writeFiles(root, { "assets/images/a.png": png(noise(16, 16, range(0, 60))) });
  expect(await repack()).toEqual(["images/a.png"]);
  writeFiles(root, { "assets/tilesets/art/set.png": png(noise(16, 16, [7, 8])) });
  expect(await repack()).toEqual(["levels/map.tmx"]);
  expect(await repack({ "images/b.png": { reduceColors: 4 } })).toEqual(["images/b.png"]);
  expect(statSync(file).size, "old results are dropped").toBeLessThan(size * 1.2);
});

test("modules and outline fonts are decoded again only when they change, and keep their warnings", async () => {
  const song = (note: string) => moduleFile({ format: "MOD", patterns: [note, ", , |EF4"] });
  const files = { "fonts/a.otf": otf(SHAPES, 1200, 100, true), "music/a.mod": song("C-5") };
  const { root, file, repack } = cachedProject(files, "Decoding ");
  expect(await repack()).toEqual(["music/a.mod", "fonts/a.otf"]);
  expect(await repack()).toEqual([]);
  const { diagnostics } = await buildAssets({ root, settings: {}, cache: new PackCache({ path: file, version: "1" }) });
  expect(diagnostics.map(({ message }) => message).join()).toMatch(/Invert loop.*not a pixel font/);
  writeFiles(root, { "assets/music/a.mod": song("G-5") });
  expect(await repack()).toEqual(["music/a.mod"]);
  expect(await repack({ "fonts/a.otf": { size: 16 } })).toEqual(["fonts/a.otf"]);
  const settings = { "fonts/a.otf": { size: 16, characters: "A" }, "music/a.mod": { sampleRate: 10_512 } };
  expect(await repack(settings)).toEqual(["music/a.mod", "fonts/a.otf"]);
});

test.skipIf(!hasSox).each(["flac", "mp3", "ogg"])(
  "%s is decoded again only when it changes (needs SoX)",
  async (type) => {
    const name = `sounds/a.${type}`;
    const { root, repack } = cachedProject({ "sounds/README.txt": "" }, "Decoding ");
    const record = (hertz: number) => {
      const input = wav([sine(hertz, 0.2)], 44_100);
      expect(spawnSync("sox", ["-t", "wav", "-", path.join(root, "assets", name)], { input }).status).toBe(0);
    };
    record(440);
    expect(await repack()).toEqual([name]);
    expect(await repack({ [name]: { loop: true } })).toEqual([]);
    record(880);
    expect(await repack()).toEqual([name]);
  },
);

test("a process that builds again reads only the files that have changed, or that use one that has", async () => {
  const { root, file, repack } = cachedProject(
    { ...ART, "music/a.mod": moduleFile({ format: "MOD", patterns: ["C-5"] }) },
    "Decoding ",
  );
  const cache = new PackCache({ path: file, version: "1" });
  const memory = new ImportMemory<Outcome>(cache);
  async function reread(settings: AssetSettings = {}) {
    const steps: string[] = [];
    const built = await buildAssets({ root, settings, cache, memory, onProgress: (step) => steps.push(step) });
    expect(built).toEqual(await buildAssets({ root, settings }));
    return steps.flatMap((step) => /^Reading (.*)/.exec(step)?.[1] ?? []);
  }
  const all = await reread();
  await reread();
  expect(await reread()).toEqual([]);
  writeFiles(root, { "assets/tilesets/art/set.png": png(noise(16, 16, [7, 8])) });
  expect(await reread()).toEqual(["levels/map.tmx"]);
  expect(await reread({ "sprites/soft.png": { origin: "center" } })).toEqual(["sprites/soft.png"]);
  cache.save();
  expect(await repack(), "what was not read again stays in the file").toEqual([]);

  // The map finds it all the same, with a note that must not be lost.
  renameSync(path.join(root, "assets/tilesets/art/set.png"), path.join(root, "assets/tilesets/set.png"));
  expect(await reread()).toHaveLength(all.length);
  expect(await reread()).toEqual([]);
});

test("a failed build loses nothing", async () => {
  const { root, repack } = cachedProject();
  await repack();
  const image = readFileSync(path.join(root, "assets/images/a.png"));
  writeFiles(root, { "assets/images/a.png": "broken" });
  await expect(repack()).rejects.toThrow(/PNG/);
  writeFiles(root, { "assets/images/a.png": image });
  expect(await repack()).toEqual([]);
});

test("a cache that is damaged, or from another version, is not believed", async () => {
  const { file, repack } = cachedProject();
  await repack();
  const good = readFileSync(file);
  const flipped = good.map((byte, at) => (at === good.length >> 1 ? byte ^ 1 : byte));
  for (const damaged of [flipped, good.subarray(0, 100), Buffer.alloc(0)]) {
    writeFileSync(file, damaged);
    expect(await repack()).toEqual(ALL);
  }
  expect(await repack({}, "2")).toEqual(ALL);
});

test("a step is shown on one line of a terminal, whatever the file is called", () => {
  const written: string[] = [];
  new StatusLine({ isTTY: true, columns: 16, write: (text) => written.push(text) }).showStep(
    "Packing a\nb/long name.png",
  );
  expect(written).toEqual(["\rPacking a b/lon\u001b[K"]);
});
