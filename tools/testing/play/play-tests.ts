import { rmSync } from "node:fs";
import path from "node:path";
import { buildProject } from "../../build.ts";
import { DiagnosticError } from "../../diagnostics/diagnostic.ts";
import type { Project } from "../../project/project.ts";
import type { OpenedRom } from "../../run/open-rom.ts";
import { type TestResult, type TestRun, failure } from "../test-result.ts";
import type { ScreenshotStore } from "../../play/stored-screenshots.ts";
import { TestProcess } from "./test-process.ts";

/** Seconds by the clock. */
const DEFAULT_TIMEOUT = 60;
/** Loading includes compiling TypeScript, which a short --timeout should not have to allow for. */
const SHORTEST_LOAD_TIMEOUT = 20;

type Writing = ScreenshotStore["write"];

/** Runs play tests, building the game once the first needs it. `files` are relative to the project. */
export async function* runPlayTests(
  project: Project,
  files: readonly string[],
  write: Writing,
  run: TestRun,
): AsyncGenerator<TestResult> {
  let built: Promise<OpenedRom> | undefined;
  const buildGame = async (): Promise<OpenedRom> => {
    const rom = await buildProject(project, { onProgress: (step) => run.onProgress(step) });
    run.onWarnings(rom.diagnostics);
    return { ...rom, root: project.root };
  };
  for (const file of files) {
    try {
      yield* runFile(project.root, file, () => (built ??= buildGame()), write, run);
    } catch (error) {
      if (!(error instanceof DiagnosticError)) throw error;
      yield { kind: "play", file, ok: false, diagnostics: [...error.diagnostics] };
    }
  }
}

async function* runFile(
  root: string,
  file: string,
  getRom: () => Promise<OpenedRom>,
  write: Writing,
  run: TestRun,
): AsyncGenerator<TestResult> {
  const seconds = run.timeout ?? DEFAULT_TIMEOUT;
  const stem = file.slice("tests/".length, -".play.ts".length);
  const folder = path.join(root, "tests", "screenshots", stem);
  const resultFolder = path.join(root, "build", "test-results", `${stem}.play`);
  rmSync(resultFolder, { recursive: true, force: true });
  const location = { file: path.join(root, file) };

  let worker = new TestProcess(root);
  const load = (): ReturnType<TestProcess["ask"]> =>
    worker.ask({ kind: "load", ...location }, Math.max(seconds, SHORTEST_LOAD_TIMEOUT));
  try {
    run.onProgress(file);
    const { tests = [], outcome: loaded } = await load();
    for (const diagnostic of loaded.diagnostics) diagnostic.location ??= location;
    if (!loaded.ok) return yield { kind: "play", file, ...loaded };
    if (tests.length === 0 && run.isWanted(file, "")) {
      const fix = 'Import { test } from "cartwright/play", and call it at the top level.';
      yield { kind: "play", file, ...failure("This file has no tests", { location, fix }) };
    }
    let isSpoilt = false;
    for (const [index, test] of tests.entries()) {
      if (!run.isWanted(file, test.name)) continue;
      const rom = await getRom();
      run.onProgress(`${file}: ${test.name}`);
      let reloaded = loaded;
      if (isSpoilt) {
        await worker.close();
        worker = new TestProcess(root);
        reloaded = (await load()).outcome;
      }
      const request = { kind: "run", index, rom, screenshots: { folder, resultFolder, write } } as const;
      const { outcome, isSound } = reloaded.ok ? await worker.ask(request, seconds) : { outcome: reloaded };
      isSpoilt = !isSound;
      if (!outcome.ok) outcome.diagnostics[0].location ??= test.location;
      yield { kind: "play", file, name: test.name, ...outcome };
    }
  } finally {
    await worker.close();
  }
}
