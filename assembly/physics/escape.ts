// How far a box must go to leave the solids that it overlaps.
import { Fixed } from "../math/fixed";
import { Rectangle } from "../math/rectangle";
import { isOneWay } from "./obstacle";
import { usesTileBoxes } from "./tile-boxes";
import { TileGrid } from "./tile-grid";

/** The first of `solids`, other than `ignored`, that a box overlaps. */
export function overlappedBox(box: Rectangle, solids: Rectangle[] | null, ignored: Rectangle): Rectangle | null {
  if (!solids) return null;
  for (let index = 0; index < solids.length; index++) {
    const solid = unchecked(solids[index]);
    if (solid != ignored && box.overlaps(solid) && !isOneWay(solid)) return solid;
  }
  return null;
}

/**
 * A distance that a box, which stands in for `body`, must go at least to be free. It is 0 if the box is free already.
 * @rom
 */
export function leastEscape(
  box: Rectangle,
  vertical: boolean,
  forward: boolean,
  grid: TileGrid | null,
  solids: Rectangle[] | null,
  body: Rectangle,
): Fixed {
  const start = vertical ? box.y : box.x;
  const end = vertical ? box.bottom : box.right;
  let solid = overlappedBox(box, solids, body);
  if (usesTileBoxes && !solid && grid && grid._boxes) solid = grid._boxes!.overlapped(box);
  if (solid) return forward ? (vertical ? solid.bottom : solid.right) - start : end - (vertical ? solid.y : solid.x);
  if (!grid || !grid.overlaps(box)) return 0;
  // No tile is left behind until the trailing edge reaches a tile boundary.
  const along = vertical ? grid._down : grid._across;
  if (forward) return along.tileSize * (along.indexAt(start) + 1) - start;
  // A slope is the exception: the box is free as soon as it is above the ground.
  const depth: Fixed = grid._hasKinds && vertical ? grid._depthInSlopes(box) : 0;
  return depth > 0 ? depth : end - along.tileSize * along.indexAt(end - Fixed.EPSILON);
}
