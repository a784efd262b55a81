import { type Program, integerValue } from "../ir/ir.ts";
import { Reachable } from "../ir/reachable.ts";
import { callsOf } from "../ir/summary.ts";

/** Puts on the stack the objects that the front end knows to end with their block, such as a callback for `forEach`. */
export function stackTemporaries(program: Program): void {
  for (const call of new Reachable(program).routines.flatMap(callsOf)) {
    if (call.kind !== "runtime" || call.name !== "allocate") continue;
    if (program.layouts[integerValue(call.operands[1]) ?? -1]?.isTemporary) call.name = "allocateOnStack";
  }
}
