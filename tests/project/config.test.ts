import path from "node:path";
import { expect, test } from "vitest";
import { DiagnosticError } from "../../tools/diagnostics/diagnostic.ts";
import { readConfig } from "../../tools/project/config.ts";
import { openProject } from "../../tools/project/project.ts";
import { scratchFolders } from "../support/scratch.ts";

const scratch = scratchFolders();

function problemsIn(text: string | Uint8Array) {
  try {
    readConfig(scratch({ "cartwright.json": text }));
  } catch (error) {
    if (!(error instanceof DiagnosticError)) throw error;
    return error.diagnostics.map(
      ({ location, message, fix }) => `${location?.line}:${location?.column} ${message} ${fix}`,
    );
  }
  return [];
}

test("a file with a byte order mark and CRLF reads like a clean one", () => {
  const root = scratch({ "cartwright.json": '\ufeff{\r\n"title": "Sky Hop",\r\n"compiler": "arm"\r\n}\r\n' });
  expect(readConfig(root)).toEqual({ title: "SKY HOP", compiler: path.join(root, "arm") });
});

test("comments and a last comma pass, as in data files", () => {
  const root = scratch({
    "cartwright.json": '{ // Its name.\n/* Short. */ "title": "A//B", "assets": { "**/*.png": {}, },\n}',
  });
  expect(readConfig(root)).toEqual({ title: "A//B", assets: { "**/*.png": {} } });
});

test.each([
  ['{\r\n  "title": "A"\r\n  "gameCode": "2AAA"\r\n}', /^3:3 .*not valid JSON: comma expected/],
  ['{ "compiler": "C:\\devkitPro" }', /^1:15 .*invalid escape character/],
  ["", /^1:1 .*not valid JSON/],
  [Buffer.from("\ufeff{}", "utf16le"), /^1:1 .*UTF-8/],
  ["[]", /^1:1 .*expected object/],
  ['{\n  "titel": "A"\n}', /^2:3 Unknown key "titel" Did you mean "title"\?/],
  ['{ "optimise": true }', /^1:3 .*The keys here are title, gameCode, /],
  ['{ "assets": { "a.png": {\n"framesize": [8, 8] } } }', /^2:1 .*Did you mean "frameSize"\?/],
  ['{ "title": "A",\n"title": "B" }', /^2:1 The key "title" appears twice/],
  ['{ "title": "THIRTEEN LONG" }', /^1:12 "title" .*at most 12/],
  ['{ "title": "Café" }', /"title" .*ASCII/],
  ['{ "title": 7 }', /"title" .*expected string/],
  ['{ "gameCode": "2ab" }', /"gameCode" .*four capitals or digits/],
  ['{ "gameCode": "2SKY", "save": "flash64k" }', /"gameCode" .*"flash64k" needs 3/],
  ['{ "gameCode": "FROG" }', /"gameCode" .*wrong save chip/],
])("%j is refused at its place", (text, problem) => {
  expect(problemsIn(text)).toEqual([expect.stringMatching(problem)]);
});

test.each([
  [{ "cartwright.json": '{ "title": "Mine" }', "package.json": '{ "name": "other" }' }, "MINE"],
  [{ "package.json": '\ufeff{ "name": "@team/super-sky-hopper" }' }, "SUPER SKY HO"],
  [{}, "GAME"],
])("the title of %j is %s, whatever the folder is called", (files, title) => {
  expect(openProject(scratch({ "src/main.ts": "", ...files })).header).toEqual({ title, gameCode: "2CWE" });
});

test.each([
  ["café_racer.ts", "CAFE RACER"],
  ["игра.ts", "GAME"],
])("the lone file %s is titled %s", (name, title) => {
  const project = openProject(path.join(scratch({ [name]: "" }), name));
  expect(project).toMatchObject({ isLoneFile: true, header: { title } });
});

test("a file in a project's src/ is built with that project", () => {
  const root = scratch({ "src/demo.ts": "", "cartwright.json": '{ "gameCode": "2ABC" }' });
  expect(openProject(path.join(root, "src/demo.ts"))).toMatchObject({
    root,
    header: { gameCode: "2ABC" },
    defaultRomPath: path.join(root, "build/demo.gba"),
  });
});

test.each([
  ["gone", "does not exist"],
  ["notes.txt", "is not an AssemblyScript file"],
  ["src", "is not a Cartwright project"],
])("%s cannot be built", (name, message) => {
  expect(() => openProject(path.join(scratch({ "notes.txt": "", "src/main.ts": "" }), name))).toThrow(message);
});
