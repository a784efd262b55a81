import { Fixed } from "../math/fixed";
import { Rectangle } from "../math/rectangle";
import { Contact } from "./contact";
import { isOneWay } from "./obstacle";
import { Progress } from "./progress";
import { Side } from "./side";
import { isLedge } from "./terrain";
import { TileBoxes, usesTileBoxes } from "./tile-boxes";
import { TileGrid } from "./tile-grid";
import { FIRST_SLOPE, SHAPE_BITS, leftHeight, rightHeight, usesTileKinds } from "./tile-kind";

/** What the last search found. Each caller gets a copy, made where the compiler can see that it need not be allocated. */
export const latest = new Contact(0, Side.None, 0, 0, null, -1, -1);
const point = new Rectangle(0, 0, Fixed.EPSILON, Fixed.EPSILON);
const probe = new Rectangle(0, 0, 0, 0);
const across = new Progress();
const down = new Progress();
/** The tick of the best contact so far, or of the path's end. */
let earliest: i64 = 0;
let found = false;
let onlyCorners = false;

/** The tile search works in 64ths of a pixel, in which no path overflows. */
const COARSE_SHIFT = 2;
/** Half a pixel, which covers the rounding of every halving. */
const COARSE_MARGIN = 32;
/** Paths longer than 16 pixels are halved. */
const COARSE_STRETCH = 1024;

/**
 * Finds where a box moved by `dx`, `dy` pixels would first meet a solid, without moving it. Ending flush against one, or
 * sliding along one, is no contact.
 */
export function castBox(
  box: Rectangle,
  dx: Fixed,
  dy: Fixed,
  grid: TileGrid | null,
  solids: Rectangle[] | null = null,
): Contact | null {
  return findContact(box, dx, dy, grid, solids, box) ? latest._copy() : null;
}

/**
 * Finds where a line from `x`, `y`, going `dx`, `dy` pixels, first meets a solid other than `ignored`. The contact's
 * position is the last point outside it.
 */
export function castRay(
  x: Fixed,
  y: Fixed,
  dx: Fixed,
  dy: Fixed,
  grid: TileGrid | null,
  solids: Rectangle[] | null = null,
  ignored: Rectangle | null = null,
): Contact | null {
  point.x = x;
  point.y = y;
  return findContact(point, dx, dy, grid, solids, ignored) ? latest._copy() : null;
}

/** Whether the box meets a solid. Either way, `latest` says where it stops. */
export function findContact(
  box: Rectangle,
  dx: Fixed,
  dy: Fixed,
  grid: TileGrid | null,
  solids: Rectangle[] | null,
  ignored: Rectangle | null,
): boolean {
  across.begin(box.x, box.width, dx, dy);
  down.begin(box.y, box.height, dy, dx);
  const duration = across.ticksPerStep * down.ticksPerStep;
  earliest = duration;
  found = false;
  onlyCorners = false;
  latest.solid = null;
  if (grid) searchTiles(grid, coarse(box.x), coarse(box.y), coarse(dx), coarse(dy), 0, duration);
  for (let index = 0; solids && index < solids.length; index++) {
    const solid = unchecked(solids[index]);
    if (solid != ignored && meets(solid.x, solid.y, solid.width, solid.height, isOneWay(solid)))
      noteSolid(solid, -1, -1);
  }
  if (!found) {
    latest.x = box.x + dx;
    latest.y = box.y + dy;
    return false;
  }

  let amongSlopes = false;
  if (usesTileKinds && grid && grid._hasKinds) {
    amongSlopes = true;
    backOutOfSlopes(grid);
  }
  latest.x = across.positionAt(earliest);
  latest.y = down.positionAt(earliest);
  if (latest.side == Side.None) latest.time = 0;
  // A level path can meet a slope with its bottom.
  else if (latest.side & (Side.Left | Side.Right) || (amongSlopes && -abs(dx) < -abs(dy)))
    latest.time = (latest.x - box.x) / dx;
  else latest.time = (latest.y - box.y) / dy;
  return true;
}

function coarse(value: Fixed): i32 {
  return Fixed.raw(value) >> COARSE_SHIFT;
}

function noteSolid(solid: Rectangle | null, column: i32, row: i32): void {
  latest.solid = solid;
  latest.column = column;
  latest.row = row;
}

/** Whether the box meets this solid before any other so far; if so, it becomes the contact. */
function meets(x: Fixed, y: Fixed, width: Fixed, height: Fixed, oneWay: boolean): boolean {
  if (!across.cross(x, width) || !down.cross(y, height)) return false;
  const entry = max(across.entry, down.entry);
  if (oneWay && (down.distance <= 0 || entry < 0 || entry != down.entry)) return false;
  if (entry >= min(across.exit, down.exit)) return false;
  // A face beats a corner reached at the same moment, or the seams of a wall would feel like ledges.
  const corner = across.entry == down.entry;
  if (entry > earliest || (entry == earliest && (corner || !onlyCorners))) return false;
  earliest = entry;
  found = true;
  onlyCorners = corner;
  if (entry < 0) latest.side = Side.None;
  else if (entry == down.entry) latest.side = down.distance > 0 ? Side.Bottom : Side.Top;
  else latest.side = across.distance > 0 ? Side.Right : Side.Left;
  return true;
}

/** Like `meets`, for a slope's tile. */
function meetsSlope(grid: TileGrid, column: i32, row: i32, shape: i32): boolean {
  const width = grid._across.tileSize;
  const left = width * column;
  const height = (grid._down.tileSize * max(leftHeight(shape), rightHeight(shape))) >> 2;
  const top = grid._down.tileSize * (row + 1) - height;
  if (!across.cross(left, width) || !down.cross(top, height)) return false;
  let above = max(max(across.entry, down.entry), 0);
  let below = min(min(across.exit, down.exit), across.ticksPerStep * down.ticksPerStep);
  if (above >= below) return false;
  if (isBelowLine(grid, left, top, shape, above)) return meets(left, top, width, height, false);
  if (!isBelowLine(grid, left, top, shape, below)) return false;
  // Ticks times the line's gradient would overflow, so the moment of crossing is found by halving.
  while (below - above > min(across.ticksPerStep, down.ticksPerStep)) {
    const middle = above + ((below - above) >> 1);
    if (isBelowLine(grid, left, top, shape, middle)) below = middle;
    else above = middle;
  }
  if (above > earliest) return false;
  earliest = above;
  found = true;
  onlyCorners = false;
  latest.side = Side.Bottom;
  return true;
}

/** Whether, at a tick, the box's bottom corner on the uphill side is under the line of a slope whose peak is at `top`. */
function isBelowLine(grid: TileGrid, left: Fixed, top: Fixed, shape: i32, tick: i64): boolean {
  const gain = rightHeight(shape) - leftHeight(shape);
  const x = across.positionAt(tick);
  const fromPeak = gain > 0 ? left + grid._across.tileSize - x - across.size : x - left;
  const depth = down.positionAt(tick) + down.size - top;
  const fall = <i64>Fixed.raw(fromPeak) * abs(gain) * Fixed.floor(grid._down.tileSize);
  return gain == 0 || <i64>Fixed.raw(depth) * 4 * Fixed.floor(grid._across.tileSize) > fall;
}

/** A path that grazes a slope can be rounded into it, as each axis is rounded alone. */
function backOutOfSlopes(grid: TileGrid): void {
  probe.width = across.size;
  probe.height = down.size;
  for (let step = min(across.ticksPerStep, down.ticksPerStep); earliest > 0; step <<= 1) {
    probe.x = across.positionAt(earliest);
    probe.y = down.positionAt(earliest);
    if (grid._depthInSlopes(probe) == 0) return;
    earliest -= min(step, earliest);
  }
}

function meetsTile(grid: TileGrid, column: i32, row: i32): boolean {
  const solid = grid._anySolid(column, column, row, row);
  if (!solid) {
    if (!grid._hasKinds) return false;
    const shape = grid._codeAt(column, row) & SHAPE_BITS;
    if (shape >= FIRST_SLOPE) return meetsSlope(grid, column, row, shape);
    if (!isLedge(grid, column, row)) return false;
  }
  const width = grid._across.tileSize;
  const height = grid._down.tileSize;
  return meets(width * column, height * row, width, height, !solid);
}

function meetsBoxes(boxes: TileBoxes, column: i32, row: i32): boolean {
  let met = false;
  for (let number = boxes.first(column, row); number != 0;) {
    number = boxes.read(number, column, row);
    const box = boxes.current;
    if (meets(box.x, box.y, box.width, box.height, boxes.isOneWay)) met = true;
  }
  return met;
}

/** Tries the tiles near a stretch of the path, halving it until it is short, and dropping what misses the grid. */
function searchTiles(grid: TileGrid, x: i32, y: i32, dx: i32, dy: i32, fromTick: i64, ticks: i64): void {
  if (fromTick > earliest) return;
  const tileWidth = grid._across.tileSize;
  const tileHeight = grid._down.tileSize;
  const left = max(x + min(dx, 0) - COARSE_MARGIN, 0);
  const top = max(y + min(dy, 0) - COARSE_MARGIN, 0);
  const right = min(x + max(dx, 0) + coarse(across.size) + COARSE_MARGIN, coarse(tileWidth * grid.columns));
  const bottom = min(y + max(dy, 0) + coarse(down.size) + COARSE_MARGIN, coarse(tileHeight * grid.rows));
  if (left >= right || top >= bottom) return;

  if (max(abs(dx), abs(dy)) > COARSE_STRETCH) {
    const halfX = dx >> 1;
    const halfY = dy >> 1;
    const half = ticks >> 1;
    searchTiles(grid, x, y, halfX, halfY, fromTick, half);
    searchTiles(grid, x + halfX, y + halfY, dx - halfX, dy - halfY, fromTick + half, ticks - half);
    return;
  }
  const firstColumn = grid.columnAt(Fixed.fromRaw(left << COARSE_SHIFT));
  const lastColumn = grid.columnAt(Fixed.fromRaw(right << COARSE_SHIFT));
  const lastRow = grid.rowAt(Fixed.fromRaw(bottom << COARSE_SHIFT));
  for (let row = grid.rowAt(Fixed.fromRaw(top << COARSE_SHIFT)); row <= lastRow; row++) {
    for (let column = firstColumn; column <= lastColumn; column++) {
      if (column >= grid.columns || row >= grid.rows) continue;
      if (meetsTile(grid, column, row)) noteSolid(null, column, row);
      if (usesTileBoxes && grid._boxes && meetsBoxes(grid._boxes!, column, row)) noteSolid(null, column, row);
    }
  }
}
