import { SCREEN_HEIGHT } from "../../hardware/display";
import { SINE_BITS, phaseOf, preciseSine } from "../../math/angles";
import { Fixed } from "../../math/fixed";
import { uses } from "../features";

/** A number for each of the screen's 160 lines, at first 0: a shift or an edge in pixels, or a colour as 0xRRGGBB. */
export class Scanlines {
  /** @internal */
  readonly values: StaticArray<i32> = new StaticArray<i32>(SCREEN_HEIGHT);

  constructor() {
    uses.scanlines = true;
    uses.effects = true;
  }

  /** The value for a line, from 0 at the top to 159. */
  get(line: i32): i32 {
    return this.values[line];
  }

  /** Gives one line its value. */
  set(line: i32, value: i32): void {
    this.values[line] = value;
  }

  /** Gives one value to the lines from `top` up to but not including `bottom`. Either may be off screen. */
  fill(value: i32, top: i32 = 0, bottom: i32 = SCREEN_HEIGHT): void {
    this.values.fill(value, max(top, 0), max(bottom, 0));
  }

  /** A sine wave that reaches `amplitude` to each side and repeats after `length` lines. It starts at `angle` degrees. */
  wave(amplitude: Fixed, length: i32, angle: Fixed, top: i32 = 0, bottom: i32 = SCREEN_HEIGHT): void {
    if (length < 1) throw new RangeError("A wave must be at least 1 line long");
    const step = u32.MAX_VALUE / <u32>length;
    const start = phaseOf(angle);
    const reach = Fixed.raw(amplitude);
    for (let line = max(top, 0), end = min(bottom, SCREEN_HEIGHT); line < end; line++) {
      const sine = preciseSine(start + step * <u32>(line - top)) >> 3;
      unchecked((this.values[line] = (sine * reach + (1 << (SINE_BITS + 4))) >> (SINE_BITS + 5)));
    }
  }

  /** Colours that go evenly from `first` at line `top` to `last` at the line before `bottom`. */
  gradient(first: u32, last: u32, top: i32 = 0, bottom: i32 = SCREEN_HEIGHT): void {
    const step = 65536 / max(bottom - top - 1, 1);
    for (let line = max(top, 0), end = min(bottom, SCREEN_HEIGHT); line < end; line++) {
      const weight = (<u32>((line - top) * step + 128)) >> 8;
      const redBlue = (first & 0xff00ff) * (256 - weight) + (last & 0xff00ff) * weight;
      const green = (first & 0xff00) * (256 - weight) + (last & 0xff00) * weight;
      unchecked((this.values[line] = ((redBlue & 0xff00ff00) | (green & 0xff0000)) >> 8));
    }
  }
}
