import { Bytes } from "../bytes";
import { Packing } from "./tags";
import { Kind, SavedType } from "./types";

const FIXED_BITS = 8;
/** The exponent of the infinities, and with any magnitude but 0, of NaN. */
const NOT_FINITE = 1 << 20;

export function packingOf(type: SavedType): Packing {
  if (type.kind == Kind.Boolean) return Packing.Boolean;
  if (type.kind == Kind.Unsigned) return type.bytes == 1 ? Packing.U8 : Packing.Unsigned;
  if (type.kind == Kind.Signed) return type.bytes == 1 ? Packing.I8 : Packing.Signed;
  if (type.kind == Kind.Float) return type.bytes == 4 ? Packing.F32 : Packing.F64;
  return type.kind == Kind.Fixed ? Packing.Fixed : Packing.None;
}

/** Writes the bits of a number of that type, with no tag. */
export function writePacked(data: Bytes, type: SavedType, bits: u64): void {
  if (type.bytes == 1) {
    data.write(<u32>bits, 1);
  } else if (type.kind == Kind.Float) {
    data.write(<u32>bits, 4);
    if (type.bytes == 8) data.write(<u32>(bits >> 32), 4);
  } else if (type.kind == Kind.Unsigned) {
    data.writeNumber(bits);
  } else {
    // The sign goes in the lowest bit, so that small numbers are short either side of zero.
    const value = signed(bits, type.bytes);
    data.writeNumber(<u64>((value << 1) ^ (value >> 63)));
  }
}

export function signed(bits: u64, bytes: i32): i64 {
  if (bytes == 8) return <i64>bits;
  return ((<i32>bits) << (32 - 8 * bytes)) >> (32 - 8 * bytes);
}

/** A number of any kind, held exactly as `magnitude` * 2 ** `exponent`, so that converting it takes no float routines. */
export class Quantity {
  isNegative: boolean = false;
  magnitude: u64 = 0;
  /** Whether `as` had to round it, or to take the nearest value in range. */
  wasChanged: boolean = false;
  private exponent: i32 = 0;

  set(isNegative: boolean, magnitude: u64, exponent: i32 = 0): void {
    this.isNegative = isNegative;
    this.magnitude = magnitude;
    this.exponent = exponent;
  }

  setFloat(bits: u64, bytes: i32): void {
    const fractionBits = bytes == 4 ? 23 : 52;
    const top = bytes == 4 ? 0xff : 0x7ff;
    const biased = (<i32>(bits >> fractionBits)) & top;
    const one = (<u64>1) << fractionBits;
    const isNegative = bits >> (8 * bytes - 1) != 0;
    if (biased == top) this.set(isNegative, bits & (one - 1), NOT_FINITE);
    else this.set(isNegative, (bits & (one - 1)) | (biased ? one : 0), max(biased, 1) - (top >> 1) - fractionBits);
  }

  read(data: Bytes, packing: Packing): void {
    if (packing <= Packing.I8) {
      const byte = <i32>data.read(1);
      const isNegative = packing == Packing.I8 && byte > 127;
      this.set(isNegative, isNegative ? 256 - byte : byte);
    } else if (packing == Packing.Unsigned) {
      this.set(false, data.readNumber());
    } else if (packing <= Packing.Fixed) {
      const folded = data.readNumber();
      this.set((folded & 1) != 0, (folded >> 1) + (folded & 1), packing == Packing.Fixed ? -FIXED_BITS : 0);
    } else {
      const low: u64 = data.read(4);
      if (packing == Packing.F32) this.setFloat(low, 4);
      else this.setFloat(low | ((<u64>data.read(4)) << 32), 8);
    }
  }

  /** Makes `magnitude` the number's own, if it is a whole one that an integer can hold, which -0 is not. */
  makeWhole(): boolean {
    this.wasChanged = false;
    const whole = this.scaled(0);
    if (this.wasChanged || (this.isNegative && whole == 0)) return false;
    this.set(this.isNegative, whole);
    return true;
  }

  /** The bits of the nearest value of that type. */
  as(type: SavedType): u64 {
    this.wasChanged = false;
    if (type.kind == Kind.Float) return this.asFloat(type.bytes);
    let value = this.scaled(type.kind == Kind.Fixed ? FIXED_BITS : 0);
    if (type.kind == Kind.Boolean) {
      if (value > 1 || (this.isNegative && value != 0)) this.wasChanged = true;
      return this.magnitude != 0 ? 1 : 0;
    }
    const ones = type.bytes == 8 ? u64.MAX_VALUE : <u64>(u32.MAX_VALUE >>> (32 - 8 * type.bytes));
    let limit = this.isNegative ? 0 : ones;
    if (type.kind != Kind.Unsigned) limit = (ones >> 1) + (this.isNegative ? 1 : 0);
    if (value > limit) {
      value = limit;
      this.wasChanged = true;
    }
    return (this.isNegative ? -value : value) & ones;
  }

  private asFloat(bytes: i32): u64 {
    const fractionBits = bytes == 4 ? 23 : 52;
    const top = bytes == 4 ? 0xff : 0x7ff;
    const sign = (<u64>(this.isNegative ? 1 : 0)) << (8 * bytes - 1);
    const infinity = (<u64>top) << fractionBits;
    if (this.exponent == NOT_FINITE) return sign | infinity | (this.magnitude ? (<u64>1) << (fractionBits - 1) : 0);
    if (!this.magnitude) return sign;
    const biased = min(top, max(1, 63 - <i32>clz(this.magnitude) + this.exponent + (top >> 1)));
    // The leading bit, and a carry from rounding, add to the exponent.
    const bits = ((<u64>(biased - 1)) << fractionBits) + this.scaled((top >> 1) + fractionBits - biased);
    if (biased < top && bits < infinity) return sign | bits;
    this.wasChanged = true;
    return sign | (infinity - 1);
  }

  /** The magnitude times 2 ** `bits`, to the nearest whole number. */
  private scaled(bits: i32): u64 {
    const magnitude = this.magnitude;
    const shift = this.exponent + bits;
    if (shift == 0) return magnitude;
    if (this.exponent == NOT_FINITE) {
      this.wasChanged = true;
      return magnitude ? 0 : u64.MAX_VALUE;
    }
    if (magnitude == 0) return 0;
    if (shift > 0) {
      if (shift <= <i32>clz(magnitude)) return magnitude << shift;
      this.wasChanged = true;
      return u64.MAX_VALUE;
    }
    if (<i32>ctz(magnitude) < -shift) this.wasChanged = true;
    if (shift < -64) return 0;
    const halves = magnitude >> (-shift - 1);
    return (halves >> 1) + (halves & 1);
  }
}
