import { expect, test } from "vitest";
import { Emulator } from "../../tools/emulator/emulator.ts";
import { exampleRom } from "../support/example.ts";
import { expectStatedCycles } from "../support/stated-cycles.ts";
import { during, strength } from "./sound-files.ts";

test("the mixer example plays eight channels from boot, each in its place, in 25,000 cycles a frame", async () => {
  const romPath = await exampleRom("mixer");
  const gba = await Emulator.start(romPath, { picture: false });
  const { left, right } = await gba.recordSound(() => gba.runFrames(330));
  const cycles = gba.frames.slice(30).reduce((sum, frame) => sum + frame.busyCycles, 0) / 300;
  await gba.close();

  expect(cycles).toBeLessThanOrEqual(25_000);
  expectStatedCycles(cycles, "mixer");
  for (const from of [10, 300]) {
    const levels = [220, 275, 330, 440, 550, 660, 825, 880].flatMap((hertz, channel) => {
      const pan = (2 * channel) / 7 - 1;
      return [left, right].map((side, index) => ({
        heard: strength(during(side, from, from + 20), hertz),
        asked: 0.2 * Math.min(index ? 1 + pan : 1 - pan, 1),
      }));
    });
    // The chord's peaks only just pass full scale, so the mixer turns it down a little.
    const gain = levels[0].heard / levels[0].asked;
    expect(gain).toBeGreaterThan(0.9);
    expect(gain).toBeLessThan(1.03);
    for (const { heard, asked } of levels) expect(heard).toBeCloseTo(gain * asked, 1.6);
  }
});
