// Areas whose edges are all level or upright, as few boxes.
import type { Box } from "../models/level.ts";
import type { Position } from "../models/property.ts";

/** Boxes that do not overlap, and cover what `boxes` do. */
export function unionOf(boxes: readonly Box[]): Box[] {
  const corners = boxes.flatMap(({ x, y, width, height }) => [
    { x, y },
    { x: x + width, y: y + height },
  ]);
  return boxesWhere(corners, (x, y) =>
    boxes.some((box) => x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height),
  );
}

/** The inside of an outline, unless one of its edges slants. */
export function insideOf(outline: readonly Position[]): Box[] | undefined {
  const edges = outline.map((from, index) => [from, outline[(index + 1) % outline.length]]);
  if (edges.some(([from, to]) => from.x !== to.x && from.y !== to.y)) return undefined;
  return boxesWhere(
    outline,
    (x, y) => edges.filter(([from, to]) => from.x < x && from.y < y !== to.y < y).length % 2 === 1,
  );
}

/** Cuts the plane at every corner, and joins the pieces whose middles are inside: across, and then down. */
function boxesWhere(corners: readonly Position[], isInside: (x: number, y: number) => boolean): Box[] {
  const [xs, ys] = (["x", "y"] as const).map((axis) =>
    [...new Set(corners.map((corner) => corner[axis]))].sort((a, b) => a - b),
  );
  const boxes: Box[] = [];
  for (let row = 1; row < ys.length; row++) {
    const [y, height] = [ys[row - 1], ys[row] - ys[row - 1]];
    const filled = xs.map((x, index) => index + 1 < xs.length && isInside((x + xs[index + 1]) / 2, y + height / 2));
    for (let start = filled.indexOf(true); start >= 0;) {
      const end = filled.indexOf(false, start);
      const [x, width] = [xs[start], xs[end] - xs[start]];
      const above = boxes.findLast((box) => box.x === x && box.width === width && box.y + box.height === y);
      if (above) above.height += height;
      else boxes.push({ x, y, width, height });
      start = filled.indexOf(true, end);
    }
  }
  return boxes;
}
