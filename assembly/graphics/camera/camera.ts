import { SCREEN_HEIGHT, SCREEN_WIDTH } from "../../hardware/display";
import { Fixed } from "../../math/fixed";
import { Rectangle } from "../../math/rectangle";
import { clamp } from "../../math/scalars";
import { Chase, Shake } from "./camera-motion";
import { TileMap } from "../layers/tile-map";

/** Until a game sets these, the compiler leaves out the code that they guard. */
let usesBounds = false;
let usesChase = false;
let usesShake = false;

/** The part of the world that is on screen. */
export class Camera {
  private left: Fixed = 0;
  private top: Fixed = 0;
  private least: Fixed = Fixed.MIN_VALUE;
  private mostLeft: Fixed = Fixed.MAX_VALUE;
  private mostTop: Fixed = Fixed.MAX_VALUE;
  /** How far the top bound is below `least`. */
  private topInset: Fixed = 0;
  private chaseX: Chase | null = null;
  private chaseY: Chase | null = null;
  private shaking: Shake | null = null;
  /** The part of `left` and `top` that is shake. */
  private shakeX: Fixed = 0;
  private shakeY: Fixed = 0;

  /** A camera at 0, 0 that never shows anything beyond the edges of `map`. Without a map it goes anywhere. */
  constructor(map: TileMap | null = null) {
    if (map) {
      this.least = 0;
      this.mostLeft = max(map.width - SCREEN_WIDTH, 0);
      this.mostTop = max(map.height - SCREEN_HEIGHT, 0);
    }
  }

  /** The screen's left edge in the world, in pixels. It stops at the map's bounds. */
  get x(): Fixed {
    return this.left;
  }

  set x(value: Fixed) {
    this.left = clamp(value, this.least, this.mostLeft);
    if (usesShake) this.shakeX = 0;
  }

  /** The screen's top edge in the world, in pixels. It stops at the map's bounds. */
  get y(): Fixed {
    return this.top;
  }

  set y(value: Fixed) {
    this.top = clamp(value, this.leastTop, this.mostTop);
    if (usesShake) this.shakeY = 0;
  }

  /** The part of its lag that `follow` keeps each frame: 0 follows at once, and 0.9 glides slowly. It must be under 1. */
  get smoothing(): Fixed {
    return this.chaseX ? this.chaseX!.smoothing : 0;
  }

  set smoothing(value: Fixed) {
    if (value < 0 || value >= 1) throw new RangeError("A camera's smoothing must be at least 0 and less than 1");
    this.startChasing();
    this.chaseX!.smoothing = value;
    this.chaseY!.smoothing = value;
  }

  /** Lets the target's middle roam a box of this many pixels, in the middle of the screen, without moving the camera. */
  setDeadZone(width: Fixed, height: Fixed): void {
    if (width < 0 || height < 0) throw new RangeError("A camera's dead zone cannot have a negative size");
    this.startChasing();
    this.chaseX!.slack = Fixed.floor(width) >> 1;
    this.chaseY!.slack = Fixed.floor(height) >> 1;
  }

  /** Keeps the screen inside a part of the world, in pixels. One smaller than the screen sits at its top left. */
  setBounds(x: Fixed, y: Fixed, width: Fixed, height: Fixed): void {
    usesBounds = true;
    this.least = x;
    this.topInset = y - x;
    this.mostLeft = x + max(width - SCREEN_WIDTH, 0);
    this.mostTop = y + max(height - SCREEN_HEIGHT, 0);
    // A camera with smoothing glides into its new bounds instead.
    if (this.smoothing > 0) return;
    this.x = this.left - this.shakeX;
    this.y = this.top - this.shakeY;
  }

  /** Whether any part of a box is on screen, or within `margin` pixels of it. */
  sees(box: Rectangle, margin: Fixed = 0): boolean {
    const left = this.left - margin;
    if (box.right <= left || box.x >= left + (SCREEN_WIDTH + 2 * margin)) return false;
    const top = this.top - margin;
    return box.bottom > top && box.y < top + (SCREEN_HEIGHT + 2 * margin);
  }

  /**
   * Moves toward putting `target` in the middle of the screen, within the bounds. Call it once a frame. It looks
   * `aheadX` pixels to the right of the target and `aheadY` below it, each rounded to a whole pixel.
   */
  follow(target: Rectangle, aheadX: Fixed = 0, aheadY: Fixed = 0): void {
    const offsetX = ((Fixed.floor(target.width) - SCREEN_WIDTH) >> 1) + Fixed.round(aheadX);
    const offsetY = ((Fixed.floor(target.height) - SCREEN_HEIGHT) >> 1) + Fixed.round(aheadY);
    if (usesChase && this.chaseX) {
      this.left = this.chaseX!.step(this.left - this.shakeX, target.x + offsetX, this.least, this.mostLeft);
      this.top = this.chaseY!.step(this.top - this.shakeY, target.y + offsetY, this.leastTop, this.mostTop);
      this.shakeX = 0;
      this.shakeY = 0;
    } else {
      // Rounding as sprites do keeps the target still on screen, whatever its size and sub-pixel position.
      this.x = Fixed.floor(target.x) + offsetX;
      this.y = Fixed.floor(target.y) + offsetY;
    }
    this.update();
  }

  /** Like `follow`, but at once, whatever the dead zone and smoothing. */
  jumpTo(target: Rectangle, aheadX: Fixed = 0, aheadY: Fixed = 0): void {
    if (this.chaseX) {
      this.chaseX!.restart();
      this.chaseY!.restart();
    }
    this.follow(target, aheadX, aheadY);
  }

  /** Shakes by up to `strength` pixels each way, dying away over `frames` calls of `follow` or `update`. */
  shake(strength: i32, frames: i32): void {
    usesShake = true;
    if (!this.shaking) this.shaking = new Shake();
    this.shaking!.start(strength, frames);
  }

  /** Advances a shake by one frame. `follow` does so too, so this is only for a camera that follows nothing. */
  update(): void {
    const shake = this.shaking;
    if (!usesShake || !shake) return;
    shake.step();
    const left = this.left - this.shakeX;
    const top = this.top - this.shakeY;
    this.left = shaken(left, shake.x, this.least, this.mostLeft);
    this.top = shaken(top, shake.y, this.leastTop, this.mostTop);
    this.shakeX = this.left - left;
    this.shakeY = this.top - top;
  }

  private get leastTop(): Fixed {
    return usesBounds ? this.least + this.topInset : this.least;
  }

  private startChasing(): void {
    usesChase = true;
    if (this.chaseX) return;
    this.chaseX = new Chase();
    this.chaseY = new Chase();
  }
}

/** A shake stays within the bounds, unless they leave it no room at all. */
function shaken(position: Fixed, offset: i32, least: Fixed, most: Fixed): Fixed {
  return least == most ? position + offset : clamp(position + offset, min(least, position), max(most, position));
}
