import { fileURLToPath } from "node:url";
import { inspect, stripVTControlCharacters } from "node:util";
import { type Diagnostic, DiagnosticError, type Location } from "../../diagnostics/diagnostic.ts";
import { describeCallers, locateLine } from "../../run/source-location.ts";
import { type Outcome, failedCheck, failure } from "../test-result.ts";
import { CheckError } from "../../play/expect.ts";

const OWN_CODE = fileURLToPath(new URL("../..", import.meta.url));
const STACK_FRAME = /^\s+at (?:async )?(?:[^/\\]*? \()?(file:.+|\/.+|[A-Za-z]:\\.+):(\d+):(\d+)\)?$/gm;
/** How esbuild, which compiles the tests, reports a mistake. Its columns count from 0. */
const SYNTAX_ERROR = /^(.+):(\d+):(\d+): ERROR: (.+)$/m;

/** The places in the user's code that an error came through, innermost first. */
export function userFrames({ stack = "" }: Error): Location[] {
  return [...stack.matchAll(STACK_FRAME)]
    .map(([, where, line, column]) => ({
      file: where.startsWith("file:") ? fileURLToPath(where) : where,
      line,
      column,
    }))
    .filter(({ file }) => !file.startsWith(OWN_CODE) && !file.includes("node_modules"))
    .map(({ file, line, column }) => locateLine(file, Number(line), Number(column)));
}

/** Turns what a play test threw into a failure at the test's line, or else at `fallback`. */
export function explainError(error: unknown, fallback: Location | undefined): Outcome {
  if (!(error instanceof Error)) return failure(`The test threw ${inspect(error)}`, { location: fallback });
  const [location = fallback, ...callers] = userFrames(error);
  if (error instanceof DiagnosticError) {
    const [first, ...rest] = error.diagnostics;
    const testLine: Diagnostic = { severity: "note", message: "The test had reached this line", location };
    return { ok: false, diagnostics: first.location ? [first, ...rest, testLine] : [{ ...first, location }, ...rest] };
  }
  const [, file, line, column, mistake] = SYNTAX_ERROR.exec(error.message) ?? [];
  if (mistake) return failure(mistake, { location: locateLine(file, Number(line), Number(column) + 1) });

  const outcome =
    error instanceof CheckError
      ? failedCheck(error.check, error.expected, error.actual, location)
      : failure(stripVTControlCharacters(error.name === "Error" ? error.message : String(error)), { location });
  outcome.diagnostics[0].fix = importAdvice(error) ?? describeCallers(callers, process.cwd());
  return outcome;
}

function importAdvice({ message }: Error): string | undefined {
  return /^Cannot find package 'cartwright'|^No "exports" main defined.*cartwright|'\.\/(test|hardware)' is not defined/.test(
    message,
  )
    ? 'A play test runs on Node, so it imports "cartwright/play" and none of the game\'s code. Test that in src/*.test.ts.'
    : undefined;
}
