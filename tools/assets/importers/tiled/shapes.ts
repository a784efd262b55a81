import type { Box, LevelObject, Slope } from "../../models/level.ts";
import type { Position } from "../../models/property.ts";
import type { TiledObject } from "./schema.ts";

/** How far, in pixels, a hand-drawn corner may be from the tile's edge that it means. */
const TOLERANCE = 1;

export function shapeOf(object: TiledObject): LevelObject["shape"] {
  if (object.gid) return "tile";
  return (["polygon", "polyline", "ellipse", "point", "text"] as const).find((shape) => object[shape]) ?? "rectangle";
}

/** An object's vertices, or the corners of `box`, turned and moved into place. `box` is from the object's position. */
export function outlineOf(object: TiledObject, { x, y, width, height }: Box): Position[] {
  const corners = [
    { x, y },
    { x: x + width, y },
    { x: x + width, y: y + height },
    { x, y: y + height },
  ];
  const own = object.polygon ?? object.polyline;
  const angle = ((object.rotation ?? 0) * Math.PI) / 180;
  // Rounding makes quarter turns exact.
  const [cosine, sine] = [Math.cos(angle), Math.sin(angle)].map((ratio) => Math.round(ratio * 1e9) / 1e9);
  return (own?.length ? own : corners).map((point) => ({
    x: object.x + point.x * cosine - point.y * sine,
    y: object.y + point.x * sine + point.y * cosine,
  }));
}

export function boundsOf(points: readonly Position[]): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of points) {
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** The ground that an outline makes in `frame`, if it runs from side to side along the frame's bottom or top. */
export function slopeOf(points: readonly Position[], frame: Box): Slope | undefined {
  const { width, height } = frame;
  const outline = points.map(({ x, y }) => ({ x: x - frame.x, y: y - frame.y }));
  const sides = [0, width].map((edge) => outline.filter(({ x }) => Math.abs(x - edge) <= TOLERANCE));
  if (sides.some((side) => side.length === 0) || sides[0].length + sides[1].length < outline.length) return undefined;

  const snap = (y: number): number => (y <= TOLERANCE ? 0 : y >= height - TOLERANCE ? 1 : Math.round(y) / height);
  const [left, right] = sides.map(boundsOf).map((side) => ({ top: snap(side.y), bottom: snap(side.y + side.height) }));
  if (left.bottom === 1 && right.bottom === 1) return { left: 1 - left.top, right: 1 - right.top, isCeiling: false };
  return left.top === 0 && right.top === 0 ? { left: left.bottom, right: right.bottom, isCeiling: true } : undefined;
}

/** The whole cells that a box reaches into by more than a slip of the hand. */
export function cellsRound({ x, y, width, height }: Box, cell: { tileWidth: number; tileHeight: number }): Box {
  const span = (start: number, length: number, size: number): number[] => {
    const first = Math.floor((start + TOLERANCE) / size);
    return [first * size, Math.max(Math.ceil((start + length - TOLERANCE) / size) - first, 1) * size];
  };
  const [[left, across], [top, down]] = [span(x, width, cell.tileWidth), span(y, height, cell.tileHeight)];
  return { x: left, y: top, width: across, height: down };
}

/** Whether an outline turns one way only, so that the box round it is a fair stand-in. */
export function isConvex(outline: readonly Position[]): boolean {
  const turns = outline.map((corner, index) => {
    const [before, after] = [outline.at(index - 1)!, outline[(index + 1) % outline.length]];
    return (corner.x - before.x) * (after.y - corner.y) - (corner.y - before.y) * (after.x - corner.x);
  });
  return turns.every((turn) => turn >= 0) || turns.every((turn) => turn <= 0);
}
