// Subclasses move by their own rules on `number`s, and the nearest is sought.
import { measure, mix, next } from "./workload";

let total: u32 = 0;
abstract class Enemy {
  x: number = next() & 255;
  y: number = next() & 127;
  abstract update(t: number): void;
  get cell(): number {
    return Math.floor(this.x / 16) + 16 * Math.floor(this.y / 16);
  }
}
class Walker extends Enemy {
  dir: number = 1;
  update() {
    this.x += this.dir * 2;
    if (this.x < 0 || this.x > 255) this.dir *= -1;
  }
}
class Flyer extends Enemy {
  update(t: number) {
    this.y = (this.y + (t % 8) - 3 + 128) % 128;
  }
}
class Chaser extends Enemy {
  update() {
    this.x += Math.sign(120 - this.x);
    this.y += Math.sign(80 - this.y);
  }
}
const enemies: Enemy[] = [];

function setup(): void {
  for (let i = 0; i < 60; i++) enemies.push(new [Walker, Flyer, Chaser][i % 3]());
}

function run(): void {
  for (let t = 0; t < 50; t++) {
    let sum = 0,
      best: Enemy | undefined,
      least = Infinity;
    for (const e of enemies) {
      e.update(t);
      sum += e.cell;
      const d = (e.x - 100) ** 2 + (e.y - 60) ** 2;
      if (d < least) {
        least = d;
        best = e;
      }
    }
    total = mix(total, sum + best!.x);
  }
}

measure(setup, run, (): u32 => total);
