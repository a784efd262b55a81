import path from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { logOfNode } from "../support/node-oracle.ts";
import { programsIn, runPrograms } from "../support/rom.ts";

const PROGRAMS = Object.entries(programsIn(path.join(import.meta.dirname, "typescript")));
const ROM_COUNT = 3;
const ROMS = Array.from({ length: ROM_COUNT }, (_, rom) => PROGRAMS.filter((_, index) => index % ROM_COUNT === rom));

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
