import { Bytes } from "../bytes";
import { Quantity } from "./quantity";
import { KEY_BYTES, LONG, Packing, Special, Tag } from "./tags";

declare function allocate(size: usize, id: u32): usize;

export const enum Found {
  Null,
  Undefined,
  Hole,
  Number,
  Text,
  /** These three have contents, which follow. */
  List,
  Map,
  Object,
  Shared,
}

/** Reads stored values one after another, knowing nothing of the game's types. Its fields describe the last one. */
export class Reader {
  found: Found = Found.Null;
  /** Where it starts. */
  offset: i32 = 0;
  readonly number: Quantity = new Quantity();
  /** A text's characters, or the values that a container holds, which for a map include the keys. */
  count: i32 = 0;
  packing: Packing = Packing.None;
  isShortened: boolean = false;
  isBoolean: boolean = false;
  /** Which of a union's it was, or -1. */
  alternative: i32 = -1;
  /** The hash of an object's class, or 0. */
  className: u32 = 0;
  /** Where an object's keys are. */
  keys: i32 = 0;
  /** Where the names of its fields are, if it has them; else -1. */
  names: i32 = -1;
  /** If it was first written elsewhere, and the reader has gone there, where to go on after its contents; else -1. */
  resume: i32 = -1;

  /** Where each shape is defined. */
  private readonly shapes: i32[] = [];
  /** A bit for each byte, set where a value starts that is referred to again. */
  private readonly shared: StaticArray<i32>;
  private isSurveyed: boolean = false;

  /** Starts from where `data` is at. */
  constructor(readonly data: Bytes) {
    this.shared = new StaticArray<i32>((data.length >> 5) + 1);
    const start = data.at;
    this.parse();
    this.skipContents();
    this.isSurveyed = true;
    data.at = start;
  }

  get isShared(): boolean {
    return (this.shared[this.offset >> 5] & (1 << (this.offset & 31))) != 0;
  }

  /** Reads up to the contents of the next value in a container with that packing. */
  next(packing: Packing): void {
    this.resume = -1;
    if (packing != Packing.None) {
      this.found = Found.Number;
      this.isBoolean = packing == Packing.Boolean;
      return this.number.read(this.data, packing);
    }
    this.parse();
    if (this.found != Found.Shared) return;
    this.resume = this.data.at;
    this.data.at = this.count;
    this.parse();
  }

  /** Passes over the rest of the last value. */
  skip(): void {
    if (this.resume >= 0) this.data.at = this.resume;
    else this.skipContents();
  }

  key(keys: i32, index: i32): u32 {
    return this.data.peek(keys + KEY_BYTES * index, KEY_BYTES);
  }

  text(): usize {
    const text = allocate(2 * this.count, idof<string>());
    for (let index = 0; index < this.count; index++) store<u16>(text + 2 * index, <u16>this.data.readNumber());
    return text;
  }

  /** Compares the last text, and stays where it is. */
  isText(text: string): boolean {
    const at = this.data.at;
    let same = 0;
    while (same < min(this.count, text.length) && <i32>this.data.readNumber() == text.charCodeAt(same)) same++;
    this.data.at = at;
    return same == max(this.count, text.length);
  }

  /** Looks ahead at a field of the last object, until `goBackTo` that object's offset. */
  goToField(index: i32): void {
    for (this.parse(); index > 0; index--) {
      this.skipContents();
      this.parse();
    }
  }

  goBackTo(offset: i32): void {
    this.data.at = offset;
    this.parse();
  }

  /** What the first element of the last list is, past any nulls. The reader stays where it is. */
  firstElement(): Found {
    if (this.packing != Packing.None) return this.count ? Found.Number : Found.Null;
    const data = this.data;
    for (let at = data.at; at < data.at + this.count; at++) {
      const byte = <i32>data.peek(at, 1);
      const tag = byte >> 5;
      if (tag == Tag.Shared || byte == Special.Alternative) break;
      if (byte == Special.Undefined) continue;
      if (tag == Tag.Text || tag == Tag.List) return tag == Tag.Text ? Found.Text : Found.List;
      if (tag != Tag.Special) return tag >= Tag.NewShape ? Found.Object : Found.Number;
      if (byte == Special.Map) return Found.Map;
      if (byte > Special.Hole) return byte == Special.Shortened || byte >= Special.Numbers ? Found.List : Found.Number;
    }
    return Found.Null;
  }

  private skipContents(): void {
    for (let pending = 0; ; pending--) {
      const found = this.found;
      if (found == Found.Text) {
        for (let index = 0; index < this.count; index++) this.data.readNumber();
      } else if (found == Found.List && this.packing != Packing.None) {
        if (this.packing <= Packing.I8) this.data.at += this.count;
        else for (let index = 0; index < this.count; index++) this.number.read(this.data, this.packing);
      } else if (found == Found.Shared) {
        this.shared[this.count >> 5] |= 1 << (this.count & 31);
      } else if (found >= Found.List) {
        pending += this.count;
      }
      if (pending == 0) return;
      this.parse();
    }
  }

  private parse(): void {
    const data = this.data;
    this.offset = data.at;
    this.packing = Packing.None;
    this.isBoolean = false;
    this.alternative = -1;
    if (data.peek(data.at, 1) == Special.Alternative) {
      data.at++;
      this.alternative = <i32>data.readNumber();
    }
    this.isShortened = data.peek(data.at, 1) == Special.Shortened;
    if (this.isShortened) data.at++;
    const tag = <Tag>(data.peek(data.at, 1) >> 5);
    const number = this.tagNumber();
    this.count = <i32>number;
    if (tag == Tag.Special) {
      this.special(this.count);
    } else if (tag == Tag.Positive || tag == Tag.Negative) {
      this.found = Found.Number;
      this.number.set(tag == Tag.Negative, tag == Tag.Negative ? number + 1 : number);
    } else if (tag == Tag.NewShape) {
      if (!this.isSurveyed) this.shapes.push(this.offset);
      this.shape(this.count);
      for (let index = 0; this.names >= 0 && index < this.count; index++) {
        for (let units = <i32>this.tagNumber(); units > 0; units--) data.readNumber();
      }
    } else if (tag == Tag.KnownShape) {
      const at = data.at;
      data.at = this.shapes[this.count];
      this.shape(<i32>this.tagNumber());
      data.at = at;
    } else {
      this.found = tag == Tag.Text ? Found.Text : tag == Tag.List ? Found.List : Found.Shared;
    }
  }

  private tagNumber(): u64 {
    const number: u64 = this.data.read(1) & LONG;
    return number < <u64>LONG ? number : number + this.data.readNumber();
  }

  private special(code: Special): void {
    this.found = code == Special.Null ? Found.Null : code == Special.Hole ? Found.Hole : Found.Number;
    if (code >= Special.Numbers) {
      this.found = Found.List;
      this.packing = code - Special.Numbers;
      this.count = <i32>this.data.readNumber();
    } else if (code >= Special.Number) {
      this.number.read(this.data, code - Special.Number);
    } else if (code == Special.Map) {
      this.found = Found.Map;
      this.count = 2 * <i32>this.data.readNumber();
    } else if (code == Special.Undefined) {
      this.found = Found.Undefined;
    } else {
      this.isBoolean = true;
      this.number.set(false, code == Special.True ? 1 : 0);
    }
  }

  private shape(number: i32): void {
    this.found = Found.Object;
    this.count = number >> 1;
    this.className = number & 1 ? this.data.read(KEY_BYTES) : 0;
    this.keys = this.data.at;
    this.data.at += KEY_BYTES * this.count;
    this.names = this.className & 1 ? this.data.at : -1;
  }
}
