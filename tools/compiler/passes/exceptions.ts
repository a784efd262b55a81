// A throw leaves each function by an ordinary return, with a flag set that the caller tests. Only the functions that can
// both throw and run within a `try` take part, so a program with no `try` has no such code.
import { type Global, type Label, type Routine, type Statement, integer, local, zero } from "../ir/ir.ts";
import type { Reachable } from "../ir/reachable.ts";
import { childLists, placeOf } from "../ir/statements.ts";
import { callsOf } from "../ir/summary.ts";

function isUnwind(statement: Statement): boolean {
  return statement.kind === "runtime" && statement.name === "unwind";
}

/** Visits each statement with the label of the innermost `try` around it. */
function walk(
  body: readonly Statement[],
  visit: (statement: Statement, handler?: Label) => void,
  handler?: Label,
): void {
  for (const statement of body) {
    visit(statement, handler);
    const inner = statement.kind === "block" && statement.label.catches ? statement.label : handler;
    for (const list of childLists(statement)) walk(list, visit, inner);
  }
}

export function propagateExceptions(reachable: Reachable): void {
  const calleesOf = (statement: Statement): readonly Routine[] =>
    statement.kind === "runtime" ? [] : reachable.calleesOf(statement);
  const failUncaught = reachable.routines.find(({ name }) => name.endsWith("/exceptions/failUncaught"));
  if (!failUncaught) return;
  const guarded = new Set<Routine>();
  for (const routine of reachable.routines) {
    walk(
      routine.body,
      (statement, handler) => handler && calleesOf(statement).forEach((callee) => guarded.add(callee)),
    );
  }
  for (const routine of guarded) for (const callee of callsOf(routine).flatMap(calleesOf)) guarded.add(callee);

  const leaving = new Set<Routine>();
  const callers = new Map<Routine, Routine[]>([...guarded].map((routine) => [routine, []]));
  for (const routine of guarded) {
    walk(routine.body, (statement, handler) => {
      if (handler) return;
      if (isUnwind(statement)) leaving.add(routine);
      for (const callee of calleesOf(statement)) callers.get(callee)!.push(routine);
    });
  }
  for (const routine of leaving) for (const caller of callers.get(routine)!) leaving.add(caller);

  const flag: Global = {
    name: "exceptions/unwinding",
    type: "i32",
    initial: integer(0),
    mutable: true,
    managed: false,
  };
  const setFlag = (value: number): Statement => ({ kind: "setGlobal", global: flag, operands: [integer(value)] });
  const rewrite = (routine: Routine, body: readonly Statement[], handler?: Label): Statement[] =>
    body.flatMap((statement): Statement[] => {
      const inner = statement.kind === "block" && statement.label.catches ? statement.label : handler;
      for (const list of childLists(statement)) list.splice(0, Infinity, ...rewrite(routine, list, inner));
      const place = placeOf(statement);
      const toHandler: Statement | undefined = handler && { kind: "branch", label: handler, operands: [], ...place };
      const leave: Statement = { kind: "return", operands: routine.result ? [zero(routine.result)] : [], ...place };
      if (isUnwind(statement)) return toHandler ? [toHandler] : leaving.has(routine) ? [setFlag(1), leave] : [];
      if (!calleesOf(statement).some((callee) => leaving.has(callee))) return [statement];
      const crash: Statement[] = [
        { kind: "call", callee: failUncaught, operands: [], ...place },
        { kind: "runtime", name: "failUnreachable", operands: [], ...place },
      ];
      const whenTrue = toHandler ? [setFlag(0), toHandler] : leaving.has(routine) ? [leave] : crash;
      const target = local("i32");
      return [
        statement,
        { kind: "getGlobal", target, global: flag, operands: [] },
        { kind: "if", operands: [target], whenTrue, whenFalse: [] },
      ];
    });
  const mayUnwind = (call: Statement): boolean =>
    isUnwind(call) || calleesOf(call).some((callee) => leaving.has(callee));
  for (const routine of reachable.routines)
    if (callsOf(routine).some(mayUnwind)) routine.body = rewrite(routine, routine.body);
}
