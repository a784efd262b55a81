import { cpSync, existsSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { PNG } from "pngjs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { forgetParsedLibrary } from "../../tools/compiler/frontend/parsed-library.ts";
import { DiagnosticError } from "../../tools/diagnostics/diagnostic.ts";
import { Emulator } from "../../tools/emulator/emulator.ts";
import { FRAME_CYCLES } from "../../tools/emulator/timing.ts";
import { Builder, type Rebuilt } from "../../tools/project/builder.ts";
import { compileProject, packProjectAssets } from "../../tools/project/compile-project.ts";
import { openProject } from "../../tools/project/project.ts";
import { ObjectCache } from "../../tools/rom/object-cache.ts";
import { ToolError } from "../../tools/rom/run-tool.ts";
import { findToolchain } from "../../tools/toolchain/arm-compiler.ts";
import { Sessions } from "../../tools/web/page/dev/sessions.ts";
import { switchOn } from "../dev/console.ts";
import * as model from "../examples/platformer-model.ts";
import { exampleRom } from "../support/example.ts";
import { scratchFolders, writeFiles } from "../support/scratch.ts";

const scratch = scratchFolders();

const start = (rom: Uint8Array) =>
  Emulator.start(path.join(scratch({ "game.gba": rom }), "game.gba"), { picture: false });

// One builder serves them all, each test going on from the edits of the one before.
describe("a builder of the platformer", () => {
  let root: string;
  let builder: Builder;
  let last: Rebuilt;

  const objects = () => readdirSync(path.join(path.dirname(last.elfPath), "objects"));

  function edit(name: string, from: string | RegExp, to: string) {
    const before = readFileSync(path.join(root, name), "utf8");
    expect(before).toMatch(from);
    writeFileSync(path.join(root, name), before.replace(from, to));
    return () => writeFileSync(path.join(root, name), before);
  }

  beforeAll(async () => {
    root = scratch();
    cpSync(model.PLATFORMER, root, { recursive: true, filter: (file) => path.basename(file) !== "build" });
    builder = new Builder({ input: root });
    last = await builder.build();
  });
  afterAll(() => builder.close());

  test("its ROM plays through as the release ROM does, with nearly its cycles and missing no other frame", async () => {
    const courses = [
      model.readTiledCourse("meadow"),
      model.readBitmapCourse("cavern"),
      model.readTiledCourse("summit"),
    ];
    // The game has made two updates before it shows anything.
    const route = courses.flatMap((course) => model.planRoute(course)).slice(2);
    async function play(rom: Uint8Array) {
      const gba = await start(rom);
      try {
        await gba.runUntilLog("Level: meadow", 10);
        do await gba.runFrames(1);
        while (((await gba.read16(0x04000000)) & 0x1f00) === 0 && gba.frame < 10);
        const frames = [];
        for (const buttons of [...route, [], []]) {
          gba.hold(...buttons);
          frames.push(...(await gba.runFrames(1)));
        }
        return { frames, log: gba.log.filter(({ level }) => level !== "debug").map(({ text }) => text) };
      } finally {
        await gba.close();
      }
    }
    const release = await play(readFileSync(await exampleRom("platformer")));
    const rebuilt = await play(last.rom);

    expect(release.log.at(-1)).toMatch(/^The end/);
    expect(rebuilt.log).toEqual(release.log);
    expect(rebuilt.frames.map(({ missed }) => missed)).toEqual(release.frames.map(({ missed }) => missed));
    const ratios = rebuilt.frames.map(({ busyCycles }, index) => busyCycles / release.frames[index].busyCycles);
    expect(ratios.reduce((sum, ratio) => sum + ratio) / ratios.length).toBeLessThan(1.03);
    // Its heap holds what `resume` keeps, so the allocator's occasional work falls in other frames.
    const extra = rebuilt.frames.map(({ busyCycles }, index) => busyCycles - release.frames[index].busyCycles);
    expect(Math.max(...extra)).toBeLessThan(FRAME_CYCLES / 50);
  });

  test("after a reload, its ROM goes on at the same spot within a second", async () => {
    const sessions = new Sessions();
    const before = await switchOn(sessions, last.rom);
    before.run(30);
    before.run(50, "Right");
    before.run(90);
    const after = await switchOn(sessions, last.rom);
    after.run(60);
    const [first, second] = [before, after].map(({ session }) => session.bookmark.objects[0].changes.get("x"));
    expect([second, after.log]).toEqual([first, ["Level: meadow"]]);
    expect(first).toBeGreaterThan(60);
  });

  test("it lists the sources, the assets and the settings as inputs", () => {
    const expected = ["src/main.ts", "src/hero.ts", "assets", "cartwright.json"].map((name) => path.join(root, name));
    expect(last.inputs).toEqual(expect.arrayContaining(expected));
  });

  test("a changed constant recompiles one unit of many, and no asset is packed again", async () => {
    const before = objects();
    const { rom } = last;
    const steps: string[] = [];
    edit("src/hero.ts", /(?<=JUMP_SPEED: Fixed = )[\d.]+/, "2.75");
    last = await builder.build((step) => steps.push(step));
    expect(Buffer.compare(last.rom, rom)).not.toBe(0);
    expect(steps).toEqual(["Compiling"]);
    expect(before.length).toBeGreaterThan(8);
    expect(objects().filter((name) => !before.includes(name))).toHaveLength(1);
  });

  test("changed art and a changed level are linked with no compiling, to the bytes that compiling gives", async () => {
    const { rom } = last;
    const gem = path.join(root, "assets/sprites/gem.png");
    const picture = PNG.sync.read(readFileSync(gem));
    for (let at = 1; at < picture.data.length; at += 4) picture.data[at] ^= 0x40;
    writeFileSync(gem, PNG.sync.write(picture));
    edit("assets/levels/meadow.tmx", /(<object [^>]*? x=")/, "$11");
    const steps: string[] = [];
    const linked = await builder.build((step) => steps.push(step));
    expect([steps.includes("Compiling"), steps.at(-1)]).toEqual([false, "Linking"]);
    expect(Buffer.compare(linked.rom, rom)).not.toBe(0);

    edit("src/hero.ts", /$/, "// A comment.\n");
    last = await builder.build((step) => steps.push(step));
    expect([steps.at(-1), Buffer.compare(last.rom, linked.rom)]).toEqual(["Compiling", 0]);
  });

  test.each([
    ["syntax", "src/hero.ts", /$/, "let = ;"],
    ["types", "src/hero.ts", /$/, "new Map<string, Hero>().set(1, 2);"],
    ["settings", "cartwright.json", '"title"', '"titel"'],
    ["assets", "assets/levels/meadow.tmx", "</map>", ""],
  ])("a mistake in the %s is reported with its file", async (_, name, from, to) => {
    const undo = edit(name, from, to);
    const error = await builder.build().catch((thrown: unknown) => thrown);
    undo();
    expect(error).toBeInstanceOf(DiagnosticError);
    expect((error as DiagnosticError).diagnostics[0].location?.file).toBe(path.join(root, name));
  });

  test("after those, and edits to code, art and settings, it gives the bytes that a first build would", async () => {
    writeFiles(root, {
      "src/visits.ts": `class Visit { constructor(public name: string) {} }
        let visits: Visit[] | null = null;
        export function visit(name: string): void {
          if (!visits) visits = [];
          visits!.push(new Visit(name));
          visits!.forEach((each) => console.log(\`Visited \${each.name}\`));
        }`,
    });
    edit("src/main.ts", /^/, 'import { visit } from "./visits";\nvisit("the start");\n');
    edit("cartwright.json", '"PLATFORMER"', '"EDITED"');
    const gem = path.join(root, "assets/sprites/gem.png");
    const picture = PNG.sync.read(readFileSync(gem));
    for (let at = 0; at < picture.data.length; at += 4) picture.data[at] ^= 0x80;
    writeFileSync(gem, PNG.sync.write(picture));
    last = await builder.build();

    const gba = await start(last.rom);
    await gba.runUntilLog("Visited the start", 10).finally(() => gba.close());
    expect(Buffer.from(last.rom.subarray(0xa0, 0xa6)).toString()).toBe("EDITED");

    forgetParsedLibrary();
    const project = openProject(root);
    const workDirectory = scratch();
    const first = await compileProject(project, await packProjectAssets(project, undefined), {
      toolchain: findToolchain(),
      workDirectory,
      debug: false,
      dev: true,
      objectCache: new ObjectCache(workDirectory),
    });
    expect(Buffer.compare(last.rom, first.rom)).toBe(0);
  });

  test("closing it stops the build under way and those that wait, and leaves no files", async () => {
    let closed: Promise<void> | undefined;
    const builds = [builder.build(() => void (closed ??= builder.close())), builder.build()];
    await Promise.all(builds.map((build) => expect(build).rejects.toThrow("The builder is closed")));
    await closed;
    expect(existsSync(path.dirname(last.elfPath))).toBe(false);
  });
});

describe("the object cache", () => {
  async function assemble(cache: ObjectCache, key: string, text: string) {
    let compiled = false;
    cache.startBuild();
    await cache.request(key, findToolchain().gcc, [], async () => ((compiled = true), { "unit.s": `${text}\n` }));
    await cache.finish();
    return compiled;
  }

  test("it keeps what recent builds used, and deletes the rest", async () => {
    const folder = scratch();
    const cache = new ObjectCache(folder);
    for (let build = 0; build < 10; build++) await assemble(cache, `key${build}`, `.word ${build}`);
    expect(readdirSync(folder).toSorted()).toEqual(["key5", "key6", "key7", "key8", "key9"]);
    expect(await assemble(cache, "key8", ".word 8")).toBe(false);
    expect(await assemble(cache, "key0", ".word 0")).toBe(true);
  });

  test("it does not remember a failure as an object", async () => {
    const cache = new ObjectCache(scratch());
    await expect(assemble(cache, "key", "nonsense")).rejects.toThrow(ToolError);
    expect(await assemble(cache, "key", ".word 1")).toBe(true);
  });
});
