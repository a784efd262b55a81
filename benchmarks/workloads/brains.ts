// Generators on `number`s delegate to one another, where C has a state machine.
import { measure, mix, next } from "./workload";

let total: u32 = 0;
class Foe {
  x: number = 0;
  y: number = 0;
  shots: number = 0;
}
function* wait(n: number) {
  while (n-- > 0) yield;
}
function* walk(f: Foe, dx: number, n: number) {
  for (let i = 0; i < n; i++) {
    f.x += dx;
    yield;
  }
}
function* brain(f: Foe, k: number) {
  while (true) {
    yield* walk(f, 1, 8 + k);
    yield* wait(3);
    f.shots++;
    yield* walk(f, -1, 8);
    f.y = (f.y + k) % 50;
  }
}
const foes: Foe[] = [];
const brains: Generator<undefined, void>[] = [];

function setup(): void {
  for (let i = 0; i < 40; i++) {
    const f = new Foe();
    foes.push(f);
    brains.push(brain(f, next() & 7));
  }
}

function run(): void {
  for (let t = 0; t < 100; t++) {
    for (const b of brains) b.next();
    const f = foes[t % 40];
    total = mix(total, f.x + f.y + f.shots);
  }
}

measure(setup, run, (): u32 => total);
