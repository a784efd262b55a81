// How far a box can go along one axis. Every solid in its path is considered, so no speed tunnels.
// Solids that the box already overlaps are passed over.
import { Fixed } from "../math/fixed";
import { Rectangle } from "../math/rectangle";
import { isOneWay, travelToBox } from "./obstacle";
import { usesTileBoxes } from "./tile-boxes";
import { TileGrid } from "./tile-grid";
import { TileKind } from "./tile-kind";

/** Pixels from the origin at which bodies stop, so that a fall without end never wraps round. */
const WORLD_LIMIT: Fixed = 4000000;

/** The part of a distance that stays inside the world. */
export function travelInWorld(start: Fixed, distance: Fixed): Fixed {
  return distance > 0 ? min(distance, WORLD_LIMIT - start) : max(distance, -WORLD_LIMIT - start);
}

/**
 * The part of a distance that a box covers before it is flush with a solid tile.
 * @inline
 */
export function travelInGrid(box: Rectangle, distance: Fixed, vertical: boolean, grid: TileGrid): Fixed {
  let front = vertical ? box.y : box.x;
  if (distance > 0) front += (vertical ? box.height : box.width) - Fixed.EPSILON;
  // Most moves enter no new tile, and read none.
  if ((vertical ? grid._down : grid._across).isKnownToStay(front, distance)) return distance;
  return vertical ? travelPastRows(box, front, distance, grid) : travelPastColumns(box, front, distance, grid);
}

// Each has a copy of `travelPastLines` in which the direction is known.
function travelPastRows(box: Rectangle, front: Fixed, distance: Fixed, grid: TileGrid): Fixed {
  return travelPastLines(box, front, distance, true, grid);
}

function travelPastColumns(box: Rectangle, front: Fixed, distance: Fixed, grid: TileGrid): Fixed {
  return travelPastLines(box, front, distance, false, grid);
}

/** @inline */
function travelPastLines(box: Rectangle, front: Fixed, distance: Fixed, vertical: boolean, grid: TileGrid): Fixed {
  const along = vertical ? grid._down : grid._across;
  const line = firstSolidLine(box, along.indexAt(front), along.indexAt(front + distance), vertical, grid);
  if (line < 0) return distance;
  return along.tileSize * line + (distance > 0 ? -Fixed.EPSILON : along.tileSize) - front;
}

/**
 * The first column, or row, after `from` and up to `to` that has a solid tile in the box's path; or -1.
 * @inline
 */
function firstSolidLine(box: Rectangle, from: i32, to: i32, vertical: boolean, grid: TileGrid): i32 {
  const lines = vertical ? grid.rows : grid.columns;
  const beside = vertical ? grid._across : grid._down;
  const first = beside.first(vertical ? box.x : box.y);
  const last = beside.last(vertical ? box.right : box.bottom);
  // Only the part of the path that is inside the grid is walked.
  if (to > from) {
    for (let line = max(from + 1, 0); line <= to && line < lines; line++) {
      if (hasSolid(grid, line, first, last, vertical)) return line;
    }
  } else {
    for (let line = min(from, lines) - 1; line >= to && line >= 0; line--) {
      if (hasSolid(grid, line, first, last, vertical)) return line;
    }
  }
  return -1;
}

/**
 * Whether part of a row, or of a column, has a solid tile.
 * @inline
 */
function hasSolid(grid: TileGrid, line: i32, first: i32, last: i32, isRow: boolean): boolean {
  for (let at = first; at <= last; at++) {
    if (grid._kindInside(isRow ? at : line, isRow ? line : at) == TileKind.Solid) return true;
  }
  return false;
}

/**
 * The part of a distance that a box covers before it is flush with one of `solids`, which may include itself, or with a
 * box of the grid's tiles. One that is `dropping` falls through those that are one-way.
 */
export function travelAmongBoxes(
  box: Rectangle,
  distance: Fixed,
  vertical: boolean,
  grid: TileGrid | null,
  solids: Rectangle[] | null,
  dropping: boolean = false,
): Fixed {
  if (usesTileBoxes && grid && grid._boxes) distance = grid._boxes!.travel(box, distance, vertical, dropping);
  return solids ? travelAmongListed(box, distance, vertical, solids, dropping) : distance;
}

function travelAmongListed(
  box: Rectangle,
  distance: Fixed,
  vertical: boolean,
  solids: Rectangle[],
  dropping: boolean,
): Fixed {
  for (let index = 0; index < solids.length; index++) {
    const solid = unchecked(solids[index]);
    const allowed = travelToBox(box, distance, vertical, solid);
    if (allowed != distance && !(isOneWay(solid) && (dropping || !vertical || distance < 0))) distance = allowed;
  }
  return distance;
}
