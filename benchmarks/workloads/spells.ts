// Stored closures and a tagged union, where C has function pointers and a struct.
import { measure, mix, next } from "./workload";
type Order = { kind: "hurt"; amount: i32 } | { kind: "push"; dx: i32; dy: i32 } | { kind: "wait" };
const foe = { health: 0, x: 0, y: 0 };
const spells: ((frame: i32) => Order)[] = [];
const burn = (power: i32) => {
  let casts = 0;
  return (): Order => ({ kind: "hurt", amount: power + (casts++ & 3) });
};
const gust =
  (dx: i32) =>
  (frame: i32): Order =>
    frame & 1 ? { kind: "push", dx, dy: frame } : { kind: "wait" };
function setup(): void {
  for (let i = 0; i < 40; i++) spells.push(next() & 1 ? burn(i) : gust(i - 20));
}
function run(): void {
  for (let frame = 0; frame < 150; frame++) {
    for (const spell of spells) {
      const order = spell(frame);
      if (order.kind == "hurt") foe.health -= order.amount;
      else if (order.kind == "push") {
        foe.x += order.dx;
        foe.y += order.dy;
      }
    }
  }
}
measure(setup, run, () => mix(mix(mix(0, foe.health), foe.x), foe.y));
