import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { ADVICE, type Advice } from "../../tools/compiler/typescript/checking/advice.ts";
import { TOO_DEEP } from "../../tools/compiler/typescript/checking/limits.ts";
import { brief, check, checkEach } from "./check.ts";
import { SETTING, UNCHECKABLE, UNCOMPILABLE, UNPARSABLE } from "./mistakes.ts";
import { SHARED } from "./programs.ts";

test.each([
  ["cannot be parsed", UNPARSABLE, ""],
  ["cannot be checked", UNCHECKABLE, SETTING],
  ["cannot be compiled", UNCOMPILABLE, `${SETTING} import { Fixed } from "cartwright"; let speed: Fixed = 1;`],
])("source that %s gets one error, at its line", async (_, mistakes, setting) => {
  const cases = mistakes.flatMap(([expected, ...sources]) => sources.map((source) => ({ expected, source })));
  const found = await checkEach(
    cases.map(({ source }) => `${setting}\n${source}`),
    { "shared.ts": SHARED },
  );
  for (const [index, { expected, source }] of cases.entries()) {
    expect.soft(found[index].map(brief), source).toEqual([expect.stringContaining(expected)]);
    expect.soft(found[index].map(brief)[0], source).toMatch(/^error 2:/);
  }
});

test("every example in a message or in the guide compiles without a word", async () => {
  const guide = readFileSync(new URL("../../docs/reference/language.md", import.meta.url), "utf8");
  const blocks = [...guide.matchAll(/```ts\n(.*?)```/gs)].map((match) => match[1]);
  expect(blocks).not.toEqual([]);
  const examples = [...Object.values<Advice>(ADVICE).flatMap(({ example }) => example ?? []), ...blocks];
  const found = await checkEach(examples);
  expect(
    found.flatMap((diagnostics, index) => diagnostics.map((each) => `${examples[index]}: ${brief(each)}`)),
  ).toEqual([]);
});

test("a mistake in a generic function is reported once, however often it is used", async () => {
  const found = await check("function f<T>(a: T): void {\n  nowhere();\n}\nf(1); f(true); f('a');");
  expect(found.map(brief)).toEqual(["error 2: Cannot find name 'nowhere'."]);
});

test("all errors are reported at once", async () => {
  const found = await check(
    Array.from({ length: 50 }, (_, index) => `function f${index}(): i32 { return ""; }`).join("\n"),
  );
  expect(found.map(({ location }) => location?.line)).toEqual(Array.from({ length: 50 }, (_, index) => index + 1));
});

test.each([
  ["UTF-16", Buffer.from('\ufeffconsole.log("a");', "utf16le"), ADVICE.utf16],
  ["big-endian UTF-16", Buffer.from('\ufeffconsole.log("a");', "utf16le").swap16(), ADVICE.utf16],
  ["UTF-16 without a mark", Buffer.from('console.log("a");', "utf16le"), ADVICE.utf16],
  [
    "a picture",
    readFileSync(new URL("../../examples/platformer/assets/sprites/hero.png", import.meta.url)),
    ADVICE.binary,
  ],
])("a file that is %s gets one error", async (_, bytes, { message }) => {
  expect((await check(bytes)).map((found) => found.message)).toEqual([message]);
});

test("source nested too deeply for the compiler gets an error", async () => {
  for (const source of [`${"(".repeat(20_000)}1${")".repeat(20_000)};`, `let a = 1; a = a${" + a".repeat(20_000)};`]) {
    expect((await check(source)).map(({ message }) => message)).toEqual([TOO_DEEP.message]);
  }
});

test("floating point gets one note for each loop, and each function that a loop calls", async () => {
  const source = `
    import { Fixed } from "cartwright";
    let f: f32 = 1; let n: number = 1; let x: Fixed = 0; let way = 1; const HALF = 0.5;
    function once(): void { f *= 2; }
    function inner(): void { f *= 2; } // here
    function outer(): void { inner(); }
    class Base { step(): void {} }
    class Drifter extends Base { step(): void { n += 0.5; } } // here
    const actor: Base = new Drifter();
    once(); n = Math.sin(n);
    for (let i = 0; i < 9; i++) {
      f += 0.5; // here
      f *= f;
    }
    while (way < 9) way += i32(Math.sqrt(way)); // here
    for (let i: number = 0; i < 9; i++) n = Math.max(n * i, Math.floor(n / 2));
    for (const item of [1, 2]) { outer(); actor.step(); }
    for (let i = 0; i < 9; i++) {
      x += way * 0.125; x = 0.5 * way * x; x = x * HALF + Math.abs(x); way = Math.floor(x);
      if (way * 0.5 < x) x = way > 0 ? 0.5 * way : x;
      way += i32(HALF * 4.0) + i32(Math.sqrt(16)); f = 2.5 * 2; way = Math.max(0, Math.floor(way / 3));
    }`;
  const marked = source.split("\n").flatMap((line, index) => (line.endsWith("// here") ? [index + 1] : []));
  const found = await check(source);
  expect(found.filter(({ message }) => message !== ADVICE.float.message)).toEqual([]);
  expect(found.map(({ location }) => location!.line!).toSorted((first, second) => first - second)).toEqual(marked);
});
