// Travel through a grid that may have slopes and one-way tiles. A box rests on the highest ground under any part of it.
import { Fixed } from "../math/fixed";
import { Rectangle } from "../math/rectangle";
import { GridAxis } from "./grid-axis";
import { TileGrid } from "./tile-grid";
import { SHAPE_BITS, TileKind, usesTileKinds } from "./tile-kind";
import { trail } from "./trail";
import { travelAmongBoxes, travelInGrid } from "./travel";

/** Whether a tile inside a grid that `hasKinds` is one-way, or the top of a ladder. */
export function isLedge(grid: TileGrid, column: i32, row: i32): boolean {
  const code = grid._codeAt(column, row);
  if (code & SHAPE_BITS) return (code & SHAPE_BITS) == TileKind.OneWay;
  return (code & TileKind.Ladder) != 0 && (row == 0 || (grid._codeAt(column, row - 1) & TileKind.Ladder) == 0);
}

/** The part of a vertical distance that a box covers. One that is `dropping` falls through all that is one-way. */
export function travelUpOrDown(
  box: Rectangle,
  distance: Fixed,
  grid: TileGrid | null,
  solids: Rectangle[] | null,
  dropping: boolean,
): Fixed {
  if (grid && distance != 0) {
    distance = travelInGrid(box, distance, true, grid);
    if (grid._hasKinds && distance > 0) distance = fall(box, distance, grid, dropping);
    if (grid._hasKinds && distance < 0) distance = rise(box, distance, grid);
  }
  return travelAmongBoxes(box, distance, true, grid, solids, dropping);
}

/** Moves a box across, up any slope in its way, and down those that it stands on if it `clings`. Returns how far it got. */
export function slide(
  box: Rectangle,
  distance: Fixed,
  grid: TileGrid | null,
  solids: Rectangle[] | null,
  clings: boolean,
): Fixed {
  const startX = box.x;
  if (usesTileKinds && grid && grid._hasKinds) {
    while (box.x - startX != distance) {
      if (!advance(box, stretch(box, distance - (box.x - startX), grid._across), grid, solids, clings)) break;
    }
  } else {
    if (grid) distance = travelInGrid(box, distance, false, grid);
    box.x += travelAmongBoxes(box, distance, false, grid, solids);
  }
  return box.x - startX;
}

function fall(box: Rectangle, distance: Fixed, grid: TileGrid, dropping: boolean): Fixed {
  const bottom = box.bottom;
  const lastRow = grid._down.last(bottom + distance);
  for (let row = grid._down.first(bottom); row <= lastRow; row++) {
    const rowTop = grid._down.tileSize * row;
    if (!dropping && rowTop >= bottom) {
      const last = grid._across.last(box.right);
      for (let column = grid._across.first(box.x); column <= last; column++) {
        if (isLedge(grid, column, row)) return rowTop - bottom;
      }
    }
    const ground = grid._slopeTop(row, box.x, box.right);
    if (ground >= bottom && ground < bottom + distance) return ground - bottom;
  }
  return distance;
}

/** The underside of a slope is flat. */
function rise(box: Rectangle, distance: Fixed, grid: TileGrid): Fixed {
  const lastRow = grid._down.first(box.y + distance);
  for (let row = min(grid.rowAt(box.y), grid.rows) - 1; row >= lastRow; row--) {
    if (grid._slopeTop(row, box.x, box.right) != Fixed.MAX_VALUE) return grid._down.tileSize * (row + 1) - box.y;
  }
  return distance;
}

/** The part of a distance before either side of a box reaches a new column. Over it, every slope is one straight line. */
function stretch(box: Rectangle, distance: Fixed, across: GridAxis): Fixed {
  const size = across.tileSize;
  const left = box.x;
  const right = box.right;
  const end = size * across.count;
  if (distance > 0) {
    if (left >= end) return distance;
    if (right < 0) return min(distance, -right);
    return min(distance, min(size * (across.indexAt(left) + 1) - left, size * (across.indexAt(right) + 1) - right));
  }
  if (right <= 0) return distance;
  if (left > end) return max(distance, end - left);
  const toLeft = size * across.indexAt(left - Fixed.EPSILON) - left;
  return max(distance, max(toLeft, size * across.indexAt(right - Fixed.EPSILON) - right));
}

/** Moves a box over some or all of one stretch, and returns whether it moved. */
function advance(box: Rectangle, step: Fixed, grid: TileGrid, solids: Rectangle[] | null, clings: boolean): boolean {
  if (travelInGrid(box, step, false, grid) == 0) return false;
  const fromX = box.x;
  const fromY = box.y;
  const depth = depthAfter(box, step, grid);
  if (depth > 0) {
    if (!climb(box, step, depth, grid, solids)) return false;
  } else {
    step = travelAmongBoxes(box, step, false, grid, solids);
    if (step == 0) return false;
    const onSlope = clings && grid._slopeTop(grid.rowAt(box.bottom), box.x, box.right) == box.bottom;
    box.x += step;
    if (onSlope) {
      const tooFar = grid._steepestRise(abs(step)) + Fixed.EPSILON * 2;
      const drop = travelUpOrDown(box, tooFar, grid, solids, false);
      if (drop < tooFar) box.y += drop;
    }
  }
  trail.notePath(grid, box, fromX, fromY);
  return true;
}

function depthAfter(box: Rectangle, step: Fixed, grid: TileGrid): Fixed {
  box.x += step;
  const depth = grid._depthInSlopes(box);
  box.x -= step;
  return depth;
}

/** Takes a box as far up a slope as there is room, and returns whether it moved. */
function climb(box: Rectangle, step: Fixed, depth: Fixed, grid: TileGrid, solids: Rectangle[] | null): boolean {
  // The upright side of a slope is a wall.
  const least = step > 0 ? Fixed.EPSILON : -Fixed.EPSILON;
  const front = step > 0 ? box.right : box.x;
  const entersColumn = grid.columnAt(front) != grid.columnAt(front - Fixed.EPSILON);
  if (entersColumn && depthAfter(box, least, grid) > grid._steepestRise(Fixed.EPSILON)) return false;

  if (!hasRoom(box, step, depth, grid, solids)) {
    if (!hasRoom(box, least, depthAfter(box, least, grid), grid, solids)) return false;
    let blocked = step;
    step = least;
    while (abs(blocked - step) > Fixed.EPSILON) {
      const middle = (step + blocked) >> 1;
      if (hasRoom(box, middle, depthAfter(box, middle, grid), grid, solids)) step = middle;
      else blocked = middle;
    }
    depth = depthAfter(box, step, grid);
  }
  box.x += step;
  box.y -= depth;
  return true;
}

/** Whether a box can go up by `height` and across by `step`. */
function hasRoom(box: Rectangle, step: Fixed, height: Fixed, grid: TileGrid, solids: Rectangle[] | null): boolean {
  if (travelAmongBoxes(box, -height, true, grid, solids) != -height) return false;
  box.y -= height;
  const passesBoxes = travelAmongBoxes(box, step, false, grid, solids) == step;
  box.x += step;
  // Tiles can be in the way only in a row that the top has just entered.
  const room = passesBoxes && (grid.rowAt(box.y) == grid.rowAt(box.y + height) || !grid.overlaps(box));
  box.x -= step;
  box.y += height;
  return room;
}
