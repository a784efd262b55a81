// Embers rise and are spliced out of their list as they go cold.
import { measure, mix, next } from "./workload";

class Ember {
  x: i32 = 120 << 8;
  y: i32 = 150 << 8;
  vx: i32 = (next() & 255) - 128;
  vy: i32 = -(next() & 255);
  heat: i32 = 12 + (next() & 31);
}

const embers: Ember[] = [];

function run(): void {
  for (let frame = 0; frame < 120; frame++) {
    for (let i = 0; i < 4; i++) embers.push(new Ember());
    for (let i = embers.length - 1; i >= 0; i--) {
      const ember = embers[i];
      ember.vy -= 3;
      ember.x += ember.vx;
      ember.y += ember.vy;
      if (--ember.heat === 0) embers.splice(i, 1);
    }
  }
}

measure(
  (): void => {},
  run,
  (): u32 => embers.reduce<u32>((sum, ember) => mix(mix(sum, ember.x), ember.y), 0),
);
