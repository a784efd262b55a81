// Makes a game's objects from stored values, converting those that an earlier build of the game held as other types.
import { UNDEFINED } from "../../language/runtime/value";
import { Bytes } from "../bytes";
import { Matcher } from "./matching";
import { packingOf } from "./quantity";
import { Found, Reader } from "./reader";
import { Packing } from "./tags";
import { alternativeAt, fitsTuple, keepsPlaces, leastLength } from "./tuples";
import { Action, Kind, SavedClass, SavedField, SavedType, classIdOf, perform } from "./types";
import { alternativeOf, wordFor } from "./unions";

/** An object, list, set or map that is being filled. */
class Container {
  index: i32 = 0;
  /** The elements that a list has been given. */
  filled: i32 = 0;
  /** These five are the reader's. */
  count: i32 = 0;
  packing: Packing = Packing.None;
  keys: i32 = -1;
  names: i32 = -1;
  resume: i32 = -1;

  shape: SavedClass | null = null;
  /** Which of an object's fields the save has given a value. */
  isSet: StaticArray<boolean> | null = null;
  /** If the save has nothing for this object, the one that needs it. */
  standsInFor: Container | null = null;
  /** A map's key, until its value has been read: a number, or an object, which the collector may move. */
  key: u64 = 0;
  keyObject: Object | null = null;
  isKeyExact: boolean = false;

  constructor(
    readonly parent: Container | null,
    readonly type: SavedType,
    readonly target: Object,
    /** What stood in its place in a new game. It supplies what the save lacks. */
    readonly first: Object | null,
    /** The field that holds it, however deep. */
    readonly field: SavedField | null,
  ) {}
}

const enum Outcome {
  Exact,
  Nearest,
  /** There is no value to use. */
  Lacking,
  /** Nor is there here, and one has been lost. */
  Unfit,
}

export class Loader {
  private readonly reader: Reader;
  private readonly matcher: Matcher;
  private top: Container | null = null;
  private outcome: Outcome = Outcome.Exact;
  private field: SavedField | null = null;
  /** What has been made of the values that are referred to twice, by offset and class. */
  private readonly shared: Map<u64, Object> = new Map<u64, Object>();

  /** Adds to `misfits` the name of each field that does not get the value that was stored. */
  constructor(
    data: Bytes,
    private readonly misfits: string[],
  ) {
    const reader = new Reader(data);
    this.reader = reader;
    this.matcher = new Matcher(reader);
  }

  load(type: SavedType): usize {
    let root = this.value(type, Packing.None, 0);
    if (this.outcome >= Outcome.Lacking || !root) root = this.blank(type, null);
    for (let top = this.top; top; top = this.top) {
      this.field = top.field;
      if (top.index < top.count) this.next(top, top.index++);
      else this.finish(top);
    }
    return <usize>root;
  }

  private next(container: Container, index: i32): void {
    const shape = container.shape;
    const kind = container.type.kind;
    if (shape && container.keys >= 0)
      this.nextField(container, shape.indexOf(this.reader.key(container.keys, index), index));
    else if (shape) this.nextEntryAsField(container, shape, index);
    else if (kind == Kind.Set || (kind == Kind.Map && !(index & 1))) this.nextKey(container);
    else if (kind == Kind.Map) this.nextEntry(container);
    else this.nextElement(container, index);
  }

  private nextKey(container: Container): void {
    const type = container.type;
    const data = this.reader.data;
    const keyType = type.kind == Kind.Set ? type.item : type.key;
    // The keys of what was stored as an object are with its shape.
    const at = data.at;
    if (container.names >= 0) data.at = container.names;
    const key = this.value(keyType, container.packing, 0);
    if (container.names >= 0) {
      container.names = data.at;
      data.at = at;
    }
    container.key = key;
    container.keyObject = changetype<Object | null>(keyType.isReference ? <usize>key : 0);
    // The nearest key would be another's.
    container.isKeyExact = this.outcome == Outcome.Exact;
    if (!container.isKeyExact) this.report();
    else if (type.kind == Kind.Set) perform(type.performer, Action.Add, changetype<usize>(container.target), key, 0);
  }

  private nextEntry(container: Container): void {
    const type = container.type;
    const item = type.item;
    const key = type.key.isReference ? <u64>changetype<usize>(container.keyObject) : container.key;
    const hasFirst = container.first != null && container.isKeyExact && !item.hasFixedLength;
    const first = hasFirst ? perform(type.performer, Action.Find, changetype<usize>(container.first), key, 0) : 0;
    let value = this.value(item, container.packing, item.isReference ? <usize>first : 0);
    const wasAbsent = container.names >= 0 && this.reader.found == Found.Undefined;
    if (!container.isKeyExact || wasAbsent || (this.outcome == Outcome.Unfit && !first)) return;
    if (this.outcome >= Outcome.Lacking) value = first ? first : this.blank(item, null);
    perform(type.performer, Action.Add, changetype<usize>(container.target), key, value);
  }

  private nextElement(container: Container, index: i32): void {
    const type = container.type;
    const item = type.item;
    const first = firstElement(container, index);
    let value = this.value(item, container.packing, item.isReference ? <usize>first : 0);
    if (this.outcome < Outcome.Lacking && !fitsTuple(type, index, <usize>value)) {
      this.report();
      this.outcome = Outcome.Unfit;
    }
    if (this.outcome == Outcome.Unfit && !keepsPlaces(type)) return;
    if (this.outcome >= Outcome.Lacking) value = first ? first : this.blankElement(type, index);
    this.addElement(container, value);
  }

  private addElement(container: Container, value: u64): void {
    const item = container.type.item;
    item.store(container.type.elementsOf(changetype<usize>(container.target)) + container.filled++ * item.bytes, value);
  }

  private nextEntryAsField(container: Container, shape: SavedClass, stored: i32): void {
    if (stored & 1) return this.nextField(container, <i32>container.key);
    const reader = this.reader;
    reader.next(Packing.None);
    let index = reader.found == Found.Text ? shape.fieldCount - 1 : -1;
    while (index >= 0 && !reader.isText(shape.fieldAt(index).name)) index--;
    if (index < 0) this.report();
    container.key = index;
    reader.skip();
  }

  /** `index` is -1 for a field that the class no longer has. */
  private nextField(container: Container, index: i32): void {
    if (index < 0) {
      this.reader.next(Packing.None);
      return this.reader.skip();
    }
    const field = container.shape!.fieldAt(index);
    const type = field.type;
    const target = changetype<usize>(container.target);
    // An array's length is measured against the class's own, as it was when it was written.
    const source: SavedField | null = type.hasFixedLength ? null : sameField(container, field);
    const first = source ? source.of(changetype<usize>(container.first)) : field.of(target);
    this.field = field;
    const value = this.value(type, Packing.None, type.isReference ? <usize>first : 0);
    if (this.outcome >= Outcome.Lacking) return;
    type.store(target + field.offset, value);
    container.isSet![index] = true;
  }

  /** Fills up a tuple that has grown, or shortens an array that has lost elements. */
  private finishArray(container: Container): void {
    const type = container.type;
    while (container.filled < leastLength(type)) {
      const first = firstElement(container, container.filled);
      const hasFirst = container.first != null;
      if (!hasFirst) this.report();
      this.addElement(container, hasFirst ? first : this.blankElement(type, container.filled));
    }
    store<i32>(changetype<usize>(container.target), container.filled, offsetof<i32[]>("length_"));
  }

  /** Gives a value to each field that the save has not. */
  private finish(container: Container): void {
    this.top = container.parent;
    if (container.resume >= 0) this.reader.data.at = container.resume;
    if (container.type.kind == Kind.Array) this.finishArray(container);
    const shape = container.shape;
    const target = changetype<usize>(container.target);
    for (let index = 0; shape && index < shape.fieldCount; index++) {
      if (container.isSet![index]) continue;
      const field = shape.fieldAt(index);
      const type = field.type;
      const source = sameField(container, field);
      this.field = field;
      if (field.isTag) type.store(target + field.offset, type.isReference ? 0 : field.tag);
      else if (source) type.store(target + field.offset, source.of(changetype<usize>(container.first)));
      else if (field.readsObject) field.initialise(target);
      else if (!shape.isConstructed && field.initialiser < 0 && !type.isNullable && !type.canBeUndefined) this.report();
      if (type.isReference && !field.of(target)) type.store(target + field.offset, this.blank(type, container));
    }
  }

  /** Reads a value. The contents of what it returns are filled in later. */
  private value(declared: SavedType, packing: Packing, first: usize): u64 {
    const reader = this.reader;
    reader.next(packing);
    const found = reader.found;
    this.outcome = Outcome.Exact;
    if (found <= Found.Hole) {
      if (found == Found.Hole && declared.isReference) return 0;
      if (declared.canBeUndefined && (found != Found.Null || !declared.isNullable)) return UNDEFINED;
      if (!declared.isNullable) this.outcome = Outcome.Lacking;
      return 0;
    }
    const type = this.matcher.typeFor(declared);
    if (!type) {
      reader.skip();
      this.report();
      this.outcome = Outcome.Unfit;
      return 0;
    }
    if (found == Found.Text) return reader.text();
    if (found != Found.Number) {
      // The writer does not measure an array in a union against its first value.
      const isAlike = type == declared || (first > UNDEFINED && !type.isList && alternativeOf(declared, first) == type);
      return this.open(type, isAlike ? first : 0);
    }
    const bits = reader.number.as(type);
    if (reader.number.wasChanged) {
      this.report();
      this.outcome = Outcome.Nearest;
    }
    return type == declared ? bits : wordFor(type, bits);
  }

  private open(type: SavedType, first: usize): usize {
    const reader = this.reader;
    const shape = type.kind == Kind.Object ? this.matcher.shape : null;
    if (shape && this.matcher.losesFields) this.report();
    const identity = ((<u64>reader.offset) << 32) | (shape ? shape.performer : type.performer);
    if (reader.isShared && this.shared.has(identity)) {
      reader.skip();
      return changetype<usize>(this.shared.get(identity));
    }

    const count = reader.count;
    const isPadded = type.hasFixedLength && first != 0 && !reader.isShortened;
    const length = isPadded ? max(count, type.lengthOf(first)) : max(count, leastLength(type));
    const target = shape ? shape.make() : <usize>perform(type.performer, Action.Make, 0, length, 0);
    const container = this.push(type, shape, target, first);
    if (reader.isShared) this.shared.set(identity, container.target);
    const isObject = reader.found == Found.Object;
    container.count = isObject && !shape ? 2 * count : count;
    container.packing = reader.packing;
    if (isObject) container.keys = reader.keys;
    if (isObject && !shape) container.names = reader.names;
    container.resume = reader.resume;
    if (!type.isList || type.kind == Kind.Set) return target;

    const item = type.item;
    const elements = type.elementsOf(target);
    for (let at = count * item.bytes; isPadded && at < length * item.bytes; at += item.bytes) {
      item.store(elements + at, item.load(type.elementsOf(first) + at));
    }
    if (item.bytes == 1 && reader.packing == packingOf(item)) {
      memory.copy(elements, reader.data.address(reader.data.at), count);
      reader.data.at += count;
      container.index = container.filled = count;
    }
    return target;
  }

  private blankElement(list: SavedType, index: i32): u64 {
    const alternative = list.item.kind == Kind.Union ? alternativeAt(list, index) : list.item;
    if (!alternative || alternative == list.item) return this.blank(list.item, null);
    return wordFor(alternative, this.blank(alternative, null));
  }

  /** The emptiest value of a type, for a place that must hold one. */
  private blank(type: SavedType, holder: Container | null): u64 {
    if (type.canBeUndefined) return UNDEFINED;
    if (!type.isReference || type.isNullable) return 0;
    if (type.alternativeCount > 0) type = type.alternativeAt(0);
    if (!type.isReference) return wordFor(type, 0);
    if (type.kind == Kind.Text) return changetype<usize>(type.textCount > 0 ? type.textAt(0) : "");
    if (type.kind != Kind.Object) {
      const empty = <usize>perform(type.performer, Action.Make, 0, leastLength(type), 0);
      if (leastLength(type) > 0) this.push(type, null, empty, 0);
      return empty;
    }
    if (type.classCount == 0) return 0;
    const shape = type.classAt(0);
    // A class that must hold one of its own kind would never end.
    let outer = holder;
    while (outer && outer.shape != shape) outer = outer.standsInFor;
    if (outer) return 0;
    const container = this.push(type, shape, shape.make(), 0);
    container.standsInFor = holder;
    return changetype<usize>(container.target);
  }

  private push(type: SavedType, shape: SavedClass | null, target: usize, first: usize): Container {
    const container = new Container(
      this.top,
      type,
      changetype<Object>(target),
      changetype<Object | null>(first),
      this.field,
    );
    container.shape = shape;
    if (shape) container.isSet = new StaticArray<boolean>(shape.fieldCount);
    this.top = container;
    return container;
  }

  private report(): void {
    const field = this.field;
    const name = field ? field.name : "";
    if (!this.misfits.includes(name)) this.misfits.push(name);
  }
}

function firstElement(container: Container, index: i32): u64 {
  const type = container.type;
  const first = changetype<usize>(container.first);
  const hasFirst = first != 0 && keepsPlaces(type) && index < type.lengthOf(first);
  return hasFirst ? type.item.load(type.elementsOf(first) + index * type.item.bytes) : 0;
}

/** The field of that name and type in the object that stood in the container's place, which may be of another class. */
function sameField(container: Container, field: SavedField): SavedField | null {
  const first = changetype<usize>(container.first);
  if (!first) return null;
  if (classIdOf(first) == container.shape!.id) return field;
  const shape = container.type.classOf(first);
  const index = shape.indexOf(field.key);
  return index >= 0 && shape.fieldAt(index).type == field.type ? shape.fieldAt(index) : null;
}
