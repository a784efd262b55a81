// Keeps 6,000 objects alive and replaces 20 of them a frame, while other work takes half of each frame.
import { waitForFrame } from "cartwright";
import { VCOUNT } from "cartwright/hardware";

class Unit {
  constructor(
    public x: i32,
    public y: i32,
    public health: i32,
    public army: Army,
  ) {}
}

class Army {
  made: i32 = 0;
}

/** Half of a frame's 228 lines after VBlank begins. */
const HALF_WAY_LINE = 46;

const armies: Army[] = [];
const units: Unit[] = [];
let seed: u32 = 1;

for (let i = 0; i < 4; i++) armies.push(new Army());
for (let i = 0; i < 6000; i++) units.push(new Unit(i, 0, 100, armies[i & 3]));
console.log("ready");

for (let frame = 0; ; frame++) {
  waitForFrame();
  for (let i = 0; i < 20; i++) {
    seed = seed * 1664525 + 1013904223;
    const slot = ((seed >>> 16) * 6000) >>> 16;
    const old = units[slot];
    old.army.made++;
    units[slot] = new Unit(old.x, frame, 100, old.army);
  }
  while (VCOUNT.read() != HALF_WAY_LINE) {}
}
