// A breadth-first search whose queue holds objects, and whose neighbours come from a generator.
import { measure, mix, next } from "./workload";

let total: u32 = 0;
const W = 32,
  H = 24;
const walls: boolean[][] = [];
type Point = { x: number; y: number };

function setup(): void {
  for (let y = 0; y < H; y++) {
    walls.push([]);
    for (let x = 0; x < W; x++) walls[y].push((next() & 7) === 0 && x + y > 0);
  }
}
function* neighbours({ x, y }: Point): Generator<Point> {
  if (x > 0) yield { x: x - 1, y };
  if (x < W - 1) yield { x: x + 1, y };
  if (y > 0) yield { x, y: y - 1 };
  if (y < H - 1) yield { x, y: y + 1 };
}

function run(): void {
  for (let r = 0; r < 3; r++) {
    const dist: number[] = new Array(W * H).fill(-1);
    const queue: Point[] = [{ x: 0, y: 0 }];
    dist[0] = 0;
    while (queue.length > 0) {
      const p = queue.shift()!;
      for (const n of neighbours(p)) {
        const i = n.y * W + n.x;
        if (walls[n.y][n.x] || dist[i] >= 0) continue;
        dist[i] = dist[p.y * W + p.x] + 1;
        queue.push(n);
      }
    }
    total = mix(total, Math.max(...dist));
  }
}

measure(setup, run, (): u32 => total);
