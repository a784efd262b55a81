// The cheapest way to each square of a grid, with `number` for every index and cost.
import { measure, mix, next } from "./workload";
const N: number = 32;
const grid: number[] = [];
const costs: number[] = [];
function at(x: number, y: number): number {
  return y * N + x;
}
function run(): void {
  for (let round: number = 0; round < 8; round++)
    for (let y: number = 1; y < N; y++)
      for (let x: number = 1; x < N; x++)
        costs[at(x, y)] = Math.min(costs[at(x - 1, y)], costs[at(x, y - 1)]) + grid[at(x, y)] + round;
}
measure(
  () => {
    for (let i = 0; i < N * N; i++) {
      grid.push(next() & 15);
      costs.push(0);
    }
  },
  run,
  () => {
    let s: u32 = 0;
    for (const c of costs) s = mix(s, i32(c));
    return s;
  },
);
