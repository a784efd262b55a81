import { Fixed } from "../math/fixed";
import { Rectangle } from "../math/rectangle";
import { GridAxis } from "./grid-axis";
import { TileBoxes, usesTileBoxes } from "./tile-boxes";
import {
  FIRST_SLOPE,
  SHAPE_BITS,
  TileKind,
  codeOfKind,
  enableTileKinds,
  kindOfCode,
  leftHeight,
  rightHeight,
  usesTileKinds,
} from "./tile-kind";

/** Numbers every state of every grid, so that a body can tell that nothing has changed round it. */
let lastRevision = 0;

/** Whether a tile's bit is set in a grid's mask. */
export function isMarked(mask: usize, index: i32): boolean {
  return (((<i32>load<u8>(mask + <usize>(index >> 3))) >> (index & 7)) & 1) != 0;
}

/** Tiles that bodies collide with, with the top-left corner at 0, 0. Everything outside is empty. */
export class TileGrid {
  /** @internal */
  readonly _across: GridAxis;
  /** @internal */
  readonly _down: GridAxis;
  /** @internal */
  _revision: i32 = ++lastRevision;
  /** @internal 0, or the address of a code for each tile. The mask alone says which are solid. */
  _codes: usize = 0;
  /** @internal */
  _boxes: TileBoxes | null = null;
  /** @internal */
  _mask: usize = 0;
  /** The mask once it is in RAM. */
  private _editedMask: StaticArray<u8> | null = null;
  private _editedCodes: StaticArray<u8> | null = null;

  /** An empty grid. Tile sizes are in pixels; powers of two are fastest. */
  constructor(columns: i32, rows: i32, tileWidth: i32 = 8, tileHeight: i32 = 8) {
    if ((columns | rows) < 0) throw new RangeError("A tile grid cannot have a negative size");
    if (tileWidth < 1 || tileHeight < 1) throw new RangeError("A tile must be at least 1 pixel wide and high");
    this._across = new GridAxis(columns, tileWidth);
    this._down = new GridAxis(rows, tileHeight);
    if (columns > 0) this._moveMaskToRam();
  }

  /** @internal Gives a grid of no size its tiles, read in place: bit `i % 8` of byte `i / 8`, for `i = column + row * columns`. */
  _readMask(columns: i32, rows: i32, mask: usize): void {
    this._across.count = columns;
    this._down.count = rows;
    this._mask = mask;
  }

  /** @internal Gives a grid that has its size the boxes of a level, if there are any. */
  _readBoxes(data: usize): void {
    if (usesTileBoxes && data != 0) this._boxes = new TileBoxes(data, this._across, this._down);
  }

  /** @internal Makes a grid that has read a level an empty one of another size. */
  _empty(columns: i32, rows: i32): void {
    this._readMask(columns, rows, 0);
    this._moveMaskToRam();
    this._codes = 0;
    if (usesTileBoxes && this._boxes) this._boxes!.clear();
  }

  /** @internal Gives a tile a code, as in `Level.tileKinds`, and a level's boxes from the one of some number. */
  _setCollision(column: i32, row: i32, code: i32, firstBox: i32): void {
    this.setSolid(column, row, (code & SHAPE_BITS) == TileKind.Solid);
    if (usesTileKinds && code > TileKind.Solid) this._setCode(column + row * this.columns, code);
    if (usesTileBoxes && this._boxes) this._boxes!.setFirst(column, row, firstBox);
  }

  /** @internal Makes a tile collide as another does. */
  _copyCollision(fromColumn: i32, fromRow: i32, toColumn: i32, toRow: i32): void {
    const kind = this.kindAt(fromColumn, fromRow);
    const boxes = usesTileBoxes ? this._boxes : null;
    const firstBox = boxes ? boxes.first(fromColumn, fromRow) : 0;
    if (this._hasKinds) this.setKind(toColumn, toRow, kind);
    else this.setSolid(toColumn, toRow, kind != TileKind.Empty);
    if (boxes) boxes.setFirst(toColumn, toRow, firstBox);
  }

  get columns(): i32 {
    return this._across.count;
  }

  get rows(): i32 {
    return this._down.count;
  }

  /** The column that an x position in pixels lies in. It may be outside the grid. */
  columnAt(x: Fixed): i32 {
    return this._across.indexAt(x);
  }

  /** The row that a y position in pixels lies in. It may be outside the grid. */
  rowAt(y: Fixed): i32 {
    return this._down.indexAt(y);
  }

  /** What a tile is. Test for one of its parts with `&`. */
  kindAt(column: i32, row: i32): TileKind {
    if (!this._includes(column, row)) return TileKind.Empty;
    const solid = this._kindInside(column, row);
    return this._hasKinds ? solid | (kindOfCode(this._codeAt(column, row)) & ~TileKind.Solid) : solid;
  }

  /** Whether a box shares any area with a solid tile, the solid part of one, or the ground of a slope. */
  overlaps(box: Rectangle): boolean {
    const across = this._across;
    const down = this._down;
    if (this._hasKinds && this._depthInSlopes(box) > 0) return true;
    if (usesTileBoxes && this._boxes && this._boxes!.overlapped(box)) return true;
    return this._anySolid(across.first(box.x), across.last(box.right), down.first(box.y), down.last(box.bottom));
  }

  /** Makes a tile plain solid or empty, for collision, not its picture. The first change copies the mask to RAM, at a bit per tile. */
  setSolid(column: i32, row: i32, solid: boolean): void {
    if (!this._includes(column, row)) throw new RangeError("setSolid() was given a tile outside the grid");
    if (!this._editedMask) this._moveMaskToRam();
    const index = column + row * this.columns;
    const address = this._mask + <usize>(index >> 3);
    store<u8>(address, ((<i32>load<u8>(address)) & ~(1 << (index & 7))) | (i32(solid) << (index & 7)));
    if (this._hasKinds && this._codeAt(column, row) > TileKind.Solid) this._setCode(index, 0);
    if (usesTileBoxes && this._boxes) this._boxes!.setFirst(column, row, 0);
    this.noteChange();
  }

  /** Like `setSolid`, for any kind. The first that is neither empty nor solid takes a byte of RAM for every tile. */
  setKind(column: i32, row: i32, kind: TileKind): void {
    if (!this._includes(column, row)) throw new RangeError("setKind() was given a tile outside the grid");
    const code = codeOfKind(kind);
    this.setSolid(column, row, (code & SHAPE_BITS) == TileKind.Solid);
    if (code <= TileKind.Solid) return;
    enableTileKinds();
    this._setCode(column + row * this.columns, code);
  }

  /** @internal */
  _includes(column: i32, row: i32): boolean {
    return <u32>column < <u32>this.columns && <u32>row < <u32>this.rows;
  }

  /** @internal Whether a tile inside the grid has nothing solid in it, not even a slope or a box. */
  _isOpen(column: i32, row: i32): boolean {
    return this._isOpenGiven(isMarked(this._mask, column + row * this.columns), column, row);
  }

  /** @internal The same, for a caller that has read the tile's bit. */
  _isOpenGiven(marked: boolean, column: i32, row: i32): boolean {
    if (marked && this.markedKind(column, row) == TileKind.Solid) return false;
    if (this._hasKinds && (this._codeAt(column, row) & SHAPE_BITS) >= FIRST_SLOPE) return false;
    return !(usesTileBoxes && this._boxes && this._boxes!.hasSolid(column, row));
  }

  /** @internal Whether any tile may be more than empty or solid. */
  get _hasKinds(): boolean {
    return usesTileKinds && this._codes != 0;
  }

  /** @internal The tile must be inside a grid that `hasKinds`. */
  _codeAt(column: i32, row: i32): i32 {
    return load<u8>(this._codes + <usize>(column + row * this.columns));
  }

  /** @internal The y of the highest sloping ground in a row between two x positions, rounded up; or `Fixed.MAX_VALUE`. */
  _slopeTop(row: i32, left: Fixed, right: Fixed): Fixed {
    let top = Fixed.MAX_VALUE;
    if (<u32>row >= <u32>this.rows) return top;
    const width = this._across.tileSize;
    const height = this._down.tileSize;
    const last = this._across.last(right);
    for (let column = this._across.first(left); column <= last; column++) {
      const shape = this._codeAt(column, row) & SHAPE_BITS;
      if (shape < FIRST_SLOPE) continue;
      const low = min(leftHeight(shape), rightHeight(shape));
      const gain = rightHeight(shape) - leftHeight(shape);
      const fromLowSide = min(gain > 0 ? right - width * column : width * (column + 1) - left, width);
      const quarters = height * low + this._steepestRise(fromLowSide * abs(gain));
      top = min(top, height * (row + 1) + (-quarters >> 2));
    }
    return top;
  }

  /** @internal How far a box must rise to be above the slopes that it overlaps. */
  _depthInSlopes(box: Rectangle): Fixed {
    const last = this._down.last(box.bottom);
    for (let row = this._down.first(box.y); row <= last; row++) {
      const top = this._slopeTop(row, box.x, box.right);
      if (top < box.bottom) return box.bottom - top;
    }
    return 0;
  }

  /** @internal How far a tile's diagonal rises over a distance across, rounded up. */
  _steepestRise(run: Fixed): Fixed {
    const width = Fixed.raw(this._across.tileSize);
    const height = Fixed.raw(this._down.tileSize);
    return width == height ? run : Fixed.fromRaw(<i32>((<i64>Fixed.raw(run) * height + width - 1) / width));
  }

  /** @internal Whether a block of tiles holds a solid one. The ranges are inclusive, and inside the grid or empty. */
  _anySolid(firstColumn: i32, lastColumn: i32, firstRow: i32, lastRow: i32): boolean {
    for (let row = firstRow; row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        if (this._kindInside(column, row) == TileKind.Solid) return true;
      }
    }
    return false;
  }

  /** The kind of a tile whose bit is set. A subclass overrides this to tell them apart; empty tiles never get here. */
  protected markedKind(_column: i32, _row: i32): TileKind {
    return TileKind.Solid;
  }

  /** A subclass calls this when `markedKind` starts to give other answers. */
  protected noteChange(): void {
    this._revision = ++lastRevision;
  }

  /** @internal Of a tile inside the grid, as far as the mask says. */
  _kindInside(column: i32, row: i32): TileKind {
    return isMarked(this._mask, column + row * this.columns) ? this.markedKind(column, row) : TileKind.Empty;
  }

  private _setCode(index: i32, code: i32): void {
    if (!this._editedCodes) {
      const copy = new StaticArray<u8>(this.columns * this.rows);
      if (this._codes != 0) memory.copy(changetype<usize>(copy), this._codes, copy.length);
      this._editedCodes = copy;
      this._codes = changetype<usize>(copy);
    }
    store<u8>(this._codes + <usize>index, code);
  }

  private _moveMaskToRam(): void {
    const copy = new StaticArray<u8>((this.columns * this.rows + 7) >> 3);
    if (this._mask != 0) memory.copy(changetype<usize>(copy), this._mask, copy.length);
    this._editedMask = copy;
    this._mask = changetype<usize>(copy);
  }
}
