// The integer routines under Fixed. The ARM7 has no divider and cannot count leading zeros.

/** `dividend * 256 / divisor`, truncated toward zero, without a 64-bit division. */
export function divideScaled(dividend: i32, divisor: i32): i32 {
  const numerator = <u32>abs(dividend);
  const denominator = <u32>abs(divisor);
  let quotient: u32;
  if (numerator >> 24 == 0) {
    quotient = (numerator << 8) / denominator;
  } else {
    quotient = numerator / denominator;
    let remainder = numerator - quotient * denominator;
    for (let bit = 0; bit < 8; bit++) {
      quotient <<= 1;
      remainder <<= 1;
      if (remainder >= denominator) {
        remainder -= denominator;
        quotient++;
      }
    }
  }
  return (dividend ^ divisor) < 0 ? -(<i32>quotient) : <i32>quotient;
}

/** The square root of `value`, rounded down, with `fractionBits` (at most 13) bits after the point. */
export function squareRootScaled(value: u32, fractionBits: i32): u32 {
  let steps = 16 + fractionBits;
  if (value >> 16 == 0) {
    value <<= 16;
    steps -= 8;
  }
  if (value >> 24 == 0) {
    value <<= 8;
    steps -= 4;
  }
  // Long-hand: each step brings down two bits and decides one bit of the root.
  let root: u32 = 0;
  let remainder: u32 = 0;
  do {
    remainder = (remainder << 2) | (value >> 30);
    value <<= 2;
    const trial = (root << 2) | 1;
    root <<= 1;
    if (remainder >= trial) {
      remainder -= trial;
      root++;
    }
  } while (--steps != 0);
  return root;
}

/** The square root of a number below 2^62, rounded down. */
export function squareRootLong(value: u64): u32 {
  let root: u64 = 0;
  for (let bit: u64 = 1 << 60; bit != 0; bit >>= 2) {
    const trial = root + bit;
    root >>= 1;
    if (value >= trial) {
      value -= trial;
      root += bit;
    }
  }
  return <u32>root;
}
