// Digs a cave: a room in each cell of a grid, and tunnels between them that leave none cut off.
import type { Random } from "cartwright";
import type { Tile } from "./figures";

const CELLS = 3;
const CELL_WIDTH = 9;
const CELL_HEIGHT = 8;
export const COLUMNS = CELLS * CELL_WIDTH + 1;
export const ROWS = CELLS * CELL_HEIGHT + 2;

/** A room's tile is its middle, where the tunnels meet. */
export interface Room extends Tile {
  /** A corner that no tunnel passes, for something that blocks the way. */
  nook: Tile;
  /** Tunnels from the first room. */
  distance: i32;
}

export class Plan {
  /** From the way in to the furthest from it. */
  readonly rooms: Room[] = [];
  /** Row by row: 1 for floor, 0 for rock. */
  readonly ground = new Uint8Array(COLUMNS * ROWS);

  constructor(private readonly random: Random) {
    this.visit(random.integer(0, CELLS * CELLS - 1), new Map(), 0);
    this.rooms.sort((a, b) => a.distance - b.distance);
  }

  isOpen(column: i32, row: i32): boolean {
    return this.ground[row * COLUMNS + column] === 1;
  }

  private visit(cell: i32, dug: Map<i32, Room>, distance: i32): Room {
    const [x, y] = [cell % CELLS, Math.floor(cell / CELLS)];
    const room = this.digRoom(x, y, distance);
    dug.set(cell, room);
    const neighbours: i32[] = [];
    if (x > 0) neighbours.push(cell - 1);
    if (x < CELLS - 1) neighbours.push(cell + 1);
    if (y > 0) neighbours.push(cell - CELLS);
    if (y < CELLS - 1) neighbours.push(cell + CELLS);
    this.random.shuffle(neighbours);
    for (const next of neighbours) {
      if (!dug.has(next)) this.digTunnel(room, this.visit(next, dug, distance + 1));
    }
    return room;
  }

  private digRoom(x: i32, y: i32, distance: i32): Room {
    const { random } = this;
    const [column, row] = [x * CELL_WIDTH + 5, y * CELL_HEIGHT + 5];
    const [left, top] = [column - random.integer(2, 4), row - random.integer(1, 3)];
    const right = column + random.integer(2, 3);
    this.dig(left, top, right, row + random.integer(1, 2));
    const room = { column, row, nook: { column: random.chance(0.5) ? left : right, row: top }, distance };
    this.rooms.push(room);
    return room;
  }

  private digTunnel(from: Tile, to: Tile): void {
    const [left, right] = [Math.min(from.column, to.column), Math.max(from.column, to.column)];
    this.dig(left, Math.min(from.row, to.row), right, Math.max(from.row, to.row));
  }

  private dig(left: i32, top: i32, right: i32, bottom: i32): void {
    for (let row = top; row <= bottom; row++) this.ground.fill(1, row * COLUMNS + left, row * COLUMNS + right + 1);
  }
}
