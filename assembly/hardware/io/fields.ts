// A field is no object: its "address" is its register's, with the position of its bits in digits that I/O leaves unused.
// Once inlined, all of that folds away and leaves the access.

import { IE, IME } from "../addresses";

const ADDRESS_BITS: u32 = 0x0f000fff;

/** Bits of a register that can be read. */
@unmanaged
export class Reading {
  @inline read(): u32 {
    const place = changetype<u32>(this);
    return ((<u32>load<u16>(place & ADDRESS_BITS)) >> ((place >> 12) & 15)) & (0xffff >> ((place >> 16) & 15));
  }
}

/** Bits of a register that can be read and written. */
@unmanaged
export class Field extends Reading {
  /** Keeps the register's other bits, which takes a read first. Bits of `value` that do not fit are dropped. */
  @inline write(value: u32): void {
    const place = changetype<u32>(this);
    const shift = (place >> 12) & 15;
    const mask = (<u32>(0xffff >> ((place >> 16) & 15))) << shift;
    const others = mask == 0xffff ? 0 : (<u32>load<u16>(place & ADDRESS_BITS)) & ~mask;
    const address: usize = place & ADDRESS_BITS;
    store<u16>(address, others | ((value << shift) & mask));
    // A console can still take an interrupt just after these shut it out. Reading back waits until it cannot.
    if (address == IME || address == IE) load<u16>(address);
  }
}

/** One bit that can be read. */
@unmanaged
export class Status {
  @inline read(): boolean {
    return changetype<Reading>(this).read() != 0;
  }
}

/** One bit that can be read and written. */
@unmanaged
export class Flag extends Status {
  /** Keeps the register's other bits, which takes a read first. */
  @inline write(value: boolean): void {
    changetype<Field>(this).write(u32(value));
  }
}

/** A 16-bit register that cannot be read. */
@unmanaged
export class Output {
  @inline write(value: i32): void {
    store<u16>(changetype<usize>(this), value);
  }
}

/** A 32-bit register that cannot be read. */
@unmanaged
export class WordOutput {
  @inline write(value: i32): void {
    store<u32>(changetype<usize>(this), value);
  }
}

/** A register, or a group of them, whose "address" is that of the first. */
@unmanaged
export class Registers {
  /** @internal */
  @inline protected bits<T>(offset: usize, first: i32 = 0, count: i32 = 16): T {
    return changetype<T>((changetype<usize>(this) + offset) | (first << 12) | ((16 - count) << 16));
  }

  /** @internal */
  @inline protected put(offset: usize, value: u32): void {
    store<u16>(changetype<usize>(this) + offset, value);
  }
}

/** `count` bits from bit `first` of the register at `address`. */
export function bits<T>(address: usize, first: i32 = 0, count: i32 = 16): T {
  return changetype<T>(address | (first << 12) | ((16 - count) << 16));
}
