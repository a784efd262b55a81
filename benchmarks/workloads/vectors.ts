// Each move makes a new vector, where C adds in place.
import { measure, mix, next } from "./workload";

let total: u32 = 0;
interface V {
  x: number;
  y: number;
}
const add = (a: V, b: V): V => ({ x: a.x + b.x, y: a.y + b.y });
const clamp = (v: number, lo: number, hi: number) => Math.min(hi, Math.max(lo, v));
class Mob {
  pos: V = { x: next() & 127, y: next() & 127 };
  vel: V = { x: (next() & 3) - 1, y: (next() & 3) - 2 };
  hp: number = 10;
}
const mobs: Mob[] = [];

function setup(): void {
  for (let i = 0; i < 64; i++) mobs.push(new Mob());
}

function run(): void {
  for (let f = 0; f < 40; f++) {
    for (const m of mobs) {
      m.pos = add(m.pos, m.vel);
      if (m.pos.x !== clamp(m.pos.x, 0, 127)) m.vel.x = -m.vel.x;
      if (m.pos.y !== clamp(m.pos.y, 0, 127)) m.vel.y = -m.vel.y;
    }
    const near = mobs.filter((m) => Math.abs(m.pos.x - 64) + Math.abs(m.pos.y - 64) < 40);
    near.forEach((m) => m.hp--);
    total = mix(total, near.length + (mobs.find((m) => m.hp < 0)?.pos.x ?? 0));
  }
}

measure(setup, run, (): u32 => total);
