// One word that holds a value of any type, for unions and for whatever may be undefined:
//
//   0, 1, 2, 3       null, undefined, false, true
//   10 + 30 bits     an integer
//   11 + 30 bits     the 256ths of a Fixed
//   anything else    an object as it is, or a box for a number that fits neither form
//
// No such number looks like an address in RAM, so the collector passes over it.
import { Fixed } from "../../math/fixed";
import { floatText } from "./float-text";
import { floatOfFixed, isInt32, whole, wholeLong } from "./numbers";

export const UNDEFINED: usize = 1;
const TRUE: usize = 3;
const INTEGER_TAG: usize = 2;
const FIXED_TAG: usize = 3;

/** The type of such a word. These methods are for generic code that knows nothing of it, such as a Map with it as key. */
export class Value {
  @operator("==")
  static equals(first: Value | null, second: Value | null): boolean {
    return isSame(changetype<usize>(first), changetype<usize>(second));
  }

  @operator("!=")
  static differs(first: Value | null, second: Value | null): boolean {
    return !isSame(changetype<usize>(first), changetype<usize>(second));
  }

  @operator.prefix("!")
  static isFalsy(value: Value | null): boolean {
    return !isTruthy(changetype<usize>(value));
  }

  /** The same for any two values that are equal. */
  __hash(): u32 {
    const word = changetype<usize>(this);
    if (isNumber(word)) return word >> 30 == INTEGER_TAG ? payloadOf(word) : i32(floatIn(word));
    if (classOf(word) != idof<string>()) return u32(isBoxedRecord(word) ? recordIn(word) : word) >> 2;
    const text = changetype<string>(word);
    let hash: u32 = 0;
    for (let index = 0; index < text.length; index++) hash = hash * 31 + text.charCodeAt(index);
    return hash;
  }

  toString(): string {
    const word = changetype<usize>(this);
    if (isNumber(word)) return numberText(word);
    if (word <= UNDEFINED) return word == UNDEFINED ? "undefined" : "null";
    if (word <= TRUE) return word == TRUE ? "true" : "false";
    if (classIdOf(word) == idof<string>()) return changetype<string>(word);
    return changetype<Object>(word) instanceof Error ? changetype<Error>(word).toString() : "[object Object]";
  }
}

/** A Value that says what it can be, for code that goes by types, such as saving. Neither class ever has an object. */
export class Either<_First, _Second> extends Value {}
export class Undefined extends Value {}

class Float {
  constructor(readonly value: f64) {}
}

class Long {
  constructor(readonly value: i64) {}
}

class BoxedRecord {
  constructor(readonly record: Object) {}
}

/** An asset has no header to tell its class by, so among other objects it goes in a box that has. */
export class Foreign<_Class> extends BoxedRecord {}

/** @inline */
export function isObject(word: usize): boolean {
  return <isize>word > <isize>TRUE;
}

/**
 * The class of what is known to be an object.
 * @inline
 */
export function classIdOf(object: usize): u32 {
  return load<u16>(object - 8);
}

/**
 * An object's class, or 0 for any other value.
 * @inline
 */
export function classOf(word: usize): u32 {
  return isObject(word) ? classIdOf(word) : 0;
}

/** @inline */
export function isNullish(word: usize): boolean {
  return word == 0 || word == UNDEFINED;
}

/** @inline */
export function notNull(object: Object | null): usize {
  return changetype<usize>(object!);
}

/** @inline */
export function defined(word: usize): usize {
  if (isNullish(word)) refuseNullish(word);
  return word;
}

function refuseNullish(word: usize): void {
  throw new TypeError(word == UNDEFINED ? "This value is undefined" : "This value is null");
}

export function failType(): void {
  throw new TypeError("This value is not of the type that the code takes it for");
}

export function isNumber(word: usize): boolean {
  if (<isize>word < 0) return true;
  const id = classOf(word);
  return id == idof<Float>() || id == idof<Long>();
}

function isBoxedRecord(word: usize): boolean {
  return isObject(word) && changetype<Object>(word) instanceof BoxedRecord;
}

export function boxRecord<Class>(word: usize): usize {
  return isNullish(word) ? word : changetype<usize>(new Foreign<Class>(changetype<Object>(word)));
}

export function recordIn(word: usize): usize {
  return isNullish(word) ? word : changetype<usize>(changetype<BoxedRecord>(word).record);
}

/**
 * A hole in an array is zero bits.
 * @inline
 */
export function holeAsUndefined(word: usize): usize {
  return word == 0 ? UNDEFINED : word;
}

/** @inline */
function payloadOf(word: usize): i32 {
  return ((<i32>word) << 2) >> 2;
}

/** @inline */
function tagged(tag: usize, payload: i32): usize {
  return (tag << 30) | (payload & 0x3fffffff);
}

export function boxInteger(value: i32): usize {
  return payloadOf(value) == value ? tagged(INTEGER_TAG, value) : unusualBox(value);
}

function unusualBox(value: i32): usize {
  return changetype<usize>(new Long(value));
}

export function boxLong(value: i64): usize {
  return payloadOf(i32(value)) == value ? tagged(INTEGER_TAG, i32(value)) : changetype<usize>(new Long(value));
}

export function boxFixed(value: Fixed): usize {
  const raw = Fixed.raw(value);
  return payloadOf(raw) == raw ? tagged(FIXED_TAG, raw) : changetype<usize>(new Float(floatOfFixed(value)));
}

export function boxFloat(value: f64): usize {
  if (!isInt32(value)) return changetype<usize>(new Float(value));
  const small = i32(value);
  return payloadOf(small) == small ? tagged(INTEGER_TAG, small) : unusualBox(small);
}

/** A hole in an array counts as zero. */
export function floatIn(word: usize): f64 {
  return word >> 30 == INTEGER_TAG ? payloadOf(word) : otherFloatIn(word);
}

function otherFloatIn(word: usize): f64 {
  if (word >> 30 == FIXED_TAG || word == 0) return floatOfFixed(Fixed.fromRaw(payloadOf(word)));
  return classIdOf(word) == idof<Long>() ? <f64>changetype<Long>(word).value : changetype<Float>(word).value;
}

export function longIn(word: usize): i64 {
  if (word >> 30 == INTEGER_TAG) return payloadOf(word);
  return classOf(word) == idof<Long>() ? changetype<Long>(word).value : wholeLong(floatIn(word));
}

export function integerIn(word: usize): i32 {
  return word >> 30 == INTEGER_TAG ? payloadOf(word) : unusualInteger(word);
}

function unusualInteger(word: usize): i32 {
  return classOf(word) == idof<Long>() ? i32(changetype<Long>(word).value) : whole(floatIn(word));
}

export function fixedIn(word: usize): Fixed {
  if (word >> 30 == FIXED_TAG) return Fixed.fromRaw(payloadOf(word));
  if (word >> 30 == INTEGER_TAG) return payloadOf(word);
  return floatIn(word);
}

export function numberText(word: usize): string {
  if (word >> 30 == FIXED_TAG) return fixedIn(word).toString();
  return classOf(word) == idof<Float>() ? floatText(floatIn(word)) : longIn(word).toString();
}

export function isTruthy(word: usize): boolean {
  if (<isize>word < 0) return payloadOf(word) != 0;
  if (word <= TRUE) return word == TRUE;
  const id = classIdOf(word);
  if (id == idof<string>()) return changetype<string>(word).length != 0;
  return id != idof<Float>() || abs(changetype<Float>(word).value) > 0;
}

/** JavaScript's `===`. */
export function isSame(first: usize, second: usize): boolean {
  if (first >> 30 == INTEGER_TAG && second >> 30 == INTEGER_TAG) return first == second;
  if (isNumber(first)) {
    if (!isNumber(second)) return false;
    const areLong = classOf(first) == idof<Long>() && classOf(second) == idof<Long>();
    return areLong ? longIn(first) == longIn(second) : floatIn(first) == floatIn(second);
  }
  if (first == second) return true;
  if (classOf(first) != classOf(second)) return false;
  if (classOf(first) == idof<string>()) return changetype<string>(first) == changetype<string>(second);
  return isBoxedRecord(first) && recordIn(first) == recordIn(second);
}
