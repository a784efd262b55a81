import { usesAffineLayers } from "../../assets/features";
import { Level } from "../../assets/level";
import { TileGrid } from "../../physics/tile-grid";
import { usesTileKinds } from "../../physics/tile-kind";
import { NOTHING, TileEdits } from "./tile-edits";

/** A level or an image in play: `screen.map` draws it, and bodies collide with its solid tiles. */
export class TileMap extends TileGrid {
  /** The tiles that end the level, for `body.touches(map.goal)`. */
  readonly goal: TileGrid;
  /** @internal */
  _edits: TileEdits | null = null;

  /** The level's cells and masks are read where they are in ROM, so a map of any size takes the same little memory. */
  constructor(readonly level: Level) {
    super(0, 0, level.tileWidth, level.tileHeight);
    this.goal = new TileGrid(0, 0, level.tileWidth, level.tileHeight);
    this._readMask(level.columns, level.rows, level.solidMask);
    this.goal._readMask(level.columns, level.rows, level.goalMask);
    if (usesTileKinds) this._codes = level.tileKinds;
    this._readBoxes(level.tileBoxes);
  }

  /** Pixels. */
  get width(): i32 {
    return this.level.width;
  }

  /** Pixels. */
  get height(): i32 {
    return this.level.height;
  }

  /**
   * Makes a tile look and collide as another of the map's tiles does now. It changes each layer that moves with the
   * level and does not repeat. The tiles of an image are 8x8 pixels.
   */
  copyTile(fromColumn: i32, fromRow: i32, toColumn: i32, toRow: i32): void {
    const source = this._editsFor(fromColumn, fromRow).sourceAt(fromColumn, fromRow);
    this._editsFor(toColumn, toRow).setSource(toColumn, toRow, source < 0 ? fromColumn | (fromRow << 16) : source);
    if (this.columns == 0) return;
    this._copyCollision(fromColumn, fromRow, toColumn, toRow);
    this._setGoal(toColumn, toRow, this.goal.kindAt(fromColumn, fromRow) != 0);
  }

  /** Makes a tile transparent in those layers, and empty to bodies. */
  clearTile(column: i32, row: i32): void {
    this._editsFor(column, row).setSource(column, row, NOTHING);
    if (this.columns == 0) return;
    this.setSolid(column, row, false);
    this._setGoal(column, row, false);
  }

  private _setGoal(column: i32, row: i32, isGoal: boolean): void {
    if ((this.goal.kindAt(column, row) != 0) != isGoal) this.goal.setSolid(column, row, isGoal);
  }

  private _editsFor(column: i32, row: i32): TileEdits {
    const layers = this.level.layers;
    if (usesAffineLayers && layers.length > 0 && layers[0].isAffine) {
      throw new Error("The tiles of an affine map cannot be changed");
    }
    let edits = this._edits;
    if (edits === null) this._edits = edits = new TileEdits(this.level);
    if (!edits.includes(column, row)) throw new RangeError("A tile to copy or change is outside the map");
    return edits;
  }
}
