import { Fixed } from "../../math/fixed";
import { clamp } from "../../math/scalars";

/** Pixels a frame. Without a least speed, the last pixel of a glide would come long after the rest. */
const SLOWEST_GLIDE: Fixed = 0.25;

/** One axis of a camera that has a dead zone or smoothing. */
export class Chase {
  /** Half of the dead zone. */
  slack: Fixed = 0;
  smoothing: Fixed = 0;
  private started: boolean = false;
  /** Where the camera will come to rest, and how far behind that it is. */
  private aim: Fixed = 0;
  private lag: Fixed = 0;
  private shown: Fixed = 0;

  /** Makes the next step centre the target at once. */
  restart(): void {
    this.started = false;
  }

  /** The whole pixel to show next. `centered` is the position that would centre the target. */
  step(current: Fixed, centered: Fixed, least: Fixed, most: Fixed): Fixed {
    if (!this.started || current != this.shown) {
      this.aim = this.started ? current : clamp(centered, least, most);
      this.lag = 0;
      this.shown = Fixed.floor(this.aim);
      this.started = true;
    }
    const aim = clamp(clamp(this.aim, centered - this.slack, centered + this.slack), least, most);
    const behind = this.lag + aim - this.aim;
    const kept = max(min(abs(behind) * this.smoothing, abs(behind) - SLOWEST_GLIDE), 0);
    this.lag = behind < 0 ? -kept : kept;
    this.aim = aim;
    // Rounding the lag, not the position, keeps a steady target on one pixel of the screen. Never backing away from the
    // aim keeps the scenery from trembling instead.
    const rest: Fixed = Fixed.floor(aim);
    this.shown = clamp(rest - Fixed.round(this.lag), min(this.shown, rest), max(this.shown, rest));
    return this.shown;
  }
}

/** A shake that dies away. Its offsets come in opposite pairs, so a game that adds to `camera.x` meanwhile gets no drift. */
export class Shake {
  x: i32 = 0;
  y: i32 = 0;
  private strength: i32 = 0;
  private pairs: i32 = 0;
  private framesLeft: i32 = 0;
  /** The last offset by itself. */
  private pairX: i32 = 0;
  private pairY: i32 = 0;
  /** The unpaired offset of a shake that was cut short. */
  private owedX: i32 = 0;
  private owedY: i32 = 0;

  /** A weaker shake does not cut a stronger one short. */
  start(strength: i32, frames: i32): void {
    if (frames <= 0 || strength < this.reach) return;
    if (this.framesLeft & 1) {
      this.owedX = this.pairX;
      this.owedY = this.pairY;
    }
    this.strength = strength;
    this.pairs = (frames + 1) >> 1;
    this.framesLeft = this.pairs * 2;
  }

  step(): void {
    const reach = this.reach;
    const sign = this.framesLeft & 1 ? -1 : 1;
    // The direction turns from pair to pair, so that the picture does not just flicker between two places.
    const turn = ((this.framesLeft + 1) >> 1) & 3;
    this.x = sign * (turn == 1 ? reach >> 1 : turn == 2 ? -(reach >> 1) : reach);
    this.y = sign * (turn == 0 ? reach >> 1 : turn == 3 ? -reach : reach);
    this.pairX = this.x;
    this.pairY = this.y;
    this.x -= this.owedX;
    this.y -= this.owedY;
    this.owedX = this.owedY = 0;
    if (this.framesLeft > 0) this.framesLeft--;
  }

  private get reach(): i32 {
    if (this.framesLeft == 0) return 0;
    return (this.strength * ((this.framesLeft + 1) >> 1) + this.pairs - 1) / this.pairs;
  }
}
