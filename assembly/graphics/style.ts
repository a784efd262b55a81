import { Fixed } from "../math/fixed";
import { Colors } from "./palettes/colors";
import { Priority } from "./priority";
import { Scanlines } from "./effects/scanlines";
import { uses } from "./features";
import { Region } from "./effects/windows";

/**
 * How a sprite or a map is drawn. Make one before the game's loop, set its fields and pass it to `screen.sprite` or
 * `screen.map`. It is read by that call, so one style can be changed and used again in the same picture.
 */
export class Style {
  /** Degrees clockwise. A sprite turns about its origin if it has one, or else its middle; a map about the screen's. */
  angle: Fixed = 0;
  /** How many times wider it is drawn, before it is turned. */
  scaleX: Fixed = 1;
  /** How many times taller. */
  scaleY: Fixed = 1;
  /** Which layers and sprites it is in front of. */
  priority: Priority = Priority.Middle;
  /**
   * Of sprites with one priority, greater is in front: from -32,767 to 32,767, rounded down. Give it a y for a view from
   * above.
   */
  depth: Fixed = 0;
  /** Whether a sprite is the last to flicker when a picture has more than the console can show. */
  important: boolean = false;
  /** From 0 to 1, in sixteenths. One picture has one opacity besides those two, which others then share. */
  opacity: Fixed = 1;
  /** Whether it adds its light, times `opacity`, to what is behind it. */
  glows: boolean = false;
  /** The size of the blocks that it is drawn in, from 1 to 16 pixels. */
  mosaic: i32 = 1;
  /** Changes to its colours. */
  colors: Colors | null = null;
  /** The side of the picture's windows on which a map shows. Sprites follow `effects.clipSprites`. */
  region: Region = Region.Everywhere;
  /** The pixels by which each line of a map moves to the right. They are read at the commit. */
  shifts: Scanlines | null = null;

  constructor() {
    uses.styles = true;
    uses.effects = true;
  }

  /** Both scales at once. It reads as `scaleX`. */
  get scale(): Fixed {
    return this.scaleX;
  }

  set scale(value: Fixed) {
    this.scaleX = this.scaleY = value;
  }

  /** @internal */
  get isTransformed(): boolean {
    return this.angle != 0 || this.scaleX != 1 || this.scaleY != 1;
  }

  /** @internal Too faint or too small to show. The console cannot shrink anything more than 128 times. */
  get isInvisible(): boolean {
    return Fixed.raw(this.opacity) < 8 || abs(Fixed.raw(this.scaleX)) < 3 || abs(Fixed.raw(this.scaleY)) < 3;
  }
}
