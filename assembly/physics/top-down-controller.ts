import { Fixed } from "../math/fixed";
import { Rectangle } from "../math/rectangle";
import { Body } from "./body";
import { leastEscape } from "./escape";
import { slide, travelUpOrDown } from "./terrain";
import { TileGrid } from "./tile-grid";

/** The square root of a half. */
const DIAGONAL: Fixed = 0.70703125;

const probe = new Rectangle(0, 0, 0, 0);

/** Walks a body in eight directions, and steers it round corners and into doorways that it only just misses. */
export class TopDownController {
  /** Pixels a frame, diagonals included. */
  speed: Fixed = 1;
  /** The most pixels by which the body may catch a corner and still slide round it. */
  cornerReach: Fixed = 6;
  /** The way that the body was last steered: -1, 0 or 1, with 1 for right. */
  facingX: i32 = 0;
  /** -1, 0 or 1, with 1 for down. */
  facingY: i32 = 1;

  constructor(readonly body: Body) {}

  /** Steers and moves the body for one frame. `x` and `y` are -1, 0 or 1, with 1 for right and down. */
  update(x: i32, y: i32, grid: TileGrid | null, solids: Rectangle[] | null = null): void {
    const body = this.body;
    const speed = x != 0 && y != 0 ? this.speed * DIAGONAL : this.speed;
    if (x != 0 || y != 0) {
      this.facingX = x;
      this.facingY = y;
    }
    body.vx = speed * x;
    body.vy = speed * y;
    if ((x == 0) != (y == 0)) {
      const back = this.wayRound(x, y, false, grid, solids);
      const forward = this.wayRound(x, y, true, grid, solids);
      if (min(back, forward) <= this.cornerReach) {
        const sideways = back <= forward ? -min(back, speed) : min(forward, speed);
        if (x == 0) body.vx = sideways;
        else body.vy = sideways;
      }
    }
    body.move(grid, solids);
  }

  /** How far to one side the body must go for the way ahead to be open; more than `cornerReach` if that is too far. */
  private wayRound(x: i32, y: i32, forward: boolean, grid: TileGrid | null, solids: Rectangle[] | null): Fixed {
    const body = this.body;
    const vertical = x != 0;
    probe.x = body.x + Fixed.EPSILON * x;
    probe.y = body.y + Fixed.EPSILON * y;
    probe.width = body.width;
    probe.height = body.height;
    let distance: Fixed = 0;
    while (distance <= this.cornerReach) {
      const step = leastEscape(probe, vertical, forward, grid, solids, body);
      if (step == 0) break;
      distance += step;
      if (vertical) probe.y += forward ? step : -step;
      else probe.x += forward ? step : -step;
    }
    if (distance == 0 || distance > this.cornerReach) return distance;

    probe.x = body.x;
    probe.y = body.y;
    const wanted = forward ? distance : -distance;
    const allowed = vertical
      ? travelUpOrDown(probe, wanted, grid, solids, false)
      : slide(probe, wanted, grid, solids, false);
    return allowed == wanted ? distance : Fixed.MAX_VALUE;
  }
}
