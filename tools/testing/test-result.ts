import type { Diagnostic, Location } from "../diagnostics/diagnostic.ts";

/** How a test ended. */
export interface Outcome {
  ok: boolean;
  /** Why it failed, and notes. */
  diagnostics: Diagnostic[];
  /** For a check that failed, the two values as text. */
  expected?: string;
  actual?: string;
  /** The last lines that the game logged, if the test failed. */
  log?: string[];
}

export interface TestResult extends Outcome {
  kind: "unit" | "play";
  /** From the project's folder, with forward slashes. */
  file: string;
  /** Absent if the file as a whole failed, as when it does not compile. */
  name?: string;
}

/** What the runners of both kinds of test are given. */
export interface TestRun {
  isWanted(file: string, name: string): boolean;
  /** In seconds. */
  timeout: number | undefined;
  onProgress(step: string): void;
  /** Told of a build's warnings. */
  onWarnings(diagnostics: readonly Diagnostic[]): void;
}

export const LOG_LINES_KEPT = 10;

export function failure(message: string, context: Pick<Diagnostic, "location" | "fix"> = {}): Outcome {
  return { ok: false, diagnostics: [{ severity: "error", message, ...context }] };
}

export function failedCheck(check: string, expected: string, actual: string, location?: Location): Outcome {
  const message = `expect(...).${check} failed\n\n    Expected: ${expected}\n    Actual:   ${actual}`;
  return { ...failure(message, { location }), expected, actual };
}
