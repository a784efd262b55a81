// + - * / % and **. How a Fixed multiplies and divides is in tools/compiler/asc, since the SDK needs that too.
import type { Body } from "../body.ts";
import { type Held, type Kind, heldAs, isFloat, isIntegral, isLong, kindOfConstant, wider } from "../types/numbers.ts";
import type { Formula, Value } from "../value.ts";
import {
  NUMBER_TYPES,
  asNumber,
  constantValue,
  floatLiteral,
  isConstantNumber,
  isInexact,
  kindOf,
  longOf,
  noteFloat,
} from "./numbers.ts";

export type ArithmeticOperator = "+" | "-" | "*" | "/" | "%" | "**";

const INTEGER_RANGE = 2 ** 31;

function apply<T extends number | bigint>(operator: ArithmeticOperator, first: T, second: T): T {
  const [left, right] = [first as number, second as number];
  const results = {
    "+": () => left + right,
    "-": () => left - right,
    "*": () => left * right,
    "/": () => left / right,
    "%": () => left % right,
    "**": () => left ** right,
  };
  return results[operator]() as T;
}

/** A constant takes the kind of what it meets, if it fits. */
export function kindBeside(value: Value, other: Value): Kind {
  const [own, beside] = [kindOf(value), kindOf(other)];
  if (!isConstantNumber(value) || isConstantNumber(other)) return own;
  if (Number.isInteger(value.constant) && own !== "fraction" && !(own === "f64" && value.isTyped)) {
    if (isLong(beside) || (beside === "u32" && own !== "f64")) return beside;
  }
  return own === "f64" && Math.abs(value.constant) < 2 ** 23
    ? "fraction"
    : own === "f64" && beside === "f32"
      ? "f32"
      : own;
}

function kindOfResult(operator: ArithmeticOperator, left: Value, right: Value): Kind {
  const kinds = [kindBeside(left, right), kindBeside(right, left)];
  const widest = kinds.reduce(wider);
  const isWholeOnly = kinds.includes("whole");
  if (widest === "unsigned") {
    const divisor = right.constant as number;
    if (operator === "%" && kinds[0] === "unsigned" && divisor > 0)
      return divisor <= INTEGER_RANGE ? "whole" : "unsigned";
    // A 32-bit constant, as in a hash, leaves an integer to wrap as it would have.
    const wraps =
      /^[-+*]$/.test(operator) &&
      !isWholeOnly &&
      [left, right].every((each) => isConstantNumber(each) || kindOf(each) !== "unsigned");
    return wraps ? "i32" : "f64";
  }
  if (wider(widest, "i32") !== "i32") return widest;
  return !isWholeOnly ? "i32" : operator === "/" ? "fraction" : "whole";
}

/** A bound on a whole number's size. */
function magnitudeOf(value: Value): number | undefined {
  if (isConstantNumber(value)) return Number.isInteger(value.constant) ? Math.abs(value.constant) : undefined;
  const kind = heldAs(kindOf(value));
  return value.formula?.magnitude ?? (kind === "i32" ? INTEGER_RANGE : kind === "u32" ? 2 * INTEGER_RANGE : undefined);
}

/** Whether the value may be too large for the integer that it is usually worked out in. */
export function outgrowsInteger(value: Value): boolean {
  return kindOf(value) === "whole" && (value.formula?.magnitude ?? 0) > INTEGER_RANGE;
}

/** A whole number that must not wrap, in a kind that has room for it. */
export function roomyKind(value: Value): Kind {
  if (!outgrowsInteger(value)) return kindOf(value);
  return value.formula!.magnitude! <= 2 ** 53 ? "i64" : "f64";
}

function fold(
  operator: ArithmeticOperator,
  left: Value & { constant: number },
  right: Value & { constant: number },
): Value | undefined {
  const kinds = [kindOf(left), kindOf(right)];
  const exact = apply(operator, left.exact ?? left.constant, right.exact ?? right.constant);
  const isLarge = (value: typeof left): boolean =>
    Number.isInteger(value.constant) && kindOf(value) === "f64" && !value.isTyped && value.constant !== 0;
  const areIntegers = [left, right].every((value) => isIntegral(kindOf(value)) || isLarge(value));
  if (!areIntegers || (operator === "/" && kinds.includes("whole"))) {
    return {
      ...constantValue(exact, Math.abs(exact) < 2 ** 23 && !Object.is(exact, -0) ? "fraction" : "f64"),
      isTyped: true,
    };
  }
  // Written so, it can only mean Infinity or NaN.
  if (right.constant === 0 && /^[/%]$/.test(operator)) return { ...constantValue(exact, "f64"), isTyped: true };
  const isNegativePower = operator === "**" && right.constant < 0;
  const isSmallPower = operator !== "**" || (!isNegativePower && right.constant <= 64);
  const [first, second] = [longOf(left)!, longOf(right)!];
  const long = isSmallPower && (second !== 0n || !/^[/%]$/.test(operator)) ? apply(operator, first, second) : undefined;
  const isSized = [left, right].some((value) => value.isTyped && kindOf(value) === "i32");
  if (isSized && long !== undefined) {
    const whole = Number(BigInt.asIntN(32, apply(operator, BigInt(left.constant), BigInt(right.constant))));
    return {
      ...constantValue(whole, "i32"),
      isTyped: true,
      exact: operator === "/" || isInexact(left) || isInexact(right) ? exact : undefined,
    };
  }
  const plain = apply(operator, left.constant, right.constant);
  const keepsFraction = isNegativePower || kinds.includes("f64");
  const constant = keepsFraction ? plain : Math.trunc(plain) + 0;
  const kind = kindOfConstant(constant);
  return {
    ...constantValue(constant, kinds.includes("whole") && heldAs(kind) === "i32" ? "whole" : kind),
    exact: exact === 0 ? constant : exact,
    long,
  };
}

/** asc's handling of Fixed is best told of integers and constants as they are. */
export function besideFixed(body: Body, value: Value): string {
  if (isConstantNumber(value)) {
    const number = value.exact ?? value.constant;
    return `(${Number.isInteger(number) ? number : floatLiteral(number)})`;
  }
  if (value.formula?.factor) return value.formula.factor;
  const kind = kindOf(value);
  return asNumber(body, value, isIntegral(kind) && !isInexact(value) ? heldAs(kind) : "Fixed");
}

function quotientOf(body: Body, operator: ArithmeticOperator, left: Value, right: Value): [Value, Value] | undefined {
  const isPlain = (value: Value): boolean => heldAs(kindOf(value)) === "i32" && !isInexact(value);
  if (operator === "/" && isPlain(left) && isPlain(right)) return [left, right];
  // In `(done / total) * 100`, dividing last keeps the precision.
  const [divided, factor] = left.formula?.quotient && right.isStable ? [left, right] : [right, left];
  const inner = operator === "*" && isPlain(factor) ? divided.formula?.quotient : undefined;
  return inner && [arithmetic(body, "*", factor, inner[0]), inner[1]];
}

/** A `number` is slow only once it has a fraction. */
function makesFraction(operator: ArithmeticOperator, operands: Value[]): boolean {
  return (
    /^(\/|\*\*)$/.test(operator) ||
    operands.some((each) => kindOf(each) === "fraction" || (each.constant as number) % 1)
  );
}

/** Both operands are numbers or booleans. */
export function arithmetic(body: Body, operator: ArithmeticOperator, left: Value, right: Value): Value {
  const folded = isConstantNumber(left) && isConstantNumber(right) ? fold(operator, left, right) : undefined;
  if (folded) return folded;
  const kind = kindOfResult(operator, left, right);
  const quotient = quotientOf(body, operator, left, right);
  const write = (to: Held): string => {
    const isUnsignedRemainder = operator === "%" && kind === "whole" && kindOf(left) === "unsigned";
    if (isUnsignedRemainder) return `(<${to}>(${asNumber(body, left, "u32")} % ${asNumber(body, right, "u32")}))`;
    if (to !== "Fixed") return `(${asNumber(body, left, to)} ${operator} ${asNumber(body, right, to)})`;
    if (quotient) return `$$ratio(${asNumber(body, quotient[0], "i32")}, ${asNumber(body, quotient[1], "i32")})`;
    const areWhole =
      [left, right].every((each) => isIntegral(kindOf(each)) && !isInexact(each)) ||
      (operator === "/" && isIntegral(kindOf(left)));
    return `(<Fixed>(${areWhole ? asNumber(body, left, "Fixed") : besideFixed(body, left)} ${operator} ${besideFixed(body, right)}))`;
  };
  const [first, second] = [magnitudeOf(left), magnitudeOf(right)];
  const isBounded =
    first !== undefined &&
    second !== undefined &&
    (kind === "whole" || kind === "f64") &&
    /^([-+*]|\*\*)$/.test(operator);
  const bound = isBounded
    ? operator === "*"
      ? first * second
      : operator === "**"
        ? Infinity
        : first + second
    : undefined;
  const isExact = bound !== undefined && bound <= 2 ** 53;
  const inexact = isIntegral(kind) && (operator === "/" || operator === "**" || isInexact(left) || isInexact(right));
  if (kind === "f32" || (kind === "f64" && makesFraction(operator, [left, right]))) noteFloat(body);
  const isStatic = left.isStatic && right.isStatic && !/^[/%]$/.test(operator);
  const value: Value = { type: NUMBER_TYPES[kind], code: write(heldAs(kind)), isStable: isStatic, isStatic };
  if (kind !== "fraction" && !inexact && !(kind === "whole" ? isBounded : isExact)) return value;

  const formula: Formula = {
    as: (to) => {
      if (isFloat(to) && (inexact || kind === "fraction")) noteFloat(body);
      if (to === heldAs(kind)) return undefined;
      if (isIntegral(to)) return isExact && (kind === "f64" || isLong(to)) ? write(to) : undefined;
      return kind === "fraction" || inexact || (kind === "whole" && isFloat(to)) ? write(to) : undefined;
    },
    over: (hold) => arithmetic(body, operator, hold(left), hold(right)),
    isInexact: inexact,
    quotient,
    isDivision: operator === "/",
    magnitude: bound,
  };
  return { ...value, formula };
}

export function negate(body: Body, value: Value): Value {
  const kind = kindOf(value);
  if (isConstantNumber(value)) {
    const constant = isIntegral(kind) && value.isTyped ? -value.constant | 0 : -value.constant;
    const own =
      value.isTyped || kind === "fraction" ? (Object.is(constant, -0) ? "f64" : kind) : kindOfConstant(constant);
    return {
      ...constantValue(constant, own),
      isTyped: value.isTyped,
      exact: value.exact && -value.exact,
      long: value.long && -value.long,
    };
  }
  if (value.formula || kind === "unsigned") return arithmetic(body, "*", value, constantValue(-1));
  return {
    type: NUMBER_TYPES[kind === "natural" ? "i32" : kind],
    code: `(-${asNumber(body, value, kind)})`,
    isStable: value.isStatic,
    isStatic: value.isStatic,
  };
}
