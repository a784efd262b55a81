import { beforeAll, expect, test } from "vitest";
import { runWasm, seededIntegers } from "../support/wasm.ts";
import type { Program } from "../support/wasm.ts";

// JavaScript is the oracle: each expression is also evaluated as it stands, in floats.
const products = [
  "v * 0.01",
  "0.001 * v",
  "v * -0.3",
  "v * 0.99",
  "v * DRAG",
  "v * (1 / 60)",
  "v * (Math.PI / 180)",
  "v * Math.PI / 180",
  "v / 180 * Math.PI",
  "v * 180 / Math.PI",
  "v / 1.5",
  "v / 0.07",
  "v / -9.81",
  "(v *= 0.9)",
  "(v /= 1.1)",
  "v * 0.01 * 60",
  "-(v * 0.01) * 60",
  "n * 0.01",
  "n * 0.003 * v",
  "v * 0.01 * n",
  "v * 0.01 * w",
  "v * (w * -0.01)",
  "v * w * 0.0001",
  "v / 60 * w",
  "STORED / 7 * v",
  "(v + w) * 0.07",
  "v * 0.01 / w",
  "v / (w * 0.3)",
  "0.3 / w",
  "v * (n > 0 ? 0.99 : 0.001)",
  "(n > 9 ? 0.01 : n > 0 ? -0.3 : 1 / 3) * v",
  "v * 1e-30",
  "v * RADIANS",
  "v * Tuning.GRIP",
  "<Fixed>(<Fixed>(v * (0.01)) * (60))",
  "(<Fixed>(n)) * ((Math.PI) / (180))",
];
const comparisons = [
  "v * v < 64 * 64",
  "3000 * 3000 >= v * v",
  "v * v + w * w < r * r",
  "v * v + w * w <= FAR * FAR",
  "v * v + w * w > n * n",
  "v ** 2 + w ** 2 >= r ** 2",
  "(v - w) * (v - w) < (r + 1) * (r + 1)",
  "v * w - w * r > 0",
  "-(v * w) < r * r",
  "0 < -(v * w)",
  "<Fixed>(<Fixed>(v * v) + <Fixed>(w * w)) < <Fixed>(r * r)",
  "v * v == w * w",
  "v * w != 0",
  "v * n < w * 1000",
  "v * v * 0.25 + 2 * w * w < r * r",
  "(v * v + w * w) / 4 < r * r",
];
const others = {
  stored: "const product = v * w; return product == v * w && !(v * w > product) && !(v * w < product);",
  keptSquare: "const square = <Fixed>(v * (v)) + w ** 2; return square < 100 * 100;",
  ellipse: "return (v * v) / (r * r) + (w * w) / (r * r) < 1;",
  root: "return Fixed.raw(Math.sqrt(v * v + w * w));",
  dot: "return Fixed.raw(new Vector(v, w).dot(new Vector(r, v)));",
  order: "log = 0; return note(1) * 0.3 * note(2) + note(3) ** 2 < note(4) * note(5) ? log : 0;",
};

const PARAMETERS = "v: Fixed, w: Fixed, r: Fixed, n: i32";
let program: Program;
beforeAll(async () => {
  program = await runWasm(`
    import { Fixed } from "./assembly/math/fixed";
    import { Vector } from "./assembly/math/vector";
    const DRAG = 0.97;
    const RADIANS = Math.PI / 180;
    class Tuning { static readonly GRIP: f64 = 0.013; }
    const STORED: Fixed = 0.05;
    const FAR: Fixed = 5000;
    let log = 0;
    function note(digit: i32): Fixed { log = log * 10 + digit; return digit; }
    ${products.map((code, index) => `export function product${index}(${PARAMETERS}): Fixed { return ${code}; }`).join("\n")}
    ${comparisons.map((code, index) => `export function compare${index}(${PARAMETERS}): bool { return ${code}; }`).join("\n")}
    ${Object.entries(others)
      .map(([name, body]) => `export function ${name}(${PARAMETERS}): i32 { ${body} }`)
      .join("\n")}`);
});

function inJavaScript(code: string) {
  const constants = "DRAG = 0.97, RADIANS = Math.PI / 180, Tuning = { GRIP: 0.013 }, STORED = 12 / 256, FAR = 5000";
  // oxlint-disable-next-line typescript/no-implied-eval
  const run = new Function("v", "w", "r", "n", `const ${constants}; return ${code.replaceAll("<Fixed>", "")};`);
  return ([v, w, r, n]: number[]) => Number(run(v / 256, w / 256, r / 256, n));
}

/** Raw values of every size up to `bits`, half of them whole numbers. */
function inputs(seed: number, bits: number) {
  const integer = seededIntegers(seed);
  const ofSize = (most: number) => integer(-(2 ** integer(0, most)), 2 ** integer(0, most)) || 1;
  const fixed = () => (integer(0, 1) ? ofSize(bits) : ofSize(bits - 8) * 256);
  return Array.from({ length: 3000 }, () => [fixed(), fixed(), fixed(), ofSize(15)]);
}

test.each(products)("%s is truncated once", (code) => {
  const index = products.indexOf(code);
  const oracle = inJavaScript(code);
  const wrong = inputs(index, 22).filter((values) => {
    const exact = oracle(values) * 256;
    if (Math.abs(exact) >= 2 ** 31) return false;
    // A constant has 32 bits, and a choice of constants 23 of its largest.
    const slack = code.includes("?") ? Math.abs(values[0]) * 2 ** -23 : Math.abs(exact) * 2 ** -31;
    const [least, most] = [1 + 2 ** -50, 1 + 2 ** -50 + slack / Math.abs(exact || 1)].map((by) =>
      Math.trunc(exact * by),
    );
    const actual = program.exports[`product${index}`](...values);
    return actual < Math.min(least, most) || actual > Math.max(least, most);
  });
  expect(wrong.slice(0, 3)).toEqual([]);
});

test.each(comparisons)("%s is exact across the largest level", (code) => {
  const index = comparisons.indexOf(code);
  const oracle = inJavaScript(code);
  const onTheCircle = [-1, 0, 1].map((step) => [3000 * 256, 4000 * 256, 5000 * 256 + step, 5000]);
  const cases = [...inputs(index, 25), ...onTheCircle];
  expect(
    cases.filter((values) => program.exports[`compare${index}`](...values) !== oracle(values)).slice(0, 3),
  ).toEqual([]);
});

test("a product equals itself once stored", () => {
  expect(inputs(1, 19).filter((values) => !program.exports.stored(...values))).toEqual([]);
});

test("a squared distance stays large in a variable, under a root and in a quotient", () => {
  const { keptSquare, root, ellipse } = program.exports;
  for (const [v, w] of inputs(2, 20)) {
    const distance = Math.hypot(v, w);
    expect(keptSquare(v * 256, w * 256)).toBe(Number(distance < 100));
    expect(root(v * 256, w * 256)).toBe(Math.floor(Math.sqrt(v * v + w * w) * 256));
    if (Math.abs(distance - 5000) > 50) expect(ellipse(v * 256, w * 256, 5000 * 256)).toBe(Number(distance < 5000));
  }
});

test("a dot product is truncated once, and stops at the ends of the range", () => {
  for (const [v, w, r] of [...inputs(3, 31), [-(2 ** 31), -(2 ** 31), -(2 ** 31)]].map((raw) =>
    raw.map((each) => each | 0),
  )) {
    const exact = Number((BigInt(v) * BigInt(r) + BigInt(w) * BigInt(v)) / 256n);
    expect(program.exports.dot(v, w, r)).toBe(Math.max(-(2 ** 31), Math.min(exact, 2 ** 31 - 1)));
  }
});

test("operands are evaluated once each, from the left, and with no float", () => {
  expect(program.exports.order()).toBe(12345);
  expect(program.text.match(/^\s+f(32|64)\.\w+/gm)).toBeNull();
});
