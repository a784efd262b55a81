import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { Emulator } from "../../tools/emulator/emulator.ts";
import { buildProgram, runProgram } from "../support/rom.ts";

const RANDOM = `
let seed: u32 = 7;
function random(limit: i32): i32 {
  seed = seed * 1664525 + 1013904223;
  return <i32>(((seed >>> 16) * <u32>limit) >>> 16);
}`;

describe("6,000 live objects, of which 20 are replaced in each frame that is half full", () => {
  async function missedFrames(source: string) {
    const gba = await Emulator.start((await buildProgram(source)).romPath, { picture: false });
    await gba.runUntilLog("ready");
    await gba.runFrames(2);
    const frames = await gba.runFrames(1200);
    await gba.close();
    // Some frames must have been filled up by the collector.
    expect(Math.max(...frames.map(({ busyCycles }) => busyCycles))).toBeGreaterThan(260_000);
    return frames.filter(({ missed }) => missed).length;
  }

  it("miss no frame in an array", async () => {
    expect(await missedFrames(readFileSync("benchmarks/programs/horde.ts", "utf8"))).toBe(0);
  });

  it.each([
    [
      "a Map",
      "const units = new Map<i32, Unit>(); for (let i = 0; i < 3000; i++) units.set(i, new Unit(i, new Unit(0, null)));",
      "if (i & 1) units.set(random(3000), new Unit(i, new Unit(0, null)));",
    ],
    [
      "a linked queue",
      "let head = new Unit(0, null), tail = head; for (let i = 0; i < 6000; i++) tail = tail.next = new Unit(i, null);",
      "head = head.next!; tail = tail.next = new Unit(i, null);",
    ],
    [
      "a constant, behind 4,000 that stay, with text of any length",
      `const units = new StaticArray<Unit | null>(6000); for (let i = 0; i < 6000; i++) units[i] = new Unit(i, null);
       const labels = ["", "", ""];`,
      `units[4000 + random(2000)] = new Unit(i, units[random(4000)]); if (i == 0) labels[random(3)] = "x".repeat(random(150));`,
    ],
  ])("miss no frame in %s", async (_, setUp, replace) => {
    const source = `import { waitForFrame } from "cartwright";
      import { VCOUNT } from "cartwright/hardware";
      ${RANDOM}
      class Unit { constructor(public id: i32, public next: Unit | null) {} }
      ${setUp}
      console.log("ready");
      while (true) {
        waitForFrame();
        for (let i = 0; i < 20; i++) { ${replace} }
        while (VCOUNT.read() != 46) {}
      }`;
    expect(await missedFrames(source)).toBe(0);
  });
});

it("loses nothing that is passed between containers while marking takes many frames", async () => {
  const log = await runProgram(
    `import { waitForFrame } from "cartwright";
    import { VCOUNT } from "cartwright/hardware";
    ${RANDOM}
    class Tag { constructor(public id: i32) {} }
    class Item {
      tag: Tag;
      next: Item | null = null;
      constructor(public id: i32) { this.tag = new Tag(id); }
    }
    class Box { item: Item | null = null; }
    class Wide { ${Array.from({ length: 33 }, (_, index) => `f${index}: i32 = 0;`).join(" ")} item: Item | null = null; }

    const short: Item[] = [], long: Item[] = [];
    const slots = new StaticArray<Item | null>(200);
    const map = new Map<i32, Item>(), set = new Set<Item>();
    const constant = new Box();
    let boxes: Box[] = [], wide = new Wide(), variable: Item | null = null;
    for (let i = 0; i < 100; i++) boxes.push(new Box());
    let made = 0, sum = 0, damaged = 0;

    function make(): Item { sum += ++made; return new Item(made); }
    function drop(item: Item | null): void {
      if (item == null) return;
      sum -= item.id;
      if (item.id == 0 || item.tag.id != item.id) damaged++;
    }
    function swapAt(list: Item[], item: Item): Item { const at = random(list.length), old = list[at]; list[at] = item; return old; }

    /** Stores the only reference to an item, and takes out the only one to another. */
    function exchange(item: Item): Item | null {
      let old: Item | null = null;
      switch (random(13)) {
        case 0: if (random(2) == 0) return swapAt(long, item); long.push(item); return long.shift();
        case 1: short.push(item); return short.shift();
        case 2: short.unshift(item); return short.pop();
        case 3: short.push(item); return short.splice(random(short.length), 1)[0];
        case 4: if (random(8) == 0) short.reverse(); return swapAt(short, item);
        case 5: { const at = random(200); old = slots[at]; slots[at] = item; return old; }
        case 6: { const key = random(150); if (map.has(key)) { old = map.get(key); map.delete(key); } map.set(key, item); return old; }
        case 7: if (set.size > 20) { old = set.values()[0]; set.delete(old!); } set.add(item); return old;
        case 8: { const box = boxes[random(100)]; old = box.item; box.item = item; return old; }
        case 9: old = constant.item; constant.item = item; return old;
        case 10: old = wide.item; wide.item = item; return old;
        case 11: { const at = random(100), box = new Box(); box.item = item; old = boxes[at].item; boxes[at] = box; return old; }
        default: old = variable; variable = item; return old;
      }
    }

    function play(): void {
      let held = make();
      for (let frame = 0; frame < 1500; frame++) {
        // It is marked in the wait, before it is filled.
        const early = new Box();
        while (VCOUNT.read() != 112) {}
        waitForFrame();
        early.item = held;
        const at = random(100);
        held = boxes[at].item ?? make();
        boxes[at] = early;
        for (let i = 0; i < 6; i++) held = exchange(held) ?? make();
        drop(exchange(make()));
        // What was freed by mistake is soon used again.
        for (let i = 0; i < 12; i++) drop(keep(make()));
        if (frame % 97 == 0) short.sort((a, b) => a.id - b.id);
      }
      drop(held);
    }
    let last: Item | null = null;
    function keep(item: Item): Item { last = item; return item; }

    for (let i = 0; i < 1000; i++) long.push(make());
    for (let i = 0; i < 100; i++) short.push(make());
    play();
    for (const list of [short, long, map.values(), set.values()]) for (const item of list) drop(item);
    for (let i = 0; i < 200; i++) drop(slots[i]);
    for (const box of boxes) drop(box.item);
    drop(constant.item); drop(wide.item); drop(variable);
    console.log(\`\${sum} \${damaged} \${last!.id == made}\`);`,
  );
  expect(log).toEqual(["0 0 true"]);
});

describe("200 KiB that turn from small objects into large ones, and back", () => {
  it.each([
    ["typed arrays in an array", "Uint8Array", "const held: Blob[] = [];"],
    ["static arrays in a Map", "StaticArray<u8>", "const held = new Table();"],
  ])("never run out of memory, as %s", async (_, type, holder) => {
    const log = await runProgram(
      `${RANDOM}
      type Blob = ${type};
      class Table {
        private map: Map<i32, Blob> = new Map<i32, Blob>();
        get length(): i32 { return this.map.size; }
        push(blob: Blob): void { this.map.set(this.length, blob); }
        pop(): Blob { const blob = this.map.get(this.length - 1); this.map.delete(this.length - 1); return blob; }
        at(index: i32): Blob { return this.map.get(index); }
        set(index: i32, blob: Blob): void { this.map.set(index, blob); }
      }
      ${holder}
      class Key { constructor(public id: i32) {} }
      const byKey = new Map<Key, string>(), keys: Key[] = [];
      let raw: usize = 0, rawOwner: StaticArray<u8>[] = [], views: Uint8Array[] = [];
      let total = 0, damaged = 0;

      function make(bytes: i32): Blob { const blob = new ${type}(bytes); blob.fill(<u8>bytes); total += bytes + 32; return blob; }
      function dropOne(): void {
        const at = random(held.length), blob = held.at(at), last = held.pop();
        if (at < held.length) ${type === "Uint8Array" ? "held[at] = last" : "held.set(at, last)"};
        total -= blob.length + 32;
        if (blob[0] != <u8>blob.length || blob[blob.length - 1] != <u8>blob.length) damaged++;
      }
      for (let round = 0; round < 4; round++) {
        for (let i = 0; i < (round & 1 ? 150 : 1800); i++) {
          const bytes = round & 1 ? 4096 - random(64) : 150 + random(100);
          while (total + bytes > 200 * 1024) dropOne();
          held.push(make(bytes));
          if (round > 0 || i % 400 != 399) continue;
          // These lie among what moves: a key that is hashed by its address, a raw pointer, and a view of a buffer.
          keys.push(new Key(i));
          byKey.set(keys[keys.length - 1], i.toString());
          rawOwner = [new StaticArray<u8>(40)];
          raw = changetype<usize>(rawOwner[0]) + 7;
          views.push(new Uint8Array(30).fill(9, 10).subarray(10));
        }
      }
      while (held.length > 0) dropOne();
      store<u8>(raw, 5);
      console.log(\`\${total} \${damaged} \${keys.map<string>((key) => byKey.get(key)).join()} \${rawOwner[0][7]}\`);
      console.log(views.map<u8>((view) => view[0]).join());`,
    );
    expect(log).toEqual(["0 0 399,799,1199,1599 5", "9,9,9,9"]);
  });
});

it("keeps the values of a record with any keys whole when objects are moved together", async () => {
  const log = await runProgram(
    `const held: Record<string, Int32Array> = {};
    let spare: (Int32Array | null)[] = [];
    for (let i = 0; i < 100; i++) {
      spare.push(new Int32Array(270));
      held["item" + i] = new Int32Array(270).fill(i);
    }
    spare = [];
    const large = new Uint8Array(100_000).fill(255);
    let damaged = 0;
    for (let i = 0; i < 100; i++) if (!held["item" + i].every((value) => value === i)) damaged++;
    console.log(damaged, large.length);`,
  );
  expect(log).toEqual(["0 100000"]);
});

it("gives no write barrier to a game that allocates only before its frames begin", async () => {
  const source = (work: string) => `import { screen } from "cartwright";
    class Node { next: Node | null = null; }
    const nodes: Node[] = [];
    for (let i = 0; i < 50; i++) nodes.push(new Node());
    for (let frame = 0; ; frame++) { nodes[frame % 50].next = ${work}; screen.text(frame, 0, 0); screen.commit(); }`;
  const hasBarrier = async (work: string) =>
    readFileSync((await buildProgram(source(work))).elfPath).includes("next_touched");
  expect(await hasBarrier("nodes[frame % 7]")).toBe(false);
  expect(await hasBarrier("new Node()")).toBe(true);
});
