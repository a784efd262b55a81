import { readFileSync } from "node:fs";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import { beforeAll, describe, expect, it } from "vitest";
import { Emulator } from "../../tools/emulator/emulator.ts";
import { buildProgram, runProgram } from "../support/rom.ts";
import { scratchFolders } from "../support/scratch.ts";
import { afterWrites } from "./cartridge.ts";

const folderWith = scratchFolders();
const read = (...parts: string[]) => readFileSync(path.join(import.meta.dirname, ...parts));

/** Each program has, after each line that logs, a comment with what it must log. */
function expectedOf(source: string): string[] {
  return [...source.matchAll(/^\s*\/\/ > (.*)$/gm)].map(([, line]) => line);
}

it.each(["round-trip", "updates", "unions", "literal-updates"])("%s", async (name) => {
  const source = read("programs", `${name}.ts`).toString();
  expect(await runProgram(source, { stress: true, maxFrames: 60_000 })).toEqual(expectedOf(source));
});

describe("stored saves", () => {
  const source = read("programs", "fixtures.ts").toString();
  let romPath: string;
  beforeAll(async () => {
    ({ romPath } = await buildProgram(source));
  });

  async function logWith(fixture: string): Promise<string[]> {
    const saveFile = path.join(folderWith({ sav: gunzipSync(read("fixtures", `${fixture}.sav.gz`)) }), "sav");
    const gba = await Emulator.start(romPath, { picture: false, saveFile });
    await gba.runUntilLog("end").finally(() => gba.close());
    return gba.log.slice(0, -1).map(({ text }) => text);
  }

  // The first was written by the first release.
  it.each(["every-kind", "every-kind-2"])("open whole, and convert: %s", async (fixture) => {
    expect(await logWith(fixture)).toEqual(expectedOf(source));
  });

  it("can be erased and saved again on a chip that the first release filled", async () => {
    expect(await logWith("full")).toEqual(["false true 7600", "true true true 7600"]);
  });
});

it("leaves alone a file that is not open yet, even if its name is computed, but not another game's", async () => {
  // The first run saves two files. The second fills the chip with a third before it opens them.
  const { romPath } = await buildProgram(`import { SaveFile } from "cartwright";
    class World { tiles: Uint8Array = new Uint8Array(4900); }
    const open = (name: string): SaveFile<World> => new SaveFile<World>(name);
    const run = load<u8>(0x080000bc);
    const file = open(\`profile \${run}\`);
    let slots = 0;
    if (run == 0) open("options").save(new World());
    else while (file.save(new World(), slots)) slots++;
    console.log(slots, file.save(new World()), open("options").load() != null, open(\`profile \${run & 2}\`).load() != null);`);
  const memory = Buffer.alloc(32 << 10, 0xff);
  const play = async (run: number, title: string) => {
    const rom = readFileSync(romPath).fill(run, 0xbc, 0xbd).fill(title, 0xa0, 0xac);
    const folder = folderWith({ rom, sav: memory });
    const gba = await Emulator.start(path.join(folder, "rom"), {
      picture: false,
      saveFile: path.join(folder, "sav"),
      allow: ["header"],
    });
    const { text } = await gba.runUntilLog("", 2000).finally(() => gba.close());
    return { text, after: afterWrites(memory, gba.saveWrites) };
  };
  memory.set((await play(0, "A")).after);
  // Five saves of ten blocks fit, with room to rewrite one.
  expect((await play(1, "A")).text).toBe("3 true true true");
  expect((await play(1, "B")).text).toBe("4 true true false");
});

it("draws no warning, and needs no stack for recursion", async () => {
  const { diagnostics, elfPath } = await buildProgram(`import { SaveFile } from "cartwright";
    class Score { points = 0; next: Score | null = null; }
    class Records { best: Score = new Score(); }
    const file = new SaveFile<Records>("test");
    file.save(file.load() ?? new Records());`);
  expect(diagnostics).toEqual([]);
  expect(readFileSync(path.join(path.dirname(elfPath), "game.c"), "utf8")).not.toMatch(/checkStack\w*\(/);
});

it("names each field that cannot be saved", async () => {
  const source = `import { SaveFile, Sprite } from "cartwright";
    class Item { price = 1; }
    class Wand extends Item { spell: () => void = () => {}; }
    class Unused extends Item { spell: () => void = () => {}; }
    class Bag { items: Item[] = [new Wand()]; }
    class Hero { pictures: Map<string, Sprite> = new Map<string, Sprite>(); }
    class Party { heroes: Hero[] = []; }
    new SaveFile<Party>("party").save(new Party());
    new SaveFile<Bag>("bag").save(new Bag());
    new SaveFile<{ pay: i32; "on use"?: () => void }>("deal").save({
      pay: 1,
      "on use": () => {},
    });
    type Nest = i32 | Nest[];
    class Heap { nest: Nest = [1, [2]]; }
    new SaveFile<Heap>("heap").save(new Heap());`;
  await expect(buildProgram(source)).rejects.toMatchObject({
    diagnostics: [
      {
        message: "The field pictures cannot be saved, as it holds an object of the class Sprite",
        location: { line: 6 },
      },
      { message: "The field on use cannot be saved, as it holds a function", location: { line: 10 } },
      { message: expect.stringContaining("nest cannot be saved, as its type holds itself"), location: { line: 15 } },
      {
        message: "The field spell cannot be saved, as it holds a function",
        fix: expect.stringContaining("Wand extends Item"),
        location: { line: 3 },
      },
    ],
  });
});
