import { execFile } from "node:child_process";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { describe, expect, test, vi } from "vitest";
import { buildCommand } from "../../tools/cli/build-command.ts";
import { parseArguments } from "../../tools/cli/command.ts";
import { packageRoot } from "../../tools/package-root.ts";
import { createProject } from "../../tools/project/new-project.ts";
import { checkHeader } from "../../tools/rom/header.ts";
import { scratchFolders, writeFiles } from "../support/scratch.ts";

const scratch = scratchFolders();
const cache = scratch();
// The compiled CLI, as users run it. `make test` brings it up to date, as does `npm run prepare`.
const CLI = path.join(packageRoot, "dist/cli/main.js");

function cartwright(args: string[], cwd = scratch(), env = {}) {
  const options = { cwd, env: { ...process.env, CARTWRIGHT_BUILD_DIR: cache, ...env } };
  return new Promise<{ status: unknown; stdout: string; stderr: string }>((resolve) => {
    execFile(process.execPath, [CLI, ...args], options, (error, stdout, stderr) =>
      resolve({ status: error ? error.code : 0, stdout, stderr }),
    );
  });
}

describe("arguments", () => {
  test.each([
    [["game", "--out", "a b.gba", "--debug"]],
    [["--debug", "--out=a b.gba", "game"]],
    [["-o", "a b.gba", "--debug", "--", "game"]],
  ])("%j", (args) => {
    expect(parseArguments(buildCommand, args)).toEqual({
      operands: ["game"],
      values: new Map([["out", "a b.gba"]]),
      switches: new Set(["debug"]),
    });
  });

  test.each([
    [["--degub"], "Unknown option --degub", 'Did you mean "--debug"?'],
    [["--output=a.gba"], "Unknown option --output", 'Did you mean "--out"?'],
    [["-out", "a.gba"], "Unknown option -out", 'Did you mean "--out"?'],
    [["--constructor"], "Unknown option --constructor", "--help"],
    [["--out"], "--out needs a value", "--out FILE.gba"],
    [["--out", "--debug"], "--out needs a value", "--out FILE.gba"],
    [["--debug=no"], "--debug takes no value", "--help"],
    [["my", "game"], 'Unexpected argument "game"', "quotes"],
  ])("%j is refused", (args, message, fix) => {
    const diagnostics = [
      { severity: "error", message: expect.stringContaining(message), fix: expect.stringContaining(fix) },
    ];
    expect(() => parseArguments(buildCommand, args)).toThrow(expect.objectContaining({ diagnostics }));
  });

  test("help and the version go to standard output, and mistakes to standard error", async () => {
    const [help, buildHelp, version, mistake] = await Promise.all(
      [["--help"], ["build", "-h"], ["--version"], ["biuld"]].map((args) => cartwright(args)),
    );
    expect(help).toEqual({ status: 0, stdout: expect.stringMatching(/new DIR.*build.*setup.*doctor/s), stderr: "" });
    expect(buildHelp.stdout).toContain("--out FILE.gba");
    expect(version.stdout.trim()).toBe(
      JSON.parse(readFileSync(path.join(packageRoot, "package.json"), "utf8")).version,
    );
    expect(mistake).toEqual({ status: 1, stdout: "", stderr: expect.stringContaining('Did you mean "build"?') });
  });
});

test("without a compiler, doctor and build give the fix and install nothing", async () => {
  const bare = { PATH: "", DEVKITARM: "", CARTWRIGHT_CACHE: scratch() };
  const folder = scratch({ "game.ts": "" });
  const [ready, doctor, build] = await Promise.all([
    cartwright(["doctor"]),
    cartwright(["doctor"], folder, bare),
    cartwright(["build", "game.ts"], folder, bare),
  ]);
  expect(ready).toMatchObject({ status: 0, stdout: expect.stringMatching(/ok +ARM compiler +GCC \d+/) });
  expect(doctor).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/missing +ARM compiler.*\n.*cartwright setup/),
  });
  expect(build).toMatchObject({ status: 1, stderr: expect.stringContaining("cartwright setup") });
  expect(readdirSync(bare.CARTWRIGHT_CACHE)).toEqual([]);
});

test("a lone file builds, rebuilds without compiling, and keeps its ROM through an error", async () => {
  const sources = {
    "hello.ts": 'import { greeting } from "./greeting";\nconsole.log(greeting);\n',
    "greeting.ts": 'export const greeting = "hello";\n',
  };
  const folder = scratch(sources);
  const elsewhere = scratch();
  const args = ["build", path.join(folder, "hello.ts")];
  const readRom = (name: string) => readFileSync(path.join(elsewhere, name));

  const [first, twin] = await Promise.all([
    cartwright(args, elsewhere),
    cartwright([...args, "--out", "roms/twin.gba"], elsewhere),
  ]);
  expect([first, twin]).toMatchObject([
    { status: 0, stderr: "" },
    { status: 0, stderr: "" },
  ]);
  expect(first.stdout + twin.stdout).toMatch(/^Built .*\.gba/m);
  const rom = readRom("hello.gba");
  expect(checkHeader(rom)).toEqual([]);
  expect(rom.toString("ascii", 0xa0, 0xb0)).toBe("HELLO\0\0\0\0\0\0\x002CWE");
  expect(readRom("roms/twin.gba").equals(rom)).toBe(true);
  expect(readdirSync(folder)).toEqual(["greeting.ts", "hello.ts"]);

  // V8 lists every script that it ran in its coverage report.
  const coverage = scratch();
  const again = await cartwright(args, elsewhere, { NODE_V8_COVERAGE: coverage });
  const loaded = readdirSync(coverage)
    .map((file) => readFileSync(path.join(coverage, file), "utf8"))
    .join();
  expect(again.stdout).toContain("is up to date");
  expect(loaded.includes("dist/build.js")).toBe(true);
  expect(/node_modules\/(assemblyscript|binaryen|wabt)\//.test(loaded)).toBe(false);

  writeFiles(folder, { "greeting.ts": "\nexport const greeting = helo;\n" });
  const failed = await cartwright(args, elsewhere);
  expect(failed).toMatchObject({ status: 1, stdout: "" });
  expect(failed.stderr).toContain("greeting.ts:2:25\n      2 │ export const greeting = helo;\n");
  expect(failed.stderr).not.toContain("\u001b");
  expect(readRom("hello.gba").equals(rom)).toBe(true);
});

describe("new", () => {
  // Whatever remote this checkout has, git must not call it.
  vi.stubEnv("GIT_ALLOW_PROTOCOL", "file");

  test.each(["package.json", "src/main.ts"])("writes nothing in a folder that has its own %s", async (file) => {
    const root = scratch({ [file]: "mine" });
    await expect(createProject(root)).rejects.toThrow(`already has ${file}`);
    expect(readFileSync(path.join(root, file), "utf8")).toBe("mine");
    expect(existsSync(path.join(root, "cartwright.json"))).toBe(false);
  });

  test("keeps the README of a new repository, and makes a name that npm takes", async () => {
    const root = path.join(scratch({ 'Café "Hop" 2/README.md': "mine" }), 'Café "Hop" 2');
    const read = (file: string) => readFileSync(path.join(root, file), "utf8");
    expect((await createProject(root)).kept).toEqual(["README.md"]);
    expect(read("README.md")).toBe("mine");
    expect(read(".gitignore")).toContain("node_modules/");
    expect(JSON.parse(read("package.json")).name).toBe("cafe-hop-2");
    expect(JSON.parse(read("cartwright.json"))).toMatchObject({
      title: "CAFE HOP 2",
      id: expect.stringMatching(/^[\da-f-]{36}$/),
    });
  });
});
