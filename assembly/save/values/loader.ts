// Makes a game's objects from stored values, converting those that an earlier build of the game held as other types.
import { Bytes } from "../bytes";
import { packingOf } from "./quantity";
import { Found, Reader } from "./reader";
import { Packing } from "./tags";
import { Action, Kind, SavedClass, SavedField, SavedType, classIdOf, perform } from "./types";

/** An object, list, set or map that is being filled. */
class Container {
  index: i32 = 0;
  /** These four are the reader's. */
  count: i32 = 0;
  packing: Packing = Packing.None;
  keys: i32 = 0;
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
}

function foundFor(type: SavedType): Found {
  if (type.isList) return Found.List;
  if (type.kind == Kind.Map) return Found.Map;
  if (type.kind == Kind.Object) return Found.Object;
  return type.kind == Kind.Text ? Found.Text : Found.Number;
}

export class Loader {
  private readonly reader: Reader;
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
    this.reader = new Reader(data);
  }

  load(type: SavedType): usize {
    let root = this.value(type, Packing.None, 0);
    if (this.outcome == Outcome.Lacking || !root) root = this.blank(type, null);
    for (let top = this.top; top; top = this.top) {
      this.field = top.field;
      if (top.index < top.count) this.next(top, top.index++);
      else this.finish(top);
    }
    return <usize>root;
  }

  private next(container: Container, index: i32): void {
    const type = container.type;
    const target = changetype<usize>(container.target);
    const first = changetype<usize>(container.first);
    if (container.shape) return this.nextField(container, container.shape!, index);

    const item = type.item;
    if (type.kind == Kind.Set || (type.kind == Kind.Map && !(index & 1))) {
      const keyType = type.kind == Kind.Set ? item : type.key;
      const key = this.value(keyType, container.packing, 0);
      container.key = key;
      container.keyObject = changetype<Object | null>(keyType.isReference ? <usize>key : 0);
      // The nearest key would be another's.
      container.isKeyExact = this.outcome == Outcome.Exact;
      if (!container.isKeyExact) this.report();
      else if (type.kind == Kind.Set) perform(type.performer, Action.Add, target, key, 0);
    } else if (type.kind == Kind.Map) {
      const key = type.key.isReference ? <u64>changetype<usize>(container.keyObject) : container.key;
      const hasFirst = first != 0 && container.isKeyExact;
      const firstItem = hasFirst ? perform(type.performer, Action.Find, first, key, 0) : 0;
      const value = this.element(container, item.hasFixedLength ? 0 : firstItem);
      if (container.isKeyExact) perform(type.performer, Action.Add, target, key, value);
    } else {
      const hasFirst = first != 0 && type.hasFixedLength && index < type.lengthOf(first);
      const value = this.element(container, hasFirst ? item.load(type.elementsOf(first) + index * item.bytes) : 0);
      item.store(type.elementsOf(target) + index * item.bytes, value);
    }
  }

  private element(container: Container, first: u64): u64 {
    const item = container.type.item;
    const value = this.value(item, container.packing, item.isReference ? <usize>first : 0);
    if (this.outcome != Outcome.Lacking) return value;
    return first ? first : this.blank(item, null);
  }

  private nextField(container: Container, shape: SavedClass, stored: i32): void {
    const index = shape.indexOf(this.reader.key(container.keys, stored), stored);
    if (index < 0) {
      this.reader.next(Packing.None);
      return this.reader.skip();
    }
    const field = shape.fieldAt(index);
    const type = field.type;
    const target = changetype<usize>(container.target);
    // An array's length is measured against the class's own, as it was when it was written.
    const source: SavedField | null = type.hasFixedLength ? null : sameField(container, field);
    const first = source ? source.of(changetype<usize>(container.first)) : field.of(target);
    this.field = field;
    const value = this.value(type, Packing.None, type.isReference ? <usize>first : 0);
    if (this.outcome == Outcome.Lacking) return;
    type.store(target + field.offset, value);
    container.isSet![index] = true;
  }

  /** Gives a value to each field that the save has not. */
  private finish(container: Container): void {
    this.top = container.parent;
    if (container.resume >= 0) this.reader.data.at = container.resume;
    const shape = container.shape;
    const target = changetype<usize>(container.target);
    for (let index = 0; shape && index < shape.fieldCount; index++) {
      if (container.isSet![index]) continue;
      const field = shape.fieldAt(index);
      const type = field.type;
      const source = sameField(container, field);
      this.field = field;
      if (source) type.store(target + field.offset, source.of(changetype<usize>(container.first)));
      else if (field.readsObject) field.initialise(target);
      else if (!shape.isConstructed && field.initialiser < 0 && !type.isNullable) this.report();
      if (type.isReference && !field.of(target)) type.store(target + field.offset, this.blank(type, container));
    }
  }

  /** Reads a value. The contents of what it returns are filled in later. */
  private value(type: SavedType, packing: Packing, first: usize): u64 {
    const reader = this.reader;
    reader.next(packing);
    const found = reader.found;
    this.outcome = Outcome.Exact;
    if (found <= Found.Hole) {
      if (!type.isNullable && (found == Found.Null || !type.isReference)) this.outcome = Outcome.Lacking;
      return 0;
    }
    if (!this.suits(type)) {
      reader.skip();
      this.report();
      this.outcome = Outcome.Lacking;
      return 0;
    }
    if (found == Found.Text) return reader.text();
    if (found != Found.Number) return this.open(type, first);
    const bits = reader.number.as(type);
    if (reader.number.wasChanged) {
      this.report();
      this.outcome = Outcome.Nearest;
    }
    return bits;
  }

  private suits(type: SavedType): boolean {
    const reader = this.reader;
    if (reader.found != foundFor(type)) return false;
    if (reader.found == Found.Object) return type.classCount > 0;
    if (reader.found != Found.List) return true;
    const element = reader.firstElement();
    return element == Found.Null || element == foundFor(type.item);
  }

  private open(type: SavedType, first: usize): usize {
    const reader = this.reader;
    const shape = type.kind == Kind.Object ? this.chooseClass(type) : null;
    const identity = ((<u64>reader.offset) << 32) | (shape ? shape.performer : type.performer);
    if (reader.isShared && this.shared.has(identity)) {
      reader.skip();
      return changetype<usize>(this.shared.get(identity));
    }

    const count = reader.count;
    const isPadded = type.hasFixedLength && first != 0 && !reader.isShortened;
    const length = isPadded ? max(count, type.lengthOf(first)) : count;
    const target = shape ? shape.make() : <usize>perform(type.performer, Action.Make, 0, length, 0);
    const container = this.push(type, shape, target, first);
    if (reader.isShared) this.shared.set(identity, container.target);
    container.count = count;
    container.packing = reader.packing;
    container.keys = reader.keys;
    container.resume = reader.resume;
    if (!type.isList || type.kind == Kind.Set) return target;

    const item = type.item;
    const elements = type.elementsOf(target);
    for (let at = count * item.bytes; at < length * item.bytes; at += item.bytes) {
      item.store(elements + at, item.load(type.elementsOf(first) + at));
    }
    if (item.bytes == 1 && reader.packing == packingOf(item)) {
      memory.copy(elements, reader.data.address(reader.data.at), count);
      reader.data.at += count;
      container.index = count;
    }
    return target;
  }

  /** The class of the stored name, or if that has been renamed or removed, the one whose fields fit best. */
  private chooseClass(type: SavedType): SavedClass {
    const reader = this.reader;
    let best = type.classAt(0);
    if (type.classCount == 1 || (!reader.className && type.isConcrete)) return best;
    for (let index = 0; index < type.classCount; index++) {
      if (reader.className && type.classAt(index).name == reader.className) return type.classAt(index);
    }
    let bestScore = i32.MIN_VALUE;
    let bestMatches = 0;
    for (let index = 0; index < type.classCount; index++) {
      const shape = type.classAt(index);
      let matches = 0;
      for (let at = 0; at < reader.count; at++) if (shape.indexOf(reader.key(reader.keys, at), at) >= 0) matches++;
      const score = (matches << 16) - shape.fieldCount;
      if (score <= bestScore) continue;
      best = shape;
      bestScore = score;
      bestMatches = matches;
    }
    if (bestMatches < reader.count) this.report();
    return best;
  }

  /** The emptiest value of a type, for a place that must hold one. */
  private blank(type: SavedType, holder: Container | null): u64 {
    if (!type.isReference || type.isNullable) return 0;
    if (type.kind == Kind.Text) return changetype<usize>("");
    if (type.kind != Kind.Object) return perform(type.performer, Action.Make, 0, 0, 0);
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

/** The field of that name and type in the object that stood in the container's place, which may be of another class. */
function sameField(container: Container, field: SavedField): SavedField | null {
  const first = changetype<usize>(container.first);
  if (!first) return null;
  if (classIdOf(first) == container.shape!.id) return field;
  const shape = container.type.classOf(first);
  const index = shape.indexOf(field.key);
  return index >= 0 && shape.fieldAt(index).type == field.type ? shape.fieldAt(index) : null;
}
