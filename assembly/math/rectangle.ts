import { Fixed } from "./fixed";

/** Anything with a box in pixels, such as a `Rectangle`, a `Body` or a level's object. */
export interface Bounded {
  readonly x: Fixed;
  readonly y: Fixed;
  readonly width: Fixed;
  readonly height: Fixed;
}

/** Boxes that only touch do not overlap. */
export function boxesOverlap<A extends Bounded, B extends Bounded>(one: A, other: B): boolean {
  return (
    one.x < other.x + other.width &&
    other.x < one.x + one.width &&
    one.y < other.y + other.height &&
    other.y < one.y + one.height
  );
}

/** An upright box in pixels, with y growing downward. It includes its left and top edges but not the other two. */
export class Rectangle {
  constructor(
    /** The left edge. */
    public x: Fixed,
    /** The top edge. */
    public y: Fixed,
    public width: Fixed,
    public height: Fixed,
  ) {}

  /** A new rectangle with the box of a level's object, or of anything else that has one. */
  static from<T extends Bounded>(box: T): Rectangle {
    return new Rectangle(box.x, box.y, box.width, box.height);
  }

  /** `x + width`, which is just outside it. */
  get right(): Fixed {
    return this.x + this.width;
  }

  /** `y + height`, which is just outside it. */
  get bottom(): Fixed {
    return this.y + this.height;
  }

  /** The x of its middle. */
  get centerX(): Fixed {
    return this.x + (this.width >> 1);
  }

  /** The y of its middle. */
  get centerY(): Fixed {
    return this.y + (this.height >> 1);
  }

  /** Whether the two share any area. Boxes that only touch do not. */
  overlaps<T extends Bounded>(other: T): boolean {
    return boxesOverlap<Rectangle, T>(this, other);
  }

  /** Whether a point lies inside. */
  contains(x: Fixed, y: Fixed): boolean {
    return x >= this.x && x < this.right && y >= this.y && y < this.bottom;
  }
}
