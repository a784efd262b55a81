import type ts from "typescript";
import { BOOLEAN, NULL, type Type, UNDEFINED, typeOf } from "./types/atoms.ts";
import type { Form } from "./types/forms.ts";
import type { Held } from "./types/numbers.ts";
import type { Place } from "./types/place.ts";

/** An expression that has been translated: what it can be, and AssemblyScript that works it out. */
export interface Value {
  type: Type;
  /** It needs no parentheses, and its type in AssemblyScript is the one that the layout gives `type`. */
  code: string;
  /** The code has no effect and always gives the same, so it can be repeated or put off. */
  isStable?: boolean;
  /** It is stable and names no local variable, so it can stand anywhere in the program. */
  isStatic?: boolean;
  constant?: number | string | boolean;
  /** Of a constant: what it is if its divisions keep their fractions. */
  exact?: number;
  /** Of a constant: what it is in 64 bits. */
  long?: bigint;
  /** Of a constant: it has a declared kind, at which it wraps. */
  isTyped?: boolean;
  /** All that the code does, where it gives only undefined. */
  effect?: string;
  formula?: Formula;
  /** It is `value` if `test` holds and undefined if not, which spares `??` and the like from boxing a number. */
  guard?: { test: string; value: Value };
  /** Where it is written, for asking the checker how it is narrowed there. */
  node?: ts.Node;
  /** What is declared of where it came from. */
  form?: Form;
  /** The variable that it is, if that never changes. */
  variable?: Variable;
  /** What a condition shows of variables. */
  shows?: { ifTrue: Refinements; ifFalse: Refinements };
  /** As an argument or an element: it is an iterable whose items are meant. */
  isSpread?: boolean;
  /** It is the call of a generator function. */
  isNewGenerator?: boolean;
  /** Its methods are AssemblyScript's own, not the library's. */
  isStock?: boolean;
}

/** Arithmetic whose result depends on where it goes, as `a / b` keeps its fraction on the way into a Fixed. */
export interface Formula {
  /** Its code in another kind of number, unless converting the usual result gives the same. */
  as(kind: Held): string | undefined;
  /** The same arithmetic on operands that have been put by. */
  over(hold: (operand: Value) => Value): Value;
  /** It divides integers. */
  isInexact?: boolean;
  /** If it comes to one division of integers, and whether it is written as just that. */
  quotient?: [Value, Value];
  isDivision?: boolean;
  /** A bound on its size, if it is exact arithmetic on whole numbers that must not wrap. */
  magnitude?: number;
  /** Its code as a factor of a Fixed, where constants keep their precision. */
  factor?: string;
}

export interface Variable {
  name: string;
  declaration: ts.Node;
  place: Place;
  /** Its name in the generated code, if there is only one of it. */
  global?: string;
  /** Present if closures share it. It is raised once one of those may outlive the function. */
  cell?: Place;
  /** Whether its declaration has run, if a closure may use it sooner. */
  readiness?: Variable;
  isReassigned: boolean;
  /** Its value, where that can stand in for it. */
  known?: Value;
  varies?: boolean;
  /** What is declared of its first value. */
  hint?: Form;
}

export type Refinements = ReadonlyMap<Variable, Type>;

/** What the code around an expression expects of it. */
export interface Want {
  form?: Form;
  /** Whether an element or a key that is not there gives undefined, or stops the game. */
  allowsMissing?: boolean;
  /** The code asks whether it is undefined, which a hole in an array is. */
  seeksUndefined?: boolean;
  /** Only its truth matters. */
  isCondition?: boolean;
  isUnused?: boolean;
  /** Its alternatives are unrelated numbers, such as the fields of one object, and none may be cut to suit another. */
  keepsValues?: boolean;
}

/** Something that can be assigned to. Whatever leads to it has been worked out. */
export interface Reference {
  form?: Form;
  get(want?: Want): Value;
  set(value: Value): void;
  /** `??=` takes it for something that may have no value yet. */
  allowHoles?(): void;
}

export const BOOLEAN_TYPE = typeOf(BOOLEAN);

export const UNDEFINED_VALUE: Value = {
  type: typeOf(UNDEFINED),
  code: "$as<$$Value>(1)",
  isStable: true,
  isStatic: true,
};
export const NULL_VALUE: Value = { type: typeOf(NULL), code: "$as<$$Value | null>(0)", isStable: true, isStatic: true };

export function booleanConstant(constant: boolean): Value {
  return { type: BOOLEAN_TYPE, code: String(constant), constant, isStable: true, isStatic: true };
}

export function booleanValue(code: string): Value {
  return { type: BOOLEAN_TYPE, code };
}

/** A call or an assignment that gives nothing. */
export function effectValue(effect: string): Value {
  return { type: UNDEFINED_VALUE.type, code: `(${effect}, ${UNDEFINED_VALUE.code})`, effect };
}
