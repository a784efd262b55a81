// Busy code on `number`s is tried with integers first, and must give JavaScript's result wherever they will not do.
class Spot {
  constructor(
    public x: number,
    public y: number,
  ) {}
}

const EDGES: number[] = [0, 1, -1, 7, -8, 46341, -46341, 2147483647, -2147483648, 1073741824];
const spots: Spot[] = [];
for (const x of EDGES) for (const y of EDGES) spots.push(new Spot(x, y));

function nearest(to: Spot, first: i32, last: i32): string {
  let least: number = 999999999;
  let found = -1;
  let total: number = 0;
  for (let index = first; index < last; index++) {
    const distance = Math.abs(spots[index].x - to.x) + Math.abs(spots[index].y - to.y);
    total += distance;
    if (distance < least && spots[index] !== to) {
      least = distance;
      found = index;
    }
  }
  return `${least} ${found} ${total}`;
}

function farthest(to: Spot): number {
  let most = -Infinity;
  for (const { x, y } of spots) most = Math.max(most, (x - to.x) * 2 - y + 1);
  return most;
}

function firstAbove(limit: number, factor: number): number {
  search: for (let power: number = 1, steps: number = 0; ; power *= factor, steps++) {
    if (power > limit) return power - steps;
    if (steps > 40) break search;
    if (-power > limit) return -power + steps;
  }
  return 0 * factor;
}

function blend({ x, y }: Spot): number {
  const low = Math.min(x, y) + 1 - 1;
  return x * y - 0 + -low * (x < y ? 0 : 1) + Math.floor((x + 1) / 8) * 0 + ((y - 1) % 4) * 0;
}

function cell({ x, y }: Spot): number {
  return EDGES[(Math.abs(x - y) + 3) % 10] + ((x + y + 1) & 3) + Math.floor((x - 1) / 3) - ((y + 2) % 5);
}

const shown = (value: number): string => (Object.is(value, -0) ? "-0" : String(value));
for (let row = 0; row < 100; row += 10) {
  const some = spots.slice(row, row + 10);
  console.log(some.map((spot) => nearest(spot, 0, 5)).join());
  console.log(nearest(some[3], row, row + 10), nearest(some[0], 0, 100), farthest(some[8]));
  console.log(some.map((spot) => shown(blend(spot))).join());
  console.log(some.map((spot) => shown(cell(spot))).join());
  console.log(some.map(({ x, y }) => shown(firstAbove(x, y % 100))).join());
}

let [previous, current]: number[] = [0, 1];
for (let step = 0; step < 60; step++) {
  const next = previous + current + 0 * step;
  previous = current;
  current = next;
}
console.log(previous, current);

// What is made at build time is held as the code expects it.
const HOME = new Spot(3, -4);
const SIZES: number[] = [2, -0, 5, 1e10, NaN];
const MEASURES = Float64Array.from(SIZES);
const copied = new Float64Array(5);
SIZES[0] += HOME.x++;
copied.set(SIZES);
console.log(SIZES.map(shown).join(), MEASURES.join(), copied.join(), JSON.stringify({ ...HOME }));
console.log(
  SIZES.indexOf(5),
  SIZES.includes(NaN),
  SIZES.slice(0, 4)
    .sort((a, b) => b - a)
    .join(),
  [...SIZES, 6].join(),
);
