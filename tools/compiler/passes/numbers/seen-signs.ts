// `speed = -speed` gives -0 for 0, which no integer is. Hardly any game can tell: only dividing by it, logging it or
// looking at its bits does. This follows those few uses back to the values that can reach them.
import type { Operand, Program, Routine, Statement } from "../../ir/ir.ts";
import type { Reachable } from "../../ir/reachable.ts";
import { forEachStatement } from "../../ir/statements.ts";
import { summaryOf } from "../../ir/summary.ts";
import { shortcutOf } from "./helpers.ts";
import type { Holder, Holders } from "./holders.ts";

/** The sign of a zero that goes in can change only the sign of a zero that comes out. */
const PASSES_SIGN_ON = /^(Select|(Add|Sub|Mul|Neg|Min|Max|Floor|Ceil|Trunc|Nearest|Sqrt)Float64)$/;
const IGNORES_SIGN = /^((Eq|Ne|Lt|Le|Gt|Ge|Abs)Float64|Trunc\w*Float64ToInt\d+)$/;
const WRITES_TEXT = /\/language\/runtime\/float-text\/(floatText|fixedText)$/;

const NOWHERE = Symbol();

/** Where the sign of an operand goes. Undefined if the statement may tell it, or its way cannot be followed. */
function destinationOf(
  holders: Holders,
  routine: Routine,
  statement: Statement,
  index: number,
): Holder | typeof NOWHERE | undefined {
  const own = statement.target && holders.of(statement.target);
  switch (statement.kind) {
    case "copy":
      return own;
    case "operate": {
      const { operator } = statement;
      if (IGNORES_SIGN.test(operator)) return NOWHERE;
      return PASSES_SIGN_ON.test(operator) || (operator === "DivFloat64" && index === 0) ? own : undefined;
    }
    case "call": {
      const shortcut = shortcutOf(statement.callee);
      if (shortcut === "same" || (shortcut === "remainder" && index === 0)) return own ?? NOWHERE;
      return shortcut || WRITES_TEXT.test(statement.callee.name) ? NOWHERE : holders.inputOf(statement, index);
    }
    case "callIndirect":
      return holders.inputOf(statement, index);
    case "store":
      return holders.memoryOf(statement);
    case "setGlobal":
      return statement.global;
    case "return":
      return holders.resultOf(routine);
    default:
      return undefined;
  }
}

function sourceOf(holders: Holders, statement: Statement): Holder | undefined {
  if (statement.kind === "load") return holders.memoryOf(statement);
  if (statement.kind === "getGlobal") return statement.global;
  if (statement.kind === "callIndirect") return holders.resultOf(undefined);
  return statement.kind === "call" ? holders.resultOf(statement.callee) : undefined;
}

/** `given` are those that something besides the program's code can read. */
export function findSeenSigns(
  program: Program,
  { routines }: Reachable,
  holders: Holders,
  given: Holder[],
): Set<Holder> {
  const seen = new Set<Holder>([...given, ...(program.exports?.values() ?? [])]);
  const sources = new Map<Holder, Holder[]>();
  const flow = (from: Holder, to: Holder): unknown => sources.get(to)?.push(from) ?? sources.set(to, [from]);
  const isFloat = (operand: Operand | undefined): boolean => operand?.type === "f64";
  for (const routine of routines) {
    if (!summaryOf(routine).hasFloat && routine.result !== "f64" && !routine.parameters.some(isFloat)) continue;
    forEachStatement(routine.body, (statement) => {
      const source = isFloat(statement.target) && sourceOf(holders, statement);
      if (source) flow(source, holders.of(statement.target!));
      statement.operands.forEach((operand, index) => {
        if (operand.kind !== "local" || !isFloat(operand)) return;
        const destination = destinationOf(holders, routine, statement, index);
        if (destination === undefined) seen.add(holders.of(operand));
        else if (destination !== NOWHERE) flow(holders.of(operand), destination);
      });
    });
  }
  for (const holder of seen) for (const source of sources.get(holder) ?? []) seen.add(source);
  return seen;
}
