// Most passes look for a few kinds of statement, and change few routines. This saves their going through the rest.
import type { Operand, Routine, Statement, Summary } from "./ir.ts";
import { forEachStatement, ownSize } from "./statements.ts";

/** Nothing of a program's lies below the console's RAM. */
const LOWEST_ADDRESS = 0x0200_0000;

function mayBeAddress(operand: Operand): boolean {
  return operand.kind === "constant" ? operand.value >= LOWEST_ADDRESS : operand.kind !== "local";
}

function summarise(body: readonly Statement[]): Summary {
  const calls: Statement[] = [];
  const references: Statement[] = [];
  let [size, hasLoop, hasFloat] = [0, false, false];
  forEachStatement(body, (statement) => {
    const { kind, target, operands } = statement;
    const isCall = kind === "call" || kind === "runtime" || kind === "callIndirect";
    let refers = isCall || kind === "getGlobal" || kind === "setGlobal";
    for (const operand of operands) {
      refers ||= mayBeAddress(operand);
      hasFloat ||= operand.type === "f64";
    }
    if (isCall) calls.push(statement);
    if (refers) references.push(statement);
    size += ownSize(statement);
    hasLoop ||= kind === "loop";
    hasFloat ||= target?.type === "f64";
  });
  return { body, size, hasLoop, hasFloat, calls, references, isSimplified: false, workload: undefined };
}

export function summaryOf(routine: Routine): Summary {
  return routine.summary?.body === routine.body ? routine.summary : (routine.summary = summarise(routine.body));
}

export function callsOf(routine: Routine): readonly Statement[] {
  return summaryOf(routine).calls;
}
