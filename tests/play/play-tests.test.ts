import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { PNG } from "pngjs";
import { afterEach, expect, test, vi } from "vitest";
import { testCommand } from "../../tools/cli/test-command.ts";
import { encodePng } from "../../tools/emulator/screenshot.ts";
import {
  type ScreenshotStore,
  matchStoredScreenshot,
  useScreenshotStore,
} from "../../tools/play/stored-screenshots.ts";
import type { TestResult } from "../../tools/testing/test-result.ts";
import { scratchFolders, writeFiles } from "../support/scratch.ts";
import { runInProcess } from "./command.ts";

const scratch = scratchFolders();
// Nothing is installed, and package.json has no "type".
const root = scratch({
  "package.json": '{ "name": "game" }',
  "tsconfig.json": '{ "extends": "cartwright/assembly/tsconfig.json" }',
  "src/main.ts": `import { Button, input, screen } from "cartwright";
screen.backdrop = 0x0000ff;
console.log("ready");
while (true) {
  assert(!input.held(Button.B), "boom");
  screen.commit();
}`,
  "tests/start.txt": "until ready\r\n5\r\n",
  "tests/helper.ts": `export const start = (gba: { playFile(file: string): unknown }) => gba.playFile("tests/start.txt");`,
  "tests/всё/game.play.ts": `import { expect, test } from "cartwright/play"; import { start } from "../helper";
await Promise.resolve();
test("looks right", async (gba) => { await start(gba); await expect(gba).toMatchScreenshot("title"); });
test("checks", async (gba) => { await start(gba); expect(gba.log).toEqual(["set"]); });
test("crashes", async (gba) => { await start(gba); await gba.press("B"); });
test("forgets await", (gba) => { void gba.runFrames(600); });
test("starts afresh", (gba) => { expect([gba.frame, gba.log.length]).toEqual([0, 0]); });`,
  "tests/hang.play.ts": `import { test } from "cartwright/play";
test("spins", () => { for (;;); });
test("goes on", () => {});`,
  "tests/typo.play.ts": "\nconst a = = 1;",
});
const at = (name: string) => path.join(root, name);
const GAME_TESTS = at("tests/всё/game.play.ts");
const STORED = at("tests/screenshots/всё/game/title.png");

async function runTests(...args: string[]): Promise<TestResult[]> {
  return JSON.parse((await runInProcess(testCommand, [...args, "--json"])).stdout).tests;
}

afterEach(() => vi.unstubAllEnvs());

test("each test gets a console of its own, and fails alone at its line", async () => {
  vi.stubEnv("CI", "");
  const where = (line: number, file = GAME_TESTS) => ({ location: { file, line } });
  const note = { severity: "note" };
  expect(await runTests(GAME_TESTS)).toMatchObject([
    { name: "looks right", ok: true, diagnostics: [{ message: expect.stringMatching(/^Wrote .*title\.png/) }] },
    { name: "checks", ok: false, expected: "[ 'set' ]", actual: "[ 'ready' ]", diagnostics: [where(4), note] },
    { name: "crashes", ok: false, diagnostics: [where(5, at("src/main.ts")), where(5), note] },
    { name: "forgets await", ok: false, diagnostics: [{ fix: expect.stringContaining("await"), ...where(6) }] },
    { name: "starts afresh", ok: true },
  ]);
  expect(PNG.sync.read(readFileSync(STORED)).data.readUIntBE(0, 3)).toBe(0x0000ff);
});

test("under CI a missing screenshot fails", async () => {
  vi.stubEnv("CI", "true");
  const copy = at("tests/всё/copy.play.ts");
  writeFiles(root, { "tests/всё/copy.play.ts": readFileSync(GAME_TESTS) });
  const message = expect.stringContaining("is missing");
  expect(await runTests(copy, "--filter", "looks")).toMatchObject([{ ok: false, diagnostics: [{ message }, {}] }]);
  expect(existsSync(at("tests/screenshots/всё/copy"))).toBe(false);
});

test("an endless loop times out, the rest still run, and no process is left", async () => {
  expect(await runTests(at("tests/hang.play.ts"), "--timeout", "3")).toMatchObject([
    { ok: false, diagnostics: [{ message: "The test did not finish in 3 s", location: { line: 2 } }] },
    { name: "goes on", ok: true },
  ]);
  const commands = () => execFileSync("ps", ["-A", "-ww", "-o", "ppid=,args="], { encoding: "utf8" }).split("\n");
  const rom = Buffer.from(at("build/game.gba")).toString("hex");
  const isOurs = (line: string) => line.includes(rom) || (parseInt(line) === process.pid && line.includes("worker.ts"));
  await expect.poll(() => commands().filter(isOurs), { timeout: 10_000 }).toEqual([]);
});

test("a mistake in a file's syntax has its place", async () => {
  expect(await runTests(at("tests/typo.play.ts"))).toMatchObject([
    { ok: false, diagnostics: [{ message: 'Unexpected "="', location: { line: 2, column: 11 } }] },
  ]);
});

test("a screenshot that differs leaves evidence, and is replaced only on request", () => {
  const before = Buffer.alloc(240 * 160 * 4, 255);
  const after = Buffer.from(before).fill(0, 4 * (240 * 7 + 5), 4 * (240 * 7 + 5) + 1);
  const folder = scratch({ "a.png": encodePng(before), "pointer.png": "version https://git-lfs" });
  const pixelsOf = (name: string) => PNG.sync.read(readFileSync(path.join(folder, name))).data;
  const match = (write: ScreenshotStore["write"], pixels: Buffer, name: string) => () => {
    useScreenshotStore({ folder, resultFolder: folder, write, onWrite() {} });
    matchStoredScreenshot(pixels, name);
  };
  expect(match("none", before, "a")).not.toThrow();
  expect(match("missing", after, "a")).toThrow("in 1 pixel, starting at 5, 7");
  expect([pixelsOf("a.png").equals(before), pixelsOf("a.actual.png").equals(after)]).toEqual([true, true]);
  expect(pixelsOf("a.diff.png").readUIntBE(4 * (240 * 7 + 5), 3)).toBe(0xff0000);
  expect(match("missing", after, "pointer")).toThrow("is not a PNG file");
  expect(match("all", after, "../a")).toThrow("cannot be called");
  match("all", after, "a")();
  expect(pixelsOf("a.png").equals(after)).toBe(true);
});
