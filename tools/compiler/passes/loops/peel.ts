import { Frequencies, HOT, isRare } from "../../ir/frequency.ts";
import type { Label, Operand, Program, Statement, StatementOf } from "../../ir/ir.ts";
import type { Reachable } from "../../ir/reachable.ts";
import {
  assignedLocals,
  cloneInPlace,
  crashes,
  forEachStatement,
  placeOf,
  rewrite,
  sizeOf,
  someStatement,
} from "../../ir/statements.ts";

const LARGEST_LOOP = 90;

/** Whether the loop repeats a check whose answer it is unlikely to change, like that of `y` in `grid[y][x]`. */
function repeatsCheck({ body }: StatementOf<"loop">): boolean {
  const varying = assignedLocals(body);
  const steady = (operand: Operand): boolean => operand.kind !== "local" || !varying.has(operand);
  const seen = new Set<Operand>();
  let found = false;
  forEachStatement(body, (statement) => {
    const { kind, operands, target } = statement;
    if (kind === "if") found ||= steady(operands[0]) && crashes(statement.whenTrue.concat(statement.whenFalse));
    const computes = kind === "operate" || kind === "load" || kind === "getGlobal";
    if (target && computes && !seen.has(target) && operands.every(steady)) varying.delete(target);
    for (const operand of operands) seen.add(operand);
  });
  return found;
}

/** Copies of a loop's trip, and then `rest`, unless one of them ends the loop. */
export function withTripsAhead(loop: StatementOf<"loop">, count: number, rest: Statement[]): Statement {
  const done: Label = { kind: "label" };
  const trips = Array.from({ length: count }, (): Statement => {
    const again: Label = { kind: "label" };
    const body = cloneInPlace(loop.body);
    forEachStatement(body, (statement) => {
      if (statement.kind === "branch" && statement.label === loop.label) statement.label = again;
    });
    body.push({ kind: "branch", label: done, operands: [] });
    return { kind: "block", label: again, body, operands: [] };
  });
  return { kind: "block", label: done, body: [...trips, ...rest], operands: [], ...placeOf(loop) };
}

/**
 * Copies the first trip out of small inner loops that repeat a check. GCC will not move a load above a check that
 * guards it, but it does see that later trips need not do again what the first has done.
 */
export function peelLoops(program: Program, reachable: Reachable): void {
  const frequencies = new Frequencies(reachable, program.start);
  const disturbs = (statement: Statement): boolean =>
    statement.kind === "loop" ||
    statement.kind === "callIndirect" ||
    (statement.kind === "call" && !isRare(statement.callee));
  for (const routine of reachable.routines) {
    const hot = new Set<Statement>();
    for (const { loop, runs } of frequencies.loopsOf(routine)) if (runs >= HOT) hot.add(loop);
    if (hot.size === 0 || isRare(routine)) continue;
    routine.body = rewrite(routine.body, (loop) => {
      if (loop.kind !== "loop" || !hot.has(loop) || sizeOf(loop.body) > LARGEST_LOOP) return undefined;
      return !someStatement(loop.body, disturbs) && repeatsCheck(loop) ? [withTripsAhead(loop, 1, [loop])] : undefined;
    });
  }
}
