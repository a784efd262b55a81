// Loops over generators that count and that filter.
import { measure, next } from "./workload";
class Foe {
  hp = next() & 63;
  x = next() & 255;
}
const foes: Foe[] = [];
function* alive(list: Foe[]): Generator<Foe> {
  for (const foe of list) if (foe.hp > 8) yield foe;
}
function* range(from: i32, to: i32): Generator<i32> {
  for (let i = from; i < to; i++) yield i;
}
let total: u32 = 0;
function run(): void {
  for (const frame of range(0, 100)) {
    for (const foe of alive(foes)) foe.x += frame & 3;
    for (const i of range(0, 40)) total += foes[i].x;
  }
}
measure(
  () => {
    for (let i = 0; i < 64; i++) foes.push(new Foe());
  },
  run,
  () => total,
);
