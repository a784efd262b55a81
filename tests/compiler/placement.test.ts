import { execFileSync } from "node:child_process";
import { beforeAll, describe, expect, it } from "vitest";
import { Emulator } from "../../tools/emulator/emulator.ts";
import { findToolchain } from "../../tools/toolchain/arm-compiler.ts";
import { buildProgram } from "../support/rom.ts";

const MEMORIES = { 2: "EWRAM", 3: "IWRAM", 8: "ROM" };
const tool = (name: string, ...args: string[]) => execFileSync(findToolchain().tool(name), args, { encoding: "utf8" });

function symbolsOf(elfPath: string) {
  const rows = [...tool("nm", "-S", elfPath).matchAll(/^(\w{8}) (\w{8}) \w (\S+)$/gm)];
  return new Map(
    rows.map(([, address, size, name]) => [
      name,
      { address, size: parseInt(size, 16), memory: MEMORIES[parseInt(address, 16) >>> 24] },
    ]),
  );
}

async function run(romPath: string) {
  const gba = await Emulator.start(romPath, { picture: false });
  await gba.runUntilLog("start");
  const profile = await gba.profile(() => gba.runUntilLog("result"));
  await gba.close();
  const cyclesIn = (region: number) =>
    [...profile].reduce((sum, [pc, cycles]) => sum + (pc >>> 24 === region ? cycles : 0), 0);
  return { result: gba.log.at(-1)!.text, iwramShare: cyclesIn(3) / (cyclesIn(3) + cyclesIn(8)) };
}

describe("a small program", () => {
  const SOURCE = `function makeSquares(): StaticArray<i32> {
  const squares = new StaticArray<i32>(256);
  for (let i = 0; i < 64; i++) squares[i] = i * i;
  return squares;
}
class Holder { constructor(public table: i32[]) {} }
const squares = makeSquares();
const primes = [2, 3, 5, 7];
const aliased = [1, 1, 1, 1];
const totals = new Int32Array(4);
const huge = new Uint8Array(100000);
const unused = new Uint8Array(5000);
let holder: Holder | null = null;
let seed = <i32>Date.now() >> 20;

function hot(): void {
  for (let i = 0; i < 5000; i++) {
    totals[i & 3] += squares[(i + seed) & 63] * primes[i & 3] + holder!.table[i & 3];
    huge[i * 20] = <u8>i;
  }
}
/** @rom */
function keptOut(): void { for (let i = 0; i < 9; i++) seed = seed * 3 + huge[i * 20]; }
/** Runs once.
 * @iwram */
function broughtIn(): void { seed ^= 5; }

holder = new Holder(aliased);
holder!.table[seed] = 2;
console.log("start");
hot();
keptOut();
broughtIn();
console.log("result " + totals.join() + " " + seed.toString());`;

  let built: Awaited<ReturnType<typeof buildProgram>>;
  beforeAll(async () => {
    built = await buildProgram(SOURCE);
  });

  it("runs its loops from IWRAM and the rest from ROM, unless told otherwise", () => {
    const symbols = symbolsOf(built.elfPath);
    const memories = ["hot", "keptOut", "broughtIn", "top_level"].map((name) => symbols.get(`main__${name}`)?.memory);
    expect(memories).toEqual(["IWRAM", "ROM", "IWRAM", "ROM"]);
  });

  it("keeps tables that are never written in ROM unless they are small and busy, and drops those never used", () => {
    const symbols = symbolsOf(built.elfPath);
    const largest = (name: string) =>
      [...symbols]
        .filter(([symbol]) => symbol.startsWith(`main__${name}`))
        .sort(([, a], [, b]) => b.size - a.size)[0]?.[1].memory;
    expect(["squares", "primes", "totals", "huge", "unused", "makeSquares"].map(largest)).toEqual([
      "ROM",
      "IWRAM",
      "IWRAM",
      "EWRAM",
      undefined,
      undefined,
    ]);
    expect(built.rom.length).toBeLessThan(24_000);
  });

  it("computes what JavaScript does", async () => {
    const totals = [0, 0, 0, 0];
    for (let i = 0; i < 5000; i++) totals[i & 3] += (i & 63) ** 2 * [2, 3, 5, 7][i & 3] + [2, 1, 1, 1][i & 3];
    let seed = 0;
    for (let i = 0; i < 9; i++) seed = seed * 3 + i;
    expect((await run(built.romPath)).result).toBe(`result ${totals.join()} ${seed ^ 5}`);
  });

  it("carries its source lines to the ELF", () => {
    const { address, size } = symbolsOf(built.elfPath).get("main__hot")!;
    const addresses = Array.from({ length: size / 4 }, (_, index) => (parseInt(address, 16) + 4 * index).toString(16));
    const lines = new Set(tool("addr2line", "-s", "-e", built.elfPath, ...addresses).match(/^\S+:\d+/gm));
    for (const line of [17, 18, 19]) expect(lines).toContain(`main.ts:${line}`);
    expect([...lines].filter((line) => !/^main\.ts:(1[6-9]|2[01])$/.test(line))).toEqual([]);
  });
});

it("finds the hot loops in a program with 100 KiB of code", async () => {
  const STEPS = 230;
  const step = (index: number) =>
    Array.from(
      { length: 36 },
      (_, at) => `s = (s ^ ${(index * 7919 + at * 104729) | 256}) + (s >>> ${1 + ((index + at) % 9)});`,
    ).join(" ");
  const steps = Array.from({ length: STEPS }, (_, index) => step(index));
  const { romPath, elfPath } = await buildProgram(`
    let s: i32 = <i32>Date.now() >> 20;
    ${steps.map((code, index) => `function step${index}(): void { for (let i = 0; i < 2; i++) { ${code} } }`).join("\n")}
    function all(): void {
      ${steps.slice(0, 40).join("\n")}
      for (let frame = 0; frame < 200; frame++) for (let i = 0; i < 1000; i++) s = (s << 1) + (s >>> 7) + i;
    }
    console.log("start");
    ${steps.map((_, index) => `step${index}();`).join(" ")}
    all();
    console.log("result " + s.toString());`);

  const code = [...symbolsOf(elfPath)].filter(([name]) => name.startsWith("main__"));
  expect(code.reduce((sum, [, { size }]) => sum + size, 0)).toBeGreaterThan(100 * 1024);
  const { result, iwramShare } = await run(romPath);
  expect(iwramShare).toBeGreaterThan(0.6);

  let s = 0;
  const mix = (index: number) => {
    for (let at = 0; at < 36; at++)
      s = ((s ^ ((index * 7919 + at * 104729) | 256)) + (s >>> (1 + ((index + at) % 9)))) | 0;
  };
  for (let index = 0; index < 2 * STEPS; index++) mix(index >> 1);
  for (let index = 0; index < 40; index++) mix(index);
  for (let i = 0; i < 200_000; i++) s = ((s << 1) + (s >>> 7) + (i % 1000)) | 0;
  expect(result).toBe(`result ${s}`);
});

it("prefers code that runs for each object to the SDK's rarer paths, and leaves the built-in font in ROM", async () => {
  const { elfPath } = await buildProgram(`
    import { Body, TileGrid, screen } from "cartwright";
    const grid = new TileGrid(30, 20);
    const bodies: Body[] = [];
    for (let i = 0; i < 50; i++) { bodies.push(new Body(null, 8, 8)); grid.setSolid(i % 30, 19, true); }
    for (let score = 0; ; score++) {
      for (const body of bodies) { body.vy += 0.1; body.vx = 1; body.move(grid); }
      screen.text(score, 4, 4);
      screen.commit();
    }`);
  const symbols = symbolsOf(elfPath);
  const memories = ["travel__travelPastRows", "built_in_font__Packed_words"].map((name) => symbols.get(name)?.memory);
  expect(memories).toEqual(["IWRAM", "ROM"]);
});

it("links none of the features that a plain game does not use", async () => {
  const { elfPath } = await buildProgram(`
    import { Body, Camera, input, screen } from "cartwright";
    const body = new Body(null, 8, 8), camera = new Camera();
    while (true) { body.vx = input.x; body.move(null); camera.follow(body); screen.commit(); }`);
  const unused =
    /mix|audio|tones|tracker|[sS]ave|eeprom|flash|link|gpio|text|font|bitmap__|scanline|effects|affine|slope|tween/;
  expect([...symbolsOf(elfPath).keys()].filter((name) => unused.test(name))).toEqual([]);
});
