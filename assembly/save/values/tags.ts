// The bytes that say what a stored value is. docs/internals/save-format.md has the table.
import { Bytes } from "../bytes";

/** The top three bits. The other five are a number. */
export const enum Tag {
  Special,
  Positive,
  Negative,
  Text,
  List,
  NewShape,
  KnownShape,
  Shared,
}

export const enum Special {
  Null,
  /** A reference that was never given a value, though its type does not allow null. */
  Hole,
  False,
  True,
  Map,
  /** The game had made the list that follows shorter than the field's first value. */
  Shortened,
  Undefined,
  /** A number follows, which says which of a union's alternatives the list or map after it is. */
  Alternative,
  /** Plus a `Packing`: a number. */
  Number = 8,
  /** Plus a `Packing`: a list of numbers with no tags. */
  Numbers = 16,
}

export const enum Packing {
  Boolean,
  U8,
  I8,
  Unsigned,
  Signed,
  Fixed,
  F32,
  F64,
  /** Each element has its tag. */
  None,
}

/** This, in a tag's five bits, says that the rest of the number follows. */
export const LONG = 31;
export const KEY_BYTES = 3;

export function writeTag(data: Bytes, tag: Tag, number: u64): void {
  data.write((tag << 5) | (<u32>min<u64>(number, LONG)), 1);
  if (number >= <u64>LONG) data.writeNumber(number - LONG);
}
