// A scheduler keeps closures, which start others and look values up in a Map.
import { measure, mix } from "./workload";

let total: u32 = 0;
class Scheduler {
  private timers: { at: number; run: () => void; every?: number }[] = [];
  now: number = 0;
  after(d: number, run: () => void, every?: number) {
    this.timers.push({ at: this.now + d, run, every });
  }
  tick() {
    this.now++;
    for (let i = this.timers.length - 1; i >= 0; i--) {
      const t = this.timers[i];
      if (t.at > this.now) continue;
      t.run();
      if (t.every) t.at += t.every;
      else this.timers.splice(i, 1);
    }
  }
}
const s = new Scheduler();
const hp = new Map<number, number>();

function setup(): void {
  for (let id = 0; id < 30; id++) {
    hp.set(id, 100);
    s.after(
      id,
      () => {
        hp.set(id, hp.get(id)! - 1);
        s.after(3, () => {
          total = mix(total, hp.get(id) ?? 0);
        });
      },
      5 + (id & 3),
    );
  }
}

function run(): void {
  for (let f = 0; f < 200; f++) s.tick();
}

measure(setup, run, (): u32 => total);
