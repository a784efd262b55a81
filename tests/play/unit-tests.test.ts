import { readdirSync } from "node:fs";
import path from "node:path";
import { beforeAll, expect, test } from "vitest";
import { testCommand } from "../../tools/cli/test-command.ts";
import type { TestResult } from "../../tools/testing/test-result.ts";
import { onlyDeclares } from "../../tools/testing/unit/isolation.ts";
import { typeErrors } from "../assets/type-errors.ts";
import { scratchFolders } from "../support/scratch.ts";
import { runInProcess } from "./command.ts";

const BAG = (worth: number) =>
  `Bag { owner: null, weight: 1.5, pockets: Map { "left" => [Coin { worth: ${worth} }], "right" => [] } }`;

const THINGS = `import { Fixed } from "cartwright";
export abstract class Thing { toString(): string { return "a thing"; } }
export class Coin extends Thing { constructor(private worth: i32) { super(); } }
export class Gem extends Thing { constructor(public worth: i32) { super(); } }
class Bag { owner: string | null = null; weight: Fixed = 1.5; pockets: Map<string, Thing[]> = new Map<string, Thing[]>(); }
export function bag(worth: i32, isRightFirst: boolean = false): Bag {
  const made = new Bag();
  if (isRightFirst) made.pockets.set("right", []);
  made.pockets.set("left", [new Coin(worth)]);
  made.pockets.set("right", []);
  return made;
}
export function setOf<T>(members: T[]): Set<T> { const set = new Set<T>(); for (const member of members) set.add(member); return set; }
class Link { constructor(public id: i32, public next: Link | null) {} }
export function ring(id: i32): Link { const link = new Link(id, null); link.next = link; return link; }
export function chain(last: i32): Link { let link = new Link(last, null); for (let i = 0; i < 400; i++) link = new Link(i, link); return link; }
export class Kinds { a: f64 = NaN; b: i64 = 1 << 40; c: boolean = true; d: (id: i32) => Link = ring; e: ArrayBuffer = new ArrayBuffer(3); }`;

/** A check that must fail, with the expected and actual values that it must show. */
const LITERALS = [
  'function quest(step: i32 | undefined): { name: string; step?: i32 } { return { name: "cave", step }; }',
  "type Answer = i32 | string | { said: string } | (boolean | number | undefined)[] | Thing | undefined | null;",
  'function answer(index: i32): Answer { const all: Answer[] = [7, { said: "yes" }, [true, 0.5], undefined, new Coin(1)]; return all[index]; }',
  "function counts(key: string): Record<string, i32> { const all: Record<string, i32> = {}; all[key] = 1; return all; }",
].join(" ");

const FAILURES = [
  ["expect(half).toBe(2.25)", "2.25", "0.5"],
  ["expect(half).not.toBe(0.5)", "not 0.5", "0.5"],
  ["expect(total > 0).toBe(true)", "true", "false"],
  ['expect("a\\nя").toEqual("b".repeat(300))', `"${"b".repeat(300)}"`, '"a\\nя"'],
  ["expect([[1], [2, 3]]).toEqual([[1], [2, 4]])", "[[1], [2, 4]]", "[[1], [2, 3]]"],
  ["expect([1]).toEqual([1, 2])", "[1, 2]", "[1]"],
  ["expect(new Vector(1, half)).toEqual(new Vector(1, 2))", "Vector { x: 1, y: 2 }", "Vector { x: 1, y: 0.5 }"],
  ["expect(new Coin(1)).toEqual(new Coin(2))", "Coin { worth: 2 }", "Coin { worth: 1 }"],
  ["expect<Thing>(new Coin(1)).toEqual(new Gem(1))", "Gem { worth: 1 }", "Coin { worth: 1 }"],
  ["expect(bag(1)).toEqual(bag(2))", BAG(2), BAG(1)],
  ["expect(bag(1)).not.toEqual(bag(1))", `not ${BAG(1)}`, BAG(1)],
  ["expect(setOf([1, 2])).toEqual(setOf([1, 3]))", "Set { 1, 3 }", "Set { 1, 2 }"],
  ['expect(quest(1)).toEqual({ name: "cave" })', '{ name: "cave" }', '{ name: "cave", step: 1 }'],
  ['expect(answer(0)).toEqual("7")', '"7"', "7"],
  ["expect(answer(2)).toEqual([undefined, 0.5])", "[undefined, 0.5]", "[true, 0.5]"],
  ['expect(counts("bat")).toEqual({ rat: 1 })', "{ rat: 1 }", "{ bat: 1 }"],
  ["expect(ring(1)).toEqual(ring(2))", "Link { id: 2, next: [Circular] }", "Link { id: 1, next: [Circular] }"],
  [
    "expect(data.items[0]).toEqual(data.items[1])",
    expect.stringContaining('name: "axe"'),
    expect.stringContaining('name: "bow"'),
  ],
  ["expect(3).toBeGreaterThan(3)", "> 3", "3"],
  ["expect(2).toBeGreaterThanOrEqual(3)", ">= 3", "2"],
  ["expect(3).toBeLessThan(3)", "< 3", "3"],
  ["expect(4).toBeLessThanOrEqual(3)", "<= 3", "4"],
  ["expect(half).toBeCloseTo(0.625, 1)", "0.625, to 1 decimals", "0.5"],
  ["expect([1]).toContain(2)", "containing 2", "[1]"],
  ["expect(nameOf(1)).toBeNull()", "null", '"one"'],
  ["expect(nameOf(0)).toBeTruthy()", "truthy", "null"],
  ["expect(1).toBeFalsy()", "falsy", "1"],
];
const IMPORTS = `import { expect, test } from "cartwright/test";`;

const scratch = scratchFolders();
const root = scratch({
  "src/main.ts": "while (true) {}",
  "assets/data/rules.json": '{ "lives": 3 }',
  "src/score.ts": `export let total = 0;
export function add(points: i32): void { total += points; }
export function pick(list: i32[], at: i32): i32 {
  return list[at];
}
export function nameOf(count: i32): string | null { return count == 1 ? "one" : null; }`,
  "assets/data/items.json":
    '[{ "name": "bow", "uses": [1] }, { "name": "axe", "uses": [1] }, { "name": "bow", "uses": [1] }]',
  "src/things.ts": THINGS,
  "src/checks.test.ts": `${IMPORTS} import { Fixed, Vector } from "cartwright"; import { data } from "./assets"; import { Coin, Gem, Kinds, Thing, bag, chain, ring, setOf } from "./things";
import { nameOf, total } from "./score"; const half: Fixed = 0.5; ${LITERALS}
${FAILURES.map(([check], index) => `test("${index}", () => { ${check}; });`).join("\n")}
test("all that holds", () => {
  expect(half).toBe(0.5); expect(half).toBeCloseTo(0.53, 1); expect([[1], [2]]).toEqual([[1], [2]]);
  expect(3).toBeGreaterThan(2); expect(3).toBeGreaterThanOrEqual(3); expect(3).toBeLessThanOrEqual(3);
  expect(2).toBeLessThan(3); expect([1]).toContain(1); expect(nameOf(1)).toContain("ne"); expect([1]).not.toBe([1]);
  expect(nameOf(0)).toBeNull(); expect(nameOf(1)).not.toEqual(null); expect(0).toBeFalsy(); expect(1).toBeTruthy();
  expect(new Vector(1, 2)).toEqual(new Vector(1, 2)); expect(bag(1)).toEqual(bag(1, true)); expect(ring(1)).toEqual(ring(1));
  expect(setOf([new Gem(1), new Gem(2)])).toEqual(setOf([new Gem(2), new Gem(1)])); expect(new Kinds()).toEqual(new Kinds());
  expect(setOf([new Gem(1), new Gem(1)])).not.toEqual(setOf([new Gem(2), new Gem(1)]));
  expect(quest(undefined)).toEqual({ name: "cave" }); expect(quest(2)).toEqual({ step: 2, name: "cave" });
  expect(answer(0)).toEqual(7); expect(answer(0)).toBe(7); expect(answer(1)).toEqual({ said: "yes" }); expect(answer(2)).toEqual([true, 0.5]);
  expect(answer(3)).toBe(undefined); expect(answer(3)).not.toEqual(null); expect(counts("bat")).toEqual({ bat: 1 });
  expect({ share: total / 1.5 }).toEqual({ share: 0 }); expect(answer(4)).toEqual(new Coin(1)); expect(answer(4)).not.toEqual(new Gem(1));
  expect(chain(1)).toEqual(chain(1)); expect(chain(1)).not.toEqual(chain(2));
  expect(new Uint8Array(900)).toEqual(new Uint8Array(900)); expect(data.items[0]).toEqual(data.items[2]);
});`,
  "src/счёт и очки/endings.test.ts": `\ufeff${IMPORTS}
import { data } from "../assets"; import { add, pick, total } from "../score";
test("adds", () => { add(data.rules.lives); expect(total).toBe(3); });
test("crashes", () => {
  console.log("before");
  pick([1], 4);
});
test("hangs", () => {
  while (total == 0) add(0);
});
test("faults", () => {
  store<u8>(0x05000000, 1);
});
test("starts afresh ✓", () => { expect(total).toBe(0); });
for (let points = 1; points <= 2; points++) test("adds " + points, () => { add(points); expect(total).toBe(points); });
`.replaceAll("\n", "\r\n"),
  "src/a-meddler.test.ts": `${IMPORTS} import { add, total } from "./score";
add(100);
test("sees its own top level", () => { expect(total).toBe(100); });
import "./main";`,
  "src/broken.test.ts": `${IMPORTS}\ntest("a", () => { expect(1).toBe(; });`,
  "src/empty.test.ts": "",
});

let report: { tests: TestResult[] };
let tests: TestResult[];
const named = (name: string) => tests.find((result) => result.name === name)!;
const at = (file: string, line: number) => ({ location: { file: path.join(root, file), line } });

beforeAll(async () => {
  const { status, stdout } = await runInProcess(testCommand, [root, "--json", "--timeout", "2"]);
  report = { status, ...JSON.parse(stdout) };
  tests = report.tests;
});

test("the report counts the tests, and the command fails", () => {
  expect(report).toMatchObject({ status: 1, ok: false, passed: 5, failed: FAILURES.length + 6, diagnostics: [] });
});

test.each(FAILURES.map((row, index) => [...row, index] as const))("%s fails", (check, expected, actual, index) => {
  const diagnostics = [{ location: { line: 3 + Number(index), lineText: expect.stringContaining(String(check)) } }];
  expect(named(`${index}`)).toMatchObject({ ok: false, file: "src/checks.test.ts", expected, actual, diagnostics });
});

test("toEqual says where two objects first differ", () => {
  const { diagnostics } = named(`${FAILURES.findIndex(([check]) => check === "expect(bag(1)).toEqual(bag(2))")}`);
  expect(diagnostics[0].fix).toContain('They first differ at .pockets.get("left")[0].worth.');
});

test("tests use the game's modules and assets, and see no state but their own", () => {
  const passed = tests.filter(({ ok }) => ok).map(({ name }) => name);
  expect(passed).toEqual(["all that holds", "adds", "starts afresh ✓", "adds 1", "adds 2"]);
});

test("a crash, a hang or a fault fails its own test, at its line", () => {
  const file = "src/счёт и очки/endings.test.ts";
  const crash = { message: expect.stringContaining("index is 4"), fix: `called from ${file}:6` };
  expect(named("crashes")).toMatchObject({ log: ["before"], diagnostics: [{ ...crash, ...at("src/score.ts", 4) }] });
  const [hang] = named("hangs").diagnostics;
  expect(hang.message).toContain("did not finish in 120 frames");
  expect(hang.location!.lineText).toContain("add(");
  expect(named("faults").diagnostics).toMatchObject([at(file, 12)]);
});

test("a file that is broken, empty or imports the game's loop fails alone", () => {
  expect(tests.filter(({ name }) => name === undefined)).toMatchObject([
    { file: "src/empty.test.ts", diagnostics: [{ message: "This file has no tests" }] },
    {
      file: "src/a-meddler.test.ts",
      diagnostics: [{ fix: expect.stringContaining("main.ts"), ...at("src/main.ts", 1) }],
    },
    { file: "src/broken.test.ts", diagnostics: [at("src/broken.test.ts", 2)] },
  ]);
  // One for the meddler, and one for all the rest.
  expect(readdirSync(path.join(root, "build/unit-tests")).filter((name) => name.endsWith(".gba"))).toHaveLength(2);
});

test("--filter chooses tests, and a failure is printed with a code frame", async () => {
  const { stdout, stderr } = await runInProcess(testCommand, [root, "--filter", "CRASH", "--timeout", "0.1"]);
  expect(stdout).toContain("src/счёт и очки/endings.test.ts\n  FAIL  crashes\n");
  expect(stdout).not.toContain("adds");
  expect(stderr).toContain("4 │   return list[at];");
});

test.each([
  ['const a = [1, 2 * 3]; let b = a[0] >= 1; test("a", () => { b = f(); });', true],
  ["class A { list = new Array<i32>(); m(): void { f(); } } function f(): void { n++; }", true],
  ["setUp();", false],
  ["const enemy = new Enemy();", false],
  ["test(nextName(), () => {});", false],
  ["class A { static id = next(); }", false],
  ["world.gravity = 0;", false],
  ["world.gravity >>= 1;", false],
  ["world.level ??= first;", false],
  ["world.count++;", false],
  ["for (let i = 0; i < 3; i++) world.count += i;", false],
  ['for (let i = 0; i < 3; i++) test("a" + i, () => {});', true],
  ['import "./set-up";', false],
])("%s can share a ROM: %s", (text, expected) => {
  expect(onlyDeclares(text)).toBe(expected);
});

test("an editor allows a check of a value that it has narrowed, but not of another type", () => {
  const start = `${IMPORTS} enum State { Idle, Running } class Hero { state = State.Idle; pet: Hero | null = null; }
    const hero = new Hero(); hero.state = State.Idle; hero.pet = null;`;
  const sources = {
    "good.ts": `${start} expect(hero.state).toBe(State.Running); expect(hero.pet).not.toEqual(hero);`,
    "bad.ts": `${start} expect(hero.state).toBe("running");`,
  };
  expect(typeErrors(scratch(), sources).map((errors) => errors.length)).toEqual([0, 1]);
});

test("says so when there is nothing to run", async () => {
  const empty = scratch({ "src/main.ts": "", "tests/a.test.ts": "" });
  await expect(runInProcess(testCommand, [empty])).rejects.toMatchObject({
    diagnostics: [
      { message: expect.stringContaining("No tests"), fix: expect.stringContaining("tests/a.test.ts is neither") },
    ],
  });
  await expect(runInProcess(testCommand, [empty, "--timeout", "5s"])).rejects.toThrow("a number from 0.1 to 3600");
});
