// Any value, with its type erased, for comparing and showing. An object is opened only when it is looked into.
import { crash } from "../hardware/runtime";
import { floatText } from "../language/runtime/float-text";
import { UNDEFINED, Value as Word, classIdOf, isNumber, isObject } from "../language/runtime/value";

export abstract class Value {
  /** How a value with no parts is shown. */
  text(): string {
    return "";
  }

  isSame(other: Value): boolean {
    return this.text() == other.text();
  }

  /** Numbers of one type are compared without being written out. */
  typeName(): string {
    return "";
  }

  /** Zero unless it has parts. */
  address(): usize {
    return 0;
  }

  open(): Parts {
    return new Parts();
  }
}

/** What one object holds. */
export class Parts {
  /** Empty for a list, and for an object literal. */
  className: string = "";
  names: string[] = [];
  fields: Value[] = [];
  /** Those of a Map or a Set, whose order does not count. */
  keys: Sequence | null = null;
  /** A list's items, or a Map's values. */
  items: Sequence | null = null;
}

export abstract class Sequence {
  length: i32 = 0;
  abstract at(index: i32): Value;
}

class Simple<T> extends Value {
  constructor(private readonly value: T) {
    super();
  }

  override text(): string {
    if (isReference<T>())
      return `${isFunction<T>() ? "function" : nameof<T>()} at 0x${changetype<usize>(this.value).toString(16)}`;
    if (isFloat<T>()) return floatText(f64(this.value));
    return ownText([this.value]);
  }

  override isSame(other: Value): boolean {
    const isSameNumber =
      !isReference<T>() && other.typeName() == nameof<T>() && (other as Simple<T>).value == this.value;
    return isSameNumber || this.text() == other.text();
  }

  override typeName(): string {
    return nameof<T>();
  }
}

/** An editor lets `toString()` be asked of an array's item, but not of a `T`. */
function ownText<Box>(box: Box): string {
  if (isArrayLike(box)) return box[0].toString();
  return "";
}

/** A value that is no more than how it is written. */
class Written extends Value {
  constructor(private readonly written: string) {
    super();
  }

  override text(): string {
    return this.written;
  }
}

class Text extends Value {
  constructor(private readonly value: string) {
    super();
  }

  override text(): string {
    return `"${this.value}"`;
  }
}

class Whole<T> extends Value {
  constructor(private readonly value: T) {
    super();
  }

  override address(): usize {
    return changetype<usize>(this.value);
  }

  override open(): Parts {
    const parts = new Parts();
    openObject<T>(this.value, parts);
    return parts;
  }
}

class Items<List> extends Sequence {
  constructor(private readonly list: List) {
    super();
    if (isArrayLike(list)) this.length = list.length;
  }

  override at(index: i32): Value {
    const list = this.list;
    if (isArrayLike(list)) return valueOf(list[index]);
    return new Written("null");
  }
}

export function isNull<T>(value: T): boolean {
  if (isReference<T>()) return changetype<usize>(value) == 0;
  return false;
}

export function valueOf<T>(value: T): Value {
  if (!isReference<T>()) return new Simple<T>(value);
  if (isNull(value)) return new Written("null");
  if (isManaged<T>() && !isFunction<T>()) {
    // A union's word may be no object's address.
    const word = changetype<usize>(value);
    if (!isObject(word) || isNumber(word)) return new Written(changetype<Word>(word).toString());
    if (classIdOf(word) == idof<string>()) return new Text(changetype<string>(word));
  }
  if (isString<T>()) return new Text(changetype<string>(value));
  if (isFunction<T>()) return new Simple<T>(value);
  return new Whole<NonNullable<T>>(changetype<NonNullable<T>>(value));
}

/** tools/compiler/frontend/opened-objects.ts gives this a body for each type, made of calls to the functions below. */
function openObject<T>(_object: T, _parts: Parts): void {
  crash("This object cannot be compared", 0, 0, 0);
}

export function addName(parts: Parts, className: string): void {
  parts.className = className;
}

export function addField<T>(parts: Parts, name: string, value: T): void {
  // A key that is undefined counts as absent.
  if (isReference<T>()) if (changetype<usize>(value) == UNDEFINED) return;
  parts.names.push(name);
  parts.fields.push(valueOf<T>(value));
}

export function addAddress(parts: Parts, address: usize): void {
  addField<usize>(parts, "address", address);
}

export function addItems<List>(parts: Parts, list: List): void {
  parts.items = new Items<List>(list);
}

export function addBytes(parts: Parts, buffer: ArrayBuffer): void {
  const bytes = new StaticArray<u8>(buffer.byteLength);
  memory.copy(changetype<usize>(bytes), changetype<usize>(buffer), buffer.byteLength);
  addItems(parts, bytes);
}

export function addMembers<T>(parts: Parts, set: Set<T>): void {
  parts.keys = new Items<T[]>(changetype<T[]>(set.values()));
}

/** A record is compared with a literal as if it were one. */
export function addKeys<V>(parts: Parts, record: Map<string, V>): void {
  const keys = changetype<string[]>(record.keys());
  for (let index = 0; index < keys.length; index++) addField<V>(parts, keys[index], record.get(keys[index]) as V);
}

export function addEntries<K, V>(parts: Parts, map: Map<K, V>): void {
  parts.keys = new Items<K[]>(changetype<K[]>(map.keys()));
  addItems<V[]>(parts, changetype<V[]>(map.values()));
}
