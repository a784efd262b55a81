import { List } from "./list";
import { ColorsUsed, Palette } from "./palette";

/** Anything that `screen.sprite` can draw: a `SpriteFrame`, an `Animation` or a whole `SpriteSheet`. */
@unmanaged
export class Sprite {
  /** Frames (60ths of a second) that one pass lasts: 0 in a `SpriteFrame`, at least 1 in any other. */
  readonly duration!: i32;

  /** The picture to show `time` video frames after the start. */
  frameAt(time: i32): SpriteFrame {
    const duration = this.duration;
    if (duration == 0) return changetype<SpriteFrame>(this);
    const animation = changetype<Animation>(this);
    if (time >= duration) time = animation.loops ? <i32>(<u32>time % <u32>duration) : duration - 1;
    return changetype<SpriteFrame>(stepAt(animation.timeline, time));
  }
}

// Layout: the fields, then `partCount` `SpritePart`s in place.
/** One picture, of any size. */
@unmanaged
export class SpriteFrame extends Sprite {
  /** @internal The tiles of every part, part after part, each part's row by row. 0 if there are none, odd if compressed. */
  readonly tiles!: usize;
  /** @internal Frames of one sheet may have different palettes. */
  readonly palette!: Palette;
  /** @internal The size of `tiles` in units of 32 bytes, so an 8-bit tile counts twice. At most 1024. */
  readonly tileUnits!: u16;
  /** @internal At most 128; 0 for a frame that is wholly transparent. */
  readonly partCount!: u16;
  private readonly _width!: u16;
  private readonly _height!: u16;
  private readonly _originX!: i16;
  private readonly _originY!: i16;
  /** @internal */
  readonly colorsUsed!: ColorsUsed;

  /** Pixels. Flipping mirrors the picture within this width and height. */
  get width(): i32 {
    return this._width;
  }

  /** Pixels. */
  get height(): i32 {
    return this._height;
  }

  /** The point that lands on the position drawn at, in pixels from the frame's left edge, flipped or not. */
  get originX(): i32 {
    return this._originX;
  }

  /** Likewise, from the top edge. */
  get originY(): i32 {
    return this._originY;
  }

  /** @internal */
  partAt(index: i32): SpritePart {
    return changetype<SpritePart>(changetype<usize>(this) + offsetof<SpriteFrame>() + index * offsetof<SpritePart>());
  }
}

/** One hardware sprite of a frame. Parts may leave transparent areas uncovered, and may overhang the frame. */
@unmanaged
export class SpritePart {
  /** Attributes 0 and 1 at position zero: `is8Bit << 13 | shape << 14 | size << 30`. */
  readonly attributes!: u32;
  /** Pixels from the frame's left edge; the origin plays no part. */
  readonly x!: i16;
  /** Pixels from the frame's top edge. */
  readonly y!: i16;
  /** Pixels, as shape and size imply. */
  readonly width!: u8;
  readonly height!: u8;
  /** Where the part starts in the frame's `tiles`, in units of 32 bytes. */
  readonly firstUnit!: u16;
  /** Pixels from its middle to the furthest that is not transparent, rounded up. */
  readonly radius!: i32;
}

/** Frames in order, each shown for its own time. */
@unmanaged
export class Animation extends Sprite {
  /**
   * @internal The address of the steps, two words each: the time at which the step ends, then its `SpriteFrame`'s
   * address. Times are video frames from the start; they rise, and the last is `duration`. Reverse, ping-pong and
   * counted repeats are written out as steps.
   */
  readonly timeline!: usize;
  /** Whether it starts again at the end, or stays on its last frame. */
  readonly loops!: boolean;
}

// A generated subclass adds an `Animation` address for each named animation.
/** A sprite file. As an animation it plays all its frames in order. */
@unmanaged
export class SpriteSheet extends Animation {
  /** At least one. */
  readonly frames!: List<SpriteFrame>;
}

/** The address that a timeline holds for `time`, which is less than its duration. */
export function stepAt(timeline: usize, time: i32): usize {
  while (load<i32>(timeline) <= time) timeline += 8;
  return load<usize>(timeline, 4);
}
