// The exact decimal digits of a float, by long division of two large integers.

/** A whole number in 16-bit pieces, lowest first. */
class Large {
  private readonly pieces: StaticArray<u16>;

  constructor(size: i32, value: u64) {
    const pieces = new StaticArray<u16>(size);
    for (let index = 0; index < 4; index++) pieces[index] = u16(value >> (16 * index));
    this.pieces = pieces;
  }

  /** `factor` is at most 65,536. */
  multiply(factor: u32): void {
    const pieces = this.pieces;
    let carry: u32 = 0;
    for (let index = 0; index < pieces.length; index++) {
      carry += u32(pieces[index]) * factor;
      pieces[index] = u16(carry);
      carry >>= 16;
    }
  }

  double(times: i32): void {
    for (; times > 0; times -= 16) this.multiply(1 << min(times, 16));
  }

  subtract(other: Large): void {
    const pieces = this.pieces;
    let carry = 0;
    for (let index = 0; index < pieces.length; index++) {
      carry += i32(pieces[index]) - i32(other.pieces[index]);
      pieces[index] = u16(carry);
      carry >>= 16;
    }
  }

  /** The sign of this, plus `times` the `extra`, less `other`. */
  compare(other: Large, extra: Large = this, times: i32 = 0): i32 {
    let carry = 0;
    let differs = 0;
    for (let index = 0; index < this.pieces.length; index++) {
      carry += i32(this.pieces[index]) + i32(extra.pieces[index]) * times - i32(other.pieces[index]);
      differs |= carry & 0xffff;
      carry >>= 16;
    }
    return carry != 0 ? carry : i32(differs != 0);
  }
}

/** A positive, finite float as 0.digits times ten to the power of `point`. Ask it for digits once. */
export class Decimal {
  point: i32 = 0;

  /** What is left of the value is `rest / scale`. Half the gap to the float below is `margin / scale`. */
  private readonly rest: Large;
  private readonly scale: Large;
  private readonly margin: Large;
  /** The gap above a power of two is twice the gap below. */
  private readonly marginsAbove: i32;
  /** A number midway between two floats is read as the even one. */
  private readonly ownsMidpoints: boolean;

  constructor(value: f64) {
    const bits = reinterpret<u64>(value);
    const biased = i32(bits >> 52);
    const mantissa = (bits & 0xfffffffffffff) | (biased > 0 ? 0x10000000000000 : 0);
    const exponent = max(biased, 1) - 1075 - 2;
    const size = (max(exponent + 56, max(-exponent, 56)) + 24) >> 4;
    const isPowerOfTwo = mantissa == 0x10000000000000 && biased > 1;
    this.rest = new Large(size, mantissa << 2);
    this.scale = new Large(size, 1);
    this.margin = new Large(size, isPowerOfTwo ? 1 : 2);
    this.marginsAbove = isPowerOfTwo ? 2 : 1;
    this.ownsMidpoints = (mantissa & 1) == 0;
    this.rest.double(exponent);
    this.margin.double(exponent);
    this.scale.double(-exponent);
    for (; this.rest.compare(this.scale, this.rest, 9) < 0; this.point--) this.shift();
    for (; this.rest.compare(this.scale) >= 0; this.point++) this.scale.multiply(10);
  }

  /** The fewest digits that read back as the same float. */
  shortest(): string {
    const digits: i32[] = [];
    const tie = i32(this.ownsMidpoints);
    while (true) {
      digits.push(this.nextDigit());
      const canStop = this.rest.compare(this.margin) < tie;
      const canRaise = this.rest.compare(this.scale, this.margin, this.marginsAbove) > -tie;
      if (!canStop && !canRaise) continue;
      const half = this.rest.compare(this.scale, this.rest, 1);
      const isNearerAbove = half > 0 || (half == 0 && (digits[digits.length - 1] & 1) != 0);
      if (canRaise && (!canStop || isNearerAbove)) this.raise(digits);
      while (digits[digits.length - 1] == 0) digits.pop();
      return digits.join("");
    }
  }

  /** `count` digits with halves rounded up, and one more if that carries past the first. */
  rounded(count: i32): string {
    const digits: i32[] = [];
    while (digits.length < count) digits.push(this.nextDigit());
    if (count >= 0 && this.rest.compare(this.scale, this.rest, 1) >= 0) this.raise(digits);
    return digits.join("");
  }

  private shift(): void {
    this.rest.multiply(10);
    this.margin.multiply(10);
  }

  private nextDigit(): i32 {
    this.shift();
    let digit = 0;
    for (; this.rest.compare(this.scale) >= 0; digit++) this.rest.subtract(this.scale);
    return digit;
  }

  private raise(digits: i32[]): void {
    for (let index = digits.length - 1; index >= 0; index--) {
      if (++digits[index] < 10) return;
      digits[index] = 0;
    }
    digits.unshift(1);
    this.point++;
  }
}
