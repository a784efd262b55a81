import { Fixed } from "../math/fixed";
import { Rectangle } from "../math/rectangle";
import { Body } from "./body";
import { Obstacle } from "./obstacle";
import { slide, travelUpOrDown } from "./terrain";
import { TileGrid } from "./tile-grid";
import { travelInWorld } from "./travel";

// A chain of bodies is walked with a list of their indices, since recursion would set a quarter of IWRAM aside.
const LONGEST_CHAIN = 256;
const chain = new StaticArray<u16>(LONGEST_CHAIN);

/** A box that goes where it is sent, through tiles, carrying the bodies that stand on it and pushing those in its way. */
export class Platform extends Obstacle {
  /** Pixels per move, rightward. */
  vx: Fixed = 0;
  /** Pixels per move, downward. */
  vy: Fixed = 0;
  private _crushed: Body | null = null;
  /** The first body that could not be pushed far enough along the axis in hand. */
  private _jammed: Body | null = null;

  /** A platform at rest, in pixels. Add it to the `solids` that bodies move among. */
  constructor(x: Fixed, y: Fixed, width: Fixed, height: Fixed, oneWay: boolean = false) {
    super(x, y, width, height, oneWay);
  }

  /**
   * Moves by `vx`, then by `vy`, taking `bodies` with it as far as `grid` and `solids` let them go. If one cannot get
   * out of its way, it stops against that body and returns it: a crush. Otherwise it returns null. Allocates nothing.
   */
  move<T extends Body>(bodies: T[], grid: TileGrid | null, solids: Rectangle[]): Body | null {
    // Arrays of references all have one layout, and this one is only read.
    const all = changetype<Body[]>(bodies);
    this._crushed = null;
    if (this.vx != 0) this._advance(travelInWorld(this.x, this.vx), false, all, grid, solids);
    if (this.vy != 0) this._advance(travelInWorld(this.y, this.vy), true, all, grid, solids);
    return this._crushed;
  }

  private _advance(
    distance: Fixed,
    vertical: boolean,
    bodies: Body[],
    grid: TileGrid | null,
    solids: Rectangle[],
  ): void {
    const rising = vertical && distance < 0;
    this._jammed = null;
    if (rising || !this.oneWay) this._clearWay(distance, vertical, bodies, grid, solids);
    for (let index = 0; index < bodies.length && !this.oneWay; index++) {
      const gap = gapAhead(this, bodies[index], distance, vertical);
      if (gap >= abs(distance)) continue;
      if (!this._crushed) this._crushed = this._jammed ? this._jammed : bodies[index];
      distance = distance > 0 ? gap : -gap;
    }
    // A rising platform has already pushed its riders.
    if (!rising && distance != 0) markRiders(this, distance, vertical, bodies, solids);
    if (vertical) this.y += distance;
    else this.x += distance;
    carryRiders(vertical, bodies, grid, solids);
  }

  /** Pushes the bodies out of its path, each after those that it would collide with in its own. */
  private _clearWay(
    distance: Fixed,
    vertical: boolean,
    bodies: Body[],
    grid: TileGrid | null,
    solids: Rectangle[],
  ): void {
    for (let index = 0, depth = 0; index < bodies.length || depth > 0; index++) {
      if (index == bodies.length) {
        const body = bodies[(index = chain[--depth])];
        if (shift(body, body._carry, vertical, grid, solids) != body._carry && !this._jammed) this._jammed = body;
        body._carry = 0;
        continue;
      }
      const box: Rectangle = depth == 0 ? <Rectangle>this : bodies[chain[depth - 1]];
      const travel = depth == 0 ? distance : bodies[chain[depth - 1]]._carry;
      const ahead = bodies[index];
      const gap = gapAhead(box, ahead, travel, vertical);
      if (gap >= abs(travel) || (depth > 0 && !solids.includes(box) && !solids.includes(ahead))) continue;
      ahead._carry = travel > 0 ? travel - gap : travel + gap;
      chain[depth++] = <u16>index;
      // Going no further once a body is jammed keeps a pile from being searched by every route.
      index = this._jammed || depth == LONGEST_CHAIN ? bodies.length - 1 : -1;
    }
  }
}

/** How far a box can go the way of `direction` before it meets a body; `Fixed.MAX_VALUE` if it never would. */
function gapAhead(box: Rectangle, body: Rectangle, direction: Fixed, vertical: boolean): Fixed {
  const inPath = vertical ? box.x < body.right && body.x < box.right : box.y < body.bottom && body.y < box.bottom;
  let gap: Fixed;
  if (direction > 0) gap = vertical ? body.y - box.bottom : body.x - box.right;
  else gap = vertical ? box.y - body.bottom : box.x - body.right;
  return inPath && gap >= 0 ? gap : Fixed.MAX_VALUE;
}

function shift(body: Body, distance: Fixed, vertical: boolean, grid: TileGrid | null, solids: Rectangle[]): Fixed {
  if (!vertical) return slide(body, distance, grid, solids, body.grounded);
  const allowed = travelUpOrDown(body, distance, grid, solids, false);
  body.y += allowed;
  return allowed;
}

/** A body astride two platforms goes sideways with the first in `solids`, or it would go twice as fast as either. */
function ridesEarlierPlatform(body: Body, box: Rectangle, solids: Rectangle[]): boolean {
  for (let index = 0; index < solids.length && solids[index] != box; index++) {
    if (solids[index] instanceof Platform && body.standsOn(solids[index])) return true;
  }
  return false;
}

/** Owes a distance to each body that stands on a platform, or on a pile of solid bodies on it. */
function markRiders(
  platform: Rectangle,
  distance: Fixed,
  vertical: boolean,
  bodies: Body[],
  solids: Rectangle[],
): void {
  for (let index = 0, depth = 0; index < bodies.length || depth > 0; index++) {
    if (index == bodies.length) {
      index = chain[--depth];
      continue;
    }
    const box = depth == 0 ? platform : bodies[chain[depth - 1]];
    const body = bodies[index];
    if (body._carry != 0 || !body.standsOn(box) || (!vertical && ridesEarlierPlatform(body, box, solids))) continue;
    body._carry = distance;
    if (depth == LONGEST_CHAIN || !solids.includes(body)) continue;
    chain[depth++] = <u16>index;
    index = -1;
  }
}

/** Riders may be in each other's way, so each tries again for as long as any of them gets further. */
function carryRiders(vertical: boolean, bodies: Body[], grid: TileGrid | null, solids: Rectangle[]): void {
  let moved = true;
  while (moved) {
    moved = false;
    for (let index = 0; index < bodies.length; index++) {
      const body = bodies[index];
      if (body._carry == 0) continue;
      const covered = shift(body, body._carry, vertical, grid, solids);
      body._carry -= covered;
      if (covered != 0) moved = true;
    }
  }
  for (let index = 0; index < bodies.length; index++) bodies[index]._carry = 0;
}
