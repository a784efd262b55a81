import { formatRaw, formatRawWithDigits } from "./fixed-text";
import { divideScaled, squareRootLong, squareRootScaled } from "./integer";

/**
 * A number with a fraction, as fast as an integer: steps of 1/256 from -8,388,608 to 8,388,607.996.
 * Use it like any number. Literals, products and quotients are truncated toward zero, so 0.05 is 12/256.
 */
export type Fixed = i32;

export namespace Fixed {
  /** The smallest step, 1/256: one sub-pixel. */
  export const EPSILON: Fixed = 0.00390625;
  export const MIN_VALUE: Fixed = -8388608;
  export const MAX_VALUE: Fixed = 8388607.99609375;

  /** Converts a number, so that `Fixed.from(1) / 3` and `Fixed.from(done) / total` keep their fraction. */
  export function from(value: Fixed): Fixed {
    return value;
  }

  /** The number that is `steps` 256ths. */
  export function fromRaw(steps: i32): Fixed {
    return changetype<Fixed>(steps);
  }

  /** The value in 256ths, as it is stored. */
  export function raw(value: Fixed): i32 {
    return changetype<i32>(value);
  }

  /** Rounds down: -0.5 gives -1. This is the pixel that a position lies in. */
  export function floor(value: Fixed): i32 {
    return raw(value) >> 8;
  }

  /** Rounds up. */
  export function ceil(value: Fixed): i32 {
    return floor(value) + i32((raw(value) & 255) != 0);
  }

  /** Rounds to the nearest integer, and halves up as `Math.round` does. */
  export function round(value: Fixed): i32 {
    return ((raw(value) >> 7) + 1) >> 1;
  }

  /** Rounds toward zero, as `i32(value)` does. */
  export function trunc(value: Fixed): i32 {
    return raw(value) / 256;
  }
}

/** What the compiler calls for Fixed's methods, its longer operators and `Math`. Games never name it. */
@final
@unmanaged
export abstract class FixedSupport {
  toString(this: Fixed): string {
    return formatRaw(Fixed.raw(this));
  }

  toFixed(this: Fixed, digits: i32 = 0): string {
    return formatRawWithDigits(Fixed.raw(this), digits);
  }

  static join(first: usize, length: i32, separator: string): string {
    const parts = new Array<string>(length);
    for (let index = 0; index < length; index++) parts[index] = formatRaw(load<i32>(first + ((<usize>index) << 2)));
    return parts.join(separator);
  }

  static divide(dividend: Fixed, divisor: Fixed): Fixed {
    return Fixed.fromRaw(divideScaled(Fixed.raw(dividend), Fixed.raw(divisor)));
  }

  static divideLong(dividend: i64, divisor: i64): i64 {
    const fits = dividend == <i32>dividend && divisor == <i32>divisor && divisor != -1;
    return fits ? <i32>dividend / <i32>divisor : dividend / divisor;
  }

  /** `value * multiplier / 2 ** shift`, truncated toward zero, for a multiplier of 32 bits. */
  static scaleLong(value: i64, multiplier: u64, shift: i32): i64 {
    const magnitude = <u64>abs(value);
    const high = (magnitude >> 32) * <u32>multiplier;
    const low = <u64>(<u32>magnitude) * <u32>multiplier;
    const scaled = shift < 32 ? (high << (32 - shift)) + (low >> shift) : (high + (low >> 32)) >> (shift - 32);
    return value < 0 ? -(<i64>scaled) : <i64>scaled;
  }

  /** The Fixed that is nearest to a number of 256ths. */
  static saturate(steps: i64): Fixed {
    return Fixed.fromRaw(steps == <i32>steps ? <i32>steps : (<i32>(steps >> 63)) ^ i32.MAX_VALUE);
  }

  static power(base: Fixed, exponent: i32): Fixed {
    if (exponent == 2) return base * base;
    let result: Fixed = 1;
    for (let rest = <u32>abs(exponent); rest != 0; rest >>= 1) {
      if (rest & 1) result *= base;
      base *= base;
    }
    return exponent < 0 ? 1 / result : result;
  }

  static sqrt(value: Fixed): Fixed {
    return value > 0 ? Fixed.fromRaw(squareRootScaled(Fixed.raw(value), 4)) : 0;
  }

  static sqrtLong(steps: i64): Fixed {
    if (steps <= i32.MAX_VALUE) return steps > 0 ? FixedSupport.sqrt(Fixed.fromRaw(<i32>steps)) : 0;
    return steps >> 54 != 0 ? Fixed.MAX_VALUE : Fixed.fromRaw(squareRootLong(steps << 8));
  }

  /** Halves go to the even neighbour, as with the built-in of this name. */
  static nearest(value: Fixed): i32 {
    const rounded = Fixed.round(value);
    return (Fixed.raw(value) & 255) == 128 ? rounded & ~1 : rounded;
  }

  static sign(value: Fixed): i32 {
    return i32(value > 0) - i32(value < 0);
  }

  static abs(value: Fixed): Fixed {
    return value < 0 ? -value : value;
  }

  static min(first: Fixed, second: Fixed): Fixed {
    return first < second ? first : second;
  }

  static max(first: Fixed, second: Fixed): Fixed {
    return first > second ? first : second;
  }
}
