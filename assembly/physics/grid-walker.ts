import { Fixed } from "../math/fixed";
import { Bounded, Rectangle } from "../math/rectangle";
import { approach, clamp } from "../math/scalars";
import { overlappedBox } from "./escape";
import { Pathfinder } from "./pathfinder";
import { TileGrid } from "./tile-grid";

/** The tiles that `follow` searches in one frame: about an eighth of its cycles. */
const SEARCHED_AT_ONCE = 300;

const probe = new Rectangle(0, 0, 0, 0);

/** A box of one tile that walks from tile to tile, as in a role-playing game, and never stops between two. */
export class GridWalker extends Rectangle {
  /** Pixels a frame. It is at most a tile. */
  speed: Fixed = 1;
  /** The way that it last walked or tried to: -1, 0 or 1, with 1 for right. One of the two is always 0. */
  facingX: i32 = 0;
  /** -1, 0 or 1, with 1 for down. */
  facingY: i32 = 1;
  private _column: i32 = 0;
  private _row: i32 = 0;
  private _arrived: boolean = false;
  private _bumped: boolean = false;
  /** What the last step left of a frame's travel, so that a speed which does not divide a tile stays even. */
  private _spare: Fixed = 0;
  /** Of two directions that are held, the later wins. */
  private _prefersAcross: boolean = true;

  /** A walker at rest on a tile. It cannot leave the grid. */
  constructor(
    readonly grid: TileGrid,
    column: i32 = 0,
    row: i32 = 0,
  ) {
    super(0, 0, grid._across.tileSize, grid._down.tileSize);
    this.placeAt(column, row);
  }

  /** The tile that it is on, or is walking to. */
  get column(): i32 {
    return this._column;
  }

  get row(): i32 {
    return this._row;
  }

  /** Whether it is between two tiles. */
  get walking(): boolean {
    return this.x != this.width * this._column || this.y != this.height * this._row;
  }

  /** Whether the last update brought it onto a tile. This is the moment for doors, traps and battles. */
  get arrived(): boolean {
    return this._arrived;
  }

  /** Whether the last update could not start the step that it was asked for. */
  get bumped(): boolean {
    return this._bumped;
  }

  /** Puts it at rest on a tile. */
  placeAt(column: i32, row: i32): void {
    this._column = column;
    this._row = row;
    this.x = this.width * column;
    this.y = this.height * row;
    this._spare = 0;
    this._arrived = false;
  }

  /** Puts it at rest on the tile under the middle of a level's object, or of any other box. */
  place<T extends Bounded>(box: T): void {
    this.placeAt(this.grid.columnAt(box.x + (box.width >> 1)), this.grid.rowAt(box.y + (box.height >> 1)));
  }

  /** Whether the tile in front of it overlaps a box, such as a chest or another walker. */
  faces<T extends Bounded>(box: T): boolean {
    return this._tileAhead(this.facingX, this.facingY).overlaps<T>(box);
  }

  /**
   * Walks for one frame. `x` and `y` are -1, 0 or 1, with 1 for right and down, and count only when it is on a tile. It
   * keeps off solid tiles, and off those that `solids` are on or are entering. They may include the walker itself.
   */
  update(x: i32, y: i32, solids: Rectangle[] | null = null): void {
    if ((x == 0) != (y == 0)) this._prefersAcross = x == 0;
    this._bumped = false;
    if (!this.walking) this._start(clamp<i32>(x, -1, 1), clamp<i32>(y, -1, 1), solids);
    const travel = this.speed + this._spare;
    const toX = this.width * this._column;
    const toY = this.height * this._row;
    const distance = abs(toX - this.x) + abs(toY - this.y);
    this.x = approach(this.x, toX, travel);
    this.y = approach(this.y, toY, travel);
    this._arrived = distance > 0 && travel >= distance;
    this._spare = this._arrived ? min(travel - distance, this.speed) : 0;
  }

  /**
   * Walks for one frame toward a pathfinder's goal, in place of `update`, and returns whether it is still on its way. It
   * stands while a long search goes on or something is in its path, and ends facing a goal that it cannot step onto.
   */
  follow(paths: Pathfinder, solids: Rectangle[] | null = null): boolean {
    const column = this._column;
    const row = this._row;
    const isKnown = paths.search(column, row, SEARCHED_AT_ONCE);
    if (this.walking || !isKnown) {
      this.update(0, 0, solids);
      return true;
    }
    const x = paths.stepX(column, row);
    const y = paths.stepY(column, row);
    this.update(x, y, solids);
    return (x | y) != 0 && !(this._bumped && paths._isGoal(column + x, row + y));
  }

  private _start(x: i32, y: i32, solids: Rectangle[] | null): void {
    if (x != 0 && y != 0) {
      const prefers = this._prefersAcross;
      const isAcross = this._canStep(prefers ? x : 0, prefers ? 0 : y, solids) ? prefers : !prefers;
      if (isAcross) y = 0;
      else x = 0;
    }
    if ((x | y) == 0) return;
    this.facingX = x;
    this.facingY = y;
    this._bumped = !this._canStep(x, y, solids);
    if (this._bumped) return;
    this._column += x;
    this._row += y;
  }

  private _canStep(x: i32, y: i32, solids: Rectangle[] | null): boolean {
    const column = this._column + x;
    const row = this._row + y;
    if (!this.grid._includes(column, row) || !this.grid._isOpen(column, row)) return false;
    return !overlappedBox(this._tileAhead(x, y), solids, this);
  }

  private _tileAhead(x: i32, y: i32): Rectangle {
    probe.x = this.width * (this._column + x);
    probe.y = this.height * (this._row + y);
    probe.width = this.width;
    probe.height = this.height;
    return probe;
  }
}
