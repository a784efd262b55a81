const MOST_DIGITS = 10;
/** With the sign. */
export const NUMERAL_UNITS = MOST_DIGITS + 1;
const ZERO = 48;
const MINUS = 45;

export function endOf(numeral: StaticArray<u16>): usize {
  return changetype<usize>(numeral) + NUMERAL_UNITS * 2;
}

/** Writes a whole number at the end of `numeral`, with zeros in front up to `digits`, and returns where it starts. */
export function writeNumeral(numeral: StaticArray<u16>, value: i64, digits: i32): usize {
  let start = endOf(numeral);
  let rest = <u32>(value < 0 ? -value : value);
  digits = min(digits, MOST_DIGITS);
  do {
    const tens = rest / 10;
    store<u16>((start -= 2), ZERO + rest - tens * 10);
    rest = tens;
  } while (--digits > 0 || rest != 0);
  if (value < 0) store<u16>((start -= 2), MINUS);
  return start;
}
