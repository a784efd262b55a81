// A battle sorts, reduces and filters each turn, and rounds fractions where C shifts.
import { measure, mix, next } from "./workload";

let total: u32 = 0;
interface Fighter {
  hp: number;
  atk: number;
  def: number;
  speed: number;
  buffs: { turns: number; bonus: number }[];
}
const party: Fighter[] = [];

function setup(): void {
  for (let i = 0; i < 12; i++)
    party.push({ hp: 500, atk: 20 + (next() & 15), def: 5 + (next() & 7), speed: next() & 31, buffs: [] });
}

function run(): void {
  for (let t = 0; t < 60; t++) {
    const order = [...party].sort((a, b) => b.speed - a.speed);
    for (const f of order) {
      const target = party[next() % party.length];
      const atk = f.atk + f.buffs.reduce((s, b) => s + b.bonus, 0);
      const dmg = Math.max(1, Math.round((atk * 3) / 2 - target.def));
      target.hp = Math.floor((target.hp - dmg) * 0.5) + 250;
      if ((next() & 3) === 0) f.buffs.push({ turns: 3, bonus: 4 });
      f.buffs = f.buffs.filter((b) => --b.turns > 0);
      f.speed = (f.speed + dmg) % 32;
      total = mix(total, target.hp);
    }
  }
}

measure(setup, run, (): u32 => total);
