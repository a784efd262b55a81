// Rewrites the data of a format 1 save as format 2. Its keys mix a field's name with its kind, so the kinds are found by trial.
import { Bytes } from "../bytes";
import { addToCrc } from "../checksum";
import { KEY_BYTES, Packing, Special, Tag, writeTag } from "./tags";
import { Kind, SavedField, SavedType } from "./types";

/** A stored kind is one of these, plus `LIST` for each pair of brackets. */
const enum Base {
  Byte,
  Integer,
  Fixed,
  F32,
  F64,
  Text,
  Object,
}
const LIST = 8;
/** How many lists deep a field is looked for, if it is not now as deep as it was. */
const DEEPEST_TRIED = 3;

function nameOf(base: Base): string {
  return [":byte", ":integer", ":Fixed", ":f32", ":f64", ":string", ":object"][base];
}

function keyOf(field: SavedField, kind: i32): u32 {
  const name = nameOf(kind % LIST);
  let crc = ~field.hash;
  for (let index = 0; index < name.length; index++) crc = addToCrc(crc, name.charCodeAt(index), 1);
  for (; kind >= LIST; kind -= LIST) crc = addToCrc(crc, 0x5d5b, 2);
  return ~crc >>> 8;
}

/** What format 1 would store a type as. */
function kindOf(type: SavedType): i32 {
  let lists = 0;
  for (; type.isList; type = type.item) lists += LIST;
  if (type.kind == Kind.Text) return lists + Base.Text;
  if (type.isReference) return lists + Base.Object;
  if (type.kind == Kind.Float) return lists + (type.bytes == 4 ? Base.F32 : Base.F64);
  if (type.kind == Kind.Fixed) return lists + Base.Fixed;
  return lists + (lists && type.bytes == 1 ? Base.Byte : Base.Integer);
}

/** Format 1 does not say whether a byte or the widest integer has a sign, so the type that it has now decides. */
function packingFor(base: Base, type: SavedType | null): Packing {
  if (base == Base.Byte) return type && type.kind == Kind.Signed && type.bytes == 1 ? Packing.I8 : Packing.U8;
  if (base == Base.Integer)
    return type && type.kind == Kind.Unsigned && type.bytes == 8 ? Packing.Unsigned : Packing.Signed;
  return base == Base.Fixed ? Packing.Fixed : base == Base.F32 ? Packing.F32 : Packing.F64;
}

/** Values that are still to be rewritten: a field, or the rest of a list. */
class Pending {
  constructor(
    public at: i32,
    readonly kind: i32,
    /** What they will be loaded as, if that is known. */
    readonly type: SavedType | null,
    public count: i32,
  ) {}
}

/** `at` for values that follow the last one read. */
const NEXT = -1;

class Upgrade {
  readonly result: Bytes;
  private readonly pending: Pending[] = [];

  constructor(private readonly data: Bytes) {
    this.result = new Bytes(data.length + 16);
  }

  run(type: SavedType): void {
    this.object(type, this.data.length);
    while (this.pending.length) {
      const top = this.pending[this.pending.length - 1];
      if (top.at != NEXT) this.data.at = top.at;
      top.at = NEXT;
      if (top.count-- == 0) this.pending.pop();
      else this.value(top.kind, top.type);
    }
  }

  private value(kind: i32, type: SavedType | null): void {
    const data = this.data;
    const result = this.result;
    if (kind < Base.Text) {
      writeTag(result, Tag.Special, Special.Number + packingFor(kind, type));
      return this.copy(packingFor(kind, type), 1);
    }
    const count = <i32>data.readNumber() - 1;
    const list = type ? type.part(Kind.Array, Kind.Set) : type;
    const item = list ? list.item : list;
    if (count < 0) {
      writeTag(result, Tag.Special, Special.Null);
    } else if (kind == Base.Object) {
      this.object(type, data.at + count);
    } else if (kind == Base.Text) {
      writeTag(result, Tag.Text, count);
      this.copy(Packing.Signed, count);
    } else if (kind - LIST < Base.Text) {
      writeTag(result, Tag.Special, Special.Numbers + packingFor(kind - LIST, item));
      result.writeNumber(count);
      this.copy(packingFor(kind - LIST, item), count);
    } else {
      writeTag(result, Tag.List, count);
      this.pending.push(new Pending(NEXT, kind - LIST, item, count));
    }
  }

  private copy(packing: Packing, count: i32): void {
    const data = this.data;
    const start = data.at;
    if (packing == Packing.Unsigned) {
      for (let index = 0; index < count; index++) {
        const folded = data.readNumber();
        this.result.writeNumber((folded >> 1) ^ -(folded & 1));
      }
      return;
    }
    if (packing <= Packing.I8) data.at += count;
    else if (packing >= Packing.F32) data.at += count * (packing == Packing.F32 ? 4 : 8);
    else for (let index = 0; index < count; index++) data.readNumber();
    this.result.writeBytes(data.address(start), data.at - start);
  }

  /** Keeps the fields that the type still has. */
  private object(declared: SavedType | null, end: i32): void {
    const type = declared ? declared.part(Kind.Object, Kind.Object) : declared;
    const data = this.data;
    const fields: Pending[] = [];
    const keys = new Bytes(0);
    while (data.at < end) {
      const key = data.read(KEY_BYTES);
      const length = <i32>data.readNumber();
      if (type && !this.match(type, key, true, fields, keys)) {
        this.match(type, key, false, fields, keys);
      }
      data.at += length;
    }
    writeTag(this.result, Tag.NewShape, 2 * fields.length);
    this.result.writeBytes(keys.address(0), keys.length);
    this.pending.push(new Pending(end, 0, null, 0));
    while (fields.length) this.pending.push(fields.pop() as Pending);
  }

  private match(type: SavedType, key: u32, isUnchanged: boolean, fields: Pending[], keys: Bytes): boolean {
    for (let option = 0; option < type.classCount; option++) {
      const shape = type.classAt(option);
      for (let index = 0; index < shape.fieldCount; index++) {
        const field = shape.fieldAt(index);
        const last = isUnchanged ? kindOf(field.type) : DEEPEST_TRIED * LIST + Base.Object;
        for (let kind = isUnchanged ? last : Base.Integer; kind <= last; kind++) {
          if (kind % LIST > Base.Object || keyOf(field, kind) != key) continue;
          fields.push(new Pending(this.data.at, kind, field.type, 1));
          keys.write(field.key, KEY_BYTES);
          return true;
        }
      }
    }
    return false;
  }
}

/** Starts from where `data` is at, which is after the version. */
export function upgradeFormat1(data: Bytes, type: SavedType): Bytes {
  const upgrade = new Upgrade(data);
  upgrade.run(type);
  return upgrade.result;
}
