import { afterEach, expect, test } from "vitest";
import { Emulator } from "../../tools/emulator/emulator.ts";
import { exampleRom } from "../support/example.ts";
import { buildProgram } from "../support/rom.ts";
import { expectStatedCycles } from "../support/stated-cycles.ts";

const OAM = 0x07000000;
const BG3HOFS = 0x0400001c;

let gba: Emulator;
afterEach(() => gba.close());

async function start(name: string) {
  gba = await Emulator.start(await exampleRom(name));
  await gba.runFrames(30);
}

/** Calls `look` after each of 300 frames, and returns their mean cost in cycles. */
async function watch(look: () => Promise<void>) {
  let cycles = 0;
  for (let frame = 0; frame < 300; frame++) {
    cycles += (await gba.runFrames(1))[0].busyCycles;
    await look();
  }
  return cycles / 300;
}

test("the swarm moves 128 sprites of 16x16 in every frame, in 16,000 cycles", async () => {
  await start("swarm");
  let before: number[] = [];
  const cycles = await watch(async () => {
    const entries = Buffer.from(await gba.read(OAM, 1024));
    const now = Array.from({ length: 128 }, (_, index) => entries.readUInt32LE(index * 8));
    expect(now.filter((attributes) => (attributes & 0xc000ff00) !== 0x40000000)).toEqual([]);
    expect(now.filter((attributes, index) => attributes === before[index])).toEqual([]);
    before = now;
  });
  expect(cycles).toBeLessThanOrEqual(16_000);
  expectStatedCycles(cycles, "swarm");
});

test("the map scrolls 4 pixels each way in every frame, in 2,000 cycles", async () => {
  await start("scroll");
  let [position, before] = [await gba.read16(BG3HOFS), await gba.screenshot()];
  const cycles = await watch(async () => {
    position = (position + 4) & 255;
    expect([await gba.read16(BG3HOFS), await gba.read16(BG3HOFS + 2)]).toEqual([position, position]);
    const now = await gba.screenshot();
    for (let y = 0; y < 156; y += 5) {
      const line = (pixels: Uint8Array, start: number) => Buffer.from(pixels.subarray(start * 4, (start + 236) * 4));
      expect(line(now.pixels, y * 240).equals(line(before.pixels, (y + 4) * 240 + 4))).toBe(true);
    }
    before = now;
  });
  expect(cycles).toBeLessThanOrEqual(2_000);
  expectStatedCycles(cycles, "scroll");
});

test.each([
  [0, 1_800, "The same, unchanging"],
  [1, 5_000, "A 20-letter label and a six-digit score that counts up"],
])("a label and a score that grows by %i take %i cycles", async (gain, budget, title) => {
  const { romPath } = await buildProgram(`import { TextStyle, screen } from "cartwright";
    const digits = new TextStyle();
    digits.digits = 6;
    let score = 123456;
    while (true) {
      screen.text("The quick brown foxy", 8, 8);
      screen.text(score, 8, 24, digits);
      score += ${gain};
      screen.commit();
    }`);
  gba = await Emulator.start(romPath);
  await gba.runFrames(30);
  const cycles = await watch(async () => {});
  expect(cycles).toBeLessThanOrEqual(budget);
  expectStatedCycles(cycles, title);
});

test.each(["sprites", "tiles", "floor", "blending", "windows", "waves"])(
  "the %s example moves at full speed under the strict host",
  async (name) => {
    await start(name);
    const first = await gba.screenshot();
    const frames = await gba.runFrames(400);
    expect(frames.filter(({ missed }) => missed)).toEqual([]);
    expect(Buffer.from((await gba.screenshot()).pixels).equals(first.pixels)).toBe(false);
  },
);
