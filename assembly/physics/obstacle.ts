import { Fixed } from "../math/fixed";
import { Rectangle } from "../math/rectangle";

/** Until a game makes a one-way box, the compiler leaves out every test for one. */
let usesOneWayBoxes = false;

/** What collision needs to know of a `Platform`. */
export class Obstacle extends Rectangle {
  /** @internal */
  constructor(
    x: Fixed,
    y: Fixed,
    width: Fixed,
    height: Fixed,
    /** Whether only its top edge stops bodies, and only those that come down on it. */
    readonly oneWay: boolean,
  ) {
    super(x, y, width, height);
    if (oneWay) usesOneWayBoxes = true;
  }
}

export function isOneWay(solid: Rectangle): boolean {
  return usesOneWayBoxes && solid instanceof Obstacle && changetype<Obstacle>(solid).oneWay;
}

/** The part of a distance that a box covers before it is flush with a solid one. One that it overlaps is passed over. */
export function travelToBox(box: Rectangle, distance: Fixed, vertical: boolean, solid: Rectangle): Fixed {
  const inPath = vertical ? box.x < solid.right && solid.x < box.right : box.y < solid.bottom && solid.y < box.bottom;
  if (!inPath) return distance;
  if (distance > 0) {
    const gap = vertical ? solid.y - box.bottom : solid.x - box.right;
    return gap >= 0 && gap < distance ? gap : distance;
  }
  const gap = vertical ? solid.bottom - box.y : solid.right - box.x;
  return gap <= 0 && gap > distance ? gap : distance;
}
