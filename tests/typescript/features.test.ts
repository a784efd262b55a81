import { readFileSync } from "node:fs";
import path from "node:path";
import { beforeAll, expect, test } from "vitest";
import { typeErrors } from "../assets/type-errors.ts";
import { logOfNode } from "../support/node-oracle.ts";
import { programsIn, runProgram, runPrograms } from "../support/rom.ts";
import { scratchFolders } from "../support/scratch.ts";
import { OWN_PROGRAMS, PROGRAMS, SHARED } from "./programs.ts";

const FAULTS_FOLDER = path.join(import.meta.dirname, "faults");
const FAULTS = programsIn(FAULTS_FOLDER);
const sources = { ...PROGRAMS, ...Object.fromEntries(OWN_PROGRAMS.map(([name, source]) => [name, source])) };
let logs: Record<string, string[]>;

beforeAll(async () => {
  // The collector runs at every allocation, so a value that only a hidden variable holds must be seen by it.
  logs = await runPrograms({ ...sources, ...FAULTS }, { files: { "shared.ts": SHARED }, stress: true });
}, 240_000);

test.each(Object.keys(PROGRAMS))("%s logs on the console what it logs in Node", async (name) => {
  const lines = await logOfNode(PROGRAMS[name], SHARED);
  expect(lines).not.toEqual([]);
  expect(logs[name]).toEqual(lines);
});

test.each(OWN_PROGRAMS)("%s gives what the manual says", (name, _, expected) => {
  expect(logs[name]).toEqual(expected);
});

test.each(Object.keys(FAULTS))("%s gives the log beside it", (name) => {
  expect(logs[name]).toEqual(
    readFileSync(path.join(FAULTS_FOLDER, `${name}.txt`), "utf8")
      .trimEnd()
      .split("\n"),
  );
});

test("a map's keys and values are arrays wherever a game takes them for arrays", async () => {
  const source = `
    const map = new Map<string, i32>().set("a", 1).set("b", 2);
    function names() { return map.keys(); }
    function size<T>(items: T): i32 { return items.length; }
    const before = map.keys();
    map.set("c", 3);
    console.log(names().length, names()[1], size(map.keys()), before.length, map.values().join("+"), map.keys());`;
  expect(await runProgram(source)).toEqual(["3 b 3 2 1+2+3 [ 'a', 'b', 'c' ]"]);
});

test("an editor finds no fault in any of them", () => {
  const files = Object.entries({ ...sources, shared: SHARED }).map(([name, source]) => [`${name}.ts`, source]);
  const errors = typeErrors(scratchFolders()(), Object.fromEntries(files));
  const found = errors.flatMap((messages, index) => messages.map((message) => `${files[index][0]}: ${message}`));
  // Strict TypeScript asks for the result type of a recursive function, wherever it runs.
  expect(found.filter((message) => !message.includes("implicitly has return type"))).toEqual([]);
});
