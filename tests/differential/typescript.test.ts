import path from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { logOfNode } from "../support/node-oracle.ts";
import { programsIn, runPrograms } from "../support/rom.ts";

const PROGRAMS = Object.entries(programsIn(path.join(import.meta.dirname, "typescript")));
const ROM_COUNT = 3;
const ROMS = Array.from({ length: ROM_COUNT }, (_, rom) => PROGRAMS.filter((_, index) => index % ROM_COUNT === rom));

test("classes mean the same within a function", async () => {
  const wrapped = PROGRAMS.filter(([name]) => /^(members|errors|subclassed-collections)$/.test(name)).map(
    ([name, source]) => [name, `function main() {\n${source.replace("export {};", "")}\n}\nmain();`],
  );
  const logs = await runPrograms(Object.fromEntries(wrapped));
  for (const [name, source] of wrapped) expect(logs[name]).toEqual(await logOfNode(source));
});

describe.each(ROMS.map((programs) => ({ programs })))("ROM %#", ({ programs }) => {
  let logs: Record<string, string[]>;
  beforeAll(async () => {
    logs = await runPrograms(Object.fromEntries(programs), { stress: true });
  });

  test.each(programs)("%s logs on the console what it logs in Node", async (name, source) => {
    const expected = await logOfNode(source);
    expect(expected).not.toEqual([]);
    expect(logs[name]).toEqual(expected);
  });
});
