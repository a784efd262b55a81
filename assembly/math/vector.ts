import { QUARTER_TURN, SINE_BITS, atan2, phaseOf, preciseSine } from "./angles";
import { Fixed, FixedSupport } from "./fixed";
import { hypot } from "./scalars";

/** A position or a direction. Its methods change it in place and return it, so they chain and allocate nothing. */
export class Vector {
  constructor(
    public x: Fixed = 0,
    public y: Fixed = 0,
  ) {}

  /** The distance from 0, 0. */
  get length(): Fixed {
    return hypot(this.x, this.y);
  }

  /** Degrees clockwise from rightward, from -180 to 180. */
  get angle(): Fixed {
    return atan2(this.y, this.x);
  }

  /** Gives it both coordinates at once. */
  set(x: Fixed, y: Fixed): Vector {
    this.x = x;
    this.y = y;
    return this;
  }

  /** Points it at an angle in degrees, more precisely than `cos(degrees) * length` would. */
  setPolar(degrees: Fixed, length: Fixed): Vector {
    return this.set(length, 0).rotate(degrees);
  }

  /** Makes it equal to another. */
  copy(other: Vector): Vector {
    return this.set(other.x, other.y);
  }

  /** Moves it by another, such as a velocity. */
  add(other: Vector): Vector {
    return this.set(this.x + other.x, this.y + other.y);
  }

  /** Moves it back by another. */
  subtract(other: Vector): Vector {
    return this.set(this.x - other.x, this.y - other.y);
  }

  /** Multiplies both coordinates. */
  scale(factor: Fixed): Vector {
    return this.set(this.x * factor, this.y * factor);
  }

  /** Turns it clockwise on the screen. */
  rotate(degrees: Fixed): Vector {
    const phase = phaseOf(degrees);
    const sine = <i64>preciseSine(phase);
    const cosine = <i64>preciseSine(phase + QUARTER_TURN);
    const x = <i64>Fixed.raw(this.x);
    const y = <i64>Fixed.raw(this.y);
    return this.set(dropSineBits(x * cosine - y * sine), dropSineBits(x * sine + y * cosine));
  }

  /** Keeps its direction and gives it a length. A zero vector stays zero. */
  normalize(length: Fixed = 1): Vector {
    let x = Fixed.raw(this.x);
    let y = Fixed.raw(this.y);
    if ((x | y) == 0) return this;
    // At 15 bits, even a vector of a few sub-pixels has a precise length, and the quotients fit in 32.
    while ((<u32>(abs(x) | abs(y))) >> 15 != 0) {
      x /= 2;
      y /= 2;
    }
    while ((abs(x) | abs(y)) >> 14 == 0) {
      x <<= 1;
      y <<= 1;
    }
    const current = Fixed.raw(hypot(Fixed.fromRaw(x), Fixed.fromRaw(y)));
    const wanted = <i64>Fixed.raw(length);
    return this.set(
      dropSineBits(wanted * ((x << SINE_BITS) / current)),
      dropSineBits(wanted * ((y << SINE_BITS) / current)),
    );
  }

  /** The dot product: above 0 if the two point less than 90 degrees apart. It stops at the ends of `Fixed`'s range. */
  dot(other: Vector): Fixed {
    const across = <i64>Fixed.raw(this.x) * Fixed.raw(other.x);
    const down = <i64>Fixed.raw(this.y) * Fixed.raw(other.y);
    // Only four of the least Fixed overflow 64 bits.
    return across + down == i64.MIN_VALUE ? Fixed.MAX_VALUE : FixedSupport.saturate((across + down) / 256);
  }

  /** The length of the line between two positions. */
  distanceTo(other: Vector): Fixed {
    return hypot(other.x - this.x, other.y - this.y);
  }

  /** The direction in which another position lies, in degrees clockwise from rightward, from -180 to 180. */
  angleTo(other: Vector): Fixed {
    return atan2(other.y - this.y, other.x - this.x);
  }

  /** Whether another position is less than `distance` away. It is exact, and far quicker than `distanceTo`. */
  isNear(other: Vector, distance: Fixed): boolean {
    const reach = Fixed.raw(distance);
    const across = Fixed.raw(other.x - this.x);
    if (across >= reach || across <= -reach) return false;
    const down = Fixed.raw(other.y - this.y);
    if (down >= reach || down <= -reach) return false;
    return <i64>across * across + <i64>down * down < <i64>reach * reach;
  }

  /** Whether both coordinates are the same. `==` asks whether two are one object. */
  equals(other: Vector): boolean {
    return this.x == other.x && this.y == other.y;
  }

  /** Such as "(1.5, -2)". */
  toString(): string {
    return `(${this.x}, ${this.y})`;
  }
}

/** Rounds to nearest, so that repeated turns neither shrink nor drift one way. */
function dropSineBits(product: i64): Fixed {
  return Fixed.fromRaw(<i32>((product + (1 << (SINE_BITS - 1)) + (product >> 63)) >> SINE_BITS));
}
