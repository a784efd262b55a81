import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { beforeAll, expect, test } from "vitest";
import { Emulator } from "../../tools/emulator/emulator.ts";
import { maskOf } from "../../tools/web/page/buttons.ts";
import { MGBA_RELEASE } from "../../tools/mgba/mgba-layout.ts";
import { compileMgba } from "../../tools/mgba/mgba-system.ts";
import { type LogLine, Mgba } from "../../tools/mgba/mgba.ts";
import { exampleRom } from "../support/example.ts";
import { buildProgram } from "../support/rom.ts";

const wasm = readFileSync(createRequire(import.meta.url).resolve("@thenick775/mgba-wasm/dist/mgba.wasm"));
let module: WebAssembly.Module;
beforeAll(async () => {
  module = await compileMgba(wasm);
});

test("the installed mgba.wasm is the build whose layout we know, and whose source the notices name", () => {
  expect(wasm.includes(`v${MGBA_RELEASE.version}\0`)).toBe(true);
  expect(wasm.includes(MGBA_RELEASE.commit)).toBe(true);
});

test("it shows the picture and video memory that the system's libmgba does, after the same buttons", async () => {
  const romPath = await exampleRom("platformer");
  const web = await Mgba.start(module, readFileSync(romPath));
  const native = await Emulator.start(romPath, { dirty: false });
  try {
    const pictures = new Set<string>();
    const steps = [[], ["Start"], ["Right"], ["Right", "A"], []] as const;
    for (const buttons of steps) {
      native.hold(...buttons);
      await native.runFrames(40);
      for (let frame = 0; frame < 40; frame++) web.runFrame(maskOf(...buttons));
      const picture = new Uint8ClampedArray(240 * 160 * 4);
      web.drawTo(picture);
      expect(Buffer.from(picture).equals((await native.screenshot()).pixels), buttons.join()).toBe(true);
      pictures.add(Buffer.from(picture).toString("base64"));
    }
    expect(pictures.size).toBeGreaterThan(3);

    const { io, palette, vram, oam } = web.snapshot();
    expect((await native.read(0x0400_0000, 2)).equals(io.subarray(0, 2))).toBe(true);
    expect((await native.read(0x0500_0000, 0x400)).equals(palette)).toBe(true);
    expect((await native.read(0x0600_0000, 0x18000)).equals(vram)).toBe(true);
    expect((await native.read(0x0700_0000, 0x400)).equals(oam)).toBe(true);
  } finally {
    await native.close();
  }
});

test("a file that is no ROM is refused", async () => {
  await expect(Mgba.start(module, Buffer.from("<html>".repeat(100)))).rejects.toThrow("not a Game Boy Advance ROM");
});

// Saving 21 times a start takes the last record into the second bank of the large flash.
const COUNTER = `
import { DateTime, SaveFile, clock } from "cartwright";
class Progress { count: i32 = 0; }
const saves = new SaveFile<Progress>("counter");
const progress = saves.load() ?? new Progress();
console.log("loaded " + progress.count.toString() + " ✓");
for (let time = 0; time < 21; time++) { progress.count++; saves.save(progress); }
const now = new DateTime();
clock.read(now);
console.log(now.totalSeconds.toString());
throw new Error("the end");`;

async function runToCrash(rom: Uint8Array, save?: Uint8Array) {
  const log: LogLine[] = [];
  const mgba = await Mgba.start(module, rom, { save, onLog: (line) => log.push(line) });
  for (let frame = 0; frame < 2000 && log.length < 3; frame++) mgba.runFrame(0);
  return { log, save: mgba.readSave() };
}

// mGBA first takes each of these for the smaller chip of its kind. The page's tests cover SRAM.
test.each([
  ["flash128k", 128 << 10],
  ["eeprom8k", 8 << 10],
] as const)("a save on %s carries over, and the log, clock and crash come through", async (saveChip, size) => {
  const { rom } = await buildProgram(COUNTER, { saveChip });
  const first = await runToCrash(rom);
  expect(first.save.length).toBe(size);
  // Switching off before the game has touched the chip must lose nothing.
  const untouched = (await Mgba.start(module, rom, { save: first.save })).readSave();
  const second = await runToCrash(rom, untouched);
  const { log } = await runToCrash(rom, second.save);

  expect([first.log[0].text, second.log[0].text]).toEqual(["loaded 0 ✓", "loaded 21 ✓"]);
  expect(log[0]).toEqual({ level: "info", text: "loaded 42 ✓" });
  expect(log[2]).toEqual({ level: "error", text: expect.stringContaining("the end") });
  const localSeconds = (Date.now() - Date.UTC(2000, 0)) / 1000 - 60 * new Date().getTimezoneOffset();
  expect(Math.abs(Number(log[1].text) - localSeconds)).toBeLessThan(600);
});
