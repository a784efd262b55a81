import { readFileSync } from "node:fs";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import { beforeAll, describe, expect, it } from "vitest";
import { Emulator } from "../../tools/emulator/emulator.ts";
import { buildProgram, runProgram } from "../support/rom.ts";
import { scratchFolders } from "../support/scratch.ts";

const folderWith = scratchFolders();
const read = (...parts: string[]) => readFileSync(path.join(import.meta.dirname, ...parts));

/** Each program has, after each line that logs, a comment with what it must log. */
function expectedOf(source: string): string[] {
  return [...source.matchAll(/^\s*\/\/ > (.*)$/gm)].map(([, line]) => line);
}

it.each(["round-trip", "updates"])("%s", async (name) => {
  const source = read("programs", `${name}.ts`).toString();
  expect(await runProgram(source, { stress: true, maxFrames: 60_000 })).toEqual(expectedOf(source));
});

describe("saves that the first release wrote", () => {
  const source = read("programs", "format-1.ts").toString();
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

  it("open whole, and convert", async () => {
    expect(await logWith("every-kind")).toEqual(expectedOf(source));
  });

  it("can be erased and saved again on a chip that they fill", async () => {
    expect(await logWith("full")).toEqual(["false true 7600", "true true true 7600"]);
  });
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
    new SaveFile<Bag>("bag").save(new Bag());`;
  await expect(buildProgram(source)).rejects.toMatchObject({
    diagnostics: [
      { message: expect.stringContaining("The field pictures cannot be saved"), location: { line: 6 } },
      {
        message: "The field spell cannot be saved, as its type is () => void",
        fix: expect.stringContaining("Wand extends Item"),
        location: { line: 3 },
      },
    ],
  });
});
