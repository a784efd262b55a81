import { execFileSync } from "node:child_process";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { build } from "../../tools/build.ts";
import type { DiagnosticError } from "../../tools/diagnostics/diagnostic.ts";
import { Emulator } from "../../tools/emulator/emulator.ts";
import { findToolchain } from "../../tools/toolchain/arm-compiler.ts";
import { scratchFolders, writeFiles } from "../support/scratch.ts";

const scratch = scratchFolders();

const FILES = {
  "src/main.ts": `import { Fixed } from "cartwright";
declare function mix(small: i8, wide: i64, fraction: f64, single: f32, flag: bool): f64;
declare function halve(value: Fixed): Fixed;
declare function fill(table: StaticArray<i32>, count: i32): void;
declare function measure(text: ArrayBuffer): i32;
declare function variables(): i32;
declare function whereAmI(): u32;
declare function deep(seed: i32): i32;
declare function fromLibrary(): i32;
// @ts-ignore
@external("asm_triple") declare function triple(value: i32): i32;
const table = new StaticArray<i32>(4);
const canary = new Int32Array(6000).fill(7);
fill(table, 4);
console.log(mix(-2, 1 << 20, 0.5, 0.25, true).toString());
console.log(halve(3).toString());
console.log(table.join());
console.log(measure(String.UTF8.encode("héllo", true)).toString());
console.log(variables().toString() + " " + variables().toString());
console.log((whereAmI() >> 24).toString());
console.log(triple(14).toString());
console.log(deep(1).toString() + " " + canary.every((each) => each == 7).toString());
console.log(fromLibrary().toString());`,
  "native/my lib/include/step.h": "#define STEP 10",
  "native/values.c": `#include <stdbool.h>
#include <string.h>
#include "step.h"
double mix(signed char a, long long b, double c, float d, bool e) { return a + b + c + d + e; }
int halve(int value) { return value / 2; }
void fill(int *table, int count) { while (count--) table[count] = count * STEP; }
int measure(const char *text) { return strlen(text); }
int plain = 1, zero, made;
__attribute__((section(".ewram"))) int given = 20;
__attribute__((section(".sbss"))) int large[10000];
__attribute__((constructor)) static void make(void) { made = 300; }
int variables(void) { return plain++ + zero++ + given++ + large[9999]++ + made; }
__attribute__((noinline)) static int inner(int seed) { volatile int a[700]; for (int i = 0; i < 700; i++) a[i] = seed; return a[0]; }
int deep(int seed) { volatile int a[700]; for (int i = 0; i < 700; i++) a[i] = seed; return inner(seed + 1) + a[0]; }
int unused(void) { extern int nowhere(void); return nowhere(); }`,
  "native/fast.iwram.c":
    'unsigned whereAmI(void) { unsigned pc; __asm__("mov %0, pc" : "=r"(pc)); return pc; }\n#warning mind',
  "native/triple.s":
    ".global asm_triple\n.type asm_triple, %function\nasm_triple:\n  add r0, r0, r0, lsl #1\n  bx lr\n",
  "library.c": '__attribute__((section(".ewram"))) int kept = 99;\nint fromLibrary(void) { return kept; }',
};
const LOG = ["1048575.75", "1.5", "0,10,20,30", "6", "321 325", "3", "42", "3 true", "99"];

async function logOf(romPath: string, multiboot = false) {
  const gba = await Emulator.start(romPath, { picture: false, multiboot: multiboot ? "cable" : undefined });
  onTestFinished(() => gba.close());
  await gba.runFrames(20);
  return gba.log.map(({ text }) => text);
}

test("a game calls its own C, assembly and libraries, and is built again when a header changes", async () => {
  const input = scratch(FILES);
  const toolchain = findToolchain();
  execFileSync(toolchain.gcc, ["-mcpu=arm7tdmi", "-c", "library.c"], { cwd: input });
  execFileSync(toolchain.tool("ar"), ["rcs", "native/libthing.a", "library.o"], { cwd: input });

  const built = await build({ input });
  expect(await logOf(built.romPath)).toEqual(LOG);
  expect(built.diagnostics).toMatchObject([
    { severity: "warning", location: { file: path.join(input, "native/fast.iwram.c"), line: 2 } },
  ]);

  writeFiles(input, { "native/my lib/include/step.h": "#define STEP 5" });
  const changed = LOG.with(2, "0,5,10,15");
  expect(await logOf((await build({ input, debug: true })).romPath)).toEqual(changed);
  expect(await logOf((await build({ input, multiboot: true })).romPath, true)).toEqual(changed);
});

test.each<[Record<string, string>, string, string, number | undefined, number?]>([
  [{ "a.c": 'int answer(void) {\r\n\t/* é */ return "x" +;\r\n}' }, "expected expression", "native/a.c", 2, 22],
  [{ "a.c": '#include "b.h"', "b.h": "\nint int x;" }, "two or more data types", "native/b.h", 2],
  [{ "a.s": "\n  bogus r0\n" }, "bad instruction", "native/a.s", 2],
  [
    { "a.c": "int other(void);\nint answer(void) {\n  return other() + 1;\n}" },
    'Nothing defines "other"',
    "native/a.c",
    3,
  ],
  [{ "a.c": "int answer(void) { return 1; }", "b.c": "\nint answer(void) { return 2; }" }, "twice", "native/b.c", 2],
  [{ "a.c": "int anwser(void) { return 1; }" }, "answer() does not exist", "src/main.ts", 2],
  [{ "a.s": ".global answer\nanswer: bx lr\n" }, "not marked as a function", "src/main.ts", 2],
  [{ "a.cpp": "" }, "Only C and assembly", "native/a.cpp", undefined],
])("a mistake is shown at its line (%#)", async (files, message, file, line, column) => {
  const input = scratch({ "src/main.ts": "declare function answer(): i32;\nstore<i32>(0x02030000, answer());" });
  writeFiles(path.join(input, "native"), files);
  const { diagnostics } = await build({ input }).catch((error: DiagnosticError) => error);
  expect(diagnostics[0]).toMatchObject({
    message: expect.stringContaining(message),
    location: { file: path.join(input, file), ...(line && { line }), ...(column && { column }) },
  });
});
