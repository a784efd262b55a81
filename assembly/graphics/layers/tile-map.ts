import { usesAffineLayers, usesEditableLevels } from "../../assets/features";
import { Level } from "../../assets/level";
import { CODE_BITS, FIRST_BOX_SHIFT, GOAL_BIT, NO_TILE, TileNumbers } from "../../assets/tile-numbers";
import { TileGrid } from "../../physics/tile-grid";
import { MARK_BITS, SHAPE_BITS, TileKind, usesTileKinds } from "../../physics/tile-kind";
import { NOTHING, TileEdits } from "./tile-edits";

/** Stands for the rearmost layer whose tiles have numbers. */
const REARMOST = -2;
const MOST_TILES_ACROSS = 4096;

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

  /** An empty map of any size in tiles, with the tiles and layers of an editable level, for `setTile` to fill. */
  static blank(level: Level, columns: i32, rows: i32): TileMap {
    if (min(columns, rows) < 1 || max(columns, rows) > MOST_TILES_ACROSS) {
      throw new RangeError("A blank map must have from 1 to 4096 columns and rows");
    }
    const map = new TileMap(level);
    map._numberedLayer(REARMOST);
    map._empty(columns, rows);
    map.goal._empty(columns, rows);
    map._edits = map._newEdits(true);
    return map;
  }

  /** Pixels. */
  get width(): i32 {
    return usesEditableLevels && this.columns > 0 ? this.columns * this.level.tileWidth : this.level.width;
  }

  /** Pixels. */
  get height(): i32 {
    return usesEditableLevels && this.rows > 0 ? this.rows * this.level.tileHeight : this.level.height;
  }

  /**
   * Makes a tile look and collide as another of the map's tiles does now. It changes each layer that moves with the
   * level and does not repeat. The tiles of an image are 8x8 pixels.
   */
  copyTile(fromColumn: i32, fromRow: i32, toColumn: i32, toRow: i32): void {
    const all = this._editsFor(fromColumn, fromRow);
    this._editsFor(toColumn, toRow);
    for (let layer = 0; layer < all.layerCount; layer++) {
      const edits = all.ofLayer(layer);
      const source = edits.sourceAt(fromColumn, fromRow);
      edits.setSource(toColumn, toRow, source < 0 ? fromColumn | (fromRow << 16) : source);
    }
    if (this.columns == 0) return;
    this._copyCollision(fromColumn, fromRow, toColumn, toRow);
    this._setGoal(toColumn, toRow, this.goal.kindAt(fromColumn, fromRow) != 0);
  }

  /** Makes a tile transparent in those layers, and empty to bodies. */
  clearTile(column: i32, row: i32): void {
    const all = this._editsFor(column, row);
    for (let layer = 0; layer < all.layerCount; layer++) all.ofLayer(layer).setSource(column, row, NOTHING);
    if (this.columns == 0) return;
    this.setSolid(column, row, false);
    this._setGoal(column, row, false);
  }

  /**
   * The number of a tile of an editable level, to look up in `level.tiles`. It is -1 where there is none, as outside
   * the map. `layer` is from `level.layerIndex`; without it, the rearmost tile layer is meant.
   */
  tileAt(column: i32, row: i32, layer: i32 = REARMOST): i32 {
    const index = this._numberedLayer(layer);
    return this._includes(column, row) ? this._numberAt(column, row, index) : NO_TILE;
  }

  /**
   * Puts the tile of a number in one layer of an editable level, or with -1 removes one. If it or the tile that it
   * replaces has a mark, such as `solid`, the place then collides as its tiles in all layers say.
   */
  setTile(column: i32, row: i32, tile: i32, layer: i32 = REARMOST): void {
    const index = this._numberedLayer(layer);
    const level = this.level;
    const numbering = changetype<TileNumbers>(level.layers[index].numbering);
    if (tile < NO_TILE || tile >= numbering.tileCount) throw new RangeError("The level has no tile of that number");
    const edits = this._editsFor(column, row).ofLayer(index);
    const before = numbering.collisionOf(this._numberAt(column, row, index));
    const down = tile / level.columns;
    const source = (tile - down * level.columns) | ((level.rows + down) << 16);
    edits.setSource(column, row, tile == NO_TILE ? NOTHING : source);
    if ((before | numbering.collisionOf(tile)) != 0) this._collideAsTiles(column, row);
  }

  /** The index of a layer, which must have numbers. */
  private _numberedLayer(layer: i32): i32 {
    const layers = this.level.layers;
    for (let index = 0; index < layers.length; index++) {
      if ((layer == index || layer == REARMOST) && layers[index].numbering !== null) return index;
    }
    throw new Error(
      layer == REARMOST
        ? 'The tiles of this level have no numbers: set "editable": true for it in cartwright.json'
        : "That layer's tiles have no numbers: it must be a visible tile layer of an editable level, with no offset or parallax",
    );
  }

  private _numberAt(column: i32, row: i32, layer: i32): i32 {
    const edits = this._edits;
    const source = edits ? edits.ofLayer(layer).sourceAt(column, row) : -1;
    if (source == NOTHING) return NO_TILE;
    const level = this.level;
    const place = source < 0 ? column + row * level.columns : (source & 0xffff) + (source >> 16) * level.columns;
    const pastLevel = place - level.columns * level.rows;
    return pastLevel >= 0 ? pastLevel : changetype<TileNumbers>(level.layers[layer].numbering).numberAt(place);
  }

  /** Marks add up. Of shapes, a solid one outranks the rest, and otherwise the one in front. */
  private _collideAsTiles(column: i32, row: i32): void {
    const layers = this.level.layers;
    let marks = 0;
    let shape = 0;
    let firstBox = 0;
    for (let index = 0; index < layers.length; index++) {
      const numbering = layers[index].numbering;
      if (numbering === null) continue;
      const collision = numbering.collisionOf(this._numberAt(column, row, index));
      marks |= collision & (MARK_BITS | GOAL_BIT);
      if (shape != TileKind.Solid && (collision & SHAPE_BITS) != 0) shape = collision & SHAPE_BITS;
      if (collision >>> FIRST_BOX_SHIFT != 0) firstBox = collision >>> FIRST_BOX_SHIFT;
    }
    this._setCollision(column, row, (marks & CODE_BITS) | shape, shape == TileKind.Solid ? 0 : firstBox);
    this._setGoal(column, row, (marks & GOAL_BIT) != 0);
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
    if (edits === null) this._edits = edits = this._newEdits(false);
    if (!edits.includes(column, row)) throw new RangeError("A tile to copy or change is outside the map");
    return edits;
  }

  private _newEdits(isBlank: boolean): TileEdits {
    const level = this.level;
    const columns = (this.width + level.tileWidth - 1) / level.tileWidth;
    const rows = (this.height + level.tileHeight - 1) / level.tileHeight;
    const first = new TileEdits(level, columns, rows, isBlank);
    if (!usesEditableLevels || !hasNumbers(level)) return first;
    const apart = new StaticArray<TileEdits>(level.layers.length);
    for (let index = 0; index < apart.length; index++) {
      apart[index] = index == 0 ? first : new TileEdits(level, columns, rows, isBlank);
    }
    first.apart = apart;
    return first;
  }
}

function hasNumbers(level: Level): boolean {
  for (let index = 0; index < level.layers.length; index++) if (level.layers[index].numbering !== null) return true;
  return false;
}
