import { type Operand, type Program, type Routine, type Statement, integerValue, local } from "../ir/ir.ts";
import { Reachable } from "../ir/reachable.ts";
import { childLists, copyOf, forEachStatement, rewrite, someStatement, uniform } from "../ir/statements.ts";
import { callsOf } from "../ir/summary.ts";

/** Whether an object is read after the end of the list that makes it, as in a generator, whose code is cut into guarded parts. */
function outlivesList(body: readonly Statement[], list: readonly Statement[], allocation: Statement): boolean {
  const holders = new Set<Operand | undefined>([allocation.target]);
  const inside = new Set<Statement>();
  forEachStatement(list, (statement) => {
    inside.add(statement);
    if (statement.kind === "copy" && holders.has(statement.operands[0])) holders.add(statement.target);
  });
  return someStatement(body, (each) => !inside.has(each) && each.operands.some((operand) => holders.has(operand)));
}

/** Gives each its room for the whole call. One may point to another, so they all get it or none does. */
function keepThroughout(routine: Routine, allocations: readonly Statement[]): void {
  const rooms = new Map(allocations.map((each) => [each, uniform({ ...each, target: local("i32") })]));
  const body = rewrite(routine.body, (each) =>
    rooms.has(each) ? [copyOf(each.target!, rooms.get(each)!.target, each)] : undefined,
  );
  routine.body = [...rooms.values(), ...body];
}

/** Puts on the stack the objects that the front end knows to end with their block, such as a callback for `forEach`. */
export function stackTemporaries(program: Program): void {
  for (const routine of new Reachable(program).routines) {
    const allocations: Statement[] = [];
    for (const call of callsOf(routine)) {
      if (call.kind !== "runtime" || call.name !== "allocate") continue;
      if (!program.layouts[integerValue(call.operands[1]) ?? -1]?.isTemporary) continue;
      call.name = "allocateOnStack";
      allocations.push(call);
    }
    const endsEarly = (list: readonly Statement[]): boolean =>
      list.some((each) =>
        allocations.includes(each) ? outlivesList(routine.body, list, each) : childLists(each).some(endsEarly),
      );
    if (allocations.length > 0 && endsEarly(routine.body)) keepThroughout(routine, allocations);
  }
}
