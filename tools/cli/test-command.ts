import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { painter, printableLine } from "../diagnostics/render.ts";
import type { HostKind } from "../emulator/host.ts";
import type { TestResult } from "../testing/test-result.ts";
import { type Command, JSON_OPTION } from "./command.ts";
import { describeEmulator } from "./emulator-note.ts";
import { readNumberOption } from "./options.ts";
import { StatusLine, hasColors, printDiagnostics, printJson } from "./terminal.ts";

const TIMEOUTS = { least: 0.1, most: 3600, fractions: true, fix: "It is in seconds: write `--timeout 120`, say." };

export const testCommand: Command = {
  name: "test",
  operand: "[DIR or TEST.ts]",
  summary: "Run a project's unit tests and play tests",
  details: [
    'Unit tests, src/**/*.test.ts, import "cartwright/test" and run on the emulated console.',
    'Play tests, tests/**/*.play.ts, import "cartwright/play" and play the whole game from Node.',
  ].join("\n"),
  options: {
    filter: { description: "Run only the tests that have this text in their name or their file's", value: "TEXT" },
    update: { description: "Replace the stored screenshots that differ", short: "u" },
    timeout: {
      description: "Allow each test this long (default: 10 of the console's for a unit test, 60 for a play test)",
      value: "SECONDS",
    },
    json: JSON_OPTION,
  },
  async run({ operands: [input = "."], values, switches }) {
    const timeout = readNumberOption(values, "timeout", TIMEOUTS);
    const json = switches.has("json");
    const status = new StatusLine();
    // Several ROMs may share a source file, and so its warnings and errors.
    const printed = new Set<string>();
    const printOnce = (diagnostics: readonly Diagnostic[]): Diagnostic[] => {
      const fresh = diagnostics.filter((diagnostic) => !printed.has(JSON.stringify(diagnostic)));
      for (const diagnostic of fresh) printed.add(JSON.stringify(diagnostic));
      status.clear();
      printDiagnostics(fresh);
      return fresh;
    };

    const { testProject } = await import("../testing/test-project.ts");
    const warnings: Diagnostic[] = [];
    const tests: TestResult[] = [];
    const results = testProject({
      input,
      filter: values.get("filter"),
      update: switches.has("update"),
      ci: !["", "0", "false"].includes(process.env.CI?.toLowerCase() ?? ""),
      timeout,
      onProgress: (step) => status.showStep(step),
      onWarnings: (diagnostics) => warnings.push(...printOnce(diagnostics)),
    });
    try {
      for await (const result of results) {
        status.clear();
        if (!json) printVerdict(result, tests.at(-1));
        (result.name === undefined ? printOnce : printDiagnostics)(withLogEnd(result));
        tests.push(result);
      }
    } finally {
      status.clear();
    }

    const failed = tests.filter(({ ok }) => !ok);
    const passed = tests.length - failed.length;
    const emulator = await (await import("../emulator/choose-host.ts")).chooseHost();
    if (json)
      printJson({ ok: failed.length === 0, passed, failed: failed.length, emulator, tests, diagnostics: warnings });
    else printSummary(passed, failed, emulator);
    return failed.length === 0 ? 0 : 1;
  },
};

function verdict(ok: boolean): string {
  const paint = painter(hasColors(process.stdout));
  return ok ? paint("green", "pass") : paint("error", "FAIL");
}

function printVerdict({ file, name, ok, diagnostics }: TestResult, previous: TestResult | undefined): void {
  if (file !== previous?.file) console.log(printableLine(file));
  console.log(
    `  ${verdict(ok)}  ${printableLine(name ?? "(the whole file)")}${ok && diagnostics.length === 0 ? "" : "\n"}`,
  );
}

function withLogEnd({ diagnostics, log = [] }: TestResult): Diagnostic[] {
  if (log.length === 0 || diagnostics.some(({ fix }) => fix?.includes("The log ends:"))) return diagnostics;
  return [...diagnostics, { severity: "note", message: "The log ends:", fix: log.join("\n") }];
}

function printSummary(passed: number, failed: readonly TestResult[], emulator: HostKind): void {
  console.log(`\n${describeEmulator(emulator)}`);
  for (const { file, name } of failed)
    console.log(`${verdict(false)}  ${printableLine(name ? `${file}: ${name}` : file)}`);
  console.log(`${passed} passed, ${failed.length} failed, in ${process.uptime().toFixed(1)} s`);
}
