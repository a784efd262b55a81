import type { Body } from "../body.ts";
import {
  type Atom,
  type Type,
  NULL,
  UNDEFINED,
  every,
  isArrayLike,
  isNullish,
  isOnly,
  isPrimitive,
  some,
  union,
  where,
} from "../types/atoms.ts";
import { type Held, heldAs, isIntegral, isLong, wider } from "../types/numbers.ts";
import { type Value, booleanConstant, booleanValue } from "../value.ts";
import { besideFixed, kindBeside, outgrowsInteger, roomyKind } from "./arithmetic.ts";
import { choose, dispatch, ifPresent } from "./choose.ts";
import { numeric } from "./convert.ts";
import { noteCompared } from "./closures.ts";
import { primitiveOf } from "./protocols.ts";
import { narrowed } from "./narrow.ts";
import { asNumber, isConstantNumber, kindOf, noteFloat } from "./numbers.ts";
import { cast, represent, wordOf } from "./recode.ts";
import { present } from "./tests.ts";
import { textOf } from "./text.ts";
import { decided, testOf } from "./truth.ts";

export type Comparison = "<" | ">" | "<=" | ">=" | "==";

function isScalar({ type }: Value): boolean {
  return isOnly(type, "number") || isOnly(type, "boolean");
}

/** asc would take `a < (b ? ...` for the start of a type argument. */
function compared(first: string, operator: Comparison, second: string): Value {
  return booleanValue(`(${operator === "<" ? `(${first})` : first} ${operator} ${second})`);
}

function folded<T>(operator: Comparison, left: T, right: T): Value {
  const outcomes = {
    "<": left < right,
    ">": left > right,
    "<=": left <= right,
    ">=": left >= right,
    "==": left === right,
  };
  return booleanConstant(outcomes[operator]);
}

/** A kind in which both numbers keep their values. */
export function commonKind(left: Value, right: Value): Held {
  const kindFor = (value: Value, other: Value): ReturnType<typeof kindOf> => {
    const isNegative =
      isConstantNumber(value) && value.constant < 0 && isIntegral(kindOf(value)) && !isLong(kindOf(other));
    return outgrowsInteger(value) && isIntegral(kindOf(other))
      ? roomyKind(value)
      : isNegative
        ? kindOf(value)
        : kindBeside(value, other);
  };
  const kinds = [kindFor(left, right), kindFor(right, left)];
  const widest = heldAs(kinds.reduce(wider));
  const isSigned = (value: Value, index: number): boolean =>
    heldAs(kinds[index]) === "i32" && kinds[index] !== "natural" && !((value.constant as number) >= 0);
  return widest === "u32" && [left, right].some(isSigned) ? "i64" : widest;
}

function compareNumbers(body: Body, operator: Comparison, left: Value, right: Value): Value {
  if (isConstantNumber(left) && isConstantNumber(right)) {
    const isExact = ![left, right].every((value) => isIntegral(kindOf(value)));
    return folded(
      operator,
      ...([left, right].map((value) => (isExact && value.exact) || value.constant) as [number, number]),
    );
  }
  if (isOnly(left.type, "boolean") && isOnly(right.type, "boolean") && operator === "==")
    return booleanValue(`(${left.code} == ${right.code})`);
  const kind = commonKind(left, right);
  if (kind === "f32") noteFloat(body);
  const [first, second] = [left, right].map((value) =>
    kind === "Fixed" ? besideFixed(body, value) : asNumber(body, value, kind),
  );
  return compared(first, operator, second);
}

/** `<` and its like, on numbers or on strings. */
export function order(body: Body, operator: Comparison, givenLeft: Value, givenRight: Value): Value {
  const [left, right] = [givenLeft, givenRight]
    .map((value) => primitiveOf(body, present(body, narrowed(body, value))))
    .map((value) => (every(value.type, isArrayLike) ? textOf(body, value) : value));
  if (isOnly(left.type, "string") && isOnly(right.type, "string")) return compared(left.code, operator, right.code);

  if (![left, right].every(({ type }) => some(type, ({ kind }) => kind === "string")))
    return compareNumbers(body, operator, numeric(body, left), numeric(body, right));
  const keyOf = ({ kind }: Atom): unknown =>
    kind === "string" ? kind : kind === "number" || kind === "boolean" ? "number" : undefined;
  return dispatch(body, left, [right], {
    title: "comparison",
    keyOf,
    apply: (inner, first, [second]) => {
      const alike = (atom: Atom): unknown => (keyOf(atom) === keyOf([...first.type][0]) ? true : undefined);
      return dispatch(inner, second, [], {
        title: "comparison",
        keyOf: alike,
        apply: (_, other) => order(inner, operator, first, other),
      });
    },
  });
}

function isInterned(atom: Atom): boolean {
  return atom.kind !== "number" && (atom.kind !== "string" || atom.isLiteral);
}

function canMatch(first: Atom, second: Atom): boolean {
  return isPrimitive(first) || isPrimitive(second) ? first.kind === second.kind : true;
}

/** Whether `==` may have to make a number of `value`, to compare it with `other`. */
function mayConvert({ type, constant }: Value, other: Value): boolean {
  const has = (among: Type, wanted: Atom["kind"]): boolean => some(among, ({ kind }) => kind === wanted);
  const maySpellNumber = has(type, "string") && (constant === undefined || !Number.isNaN(Number(constant)));
  return (
    (maySpellNumber && (has(other.type, "number") || has(other.type, "boolean"))) ||
    (has(type, "boolean") && has(other.type, "number"))
  );
}

/** `===`, or `==`, which takes null and undefined for each other, and compares unlike primitives as numbers. */
export function equals(body: Body, left: Value, right: Value, isLoose = false): Value {
  if (typeof left.constant === "string" && typeof right.constant === "string")
    return folded("==", left.constant, right.constant);
  if (typeof left.constant === "boolean" && typeof right.constant === "boolean")
    return folded("==", left.constant, right.constant);
  const areAlike = isLoose || isOnly(left.type, "number") === isOnly(right.type, "number");
  if (isScalar(left) && isScalar(right) && areAlike) return compareNumbers(body, "==", left, right);
  for (const [value, other] of [
    [left, right],
    [right, left],
  ]) {
    if (other.type.size !== 1 || !some(other.type, isNullish) || !other.isStable) continue;
    return testOf(
      body,
      value,
      where(value.type, (atom) => (isLoose ? isNullish(atom) : other.type.has(atom))),
    );
  }
  if (left.guard && right.isStable && !some(right.type, isNullish))
    return ifPresent(
      body,
      left,
      (value) => equals(body, value, right),
      () => booleanConstant(false),
    );
  if (isLoose && (mayConvert(left, right) || mayConvert(right, left)))
    return body.lowering.callLibrary(body, "protocols", "looselyEqual", [left, right]);
  const [first, second] = [left, right].map(({ type }) => type);
  if (isLoose && ((first.has(NULL) && second.has(UNDEFINED)) || (first.has(UNDEFINED) && second.has(NULL)))) {
    const [one, other] = [body.hold(left), body.hold(right)];
    const test = `$$isNullish(${wordOf(body, one)})`;
    return choose(body, [
      { test, lower: () => booleanValue(`$$isNullish(${wordOf(body, other)})`) },
      { lower: () => equals(body, one, other) },
    ]);
  }
  const kindsIn = (type: typeof first): Atom[] => [...new Map([...type].map((atom) => [atom.kind, atom])).values()];
  if (!kindsIn(first).some((atom) => kindsIn(second).some((other) => canMatch(atom, other))))
    return decided(body, false, left, right);

  noteCompared(
    body,
    where(first, (atom) => second.has(atom)),
  );
  const both = union([first, second]);
  const rep = body.layout.of(both);
  const [one, other] = [left, right].map((value) => represent(body, value, rep));
  const sameAddress = booleanValue(`(${cast(one, "usize")} == ${cast(other, "usize")})`);
  const hasBoxes =
    rep.machine === "ref" &&
    some(both, (atom) => (atom.kind === "instance" || atom.kind === "native") && atom.isUnmanaged);
  const isByAddress = (type: typeof first): boolean =>
    !some(type, ({ kind }) => kind === "string" || kind === "number");
  if (!hasBoxes && (every(both, isInterned) || isByAddress(first) || isByAddress(second))) return sameAddress;
  if (every(both, (atom) => atom.kind === "string" || atom === NULL)) return booleanValue(`(${one} == ${other})`);
  return booleanValue(`$$isSame(${cast(one, "usize")}, ${cast(other, "usize")})`);
}
