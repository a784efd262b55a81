import { Point, Positioned } from "../math/point";
import { Fixed } from "../math/fixed";
import { Rectangle } from "../math/rectangle";
import { Contact } from "./contact";
import { overlappedBox } from "./escape";
import { pushOut } from "./push-out";
import { Side } from "./side";
import { findContact, latest } from "./sweep";
import { slide, travelUpOrDown } from "./terrain";
import { TileGrid } from "./tile-grid";
import { TileKind, usesTileKinds } from "./tile-kind";
import { trail } from "./trail";
import { travelAmongBoxes, travelInGrid, travelInWorld } from "./travel";

/** A box with a velocity, which solid tiles and solid boxes stop. */
export class Body extends Rectangle {
  /** Pixels per move, rightward. */
  vx: Fixed = 0;
  /** Pixels per move, downward. */
  vy: Fixed = 0;
  /** @internal How far a platform has yet to carry it. */
  _carry: Fixed = 0;
  // These are narrow so that more bodies fit in fast memory.
  private _sidesHit: u8 = 0;
  private _marksTouched: u8 = 0;
  private _startedInside: boolean = false;
  private _dropping: boolean = false;
  private _lastTriggerColumn: u16 = 0;
  private _lastTriggerRow: u16 = 0;
  // Where the last move left it. A body still there, in a grid unchanged, is known to be clear of every tile.
  private _clearRevision: i32 = 0;
  private _clearX: Fixed = 0;
  private _clearY: Fixed = 0;
  private _clearWidth: Fixed = 0;
  private _clearHeight: Fixed = 0;

  /** A body at rest with its top-left corner on a level's spawn point, or at 0, 0. Sizes are in pixels. */
  constructor(start: Point | null, width: Fixed, height: Fixed) {
    super(0, 0, width, height);
    if (width <= 0 || height <= 0) throw new RangeError("A body's width and height must be more than 0");
    if (start) this.place<Point>(start);
  }

  /** A body at rest with its top-left corner at a position in pixels. */
  static at(x: Fixed, y: Fixed, width: Fixed, height: Fixed): Body {
    const body = new Body(null, width, height);
    body.x = x;
    body.y = y;
    return body;
  }

  /** Whether a floor stopped the last `move`. It stays true for a standing body as long as gravity pulls on it. */
  get grounded(): boolean {
    return this.hit(Side.Bottom);
  }

  /** Whether the last `move` found the body inside a solid, and pushed it out first. */
  get pushedOut(): boolean {
    return this._startedInside;
  }

  /** Whether a solid stopped the last `move` on this side of the body. */
  hit(side: Side): boolean {
    return ((<i32>this._sidesHit) & side) != 0;
  }

  /** Whether the last `move` passed through, or was stopped by, a `Ladder`, `Hazard` or `Trigger` tile, at any speed. */
  crossed(kind: TileKind): boolean {
    return ((<i32>this._marksTouched) & kind) != 0;
  }

  /** The column of a trigger tile that the last `move` crossed, or -1. */
  get triggerColumn(): i32 {
    return this.crossed(TileKind.Trigger) ? <i32>this._lastTriggerColumn : -1;
  }

  /** The row of the same tile, or -1. */
  get triggerRow(): i32 {
    return this.crossed(TileKind.Trigger) ? <i32>this._lastTriggerRow : -1;
  }

  /** Lets the next `move` fall through one-way tiles, one-way platforms and the tops of ladders. */
  dropThrough(): void {
    this._dropping = true;
  }

  /** Puts the body at rest on a spawn point, or on anything else with an `x` and a `y`. */
  place<T extends Positioned>(start: T): void {
    this.x = start.x;
    this.y = start.y;
    this.vx = 0;
    this.vy = 0;
    this._sidesHit = 0;
    if (usesTileKinds) this._marksTouched = 0;
  }

  /**
   * Moves by `vx`, then by `vy`. A solid in the way leaves the body flush against it and zeroes that velocity.
   * Afterwards the body overlaps no solid, at any speed. `solids` may include the body itself. Allocates nothing.
   * @iwram
   */
  move(grid: TileGrid | null, solids: Rectangle[] | null = null): void {
    const inside =
      (grid != null && !this._isKnownClear(grid) && this._checkAfresh(grid)) || !!overlappedBox(this, solids, this);
    this._startedInside = inside;
    if (inside) pushOut(this, grid, solids);

    if (usesTileKinds) this._marksTouched = 0;
    let sides = Side.None;
    if (usesTileKinds && grid && grid._hasKinds) sides = this._moveOverTerrain(grid, solids);
    else {
      if (this.vx != 0) {
        const wanted = travelInWorld(this.x, this.vx);
        const allowed = this._travel(wanted, false, grid, solids);
        this.x += allowed;
        if (allowed != wanted) {
          sides = wanted > 0 ? Side.Right : Side.Left;
          this.vx = 0;
        }
      }
      if (this.vy != 0) {
        const wanted = travelInWorld(this.y, this.vy);
        const allowed = this._travel(wanted, true, grid, solids);
        this.y += allowed;
        if (allowed != wanted) {
          sides |= wanted > 0 ? Side.Bottom : Side.Top;
          this.vy = 0;
        }
      }
    }
    this._sidesHit = <u8>sides;
    if (this._dropping) this._dropping = false;
    if (grid) {
      this._clearX = this.x;
      this._clearY = this.y;
    }
  }

  /**
   * Moves in a straight line by `vx` and `vy`, as a projectile does, and stops at the first solid. Returns that contact,
   * or null. The velocity is left alone, for the game to bounce or zero.
   */
  fly(grid: TileGrid | null, solids: Rectangle[] | null = null): Contact | null {
    const dx = travelInWorld(this.x, this.vx);
    const dy = travelInWorld(this.y, this.vy);
    const met = findContact(this, dx, dy, grid, solids, this);
    this.x = latest.x;
    this.y = latest.y;
    return met ? latest._copy() : null;
  }

  /** Whether a solid lies one sub-pixel below any part of the body. Unlike `grounded`, it needs no move. */
  probeGround(grid: TileGrid | null, solids: Rectangle[] | null = null): boolean {
    if (usesTileKinds && grid && grid._hasKinds)
      return travelUpOrDown(this, Fixed.EPSILON, grid, solids, this._dropping) == 0;
    return this._travel(Fixed.EPSILON, true, grid, solids) == 0;
  }

  /** Whether the body rests on top of a box, such as a platform, and is not leaving it upward. */
  standsOn(box: Rectangle): boolean {
    return this.bottom == box.y && this.vy >= 0 && this.x < box.right && box.x < this.right;
  }

  /** Whether the body shares any area with a marked tile of a grid, such as a level's goal. */
  touches(tiles: TileGrid): boolean {
    return tiles.overlaps(this);
  }

  private _moveOverTerrain(grid: TileGrid, solids: Rectangle[] | null): Side {
    let sides = Side.None;
    trail.marks = 0;
    const across = travelInWorld(this.x, this.vx);
    if (slide(this, across, grid, solids, this.vy > 0) != across) {
      sides = across > 0 ? Side.Right : Side.Left;
      this.vx = 0;
      trail.noteStop(grid, this, sides);
    }
    const startY = this.y;
    const down = travelInWorld(startY, this.vy);
    this.y += travelUpOrDown(this, down, grid, solids, this._dropping);
    trail.notePath(grid, this, this.x, startY);
    if (this.y != startY + down) {
      const side = down > 0 ? Side.Bottom : Side.Top;
      sides |= side;
      this.vy = 0;
      trail.noteStop(grid, this, side);
    }
    this._marksTouched = <u8>trail.marks;
    this._lastTriggerColumn = <u16>trail.triggerColumn;
    this._lastTriggerRow = <u16>trail.triggerRow;
    return sides;
  }

  private _travel(distance: Fixed, vertical: boolean, grid: TileGrid | null, solids: Rectangle[] | null): Fixed {
    if (grid) distance = travelInGrid(this, distance, vertical, grid);
    return travelAmongBoxes(this, distance, vertical, grid, solids, this._dropping);
  }

  private _isKnownClear(grid: TileGrid): boolean {
    const unmoved = this.x == this._clearX && this.y == this._clearY;
    const sameSize = this.width == this._clearWidth && this.height == this._clearHeight;
    return unmoved && sameSize && grid._revision == this._clearRevision;
  }

  /** Whether it overlaps a tile. The move that follows leaves it clear, at this size and in this state of the grid. */
  private _checkAfresh(grid: TileGrid): boolean {
    this._clearRevision = grid._revision;
    this._clearWidth = this.width;
    this._clearHeight = this.height;
    return grid.overlaps(this);
  }
}
