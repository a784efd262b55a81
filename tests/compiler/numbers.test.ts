// Each program has a ROM to itself, since how its numbers are held depends on all of it.
import { expect, test } from "vitest";
import { Emulator } from "../../tools/emulator/emulator.ts";
import { logOfNode } from "../support/node-oracle.ts";
import { buildProgram, runPrograms } from "../support/rom.ts";

const SHOWN = `const shown = (value: number): string => (Object.is(value, -0) ? "-0" : String(value));`;

async function expectNodesLog(source: string): Promise<void> {
  const { numbers } = await runPrograms({ numbers: `${SHOWN}\n${source}` });
  expect(numbers).toEqual(await logOfNode(`${SHOWN}\n${source}`));
}

const BODIES = `
  class Body { constructor(public x: number, public y: number, public speed: number) {} }
  const bodies: Body[] = [];
  for (let i = 0; i < 6; i++) bodies.push(new Body(i, -i, i + 1));
  const print = (): void => console.log(bodies.map(({ x, y }) => shown(x) + " " + shown(y)).join());`;

test("a field may overflow in the middle of a loop, and come back", async () => {
  await expectNodesLog(`${BODIES}
    function move(by: number): void {
      for (const body of bodies) { body.x += body.speed + by; body.y = body.x - bodies[0].x + bodies[3].y; }
    }
    for (const by of [1, 2147483630, 5, -2147483640, 0, 7]) { move(by as number); print(); }`);
});

test("halves are exact, whether or not they are whole", async () => {
  await expectNodesLog(`${BODIES}
    const SIZES: number[] = [16, 7, -3, 0, -0, -8, 2147483647, -2147483648, 4e9, NaN];
    for (const size of SIZES) {
      for (const body of bodies) {
        const middle = body.speed + size / 2, half = size * 0.5;
        body.x = middle - half / 2;
        body.y = middle < body.speed + 1 ? Math.floor(middle) : half ? Math.round(half) + (middle % 2) : half;
      }
      print();
    }`);
});

test("hashes and random generators leave 32 bits, and a float's 53, as in JavaScript", async () => {
  const steps = `(state * 31 + code) | 0; (state * 31 + code) >>> 0;
    (state * 31 + code) % 1000003; ((state * 33) ^ code) & 0x7fffffff;
    (Math.imul(state, 1664525) + 1013904223 + code) >>> 0; (state * 1664525 + 1013904223) % 4294967296;
    (state * 1103515245 + 12345) % 2147483648; (state * 1103515245 + 12345) & 0x7fffffff;
    (code - state * 1103515245) | 0; (state * 16807) % 2147483647;
    ((state << 5) - state + code) | 0; (state * state + code) >>> 0;
    (state + 0x6d2b79f5) % (code + 4000000000); (state % (code - 3)) + (state >>> 1)`.split(";");
  const loops = steps.map(
    (step) => `console.log(STARTS.map(([a, b]) => {
      let state: number = b === 7 ? a % 0 : a * b;
      for (let code: number = 0; code < 12; code++) state = ${step};
      return shown(state);
    }).join());`,
  );
  await expectNodesLog(`
    const STARTS: [number, number][] = [[1, 1], [0, 1], [0, -1], [-77, 1], [2147483647, 1], [-2147483648, 1], [65536, 32768], [65535, 65537], [50000, 99999], [1, 7]];
    ${loops.join("\n")}`);
});

test.each(["(state * 31 + code) | 0", "(state * 1664525 + code) % 4294967296", "(state * 1103515245 + code) >>> 0"])(
  "%s needs no float",
  async (step) => {
    const { romPath } = await buildProgram(`
      let state: number = 1;
      console.log("start");
      for (let code: number = 0; code < 1000; code++) state = ${step};
      console.log("stop");
      console.log(state);`);
    const gba = await Emulator.start(romPath, { picture: false });
    const [start, stop] = [await gba.runUntilLog("start"), await gba.runUntilLog("stop")];
    await gba.close();
    expect((stop.cycle - start.cycle) / 1000).toBeLessThan(80);
  },
);

test("lists, closures and unions of whole numbers keep their values beside others of fractions", async () => {
  await expectNodesLog(`
    const EASES: number[] = [0.25, -0.5, 1.75], tiles: number[] = [3, 4, 5];
    const steps: ((by: number) => number)[] = [(by) => by * by, (by) => 1 - by];
    const counts = new Map<number, number>();
    let last: number | undefined;
    for (let turn = 0; turn < 6; turn++) {
      tiles.push(tiles[turn] + turn, Math.floor(EASES[turn % 3] * 8));
      for (const list of [EASES, tiles]) {
        const value = steps[turn & 1](list[turn % 3]) + (last ?? 0);
        counts.set(value, (counts.get(value) ?? 0) + list[0]);
        console.log(value, value | 0, value % 2, Math.round(value), value < 2, list.indexOf(1.75), list.toSorted((a, b) => a - b)[0]);
        last = turn === 2 ? 0.125 : turn === 3 ? turn : undefined;
      }
    }
    console.log(tiles.join(), [...counts].join(";"));`);
});

test("a call may overflow a field that its caller has just read", async () => {
  await expectNodesLog(`${BODIES}
    /** @rom */
    function boost(body: Body, by: number): void { body.x += by; body.x += by; }
    const actions = [(body: Body): void => { body.y -= 600000000; }, (body: Body): void => { body.y++; }];
    for (let round = 0; round < 8; round++) {
      for (const body of bodies) {
        body.x = body.x + body.speed + body.y;
        boost(body, round > 5 ? 1100000000 : 1);
        body.speed = body.x + body.y + 1;
        actions[round & 1](body);
        body.x = body.x - body.y + body.speed;
      }
      print();
    }`);
});

test.each([
  "cells.fill(big, 2, 4)",
  "cells.push(big); cells.reverse()",
  "cells.unshift(big)",
  "cells = new Array<number>(5).fill(big).concat([1, 2])",
  "cells.splice(1, 1, big, 4); cells.copyWithin(3, 1).sort((a, b) => b - a)",
  "cells = cells.map((c) => c + big)",
])("an array is given a large number by %s", async (change) => {
  await expectNodesLog(`
      let cells: number[] = [1, 2, 3, 4, 5, 6];
      let big: number = 1;
      function add(): void { for (let i = 1; i < cells.length; i++) cells[i] = Math.min(cells[i - 1], 9) + cells[i] + 1; }
      for (let round = 0; round < 5; round++) {
        add();
        big *= 1000;
        ${change};
        add();
        console.log(cells.join(), parseFloat("1e" + round));
      }`);
});

test.each(["7", "-0", "3e9", "0.5"])("an array is filled with %s at build time", async (value) => {
  await expectNodesLog(`
    const cells = new Array<number>(6).fill(0).fill(${value}, 1, 4).reverse();
    for (let round = 0; round < 3; round++) {
      for (let i = 1; i < 6; i++) cells[i] = cells[i] + cells[i - 1] * 2;
      console.log(cells.map(shown).join());
    }`);
});

test("products and quotients keep the sign of zero wherever it can be seen", async () => {
  const forms =
    `a * b + c; c + a * b; a * b + b * c; a * b - c; c - a * b; a * b - 0; a * b - 1; -a + -b; -a - b; -a * c + b;
    Math.min(a * b, c) + 0; Math.max(a * b, -c); Math.abs(a * b) * c; a * a * c; a * 2 + b * 3; a * 5 - b * 4096;
    (a * b < c ? -a : b); Math.floor(a / b) + 0 * c; Math.floor((a + c) / 4); Math.floor((a - c) / 7);
    Math.trunc((a + c) / b); ((a + c) / b) | 0; ((a + c) / 8) | 0; (a + c) % b; (a * b) | 0`.split(";");
  await expectNodesLog(`
    const VALUES: number[] = [0, -0, 1, -3, 8, 429496730, -1073741824, 1073741824, 2147483647, -2147483648];
    const results: number[] = [];
    ${forms
      .map(
        (form) => `
        for (const c of VALUES.slice(0, 4)) {
          results.length = 0;
          for (const a of VALUES) for (const b of VALUES) results.push(${form});
          let hash = 0;
          for (const letter of results.map(shown).join()) hash = (hash * 31 + letter.charCodeAt(0)) & 0xffff;
          console.log(hash);
        }`,
      )
      .join("")}`);
});

test.each(["7", "0.5"])("tables find whole numbers, %s and the rest, made at build time or not", async (other) => {
  await expectNodesLog(`
    const KEYS: number[] = [0, -0, 1, -1, 2147483647, -2147483648, 2147483648, 1e300, NaN, Infinity, ${other}];
    const fixed = new Map<number, number>([[1, -0], [-1, 5], [2147483648, 6], [${other}, 3e9]]);
    const named = new Map<string, number>([["a", 1], ["b", -2]]);
    const known = new Set<number>([0, -1, NaN]);
    const counts = new Map<number, number>(), seen = new Set<number>();
    for (let round: number = 0; round < 30; round++) {
      for (const key of KEYS) {
        counts.set(key * round, (counts.get(key * round) ?? 0) + key);
        if (!seen.delete(key + round)) seen.add(key + round);
      }
      named.set("a", named.get("a")! * named.get("b")!);
    }
    console.log(KEYS.map((key) => shown(fixed.get(key) ?? 9) + known.has(key) + seen.has(key)).join());
    console.log(counts.size, seen.size, [...named.values()].join(), [...seen].slice(0, 9).join());
    for (const [key, count] of counts) if (!(Math.abs(key) > 3)) console.log(shown(key), shown(count));`);
});

test("elements that were filled in at build time are summed as integers", async () => {
  const { romPath } = await buildProgram(`
    const cells = new Array<number>(1000).fill(3);
    console.log("start");
    for (let i = 1; i < 1000; i++) cells[i] += cells[i - 1];
    console.log("stop");
    console.log(cells[999]);`);
  const gba = await Emulator.start(romPath, { picture: false });
  const [start, stop] = [await gba.runUntilLog("start"), await gba.runUntilLog("stop")];
  await gba.close();
  expect((stop.cycle - start.cycle) / 1000).toBeLessThan(30);
});
