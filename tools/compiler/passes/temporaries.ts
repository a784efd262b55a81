import { type Program, integerValue } from "../ir/ir.ts";
import { Reachable } from "../ir/reachable.ts";
import { forEachStatement } from "../ir/statements.ts";

/** Puts on the stack the objects that the front end knows to end with their block, such as a callback for `forEach`. */
export function stackTemporaries(program: Program): void {
  for (const { body } of new Reachable(program).routines) {
    forEachStatement(body, (statement) => {
      if (statement.kind !== "runtime" || statement.name !== "allocate") return;
      const layout = program.layouts[integerValue(statement.operands[1]) ?? -1];
      if (layout?.isTemporary) statement.name = "allocateOnStack";
    });
  }
}
