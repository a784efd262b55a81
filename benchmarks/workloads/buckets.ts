// 96 drifters are sorted into the cells of an endless grid each frame, and those that share a cell are tested in pairs.
import { measure, mix, next } from "./workload";

class Drifter {
  x: i32 = next() & 255;
  y: i32 = next() & 127;
  vx: i32 = (next() & 3) - 1;
  vy: i32 = (next() & 3) - 2;
}

const drifters: Drifter[] = [];
const cells = new Map<i32, Drifter[]>();
let total: u32 = 0;

function run(): void {
  for (let frame = 0; frame < 40; frame++) {
    cells.clear();
    for (const drifter of drifters) {
      drifter.x += drifter.vx;
      drifter.y += drifter.vy;
      const key = (drifter.y >> 5) * 1024 + (drifter.x >> 5);
      let cell = cells.get(key);
      if (!cell) {
        cell = [];
        cells.set(key, cell);
      }
      cell.push(drifter);
    }
    let touches = 0;
    for (const cell of cells.values()) {
      for (let i = 0; i < cell.length; i++) {
        for (let j = i + 1; j < cell.length; j++) {
          if (Math.abs(cell[i].x - cell[j].x) < 8 && Math.abs(cell[i].y - cell[j].y) < 8) touches++;
        }
      }
    }
    total = mix(total, touches);
  }
}

function setup(): void {
  for (let i = 0; i < 96; i++) drifters.push(new Drifter());
}

measure(setup, run, (): u32 => total);
