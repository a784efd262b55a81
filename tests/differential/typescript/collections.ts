const a = [5, 1, 4];
console.log(
  a.findLast((x) => x > 1),
  a.with(0, 9),
  a.toSpliced(1, 1),
  [...a.entries()],
  a.flatMap((x) => [x, x]),
  a.fill(2, 1),
  Array.of(1, 2),
  [..."añb"].reverse().join(""),
  Array(3).fill("x").join(""),
  a.lastIndexOf(2),
  a.includes(5),
);
console.log(
  "Hello".at(-1),
  "a,b;c".replaceAll(";", ",").split(",", 2),
  " x ".trim(),
  "abc".substring(2, 0),
  "abc".charCodeAt(1),
  "ab".codePointAt(5),
  "a".localeCompare("B"),
  "abc"[1],
  String.fromCharCode(72, 105),
  "x".padEnd(3, "."),
  "Abc".toLowerCase().endsWith("bc"),
  "a b".split(" ").map((w) => w[0].toUpperCase() + w.slice(1)),
);
console.log(
  Number("0x1f"),
  Number.parseFloat("1.5x"),
  Number.isInteger(2.0),
  Number.MAX_SAFE_INTEGER,
  (0.000001234).toString(),
  1e-7,
  (1.005).toFixed(2),
  (25).toString(2),
  (1234.5).toPrecision(2),
  Math.round(-2.5),
  Math.sign(-3),
  Math.hypot(3, 4),
  Math.trunc(-4.7),
  Number.EPSILON > 0,
  5 % 0.75,
  (-7) ** 2,
  Math.cbrt(27),
  Math.log2(8),
  isNaN(NaN),
  [NaN].includes(NaN),
);
const s = new Set([3, 1, 3]);
const m = new Map([
  ["b", 1],
  ["a", 2],
]);
m.forEach((v, k) => console.log(k, v));
console.log(
  [...s].length,
  Array.from(m),
  Array.from(m.values()),
  Object.fromEntries(m),
  new Map([...m].sort((x, y) => (x[0] < y[0] ? -1 : 1))),
  s.delete(3),
  s.size,
  m.keys().next().value,
  Math.max(...m.values()),
);
console.log(
  JSON.stringify({
    a: undefined,
    b: [undefined, () => 1],
    c: new Map(),
    d: 'q"\n',
    e: NaN,
    f: {
      toJSON() {
        return 1;
      },
    },
  }),
  Object.assign({ a: 1 }, { b: 2 }),
  Object.entries({ 2: "a", 1: "b", z: "c" }),
);
const t = new Int16Array([3, -1, 2]);
t.sort();
console.log(
  t,
  t.slice(1).reduce((x, y) => x + y),
  [...t],
  Int32Array.from([1, 2], (v) => v * 2),
  t.indexOf(3),
  t.byteLength,
  new DataView(t.buffer).getInt16(0, true),
);
const wm = new WeakMap<object, number>();
const key = {};
wm.set(key, 1);
console.log(wm.get(key), wm.has({}));
