// Follows docs/guide/tutorial.md as a reader would. The sentence before each block of code says where it goes.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, readdirSync, rmSync } from "node:fs";
import path from "node:path";
import { beforeAll, expect, test } from "vitest";
import { buildAssets } from "../../tools/assets/build-assets.ts";
import { parseArguments } from "../../tools/cli/command.ts";
import { loadCommand } from "../../tools/cli/commands.ts";
import { compileSource } from "../../tools/compiler/frontend/compile-source.ts";
import { packageRoot } from "../../tools/package-root.ts";
import { readConfig } from "../../tools/project/config.ts";
import { readOwnManifest } from "../../tools/project/own-package.ts";
import { readTemplate } from "../../tools/project/templates.ts";
import { typeErrors } from "../assets/type-errors.ts";
import { runInProcess } from "../play/command.ts";
import { scratchFolders, writeFiles } from "../support/scratch.ts";
import { CODE_BLOCK, textOf } from "./pages.ts";

const STARTER_FILES = "docs/tutorial/assets";
const page = textOf("docs/guide/tutorial.md");
const steps = page.split(/^## /m).filter((section) => /^\d/.test(section));
const scratch = scratchFolders();
let root: string;

const read = (file: string) => readFileSync(path.join(root, file), "utf8");

function edit(file: string, action: string, anchor: string, code: string) {
  const lines = read(file).split("\n");
  const places = lines.flatMap((line, index) => (line.trim() === anchor ? [index] : []));
  expect(places, `lines of ${file} that are \`${anchor}\``).toHaveLength(1);
  lines.splice(places[0] + Number(action === "below"), Number(action === "replace"), code.trimEnd());
  writeFiles(root, { [file]: lines.join("\n") });
}

function applyBlock(instruction: string, code: string) {
  const whole = /^(Create|Replace) `(\S+)`( with)?:$/.exec(instruction);
  const part = /^In `(\S+)`, (above|below|replace) `(.+)`(, add| with):$/.exec(instruction);
  if (part) return edit(part[1], part[2], part[3], code);
  if (!whole) throw new Error(`This does not say where its code goes: ${instruction}`);
  expect(existsSync(path.join(root, whole[2])), instruction).toBe(whole[1] === "Replace");
  writeFiles(root, { [whole[2]]: code });
}

function follow(step: string) {
  for (const [, files] of step.matchAll(/^Delete (.*)/gm)) {
    for (const [, file] of files.matchAll(/`(.+?)`/g)) rmSync(path.join(root, file));
  }
  for (const { index, 2: language, 3: code } of step.matchAll(CODE_BLOCK)) {
    const script = /^node -e "(.*)"$/m.exec(code)?.[1];
    if (script) execFileSync(process.execPath, ["-e", script], { cwd: root });
    if (language !== "sh") applyBlock(step.slice(0, index).trimEnd().split("\n").at(-1)!, code);
  }
}

beforeAll(async () => {
  const [, args] = /^cartwright new (.*)/m.exec(page)!;
  const {
    operands: [operand],
    values,
  } = parseArguments(await loadCommand("new"), args.split(" "));
  // tests/packaging covers `new` and `npm install`, which are slow. This is what they leave.
  root = path.join(scratch(), operand);
  writeFiles(root, {
    "cartwright.json": "{}",
    ...Object.fromEntries(await readTemplate(values.get("template")!, operand)),
  });
  cpSync(path.join(packageRoot, STARTER_FILES), path.join(root, "node_modules/cartwright", STARTER_FILES), {
    recursive: true,
  });
});

test("the package has the starter files", () => {
  expect(readOwnManifest(packageRoot).files.some((folder) => `${STARTER_FILES}/`.startsWith(`${folder}/`))).toBe(true);
});

// Each test goes on from the one before. The step that finishes the game is compiled by the tests that follow it.
test.each(steps.slice(1, -3).map((step) => [step.split("\n")[0], step]))(
  "it compiles cleanly after %s",
  async (_, step) => {
    follow(step);
    const { source, symbols, diagnostics } = await buildAssets({ root, settings: readConfig(root).assets ?? {} });
    writeFiles(root, { "src/assets.ts": source });
    const compiled = await compileSource({ entry: path.join(root, "src/main.ts"), root, symbols });
    expect([...diagnostics, ...compiled.diagnostics]).toEqual([]);
  },
);

test("the game passes its own tests, which play it to the goal", async () => {
  for (const step of steps.slice(-3)) follow(step);
  const { stdout, stderr } = await runInProcess(await loadCommand("test"), [root]);
  expect(stderr).not.toMatch(/^(error|warning|note)/m);
  expect(stdout).toContain("2 passed, 0 failed");
});

test("an editor finds no error", () => {
  const files = readdirSync(path.join(root, "src"));
  expect(typeErrors(root, Object.fromEntries(files.map((file) => [file, read(`src/${file}`)]))).flat()).toEqual([]);
});
