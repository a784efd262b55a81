// Takes the checks of indices, and the loads of lengths and rows, out of hot inner loops. A guard in front of the loop
// sees that no trip can fail one. If it cannot, a copy of the loop that has them all runs instead, from ROM.
import { Frequencies, HOT } from "../../ir/frequency.ts";
import type { Label, Program, Routine, Statement, StatementOf } from "../../ir/ir.ts";
import { type Live, rewriteBackwards, sharedWith } from "../../ir/liveness.ts";
import type { Reachable } from "../../ir/reachable.ts";
import {
  block,
  branch,
  branchesTo,
  cloneInPlace,
  crashes,
  rewrite,
  sizeOf,
  someStatement,
} from "../../ir/statements.ts";
import { extract } from "./outline.ts";
import { simplify } from "../simplify.ts";
import { shapeOf } from "./counted.ts";
import { hoistFields } from "./hoist.ts";
import { holdFields } from "./hold-fields.ts";
import { Ranges, isCheck } from "./ranges.ts";
import { unrollShortLoops } from "./unroll.ts";
import { type KnownWrites, Writes, keepingAlive } from "./writes.ts";

/** In instructions: a loop whose copy cannot be a routine of its own, and so may have to share IWRAM with it. */
const LARGEST_KEPT_BESIDE = 100;

/** The loop itself, or the one in a block that `break` leaves. */
function loopOf(region: Statement): StatementOf<"loop"> | undefined {
  const inner = region.kind === "block" && region.body.length === 1 ? region.body[0] : region;
  return inner.kind === "loop" ? inner : undefined;
}

function lengthensArray(statement: Statement): boolean {
  return statement.kind === "if" && isCheck(statement) && !crashes(statement.whenTrue);
}

/** Strips a loop of what a guard can settle. Undefined if that is nothing, and the loop is then of no further use. */
function strip(loop: StatementOf<"loop">, known: KnownWrites): Ranges | undefined {
  loop.body = unrollShortLoops(loop.body);
  const shape = !someStatement(loop.body, ({ kind }) => kind === "loop") && shapeOf(loop);
  if (!shape) return undefined;
  // Lengths stay as they are only if no store goes past an end, so all of those checks must be settled.
  const writes = new Writes(loop.body, known, lengthensArray);
  if (writes.isUnknown) return undefined;
  const ranges = new Ranges(loop, shape, writes);
  if (!someStatement(loop.body, (statement) => statement.kind === "if" && ranges.replacements.has(statement)))
    return undefined;
  loop.body = rewrite(loop.body, (statement) => ranges.replacements.get(statement));
  if (writes.allocates) loop.body = keepingAlive(loop.body, ranges.guard.containers, known);
  return someStatement(loop.body, lengthensArray) ? undefined : ranges;
}

function withGuard(
  routine: Routine,
  region: Statement,
  [liveAfter, liveAt]: Live,
  known: KnownWrites,
): Statement[] | undefined {
  // Later passes go by how often a local is read, so each copy has its own.
  const [stripped] = cloneInPlace([region], sharedWith(region, [liveAfter, liveAt]));
  const ranges = strip(loopOf(stripped)!, known);
  if (!ranges) return undefined;
  const { guard, passed } = ranges;
  const outlined = extract(routine, region, liveAfter);
  if (outlined) Object.assign(outlined.callee, { name: `${routine.name}:checked`, placement: "rom" });
  else if (branchesTo(guard.statements, guard.failed) && sizeOf([region]) > LARGEST_KEPT_BESIDE) return undefined;
  // It seldom runs, and so is not worth unrolling.
  else loopOf(region)!.label.pauses = true;

  const done: Label = { kind: "label" };
  const quick = block(guard.failed, [block(passed, [...guard.statements], region), stripped, branch(done)], region);
  return [block(done, [quick, outlined ?? region], region)];
}

export function liftChecks(program: Program, reachable: Reachable): void {
  const frequencies = new Frequencies(reachable, program.start);
  const known: KnownWrites = new Map();
  for (const routine of reachable.routines) {
    const hot = new Set<Statement>(frequencies.loopsOf(routine).flatMap(({ loop, runs }) => (runs >= HOT ? loop : [])));
    if (hot.size === 0) continue;
    const { body } = routine;
    const checked = new Set<Statement | undefined>([...hot].filter((loop) => someStatement([loop], isCheck)));
    if (checked.size > 0) {
      rewriteBackwards(routine, (statement, ...live) => {
        const loop = loopOf(statement);
        const guarded = checked.delete(loop) ? withGuard(routine, statement, live, known) : undefined;
        if (guarded) hot.delete(loop!);
        return guarded;
      });
    }
    routine.body = rewrite(routine.body, (loop) =>
      loop.kind === "loop" && hot.has(loop) ? (hoistFields(loop, known) ?? holdFields(loop, known)) : undefined,
    );
    if (routine.body !== body) simplify(program, routine);
  }
}
