import { crash } from "../../hardware/runtime";
import { Fixed } from "../../math/fixed";
import { divideScaled } from "../../math/integer";

/** The low 32 bits of a number's whole part, as JavaScript's bit operators take it. */
export function toInt32(value: f64): i32 {
  const bits = reinterpret<u64>(value);
  const shift = (i32(bits >> 52) & 0x7ff) - 1075;
  if (shift >= 32 || shift < -52) return 0;
  const mantissa = (bits & 0xfffffffffffff) | 0x10000000000000;
  const low = i32(shift >= 0 ? mantissa << shift : mantissa >> -shift);
  return <i64>bits < 0 ? -low : low;
}

/** Whether an i32 can stand for it, which none can for -0. */
export function isInt32(value: f64): boolean {
  return reinterpret<u64>(f64(i32(value))) == reinterpret<u64>(value);
}

/** For code that has to allow for a Fixed, and seldom meets one. The compiler then still expects whole numbers. */
export function floatOfFixed(value: Fixed): f64 {
  return value;
}

/** A float where an integer is needed. One that is too large wraps, as an integer would. */
export function whole(value: f64): i32 {
  const small = i32(value);
  return f64(small) == value ? small : i32(wholeLong(value));
}

export function wholeLong(value: f64): i64 {
  if (!isFinite(value) || trunc(value) != value) refuseFraction(value);
  return value >= 9223372036854775808.0 ? i64(u64(value)) : i64(value);
}

/** A rounded float that must keep its value as an integer. */
export function wholeInRange(value: f64): i32 {
  const small = i32(value);
  if (f64(small) != value)
    crash("A rounded number does not fit in an i32. Declare what it comes from as number", 0, 0, 0);
  return small;
}

function refuseFraction(value: f64): void {
  if (!isFinite(value)) crash("A whole number is needed, but this is NaN or infinite", 0, 0, 0);
  const below = i32(floor(value));
  crash("A whole number is needed, but this is between %d and %d. Round it with Math.floor", below, below + 1, 0);
}

export function failAbsent(key: string): void {
  throw new RangeError(`This value has no "${key}"`);
}

export function floorDivide(dividend: i32, divisor: i32): i32 {
  const quotient = dividend / divisor;
  return quotient - i32((dividend ^ divisor) < 0 && quotient * divisor != dividend);
}

export function ceilDivide(dividend: i32, divisor: i32): i32 {
  const quotient = dividend / divisor;
  return quotient + i32((dividend ^ divisor) >= 0 && quotient * divisor != dividend);
}

/** Halves go up, as with `Math.round`. */
export function roundDivide(dividend: i32, divisor: i32): i32 {
  const quotient = floorDivide(dividend, divisor);
  return quotient + i32(<u32>abs(dividend - quotient * divisor) * 2 >= <u32>abs(divisor));
}

/** The quotient of two integers, though the dividend itself may be too large for a Fixed. */
export function ratio(dividend: i32, divisor: i32): Fixed {
  return Fixed.fromRaw((dividend << 8) >> 8 == dividend ? (dividend << 8) / divisor : divideScaled(dividend, divisor));
}

/** The bits of the float in a field or an element, given its eight bytes. The compiler may hold it another way. */
export function floatBitsOf(stored: u64): u64 {
  return stored;
}

/** What a Uint8ClampedArray stores. */
export function clampedByte(value: f64): i32 {
  return value > 0 ? i32(nearest(min<f64>(value, 255))) : 0;
}
