import { SpriteFrame, SpritePart } from "../../assets/sprite";

/** How a sprite is mirrored, within its own width and height. */
export enum Flip {
  None = 0,
  /** Left becomes right. */
  X = 1,
  /** Top becomes bottom. */
  Y = 2,
  Both = 3,
}

/** For art that faces right: `Flip.X` if `facing` is negative, as a controller's `facing` or a leftward `vx` is. */
export function flipFor<T extends number>(facing: T): Flip {
  return facing < 0 ? Flip.X : Flip.None;
}

/** Pixels from the position that a frame is drawn at to a part's left edge. */
export function partLeft(frame: SpriteFrame, part: SpritePart, flip: Flip): i32 {
  return (flip & Flip.X ? <i32>frame.width - <i32>part.width - part.x : <i32>part.x) - frame.originX;
}

export function partTop(frame: SpriteFrame, part: SpritePart, flip: Flip): i32 {
  return (flip & Flip.Y ? <i32>frame.height - <i32>part.height - part.y : <i32>part.y) - frame.originY;
}
