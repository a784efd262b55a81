import { beforeAll, describe, expect, it } from "vitest";
import { Emulator } from "../../tools/emulator/emulator.ts";
import { buildProgram } from "../support/rom.ts";

// Each case is one line of a function, and the test chooses among them through the backdrop's neighbour in the palette.
const CHOICE = 0x0500_0002;
const CASES: [name: string, code: string, message: string | RegExp][] = [
  ["an assertion", `assert(zero > 0, "no lives");`, "Assertion failed: no lives"],
  ["a bare assertion", `assert(zero > 0);`, "Assertion failed"],
  ["a throw", `throw new Error("level " + (zero + 3).toString() + " is missing");`, "Error: level 3 is missing"],
  ["an Array index", `sink = numbers[zero + 7];`, "Index out of range: the index is 7 and the length is 3"],
  ["a negative store", `numbers[zero - 2] = 1;`, "Index out of range: the index is -2 and the length is 3"],
  ["a StaticArray index", `fixed[zero + 4] = 1;`, "Index out of range: the index is 4 and the length is 4"],
  ["a typed array index", `sink = halves[zero + 9];`, "Index out of range: the index is 9 and the length is 5"],
  ["a DataView offset", `sink = new DataView(halves.buffer).getInt32(zero + 8);`, /index is 8 and the length is 10/],
  [
    "an index in a loop",
    `for (let i = 0; i <= numbers.length; i++) sink += numbers[i];`,
    /index is 3 and the length is 3/,
  ],
  [
    "an index below a loop's first",
    `for (let i = zero; i < 3; i++) sink += numbers[i - 1];`,
    /index is -1 and the length is 3/,
  ],
  [
    "a loop that starts below zero",
    `for (let i = zero - 2; i < numbers.length; i++) sink += numbers[i];`,
    /index is -2 and/,
  ],
  [
    "a loop that counts down too far",
    `for (let i = 4; i >= zero - 1; i--) sink += halves[i];`,
    /index is -1 and the length is 5/,
  ],
  [
    "an index that overflows",
    `for (let i = 0; i <= zero + (1 << 30); i++) sink += halves[i * 4];`,
    /index is 8 and the length is 5/,
  ],
  ["a missing row", `for (let i = 0; i < zero + 3; i++) sink += kept[zero][i];`, /index is 0 and the length is 0/],
  ["a null check", `sink = nothing!.value;`, /null/],
  ["an unset field", `sink = new Late().box.value;`, /undefined/],
  ["a downcast", `sink = (<Crate>boxes[zero]).weight;`, /not of the type/],
  ["a division", `sink = (zero - 17) / zero;`, "Division by zero: -17 / 0"],
  ["a remainder", `sink = <i32>(<u32>(zero - 1) % <u32>zero);`, "Division by zero: 4294967295 / 0"],
  ["a 64-bit division", `sink = <i32>(<i64>sink / <i64>zero);`, "Division by zero"],
  ["a division of Fixed", `sink = Fixed.raw(<Fixed>5 / zero);`, "Division by zero"],
  ["a missing key", `sink = table.get("absent");`, "Error: Key does not exist"],
  ["an empty array", `sink = numbers.slice(3).pop();`, "Error: Array is empty"],
  ["one huge array", `kept.push(new Uint8Array(zero + 400000));`, /^Out of memory: 400000 bytes were asked for/],
  [
    "a leak",
    `while (true) kept.push(new Uint8Array(1000));`,
    /^Out of memory: \d+ bytes .* largest free block has \d+/,
  ],
  ["a growing string", `for (let text = "ab"; ; text += text) sink = text.length;`, /^Out of memory: \d+ bytes/],
  ["library code after a callback", `kept = boxes.map<Uint8Array>((box) => lookUp()).concat(null!);`, /null/],
  ["the SDK", `interrupts.off(<Interrupt>(zero + 99));`, "Assertion failed: There is no such interrupt"],
  ["a long message", `throw new Error("é".repeat(300));`, /^Error: é{80,}$/],
  ["unreachable code", `unreachable();`, "Unreachable code was reached"],
];

const HEAD = `import { Fixed, Interrupt, interrupts, waitForFrame } from "cartwright";
import { descend, outer } from "./parts/deep";
class Box { value: i32 = 0; }
class Crate extends Box { weight: i32 = 0; }
class Late { box!: Box; }
const numbers = [1, 2, 3], fixed = new StaticArray<i32>(4), halves = new Int16Array(5), table = new Map<string, i32>();
const boxes = [new Box(), new Crate()];
let kept: Uint8Array[] = [], nothing: Box | null = null, sink = 0;
function lookUp(): Uint8Array { table.set("a", 1); return new Uint8Array(table.get("a")); }
function crash(choice: i32, zero: i32): void {`;
const lineOf = (index: number) => HEAD.split("\n").length + 1 + index;

const EXTRA = [
  "sink = descend(zero);",
  "outer(zero);",
  "console.log(load<u32>(changetype<usize>(fixed) + zero + 1).toString());",
];
const [OVERFLOW, NESTED, MISALIGNED] = EXTRA.map((_, index) => CASES.length + index);

const SOURCE = `${HEAD}
${[...CASES.map(([, code]) => code), ...EXTRA].map((code, index) => `if (choice == ${index}) { ${code} }`).join("\n")}
}
console.log("ready");
waitForFrame();
fixed[0] = 0x44332211;
if (load<u16>(${CHOICE + 2})) nothing = new Box();
crash(load<u16>(${CHOICE}), load<u16>(${CHOICE + 2}));
console.log("survived " + sink.toString());`;

const DEEP = `export function descend(depth: i32): i32 {
  return descend(depth + 1) + 1;
}
class Inner {
  check(value: i32): void {
    assert(value > 0);
  }
}
export function outer(value: i32): void {
  new Inner().check(value);
}`;

describe.each([false, true])("with debug %s", (debug) => {
  let romPath: string;
  beforeAll(async () => {
    ({ romPath } = await buildProgram(SOURCE, { debug, files: { "parts/deep.ts": DEEP } }));
  });

  async function run(choice: number) {
    const gba = await Emulator.start(romPath, { allow: ["crash"] });
    try {
      await gba.runUntilLog("ready");
      await gba.write16(CHOICE, choice);
      await gba.runFrames(90);
      return { log: gba.log.slice(1), screenshot: await gba.screenshot(), frames: gba.frames };
    } finally {
      await gba.close();
    }
  }
  const at = (file: string, line: number, name: string) =>
    debug ? `at ${name} (${file}:${line})` : `at ${file}:${line}`;

  it.each(CASES.map((each, index) => [...each, index] as const))("reports %s", async (_, __, message, index) => {
    const { log } = await run(index);
    const place = ` ${at("main.ts", lineOf(index), "crash")}`;
    expect(log.every((line) => line.level === "error")).toBe(true);
    expect(log[0].text.slice(-place.length)).toBe(place);
    const cause = log[0].text.slice(0, -place.length);
    if (typeof message === "string") expect(cause).toBe(message);
    else expect(cause).toMatch(message);
  });

  it("reports a stack overflow", async () => {
    const { log } = await run(OVERFLOW);
    expect(log[0].text).toBe(
      `Stack overflow: calls have nested past the limit of 8192 bytes; raise stackKiB in cartwright.json ${at("parts/deep.ts", 1, "descend")}`,
    );
  });

  it("names the innermost line, and its callers only in a debug build", async () => {
    const { log } = await run(NESTED);
    const callers = [
      "at outer (parts/deep.ts:10)",
      `at crash (main.ts:${lineOf(NESTED)})`,
      `at top level (main.ts:${SOURCE.split("\n").length - 1})`,
    ];
    expect(log.map((line) => line.text)).toEqual([
      `Assertion failed ${at("parts/deep.ts", 6, "Inner.check")}`,
      ...(debug ? callers : []),
    ]);
  });

  it("traps a misaligned load in a debug build, and otherwise gives it WASM's meaning", async () => {
    const { log } = await run(MISALIGNED);
    expect(log[0].text).toMatch(
      debug
        ? new RegExp(`^Misaligned access of 4 bytes at address 0x[23][0-9A-F]{5}[159D] .*main.ts:${lineOf(MISALIGNED)}`)
        : String(0x443322),
    );
  });

  it("shows the report on screen, and then sleeps", async () => {
    const [assertion, division] = [await run(0), await run(12)];
    const rowsOfText = ({ screenshot }: typeof assertion) =>
      Array.from({ length: 15 }, (_, row) =>
        Array.from({ length: 240 * 10 }, (_, at) => screenshot.pixel(at % 240, 6 + row * 10 + Math.floor(at / 240)))
          .map((colour) => Number(colour !== screenshot.pixel(0, 0)))
          .join(""),
      );
    const [first, second] = [rowsOfText(assertion), rowsOfText(division)];
    const inked = first.flatMap((row, index) => (row.includes("1") ? [index] : []));
    // The heading, the cause, the place, and in a debug build its caller.
    expect(inked).toEqual(debug ? [0, 2, 4, 5] : [0, 2, 4]);
    expect([0, 2, 4].map((row) => first[row] === second[row])).toEqual([true, false, false]);
    expect(assertion.frames.at(-1)!.busyCycles).toBe(0);
  });
});
