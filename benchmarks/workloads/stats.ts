// Records are copied by a spread and indexed by a union of strings, where C has arrays and an enum.
import { measure, mix, next } from "./workload";

let total: u32 = 0;
type Stat = "str" | "dex" | "int" | "luck";
const STATS: Stat[] = ["str", "dex", "int", "luck"];
interface Item {
  slot: Stat;
  bonus: number;
  cursed?: boolean;
}
const heroes: { base: Record<Stat, number>; items: Item[] }[] = [];

function setup(): void {
  for (let i = 0; i < 16; i++) {
    const items: Item[] = [];
    for (let j = 0; j < 6; j++) {
      const r = next();
      items.push({ slot: STATS[r & 3], bonus: (r >> 2) & 7, cursed: (r & 96) === 0 });
    }
    heroes.push({ base: { str: 5, dex: 6, int: 7, luck: i }, items });
  }
}

function run(): void {
  for (let f = 0; f < 30; f++)
    for (const h of heroes) {
      const s = { ...h.base };
      for (const { slot, bonus, cursed } of h.items) s[slot] += cursed ? -bonus : bonus;
      for (const k of STATS) total = mix(total, s[k]);
      h.base[STATS[f & 3]]++;
    }
}

measure(setup, run, (): u32 => total);
