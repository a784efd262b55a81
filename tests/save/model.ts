// Drives a cartridge at random, beside a plain list of what each slot must hold.
import { expect } from "vitest";
import { type Cartridge, type Chip, ERASE, FILES, SLOTS, afterWrites, recordOf } from "./cartridge.ts";

const PLACES = FILES.length * SLOTS;
/** The least and the most that a save takes beyond its array. */
const [LEAST_EXTRA, MOST_EXTRA] = [14, 34];

interface Save {
  level: number;
  bytes: number;
  updated: number;
}

function randomFrom(seed: number): (below: number) => number {
  let state = Math.imul(seed, 0x9e3779b1);
  return (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

export async function expectModel({ run, load }: Cartridge, { size, block }: Chip, seed: number, steps: number) {
  const random = randomFrom(seed);
  const count = size / block;
  const blocksOf = (save: Save | undefined, extra: number) =>
    save ? Math.ceil((save.bytes + extra + 8) / (block - 8)) : 0;
  const sum = (saves: (Save | undefined)[], extra: number) =>
    saves.reduce((all, save) => all + blocksOf(save, extra), 0);
  const shownAs = (saves: (Save | undefined)[]) => saves.map((save) => (save ? `${save.level} ${save.bytes}` : "none"));

  let saves = Array.from<Save | undefined>({ length: PLACES });
  let memory: Buffer = Buffer.alloc(size, 0xff);
  const leftover = recordOf("another game", [1, 2, 3]);
  const leftoverAt = block * random(count);
  memory.set(leftover, leftoverAt);
  const hasLeftover = (of: Buffer) => of.subarray(leftoverAt, leftoverAt + leftover.length).equals(leftover);
  const results = new Set<string>();

  for (let step = 0; step < steps; step++) {
    const place = random(PLACES);
    const old = saves[place];
    const choice = random(10);
    const isRepeat = choice < 3 && old !== undefined;
    const bytes = Math.floor([random(20), random(size / 16), size / 6, size / 4 + random(size / 4)][random(4)]);
    const level = 1000 + step;
    const save = isRepeat ? { ...old, level } : choice === 9 ? undefined : { level, bytes, updated: random(2) };
    const orders = {
      ...(save ?? { bytes: ERASE }),
      file: Math.floor(place / SLOTS),
      slot: place % SLOTS,
      shown: PLACES,
    };
    const where = `seed ${seed}, step ${step}: ${JSON.stringify(orders)}`;
    const { result, slots, after, writes } = await run(memory, orders);
    results.add(result);

    const wanted = saves.with(place, save);
    const needs = (extra: number) => sum(wanted, extra) + Math.max(...wanted.map((each) => blocksOf(each, extra)));
    if (isRepeat || !save || needs(MOST_EXTRA) <= count) expect(result, where).toBe("done");
    else if (needs(LEAST_EXTRA) > count) expect(result, where).toBe("full");
    if (result !== "done") expect(writes, where).toEqual([]);
    const next = result === "done" ? wanted : saves;
    expect(slots, where).toEqual(shownAs(next));
    if (hasLeftover(memory) && sum([...saves, save], MOST_EXTRA) < count) expect(hasLeftover(after), where).toBe(true);

    if (writes.length > 0 && random(3) === 0) {
      // The power fails near the end or anywhere, and the game goes on from what that leaves.
      const cut = random(2) ? random(writes.length) : Math.max(0, writes.length - 1 - random(20));
      const torn = { ...writes[cut], bytes: writes[cut].bytes.subarray(0, random(writes[cut].bytes.length)) };
      memory = afterWrites(memory, [...writes.slice(0, cut), torn]);
      const found = await load(memory, PLACES);
      expect([shownAs(saves), shownAs(next)], `${where}, cut at ${cut}`).toContainEqual(found);
      if (found[place] === shownAs(next)[place]) saves = next;
    } else {
      [memory, saves] = [after, next];
    }
  }
  return results;
}
