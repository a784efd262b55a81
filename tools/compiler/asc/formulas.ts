// How each Fixed result was made, so that what uses it can have it without its rounding or its overflow.
import type { Compiler } from "assemblyscript";
import { FIXED, ONE } from "./fixed-type.ts";
import { constantOf } from "./internals.ts";
import type { Code, Value } from "./internals.ts";

/** A number known at compile time. It keeps full precision until it is added to a value that is not, or stored. */
export interface Constant {
  number: number;
  /** Written with integer literals alone, so that `count / 2` stays an integer division. */
  integral: boolean;
}

export type Operand = Constant | Value;

export interface Operation {
  kind: "sum" | "difference" | "product" | "quotient";
  left: Operand;
  right: Operand;
}

export type Formula =
  | Operation
  | { kind: "square"; left: Operand }
  /** `onIce ? 0.99 : 0.8`, as an integer that is to be multiplied by `unit`. */
  | { kind: "choice"; count: Code; unit: number };

export interface Origin {
  formula: Formula;
  /** It has a constant factor or divisor that was rounded into it. */
  scaled: boolean;
  /** How many times larger than its variables it can be. */
  gain: number;
  /** It is a square, or a sum of squares. */
  squared?: boolean;
}

/** Any place in the largest level can be multiplied by this much and still be a Fixed. */
const SAFE_GAIN = 32;

const origins = new WeakMap<Compiler, Map<Code, Origin>>();

export function isConstant(operand: Operand): operand is Constant {
  return "number" in operand;
}

export function originOf(compiler: Compiler, operand: Operand): Origin | undefined {
  return isConstant(operand) || operand.type !== FIXED ? undefined : origins.get(compiler)?.get(operand.code);
}

/** The value of a literal or of a stored constant. */
export function numberOf(compiler: Compiler, operand: Operand): number | undefined {
  if (isConstant(operand)) return operand.number;
  const stored = constantOf(compiler, operand);
  return stored !== undefined && operand.type === FIXED ? stored / ONE : stored;
}

export function isScaled(compiler: Compiler, operand: Operand): boolean {
  return isConstant(operand) ? !Number.isInteger(operand.number) : (originOf(compiler, operand)?.scaled ?? false);
}

export function mayOverflow(compiler: Compiler, operand: Operand): boolean {
  return (originOf(compiler, operand)?.gain ?? 1) > SAFE_GAIN;
}

export function describe(compiler: Compiler, formula: Formula): Origin {
  if (formula.kind === "choice") return { formula, scaled: true, gain: 1 };
  if (formula.kind === "square")
    return { formula, scaled: isScaled(compiler, formula.left), gain: Infinity, squared: true };
  const sides = [formula.left, formula.right];
  const [left, right] = sides.map((side) => originOf(compiler, side)?.gain ?? 1);
  const [first, second] = sides.map((side) => (mayOverflow(compiler, side) ? undefined : numberOf(compiler, side)));
  if (formula.kind === "product") {
    const gain = Math.abs(second === undefined ? (first ?? Infinity) * right : (first ?? left) * second);
    return { formula, scaled: sides.some((side) => isScaled(compiler, side)), gain };
  }
  if (formula.kind === "quotient") {
    return { formula, scaled: Boolean(second), gain: second ? left / Math.abs(second) : Math.max(left, right) };
  }
  const squared = formula.kind === "sum" && sides.every((side) => originOf(compiler, side)?.squared);
  return { formula, scaled: false, gain: left + right, squared };
}

export function remember(compiler: Compiler, code: Code, origin: Origin): Value {
  if (!origins.has(compiler)) origins.set(compiler, new Map());
  origins.get(compiler)!.set(code, origin);
  return { code, type: FIXED };
}
