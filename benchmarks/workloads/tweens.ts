// Each tween is a closure that calls another, in a list that is filtered each frame.
import { measure, mix, next } from "./workload";

let total: u32 = 0;
type Step = () => boolean;
class Sprite {
  x: number = 0;
  y: number = 0;
}
const sprites: Sprite[] = [];
let steps: Step[] = [];
function tween(from: number, to: number, frames: number, set: (v: number) => void): Step {
  let t = 0;
  return () => {
    t++;
    set(from + Math.floor(((to - from) * t) / frames));
    return t < frames;
  };
}

function setup(): void {
  for (let i = 0; i < 32; i++) sprites.push(new Sprite());
}

function run(): void {
  for (let f = 0; f < 100; f++) {
    const s = sprites[f & 31];
    steps.push(tween(s.x, next() & 255, 20 + (next() & 15), (v) => (s.x = v)));
    steps = steps.filter((step) => step());
    total = mix(total, s.x + steps.length);
  }
}

measure(setup, run, (): u32 => total);
