import { Rectangle } from "../math/rectangle";
import { isOneWay } from "./obstacle";
import { TileGrid, isMarked } from "./tile-grid";

/** What is known of a tile. The first two are not yet settled, and the last four are the step to take from it. */
enum Way {
  Unknown,
  /** Something stands on it. It gets a step, for that thing's own sake, but no path leads through it. */
  Taken,
  Wall,
  Goal,
  Left,
  Right,
  Up,
  Down,
}

/** A tile in the queue is `column | row << 16`. */
const NEXT_ROW = 0x10000;
const LONGEST_SIDE = 0x7fff;

/**
 * Finds the shortest ways across a grid to one tile, in steps up, down, left and right. It searches outward from that
 * goal, only as far as it is asked, so any number of walkers can share it. It takes a byte for each tile.
 */
export class Pathfinder {
  private readonly ways: StaticArray<u8>;
  /** A ring of the tiles whose neighbours are yet to be tried. Its length is a power of two. */
  private queue: StaticArray<i32> = new StaticArray<i32>(256);
  private head: i32 = 0;
  private tail: i32 = 0;
  private goalColumn: i32 = -1;
  private goalRow: i32 = -1;
  private solids: Rectangle[] | null = null;
  /** The state of the grid that `ways` is for, or 0 to start afresh. */
  private revision: i32 = 0;

  constructor(readonly grid: TileGrid) {
    if (max(grid.columns, grid.rows) > LONGEST_SIDE)
      throw new RangeError("A grid for paths has at most 32767 tiles a side");
    this.ways = new StaticArray<u8>(grid.columns * grid.rows);
  }

  /**
   * Sets the goal, which may be solid, as a chest is. Paths go round the tiles that `solids` are on now. With none, asking
   * for the same goal again costs nothing.
   */
  aimAt(column: i32, row: i32, solids: Rectangle[] | null = null): void {
    if (column == this.goalColumn && row == this.goalRow && !solids && !this.solids) return;
    this.goalColumn = column;
    this.goalRow = row;
    this.solids = solids;
    this.revision = 0;
  }

  /**
   * Tries up to `tiles` more tiles, and returns whether it is now known if a way leads from this one. Call it in each frame
   * to spread a long search over several: the other questions finish the search at once.
   */
  search(column: i32, row: i32, tiles: i32): boolean {
    if (!this.grid._includes(column, row)) return true;
    if (this.revision != this.grid._revision) this.restart();
    const wanted = column + row * this.grid.columns;
    while (tiles > 0 && this.isSearching(wanted)) {
      // A tile adds at most four to the ring and takes one off, and it must never be quite full.
      const room = (this.queue.length - (this.tail - this.head) - 2) >> 2;
      if (room < 16) this.growQueue();
      else {
        this.spread(wanted, min(tiles, room));
        tiles -= room;
      }
    }
    return !this.isSearching(wanted);
  }

  /** The steps from a tile to the goal, or -1 if no way leads there. */
  distanceFrom(column: i32, row: i32): i32 {
    let way = this.wayFrom(column, row);
    let steps = 0;
    for (let index = column + row * this.grid.columns; way >= Way.Left; steps++) {
      index += acrossOf(way) + downOf(way) * this.grid.columns;
      way = unchecked(this.ways[index]);
    }
    return way == Way.Goal ? steps : -1;
  }

  /** The first step from a tile: -1 for left, 1 for right, or else 0. At the goal, or with no way, `stepY` is 0 too. */
  stepX(column: i32, row: i32): i32 {
    return acrossOf(this.wayFrom(column, row));
  }

  /** -1 for up, 1 for down, or else 0. */
  stepY(column: i32, row: i32): i32 {
    return downOf(this.wayFrom(column, row));
  }

  /** @internal */
  _isGoal(column: i32, row: i32): boolean {
    return column == this.goalColumn && row == this.goalRow;
  }

  private wayFrom(column: i32, row: i32): Way {
    if (!this.grid._includes(column, row)) return Way.Wall;
    this.search(column, row, i32.MAX_VALUE);
    return this.ways[column + row * this.grid.columns];
  }

  private isSearching(wanted: i32): boolean {
    return this.head != this.tail && <i32>unchecked(this.ways[wanted]) <= Way.Taken;
  }

  private restart(): void {
    const grid = this.grid;
    const solids = this.solids;
    this.revision = grid._revision;
    this.ways.fill(<u8>Way.Unknown);
    this.head = 0;
    this.tail = 0;
    for (let index = 0; solids && index < solids.length; index++) this.markTaken(solids[index]);
    if (!grid._includes(this.goalColumn, this.goalRow)) return;
    this.ways[this.goalColumn + this.goalRow * grid.columns] = <u8>Way.Goal;
    this.queue[this.tail++] = this.goalColumn + this.goalRow * NEXT_ROW;
  }

  private markTaken(solid: Rectangle): void {
    if (isOneWay(solid)) return;
    const across = this.grid._across;
    const down = this.grid._down;
    for (let row = down.first(solid.y); row <= down.last(solid.bottom); row++) {
      const start = row * across.count;
      const first = across.first(solid.x);
      const last = across.last(solid.right);
      if (first <= last) this.ways.fill(<u8>Way.Taken, start + first, start + last + 1);
    }
  }

  private growQueue(): void {
    const before = this.queue;
    const after = new StaticArray<i32>(2 * before.length);
    for (let at = this.head; at != this.tail; at++) after[at & (after.length - 1)] = before[at & (before.length - 1)];
    this.queue = after;
  }

  /**
   * Tries the neighbours of up to `tiles` tiles, for all of which the queue has room.
   * @iwram
   */
  private spread(wanted: i32, tiles: i32): void {
    const grid = this.grid;
    const columns = grid.columns;
    const rows = grid.rows;
    const mask = grid._mask;
    const ways = changetype<usize>(this.ways);
    const queue = this.queue;
    const last = queue.length - 1;
    let head = this.head;
    let tail = this.tail;
    for (const end = head + tiles; head != end && head != tail && <i32>load<u8>(ways + wanted) <= Way.Taken; head++) {
      const tile = unchecked(queue[head & last]);
      const column = tile & 0xffff;
      const row = tile >> 16;
      const index = column + row * columns;
      if (column > 0 && Pathfinder.opens(grid, mask, ways, index - 1, tile - 1, Way.Right)) {
        unchecked((queue[tail++ & last] = tile - 1));
      }
      if (column + 1 < columns && Pathfinder.opens(grid, mask, ways, index + 1, tile + 1, Way.Left)) {
        unchecked((queue[tail++ & last] = tile + 1));
      }
      if (row > 0 && Pathfinder.opens(grid, mask, ways, index - columns, tile - NEXT_ROW, Way.Down)) {
        unchecked((queue[tail++ & last] = tile - NEXT_ROW));
      }
      if (row + 1 < rows && Pathfinder.opens(grid, mask, ways, index + columns, tile + NEXT_ROW, Way.Up)) {
        unchecked((queue[tail++ & last] = tile + NEXT_ROW));
      }
    }
    this.head = head;
    this.tail = tail;
  }

  /** Settles a tile's way, if that has not been done. Returns whether paths go on through it. */
  @inline private static opens(grid: TileGrid, mask: usize, ways: usize, index: i32, tile: i32, way: Way): boolean {
    const known = <i32>load<u8>(ways + index);
    if (known > Way.Taken) return false;
    const isOpen = grid._isOpenGiven(isMarked(mask, index), tile & 0xffff, tile >> 16);
    store<u8>(ways + index, isOpen ? way : Way.Wall);
    return isOpen && known == Way.Unknown;
  }
}

function acrossOf(way: Way): i32 {
  return i32(way == Way.Right) - i32(way == Way.Left);
}

function downOf(way: Way): i32 {
  return i32(way == Way.Down) - i32(way == Way.Up);
}
