import { crash } from "../hardware/runtime";
import { SpriteFrame, SpriteSheet } from "./sprite";

/**
 * A named rectangle that an artist marked on a sprite, such as a hit box or one picture of an atlas. It may differ from
 * frame to frame. Drawn, it shows what lies inside it.
 */
@unmanaged
export class Slice extends SpriteSheet {
  /** For each of the whole sprite's frames, its address and that of a `SliceBox`; then 0. */
  private readonly boxes!: usize;

  /** The rectangle in a frame of the same sprite, such as `hero.frames[2]` or `hero.attack.frameAt(time)`. */
  @inline
  at(frame: SpriteFrame): SliceBox {
    return boxIn(this.boxes, frame);
  }
}

function boxIn(entry: usize, frame: SpriteFrame): SliceBox {
  for (; load<usize>(entry) != changetype<usize>(frame); entry += 8) {
    if (!load<usize>(entry)) crash("The frame and the slice belong to different sprites", 0, 0, 0);
  }
  return load<SliceBox>(entry, 4);
}

/** A slice in one frame, in pixels. Its size is 0 in a frame that lacks it. */
@unmanaged
export class SliceBox {
  /** From the frame's left edge. */
  readonly x!: i32;
  /** From the frame's top edge. */
  readonly y!: i32;
  readonly width!: i32;
  readonly height!: i32;
  /** From the slice's top-left corner; 0 if it has no pivot. */
  readonly pivotX!: i32;
  readonly pivotY!: i32;
  /** The middle of a nine-slice, from the slice's top-left corner. In any other slice it is the whole. */
  readonly innerX!: i32;
  readonly innerY!: i32;
  readonly innerWidth!: i32;
  readonly innerHeight!: i32;
}
