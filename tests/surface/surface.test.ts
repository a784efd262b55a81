import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { surfaceListing } from "../../scripts/surface/listing.ts";
import { readModules } from "../../scripts/surface/modules.ts";
import { apiReference } from "../../scripts/surface/reference.ts";
import { brokenPromises, readPromises } from "../../scripts/surface/released.ts";

const read = (file: string) => readFileSync(new URL(`../../${file}`, import.meta.url), "utf8");
const modules = readModules();
const listed = read("surface.txt").split("\n");
const present = (await surfaceListing(modules)).split("\n");

const promises = readPromises();

test("nothing that was released has left the public surface or changed, unexplained", () => {
  expect(brokenPromises(present.join("\n"), promises)).toEqual([]);
});

test("the released list is that of version 0.1.0", () => {
  expect(createHash("sha256").update(promises.released.join("\n")).digest("hex")).toBe(
    "198187a104ce82bb95de170b4635298874b425c0dca9f0d088baa3532aca3c56",
  );
});

test.each([
  ["cartwright  Animator { restart(): void }", "restart"],
  ["cartwright  Animator { readonly done: boolean }", "done"],
  ["cartwright  export function atan2(y: Fixed, x: Fixed): Fixed", "atan2"],
  ["command  build -o --out FILE.gba", "--out"],
  ['cartwright.json  assets.*.reduceTiles {"type":"boolean"}', "reduceTiles"],
])("%s cannot go unless the changelog says so", (line, name) => {
  const { released } = promises;
  const without = released.filter((other) => other !== line).join("\n");
  const check = (changed: string[], changelog: string) => brokenPromises(without, { released, changed, changelog });
  expect(check([], `\`${name}\``)).toEqual([expect.stringContaining("Put this back")]);
  expect(check([line], `${name}, \`other\``)).toEqual([expect.stringContaining(`\`${name}\` has gone`)]);
  expect(check([line], `For \`x ${name}\`, write \`y\`.`)).toEqual([]);
});

test("a signature that grows needs only its explanation", () => {
  const line = "cartwright  Animator { restart(): void }";
  const grown = line.replace("()", "(time: i32 = 0)");
  expect(brokenPromises(grown, { released: [line], changed: [], changelog: "" })).toHaveLength(1);
  expect(brokenPromises(grown, { released: [line], changed: [line], changelog: "" })).toEqual([]);
  expect(brokenPromises(line, { released: [line], changed: [line], changelog: "" })).toHaveLength(1);
});

test("surface.txt lists nothing that is not there", () => {
  const gone = listed.filter((line) => !present.includes(line));
  expect(gone, "Run `make surface`").toEqual([]);
});

test("nothing has joined the public surface by accident", () => {
  const added = present.filter((line) => !listed.includes(line));
  expect(added, "Mark these @internal, or run `make surface` to keep them for ever").toEqual([]);
});

test("the API reference is current", () => {
  expect(read("docs/reference/api.md") === apiReference(modules), "Run `make surface`").toBe(true);
});

test("every export is explained", () => {
  const exports = modules.flatMap((module) => module.exports);
  const explained = new Set(exports.filter(({ doc }) => doc).map(({ name }) => name));
  expect(exports.map(({ name }) => name).filter((name) => !explained.has(name))).toEqual([]);
});
