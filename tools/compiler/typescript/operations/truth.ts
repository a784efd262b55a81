import type { Body } from "../body.ts";
import { type Type, isNullish, isOnly, isPrimitive, kindIn, some, where } from "../types/atoms.ts";
import { heldAs, isFloat } from "../types/numbers.ts";
import { type Value, booleanConstant, booleanValue } from "../value.ts";
import { ifPresent } from "./choose.ts";
import { wordOf } from "./recode.ts";
import { isAmong } from "./tests.ts";

/** A test whose outcome is known, though its operands must still be worked out. */
export function decided(body: Body, outcome: boolean, ...operands: Value[]): Value {
  for (const operand of operands) body.discard(operand);
  return booleanConstant(outcome);
}

/** Notes what a test of a variable shows it to be, either way. */
export function showing(test: Value, { variable }: Value, ifTrue: Type, ifFalse: Type): Value {
  return variable
    ? { ...test, shows: { ifTrue: new Map([[variable, ifTrue]]), ifFalse: new Map([[variable, ifFalse]]) } }
    : test;
}

/** Whether a value is one of these atoms of its type. */
export function testOf(body: Body, given: Value, subset: Type): Value {
  const rest = where(given.type, (atom) => !subset.has(atom));
  if (subset.size === 0 || rest.size === 0) return decided(body, rest.size === 0, given);
  if (
    given.guard &&
    (subset.size === 1 || rest.size === 1) &&
    [subset, rest].some((side) => isOnly(side, "undefined"))
  ) {
    const isMissing = isOnly(subset, "undefined");
    return ifPresent(
      body,
      given,
      (value) => decided(body, !isMissing, value),
      () => booleanConstant(isMissing),
    );
  }
  const isOneTest = [subset, rest].some((side) => !some(side, (atom) => !isNullish(atom)));
  const value = isOneTest ? given : body.hold(given);
  return showing(booleanValue(isAmong(body, wordOf(body, value), value.type, subset)), given, subset, rest);
}

export function not(test: Value): Value {
  if (typeof test.constant === "boolean") return booleanConstant(!test.constant);
  return {
    ...booleanValue(`(!${test.code})`),
    shows: test.shows && { ifTrue: test.shows.ifFalse, ifFalse: test.shows.ifTrue },
  };
}

/** What `if` takes a value for. */
export function truthOf(body: Body, value: Value): Value {
  const { type, code } = value;
  if (isOnly(type, "boolean")) return value;
  if (value.constant !== undefined) return booleanConstant(Boolean(value.constant));
  if (isOnly(type, "number"))
    return booleanValue(
      isFloat(heldAs(kindIn(type)!)) ? `(abs<${heldAs(kindIn(type)!)}>(${code}) > 0)` : `(${code} != 0)`,
    );
  if (isOnly(type, "string")) return booleanValue(`(${code}.length != 0)`);
  const others = where(type, (atom) => !isNullish(atom));
  if (!some(others, isPrimitive)) return testOf(body, value, others);
  const falsy = where(type, isPrimitive);
  if (value.guard)
    return ifPresent(
      body,
      value,
      (inner) => truthOf(body, inner),
      () => booleanConstant(false),
    );
  return showing(booleanValue(`$$isTruthy(${wordOf(body, value)})`), value, others, falsy);
}
