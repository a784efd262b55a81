import { existsSync, readdirSync, statSync } from "node:fs";
import path from "node:path";
import { fail } from "../diagnostics/diagnostic.ts";
import { chooseHost } from "../emulator/choose-host.ts";
import { runPlayTests } from "./play/play-tests.ts";
import { openProject } from "../project/project.ts";
import { runUnitTests } from "./unit/unit-tests.ts";
import type { TestResult, TestRun } from "./test-result.ts";

export interface TestOptions extends Omit<TestRun, "isWanted"> {
  /** A project's folder, or one of its test files. */
  input: string;
  /** Text that a test's name or file must have, in either case. */
  filter?: string;
  /** Writes the screenshots that differ. */
  update: boolean;
  /** Refuses to write screenshots that are missing. */
  ci: boolean;
}

const UNIT = { folder: "src", ending: ".test.ts" };
const PLAY = { folder: "tests", ending: ".play.ts" };
const PLACES = "Unit tests are src/**/*.test.ts, and play tests are tests/**/*.play.ts.";

/** Runs a project's unit tests and then its play tests, giving each result as it comes. */
export async function* testProject({
  input,
  filter = "",
  update,
  ci,
  ...options
}: TestOptions): AsyncGenerator<TestResult> {
  const target = path.resolve(input);
  const isFile = statSync(target, { throwIfNoEntry: false })?.isFile() ?? false;
  const project = openProject(isFile ? projectAround(target) : target);
  const { root } = project;
  const [unitFiles, playFiles] = [UNIT, PLAY].map(({ folder, ending }) =>
    listFiles(root, folder).filter((file) => file.endsWith(ending) && (!isFile || path.join(root, file) === target)),
  );
  if (unitFiles.length + playFiles.length === 0) {
    fail(isFile ? `${input} is not a test file` : `No tests were found in ${root}`, { fix: PLACES + nearMisses(root) });
  }

  options.onProgress("Preparing the emulator");
  await chooseHost();
  const wanted = filter.toLowerCase();
  const isWanted = (file: string, name: string): boolean =>
    name.toLowerCase().includes(wanted) || file.toLowerCase().includes(wanted.replaceAll("\\", "/"));
  const run = { ...options, isWanted };
  const write = update ? "all" : ci ? "none" : "missing";
  let count = 0;
  for (const results of [runUnitTests(project, unitFiles, run), runPlayTests(project, playFiles, write, run)]) {
    for await (const result of results) {
      count++;
      yield result;
    }
  }
  if (count === 0) fail(`No test has "${filter}" in its name or its file's`, { fix: "Leave out --filter to run all." });
}

function projectAround(file: string): string {
  for (let folder = path.dirname(file); folder !== path.dirname(folder); folder = path.dirname(folder)) {
    if (existsSync(path.join(folder, "src", "main.ts"))) return folder;
  }
  return fail(`${file} is not in a Cartwright project`, { fix: "Name a project's folder, or one of its test files." });
}

/** In order, from `root`, with forward slashes. Hidden files are editors' and macOS's. */
function listFiles(root: string, folder: string): string[] {
  if (!statSync(path.join(root, folder), { throwIfNoEntry: false })?.isDirectory()) return [];
  return readdirSync(path.join(root, folder), { withFileTypes: true })
    .filter(({ name }) => !name.startsWith(".") && name !== "node_modules")
    .flatMap((entry) => (entry.isDirectory() ? listFiles(root, `${folder}/${entry.name}`) : `${folder}/${entry.name}`))
    .sort();
}

function nearMisses(root: string): string {
  const files = ["src", "test", "tests"].flatMap((folder) => listFiles(root, folder));
  const isFound = (file: string): boolean =>
    [UNIT, PLAY].some(({ folder, ending }) => file.startsWith(`${folder}/`) && file.endsWith(ending));
  const stray = files.find((file) => /\.(test|spec|play)\.[cm]?[jt]s$/.test(file) && !isFound(file));
  return stray === undefined ? "" : `\n${stray} is neither.`;
}
