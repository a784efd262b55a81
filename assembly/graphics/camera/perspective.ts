import { SCREEN_WIDTH } from "../../hardware/display";
import { QUARTER_TURN, SINE_BITS, phaseOf, preciseSine } from "../../math/angles";
import { Fixed } from "../../math/fixed";
import { roundedProduct } from "../transform";

/** Nearer than this many pixels, things are too large to place. */
const NEAREST: Fixed = 1;

/** An eye above a map, from which `screen.floor` shows it. */
export class Perspective {
  /** The place on the map that the eye is over, in pixels from its left. */
  x: Fixed = 0;
  /** In pixels from its top. */
  y: Fixed = 0;
  /** Pixels above the map. */
  height: Fixed = 24;
  /** The way that it faces on the map, in degrees: 0 is to the right and 90 is down. */
  angle: Fixed = 0;
  /** The line of the screen at which the floor starts, from -160 to 160. */
  horizon: i32 = 48;
  /** The distance in pixels at which things have their own size. Less gives a wider view. */
  focalLength: i32 = 160;

  /** From the last `project`: the column of the screen. */
  screenX: i32 = 0;
  /** From the last `project`: the line of the screen. */
  screenY: i32 = 0;
  /** From the last `project`: how many times its size a thing is there. */
  scale: Fixed = 1;
  /** From the last `project`: the pixels ahead of the eye. */
  distance: Fixed = 0;

  /** Works out where a place on the map is seen, to stand a sprite there. It is false if that is not ahead of the eye. */
  project(x: Fixed, y: Fixed): boolean {
    const phase = phaseOf(this.angle);
    const sine = preciseSine(phase);
    const cosine = preciseSine(phase + QUARTER_TURN);
    const across = Fixed.raw(x - this.x);
    const down = Fixed.raw(y - this.y);
    const ahead = roundedProduct(across, cosine, SINE_BITS) + roundedProduct(down, sine, SINE_BITS);
    if (ahead < Fixed.raw(NEAREST)) return false;
    const aside = roundedProduct(down, cosine, SINE_BITS) - roundedProduct(across, sine, SINE_BITS);
    // With 12 bits after the point.
    const scale = (this.focalLength << 20) / ahead;
    this.screenX = SCREEN_WIDTH / 2 + roundedProduct(aside, scale, 20);
    this.screenY = this.horizon + roundedProduct(Fixed.raw(this.height), scale, 20);
    this.scale = Fixed.fromRaw(scale >> 4);
    this.distance = Fixed.fromRaw(ahead);
    return true;
  }
}
