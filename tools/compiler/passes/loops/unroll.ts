import { fold, isTruthy } from "../../ir/fold.ts";
import { type Operand, type Statement, type StatementOf, integer, integerValue } from "../../ir/ir.ts";
import { branchesTo, childLists, cloneInPlace, sizeOf, someStatement } from "../../ir/statements.ts";
import { shapeOf, stepsOf } from "./counted.ts";

const MOST_TRIPS = 4;
/** In instructions, with the checks that are about to go. */
const LARGEST_UNROLLED = 480;

function unroll(loop: StatementOf<"loop">, known: ReadonlyMap<Operand, number>): Statement[] | undefined {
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
  for (let trips = 0; trips <= MOST_TRIPS && trips * sizeOf(trip) <= LARGEST_UNROLLED; trips++) {
    const answer = fold(comparison.operator, [integer(first + trips * step), limit], "i32");
    if (!answer) return undefined;
    unrolled.push(...cloneInPlace([comparison]));
    if (!isTruthy(answer)) return unrolled;
    unrolled.push(...cloneInPlace(trip));
  }
  return undefined;
}

/** Writes out the loops of a few known trips, such as those over a cell's neighbours. It changes `body`'s statements. */
export function unrollShortLoops(
  body: readonly Statement[],
  before: ReadonlyMap<Operand, number> = new Map(),
): Statement[] {
  const known = new Map(before);
  return body.flatMap((statement) => {
    if (statement.kind === "if") {
      statement.whenTrue = unrollShortLoops(statement.whenTrue, known);
      statement.whenFalse = unrollShortLoops(statement.whenFalse, known);
    } else if (statement.kind === "block" || statement.kind === "loop") {
      statement.body = unrollShortLoops(statement.body, statement.kind === "block" ? known : undefined);
    }
    const unrolled = statement.kind === "loop" ? unroll(statement, known) : undefined;
    const value = statement.kind === "copy" ? integerValue(statement.operands[0]) : undefined;
    if (childLists(statement).length > 0) known.clear();
    else if (value !== undefined) known.set(statement.target!, value);
    else if (statement.target) known.delete(statement.target);
    return unrolled ?? [statement];
  });
}
