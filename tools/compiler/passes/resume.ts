import { type Program, integer, integerValue } from "../ir/ir.ts";
import { Reachable } from "../ir/reachable.ts";
import { placeOf, rewrite } from "../ir/statements.ts";
import { callsOf } from "../ir/summary.ts";

const NO_LEVEL = -1;

/** Only the dev page answers the SDK's `resume`, so any other build loses its calls, and all that they would keep alive. */
export function dropResumeCalls(program: Program): void {
  for (const routine of new Reachable(program).routines) {
    if (routine.origin !== "sdk" || !routine.name.includes("system/resume/")) continue;
    routine.body = rewrite(routine.body, (statement) => {
      if (statement.kind !== "runtime" || !statement.name.startsWith("resume")) return undefined;
      const { target } = statement;
      return target ? [{ kind: "copy", target, operands: [integer(NO_LEVEL)], ...placeOf(statement) }] : [];
    });
  }
}

/** The ids of the classes that `resume.keep` is given. */
export function keptClassIds({ routines }: Reachable): Set<number> {
  const ids = new Set<number>();
  for (const call of routines.flatMap(callsOf))
    if (call.kind === "runtime" && call.name === "resumeKeep") ids.add(integerValue(call.operands[1])!);
  return ids;
}
