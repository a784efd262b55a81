// The bit operators. They take 32 bits of any number, as JavaScript's do, unless an operand is a sized type that says more.
import type { Body } from "../body.ts";
import { ADVICE } from "../checking/advice.ts";
import { type Held, type Kind, heldAs, isLong } from "../types/numbers.ts";
import type { Value } from "../value.ts";
import { NUMBER_TYPES, asNumber, constantValue, isConstantNumber, kindOf, longOf, numberValue } from "./numbers.ts";

export type BitOperator = "&" | "|" | "^" | "<<" | ">>" | ">>>";

const FOLDS: Record<BitOperator, [(a: number, b: number) => number, (a: bigint, b: bigint) => bigint]> = {
  "&": [(a, b) => a & b, (a, b) => a & b],
  "|": [(a, b) => a | b, (a, b) => a | b],
  "^": [(a, b) => a ^ b, (a, b) => a ^ b],
  "<<": [(a, b) => a << b, (a, b) => a << (b & 63n)],
  ">>": [(a, b) => a >> b, (a, b) => a >> (b & 63n)],
  ">>>": [(a, b) => a >>> b, (a, b) => BigInt.asUintN(64, a) >> (b & 63n)],
};

function sizedKind(values: Value[]): Held {
  const kinds = values.map(kindOf);
  return (["u64", "i64", "u32"] as const).find((kind) => kinds.includes(kind)) ?? "i32";
}

export function bitwise(body: Body, operator: BitOperator, left: Value, right: Value): Value {
  const isShift = operator.length > 1;
  if (isConstantNumber(left) && isConstantNumber(right)) {
    const [first, second] = [longOf(left), longOf(right)];
    const isSized = left.isTyped && kindOf(left) === "i32" && operator !== ">>>";
    const long = isSized || first === undefined || second === undefined ? undefined : FOLDS[operator][1](first, second);
    const constant = FOLDS[operator][0](left.constant, right.constant);
    return { ...constantValue(constant, isSized ? "i32" : undefined), long, isTyped: isSized };
  }
  if (kindOf(left) === "Fixed" && (operator === "<<" || operator === ">>"))
    return numberValue("Fixed", `(${left.code} ${operator} ${asNumber(body, right, "i32")})`);
  if ([left, right].some((value) => kindOf(value) === "Fixed")) body.refuse(ADVICE.fixedBits);
  const held = sizedKind(isShift ? [left] : [left, right]);
  const write = (to: Held): string =>
    `(${asNumber(body, left, to, "wrap")} ${operator} ${asNumber(body, right, to, "wrap")})`;
  const isUnsigned = operator === ">>>" && held === "i32" && !(isConstantNumber(right) && (right.constant & 31) !== 0);
  const kind: Kind = isUnsigned ? "unsigned" : held;
  const isStatic = left.isStatic && right.isStatic;
  const value: Value = { type: NUMBER_TYPES[kind], code: write(heldAs(kind)), isStable: isStatic, isStatic };
  // In `const mask: u64 = 1 << bit`, the constant is as wide as where it goes.
  if (operator !== "<<" || !isConstantNumber(left) || left.isTyped) return value;
  return {
    ...value,
    formula: {
      as: (to) => (isLong(to) ? write(to) : undefined),
      over: (hold) => bitwise(body, operator, left, hold(right)),
    },
  };
}

export function complement(body: Body, value: Value): Value {
  return bitwise(body, "^", value, constantValue(-1));
}
