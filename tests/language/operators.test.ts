import { beforeAll, describe, expect, test } from "vitest";
import { runWasm, seededIntegers } from "../support/wasm.ts";
import type { Program } from "../support/wasm.ts";

// The oracle works on raw 256ths in BigInt, whose division truncates toward zero.
const times = (left: bigint, right: bigint) => (left * right) / 256n;
const over = (left: bigint, right: bigint) => (left * 256n) / right;
const truth = (value: boolean) => (value ? 256n : 0n);
const least = (left: bigint, right: bigint) => (left < right ? left : right);
const most = (left: bigint, right: bigint) => (left > right ? left : right);
const rounded = (round: (value: number) => number) => (v: bigint) => BigInt(round(Number(v) / 256)) * 256n;

/** An expression or a function body over `v` and `w` (Fixed) and `n` (i32), and its raw result. */
type Case = [code: string, oracle: (v: bigint, w: bigint, n: bigint) => bigint];

const narrow: Case[] = [
  ["G", () => 12n],
  ["-0.05", () => -12n],
  ["1 / 16", () => 16n],
  ["0.05 * 10", () => 128n],
  ["COUNT * 0.05", () => 128n],
  ["DERIVED", () => 3n],
  ["v + w", (v, w) => v + w],
  ["v - 1", (v) => v - 256n],
  ["1.5 - v", (v) => 384n - v],
  ["n + v", (v, _, n) => v + n * 256n],
  ["-v", (v) => -v],
  ["v *= 15; return v;", (v) => v * 15n],
  ["(v * 15) / 16", (v) => (v * 15n) / 16n],
  ["2 * v", (v) => 2n * v],
  ["v * n", (v, _, n) => v * n],
  ["n * v", (v, _, n) => v * n],
  ["v / n", (v, _, n) => v / n],
  ["v * 2.0", (v) => v * 2n],
  ["0.5 * v", (v) => v / 2n],
  ["v * -0.25", (v) => v / -4n],
  ["v / 0.25", (v) => v * 4n],
  ["let half = 0.5 * v; return half;", (v) => v / 2n],
  ["v += n * 0.125; return v;", (v, _, n) => v + n * 32n],
  ["let sum = n * 0.125 + v; return sum;", (v, _, n) => v + n * 32n],
  ["v % w", (v, w) => v % w],
  ["v % 8", (v) => v % 2048n],
  ["n / 2", (_, __, n) => (n / 2n) * 256n],
  ["n / 2.0", (_, __, n) => n * 128n],
  ["1 / n", (_, __, n) => 256n / n],
  ["Fixed.from(n) / 3", (_, __, n) => (n * 256n) / 3n],
  ["v >> 1", (v) => v >> 1n],
  ["v <<= 2; return v;", (v) => v << 2n],
  ["v + (n & 7)", (v, _, n) => v + (n & 7n) * 256n],
  ["(n >> 1) + (1 << 3) + ~n", (_, __, n) => ((n >> 1n) + 8n + ~n) * 256n],
  ["v + u8(n) - 200", (v, _, n) => v + ((n & 255n) - 200n) * 256n],
  ["v * i8(n)", (v, _, n) => v * BigInt.asIntN(8, n)],
  ["v + Kind.Third", (v) => v + 512n],
  ["v < 0", (v) => truth(v < 0n)],
  ["0.5 >= v", (v) => truth(128n >= v)],
  ["n * 0.5 < v", (v, _, n) => truth(n * 128n < v)],
  ["v = 0.05; return v == 0.05 && G === v;", () => 256n],
  ["v > u32(n & 3)", (v, _, n) => truth(v > (n & 3n) * 256n)],
  ["if (w && n << 24) return 1; return 0;", (_, __, n) => truth((n & 255n) !== 0n)],
  ["(v - v) || 2.5", () => 640n],
  ["n > 0 ? 1 : 0.5", (_, __, n) => (n > 0n ? 256n : 128n)],
  ["let pick = n > 0 ? n * 0.5 : v; return pick;", (v, _, n) => (n > 0n ? n * 128n : v)],
  ["v * (n > 0 ? 1 : -1)", (v, _, n) => (n > 0n ? v : -v)],
  ["v + (n > 0 ? 1 / 2 : 1)", (v, _, n) => v + (n > 0n ? 128n : 256n)],
  ["v++; ++v; return v;", (v) => v + 512n],
  ["const old = v--; return old * 2 + v;", (v) => v * 3n - 256n],
  ["--v", (v) => v - 256n],
  ["box.value = v; box.value++; box.value *= 3; return box.value;", (v) => (v + 256n) * 3n],
  ["box.doubled = 3; box.doubled += 0.5; return box.value;", () => 448n],
  ["Box.shared = 1; Box.shared -= 0.25; return Box.shared;", () => 192n],
  ["table[1] = v; table[1] += 1; table[1]--; table[1] /= 2; return table[1] + table[2];", (v) => v / 2n + 640n],
  ["withDefaults()", () => 128n + 512n + 384n + 768n],
  ["larger(v, 0.5)", (v) => most(v, 128n)],
  ["larger(1, 0.5 * v)", (v) => most(256n, v / 2n)],
  ["larger(1, v * Box.HALF)", (v) => most(256n, v / 2n)],
  ["larger(n, 3) + larger(v, w)", (v, w, n) => most(n, 3n) * 256n + most(v, w)],
  ["switch (v - v + 1.5) { case 1: return 7; case 1.5: return 8; } return 9;", () => 2048n],
  ["i32(v)", (v) => (v / 256n) * 256n],
  ["<i32>(v * 2)", (v) => ((v * 2n) / 256n) * 256n],
  ["<Fixed>n / 4", (_, __, n) => n * 64n],
  ["Fixed.raw(v) & 255", (v) => (v & 255n) * 256n],
  ["Fixed.fromRaw(n)", (_, __, n) => n],
  ...(["floor", "ceil", "round", "trunc"] as const).flatMap((name): Case[] => [
    [`Math.${name}(v)`, rounded(Math[name])],
    [`Fixed.${name}(v)`, rounded(Math[name])],
  ]),
  ["floor(v)", rounded(Math.floor)],
  ["ceil<Fixed>(v)", rounded(Math.ceil)],
  ["nearest(Fixed.from(2.5)) + nearest(Fixed.from(3.5)) * 10", () => 42n * 256n],
  ["v - Math.sign(v) * 0.25", (v) => v - BigInt(Math.sign(Number(v))) * 64n],
  ["Math.abs(v) + abs(w)", (v, w) => most(v, -v) + most(w, -w)],
  ["Math.min(v, 1.5)", (v) => least(v, 384n)],
  ["max(-2, min(SPEED, v))", (v) => most(-512n, least(384n, v))],
  ["Mathf.max(n, v)", (v, _, n) => most(n * 256n, v)],
  ["Math.sqrt(v)", (v) => BigInt(Math.floor(Math.sqrt(Math.max(0, Number(v)) * 256)))],
  ["let third = (1 / 3) * v; return third;", (v) => v / 3n],
  ["v * 0.01", (v) => v / 100n],
  ["v / w", over],
  ["3 / w", (_, w) => over(768n, w)],
];

const wide: Case[] = [
  ["v * w", times],
  ["v * SPEED", (v) => times(v, 384n)],
  ["v * G", (v) => times(v, 12n)],
  ["(n > 0 ? 1 : 0.75) * v", (v, _, n) => times(v, n > 0n ? 256n : 192n)],
  ["v *= w; return v;", times],
  ["v * w + w * (v * 0.75)", (v, w) => times(v, w) + (w * v * 3n) / 1024n],
  ["v ** 2", (v) => times(v, v)],
  ["Fixed.from(1.5) ** 3 + Fixed.from(2) ** -2", () => 864n + 64n],
];

const cases = [...narrow, ...wide];
const source = `
import { Fixed } from "./assembly/math/fixed";
const G: Fixed = 0.05;
const DERIVED = G * 0.3;
const SPEED = 1.5;
const COUNT = 10;
@inline const INLINED = 3;
enum Kind { First, Second, Third }
class Box {
  static readonly HALF: f64 = 0.5;
  static shared: Fixed = 0;
  value: Fixed;
  get doubled(): Fixed { return this.value * 2; }
  set doubled(value: Fixed) { this.value = value / 2; }
}
const box = new Box();
const table: Fixed[] = [1, 0, 2.5];
function withDefaults(a: Fixed = 0.5, b: Fixed = 2, c: Fixed = SPEED, d: Fixed = INLINED): Fixed { return a + b + c + d; }
function larger<T>(first: T, second: T): T { return first > second ? first : second; }
${cases
  .map(([code], index) => {
    const body = code.includes("return") ? code : `return ${code};`;
    return `export function case${index}(v: Fixed, w: Fixed, n: i32): Fixed { ${body} }`;
  })
  .join("\n")}`;

let program: Program;
beforeAll(async () => {
  program = await runWasm(source);
});

const bodyOf = (index: number) =>
  program.text.split("\n (func ").find((body) => body.startsWith(`$program/case${index} `));

describe("agrees with exact arithmetic", () => {
  test.each(cases.map(([code, oracle], index) => ({ code, oracle, index })))("$code", ({ oracle, index }) => {
    const integer = seededIntegers(index);
    const ofSize = (bits: number) => integer(-(2 ** integer(0, bits)), 2 ** integer(0, bits) - 1);
    const wrong: object[] = [];
    for (let trial = 0; trial < 2000; trial++) {
      const [v, w, n] = [ofSize(31), ofSize(31) || 1, ofSize(20) || 1];
      const expected = Number(BigInt.asIntN(32, oracle(BigInt(v), BigInt(w), BigInt(n))));
      // The few cases that overflow on the way and then divide are only defined in range.
      if (Math.abs(v) > 2 ** 26 && /\* 15\) \/|<i32>|table/.test(cases[index][0])) continue;
      if (v === -(2 ** 31) && (w === -1 || n === -1)) continue;
      const actual = program.exports[`case${index}`](v, w, n);
      if (actual !== expected) wrong.push({ v, w, n, actual, expected });
    }
    expect(wrong.slice(0, 3)).toEqual([]);
  });
});

test("no floating-point instruction is emitted", () => {
  expect(program.text.match(/^\s+f(32|64)\.\w+/gm)).toBeNull();
});

test("only a product of two fractions uses 64 bits", () => {
  expect(narrow.filter((_, index) => bodyOf(index)!.includes("i64")).map(([code]) => code)).toEqual([]);
  expect(bodyOf(narrow.length)).toMatch(/i64.extend_i32_s\s+local.get \$w\s+i64.extend_i32_s\s+i64.mul/);
});

test("constants derived from constants need no start-up code", () => {
  expect(program.text).toContain("(global $program/DERIVED i32 (i32.const 3))");
});
