import { execFileSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { doctorCommand } from "../../tools/cli/doctor-command.ts";
import { runCommand } from "../../tools/cli/run-command.ts";
import { testCommand } from "../../tools/cli/test-command.ts";
import { chooseHost } from "../../tools/emulator/choose-host.ts";
import { Emulator } from "../../tools/emulator/emulator.ts";
import type { HostKind } from "../../tools/emulator/host.ts";
import { packageRoot } from "../../tools/package-root.ts";
import { digest } from "../../tools/system/fingerprint.ts";
import { runInProcess } from "../play/command.ts";
import { exampleRom } from "../support/example.ts";
import { scratchFolders } from "../support/scratch.ts";

const scratch = scratchFolders();
afterEach(() => vi.unstubAllEnvs());

/** It shows a count of cycles, on which mGBA's releases disagree by a few. */
const DIFFERENT = ["monitor"];
const EXAMPLES = readdirSync(path.join(packageRoot, "examples")).filter((name) => !name.includes("."));
const STEPS = [[], ["Start"], [], ["A"], ["Right"], ["Right", "A"], ["Right"], ["Down", "B"]] as const;

async function play(romPath: string, host: HostKind) {
  const gba = await Emulator.start(romPath, { host });
  const pictures: string[] = [];
  const { left } = await gba.recordSound(async () => {
    for (const buttons of [...STEPS, ...STEPS]) {
      gba.hold(...buttons);
      await gba.runFrames(10);
      pictures.push(digest((await gba.screenshot()).pixels));
    }
  });
  await gba.close();
  return {
    pictures,
    log: gba.log.map(({ level, text, frame }) => ({ level, text, frame })),
    missed: gba.frames.map(({ missed }) => missed),
    loudness: Math.sqrt(left.reduce((sum, each) => sum + each ** 2, 0) / left.length),
  };
}

test.each(EXAMPLES.filter((name) => !DIFFERENT.includes(name)))("both hosts play %s alike", async (name) => {
  const romPath = await exampleRom(name);
  const strict = await play(romPath, "strict");
  expect(await play(romPath, "wasm")).toEqual({ ...strict, loudness: expect.closeTo(strict.loudness, 2) });
});

test("closing ends a run", async () => {
  const gba = await Emulator.start(await exampleRom("tiles"), { host: "wasm" });
  const running = gba.runFrames(1e9).catch((error) => error.message);
  await new Promise((resolve) => setTimeout(resolve, 20));
  await gba.close();
  expect(await running).toBe("The emulator has been closed.");
});

test("with no C compiler, tests and runs work, and say which emulator ran", async () => {
  const root = scratch({
    "src/main.ts": `import { Button, SaveFile, input, screen } from "cartwright";
class Progress { starts: i32 = 0; }
const saves = new SaveFile<Progress>("progress");
const progress = saves.load() ?? new Progress();
progress.starts++;
saves.save(progress);
console.log("start " + progress.starts.toString());
while (true) {
  assert(!input.held(Button.B), "boom");
  if (input.held(Button.A)) console.error("no tile at level.ts:3");
  screen.commit();
}`,
    "src/sums.test.ts": `import { expect, test } from "cartwright/test";
test("adds", () => { expect(1 + 1).toBe(2); });
test("errs", () => { expect(1 + 1).toBe(3); });
test("spins", () => {
  while (load<u16>(0x04000006) < 999) {}
});`,
    "tests/game.play.ts": `import { expect, test } from "cartwright/play";
test("remembers", async (gba) => {
  await gba.runUntilLog("start 1");
  await gba.powerCycle();
  expect(await gba.runUntilLog("start")).toBe("start 2");
});`,
  });
  vi.stubEnv("CC", path.join(root, "no-compiler"));
  const tested = JSON.parse((await runInProcess(testCommand, [root, "--json"])).stdout);
  expect(tested).toMatchObject({
    emulator: "wasm",
    tests: [
      { name: "adds", ok: true },
      { name: "errs", actual: "2", diagnostics: [{ location: { line: 3 } }] },
      { name: "spins", diagnostics: [{ message: expect.stringContaining("did not finish"), location: { line: 5 } }] },
      { name: "remembers", ok: true },
    ],
  });

  const ran = await runInProcess(runCommand, [root, "--headless", "--input", "until start, 9 B"]);
  expect(ran).toMatchObject({ status: 1, stdout: expect.stringContaining("start 1\n") });
  expect(ran.stderr).toMatch(/mgba\.wasm, without the strict checks[^]*Assertion failed: boom[^]*main\.ts:9/);
  const complained = await runInProcess(runCommand, [root, "--headless", "--input", "until start, 9 A"]);
  expect(complained.stderr).toMatch(/logged an error in frame \d+: no tile at level\.ts:3/);

  vi.stubEnv("CARTWRIGHT_EMULATOR", "strict");
  await expect(chooseHost()).rejects.toThrow("needs a C compiler");
});

test("an unsupported libmgba is passed over, and doctor names it", async () => {
  expect(await chooseHost()).toBe("strict");
  const folder = scratch({ "version.c": 'const char *const projectVersion = "0.11.0";' });
  execFileSync("sh", ["-c", "cc -c version.c && ar rcs libmgba.a version.o"], { cwd: folder });
  writeFileSync(path.join(folder, "cc"), `#!/bin/sh\nexec cc -L"${folder}" "$@"\n`, { mode: 0o755 });
  vi.stubEnv("CC", path.join(folder, "cc"));
  vi.stubEnv("CARTWRIGHT_CACHE", path.join(folder, "cache"));

  expect(await chooseHost()).toBe("wasm");
  const { status, stdout } = await runInProcess(doctorCommand, []);
  expect([status, stdout]).toEqual([0, expect.stringMatching(/libmgba 0\.11\.0 is installed.*supports only 0\.10/)]);
});
