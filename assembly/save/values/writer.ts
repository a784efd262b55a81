// Turns a game's objects into bytes. Nothing in saves recurses, for a game with recursion gives 8 KiB of fast RAM to its stack.
import { UNDEFINED } from "../../language/runtime/value";
import { Bytes } from "../bytes";
import { Quantity, packingOf, signed, writePacked } from "./quantity";
import { KEY_BYTES, Packing, Special, Tag, writeTag } from "./tags";
import { Action, Kind, SavedClass, SavedType, perform } from "./types";
import { alternativeOf, bitsIn } from "./unions";

/** An object, list or map whose contents are being written. */
class Container {
  index: i32 = 0;
  count: i32 = 0;
  shape: SavedClass | null = null;
  /** A map's. */
  keys: Object | null = null;
  /** What the field that holds this list starts as, if the game may have shortened it. */
  first: Object | null = null;

  constructor(
    readonly parent: Container | null,
    readonly type: SavedType,
    readonly contents: Object,
  ) {}
}

export class Writer {
  private top: Container | null = null;
  /** Where each object was written. */
  private readonly offsets: Map<Object, i32> = new Map<Object, i32>();
  private readonly shapes: SavedClass[] = [];
  /** For each shape, a new object, made only if it is needed. */
  private readonly fresh: (Object | null)[] = [];
  private readonly number: Quantity = new Quantity();

  /** Adds to `data`, which may grow to `limit` bytes. */
  constructor(
    private readonly data: Bytes,
    private readonly limit: i32,
  ) {}

  /** False if it does not fit. */
  write(type: SavedType, bits: u64): boolean {
    this.value(type, bits, 0);
    for (let top = this.top; top && this.data.length <= this.limit; top = this.top) {
      if (top.index == top.count) this.top = top.parent;
      else this.next(top, top.index++);
    }
    return !this.top && this.data.length <= this.limit;
  }

  private next(container: Container, index: i32): void {
    const type = container.type;
    const contents = changetype<usize>(container.contents);
    const shape = container.shape;
    if (shape) {
      const field = shape.fieldAt(index);
      this.value(field.type, field.of(contents), field.isResized ? <usize>field.of(this.freshObject(shape)) : 0);
    } else if (type.kind == Kind.Map) {
      const part = index & 1 ? type.item : type.key;
      const array = index & 1 ? contents : changetype<usize>(container.keys);
      this.value(part, part.load(type.elementsOf(array) + (index >> 1) * part.bytes), 0);
    } else {
      const first = changetype<usize>(container.first);
      const hasFirst = first != 0 && type.item.hasFixedLength && index < type.lengthOf(first);
      const bits = type.item.load(type.elementsOf(contents) + index * type.item.bytes);
      this.value(type.item, bits, hasFirst ? load<usize>(type.elementsOf(first) + 4 * index) : 0);
    }
  }

  private freshObject(shape: SavedClass): usize {
    const index = this.shapes.indexOf(shape);
    if (!this.fresh[index]) this.fresh[index] = changetype<Object>(shape.make());
    return changetype<usize>(this.fresh[index]);
  }

  private value(type: SavedType, bits: u64, first: usize): void {
    const data = this.data;
    const object = <usize>bits;
    const declared = type;
    if (type.kind == Kind.Union && object) {
      if (object == UNDEFINED) return writeTag(data, Tag.Special, Special.Undefined);
      type = alternativeOf(type, object);
      bits = bitsIn(type, object);
    }
    if (!type.isReference) return this.scalar(type, bits);
    if (!object) return writeTag(data, Tag.Special, type.isNullable ? Special.Null : Special.Hole);
    if (type.kind == Kind.Text) return this.text(changetype<string>(object));
    const held = changetype<Object>(object);
    if (this.offsets.has(held)) return writeTag(data, Tag.Shared, this.offsets.get(held) as i32);

    this.offsets.set(held, data.length);
    for (let index = 0; declared.isAmbiguous && index < declared.alternativeCount; index++) {
      if (declared.alternativeAt(index) != type) continue;
      writeTag(data, Tag.Special, Special.Alternative);
      data.writeNumber(index);
    }
    const isKeyed = type.kind == Kind.Set || type.kind == Kind.Map;
    const contents = isKeyed ? <usize>perform(type.performer, Action.Values, object, 0, 0) : object;
    const container = new Container(this.top, type, changetype<Object>(contents));
    this.top = container;
    if (type.kind == Kind.Object) return this.object(container, type.classOf(object));
    if (type.isList) return this.list(container, first);
    container.keys = changetype<Object>(<usize>perform(type.performer, Action.Keys, object, 0, 0));
    container.count = 2 * type.lengthOf(contents);
    writeTag(data, Tag.Special, Special.Map);
    data.writeNumber(container.count >> 1);
  }

  private scalar(type: SavedType, bits: u64): void {
    const data = this.data;
    const number = this.number;
    if (type.kind == Kind.Boolean) return writeTag(data, Tag.Special, bits ? Special.True : Special.False);
    if (type.kind == Kind.Unsigned) return writeTag(data, Tag.Positive, bits);
    if (type.kind == Kind.Signed) {
      const value = signed(bits, type.bytes);
      return writeTag(data, value < 0 ? Tag.Negative : Tag.Positive, value < 0 ? ~value : value);
    }
    if (type.kind == Kind.Float) {
      number.setFloat(bits, type.bytes);
      // A whole number is mostly shorter as an integer.
      if (number.makeWhole() && number.magnitude >> 28 == 0) {
        const isNegative = number.isNegative;
        return writeTag(data, isNegative ? Tag.Negative : Tag.Positive, number.magnitude - (isNegative ? 1 : 0));
      }
    }
    writeTag(data, Tag.Special, Special.Number + packingOf(type));
    writePacked(data, type, bits);
  }

  private text(text: string): void {
    writeTag(this.data, Tag.Text, text.length);
    for (let index = 0; index < text.length && this.data.length <= this.limit; index++) {
      this.data.writeNumber(text.charCodeAt(index));
    }
  }

  private object(container: Container, shape: SavedClass): void {
    const data = this.data;
    container.shape = shape;
    container.count = shape.fieldCount;
    const known = this.shapes.indexOf(shape);
    if (known >= 0) return writeTag(data, Tag.KnownShape, known);
    this.shapes.push(shape);
    this.fresh.push(null);
    writeTag(data, Tag.NewShape, 2 * shape.fieldCount + (shape.name ? 1 : 0));
    if (shape.name) data.write(shape.name, KEY_BYTES);
    for (let index = 0; index < shape.fieldCount; index++) data.write(shape.fieldAt(index).key, KEY_BYTES);
    for (let index = 0; shape.isLiteral && index < shape.fieldCount; index++) this.text(shape.fieldAt(index).name);
  }

  private list(container: Container, first: usize): void {
    const data = this.data;
    const type = container.type;
    const item = type.item;
    const list = changetype<usize>(container.contents);
    const length = type.lengthOf(list);
    const packing = packingOf(item);
    container.count = length;
    container.first = changetype<Object | null>(first);
    if (first && length < type.lengthOf(first)) writeTag(data, Tag.Special, Special.Shortened);
    if (packing == Packing.None) return writeTag(data, Tag.List, length);

    writeTag(data, Tag.Special, Special.Numbers + packing);
    data.writeNumber(length);
    if (item.bytes == 1 && data.length + length <= this.limit) {
      data.writeBytes(type.elementsOf(list), length);
      container.index = length;
    }
    for (; container.index < length && data.length <= this.limit; container.index++) {
      writePacked(data, item, item.load(type.elementsOf(list) + container.index * item.bytes));
    }
  }
}
