import { Frequencies, HOT } from "../../ir/frequency.ts";
import { type Local, type Program, type Routine, type Statement, type StatementOf, local } from "../../ir/ir.ts";
import { liveBefore, rewriteBackwards } from "../../ir/liveness.ts";
import { Reachable } from "../../ir/reachable.ts";
import { runtimeEffects } from "../../ir/runtime-functions.ts";
import {
  assignedLocals,
  clone,
  leaves,
  placeOf,
  sizeOf,
  someStatement,
  statementsInLoops,
} from "../../ir/statements.ts";
import { callsOf, summaryOf } from "../../ir/summary.ts";

/** Code outside loops that is worth a call to keep out of IWRAM, in instructions. */
const COLD_SURROUNDINGS = 80;
/** A routine larger than this might not fit in IWRAM whole. */
const TOO_LARGE = 1500;
const LARGE_FRAME_LOOP = 200;

/** A loop, with the block round it that `break` leaves. */
function isLoop(statement: Statement): boolean {
  return statement.kind === "loop" || (statement.kind === "block" && statement.body[0]?.kind === "loop");
}

/** The call to a new routine that does what `region` does, if it can be one. */
export function extract(
  routine: Routine,
  region: Statement,
  liveAfter: ReadonlySet<Local>,
): StatementOf<"call"> | undefined {
  const results = [...assignedLocals([region])].filter((variable) => liveAfter.has(variable));
  if (results.length > 1 || leaves(region)) return undefined;
  const body: Statement[] = [region, { kind: "return", operands: results }];
  const operands = [...liveBefore(body)];
  const locals = new Map(operands.map((operand) => [operand, local(operand.type)]));
  const callee: Routine = {
    name: `${routine.name}:loop`,
    parameters: [...locals.values()],
    result: results[0]?.type,
    body: clone(body, locals),
    position: region.position ?? routine.position,
    origin: routine.origin,
    sources: routine.sources,
  };
  return { kind: "call", callee, target: results[0], operands, ...placeOf(region) };
}

/** Moves loops into routines of their own where the code round them runs once or is large, to be placed separately. */
export function outlineLoops(program: Program): void {
  const reachable = new Reachable(program);
  const frequencies = new Frequencies(reachable, program.start);
  const pending = reachable.routines.map((routine) => ({ routine, runsOnce: frequencies.ofEntry(routine) < HOT }));
  const waiting = reachable.routinesReaching((statement) => runtimeEffects(statement).waits === true);
  const waits = (statement: Statement): boolean =>
    !!runtimeEffects(statement).waits || reachable.calleesOf(statement).some((callee) => waiting.has(callee));
  // What such a loop leaves on the stack would keep objects alive for as long as the frame loop beside it runs.
  const setsUp = (loop: Statement): boolean =>
    someStatement([loop], (inner) => inner.kind === "runtime" && inner.name === "allocate") &&
    !someStatement([loop], waits);
  for (const { routine, runsOnce } of pending) {
    const { size, hasLoop } = summaryOf(routine);
    const isLarge = size >= (runsOnce ? COLD_SURROUNDINGS : TOO_LARGE);
    const isWaiting = callsOf(routine).some(waits);
    if (!hasLoop || routine.placement || !(isLarge || isWaiting)) continue;
    // What surrounds an inner loop is itself hot, unless it runs once in a frame. It is parted only from what is too large.
    const inner = statementsInLoops(size < (isWaiting ? LARGE_FRAME_LOOP : TOO_LARGE) ? routine.body : []);
    rewriteBackwards(routine, (statement, liveAfter) => {
      if (!isLoop(statement) || inner.has(statement)) return undefined;
      const isSmallPart =
        (isLarge || (isWaiting && size >= LARGE_FRAME_LOOP)) && size - sizeOf([statement]) >= COLD_SURROUNDINGS;
      if (!isSmallPart && !(isWaiting && setsUp(statement))) return undefined;
      const call = extract(routine, statement, liveAfter);
      if (call) pending.push({ routine: call.callee, runsOnce: false });
      return call && [call];
    });
  }
}
