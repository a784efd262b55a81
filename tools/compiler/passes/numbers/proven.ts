// Has the `number`s that are sure to be integers held as those, with no test, so that the passes on loops know them too.
import { type Local, type Operand, type Program, type Routine, type Statement, integer, local } from "../../ir/ir.ts";
import type { Reachable } from "../../ir/reachable.ts";
import { copyOf, forEachStatement, placeOf, rewrite, uniform } from "../../ir/statements.ts";
import { summaryOf } from "../../ir/summary.ts";
import { simplify } from "../simplify.ts";
import { Intervals, operationOf } from "./intervals.ts";

/** runtime/numbers.h has those that WASM lacks. */
const OPERATORS: Record<string, string> = {
  Select: "Select",
  Add: "AddInt32",
  Sub: "SubInt32",
  Mul: "MulInt32",
  Rem: "RemUInt32",
  Neg: "IntegerNeg",
  Abs: "IntegerAbs",
  Min: "IntegerMin",
  Max: "IntegerMax",
  Eq: "EqInt32",
  Ne: "NeInt32",
  Lt: "LtSInt32",
  Le: "LeSInt32",
  Gt: "GtSInt32",
  Ge: "GeSInt32",
};

function holdAsIntegers(program: Program, routine: Routine): void {
  const { doubtful, isComplete } = new Intervals(routine);
  if (!isComplete) return;
  const isSure = (statement: Statement): boolean =>
    !doubtful.has(statement) &&
    !!statement.target &&
    [statement.target, ...statement.operands].some(({ type }) => type === "f64") &&
    (operationOf(statement) === "Same" || operationOf(statement)! in OPERATORS);
  const integers = new Map<Operand, Local>();
  const mixed = new Set<Operand>(routine.parameters);
  forEachStatement(routine.body, (statement) => {
    if (statement.target?.type !== "f64") return;
    if (isSure(statement)) integers.set(statement.target, local("i32"));
    else mixed.add(statement.target);
  });
  for (const variable of mixed) integers.delete(variable);
  if (integers.size === 0) return;

  routine.body = rewrite(routine.body, (statement) => {
    const output: Statement[] = [];
    const operate = (operator: string, target: Local, ...operands: Operand[]): Local => {
      output.push(uniform({ kind: "operate", operator, target, operands, ...placeOf(statement) }));
      return target;
    };
    const { target, operands } = statement;
    // One that only a float's variable takes part in gains nothing.
    if (!target || !isSure(statement) || ![target, ...operands].some((each) => integers.has(each))) {
      if (!operands.some((each) => integers.has(each))) return undefined;
      statement.operands = operands.map((each) =>
        integers.has(each) ? operate("ConvertSInt32ToFloat64", local("f64"), integers.get(each)!) : each,
      );
      return [...output, statement];
    }
    const asInteger = (operand: Operand): Operand =>
      operand.type !== "f64"
        ? operand
        : operand.kind === "constant"
          ? integer(Number(operand.value))
          : (integers.get(operand) ?? operate("TruncSatSFloat64ToInt32", local("i32"), operand));
    const inputs = operands.map(asInteger);
    const operator = OPERATORS[operationOf(statement)!];
    const value = operator ? operate(operator, local("i32"), ...inputs) : inputs[0];
    if (target.type === "f64" && !integers.has(target)) operate("ConvertSInt32ToFloat64", target, value);
    else output.push(copyOf(integers.get(target) ?? target, value, statement));
    return output;
  });
  simplify(program, routine);
}

export function holdProvenIntegers(program: Program, { routines }: Reachable): void {
  for (const routine of routines) if (summaryOf(routine).hasFloat) holdAsIntegers(program, routine);
}
