// Each cell of a grid of `number`s takes in its neighbours, which a generator lists.
import { measure, mix, next } from "./workload";
const W = 24,
  H = 16;
const cells: number[] = [];
function* neighbours(x: number, y: number): Generator<number> {
  if (x > 0) yield y * W + x - 1;
  if (x < W - 1) yield y * W + x + 1;
  if (y > 0) yield (y - 1) * W + x;
  if (y < H - 1) yield (y + 1) * W + x;
}
function run(): void {
  for (let round = 0; round < 10; round++)
    for (let y = 0; y < H; y++)
      for (let x = 0; x < W; x++) {
        let sum: number = 0;
        for (const at of neighbours(x, y)) sum += cells[at];
        cells[y * W + x] = (cells[y * W + x] + sum) & 255;
      }
}
measure(
  () => {
    for (let i = 0; i < W * H; i++) cells.push(next() & 255);
  },
  run,
  () => {
    let s: u32 = 0;
    for (const c of cells) s = mix(s, i32(c));
    return s;
  },
);
