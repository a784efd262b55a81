import { QUARTER_TURN, SINE_BITS, phaseOf, preciseSine } from "../math/angles";
import { Fixed } from "../math/fixed";
import { Style } from "./style";

/** In 256ths. It keeps the size of a box within 32 bits. */
const LARGEST_SCALE = 32 * 256;

/** A turn and a scaling, with the inverse matrix by which the console gets from the screen back to the art. */
export class Transform {
  /** Times 32768. */
  sine: i32 = 0;
  cosine: i32 = 1 << SINE_BITS;
  /** In 256ths. */
  scaleX: i32 = 256;
  scaleY: i32 = 256;
  /** Steps in the art, in 256ths: `a` and `c` for a pixel to the right on screen, `b` and `d` for a pixel down. */
  a: i32 = 256;
  b: i32 = 0;
  c: i32 = 0;
  d: i32 = 256;
  private angle: Fixed = 0;
  /** How far a pixel across the art and a pixel down it go, either way, across the screen and down it. Times 65536. */
  private acrossX: i32 = 65536;
  private downX: i32 = 0;
  private acrossY: i32 = 0;
  private downY: i32 = 65536;

  /** The matrix as the console holds it. */
  get firstWord(): u32 {
    return (this.a & 0xffff) | (this.b << 16);
  }

  get secondWord(): u32 {
    return (this.c & 0xffff) | (this.d << 16);
  }

  /**
   * Takes on a visible style's turn and scales. Each sign is -1 to mirror the art, or 1.
   * @usual
   */
  follow(style: Style, signX: i32, signY: i32): void {
    const scaleX = Fixed.raw(style.scaleX) * signX;
    const scaleY = Fixed.raw(style.scaleY) * signY;
    if (style.angle == this.angle && scaleX == this.scaleX && scaleY == this.scaleY) return;
    const phase = phaseOf(style.angle);
    this.angle = style.angle;
    this.sine = preciseSine(phase);
    this.cosine = preciseSine(phase + QUARTER_TURN);
    this.scaleX = scaleX;
    this.scaleY = scaleY;
    const stepX = (1 << 23) / scaleX;
    const stepY = scaleY == scaleX ? stepX : (1 << 23) / scaleY;
    this.a = stepAlong(this.cosine, stepX);
    this.b = stepAlong(this.sine, stepX);
    this.c = stepAlong(-this.sine, stepY);
    this.d = stepAlong(this.cosine, stepY);
    const across = min(abs(scaleX), LARGEST_SCALE);
    const down = min(abs(scaleY), LARGEST_SCALE);
    const sine = (abs(this.sine) + 63) >> 7;
    const cosine = (abs(this.cosine) + 63) >> 7;
    this.acrossX = across * cosine;
    this.downX = down * sine;
    this.acrossY = across * sine;
    this.downY = down * cosine;
  }

  /** Half the width of the upright box round some art, once it is turned and scaled. */
  reachX(width: i32, height: i32): i32 {
    return (this.acrossX * width + this.downX * height + 0x1ffff) >> 17;
  }

  reachY(width: i32, height: i32): i32 {
    return (this.acrossY * width + this.downY * height + 0x1ffff) >> 17;
  }

  /** The furthest that a length in the art can reach. */
  reachOf(length: i32): i32 {
    return (min(max(abs(this.scaleX), abs(this.scaleY)), LARGEST_SCALE) * length + 255) >> 8;
  }

  /** Where the turn alone takes a point, in its own units. */
  turnedX(x: i32, y: i32): i32 {
    return roundedProduct(x, this.cosine, SINE_BITS) - roundedProduct(y, this.sine, SINE_BITS);
  }

  turnedY(x: i32, y: i32): i32 {
    return roundedProduct(x, this.sine, SINE_BITS) + roundedProduct(y, this.cosine, SINE_BITS);
  }
}

/**
 * A product of 64 bits is a slow call in code that runs from ROM, and only art at half size or less needs one.
 * @inline
 */
function stepAlong(ratio: i32, step: i32): i32 {
  return abs(step) < 65_000 ? (ratio * step + (1 << 21)) >> 22 : roundedProduct(ratio, step, 22);
}

/** A product with its lowest `bits` bits rounded away. */
export function roundedProduct(first: i32, second: i32, bits: i32): i32 {
  return <i32>((<i64>first * second + (1 << (bits - 1))) >> bits);
}

/** Of the latest draw. Draws in a row often have the same, which is then worked out once. */
export const transform = new Transform();
