import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { Emulator } from "../../tools/emulator/emulator.ts";
import { buildProgram, runProgram } from "../support/rom.ts";

const FRAME_CYCLES = 280_896;

const RANDOM = `
let seed: u32 = 7;
function random(limit: i32): i32 {
  seed = seed * 1664525 + 1013904223;
  return <i32>(((seed >>> 16) * <u32>limit) >>> 16);
}`;

it("spends at most 3% of a frame on 200 live objects and 50 new ones, and misses no VBlank", async () => {
  const { romPath } = await buildProgram(readFileSync("benchmarks/programs/churn.ts", "utf8"));
  const gba = await Emulator.start(romPath, { picture: false });
  gba.hold("A");
  await gba.runFrames(3);
  const [inPlace] = await gba.runFrames(1);
  gba.hold();
  const frames = await gba.runFrames(3600);
  await gba.close();
  const cost = frames.reduce((sum, frame) => sum + frame.busyCycles, 0) / frames.length - inPlace.busyCycles;
  expect(cost).toBeGreaterThan(0.005 * FRAME_CYCLES);
  expect(cost).toBeLessThanOrEqual(0.03 * FRAME_CYCLES);
  expect(frames.filter((frame) => frame.missed)).toEqual([]);
});

it("does not grow in 100,000 frames of building strings, arrays and cycles", async () => {
  const log = await runProgram(
    `
    import { waitForFrame } from "cartwright";
    class Ring { next: Ring | null = null; label: string = ""; }
    const recent: string[] = ["", "", "", ""];
    let highest: usize = 0;
    for (let frame = 1; frame <= 100000; frame++) {
      const a = new Ring(), b = new Ring();
      a.next = b;
      b.next = a;
      b.label = "frame " + frame.toString();
      const list = [a, b];
      list.push(b.next!);
      recent[frame & 3] = list[2].next!.label;
      // IWRAM is used first, and lies above EWRAM.
      const address = changetype<usize>(list);
      if (address < 0x03000000) highest = max(highest, address);
      if (frame == 1000 || frame == 100000) console.log(highest.toString());
      waitForFrame();
    }
    console.log(recent.join());`,
    { maxFrames: 100_100 },
  );
  expect(log[1]).toBe(log[0]);
  expect(log[2]).toBe("frame 100000,frame 99997,frame 99998,frame 99999");
});

describe.each([
  ["evenly spread", "16 + random(4081)"],
  ["mostly small", "min(4096, (16 << random(9)) + random(16))"],
  ["16 bytes or 4 KiB", "random(200) == 0 ? 4096 : 16"],
])("with sizes that are %s", (_, size) => {
  it("holds 220 KiB while it makes garbage and replaces what it holds, never waiting for a frame", async () => {
    const log = await runProgram(
      `${RANDOM}
      // The objects are strung on a list through their first element, so that they alone make up the total.
      class Link { next: Link | null = null; }
      function make(bytes: i32): Link { return changetype<Link>(__new(bytes - 8, idof<Link>())); }
      function bytesOf(link: Link): i32 { return load<i32>(changetype<usize>(link) - 4) + 8; }
      function stamp(link: Link): void { memory.fill(changetype<usize>(link) + 4, <u8>bytesOf(link), bytesOf(link) - 12); }
      const head = new Link();
      let garbage: Link | null = null;
      let held = 0;
      while (held < 220 * 1024) {
        garbage = make(${size});
        const link = make(${size});
        stamp(link);
        link.next = head.next;
        head.next = link;
        held += bytesOf(link);
      }
      let before = head;
      for (let i = 0; i < 4000; i++) {
        garbage = make(${size});
        for (let skip = random(8); skip >= 0; skip--) before = before.next!.next ? before.next! : head;
        const bytes = bytesOf(before.next!);
        before.next = before.next!.next;
        const link = make(bytes);
        stamp(link);
        link.next = before.next;
        before.next = link;
      }
      let total = 0, damaged = 0;
      for (let at = head; at.next; at = at.next!) {
        const link = at.next!;
        total += bytesOf(link);
        for (let offset = 4; offset < bytesOf(link) - 8; offset++) {
          if (load<u8>(changetype<usize>(link) + offset) != <u8>bytesOf(link)) damaged++;
        }
      }
      console.log((total == held).toString() + " " + damaged.toString());`,
      { maxFrames: 20_000 },
    );
    expect(log).toEqual(["true 0"]);
  });
});

it("keeps what can be reached in any way, when collecting at every allocation", async () => {
  const log = await runProgram(
    `${RANDOM}
    import { Interrupt, interrupts } from "cartwright";
    class Box { constructor(public value: i32, public inner: Box | null = null) {} }
    class Wide {
      ${Array.from({ length: 40 }, (_, index) => `f${index}: Box = new Box(${index});`).join(" ")}
    }
    let sink: Box | null = null;
    /** @rom */
    function churn(): void { for (let i = 0; i < 3; i++) sink = new Box(-1); }
    /** @rom */
    function box(value: i32): Box { return new Box(value, new Box(value + 1)); }

    /** @iwram */
    function inRegister(): i32 { const only = box(10); churn(); return only.inner!.value; }
    console.log("register " + inRegister().toString());

    /** @rom */
    function middleOf(): usize { const bytes = new StaticArray<u8>(600); bytes.fill(77); return changetype<usize>(bytes) + 300; }
    /** @rom */
    function endOf(): usize { const bytes = new StaticArray<u8>(64); bytes.fill(88); return changetype<usize>(bytes) + 64; }
    function byInteriorPointers(): string {
      const middle = middleOf(), end = endOf();
      churn();
      return load<u8>(middle).toString() + " " + load<u8>(end - 1).toString();
    }
    console.log("interior " + byInteriorPointers());

    let variable: Box | null = null;
    const holder = new Box(0);
    const slots = new StaticArray<Box | null>(2);
    const neverGrows: Box[] = [new Box(0)];
    const map = new Map<string, Box>();
    const set = new Set<Box>();
    /** @rom */
    function fillGlobals(): void {
      variable = box(20); holder.inner = box(30); slots[1] = box(40); neverGrows[0] = box(50);
      for (let i = 0; i < 9; i++) { map.set("k" + i.toString(), box(60 + i)); set.add(box(70 + i)); }
    }
    fillGlobals();
    churn();
    console.log("globals " + [variable!, holder.inner!, slots[1]!, neverGrows[0], map.get("k8"), set.values()[8]]
      .map<i32>((found) => found.inner!.value).join());

    function wide(): i32 { const fields = [new Wide()]; churn(); return fields[0].f0.value + fields[0].f39.value; }
    console.log("wide " + wide().toString());

    /** @rom */
    function boxes(): Box[] { const all: Box[] = []; for (let i = 0; i < 60; i++) all.push(box((i * 37) % 60)); return all; }
    const sorted = boxes().sort((a, b) => { sink = new Box(0); return a.inner!.value - b.inner!.value; });
    console.log("sorted " + sorted.every((found, index) => found.value == index).toString());

    /** @rom */
    function hide(): usize { return ~__pin(changetype<usize>(box(80))); }
    const hidden = hide();
    churn();
    console.log("pinned " + changetype<Box>(~hidden).inner!.value.toString());

    function regrown(): bool { const all: Array<Box | null> = [box(1), box(2)]; all.length = 0; churn(); all.length = 2; churn(); return all[1] == null; }
    console.log("regrown " + regrown().toString());

    let fromHandler: Box | null = null;
    let interruptions = 0;
    function acrossInterrupts(): string {
      const only = box(90);
      interrupts.on(Interrupt.HBlank, () => { if (++interruptions % 16 == 0) fromHandler = box(interruptions); });
      let intact = true;
      while (interruptions < 2000) {
        const fresh = box(random(100)), seen = fromHandler;
        churn();
        if (fresh.inner!.value != fresh.value + 1 || (seen && seen.inner!.value != seen.value + 1)) intact = false;
      }
      interrupts.off(Interrupt.HBlank);
      return only.inner!.value.toString() + " " + intact.toString();
    }
    console.log("interrupts " + acrossInterrupts());

    // Shows that the mode would expose a lost object.
    /** @rom */
    function lose(): usize { return ~changetype<usize>(new StaticArray<i32>(100)); }
    const lost = lose();
    churn();
    console.log("freed " + load<u32>(~lost + 396).toString(16));`,
    { stress: true },
  );
  expect(log).toEqual([
    "register 11",
    "interior 77 88",
    "globals 21,31,41,51,69,79",
    "wide 39",
    "sorted true",
    "pinned 81",
    "regrown true",
    "interrupts 91 true",
    "freed dddddddd",
  ]);
});

it("lets handlers allocate in the middle of the game's own allocations, and traces a very long list", async () => {
  const log = await runProgram(`
    import { Interrupt, interrupts } from "cartwright";
    class Cell { constructor(public value: i32, public next: Cell | null) {} }
    function isCountdown(list: Cell | null): bool {
      for (let at = list!; at.next; at = at.next!) if (at.value != at.next!.value + 1) return false;
      return true;
    }
    let theirs: Cell | null = null, ours: Cell | null = null;
    let count = 0;
    interrupts.on(Interrupt.HBlank, () => { theirs = new Cell(++count, count % 500 == 0 ? null : theirs); });
    let intact = true;
    for (let round = 0; round < 8; round++) {
      ours = null;
      for (let i = 0; i < 6000; i++) ours = new Cell(i, ours);
      intact = intact && isCountdown(ours) && isCountdown(theirs);
    }
    interrupts.off(Interrupt.HBlank);
    console.log(intact.toString() + " " + (count > 1000).toString());`);
  expect(log).toEqual(["true true"]);
});
