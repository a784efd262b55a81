// Events are a tagged union in a queue, and go to listeners that are closures.
import { measure, mix, next } from "./workload";

let total: u32 = 0;
type GameEvent =
  | { kind: "damage"; target: number; amount: number }
  | { kind: "heal"; target: number; amount: number }
  | { kind: "move"; target: number; dx: number; dy: number };
interface Unit {
  hp: number;
  x: number;
  y: number;
}
const units: Unit[] = [];
let queue: GameEvent[] = [];
const listeners: ((e: GameEvent) => void)[] = [];

function setup(): void {
  for (let i = 0; i < 32; i++) units.push({ hp: 100, x: 0, y: 0 });
  let hits = 0;
  listeners.push((e) => {
    const u = units[e.target];
    switch (e.kind) {
      case "damage":
        u.hp = Math.max(0, u.hp - e.amount);
        break;
      case "heal":
        u.hp = Math.min(100, u.hp + e.amount);
        break;
      case "move":
        u.x += e.dx;
        u.y += e.dy;
    }
  });
  listeners.push((e) => {
    if (e.kind === "damage") total = mix(total, ++hits);
  });
}

function run(): void {
  for (let f = 0; f < 40; f++) {
    for (let i = 0; i < 48; i++) {
      const r = next(),
        target = r & 31,
        k = (r >> 5) & 3;
      queue.push(
        k === 0
          ? { kind: "damage", target, amount: (r >> 8) & 15 }
          : k === 1
            ? { kind: "heal", target, amount: 3 }
            : { kind: "move", target, dx: ((r >> 8) & 3) - 1, dy: 1 },
      );
    }
    for (const e of queue) for (const l of listeners) l(e);
    queue = [];
    total = mix(
      total,
      units.reduce((s, u) => s + u.hp + u.x - u.y, 0),
    );
  }
}

measure(setup, run, (): u32 => total);
