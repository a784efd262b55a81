import { readFileSync } from "node:fs";
import path from "node:path";
import { buildProject } from "../../build.ts";
import { DiagnosticError, type Location } from "../../diagnostics/diagnostic.ts";
import { digest } from "../../system/fingerprint.ts";
import { replaceFile } from "../../system/replace-file.ts";
import type { Project } from "../../project/project.ts";
import type { OpenedRom } from "../../run/open-rom.ts";
import { locateLine } from "../../run/source-location.ts";
import { type TestResult, type TestRun, failure } from "../test-result.ts";
import { runTestRom } from "./test-rom.ts";

/** Seconds of the console's time, so that a slow computer gives the same result. */
const DEFAULT_TIMEOUT = 10;

/** Builds and runs unit tests. `files` are relative to the project. */
export async function* runUnitTests(project: Project, files: string[], run: TestRun): AsyncGenerator<TestResult> {
  // Sorting files loads the compiler, which an unchanged build can otherwise do without.
  const groups = files.length > 1 ? (await import("./isolation.ts")).groupTestFiles(project.root, files) : [files];
  for (const group of groups) if (group.length > 0) yield* runGroup(project, group, run);
}

async function* runGroup(project: Project, files: string[], run: TestRun): AsyncGenerator<TestResult> {
  const seconds = run.timeout ?? DEFAULT_TIMEOUT;
  const rom = await buildTestRom(project, files, run).catch((error: unknown) => {
    if (error instanceof DiagnosticError) return error;
    throw error;
  });
  const listing =
    rom instanceof DiagnosticError
      ? { outcome: { ok: false, diagnostics: [...rom.diagnostics] }, messages: [] }
      : await runTestRom(rom, 0, seconds);
  if (rom instanceof DiagnosticError || !listing.outcome.ok) {
    if (files.length === 1) return yield { kind: "unit", file: files[0], ...listing.outcome };
    // One file's mistake must not stop the tests of the others.
    const blamed = files.filter((file) =>
      listing.outcome.diagnostics.some(
        ({ severity, location }) => severity === "error" && location?.file === path.join(project.root, file),
      ),
    );
    const rest = files.filter((file) => !blamed.includes(file));
    const groups = blamed.length > 0 ? [rest, ...blamed.map((file) => [file])] : files.map((file) => [file]);
    for (const group of groups) if (group.length > 0) yield* runGroup(project, group, run);
    return;
  }

  run.onWarnings(rom.diagnostics);
  const namesByFile: string[][] = [[]];
  for (const { kind, text } of listing.messages) {
    if (kind === "test") namesByFile.at(-1)!.push(text);
    if (kind === "file") namesByFile.push([]);
  }
  let number = 0;
  for (const [index, file] of files.entries()) {
    const fullPath = path.join(project.root, file);
    if (namesByFile[index].length === 0 && run.isWanted(file, "")) {
      const fix = 'Import { test } from "cartwright/test", and call it at the top level.';
      yield { kind: "unit", file, ...failure("This file has no tests", { location: { file: fullPath }, fix }) };
    }
    for (const name of namesByFile[index]) {
      number++;
      if (!run.isWanted(file, name)) continue;
      run.onProgress(`${file}: ${name}`);
      const { outcome } = await runTestRom(rom, number, seconds);
      for (const diagnostic of outcome.diagnostics) diagnostic.location ??= findDeclaration(fullPath, name);
      yield { kind: "unit", file, name, ...outcome };
    }
  }
}

async function buildTestRom(project: Project, files: readonly string[], run: TestRun): Promise<OpenedRom> {
  const stem = path.join(project.root, "build", "unit-tests", digest(files.join("\n")).slice(0, 12));
  const runner = JSON.stringify("cartwright/assembly/test/runner");
  // A file's imports run before its own code, so each test file is imported by one that then marks its end.
  const imports = files.map((file, index) => {
    const tests = JSON.stringify(`../../${file.replace(/\.ts$/, "")}`);
    replaceFile(`${stem}-${index}.ts`, `import { endFile } from ${runner};\nimport ${tests};\nendFile();\n`);
    return `import "./${path.basename(stem)}-${index}";`;
  });
  const lines = [`import { finish } from ${runner};`, ...imports, "finish();\n"];
  replaceFile(`${stem}.ts`, lines.join("\n"));
  const onProgress = (step: string): void => run.onProgress(`Unit tests: ${step}`);
  const built = await buildProject(
    { ...project, entry: `${stem}.ts` },
    { out: `${stem}.gba`, debug: true, onProgress },
  );
  return { ...built, root: project.root };
}

/** Where a test's name is written, for a failure that has no line of its own. */
function findDeclaration(file: string, name: string): Location {
  const lines = readFileSync(file, "utf8").split("\n");
  const index = lines.findIndex((line) => ['"', "'", "`"].some((quote) => line.includes(quote + name + quote)));
  return index < 0 ? { file } : locateLine(file, index + 1);
}
