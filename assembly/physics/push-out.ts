// Takes a body out of the solids that it starts in. It seldom runs, though its loops make it look busy.
import { Fixed } from "../math/fixed";
import { Rectangle } from "../math/rectangle";
import { leastEscape } from "./escape";
import { TileGrid } from "./tile-grid";

/** The search widens from the one to the other, in pixels. Beyond that it looks only straight along each axis. */
const FIRST_REACH: Fixed = 8;
const LAST_REACH: Fixed = 128;

/** Which free places will do. */
enum Wanted {
  WithinBody,
  OnOwnSide,
  InLevel,
  Anywhere,
}

let wanted = Wanted.Anywhere;
/** The free point of the body that is nearest to its middle. It says which side of a wall is the body's own. */
const anchor = new Rectangle(0, 0, Fixed.EPSILON, Fixed.EPSILON);
const probe = new Rectangle(0, 0, 0, 0);
const path = new Rectangle(0, 0, 0, 0);
// The shortest move found so far.
let found = false;
let bestX: Fixed = 0;
let bestY: Fixed = 0;

/**
 * Moves a box that overlaps solids to the nearest free place on its own side of them. One that is wholly buried has no
 * side, and stays in the level if it can.
 * @rom
 */
export function pushOut(body: Rectangle, grid: TileGrid | null, solids: Rectangle[] | null): void {
  anchor.x = body.centerX;
  anchor.y = body.centerY;
  const hasSide = moveToNearest(anchor, Wanted.WithinBody, body, grid, solids);
  if (hasSide && moveToNearest(body, Wanted.OnOwnSide, body, grid, solids)) return;
  if (grid && moveToNearest(body, Wanted.InLevel, body, grid, solids)) return;
  moveToNearest(body, Wanted.Anywhere, body, grid, solids);
}

/** @rom */
function moveToNearest(
  box: Rectangle,
  place: Wanted,
  body: Rectangle,
  grid: TileGrid | null,
  solids: Rectangle[] | null,
): boolean {
  wanted = place;
  found = false;
  probe.width = box.width;
  probe.height = box.height;
  if (place == Wanted.WithinBody) search(box, body.width, body.height, body, grid, solids);
  else {
    for (let reach = FIRST_REACH; reach <= LAST_REACH && !isTooFar(reach / 4, 0); reach *= 4) {
      search(box, reach, reach, body, grid, solids);
    }
    if (!isTooFar(LAST_REACH, 0)) {
      search(box, 0, Fixed.MAX_VALUE, body, grid, solids);
      search(box, Fixed.MAX_VALUE, 0, body, grid, solids);
    }
  }
  if (found) {
    box.x += bestX;
    box.y += bestY;
  }
  return found;
}

/**
 * In each quarter round a box, goes up or down to the first free place, and then sideways by the least that leaves
 * behind one of the solids on that way.
 * @rom
 */
function search(
  box: Rectangle,
  reachX: Fixed,
  reachY: Fixed,
  body: Rectangle,
  grid: TileGrid | null,
  solids: Rectangle[] | null,
): void {
  for (let quarter = 0; quarter < 4; quarter++) {
    const right = (quarter & 1) != 0;
    const down = (quarter & 2) != 0;
    let across: Fixed = 0;
    while (across <= reachX && !isTooFar(across, 0)) {
      let sideways = Fixed.MAX_VALUE;
      probe.x = right ? box.x + across : box.x - across;
      for (let along: Fixed = 0; along <= reachY && !isTooFar(across, along);) {
        probe.y = down ? box.y + along : box.y - along;
        const step = leastEscape(probe, true, down, grid, solids, body);
        if (step == 0) {
          consider(probe.x - box.x, probe.y - box.y, body, grid, solids);
          break;
        }
        sideways = min(sideways, leastEscape(probe, false, right, grid, solids, body));
        along += step;
      }
      if (sideways == Fixed.MAX_VALUE) break;
      across += sideways;
    }
  }
}

/** @rom */
function isTooFar(x: Fixed, y: Fixed): boolean {
  return found && x * x + y * y > bestX * bestX + bestY * bestY;
}

/**
 * Takes the move to the probe's place, which is no longer than the best. Of equals, the highest wins, then the leftmost.
 * @rom
 */
function consider(x: Fixed, y: Fixed, body: Rectangle, grid: TileGrid | null, solids: Rectangle[] | null): void {
  const isEqual = found && x * x + y * y == bestX * bestX + bestY * bestY;
  if (isEqual && (y > bestY || (y == bestY && x >= bestX))) return;
  if (wanted == Wanted.WithinBody && !body.overlaps(probe)) return;
  if (wanted == Wanted.OnOwnSide && !isReachedFromAnchor(body, grid, solids)) return;
  const isInLevel = grid != null && grid._includes(grid.columnAt(probe.centerX), grid.rowAt(probe.centerY));
  if (wanted == Wanted.InLevel && !isInLevel) return;
  found = true;
  bestX = x;
  bestY = y;
}

/**
 * Whether a free path with at most one turn leads from the anchor to the probe.
 * @rom
 */
function isReachedFromAnchor(body: Rectangle, grid: TileGrid | null, solids: Rectangle[] | null): boolean {
  const x = max(probe.x, min(anchor.x, probe.right - Fixed.EPSILON));
  const y = max(probe.y, min(anchor.y, probe.bottom - Fixed.EPSILON));
  for (let way = 0; way < 2; way++) {
    const turnX = way == 0 ? x : anchor.x;
    const turnY = way == 0 ? anchor.y : y;
    if (
      isFreeLine(anchor.x, anchor.y, turnX, turnY, body, grid, solids) &&
      isFreeLine(turnX, turnY, x, y, body, grid, solids)
    )
      return true;
  }
  return false;
}

/** @rom */
function isFreeLine(
  fromX: Fixed,
  fromY: Fixed,
  toX: Fixed,
  toY: Fixed,
  body: Rectangle,
  grid: TileGrid | null,
  solids: Rectangle[] | null,
): boolean {
  path.x = min(fromX, toX);
  path.y = min(fromY, toY);
  path.width = abs(toX - fromX) + Fixed.EPSILON;
  path.height = abs(toY - fromY) + Fixed.EPSILON;
  return leastEscape(path, true, true, grid, solids, body) == 0;
}
