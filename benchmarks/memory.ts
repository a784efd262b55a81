// Measures what the collector costs a frame, and the size of the smallest program.
import path from "node:path";
import { build } from "../tools/build.ts";
import { Emulator } from "../tools/emulator/emulator.ts";

const FRAMES = 3600;
const FRAME_CYCLES = 280_896;

function buildProgram(name: string): ReturnType<typeof build> {
  const out = path.join(import.meta.dirname, "..", "build", "benchmarks", `${name}.gba`);
  return build({ input: path.join(import.meta.dirname, "programs", `${name}.ts`), out });
}

const churn = await buildProgram("churn");
const gba = await Emulator.start(churn.romPath, { picture: false });
gba.hold("A");
await gba.runFrames(3);
const [inPlace] = await gba.runFrames(1);
gba.hold();
const frames = await gba.runFrames(FRAMES);
await gba.close();

const cost = frames.reduce((sum, { busyCycles }) => sum + busyCycles, 0) / FRAMES - inPlace.busyCycles;
console.log(`200 live objects and 50 new ones a frame, over ${FRAMES} frames`);
console.log(`  Allocating and collecting: ${Math.round(cost)} cycles, ${((100 * cost) / FRAME_CYCLES).toFixed(1)}%`);
console.log(`  Worst frame: ${Math.max(...frames.map(({ busyCycles }) => busyCycles))} cycles`);
console.log(`  Missed frames: ${frames.filter(({ missed }) => missed).length}\n`);

const horde = await Emulator.start((await buildProgram("horde")).romPath, { picture: false });
await horde.runUntilLog("ready");
await horde.runFrames(2);
const halfFull = await horde.runFrames(FRAMES);
await horde.close();
const spare = halfFull.reduce((sum, { busyCycles }) => sum + busyCycles, 0) / FRAMES - FRAME_CYCLES / 2;
console.log(`6,000 live objects and 20 new ones in each frame that is half full, over ${FRAMES} frames`);
console.log(`  Collecting in spare time: ${Math.round(spare)} cycles`);
console.log(`  Missed frames: ${halfFull.filter(({ missed }) => missed).length}\n`);

console.log(`A program that logs one line: ${(await buildProgram("hello")).size} bytes\n`);
