// Water seeps between the plots of a 24 x 16 garden, which are objects in an array of arrays, and plants drink it.
import { measure, mix, next } from "./workload";

const W = 24;
const H = 16;

class Plot {
  water: i32 = next() & 255;
  growth: i32 = 0;
  isPlanted: boolean = (next() & 3) === 0;
}

const plots: Plot[][] = [];

function setup(): void {
  for (let y = 0; y < H; y++) {
    const row: Plot[] = [];
    for (let x = 0; x < W; x++) row.push(new Plot());
    plots.push(row);
  }
}

function seep(from: Plot, to: Plot): void {
  const flow = (from.water - to.water) >> 3;
  from.water -= flow;
  to.water += flow;
}

function run(): void {
  for (let day = 0; day < 20; day++) {
    for (let y = 0; y < H; y++) {
      for (let x = 0; x < W; x++) {
        const plot = plots[y][x];
        if (x + 1 < W) seep(plot, plots[y][x + 1]);
        if (y + 1 < H) seep(plot, plots[y + 1][x]);
        if (plot.isPlanted && plot.water > 100) {
          plot.water -= 4;
          plot.growth++;
        }
      }
    }
  }
}

function checksum(): u32 {
  let sum: u32 = 0;
  for (const row of plots) for (const plot of row) sum = mix(mix(sum, plot.water), plot.growth);
  return sum;
}

measure(setup, run, checksum);
