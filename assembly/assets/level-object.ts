import { Fixed } from "../math/fixed";
import { Point } from "../math/point";
import { Bounded, boxesOverlap } from "../math/rectangle";

/** The outline that an object has in its editor. */
export enum Shape {
  Rectangle,
  Point,
  Ellipse,
  Polygon,
  Polyline,
  Tile,
  Text,
}

/**
 * A Tiled object, an LDtk entity or a bitmap level's spawn point. Its box is the upright one round its shape.
 * Each class of object has a generated subclass, which adds its properties.
 */
@unmanaged
export class LevelObject extends Point {
  /** Pixels. */
  readonly width!: Fixed;
  /** Pixels. */
  readonly height!: Fixed;
  /** Degrees clockwise: its property called `angle`, or else its rotation in the editor. */
  readonly angle!: Fixed;
  /** Its property called `name`, or else its name in the editor; it may be empty. */
  readonly name!: string;
  /** As written in the editor; it may be empty. */
  readonly className!: string;
  /** Whether the editor shows both it and its layer. */
  readonly visible!: boolean;
  readonly shape!: Shape;
}

/** A level's object as a read-only `Rectangle`. A class with a property named like one of these members keeps that instead. */
@unmanaged
export class LevelArea extends LevelObject {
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

  /** Whether it shares any area with a body, a rectangle or another object. */
  overlaps<T extends Bounded>(other: T): boolean {
    return boxesOverlap<LevelArea, T>(this, other);
  }

  /** Whether a point lies inside. */
  contains(x: Fixed, y: Fixed): boolean {
    return x >= this.x && x < this.right && y >= this.y && y < this.bottom;
  }
}
