import { readFileSync } from "node:fs";
import path from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { buildAssets } from "../../tools/assets/build-assets.ts";
import { compileSource } from "../../tools/compiler/frontend/compile-source.ts";
import { Reachable } from "../../tools/compiler/ir/reachable.ts";
import { Emulator } from "../../tools/emulator/emulator.ts";
import { buildProgram, runProgram } from "../support/rom.ts";
import { scratchFolders } from "../support/scratch.ts";

const CHOICE = 0x0500_0002;

/** Each is one line, and is the line to blame. */
const CRASHES = [
  ["(() => { const read = () => numbers[zero + 5]; kept.push(read); })(); kept[0]();", "Index out of range"],
  [
    "for (const item of (function* () { yield 1; yield numbers[zero + 5]; })()) console.log(item);",
    "Index out of range",
  ],
  ["void (async () => { await null; throw new Fault('late'); })();", "Unhandled rejection: Fault: late"],
  ["void Promise.reject(new Error('at once')).then(() => {});", "Unhandled rejection: Error: at once"],
  ["try { throw new Fault('passing'); } finally { zero++; }", "Fault: passing"],
  ["try { console.log(numbers[zero + 5]); } catch { console.log('caught'); }", "Index out of range"],
  ["throw new TypeError('wrong');", "TypeError: wrong"],
  ["class LostError extends Error {} throw new LostError('gone');", "LostError: gone"],
  ["throw 'text';", "Uncaught: text"],
  ["const half: number = zero + 0.5; console.log(numbers[half]);", "A whole number is needed"],
  [
    "const prices: Record<string, i32> = { a: 1 }; prices[`${zero}`] = 2; console.log(prices.b + 1);",
    "Key does not exist",
  ],
  ["console.log(numbers.find((item) => item > zero + 5)! + 1);", "This value is undefined"],
];
const HEAD = `import { screen } from "cartwright";
class Fault extends Error { override name = "Fault"; }
const numbers = [1, 2], kept: (() => i32)[] = [];
console.log("ready"); screen.commit();
const choice = load<u16>(${CHOICE}); let zero = load<u16>(${CHOICE + 2});`;

describe("a crash names its line", () => {
  let romPath: string;
  beforeAll(async () => {
    const cases = CRASHES.map(([code], index) => `if (choice == ${index}) { ${code} }`);
    ({ romPath } = await buildProgram([HEAD, ...cases, "screen.commit();"].join("\n")));
  });

  test.each(CRASHES.map((each, index) => [...each, index] as const))("in %s", async (_, message, index) => {
    const gba = await Emulator.start(romPath, { allow: ["crash"], picture: false });
    await gba.runUntilLog("ready");
    await gba.write16(CHOICE, Number(index));
    await gba.runFrames(10);
    await gba.close();
    const report = gba.log.find(({ level }) => level === "error")?.text;
    expect(report).toContain(message);
    expect(report).toMatch(new RegExp(`at main.ts:${HEAD.split("\n").length + 1 + Number(index)}$`));
  });
});

test("pending work runs at each commit, and when top-level code ends", async () => {
  const source = `import { screen } from "cartwright";
    void Promise.resolve().then(() => console.log("first job"));
    console.log("before"); screen.commit(); console.log("after");
    queueMicrotask(() => console.log("last job"));`;
  const gba = await Emulator.start((await buildProgram(source)).romPath, { picture: false });
  await gba.runUntilLog("last job");
  await gba.close();
  expect(gba.log.map(({ text }) => text)).toEqual(["before", "first job", "after", "last job"]);
});

test("a callback that does not escape allocates nothing, and a large read-only table is made by the build", async () => {
  const rows = Array.from({ length: 300 }, (_, index) => `["say", ${index}]`);
  const source = `import { screen } from "cartwright";
    const steps = [${rows.join()}] as const;
    const numbers = [3, 1, 2];
    function repeat(count: i32, action: (turn: i32) => void) { for (let turn = 0; turn < count; turn++) action(turn); }
    function total(least: i32) {
      let sum = 0;
      const add = (value: i32) => { sum += value; };
      numbers.forEach((item) => { if (item > least) add(item); });
      repeat(least, add);
      return sum + numbers.findIndex((item) => item == least) + numbers.reduce((all, item) => all + item * least, 0);
    }
    for (let frame = 0; ; frame++) { screen.backdrop = total(frame & 3) + steps[frame % 300][1]; screen.commit(); }`;
  const { rom, elfPath } = await buildProgram(source);
  expect(readFileSync(elfPath, "latin1")).not.toMatch(/cw_allocate/);
  expect(rom.length).toBeLessThan(32_000);
});

test("only a variable that may be used before its declaration is given a flag", async () => {
  const root = scratchFolders()({
    "main.ts": `const first = [1];
      function total(isSoon: boolean) { return isSoon ? first.length : first.length + second.length + third.length; }
      const second = [2];
      const later = () => third.length;
      console.log(total(true));
      const third = [3];
      console.log(total(false), later());`,
  });
  const { program } = await compileSource({ entry: path.join(root, "main.ts"), root, symbols: [] });
  expect([...new Reachable(program).globals].filter(({ name }) => name.includes("isReady"))).toHaveLength(1);
});

test("a literal with the type of a data file's row is collected", async () => {
  const root = scratchFolders()({ "assets/data/items.json": '[{ "id": "potion", "price": 10 }]' });
  const { source, symbols } = await buildAssets({ root, settings: {} });
  const program = `import { type ItemsItem, data } from "./assets";
    let shown: ItemsItem = data.items[0], sum = 0;
    for (let count = 0; count < 40000; count++) { sum += shown.price & 1; shown = { id: "x", price: count }; }
    console.log(sum, shown.price);`;
  expect(await runProgram(program, { files: { "assets.ts": source }, symbols })).toEqual(["19999 39999"]);
});
