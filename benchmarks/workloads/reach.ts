// Finds the squares that a unit can walk to, with an array as the queue and a Set of those already seen.
import { measure, mix, next } from "./workload";

const W = 32;
const STEPS = [-1, 1, -W, W];
const rocks = new Uint8Array(W * W);
let total: u32 = 0;

function reach(start: i32, most: i32): i32 {
  const seen = new Set<i32>();
  const waiting = [start];
  seen.add(start);
  while (waiting.length > 0 && seen.size < most) {
    const square = waiting.shift()!;
    total = mix(total, square);
    for (const step of STEPS) {
      const beside = square + step;
      if (rocks[beside] || seen.has(beside)) continue;
      seen.add(beside);
      waiting.push(beside);
    }
  }
  return seen.size;
}

function setup(): void {
  for (let i = 0; i < W * W; i++) {
    const [x, y] = [i & 31, i >> 5];
    rocks[i] = x === 0 || y === 0 || x === W - 1 || y === W - 1 || (next() & 7) === 0 ? 1 : 0;
  }
}

function run(): void {
  for (let unit = 0; unit < 24; unit++) {
    const count = reach((4 + unit) * W + 8 + (next() & 15), 100);
    total = mix(total, count);
  }
}

measure(setup, run, (): u32 => total);
