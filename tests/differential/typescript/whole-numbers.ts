let n: number = 2147483646;
const seen: number[] = [];
for (let i = 0; i < 3; i++) {
  n++;
  seen.push(n);
}
class Unit {
  hp: number = 100;
  x: number = 0;
  constructor(public gold: number) {}
}
const units = [1, 2, 3].map((g) => new Unit(g));
for (let i: number = 0; i < 70; i++)
  for (const u of units) {
    u.gold += u.gold;
    u.x -= i % 7;
    u.hp = Math.max(0, u.hp - Math.floor(u.hp / 8));
  }
console.log(seen, units);
const ops: ((a: number, b: number) => number)[] = [
  (a, b) => a + b,
  (a, b) => a - b,
  (a, b) => a * b,
  (a, b) => a % b,
  (a, b) => Math.floor(a / b),
  (a, b) => (a / b) | 0,
  (a, b) => Math.min(a, b),
  (a, b) => Math.max(a, b),
  (a) => -a,
  (a) => Math.abs(a),
  (a) => Math.round(a),
  (a, b) => a >>> (b & 3),
  (a, b) => +(a < b) + 2 * +(a <= b) + 4 * +(a > b) + 8 * +(a >= b) + 16 * +(a === b),
  (a) => Math.sign(a),
];
const edges: number[] = [
  0,
  -0,
  1,
  -1,
  7,
  -9,
  65536,
  2147483647,
  -2147483648,
  2147483648,
  9007199254740991,
  Infinity,
  NaN,
];
for (const op of ops) {
  let text = "";
  for (const a of edges)
    for (const b of edges) {
      const r = op(a + (a === 0 ? a : 0), b);
      text += Object.is(r, -0) ? "z" : r;
    }
  let h = 0;
  for (let i = 0; i < text.length; i++) h = (Math.imul(h, 31) + text.charCodeAt(i)) | 0;
  console.log(h);
}
const queue: number[] = [];
for (let i: number = 0; i < 6; i++) queue.push(i * i - 4);
console.log(
  queue.shift(),
  queue.reverse(),
  queue.slice(1).sort((a, b) => a - b),
  queue.indexOf(5),
  Float64Array.from(queue).sort().reverse(),
  new Map(queue.map((v) => [v, v * 2])),
  queue.fill(3, 3).join(),
);
