import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import asc from "assemblyscript/asc";
import { expect, onTestFinished, test } from "vitest";
import CheckSdkTransform from "../../tools/compiler/asc/check-sdk.ts";
import { typeErrors } from "../assets/type-errors.ts";
import { asTransform, compileWasm, runWasm } from "../support/wasm.ts";

const IMPORT = `import { Fixed } from "./assembly/math/fixed";`;

function temporaryFolder() {
  const folder = mkdtempSync(path.join(tmpdir(), "cartwright-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

test("each mistake gets one message, on its own line, that says what to write", async () => {
  const rounding = /lose its fraction as i32\n.*Fixed.floor\(value\), Fixed.round\(value\), or i32\(value\)/;
  const mistakes: [code: string, severity: string, message: RegExp][] = [
    ["n = v;", "error", rounding],
    ["n += v;", "error", rounding],
    ["n = 2 * v;", "error", rounding],
    ["n = [1, 2][v];", "error", rounding],
    ["n = 1 << v;", "error", rounding],
    ["store<i32>(0, v);", "error", rounding],
    ["v = 8388608;", "error", /^8388608 does not fit in a Fixed\n.*8388607.996/],
    ["v = -8388608.5;", "error", /^-8388608.5 does not fit/],
    ["v = 5000000000;", "error", /^5000000000 does not fit/],
    ["v = i32.MAX_VALUE;", "error", /^2147483647 does not fit/],
    ["v = Infinity;", "error", /Fixed.MAX_VALUE/],
    ["if (1e9 > v) v = 0;", "error", /^1000000000 does not fit/],
    ["v = 0.001;", "warning", /^0.001 becomes 0 .*\n.*x \* 0.001/],
    ["while (n-- > 0) v += 1 / 1000;", "warning", /^0.001 becomes 0/],
    ["n = v | 0;", "error", /needs integers.*\n.*Fixed.raw/],
    ["n = ~v;", "error", rounding],
    ["v &= 7;", "error", /needs integers/],
    ["v = 'text';", "error", /not assignable to type 'Fixed'/],
    ["const a: Fixed[] = [1]; const b: i32[] = a;", "error", /Array<Fixed>' is not assignable/],
    ["const call: (x: Fixed) => void = takesInteger;", "error", /not assignable/],
    ["const call: () => Fixed = givesInteger;", "error", /not assignable/],
    ["const c: Fixed = v; c++;", "error", /constant/],
  ];
  const functions = mistakes.map(([code], index) => `export function f${index}(v: Fixed, n: i32): void { ${code} }`);
  const { diagnostics } = await compileWasm(
    [`${IMPORT} function takesInteger(x: i32): void {} function givesInteger(): i32 { return 1; }`, ...functions].join(
      "\n",
    ),
  );
  expect(diagnostics).toEqual(
    mistakes.map(([, severity, message], index) => ({
      severity,
      message: expect.stringMatching(message),
      line: index + 2,
    })),
  );
});

test("the hooks leave other programs, and code without Fixed, as stock asc compiles them", async () => {
  const plain = `${IMPORT} export function square(v: Fixed): Fixed { return v * v + 1; }`;
  expect((await runWasm(plain)).exports.square(512)).toBe(1280);
  const { diagnostics } = await compileWasm(plain, { transform: false });
  expect(diagnostics[0].message).toContain("Conversion from type 'f64' to 'i32' requires an explicit cast");

  // This draws in much of the standard library, all of which passes through the hooks.
  const library = `export function run(x: f64, n: u8): string {
    const map = new Map<string, f64[]>();
    map.set(\`\${n * 200 + 1}\`, [Math.sin(x) ** 2, parseFloat("1.5") % x, n >> 1].sort());
    return map.values()[0].join() + new Date(i64(x)).toISOString().toUpperCase();
  }`;
  const [hooked, stock] = [await compileWasm(IMPORT + library), await compileWasm(library, { transform: false })];
  const functionsOf = (text: string) => text.slice(text.indexOf("\n (func "));
  expect(stock.text.length).toBeGreaterThan(100_000);
  expect(functionsOf(hooked.text)).toBe(functionsOf(stock.text));
});

test("an editor sees no errors in a game", () => {
  const source = `import { Body, Fixed, Side, TileGrid, clamp, sin } from "cartwright";
    const GRAVITY: Fixed = 0.05;
    const speeds: Fixed[] = [1, 2.5];
    const hero = Body.at(0, 0, 8, 16);
    hero.vy += GRAVITY;
    hero.vx = clamp(-hero.vx * 15 / 16 + 0.5 * speeds[Math.floor(sin(hero.x++))], -2, 2);
    hero.move(new TileGrid(4, 4), [hero]);
    if (hero.hit(Side.Left)) console.log(\`\${hero.x} \${Fixed.floor(hero.y)}\` + hero.vx.toFixed(2) + hero.vy.toString());
    hero.vx = "a real mistake";`;
  const [messages] = typeErrors(temporaryFolder(), { "main.ts": source });
  expect(messages).toEqual(["Type 'string' is not assignable to type 'number'."]);
});

test("the SDK's check reaches code that nothing exports or calls", async () => {
  const baseDir = temporaryFolder();
  mkdirSync(path.join(baseDir, "assembly/deep"), { recursive: true });
  writeFileSync(path.join(baseDir, "assembly/index.ts"), "");
  writeFileSync(
    path.join(baseDir, "assembly/deep/unused.ts"),
    `const global: i32 = missing1;
    function free(): void { missing2; }
    namespace Space { export function inner(): void { missing3; } }
    class Thing {
      field: i32 = missing4;
      constructor() { missing5; }
      private method(): void { missing6; }
      static shared(): void { missing7; }
      get value(): i32 { return missing8; }
      set value(value: i32) { missing9; }
    }`,
  );
  const stderr = asc.createMemoryStream();
  await asc.main(["assembly/index.ts", "--noEmit", "--baseDir", baseDir], {
    stderr,
    transforms: [asTransform(Object.assign(new CheckSdkTransform(), { baseDir }))],
  });
  expect(new Set(stderr.toString().match(/(?<=Cannot find name 'missing)\d/g)).size).toBe(9);
});
