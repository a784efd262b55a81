// Whole numbers that are declared as `number`.
import { measure, mix, next } from "./workload";
class Unit {
  health: number = 100;
  cooldown: number = 0;
  constructor(
    public x: number,
    public y: number,
  ) {}
  distanceTo(other: Unit): number {
    return Math.abs(this.x - other.x) + Math.abs(this.y - other.y);
  }
}
const units: Unit[] = [];
function setup(): void {
  for (let i = 0; i < 24; i++) units.push(new Unit(next() % 30, next() % 20));
}
function run(): void {
  for (let turn: number = 0; turn < 30; turn++) {
    for (const unit of units) {
      let nearest = unit,
        least: number = 999;
      for (const other of units) {
        const distance: number = unit.distanceTo(other);
        if (other != unit && distance < least) {
          least = distance;
          nearest = other;
        }
      }
      if (least > 1) {
        unit.x += Math.sign(nearest.x - unit.x);
        unit.y += Math.sign(nearest.y - unit.y);
      } else if (--unit.cooldown <= 0) {
        unit.cooldown = 3;
        nearest.health = Math.max(0, nearest.health - Math.floor(unit.health / 8));
      }
    }
  }
}
function checksum(): u32 {
  let s: u32 = 0;
  for (const unit of units) s = mix(mix(s, i32(unit.x)), i32(unit.health));
  return s;
}
measure(setup, run, checksum);
