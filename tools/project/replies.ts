// How a process of ours tells its parent of a job.
import { type Diagnostic, DiagnosticError } from "../diagnostics/diagnostic.ts";
import { explainSystemError } from "../diagnostics/system-error.ts";
import type { ChildProcess } from "node:child_process";

export type Reply<Result> =
  | { kind: "progress"; step: string }
  | { kind: "done"; result: Result }
  | { kind: "mistake"; diagnostics: readonly Diagnostic[] }
  | { kind: "bug"; error: unknown };

function send(reply: Reply<unknown>): void {
  if (process.connected) process.send!(reply);
}

export function tellProgress(step: string): void {
  send({ kind: "progress", step });
}

/** Answers the parent's requests, and ends when the parent does. */
export function serveParent<Request>(serve: (request: Request) => Promise<unknown>): void {
  process.on("message", (request) => {
    serve(request as Request).then(
      (result) => send({ kind: "done", result }),
      (thrown: unknown) => {
        const error = explainSystemError(thrown);
        send(
          error instanceof DiagnosticError
            ? { kind: "mistake", diagnostics: error.diagnostics }
            : { kind: "bug", error },
        );
      },
    );
  });
  process.on("disconnect", () => process.exit());
}

/** Rejects with a `DiagnosticError` for a user's mistake, and with any other error for a bug or the end of the process. */
export function askChild<Result>(
  child: ChildProcess,
  request: object,
  onProgress?: (step: string) => void,
): Promise<Result> {
  return new Promise((resolve, reject) => {
    const receive = (reply: Reply<Result>): void => {
      if (reply.kind === "progress") return onProgress?.(reply.step);
      child.off("message", receive).off("close", stop).off("error", stop);
      if (reply.kind === "done") resolve(reply.result);
      else reject(reply.kind === "mistake" ? new DiagnosticError(reply.diagnostics) : reply.error);
    };
    const stop = (cause: unknown): void =>
      receive({ kind: "bug", error: new Error("The compiler's process ended", { cause }) });
    child.on("message", receive).on("close", stop).on("error", stop).send(request);
  });
}
