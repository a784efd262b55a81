// `&&`, `||`, `??` and `?:`, which work out only some of their operands.
import ts from "../../../system/typescript.cts";
import type { Body } from "../body.ts";
import { choose, ifPresent } from "../operations/choose.ts";
import { restrict } from "../operations/tests.ts";
import { truthOf } from "../operations/truth.ts";
import { isNullish, isOnly, isPrimitive, where } from "../types/atoms.ts";
import { type Refinements, type Value, type Want, booleanConstant } from "../value.ts";

const { SyntaxKind } = ts;

export type LogicalOperator = "&&" | "||" | "??";

export function condition(body: Body, node: ts.Expression): Value {
  return truthOf(body, body.expression(node, { allowsMissing: true, isCondition: true }));
}

/** Takes one of two ways, and only translates both if the test can go either. */
export function branch(body: Body, test: Value, ifTrue: () => Value, ifFalse: () => Value, want: Want): Value {
  if (test.constant !== undefined) return test.constant ? ifTrue() : ifFalse();
  return choose(
    body,
    [
      { test: test.code, shows: test.shows?.ifTrue, lower: ifTrue },
      { shows: test.shows?.ifFalse, lower: ifFalse },
    ],
    want,
  );
}

export function conditionalExpression(body: Body, node: ts.ConditionalExpression, want: Want): Value {
  const arm = (expression: ts.Expression) => (): Value =>
    want.isCondition ? condition(body, expression) : body.expression(expression, want);
  return branch(body, condition(body, node.condition), arm(node.whenTrue), arm(node.whenFalse), want);
}

/** The operator on a left operand that is translated. */
export function shortCircuit(
  body: Body,
  operator: LogicalOperator,
  left: Value,
  right: () => Value,
  want: Want,
): Value {
  if (operator === "??") return ifPresent(body, left, (value) => value, right, want);
  const isAnd = operator === "&&";
  const isBoolean = isOnly(left.type, "boolean") || want.isCondition || want.isUnused;
  const held = isBoolean ? left : body.settle(left);
  const test = truthOf(body, { ...held, variable: left.variable });
  let shown: Refinements | undefined;
  const goOn = (): Value => {
    const value = right();
    shown = isAnd ? value.shows?.ifTrue : value.shows?.ifFalse;
    return value;
  };
  const stop = (): Value =>
    isBoolean
      ? booleanConstant(!isAnd)
      : restrict(body, held, where(held.type, isAnd ? isPrimitive : (atom) => !isNullish(atom)), false);
  const value = branch(body, test, isAnd ? goOn : stop, isAnd ? stop : goOn, want);
  if (test.constant !== undefined) return value;
  const both = new Map([...((isAnd ? test.shows?.ifTrue : test.shows?.ifFalse) ?? []), ...(shown ?? [])]);
  return { ...value, shows: isAnd ? { ifTrue: both, ifFalse: new Map() } : { ifTrue: new Map(), ifFalse: both } };
}

export function logical(body: Body, node: ts.BinaryExpression, want: Want): Value {
  const operator = ts.tokenToString(node.operatorToken.kind) as LogicalOperator;
  // Whether a hole gives zero or undefined, `?? 0` comes to the same.
  const seeksUndefined = operator === "??" && !/^(0|false)$/.test(node.right.getText());
  const left = body.expression(node.left, {
    form: want.form,
    allowsMissing: true,
    seeksUndefined,
    isCondition: operator !== "??" && want.isCondition,
  });
  const right = (): Value => (want.isCondition ? condition(body, node.right) : body.expression(node.right, want));
  // `counts[key] || 0` has no need to put the count in a box.
  if (left.guard && operator === "||" && node.right.kind === SyntaxKind.NumericLiteral) {
    return ifPresent(body, left, (value) => shortCircuit(body, operator, value, right, want), right, want);
  }
  return shortCircuit(body, operator, left, right, want);
}
