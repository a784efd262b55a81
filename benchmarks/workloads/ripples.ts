// Ripples spread over a 48 x 32 pond, whose two typed arrays swap places at each step.
import { measure, mix, next } from "./workload";

const W = 48;
const H = 32;
let current = new Int16Array(W * H);
let previous = new Int16Array(W * H);

function step(): void {
  for (let y = 1; y < H - 1; y++) {
    for (let x = 1; x < W - 1; x++) {
      const at = y * W + x;
      const height = ((current[at - 1] + current[at + 1] + current[at - W] + current[at + W]) >> 1) - previous[at];
      previous[at] = height - (height >> 5);
    }
  }
  const swapped = current;
  current = previous;
  previous = swapped;
}

function run(): void {
  for (let frame = 0; frame < 12; frame++) {
    current[(1 + (next() & 15)) * W + 1 + (next() & 31)] = 1000;
    step();
  }
}

function checksum(): u32 {
  let sum: u32 = 0;
  for (let i = 0; i < current.length; i++) sum = mix(sum, current[i]);
  return sum;
}

measure((): void => {}, run, checksum);
