class AppError extends Error {
  constructor(m: string, o?: ErrorOptions) {
    super(m, o);
    this.name = new.target.name;
  }
}
console.log(new AppError("x").name, new AppError("y", { cause: 5 }).cause);
try {
  try {
    throw new TypeError("in");
  } catch (e) {
    throw new Error("out", { cause: e });
  }
} catch (e) {
  if (e instanceof Error) console.log(e.message, (e.cause as Error).message);
}
var hoisted = 1;
function h() {
  var r = "";
  for (var i = 0; i < 2; i++) {
    var z = i;
  }
  return r + i + z!;
}
console.log(h(), hoisted);
const a: number[] = [];
a[0] = 1;
a[2] = 3;
console.log(a.length);
let i = 0;
const arr = [0, 0, 0];
arr[i++] = i++;
arr[i] += i = 0;
console.log(arr, i);
console.log(
  1 + 2 + "3" + 4,
  "3" < "12",
  [1, 2] + "",
  +"4" + 1,
  +true,
  7 % -3,
  0.1 * 3,
  1 / 0,
  -0,
  [0, -0].map((v) => Object.is(v, 0)),
);
const big: number = 2 ** 31;
console.log(big + 1, big | 0, big * big, (big * 4) % 7, Math.floor(big / 3));
let seed: number = 12345;
for (let k = 0; k < 3; k++) seed = (seed * 1103515245 + 12345) % 2147483648;
console.log(seed);
function hash(s: string): number {
  let h = 5381;
  for (const c of s) h = ((h << 5) + h + c.charCodeAt(0)) | 0;
  return h >>> 0;
}
console.log(hash("hello world, a long text"));
function avg(xs: number[]) {
  return xs.reduce((p, q) => p + q, 0) / xs.length;
}
console.log(avg([1, 2]), avg([]));
console.log([1, 2].reduce<number | undefined>((sum, item) => (sum ?? 10) + item, undefined));
type Loose = string | number | boolean;
const yes = true as Loose,
  one = 1 as Loose;
console.log(yes === one);
const late: { a?: number; b?: number }[] = [{}, {}];
late[0].a = 1;
late[0].b = 2;
late[1].b = 3;
late[1].a = 4;
const either = [{ c: 1 }, { b: 2 }].map((start) => ({ ...start, b: 3, c: 4 }));
console.log(JSON.stringify(late), JSON.stringify(either), late[1].a, Object.keys({ ...late[1] }));

const odd: number[] = [NaN, NaN, 0, -0, 1.5];
const oddKeys = new Map<number | string, i32>(odd.map((key, index) => [key, index]));
const oddSet = new Set(odd);
console.log(
  oddSet.size,
  oddSet.delete(NaN),
  oddSet.size,
  1 / [...new Set([odd[3]])][0],
  oddKeys.size,
  oddKeys.get(NaN),
);

const clamped = new Uint8ClampedArray(6);
[1.5, 2.5, 300.7, -4, 1e10, NaN].forEach((value, index) => (clamped[index] = value));
clamped[3] += 0.6;
console.log(clamped.join(), Uint8ClampedArray.from([0.5, 254.5, 999]).join(), clamped.fill(3.5).join());

type Renamed<T> = { [K in keyof T as `max_${string & K}`]: T[K] };
const most: Renamed<{ health: number; speed: number }> = { max_health: 7, max_speed: 2 };
console.log(most.max_health / most.max_speed);

// An object made at build time is written by a function that is no closure, through a call that closures share.
const tally = { count: 1 };
const bumps: ((to: { count: i32 }, by: i32) => void)[] = [
  (to, by) => void (to.count += by),
  (to, by) => void (to.count *= by),
  (to, by) => void (to.count -= by),
];
for (const least of [1, 2]) bumps.push((_, by) => console.log(by + least));
for (const bump of bumps) bump(tally, 5);
console.log(tally.count);

// A generator's code is cut into parts, and a callback on the stack is made in one and called in the next.
{
  const xs: number[] = [1, 2, 3];
  function busy(f: (x: number) => number): number {
    let t = 0;
    for (let r = 0; r < 2; r++) for (const x of xs) t += [x, r].map(f).join("").length + f(x);
    return t;
  }
  function* g() {
    for (const i of xs) {
      if (busy((x) => x * i) > 20) yield busy((x) => x + i);
      while (xs.some((x) => x === i * 3)) {
        yield -i;
        break;
      }
    }
  }
  console.log([...g()]);
}
{
  let list: number[] = [7, 5];
  function f(p: number[]): number {
    return `${p.pop()}`.slice(0, 5).length;
  }
  function* r(): Generator<number, number, number | undefined> {
    for (const i of list) {
      console.log(yield f(list.map((x) => i)));
    }
    return 1;
  }
  console.log(f(list));
  console.log([...r()]);
}

// A callback's result is dropped, and its left operand is a choice.
[1, 2].forEach((item) => (([item, 9] as number[])[3] ?? 1) * 0.5);
