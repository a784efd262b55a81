// Collision the slow, plain way: every solid is a box, and a body goes one sub-pixel at a time.
import { Side } from "./world.ts";
import type { Box, Scene } from "./world.ts";

const WORLD_LIMIT = 4_000_000 * 256;

export function solidsOf({ tiles = [], tileWidth = 8, tileHeight = 8, boxes = [] }: Scene): Box[] {
  const [width, height] = [tileWidth * 256, tileHeight * 256];
  const cells = tiles.flatMap((line, row) =>
    line
      .split("")
      .flatMap((cell, column) => (cell === "#" ? [{ x: column * width, y: row * height, width, height }] : [])),
  );
  return [...cells, ...boxes];
}

export function overlapsAny(solids: Box[], x: number, y: number, width: number, height: number): boolean {
  for (const solid of solids) {
    if (x < solid.x + solid.width && solid.x < x + width && y < solid.y + solid.height && solid.y < y + height)
      return true;
  }
  return false;
}

/** The solids near a path, and how many sub-pixels a box may go before it has surely passed them all. */
function near(solids: Box[], { x, y, width, height }: Box, dx: number, dy: number) {
  const swept = [x + Math.min(dx, 0), y + Math.min(dy, 0), width + Math.abs(dx), height + Math.abs(dy)] as const;
  const nearby = solids.filter((solid) => overlapsAny([solid], ...swept));
  const reaches = nearby.map((solid) =>
    Math.max(Math.abs(solid.x - x) + solid.width + width, Math.abs(solid.y - y) + solid.height + height),
  );
  return { nearby, reach: Math.max(0, ...reaches) };
}

/** Steps along one axis, and returns the distance covered. */
function slide(solids: Box[], box: Box, dx: number, dy: number): number {
  const { nearby, reach } = near(solids, box, dx, dy);
  const [stepX, stepY, steps] = [Math.sign(dx), Math.sign(dy), Math.min(Math.abs(dx + dy), reach)];
  for (let step = 1; step <= steps; step++) {
    if (overlapsAny(nearby, box.x + step * stepX, box.y + step * stepY, box.width, box.height)) {
      return (step - 1) * (stepX + stepY);
    }
  }
  return dx + dy;
}

export function expectedMove(solids: Box[], start: Box, vx: number, vy: number) {
  const inWorld = (from: number, distance: number) =>
    Math.max(-WORLD_LIMIT, Math.min(WORLD_LIMIT, from + distance)) - from;
  const [dx, dy] = [inWorld(start.x, vx), inWorld(start.y, vy)];
  const x = start.x + slide(solids, start, dx, 0);
  const y = start.y + slide(solids, { ...start, x }, 0, dy);
  const [wall, level] = [x !== start.x + dx, y !== start.y + dy];
  const sides = (wall ? (vx > 0 ? Side.Right : Side.Left) : 0) | (level ? (vy > 0 ? Side.Bottom : Side.Top) : 0);
  return { x, y, vx: wall ? 0 : vx, vy: level ? 0 : vy, sides };
}

/** Every place that is flush with a solid or level with the start on each axis, and free, from the nearest on. */
export function freePlaces(solids: Box[], box: Box): Box[] {
  const xs = new Set([box.x, ...solids.flatMap(({ x, width }) => [x - box.width, x + width])]);
  const ys = new Set([box.y, ...solids.flatMap(({ y, height }) => [y - box.height, y + height])]);
  const square = ({ x, y }: Box) => (x - box.x) ** 2 + (y - box.y) ** 2;
  return [...xs]
    .flatMap((x) => [...ys].map((y) => ({ ...box, x, y })))
    .filter(({ x, y }) => !overlapsAny(solids, x, y, box.width, box.height))
    .sort((one, other) => square(one) - square(other) || one.y - other.y || one.x - other.x);
}

/** Walks a line from each sub-pixel boundary to the next, looking for an overlap half-way between them. */
export function expectedSweep(solids: Box[], box: Box, dx: number, dy: number) {
  const { nearby, reach } = near(solids, box, dx, dy);
  const [lengthX, lengthY, signX, signY] = [Math.abs(dx), Math.abs(dy), Math.sign(dx), Math.sign(dy)];
  const blocked = (across: number, down: number) =>
    overlapsAny(nearby, box.x + across * signX, box.y + down * signY, box.width, box.height);
  if (blocked(0, 0)) return { time: 0, side: Side.None, x: box.x, y: box.y };

  let [across, down, crossedX, crossedY] = [0, 0, dx !== 0, dy !== 0];
  while ((across < lengthX || down < lengthY) && Math.max(across, down) <= reach) {
    if (blocked(across + 0.5, down + 0.5)) {
      const wall = !crossedY || (crossedX && blocked(across + 0.5, down));
      const level = !crossedX || (crossedY && blocked(across, down + 0.5));
      const [sideX, sideY] = [dx > 0 ? Side.Right : Side.Left, dy > 0 ? Side.Bottom : Side.Top];
      const time = Math.floor(crossedX ? (across * 256) / lengthX : (down * 256) / lengthY);
      // In an inside corner both faces are met at once, and either is right.
      const side = wall && level ? sideX | sideY : wall ? sideX : sideY;
      return { time, side, x: box.x + across * signX, y: box.y + down * signY };
    }
    const order = dx === 0 ? 1 : dy === 0 ? -1 : (across + 1) * lengthY - (down + 1) * lengthX;
    [crossedX, crossedY] = [order <= 0, order >= 0];
    across += Number(crossedX);
    down += Number(crossedY);
  }
  return null;
}
