// Follows docs/guide/tutorial.md as a reader would.
import { cpSync, readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { beforeAll, expect, test } from "vitest";
import { buildAssets } from "../../tools/assets/build-assets.ts";
import { loadCommand } from "../../tools/cli/commands.ts";
import { compileSource } from "../../tools/compiler/frontend/compile-source.ts";
import { packageRoot } from "../../tools/package-root.ts";
import { readConfig } from "../../tools/project/config.ts";
import { readOwnManifest } from "../../tools/project/own-package.ts";
import { typeErrors } from "../assets/type-errors.ts";
import { runInProcess } from "../play/command.ts";
import { scratchFolders, writeFiles } from "../support/scratch.ts";
import { textOf } from "./pages.ts";
import { follow, startProject, stepsOf } from "./tutorial-reader.ts";

const STARTER_FILES = "docs/tutorial/assets";
const page = textOf("docs/guide/tutorial.md");
const steps = stepsOf(page);
const scratch = scratchFolders();
let root: string;

const read = (file: string) => readFileSync(path.join(root, file), "utf8");

beforeAll(async () => {
  root = await startProject(page, scratch());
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
    follow(root, step);
    const { source, symbols, diagnostics } = await buildAssets({ root, settings: readConfig(root).assets ?? {} });
    writeFiles(root, { "src/assets.ts": source });
    const compiled = await compileSource({ entry: path.join(root, "src/main.ts"), root, symbols });
    expect([...diagnostics, ...compiled.diagnostics]).toEqual([]);
  },
);

test("the game passes its own tests, which play it to the goal", async () => {
  for (const step of steps.slice(-3)) follow(root, step);
  const { stdout, stderr } = await runInProcess(await loadCommand("test"), [root]);
  expect(stderr).not.toMatch(/^(error|warning|note)/m);
  expect(stdout).toContain("2 passed, 0 failed");
});

test("an editor finds no error", () => {
  const files = readdirSync(path.join(root, "src"));
  expect(typeErrors(root, Object.fromEntries(files.map((file) => [file, read(`src/${file}`)]))).flat()).toEqual([]);
});
