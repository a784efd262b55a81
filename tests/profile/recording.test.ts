import { readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { build } from "../../tools/build.ts";
import { planPlacement } from "../../tools/compiler/backend/placement.ts";
import type { RecordedWork } from "../../tools/compiler/backend/recorded-work.ts";
import { compileSource } from "../../tools/compiler/frontend/compile-source.ts";
import { Reachable } from "../../tools/compiler/ir/reachable.ts";
import { optimise } from "../../tools/compiler/passes/optimise.ts";
import { Emulator } from "../../tools/emulator/emulator.ts";
import { type ProfiledGame, profileGame } from "../../tools/profile/profile-game.ts";
import { functionCosts, meanCycles, playedFrames } from "../../tools/profile/profile.ts";
import { formatRecording, readRecording, recordingPath } from "../../tools/project/recording-file.ts";
import { openProject } from "../../tools/project/project.ts";
import { scratchFolders } from "../support/scratch.ts";

const FORMAT_1 = path.join(import.meta.dirname, "fixtures", "format-1.json");
const scratch = scratchFolders();

const steps = (count: number, salt: number) =>
  Array.from(
    { length: count },
    (_, index) => `v = (v ^ (v >>> ${(index % 13) + 2})) + (v << ${(index % 5) + 1}) + ${(salt + index) % 256};`,
  ).join(" ");
const nest = (depth: number, bound: string, body: string): string =>
  depth === 0 ? body : `for (let i${depth} = 0; i${depth} < ${bound}; i${depth}++) { ${nest(depth - 1, bound, body)} }`;
const routine = (name: string, loops: string) => `function ${name}(): void { let v = seed; ${loops} seed = v; }`;
const MENUS = [0, 1, 2, 3, 4, 5, 6, 7];

// The menus look busy, and the single loop of `simulate` does not. Recursion's stack leaves IWRAM room for only some.
const MAIN = `import { Button, input, screen } from "cartwright";
let seed = 1;
let rows = 0;
let bosses = 0;
${MENUS.map((index) => routine(`menu${index}`, nest(2, "rows", steps(40, 1000 * index)))).join("\n")}
${routine("boss", nest(4, "bosses", steps(20, 77)))}
${routine("simulate", nest(1, "500", steps(40, 5)))}
function depth(n: i32): i32 { return n < 2 ? n : depth(n - 1) ^ depth(n >> 1); }
depth(seed & 7);
while (true) {
  rows = input.held(Button.Start) ? 2 : 0;
  bosses = input.held(Button.B) ? 5 : 0;
  ${MENUS.map((index) => `menu${index}();`).join(" ")}
  if (bosses > 0) boss();
  else simulate();
  screen.commit();
}
`;

describe("a game whose busy code the compiler guesses wrong", () => {
  const root = scratch({
    "src/main.ts": MAIN,
    "cartwright.json": '{ "stackKiB": 22 }',
    "cartwright.profile.json": "<<<<<<< HEAD",
  });
  const record = () => profileGame(openProject(root), { steps: [], frames: 20, record: true });
  let game: ProfiledGame;
  beforeAll(async () => void (game = await record()));

  async function cyclesOfBuild(...buttons: "B"[]) {
    const { romPath, cached } = await build({ input: root });
    const gba = await Emulator.start(romPath, { picture: false });
    gba.hold(...buttons);
    const frames = await gba.runFrames(10);
    await gba.close();
    return { cached, ...frames[9] };
  }

  test("is faster once it has been recorded, and `build` finds the recording by itself", async () => {
    const [before, after] = [game.recorded!.unguided, game.profile];
    const simulate = [before, after].map((profile) => functionCosts(profile, playedFrames(profile))[0]);
    expect(simulate).toMatchObject([
      { name: "simulate", memory: "ROM" },
      { name: "simulate", memory: "IWRAM" },
    ]);
    expect(meanCycles(after, playedFrames(after))).toBeLessThan(0.65 * meanCycles(before, playedFrames(before)));
    expect(await cyclesOfBuild()).toEqual({ cached: true, missed: false, busyCycles: after.frames[9].busyCycles });
  });

  test("keeps fast what the recording never reached", async () => {
    expect(readFileSync(recordingPath(root), "utf8")).not.toContain("boss");
    const { profile } = await profileGame(openProject(root), {
      steps: [{ kind: "hold", frames: 10, buttons: ["B"], location: { file: "" } }],
    });
    expect(functionCosts(profile, playedFrames(profile))[0]).toMatchObject({ name: "boss", memory: "IWRAM" });
  });

  test("gets the same file when it is recorded again", async () => {
    const first = readFileSync(recordingPath(root), "utf8");
    expect(first).toMatch(/"src\/main.ts": \{\n[^}]* "simulate": \d+00,?\n/);
    await record();
    expect(readFileSync(recordingPath(root), "utf8")).toBe(first);
  });

  test("is not built from the cache when the file has changed", async () => {
    writeFileSync(recordingPath(root), '{ "format": 2 }');
    await expect(build({ input: root })).rejects.toThrow("format 2, from a newer Cartwright");
    rmSync(recordingPath(root));
  });

  test("is placed by a recording of format 1, and by the guess wherever one is stale", async () => {
    const { program } = await compileSource({ entry: path.join(root, "src", "main.ts"), root, symbols: [] });
    optimise(program, false);
    const placed = (recording?: RecordedWork) =>
      [...planPlacement(program, new Reachable(program), recording)(4000).routines].map(({ name }) => name).sort();
    const withCounts = (name: string, ...counts: number[]) => new Map([["src/main.ts", new Map([[name, counts]])]]);

    expect(placed()).not.toContain("src/main/simulate");
    expect(placed(readRecording(FORMAT_1))).toContain("src/main/simulate");
    expect(placed(withCounts("renamed", 60_000))).toEqual(placed());
    // Too little to be worth another's place.
    expect(placed(withCounts("simulate", 3))).toEqual(placed());
    // It was in three parts then.
    expect(placed(withCounts("simulate", 0, 0, 60_000))).toContain("src/main/simulate");
  });
});

describe("a recording's file", () => {
  const read = (text: string) => readRecording(path.join(scratch({ "file.json": text }), "file.json"));
  const text = readFileSync(FORMAT_1, "utf8");

  test("of format 1 opens, however an editor or git has saved it", () => {
    const work = readRecording(FORMAT_1)!;
    expect(work.get("src/main.ts")).toEqual(
      new Map([
        ["simulate", [61_000]],
        ["top level", [0, 52]],
      ]),
    );
    expect(read(formatRecording(work))).toEqual(work);
    expect(read(`\uFEFF${text.replaceAll("\n", "\r\n")}`)).toEqual(work);
  });

  test.each([
    ["", "not valid JSON"],
    [text.slice(0, 90), "not valid JSON"],
    [text.replace('"simulate"', '<<<<<<< HEAD\n"simulate"'), "not valid JSON"],
    ["[]", "The file's content is not valid"],
    ['{ "format": 1 }', '"instructionsPerFrame" is not valid'],
    [text.replace("61000", "-1"), "simulate"],
    [text.replace("61000", '"many"'), "simulate"],
    ['{ "format": 2, "other": 1 }', "format 2, from a newer Cartwright"],
  ])("that is damaged or too new is refused, with the cure (%#)", (damaged, message) => {
    const diagnostic = { message: expect.stringContaining(message), fix: expect.stringContaining("profile --record") };
    expect(() => read(damaged)).toThrow(
      expect.objectContaining({ diagnostics: [expect.objectContaining(diagnostic)] }),
    );
  });
});
