// A branch that is taken costs three cycles and one that is not costs one, which counts in a loop of a dozen.
import { Frequencies, isRare } from "../../ir/frequency.ts";
import type { Program, Statement, StatementOf } from "../../ir/ir.ts";
import type { Reachable } from "../../ir/reachable.ts";
import { crashes, forEachStatement, ownSize, someStatement } from "../../ir/statements.ts";
import { withTripsAhead } from "./peel.ts";

const MOST_COPIES = 4;
/** In instructions, for all the copies of one loop, and for those of all loops: IWRAM is small. */
const LARGEST_LOOP = 80;
const MOST_ADDED = 320;
/** A loop is worth it if it makes at least this share of the trips of the busiest. */
const BUSY_SHARE = 1 / 20;

/** Without the arms that crash, which all copies share. */
function runningSize(body: readonly Statement[]): number {
  let size = 0;
  forEachStatement(body, (statement) => (size += crashes([statement]) ? 0 : ownSize(statement)));
  return size;
}

/** The SDK's loops are short, or written out already. */
function isSimple({ body, position }: StatementOf<"loop">): boolean {
  const isGames = position?.file.origin === "game" || /\/language\/library\//.test(position?.file.name ?? "");
  const disturbs = (inner: Statement): boolean =>
    /^(loop|call|callIndirect)$/.test(inner.kind) ||
    (inner.kind === "runtime" && !crashes([inner])) ||
    ((inner.kind === "load" || inner.kind === "store") && !!inner.access.volatile);
  return isGames && !someStatement(body, disturbs);
}

/** Has the busiest of the small inner loops make several trips before they branch back. */
export function repeatLoopBodies(program: Program, reachable: Reachable): void {
  const frequencies = new Frequencies(reachable, program.start);
  const loops = reachable.routines
    .filter((routine) => !isRare(routine) && routine.placement !== "rom")
    .flatMap((routine) => frequencies.loopsOf(routine).map((found) => ({ routine, ...found })))
    .sort((a, b) => b.runs - a.runs);
  let added = 0;
  for (const { routine, loop, runs } of loops) {
    if (runs < Math.max(2, loops[0].runs * BUSY_SHARE) || !isSimple(loop)) continue;
    const size = runningSize(loop.body);
    const extra = Math.min(MOST_COPIES, Math.floor(LARGEST_LOOP / size)) - 1;
    if (extra < 1 || added + extra * size > MOST_ADDED) continue;
    added += extra * size;
    loop.body = [withTripsAhead(loop, extra, loop.body)];
    routine.body = [...routine.body];
  }
}
