import { Frequencies, HOT, isRare } from "../ir/frequency.ts";
import type { Label, Local, Position, Program, Routine, SourceFunction, Statement, StatementOf } from "../ir/ir.ts";
import { Reachable } from "../ir/reachable.ts";
import { addCodeOf } from "../ir/sources.ts";
import { clone, copyOf, placeOf, rewrite, someStatement, uniform } from "../ir/statements.ts";
import { callsOf, summaryOf } from "../ir/summary.ts";
import { isNumberHelper } from "./numbers/helpers.ts";
import { isSimplified, simplify } from "./simplify.ts";
import { isTopLevel } from "./start-up.ts";

// All inlining is done here and none by GCC, so that each routine is one function that can be placed by itself.
// Sizes are in ARM instructions.
const NO_LARGER_THAN_A_CALL = 7;
export const WARM_LIMIT = 24;
/** An allocation that is inlined may turn out not to be needed at all. */
const ALLOCATION_ALLOWANCE = 24;
const HOT_LIMIT = 130;
/** For a routine whose only call is in a loop, so that no copy of it is left. */
const SOLE_CALL_LIMIT = 300;
/** A call is hot if it runs at least this often beside the most frequent one. */
const HOT_SHARE = 1 / 300;
/** The most code that copies of one routine may add up to: IWRAM is small. */
const COPIES_LIMIT = 520;
export const CALLER_LIMIT = 1200;

/** Notes that positions now lie within the call. An accessor counts as a part of the line that uses it. */
function withinCall({ callee, position: from }: StatementOf<"call">): (position: Position) => Position {
  const outer = from?.inlined ?? [];
  if (callee.accessor) return ({ file, line }) => ({ file, line, inlined: outer });
  const chains = new Map<Position["inlined"], SourceFunction[]>();
  return ({ file, line, inlined }) => {
    if (!chains.has(inlined)) chains.set(inlined, [...outer, callee, ...(inlined ?? [])]);
    return { file, line, inlined: chains.get(inlined) };
  };
}

export function expand(call: StatementOf<"call">): Statement[] {
  const { callee, target } = call;
  const locals = new Map<Local, Local>();
  const label: Label = { kind: "label" };
  const within = withinCall(call);
  const unplaced = call.position && within({ ...call.position, inlined: undefined });
  // Most callees are accessors, whose one return is their last statement.
  const hasOneExit = !someStatement(callee.body, (each) => each.kind === "return" && each !== callee.body.at(-1));
  const body = rewrite(clone(callee.body, locals), (statement) => {
    statement.position = statement.position ? within(statement.position) : unplaced;
    statement.site ??= call.site;
    if (statement.kind !== "return") return undefined;
    const result = target ? [copyOf(target, statement.operands[0], statement)] : [];
    return hasOneExit ? result : [...result, uniform({ kind: "branch", label, operands: [], ...placeOf(statement) })];
  });
  const bindings = callee.parameters.flatMap((parameter, index): Statement[] => {
    const bound = locals.get(parameter);
    return bound ? [copyOf(bound, call.operands[index], call)] : [];
  });
  return bindings.concat(hasOneExit ? body : uniform({ kind: "block", label, body, operands: [], ...placeOf(call) }));
}

export function inlineWhere(program: Program, routine: Routine, wanted: (call: StatementOf<"call">) => boolean): void {
  const mayInline = (callee: Routine): boolean =>
    callee !== routine &&
    !callee.placement &&
    !callee.initialises &&
    !isNumberHelper(callee) &&
    !isRare(callee) &&
    // A patch can then replace one file's top-level code without all the others'.
    !(callee.original?.isEditable && isTopLevel(callee));
  const chosen = new Set(
    callsOf(routine).filter((call) => call.kind === "call" && mayInline(call.callee) && wanted(call)),
  );
  if (chosen.size === 0) return;
  for (const call of chosen) if (call.kind === "call") addCodeOf(call.callee, routine.sources);
  routine.body = rewrite(routine.body, (call) => (call.kind === "call" && chosen.has(call) ? expand(call) : undefined));
  simplify(program, routine);
}

/** Inlines accessors and whatever is no larger than the call. `debug` keeps the game's own functions apart. */
export function inlineSmall(program: Program, { routines }: Reachable, debug: boolean): void {
  const small = new Set<Routine>();
  for (const routine of routines) {
    if (!isSimplified(program, routine)) simplify(program, routine);
    inlineWhere(program, routine, ({ callee }) => small.has(callee));
    const isSmall = summaryOf(routine).size <= NO_LARGER_THAN_A_CALL && !(debug && routine.origin === "game");
    if (routine.accessor || isSmall) small.add(routine);
  }
}

/** Inlines larger routines where they are called often. */
export function inlineHot(program: Program, debug: boolean): void {
  const reachable = new Reachable(program);
  const frequencies = new Frequencies(reachable, program.start);
  const runs = new Map<Statement, number>();
  const callSites = new Map<Routine, number>();
  const allSites = new Map<Routine, number>();
  let hottest = 0;
  for (const routine of reachable.routines) {
    frequencies.forEachCall(routine, (statement, times) => {
      if (statement.kind !== "call") return;
      const total = times * frequencies.ofEntry(routine);
      runs.set(statement, total);
      allSites.set(statement.callee, (allSites.get(statement.callee) ?? 0) + (times > 1 ? 1 : Infinity));
      hottest = Math.max(hottest, total);
      if (total >= HOT) callSites.set(statement.callee, (callSites.get(statement.callee) ?? 0) + 1);
    });
  }

  for (const routine of reachable.routines) {
    let callerSize = summaryOf(routine).size;
    inlineWhere(program, routine, (call) => {
      const { callee } = call;
      const times = runs.get(call) ?? 0;
      if (times < HOT || frequencies.recursive.has(callee) || (debug && callee.origin === "game")) return false;
      const { size, hasLoop } = summaryOf(callee);
      if (size > SOLE_CALL_LIMIT) return false;
      // A routine with a loop of its own hardly notices the call, and is better off with the registers to itself.
      const loops = hasLoop && someStatement(callee.body, (inner) => inner.kind === "loop" && !isBrief(inner));
      const generous = !loops && times >= hottest * HOT_SHARE && size * (callSites.get(callee)! - 1) <= COPIES_LIMIT;
      const limit = generous
        ? allSites.get(callee) === 1
          ? SOLE_CALL_LIMIT
          : HOT_LIMIT
        : WARM_LIMIT + (makesFixedSizeObject(callee) ? ALLOCATION_ALLOWANCE : 0);
      if (size > limit || callerSize + size > CALLER_LIMIT) return false;
      callerSize += size;
      return true;
    });
  }
}

/** The loops of a Map or a Set, and those that pause, seldom go round twice. */
function isBrief({ label, position }: StatementOf<"loop">): boolean {
  return !!label.pauses || /^~lib\/(map|set)\.ts$|\/language\/runtime\/tables\.ts$/.test(position?.file.name ?? "");
}

function makesFixedSizeObject(routine: Routine): boolean {
  return callsOf(routine).some(
    (statement) =>
      statement.kind === "runtime" && statement.name === "allocate" && statement.operands[0].kind === "constant",
  );
}
