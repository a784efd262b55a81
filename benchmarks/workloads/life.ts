// The game of life on nested arrays that are mapped anew each turn, with a table of directions.
import { measure, mix, next } from "./workload";

let total: u32 = 0;
const W = 32,
  H = 20;
let grid: number[][] = [];
const DIRS = [
  [-1, -1],
  [0, -1],
  [1, -1],
  [-1, 0],
  [1, 0],
  [-1, 1],
  [0, 1],
  [1, 1],
] as const;

function setup(): void {
  grid = Array.from({ length: H }, () => Array.from({ length: W }, () => next() & 1));
}
function neighbours(x: number, y: number): number {
  let n = 0;
  for (const [dx, dy] of DIRS) n += grid[y + dy]?.[x + dx] ?? 0;
  return n;
}

function run(): void {
  for (let f = 0; f < 4; f++) {
    grid = grid.map((row, y) =>
      row.map((cell, x) => {
        const n = neighbours(x, y);
        return n === 3 || (n === 2 && cell === 1) ? 1 : 0;
      }),
    );
    for (const row of grid) for (const c of row) total = mix(total, c);
  }
}

measure(setup, run, (): u32 => total);
