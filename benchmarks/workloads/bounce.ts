// Balls whose positions and speeds are fields declared as `number`.
import { measure, mix, next } from "./workload";
interface Ball {
  x: number;
  y: number;
  vx: number;
  vy: number;
}
const balls: Ball[] = [];
let bounces: number = 0;
function clampTo(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}
function run(): void {
  for (let frame: number = 0; frame < 100; frame++) {
    for (const ball of balls) {
      ball.vy += 2;
      ball.x += ball.vx;
      ball.y += ball.vy;
      if (ball.x < 0 || ball.x > 3840) {
        ball.vx = -ball.vx;
        bounces++;
      }
      if (ball.y > 2560) {
        ball.y = 2560;
        ball.vy = -Math.floor((ball.vy * 3) / 4) - 1;
      }
      ball.x = clampTo(ball.x, -8, 3848);
    }
  }
}
measure(
  () => {
    for (let i = 0; i < 60; i++) balls.push({ x: next() % 3840, y: next() % 2560, vx: (next() & 62) - 31, vy: 0 });
  },
  run,
  () => {
    let s: u32 = u32(bounces);
    for (const b of balls) s = mix(mix(s, i32(b.x)), i32(b.y));
    return s;
  },
);
