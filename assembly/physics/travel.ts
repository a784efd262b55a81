// How far a box can go along one axis. Every solid in its path is considered, so no speed tunnels.
// Solids that the box already overlaps are passed over.
import { Fixed } from "../math/fixed";
import { Rectangle } from "../math/rectangle";
import { isOneWay, travelToBox } from "./obstacle";
import { usesTileBoxes } from "./tile-boxes";
import { TileGrid } from "./tile-grid";

/** Pixels from the origin at which bodies stop, so that a fall without end never wraps round. */
const WORLD_LIMIT: Fixed = 4000000;

/** The part of a distance that stays inside the world. */
export function travelInWorld(start: Fixed, distance: Fixed): Fixed {
  return distance > 0 ? min(distance, WORLD_LIMIT - start) : max(distance, -WORLD_LIMIT - start);
}

/** The part of a distance that a box covers before it is flush with a solid tile. */
export function travelInGrid(box: Rectangle, distance: Fixed, vertical: boolean, grid: TileGrid): Fixed {
  const along = vertical ? grid._down : grid._across;
  const forward = distance > 0;
  let front = vertical ? box.y : box.x;
  if (forward) front += (vertical ? box.height : box.width) - Fixed.EPSILON;
  const from = along.indexAt(front);
  const to = along.indexAt(front + distance);
  // Most moves enter no new tile, and read none.
  if (from == to) return distance;
  const line = firstSolidLine(box, from, to, vertical, grid);
  if (line < 0) return distance;
  return along.tileSize * line + (forward ? -Fixed.EPSILON : along.tileSize) - front;
}

/** The first column, or row, after `from` and up to `to` that has a solid tile in the box's path; or -1. */
function firstSolidLine(box: Rectangle, from: i32, to: i32, vertical: boolean, grid: TileGrid): i32 {
  const along = vertical ? grid._down : grid._across;
  const forward = to > from;
  const beside = vertical ? grid._across : grid._down;
  const first = beside.first(vertical ? box.x : box.y);
  const last = beside.last(vertical ? box.right : box.bottom);
  const step = forward ? 1 : -1;
  let line = forward ? max(from + 1, 0) : min(from, along.count) - 1;
  let remaining = forward ? min(to, along.count - 1) - line : line - max(to, 0);
  for (; remaining >= 0; remaining--, line += step) {
    const solid = grid._anySolid(
      vertical ? first : line,
      vertical ? last : line,
      vertical ? line : first,
      vertical ? line : last,
    );
    if (solid) return line;
  }
  return -1;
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
