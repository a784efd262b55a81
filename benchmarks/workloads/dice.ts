// A random generator whose product outgrows 32 bits.
import { measure, mix } from "./workload";

let total: u32 = 0;
let state: number = 1;
function random(): number {
  state = (state * 16807) % 2147483647;
  return state;
}
const counts: number[] = new Array(6).fill(0);

function setup(): void {}

function run(): void {
  for (let i = 0; i < 1000; i++) {
    counts[random() % 6]++;
  }
  for (const c of counts) total = mix(total, c);
}

measure(setup, run, (): u32 => total);
