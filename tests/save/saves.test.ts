import { readFileSync } from "node:fs";
import path from "node:path";
import { crc32, gunzipSync } from "node:zlib";
import { beforeAll, describe, expect, it } from "vitest";
import { CHIPS, type Cartridge, ERASE, type Orders, buildCartridge, recordOf } from "./cartridge.ts";
import { expectModel } from "./model.ts";

const [firstSeed, lastSeed = firstSeed] = (process.env.CARTWRIGHT_SEEDS ?? "1").split("-").map(Number);

describe.each(CHIPS)("$chip", (chip) => {
  const { size, block, id } = chip;
  let cartridge: Cartridge;
  let run: Cartridge["run"];
  let load: Cartridge["load"];
  beforeAll(async () => {
    cartridge = await buildCartridge(chip);
    ({ run, load } = cartridge);
  });

  const blank = () => Buffer.alloc(size, 0xff);
  /** Written by the first release. */
  const format1 = () => gunzipSync(readFileSync(path.join(import.meta.dirname, "fixtures", `${chip.chip}.sav.gz`)));

  /** What the first two slots hold, each time that it changes, for a power cut at each point of the orders. */
  async function outcomesOfCuts(before: Buffer, orders: Orders): Promise<string[]> {
    const { writes } = await run(before, orders);
    const memory = Buffer.from(before);
    const outcomes = [(await load(memory)).join()];
    for (const [index, { offset, bytes }] of writes.entries()) {
      // An EEPROM's word may be cut short at any byte, and so may an erase. The middle of a block is all alike.
      for (const length of new Set([1, 2, 5, bytes.length].filter((part) => part <= bytes.length))) {
        memory.set(bytes.subarray(0, length), offset);
        if (offset % block > 1 && index % 16 !== 0) continue;
        const found = (await load(memory)).join();
        if (outcomes.at(-1) !== found) outcomes.push(found);
      }
    }
    return outcomes;
  }

  it("carries its ID string, once and word-aligned", () => {
    const found = [
      ...Buffer.from(cartridge.rom)
        .toString("latin1")
        .matchAll(/(SRAM|FLASH\w*?|EEPROM)_V\d{3}/g),
    ];
    expect(found.map((match) => [match[0], match.index % 4])).toEqual([[id, 0]]);
  });

  it("opens format 1, and loses nothing to a power cut while it is replaced or erased", async () => {
    const [first, second] = ["42 3", `7 ${block}`];
    expect(await outcomesOfCuts(format1(), { level: 43, updated: 1 })).toEqual([
      `${first},${second}`,
      `43 3,${second}`,
    ]);
    expect(await outcomesOfCuts(format1(), { slot: 1, bytes: ERASE })).toEqual([`${first},${second}`, `${first},none`]);
  });

  it("writes the documented layout", async () => {
    const { after } = await run(blank(), { level: 300, slot: 1, bytes: 2 });
    const keys = ["level", "name", "map"].flatMap((name) => [8, 16, 24].map((shift) => (crc32(name) >>> shift) & 255));
    const [object, level, name, map] = [[0xa6], [0x3f, 0x8d, 2], [0x64, ...Buffer.from("n300")], [17, 2, 44, 45]];
    const record = recordOf("quest", [1, ...object, ...keys, ...level, ...name, ...map], { slot: 1 });
    expect(after.subarray(0, record.length)).toEqual(record);
  });

  it("takes no blank, random or foreign memory for a save, and writes over it", async () => {
    const noise = Buffer.from(Uint8Array.from({ length: size }, (_, at) => Math.imul(at * at + 1, 0x9e3779b1) >>> 24));
    const foreign = blank();
    for (let slot = 0; slot < size / block; slot++) foreign.set(recordOf("other", [1, 0xa0], { slot }), slot * block);
    for (const memory of [blank(), Buffer.alloc(size), noise, foreign]) {
      expect(await run(memory, { times: 0 })).toMatchObject({ slots: ["none", "none"], writes: [] });
      expect(await run(memory, { level: 9 })).toMatchObject({ result: "done", slots: ["9 3", "none"] });
    }
  });

  it("tells a damaged save from none, and falls back on the one before", async () => {
    for (const at of [5, 9, 22]) {
      const { after } = await run(blank(), { level: 5 });
      after[at] ^= 4;
      expect(await run(after, { slot: 1 })).toMatchObject({ slots: ["damaged", "0 3"] });
    }
    const { after } = await run(blank(), { level: 5, times: 2 });
    after[block + 22] ^= 4;
    expect(await load(after)).toEqual(["recovered 5 3", "none"]);
    expect((await run(after, { level: 9 })).slots).toEqual(["9 3", "none"]);
  });

  it("does not write over a later version's save or a later format's, but erases it", async () => {
    const laterFormat = blank();
    laterFormat.set(recordOf("quest", [1, 2, 3], { format: 3 }));
    for (const memory of [(await run(blank(), { version: 2 })).after, laterFormat]) {
      expect(await run(memory)).toMatchObject({ result: "failed", slots: ["newer", "none"], writes: [] });
      expect(await run(memory, { bytes: ERASE })).toMatchObject({ result: "done", slots: ["none", "none"] });
    }
  });

  it("loads the old save or the new one, wherever the power is cut", async () => {
    // Every block has been used, so the write lands on old records. On the smallest chip it takes two blocks.
    const bytes = chip.chip === "eeprom512" ? 40 : 3;
    const other = await run(blank(), { level: 77, slot: 1 });
    const { after, slots } = await run(other.after, { times: size / block + 1, level: 100, bytes });
    expect(await outcomesOfCuts(after, { level: 500, bytes })).toEqual([slots.join(), `500 ${bytes},77 3`]);
    expect(await outcomesOfCuts(blank(), { level: 1, bytes })).toEqual(["none,none", `1 ${bytes},none`]);
    const thrice = await run(other.after, { times: 3, bytes });
    expect(await outcomesOfCuts(thrice.after, { bytes: ERASE })).toEqual([`2 ${bytes},77 3`, "none,77 3"]);
  });

  it("reports a worn chip, and keeps the old save", async () => {
    const { after, slots } = await run(blank(), { level: 3 });
    expect(await run(after, { level: 4 }, { wornSave: true })).toMatchObject({ result: "failed", slots });
    expect(await run(after, { bytes: ERASE }, { wornSave: true })).toMatchObject({ result: "failed", slots });
  });

  it(
    "follows the model through files, slots, sizes, erases, class changes and power cuts",
    { timeout: 0 },
    async () => {
      for (let seed = firstSeed; seed <= lastSeed; seed++) {
        const results = await expectModel(cartridge, chip, 1000 * seed + CHIPS.indexOf(chip), block > 512 ? 12 : 30);
        if (seed === 1) expect(results).toEqual(new Set(["done", "full"]));
      }
    },
  );

  it("leaves sound exactly as it would be without the save", async () => {
    const saving = await run(blank(), { sound: 1, level: 1, bytes: 100, times: 2 });
    const idle = await run(blank(), { sound: 1, times: 0 });
    expect(saving.result).toBe("done");
    const [heard, wanted] = [saving.recording!.left, idle.recording!.left];
    expect(Math.max(...wanted)).toBeGreaterThan(0.7);
    // mGBA may place a sample one late, which for this tone is 7 steps of 128.
    expect(Math.max(...heard.map((value, at) => Math.abs(value - (wanted[at] ?? value)))) * 128).toBeLessThanOrEqual(
      14,
    );
  });
});
