// A game-like program of any size, with about 100 lines in each module.
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";

const CORE = `export class Vec {
  constructor(public x: i32, public y: i32) {}
  plus(o: Vec): Vec { return new Vec(this.x + o.x, this.y + o.y); }
}
export interface Item { name: string; value: i32; weight: i32; }
export class World {
  frame = 0; score = 0; seed = 1; hero = new Vec(100, 80); hp = 100;
  actors: Actor[] = []; bag: Item[] = []; flags = new Map<string, i32>(); said = "";
  tiles = new Uint8Array(1024);
  roll(n: i32): i32 { this.seed = (this.seed * 75 + 74) % 65537; return this.seed % n; }
  solid(x: i32, y: i32): bool { return this.tiles[((y >> 3) & 31) * 32 + ((x >> 3) & 31)] != 0; }
  say(text: string): void { this.said = text; this.score = (this.score + text.length) & 0xffffff; }
}
export abstract class Actor {
  pos = new Vec(0, 0); vel = new Vec(0, 0); hp = 5; timer = 0; target: Actor | null = null;
  abstract update(w: World): void;
  hurt(w: World, n: i32): void { this.hp -= n; }
}
export abstract class Room { abstract enter(w: World): void; abstract step(w: World): void; }
`;

function room(index: number, roll: (below: number) => number): string {
  return `import { Actor, Item, Room, Vec, World } from "./core";

enum State { Idle, Chase, Flee, Attack }
const loot: Item[] = [
${[0, 1, 2, 3].map((k) => `  { name: "item ${index}-${k}", value: ${roll(90) + 1}, weight: ${roll(9) + 1} },`).join("\n")}
];
const lines = [${[0, 1, 2].map((k) => `"Room ${index} says thing ${k}"`).join(", ")}];
const path = [${Array.from({ length: 8 }, () => roll(7) - 3).join(", ")}];

class Monster${index} extends Actor {
  state: State = State.Idle;
  anger = ${roll(5)};
  update(w: World): void {
    this.timer++;
    const dx = w.hero.x - this.pos.x;
    const dy = w.hero.y - this.pos.y;
    switch (this.state) {
      case State.Idle:
        this.vel = new Vec(path[this.timer & 7], path[(this.timer + ${roll(7)}) & 7]);
        if (dx * dx + dy * dy < ${2000 + roll(9000)}) this.state = State.Chase;
        break;
      case State.Chase:
        this.vel.x = dx > 0 ? ${1 + roll(3)} : -${1 + roll(3)};
        this.vel.y = dy > 0 ? ${1 + roll(3)} : -${1 + roll(3)};
        if (w.roll(${5 + roll(20)}) == 0) this.state = State.Attack;
        break;
      case State.Attack:
        for (const other of w.actors) {
          if (other != this && other.pos.x - this.pos.x < ${roll(30)}) {
            other.hurt(w, ${1 + roll(2)});
            this.target ??= other;
          }
        }
        this.state = (this.target?.hp ?? 0) > ${roll(4)} ? State.Flee : State.Idle;
        break;
      default:
        if (this.timer % ${3 + roll(9)} == 0) this.state = State.Idle;
    }
    this.move(w);
  }
  move(w: World): void {
    const next = this.pos.plus(this.vel);
    if (!w.solid(next.x, this.pos.y)) this.pos.x = next.x & 255;
    if (!w.solid(this.pos.x, next.y)) this.pos.y = next.y & 255;
  }
  hurt(w: World, n: i32): void {
    this.anger += n;
    super.hurt(w, this.anger > ${roll(9)} ? n : n + 1);
    if (this.hp <= 0 && w.bag.length < 12) {
      const item = loot[w.roll(loot.length)];
      w.bag.push(item);
      w.say(\`Got \${item.name} worth \${item.value}\`);
    }
  }
}

function appraise(w: World, limit: i32): i32 {
  let total = 0;
  for (const { value, weight } of w.bag) {
    if (weight < limit) total += value * ${1 + roll(4)};
    else total -= ${roll(5)};
  }
  return total + w.bag.filter((item) => item.value > limit * ${1 + roll(9)}).length;
}

export class Room${index} extends Room {
  visits = 0;
  enter(w: World): void {
    this.visits++;
    w.actors.length = 0;
    for (let k = 0; k < ${3 + roll(4)}; k++) {
      const monster = new Monster${index}();
      monster.pos = new Vec(w.roll(240), w.roll(160));
      w.actors.push(monster);
    }
    for (let k = 0; k < 12; k++) w.tiles[w.roll(1024)] = ${roll(2)};
    w.flags.set("room ${index % 20}", (w.flags.get("room ${index % 20}") ?? 0) + 1);
    w.say(lines[w.roll(3)]);
  }
  step(w: World): void {
    for (const actor of w.actors) actor.update(w);
    w.actors = w.actors.filter((actor) => actor.hp > 0);
    if (w.frame % ${2 + roll(5)} == 0) {
      w.score = (w.score + appraise(w, ${2 + roll(6)})) & 0xffffff;
      if (w.bag.length > 8) w.bag.splice(0, ${1 + roll(4)});
    }
    if (w.actors.length == 0) w.say("Cleared " + ${index} + " in " + w.frame);
  }
}
`;
}

function main(indices: number[]): string {
  return `import { screen } from "cartwright";
import { Room, World } from "./core";
${indices.map((index) => `import { Room${index} } from "./room${index}";`).join("\n")}
const rooms: Room[] = [${indices.map((index) => `new Room${index}()`).join(", ")}];
const w = new World();
for (const room of rooms) {
  room.enter(w);
  for (let k = 0; k < 12; k++) { w.frame++; room.step(w); screen.commit(); }
}
console.log("score", w.score, w.seed, w.said);
`;
}

export function writeLargeGame(modules: number, folder: string): void {
  let seed = 1;
  const roll = (below: number): number => {
    seed = (seed * 1103515245 + 12345) % 2147483648;
    return (seed >> 8) % below;
  };
  const indices = Array.from({ length: modules }, (_, index) => index);
  mkdirSync(folder, { recursive: true });
  writeFileSync(path.join(folder, "core.ts"), CORE);
  for (const index of indices) writeFileSync(path.join(folder, `room${index}.ts`), room(index, roll));
  writeFileSync(path.join(folder, "main.ts"), main(indices));
}
