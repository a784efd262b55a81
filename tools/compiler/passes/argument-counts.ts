import { type Routine, type Statement, type StatementOf, local } from "../ir/ir.ts";
import type { Reachable } from "../ir/reachable.ts";
import { copyOf, rewrite } from "../ir/statements.ts";
import { summaryOf } from "../ir/summary.ts";

function isCount(statement: Statement): statement is StatementOf<"getGlobal" | "setGlobal"> {
  return (
    (statement.kind === "getGlobal" || statement.kind === "setGlobal") && statement.global.name === "~argumentsLength"
  );
}

export function isFiller(routine: Routine): boolean {
  return routine.name.endsWith("@varargs");
}

export function passCountsIn(
  routine: Routine,
  takesCount: (routine: Routine) => boolean,
  isGlobalNeeded: boolean,
): void {
  const parameter = takesCount(routine) ? local("i32") : undefined;
  if (parameter) routine.parameters.push(parameter);
  // The count is set just before the call that it is for.
  let latest: Statement | undefined;
  const { references } = summaryOf(routine);
  if (!references.some(isCount)) return;
  for (const statement of references) {
    if (isCount(statement)) latest = statement;
    else if (statement.kind === "call" && takesCount(statement.callee)) statement.operands.push(latest!.operands[0]);
  }
  routine.body = rewrite(routine.body, (statement) => {
    if (!isCount(statement)) return undefined;
    if (statement.kind === "setGlobal") return isGlobalNeeded ? undefined : [];
    return parameter && [copyOf(statement.target!, parameter, statement)];
  });
}

/**
 * asc tells the function that fills in default arguments how many were given through a global, which an interrupt
 * handler's own calls would overwrite. It becomes a parameter, except for such a function that is used as a value.
 */
export function passArgumentCounts({ routines, indirect }: Reachable): void {
  const isGlobalNeeded = [...indirect].some(isFiller);
  for (const routine of routines)
    passCountsIn(routine, (each) => isFiller(each) && !indirect.has(each), isGlobalNeeded);
}
