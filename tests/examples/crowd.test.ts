import { beforeAll, expect, test } from "vitest";
import { Emulator } from "../../tools/emulator/emulator.ts";
import { exampleRom } from "../support/example.ts";
import { expectStatedCycles } from "../support/stated-cycles.ts";
import { SQUARE, penguinsOn, spritesOn } from "./sprites-on-screen.ts";

const DISPCNT = 0x04000000;
const FIRST_SCROLL = 0x04000010;

let romPath: string;
beforeAll(async () => {
  romPath = await exampleRom("crowd");
});

async function look(gba: Emulator) {
  await gba.runFrames(1);
  const control = await gba.read16(DISPCNT);
  const layers = [0, 1, 2, 3].filter((layer) => control & (0x100 << layer));
  const scrolls = await Promise.all(layers.map((layer) => gba.read32(FIRST_SCROLL + layer * 4)));
  const score = (await spritesOn(gba, SQUARE)).map(({ tile }) => tile).join();
  return { penguins: await penguinsOn(gba), scrolls, score };
}

test("100 penguins stay on screen, and they, both layers and the score change every frame", async () => {
  const gba = await Emulator.start(romPath);
  try {
    await gba.runFrames(30);
    let before = await look(gba);
    const lives = before.penguins.map(() => ({ tiles: new Set<number>(), jumps: 0, rising: false, left: 0, right: 0 }));
    // Long enough for the camera to turn at the level's end.
    for (let frame = 0; frame < 600; frame++) {
      const now = await look(gba);
      const whole = now.penguins.filter(({ x, y }) => x <= 232 && y <= 144);
      const moved = whole.filter(({ x, y }, index) => x !== before.penguins[index].x || y !== before.penguins[index].y);
      const scrolled = now.scrolls.map((scroll, layer) => scroll !== before.scrolls[layer]);
      expect([frame, moved.length, scrolled, now.score !== before.score]).toEqual([frame, 100, [true, true], true]);
      now.penguins.forEach(({ x, y, tile }, index) => {
        const [life, last] = [lives[index], before.penguins[index]];
        life.tiles.add(tile);
        life.jumps += Number(y < last.y && !life.rising);
        if (y !== last.y) life.rising = y < last.y;
        // Only running against the camera shifts a penguin by 3 pixels.
        life.left += Number(x - last.x === -3);
        life.right += Number(x - last.x === 3);
      });
      before = now;
    }
    expect(lives.filter((life) => life.tiles.size < 4 || life.jumps < 4 || life.left + life.right < 60)).toEqual([]);
  } finally {
    await gba.close();
  }
});

test("a frame takes at most 70,000 cycles on average, and 90,000 at worst", async () => {
  const gba = await Emulator.start(romPath, { picture: false });
  try {
    const cycles = (await gba.runFrames(330)).slice(30).map((frame) => frame.busyCycles);
    const mean = cycles.reduce((sum, busy) => sum + busy) / cycles.length;
    expect(mean).toBeLessThanOrEqual(70_000);
    expectStatedCycles(mean, "crowd");
    expect(Math.max(...cycles)).toBeLessThanOrEqual(90_000);
  } finally {
    await gba.close();
  }
});
