// Constants, and numbers of one kind as another.
import ts from "../../../system/typescript.cts";
import type { Body } from "../body.ts";
import { lostFraction } from "../checking/advice.ts";
import { parentOf } from "../source/names.ts";
import { NUMBERS, type Type, kindIn, typeOf } from "../types/atoms.ts";
import {
  type Held,
  KINDS,
  type Kind,
  type Storage,
  heldAs,
  isFloat,
  isIntegral,
  isLong,
  isOnlyStorage,
  kindOfConstant,
} from "../types/numbers.ts";
import type { Value } from "../value.ts";

/**
 * What becomes of a fraction on the way into an integer: it is refused, cut off with the rest kept within the integer's
 * range as by a cast, or cut off with the rest wrapped as by a bit operator.
 */
export type Rounding = "refuse" | "cast" | "wrap";

export const NUMBER_TYPES = Object.fromEntries(KINDS.map((kind) => [kind, typeOf(NUMBERS[kind])])) as Record<
  Kind,
  Type
>;

const ROUNDS = /^Math\.(floor|ceil|round|trunc)$/;
const COMPARES = /^([<>]=?|[=!]==?)$/;
const BITS: Partial<Record<Storage, number>> = { i8: 8, u8: 8, i16: 16, u16: 16, i64: 64, u64: 64 };

export function wrapped(value: bigint, storage: Storage): bigint {
  const isUnsigned = storage.startsWith("u");
  return isUnsigned ? BigInt.asUintN(BITS[storage] ?? 32, value) : BigInt.asIntN(BITS[storage] ?? 32, value);
}

/** A literal always says its type, or asc would give it that of whatever it stands within. */
export function literal(value: number | bigint, kind: Held): string {
  if (typeof value === "bigint" || isIntegral(kind)) return `(<${kind}>${wrapped(BigInt(value), kind)})`;
  return `(<${kind}>${floatLiteral(value)})`;
}

export function floatLiteral(value: number): string {
  if (!Number.isFinite(value)) return String(value);
  return Object.is(value, -0) ? "-0.0" : value.toExponential();
}

export function constantValue(constant: number, kind: Kind = kindOfConstant(constant)): Value {
  return { type: NUMBER_TYPES[kind], code: literal(constant, heldAs(kind)), constant, isStable: true, isStatic: true };
}

export function numberValue(kind: Kind, code: string): Value {
  return { type: NUMBER_TYPES[kind], code };
}

export function isConstantNumber(value: Value): value is Value & { constant: number } {
  return typeof value.constant === "number";
}

/** Of a number, or of a boolean that is used as one. */
export function kindOf(value: Value): Kind {
  return kindIn(value.type) ?? "i32";
}

/** Whether it divides integers, so that it has more to give a Fixed or a float than its own value. */
export function isInexact(value: Value): boolean {
  return value.formula?.isInexact ?? (value.exact !== undefined && value.exact !== value.constant);
}

export function longOf(value: Value): bigint | undefined {
  return value.long ?? (Number.isInteger(value.constant) ? BigInt(value.constant!) : undefined);
}

/** The code for a number or a boolean in a given type. */
export function asNumber(body: Body, value: Value, storage: Storage, rounding: Rounding = "refuse"): string {
  const to = heldAs(storage);
  // The second pair of casts has asc wrap it now, and not leave that to a later use.
  if (isOnlyStorage(storage)) return `(<${storage}><${to}><${storage}>${asNumber(body, value, to, rounding)})`;
  const isCut = rounding !== "refuse" && isIntegral(to) && !Number.isInteger(value.constant);
  if (isConstantNumber(value) && !isCut && !(rounding === "cast" && isIntegral(to) && !isIntegral(kindOf(value)))) {
    if (!isIntegral(to)) return literal(value.exact ?? value.constant, to);
    const long = isLong(to) ? longOf(value) : longOf({ ...value, long: undefined });
    return long === undefined ? body.refuse(lostFraction(String(value.constant), to), value.node) : literal(long, to);
  }
  const from = kindIn(value.type);
  if (from === "Fixed" && isIntegral(to) && rounding === "refuse") body.refuse(lostFraction("A Fixed", to), value.node);
  const isExact =
    rounding === "refuse" || !isIntegral(to) || value.formula?.magnitude !== undefined || isIntegral(from ?? "i32");
  return (
    (isExact ? value.formula?.as(to) : undefined) ??
    convertNumber(value.code, from ? heldAs(from) : "bool", to, rounding)
  );
}

export function convertNumber(code: string, from: Held | "bool", to: Held, rounding: Rounding): string {
  if (from === to) return code;
  if (from === "bool") return convertNumber(`(<i32>${code})`, "i32", to, rounding);
  if (!isFloat(from) || !isIntegral(to) || rounding === "cast") return `(<${to}>${code})`;
  if (isLong(to))
    return rounding === "wrap" ? `(<${to}>${code})` : convertNumber(`$$wholeLong(${code})`, "i64", to, rounding);
  return convertNumber(`${rounding === "wrap" ? "$$toInt32" : "$$whole"}(${code})`, "i32", to, rounding);
}

/** Whether it is part of a formula that is rounded or compared at once, which whole operands get through as integers. */
function isPassing(node: ts.Node): boolean {
  const isRoot = ts.isCallExpression(node) && /^Math\.(sqrt|hypot)$/.test(node.expression.getText());
  const operatorOf = (each: ts.Node): string => (ts.isBinaryExpression(each) ? each.operatorToken.getText() : "");
  if (ts.isCallExpression(node) && ROUNDS.test(node.expression.getText())) return true;
  if (COMPARES.test(operatorOf(node))) return true;
  return (isRoot || /^[-+*/]$/.test(operatorOf(node))) && isPassing(parentOf(node).parent);
}

/** For the note on floating point in loops. */
export function noteFloat(body: Body): void {
  const { world, procedure, at } = body;
  if (world.isWriting && at && body.checked.isGame(at) && !isPassing(at))
    world.floatNotes.noteFloat(procedure, body.loop, at);
}
