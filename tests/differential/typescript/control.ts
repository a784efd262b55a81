outer: for (let i = 0; i < 4; i++) {
  for (let j = 0; ; j++) {
    try {
      if (j == 1) continue outer;
      if (i == 2) break outer;
    } finally {
      console.log(i, j);
    }
  }
}
function f(): number {
  try {
    throw new RangeError("r");
  } catch {
    return 1;
  } finally {
    console.log("f");
  }
}
console.log(f());
function g(x: unknown): string {
  switch (typeof x) {
    case "number":
      return x.toFixed(1);
    case "string":
      return x;
    case "object":
      return x === null ? "null" : Array.isArray(x) ? "arr" + x.length : "obj";
    default:
      return typeof x;
  }
}
console.log([1, "a", null, [1, 2], {}, undefined, true, () => 1].map(g));
try {
  [1, 2].forEach((v) => {
    if (v == 2) throw { code: v };
  });
} catch (e) {
  console.log((e as { code: number }).code);
}
try {
  throw "text";
} catch (e) {
  console.log(e, e instanceof Error);
}
const fs: (() => number)[] = [];
for (let i = 0; i < 3; i++) fs.push(() => i++);
console.log(fs.map((h) => h() + h()));
function* echo(): Generator<number, string, number> {
  let t = 0;
  try {
    while (t < 10) t += yield t;
  } catch (e) {
    yield -1;
  }
  return "done" + t;
}
const it = echo();
console.log(it.next(), it.next(4), it.throw(new Error("x")), it.next(0), it.next(0));
function over(x: number): number;
function over(x: string): string;
function over(x: number | string) {
  return typeof x == "number" ? x + 1 : x + "!";
}
console.log(over(1) * 2, over("a").length);
let [p, q = 5, ...rest] = [1, undefined, 3, 4] as (number | undefined)[];
console.log(p, q, rest);
const { a: { b = 2 } = {}, ...others } = { a: { b: undefined } as { b?: number }, z: 1, y: "k" };
console.log(b, others);
let x: number = 7;
switch (x % 4) {
  case 3:
    console.log("three");
  case 2:
    console.log("two");
    break;
  default:
    console.log("d");
}
console.log(
  0.1 + 0.2,
  1e21,
  1 / 3 + 0.5,
  -7 % 3,
  2 ** 10,
  (255).toString(16),
  (1234.5678).toFixed(2),
  parseInt("12px"),
  x / 2,
  x >> 1,
  ~x,
  -x >>> 28,
);
const m = new Map<string, number[]>([["a", [1]]]);
m.get("a")?.push(2);
m.set("b", m.get("b") ?? []);
console.log(m, [...m.keys()], new Set("hello").size);
console.log(
  [3, 1, 10].sort(),
  [3, 1, 10].toSorted((a, b) => a - b),
  [[1, 2], [3]].flat(),
  Array.from({ length: 3 }, (_, i) => i * i),
  [1, 2, 3].at(-1),
  "a-b".split("-"),
  "x".padStart(3, "ab"),
);
const grid = Array.from({ length: 2 }, () => new Array<number>(3).fill(0));
grid[1][2] = 0.5;
console.log(grid, grid[5]?.[0]);
const u8s = new Uint8Array([1, 2, 300]);
console.log(u8s, u8s.map((v) => v * 200).join(), new Float32Array(2).fill(0.1)[0], Array.from(u8s.subarray(1)));
