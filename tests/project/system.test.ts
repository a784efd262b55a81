import { spawnSync } from "node:child_process";
import fs, { existsSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { packageRoot } from "../../tools/package-root.ts";
import { digest, fingerprint } from "../../tools/system/fingerprint.ts";
import { replaceFile } from "../../tools/system/replace-file.ts";
import { scratchFolders } from "../support/scratch.ts";

test("on exit a temporary folder goes, even if a clean-up before it fails", () => {
  const script = `import { onInterrupt } from "./dist/system/processes.js";
    import { withTemporaryFolder } from "./dist/system/temporary-folder.js";
    await withTemporaryFolder(async (folder) => {
      onInterrupt(() => { throw new Error("locked"); });
      process.stdout.write(folder, () => process.exit(130));
      await new Promise(() => {});
    });`;
  const options = { cwd: packageRoot, encoding: "utf8" } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, ["--input-type=module", "--eval", script], options);
  expect([status, stderr, path.isAbsolute(stdout), existsSync(stdout)]).toEqual([130, "", true, false]);
});

test("on Windows a file is replaced once a brief lock has passed", () => {
  const file = path.join(scratchFolders()(), "game.gba");
  const platform = vi.spyOn(process, "platform", "get").mockReturnValue("win32");
  const rename = vi.spyOn(fs, "renameSync").mockImplementationOnce(() => {
    throw Object.assign(new Error("locked"), { code: "EBUSY" });
  });
  syncBuiltinESMExports();
  onTestFinished(() => {
    platform.mockRestore();
    rename.mockRestore();
    syncBuiltinESMExports();
  });
  replaceFile(file, "new");
  expect([existsSync(file), rename.mock.calls.length]).toEqual([true, 2]);
});

test("an old file's fingerprint follows an edit that keeps its size and its time", async () => {
  const file = path.join(scratchFolders()(), "level.txt");
  const clock = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 60_000);
  onTestFinished(() => clock.mockRestore());
  for (const text of ["one", "two"]) {
    await sleep(50);
    fs.writeFileSync(file, text);
    fs.utimesSync(file, 1000, 1000);
    expect([fingerprint(file), fingerprint(file)]).toEqual([digest(text), digest(text)]);
  }
});
