import { expect, test } from "vitest";
import { type ProgramOptions, runProgram } from "../support/rom.ts";
import { expectSameLog, programText, runUnderNode } from "./compare.ts";

const STRESS = { stress: true };
const DEBUG = { debug: true };

/** Programs share a ROM, since building is what takes the time. */
const ROMS: [programs: string[], builds: ProgramOptions[]][] = [
  [["integers"], [STRESS]],
  [["floats"], [STRESS]],
  [["strings"], [STRESS]],
  [["arrays", "maps"], [STRESS]],
  [["typed-arrays", "memory"], [STRESS]],
  [
    ["classes", "functions"],
    [STRESS, DEBUG],
  ],
  // What one program does with pointers can make the optimiser cautious with the other's.
  [["constants"], [STRESS]],
  [["regressions"], [STRESS]],
];

test.for(ROMS)("%s log the same on the console as under Node", async ([programs, builds]) => {
  const files = Object.fromEntries([...programs, "digest"].map((name) => [`${name}.ts`, programText(`${name}.ts`)]));
  await expectSameLog(programs.map((name) => `import "./${name}";`).join("\n"), files, builds);
});

test("AssemblyScript that means the same as TypeScript also logs the same as a game's own files", async () => {
  const names = ["functions", "constants", "maps"];
  const files = Object.fromEntries([...names, "digest"].map((name) => [`${name}.ts`, programText(`${name}.ts`)]));
  const source = names.map((name) => `import "./${name}";`).join("\n");
  expect(await runProgram(source, { files, maxFrames: 60_000 })).toEqual(await runUnderNode(source, files));
});
