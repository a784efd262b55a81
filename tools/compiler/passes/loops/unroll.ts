import { fold, isTruthy } from "../../ir/fold.ts";
import { Frequencies, HOT } from "../../ir/frequency.ts";
import type { Reachable } from "../../ir/reachable.ts";
import { simplify } from "../simplify.ts";
import { type Operand, type Program, type Statement, type StatementOf, integer, integerValue } from "../../ir/ir.ts";
import { branchesTo, childLists, cloneInPlace, sizeOf, someStatement } from "../../ir/statements.ts";
import { shapeOf, stepsOf } from "./counted.ts";

/** `size` is in instructions, with the checks that are about to go. */
const SHORT = { trips: 4, size: 480 };
const OVER_TABLE = { trips: 9, size: 1000 };
/** What a routine may gain by that, once the entries have folded. */
const MOST_GROWTH = 480;
/** A loop over a table is written out if it is entered at least this often beside the busiest loop. */
const BUSY_SHARE = 1 / 30;

type Limit = typeof SHORT;

function unroll(loop: StatementOf<"loop">, known: ReadonlyMap<Operand, number>, most: Limit): Statement[] | undefined {
  const shape = shapeOf(loop);
  const [comparison] = loop.body;
  if (!shape?.goesOnIf || loop.body.length !== 2 || comparison.kind !== "operate") return undefined;
  const [counter, limit] = comparison.operands;
  if (shape.test.operands[0] !== comparison.target || counter.kind !== "local" || limit?.kind !== "constant")
    return undefined;
  const [trip, last] = [shape.trip.slice(0, -1), shape.trip.at(-1)!];
  const [first, step] = [known.get(counter), stepsOf(trip).get(counter)];
  // Every trip must step the counter and then go round, or else leave for good.
  const goesRound = last.kind === "branch" && last.label === loop.label && !branchesTo(trip, loop.label);
  const stepsLast =
    trip.at(-1)?.target === counter && (trip.at(-1)!.kind === "operate" || trip.at(-2)?.kind === "operate");
  if (first === undefined || !step || !goesRound || !stepsLast) return undefined;
  if (someStatement(trip, ({ kind }) => kind === "loop")) return undefined;

  const unrolled: Statement[] = [];
  for (let trips = 0; trips <= most.trips && trips * sizeOf(trip) <= most.size; trips++) {
    const answer = fold(comparison.operator, [integer(first + trips * step), limit], "i32");
    if (!answer) return undefined;
    unrolled.push(...cloneInPlace([comparison]));
    if (!isTruthy(answer)) return unrolled;
    unrolled.push(...cloneInPlace(trip));
  }
  return undefined;
}

/** It changes `body`'s statements. */
function unrollWhere(
  body: readonly Statement[],
  limitFor: (loop: Statement) => Limit | undefined,
  before: ReadonlyMap<Operand, number> = new Map(),
): Statement[] {
  const known = new Map(before);
  return body.flatMap((statement) => {
    if (statement.kind === "if") {
      statement.whenTrue = unrollWhere(statement.whenTrue, limitFor, known);
      statement.whenFalse = unrollWhere(statement.whenFalse, limitFor, known);
    } else if (statement.kind === "block" || statement.kind === "loop") {
      statement.body = unrollWhere(statement.body, limitFor, statement.kind === "block" ? known : undefined);
    }
    const limit = limitFor(statement);
    const unrolled = statement.kind === "loop" && limit ? unroll(statement, known, limit) : undefined;
    const value = statement.kind === "copy" ? integerValue(statement.operands[0]) : undefined;
    if (childLists(statement).length > 0) known.clear();
    else if (value !== undefined) known.set(statement.target!, value);
    else if (statement.target) known.delete(statement.target);
    return unrolled ?? [statement];
  });
}

/** Writes out the loops of a few known trips, such as those over a cell's neighbours. */
export function unrollShortLoops(body: readonly Statement[]): Statement[] {
  return unrollWhere(body, () => SHORT);
}

/** Whether a loop indexes a constant table by its own counter. */
function readsTable({ body }: StatementOf<"loop">): boolean {
  const offsets = new Set<Operand>(stepsOf(body).keys());
  return someStatement(body, (statement) => {
    if (statement.kind !== "operate" || !statement.operands.some((each) => offsets.has(each))) return false;
    if (statement.operator === "ShlInt32") offsets.add(statement.target);
    return statement.operands.some((each) => each.kind === "address" && !each.object.writable);
  });
}

/** Writes out the game's busiest loops over small constant tables, such as of directions, whose entries then fold. */
export function unrollOverTables(program: Program, reachable: Reachable): void {
  const frequencies = new Frequencies(reachable, program.start);
  const loops = new Map(reachable.routines.map((routine) => [routine, frequencies.loopsOf(routine)]));
  const least = [...loops.values()].flat().reduce((most, { runs }) => Math.max(most, runs * BUSY_SHARE), HOT);
  for (const [routine, own] of loops) {
    const isChosen = ({ loop, runs }: (typeof own)[number]): boolean =>
      runs >= least && loop.position?.file.origin === "game" && readsTable(loop);
    const chosen = new Set<Statement>(own.filter(isChosen).map(({ loop }) => loop));
    if (chosen.size === 0) continue;
    const before = cloneInPlace(routine.body);
    routine.body = unrollWhere(routine.body, (loop) => (chosen.has(loop) ? OVER_TABLE : undefined));
    simplify(program, routine);
    if (sizeOf(routine.body) > sizeOf(before) + MOST_GROWTH) routine.body = before;
  }
}
