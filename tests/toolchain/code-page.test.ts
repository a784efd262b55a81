import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { compileRom } from "../../tools/compiler/compile.ts";
import { RUNTIME_FOLDER } from "../../tools/rom/runtime-library.ts";
import { findToolchain } from "../../tools/toolchain/arm-compiler.ts";
import { scratchFolders } from "../support/scratch.ts";

afterEach(() => vi.unstubAllEnvs());

// On Windows, they cannot open a path with letters outside the code page, and any absolute path may have some.
test("the assembler and the linker are given no file by its absolute path", async () => {
  const root = scratchFolders()({ "main.ts": "console.log(load<f32>(0x05000000) / 3);" });
  const installed = findToolchain();
  for (const name of ["as", "ld"]) {
    const script = `#!/bin/sh\nprintf '%s\\n' ${name} "$@" >> "${root}/arguments"\nexec "${installed.tool(name)}" "$@"\n`;
    writeFileSync(path.join(root, name), script, { mode: 0o755 });
  }
  const gcc = path.join(root, "gcc");
  symlinkSync(installed.gcc, gcc);
  vi.stubEnv("COMPILER_PATH", root);
  vi.stubEnv("CARTWRIGHT_CACHE", root);
  vi.stubEnv("TMPDIR", root);
  const { elfPath } = await compileRom({
    entry: path.join(root, "main.ts"),
    root,
    workDirectory: path.join(root, "build"),
    toolchain: { ...installed, gcc },
    header: { title: "TEST", gameCode: "2TST" },
    symbols: [],
    debug: false,
  });

  const given = readFileSync(path.join(root, "arguments"), "utf8").split("\n");
  expect(given).toEqual(expect.arrayContaining(["as", "start.s", "ld", "libgcc.a"]));
  // The other two are only text for the debugger, and a folder that is never searched.
  const isFile = (_: string, index: number) => !["--debug-prefix-map", "-I"].includes(given[index - 1]);
  expect(given.filter(isFile).filter((word) => path.isAbsolute(word) || word === "-lgcc")).toEqual([]);
  const lines = execFileSync(installed.tool("nm"), ["--line-numbers", elfPath], { encoding: "utf8" });
  for (const file of ["start.s", "boot.c"]) expect(lines).toContain(path.join(RUNTIME_FOLDER, file));
});
