// A throw leaves each function by an ordinary return, with a flag set that the caller tests. Only the functions that can
// both throw and run within a `try` take part, so a program with no `try` has no such code.
import { type Global, type Label, type Routine, type Statement, integer, local, zero } from "../ir/ir.ts";
import type { Reachable } from "../ir/reachable.ts";
import { childLists, placeOf } from "../ir/statements.ts";
import { callsOf } from "../ir/summary.ts";

export function isUnwind(statement: Statement): boolean {
  return statement.kind === "runtime" && statement.name === "unwind";
}

/** Visits each statement with the label of the innermost `try` around it. */
export function withHandlers(
  body: readonly Statement[],
  visit: (statement: Statement, handler?: Label) => void,
  handler?: Label,
): void {
  for (const statement of body) {
    visit(statement, handler);
    const inner = statement.kind === "block" && statement.label.catches ? statement.label : handler;
    for (const list of childLists(statement)) withHandlers(list, visit, inner);
  }
}

export class Exceptions {
  /** The routines that can run within a `try`. */
  readonly guarded = new Set<Routine>();
  /** Those of them that a throw can leave. */
  readonly leaving: Set<Routine>;
  /** In a program that can be patched: the routines that a throw would leave if all were guarded. */
  readonly throwing: Set<Routine>;

  private readonly flag: Global = {
    name: "exceptions/unwinding",
    type: "i32",
    initial: integer(0),
    mutable: true,
    managed: false,
  };

  constructor(
    readonly lifted: Reachable,
    private readonly failUncaught: Routine,
  ) {
    const { guarded } = this;
    for (const { body } of lifted.routines)
      withHandlers(
        body,
        (statement, handler) => handler && this.calleesOf(statement).forEach((callee) => guarded.add(callee)),
      );
    for (const routine of guarded)
      for (const call of callsOf(routine)) for (const callee of this.calleesOf(call)) guarded.add(callee);
    this.leaving = this.leftAmong([...guarded]);
    this.throwing = this.leftAmong(failUncaught.original ? lifted.routines : []);
  }

  calleesOf(statement: Statement): readonly Routine[] {
    return statement.kind === "runtime" ? [] : this.lifted.calleesOf(statement);
  }

  rewrite(routine: Routine, isLeaving: boolean): void {
    const { flag, failUncaught } = this;
    const mayThrow = (call: Statement): boolean => this.calleesOf(call).some((callee) => this.leaving.has(callee));
    const setFlag = (value: number): Statement => ({ kind: "setGlobal", global: flag, operands: [integer(value)] });
    const rewrite = (body: readonly Statement[], handler?: Label): Statement[] =>
      body.flatMap((statement): Statement[] => {
        const inner = statement.kind === "block" && statement.label.catches ? statement.label : handler;
        for (const list of childLists(statement)) list.splice(0, Infinity, ...rewrite(list, inner));
        const place = placeOf(statement);
        const toHandler: Statement | undefined = handler && { kind: "branch", label: handler, operands: [], ...place };
        const leave: Statement = { kind: "return", operands: routine.result ? [zero(routine.result)] : [], ...place };
        if (isUnwind(statement)) return toHandler ? [toHandler] : isLeaving ? [setFlag(1), leave] : [];
        if (!mayThrow(statement)) return [statement];
        const crash: Statement[] = [
          { kind: "call", callee: failUncaught, operands: [], ...place },
          { kind: "runtime", name: "failUnreachable", operands: [], ...place },
        ];
        const whenTrue = toHandler ? [setFlag(0), toHandler] : isLeaving ? [leave] : crash;
        const target = local("i32");
        return [
          statement,
          { kind: "getGlobal", target, global: flag, operands: [] },
          { kind: "if", operands: [target], whenTrue, whenFalse: [] },
        ];
      });
    if (callsOf(routine).some((call) => isUnwind(call) || mayThrow(call))) routine.body = rewrite(routine.body);
  }

  private leftAmong(routines: readonly Routine[]): Set<Routine> {
    const left = new Set<Routine>();
    const callers = new Map<Routine, Routine[]>(routines.map((routine) => [routine, []]));
    for (const routine of routines) {
      withHandlers(routine.body, (statement, handler) => {
        if (handler) return;
        if (isUnwind(statement)) left.add(routine);
        for (const callee of this.calleesOf(statement)) callers.get(callee)!.push(routine);
      });
    }
    for (const routine of left) for (const caller of callers.get(routine)!) left.add(caller);
    return left;
  }
}

export function propagateExceptions(lifted: Reachable): Exceptions | undefined {
  const failUncaught = lifted.routines.find(({ name }) => name.endsWith("/exceptions/failUncaught"));
  const exceptions = failUncaught && new Exceptions(lifted, failUncaught);
  if (exceptions) for (const routine of lifted.routines) exceptions.rewrite(routine, exceptions.leaving.has(routine));
  return exceptions;
}
