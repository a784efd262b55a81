import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Emulator } from "../../tools/emulator/emulator.ts";
import { expectSameLog } from "../differential/compare.ts";
import { logOfNode } from "../support/node-oracle.ts";
import { buildProgram, runPrograms } from "../support/rom.ts";

// A store past an Array's end lengthens it, so a check that is wrongly dropped shows in the result.
const HEADS = [
  "for (let i = from; i < to; i++) { BODY }",
  "for (let i = from; i <= to; i += 2) { BODY }",
  "for (let i = from; i < to; i += 3) { BODY }",
  "for (let i = to; i >= from; i--) { BODY }",
  "for (let i = to; i > from; i -= 2) { BODY }",
  "for (let i = from; i < min(a.length, 30); i++) { BODY }",
  "for (let i = from; i < b.length; i++) { BODY }",
  "let i = from; while (i < to) { BODY if (++sum & 1) i++; }",
  "let i = from; while (i < to) { i++; BODY }",
  "let i = from; while (true) { sum += c[i]; if (!(i < to)) break; BODY i++; } sum += i;",
];
const BODIES = [
  "a[i] = i + 1;",
  "a[i + 2] = 1; a[i] = 2; a[i + 1] = a.length;",
  "a[i * 2 + k] = i;",
  "a[(i << 1) + 1] = c[i + k];",
  "if (c[i] & 1) a[i] = 3;",
  "if (c[i] & 1) a[i + 1] = 3; a[i] = 4;",
  "if (i < a.length) sum += a[i];",
  "if (c[i] == k) break; a[i] = 5;",
  "a[i] = 6; if (c[i] == k) return sum;",
  "rows[k][i] = 7; sum += rows[0].length;",
  "if (c[i] > 99) rows[k + 9][i] = 8; if (c[i] > 99) holder.list![i] = 8;",
  "a[i] = 9; rows[k] = rows[(k + 1) % 3]; rows[k][i] = i;",
  "a[i] = 1; if (c[i] == 2) shorten(a);",
  "for (let d = -1; d <= 1; d++) { if (d == k) continue; sum += c[i + d + 1]; } for (let d = 2; d > 0; d--) a[i + d] = sum;",
];

test("loops give the same results whether or not their guards pass", async () => {
  // Each body with three of the heads, and each head with four or five of the bodies.
  const loops = BODIES.flatMap((body, at) =>
    [0, 3, 7].map((shift) => HEADS[(at + shift) % HEADS.length].replace("BODY", body)),
  );
  const source = `
    class Holder { list: i32[] | null = null; }
    let rows: i32[][] = [], holder = new Holder(), c = new Uint8Array(64);
    for (let i = 0; i < 64; i++) c[i] = <u8>((i * 7) % 5);
    function shorten(list: i32[]): void { list.pop(); }
    ${loops.map((loop, at) => `function loop${at}(a: i32[], b: i32[], from: i32, to: i32, k: i32): i32 { let sum = 0; ${loop} return sum; }`).join("\n")}
    function digest(hash: i32, list: i32[]): i32 { for (let i = 0; i < list.length; i++) hash = hash * 31 + list[i]; return hash * 31 + list.length; }
    function tryAll(loop: (a: i32[], b: i32[], from: i32, to: i32, k: i32) => i32): void {
      let hash = 0;
      for (let length = 0; length < 16; length++) {
        for (let to = 0; to < 8; to++) {
          const a = new Array<i32>(length), k = (length + to) % 3;
          rows = [new Array<i32>(length), new Array<i32>(5), new Array<i32>(9)];
          const sum = loop(a, new Array<i32>(to), (length >> 1) % 3, to, k);
          hash = digest(digest(digest(digest(hash + sum, a), rows[0]), rows[1]), rows[2]);
        }
      }
      console.log(hash.toString());
    }
    ${loops.map((_, at) => `tryAll(loop${at});`).join("\n")}`;
  await expectSameLog(source, {}, [{}]);
});

test("a field that a condition guards may be read ahead, though its object is none", async () => {
  const source = `
    class Grid { cells = [[1, 2, 3], [4, 5, 6]]; width = 3; inner: Grid | null = null; }
    function around(grid: Grid | i32 | null, reach: i32): i32 {
      let sum = 0;
      for (let y = 0; y < reach; y++) {
        for (let x = 0; x < reach; x++) {
          if (grid instanceof Grid && y < 2 && x < grid.width) sum += grid.cells[y][x] * (grid.inner?.width ?? 1);
        }
      }
      return sum;
    }
    const nested = new Grid();
    nested.inner = new Grid();
    for (let reach = 0; reach < 5; reach++) console.log([new Grid(), null, -7, nested].map((each) => around(each, reach)).join());`;
  expect((await runPrograms({ grids: source })).grids).toEqual(await logOfNode(source));
});

test("a cell and its eight neighbours in an array of arrays take 52 cycles", async () => {
  const read = (name: string) => readFileSync(`benchmarks/workloads/${name}`, "utf8");
  const { romPath } = await buildProgram(read("caves.ts"), { files: { "workload.ts": read("workload.ts") } });
  const gba = await Emulator.start(romPath, { picture: false });
  const [start, stop] = [await gba.runUntilLog("start"), await gba.runUntilLog("stop")];
  await gba.close();
  expect((stop.cycle - start.cycle) / (4 * 38 * 28)).toBeLessThan(52);
});
