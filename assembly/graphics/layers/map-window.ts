import { Layer } from "../../assets/level";
import { copyToVram, guardVideoWrite } from "../../hardware/display";
import { write16 } from "../../hardware/memory";
import { layerSource } from "../compressed-art";
import { usesTileEdits } from "../switches";
import { TileCache } from "./tile-cache";
import { TileEdits } from "./tile-edits";
import { REACHABLE_TILES } from "./tile-region";

/** The cells that the screen can touch at any scroll position. */
const COLUMNS = 31;
export const ROWS = 21;
/** A hardware map is 32x32 halfwords and wraps round, so cell (column, row) is always at (column % 32, row % 32). */
export const MAP_BYTES = 2048;
const CELL_BYTES = 2;
const ROW_BYTES = 64;
const COLUMN_MASK = ROW_BYTES - CELL_BYTES;
const ROW_MASK = MAP_BYTES - ROW_BYTES;
const TILE_MASK = REACHABLE_TILES - 1;
/** Beyond this many new columns, copying whole rows by DMA is quicker. */
const MOST_SINGLE_COLUMNS = 8;

function wrap(value: i32, length: i32): i32 {
  if (<u32>value < <u32>length) return value;
  const remainder = value % length;
  return remainder < 0 ? remainder + length : remainder;
}

/** The shadow of a hardware map. It holds the cells of a layer that are on screen, and redoes only those that enter. */
export class MapWindow {
  /** Changes to the layer. After another, call `refill` or `patch`. */
  edits: TileEdits | null = null;

  private readonly entries: StaticArray<u32> = new StaticArray<u32>(MAP_BYTES / 4);
  private layer: Layer | null = null;
  private cache: TileCache | null = null;
  /** What to add to a cell to make it name the right tile and palette in video memory. */
  private base: i32 = 0;
  private isFilled: boolean = false;

  /** The layer's cell at the top-left corner. It may be outside the layer. */
  private column: i32 = 0;
  private row: i32 = 0;
  private firstNewColumn: i32 = 0;
  private newColumns: i32 = 0;
  private firstNewRow: i32 = 0;
  private newRows: i32 = 0;

  /** Starts afresh: the next move fills the whole window. */
  reset(layer: Layer, cache: TileCache | null, base: i32): void {
    this.layer = layer;
    this.cache = cache;
    this.base = base;
    this.isFilled = false;
  }

  /** Has the next move fill the whole window. */
  refill(): void {
    this.isFilled = false;
  }

  /** Streamed tiles are counted by the cells that show them, so those cannot simply be written over. */
  get canPatch(): boolean {
    return this.isFilled && this.cache === null;
  }

  /** Fills again those of a block of cells that are in the window. Call it between a move and its upload. */
  patch(column: i32, row: i32, columns: i32, rows: i32): void {
    const left = max(column, this.column);
    const right = min(column + columns, this.column + COLUMNS);
    const top = max(row, this.row);
    const bottom = min(row + rows, this.row + ROWS);
    if (left >= right || top >= bottom) return;
    for (let y = top; y < bottom; y++) this.fillLine(left, y, right - left, false);
    const end = this.newRows > 0 ? max(this.firstNewRow + this.newRows, bottom) : bottom;
    this.firstNewRow = this.newRows > 0 ? min(this.firstNewRow, top) : top;
    this.newRows = end - this.firstNewRow;
  }

  /** For filling row by row instead of by `moveTo`. It is true if no row is filled yet. */
  startFilling(): boolean {
    if (this.isFilled) return false;
    const cache = this.cache;
    if (cache !== null) cache.releaseAll();
    this.isFilled = true;
    return true;
  }

  /** Between two uploads, rows are filled from the top down. */
  fillRow(column: i32, row: i32, count: i32): void {
    this.fillLine(column, row, count, false);
    if (this.newRows == 0) this.firstNewRow = row;
    this.newRows = row - this.firstNewRow + 1;
  }

  releaseRow(row: i32, count: i32): void {
    const cache = this.cache;
    if (cache !== null) this.release(cache, 0, row, count, 1);
  }

  /** Moves the window's top-left corner to a cell of the layer. An `upload` must follow each move. */
  moveTo(column: i32, row: i32): void {
    const right = column - this.column;
    const down = row - this.row;
    if (this.isFilled && (right | down) == 0) return;

    const isJump = !this.isFilled || abs(right) >= COLUMNS || abs(down) >= ROWS;
    const newRows = isJump ? ROWS : abs(down);
    const newColumns = isJump ? 0 : abs(right);
    const firstKeptRow = max(row, this.row);
    const keptRows = ROWS - newRows;

    // Everything that leaves is released first, so that the cache never needs room for more than one screen.
    const cache = this.cache;
    if (cache !== null) {
      if (isJump) {
        cache.releaseAll();
        if (usesTileEdits && this.edits !== null) this.keepNeededTiles(cache, column, row);
      } else {
        this.release(cache, this.column, down > 0 ? this.row : row + ROWS, COLUMNS, newRows);
        this.release(cache, right > 0 ? this.column : column + COLUMNS, firstKeptRow, newColumns, keptRows);
      }
    }

    const firstNewRow = down > 0 ? row + keptRows : row;
    const firstNewColumn = right > 0 ? column + COLUMNS - newColumns : column;
    for (let index = 0; index < newRows; index++) this.fillLine(column, firstNewRow + index, COLUMNS, false);
    for (let index = 0; index < newColumns; index++)
      this.fillLine(firstNewColumn + index, firstKeptRow, keptRows, true);

    const isWide = newColumns > MOST_SINGLE_COLUMNS;
    this.firstNewRow = isWide ? row : firstNewRow;
    this.newRows = isWide ? ROWS : newRows;
    this.firstNewColumn = firstNewColumn;
    this.newColumns = isWide ? 0 : newColumns;
    this.column = column;
    this.row = row;
    this.isFilled = true;
  }

  /** Copies the cells that the last move brought in to the hardware map at `destination`. Call it in VBlank. */
  upload(destination: usize): void {
    const entries = changetype<usize>(this.entries);
    for (; this.newRows > 0; this.newRows--) {
      const offset = (this.firstNewRow++ * ROW_BYTES) & ROW_MASK;
      copyToVram(destination + offset, entries + offset, ROW_BYTES / 4);
    }
    for (; this.newColumns > 0; this.newColumns--) {
      guardVideoWrite();
      let offset = ((this.firstNewColumn++ * CELL_BYTES) & COLUMN_MASK) | ((this.row * ROW_BYTES) & ROW_MASK);
      for (let count = ROWS; count > 0; count--) {
        write16(destination + offset, load<u16>(entries + offset));
        offset = (offset + ROW_BYTES) & (MAP_BYTES - 1);
      }
    }
  }

  /** Without this, one new tile would push out one that is needed further on, and that one another. */
  private keepNeededTiles(cache: TileCache, column: i32, row: i32): void {
    cache.startRehearsal();
    for (let index = 0; index < ROWS; index++) this.fillLine(column, row + index, COLUMNS, false);
    cache.endRehearsal();
  }

  private release(cache: TileCache, column: i32, row: i32, columns: i32, rows: i32): void {
    const base = this.base;
    for (let y = row; y < row + rows; y++) {
      const line = changetype<usize>(this.entries) + ((y * ROW_BYTES) & ROW_MASK);
      for (let x = column; x < column + columns; x++) {
        cache.release((<i32>load<u16>(line + ((x * CELL_BYTES) & COLUMN_MASK)) - base) & TILE_MASK);
      }
    }
  }

  /** Fills `count` entries rightwards or downwards. */
  private fillLine(column: i32, row: i32, count: i32, isVertical: boolean): void {
    const edits = this.edits;
    if (usesTileEdits && edits !== null)
      edits.fillLine(this, changetype<Layer>(this.layer), column, row, count, isVertical);
    else this.fillFrom(column, row, count, isVertical, 0, 0);
  }

  /** Fills them with the cells that lie `right` and `down` of them, in runs that are wholly in or outside the layer. */
  fillFrom(column: i32, row: i32, count: i32, isVertical: boolean, right: i32, down: i32): void {
    const layer = changetype<Layer>(this.layer);
    const tileset = layer.tileset;
    const columns = layer.columns;
    const rows = layer.rows;
    const cellBytes = tileset.tileCount > REACHABLE_TILES ? 4 : 2;
    const length = isVertical ? rows : columns;
    while (count > 0) {
      const x = layer.repeatsX ? wrap(column, columns) : column + right;
      const y = layer.repeatsY ? wrap(row, rows) : row + down;
      const along = isVertical ? y : x;
      const run = along >= length ? count : min(count, along < 0 ? -along : length - along);
      if (<u32>x < <u32>columns && <u32>y < <u32>rows) {
        const source = layerSource(layer.cells) + (y * columns + x) * cellBytes;
        this.fillRun(column, row, run, isVertical, source, isVertical ? columns * cellBytes : cellBytes, cellBytes);
      } else {
        // The first word of transparent tile 0 serves as an empty cell.
        this.fillRun(column, row, run, isVertical, layerSource(tileset.tiles), 0, cellBytes);
      }
      if (isVertical) row += run;
      else column += run;
      count -= run;
    }
  }

  private fillRun(
    column: i32,
    row: i32,
    count: i32,
    isVertical: boolean,
    source: usize,
    stride: i32,
    cellBytes: i32,
  ): void {
    const columnOffset = (column * CELL_BYTES) & COLUMN_MASK;
    const rowOffset = (row * ROW_BYTES) & ROW_MASK;
    const line = changetype<usize>(this.entries) + (isVertical ? columnOffset : rowOffset);
    const step = isVertical ? ROW_BYTES : CELL_BYTES;
    const mask = isVertical ? ROW_MASK : COLUMN_MASK;
    let offset = isVertical ? rowOffset : columnOffset;
    const base = this.base;
    const cache = this.cache;
    if (cache === null) {
      for (; count > 0; count--, source += stride, offset = (offset + step) & mask) {
        store<u16>(line + offset, <i32>load<u16>(source) + base);
      }
      return;
    }
    for (; count > 0; count--, source += stride, offset = (offset + step) & mask) {
      const cell = cellBytes == 4 ? load<i32>(source) : <i32>load<u16>(source);
      const slot = cache.acquire((cell & TILE_MASK) | ((cell >>> 16) * REACHABLE_TILES));
      store<u16>(line + offset, (cell & ~TILE_MASK) + base + slot);
    }
  }
}
