// Behaviour as generators, where C has a state machine.
import { measure, mix, next } from "./workload";
class Guard {
  x = next() % 200;
  rests = 0;
}
function* walk(guard: Guard, to: i32) {
  while (guard.x != to) {
    guard.x += guard.x < to ? 1 : -1;
    yield;
  }
}
function* patrol(guard: Guard) {
  while (true) {
    yield* walk(guard, next() & 63);
    guard.rests++;
    for (let i = 0; i < 10; i++) yield;
  }
}
const guards: Guard[] = [];
const minds: Generator[] = [];
function setup(): void {
  for (let i = 0; i < 64; i++) guards.push(new Guard());
  for (const guard of guards) minds.push(patrol(guard));
}
function run(): void {
  for (let frame = 0; frame < 200; frame++) for (const mind of minds) mind.next();
}
function checksum(): u32 {
  let s: u32 = 0;
  for (const guard of guards) s = mix(mix(s, guard.x), guard.rests);
  return s;
}
measure(setup, run, checksum);
