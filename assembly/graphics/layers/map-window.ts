import { Layer } from "../../assets/level";
import { MAP_BYTES, REACHABLE_TILES, WINDOW_COLUMNS as COLUMNS, WINDOW_ROWS as ROWS } from "../../assets/video-memory";
import { copyToVram, guardVideoWrite } from "../../hardware/display";
import { write16 } from "../../hardware/memory";
import { uses } from "../features";
import { ColorMap } from "../palettes/color-map";
import { maySharePalettes } from "../palettes/palette-memory";
import { layerSource } from "./compressed-layers";
import { KEY_BANK_SHIFT, TileCache } from "./tile-cache";
import { TileEdits } from "./tile-edits";

/** A hardware map wraps round, so cell (column, row) is always at (column % 32, row % 32). */
const CELL_BYTES = 2;
const ROW_BYTES = 64;
const COLUMN_MASK = ROW_BYTES - CELL_BYTES;
const ROW_MASK = MAP_BYTES - ROW_BYTES;
const TILE_MASK = REACHABLE_TILES - 1;
/** Beyond this many new columns, copying whole rows by DMA is quicker. */
const MOST_SINGLE_COLUMNS = 8;
/** Tiles by which cells are counted from further back, for division to round down. */
const BIAS = 64;

function wrap(value: i32, length: i32): i32 {
  if (<u32>value < <u32>length) return value;
  const remainder = value % length;
  return remainder < 0 ? remainder + length : remainder;
}

/**
 * Returns the offset of the cell below.
 * @inline
 */
function copyCell(destination: usize, source: usize, offset: i32): i32 {
  write16(destination + offset, load<u16>(source + offset));
  return (offset + ROW_BYTES) & (MAP_BYTES - 1);
}

/** The shadow of a hardware map. It holds the cells of a layer that are on screen, and redoes only those that enter. */
export class MapWindow {
  /** Changes to the layer. After another, call `refill` or `patchSince`. */
  edits: TileEdits | null = null;

  private readonly entries: StaticArray<u32> = new StaticArray<u32>(MAP_BYTES / 4);
  private layer: Layer | null = null;
  /** What it needs most of the layer, which is quicker to read here than in ROM. */
  private cells: usize = 0;
  private cellBytes: i32 = 0;
  private columns: i32 = 0;
  private rows: i32 = 0;
  private repeatsX: boolean = false;
  private repeatsY: boolean = false;
  private cache: TileCache | null = null;
  /** What to add to a cell to make it name the right tile and palette in video memory. */
  private base: i32 = 0;
  /** Set if the layer's tiles are translated and have several banks, each of which then makes other tiles. */
  private banks: ColorMap | null = null;
  private isFilled: boolean = false;

  /** The layer's cell at the top-left corner. It may be outside the layer. */
  private column: i32 = 0;
  private row: i32 = 0;
  private firstNewColumn: i32 = 0;
  private newColumns: i32 = 0;
  private firstNewRow: i32 = 0;
  private newRows: i32 = 0;

  /** Starts afresh: the next move fills the whole window. */
  reset(layer: Layer, cache: TileCache | null, base: i32, banks: ColorMap | null): void {
    this.layer = layer;
    this.cells = layerSource(layer.cells);
    this.cellBytes = layer.tileset.tileCount > REACHABLE_TILES ? 4 : 2;
    this.columns = layer.columns;
    this.rows = layer.rows;
    this.repeatsX = layer.repeatsX;
    this.repeatsY = layer.repeatsY;
    if (maySharePalettes()) this.banks = banks;
    this.newRows = this.newColumns = 0;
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

  /** Fills again the tiles that have changed since a revision. Call it between a move and its upload. */
  patchSince(edits: TileEdits, since: i32): void {
    const layer = changetype<Layer>(this.layer);
    for (let revision = since; revision < edits.revision; revision++) {
      const tile = edits.changedAfter(revision);
      const column = (tile & 0xffff) * edits.cellsWide - (layer.x >> 3);
      this.patch(column, (tile >> 16) * edits.cellsHigh - (layer.y >> 3), edits.cellsWide, edits.cellsHigh);
    }
  }

  private patch(column: i32, row: i32, columns: i32, rows: i32): void {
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
        if (uses.tileEdits && this.edits !== null) this.keepNeededTiles(cache, column, row);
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
    while (this.newRows > 0) {
      const offset = (this.firstNewRow * ROW_BYTES) & ROW_MASK;
      const rows = min(this.newRows, (MAP_BYTES - offset) >> 6);
      copyToVram(destination + offset, entries + offset, rows * (ROW_BYTES / 4));
      this.firstNewRow += rows;
      this.newRows -= rows;
    }
    for (; this.newColumns > 0; this.newColumns--) {
      guardVideoWrite();
      let offset = ((this.firstNewColumn++ * CELL_BYTES) & COLUMN_MASK) | ((this.row * ROW_BYTES) & ROW_MASK);
      for (let count = ROWS; count > 0; count -= 3) {
        offset = copyCell(destination, entries, copyCell(destination, entries, copyCell(destination, entries, offset)));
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
    if (uses.tileEdits && edits !== null) this.fillEdited(edits, column, row, count, isVertical);
    else this.fillFrom(column, row, count, isVertical, 0, 0, this.rows);
  }

  /** Fills them in runs that each are one changed tile or none. */
  private fillEdited(edits: TileEdits, column: i32, row: i32, count: i32, isVertical: boolean): void {
    const layer = changetype<Layer>(this.layer);
    const x = column + (layer.x >> 3) + BIAS * edits.cellsWide;
    const y = row + (layer.y >> 3) + BIAS * edits.cellsHigh;
    const tileRow = y / edits.cellsHigh - BIAS;
    // Most rows have no change.
    if (!isVertical && !edits.hasChangesIn(tileRow)) {
      this.fillFrom(column, row, count, false, 0, 0, this.rows);
      return;
    }
    const tileColumn = x / edits.cellsWide - BIAS;
    const size = isVertical ? edits.cellsHigh : edits.cellsWide;
    const across = i32(!isVertical);
    const down = i32(isVertical);
    let filled = 0;
    for (let tile = 0, start = -((isVertical ? y : x) % size); start < count; tile++, start += size) {
      const source = edits.sourceAt(tileColumn + tile * across, tileRow + tile * down);
      if (source < 0) continue;
      const first = max(start, 0);
      this.fillFrom(column + filled * across, row + filled * down, first - filled, isVertical, 0, 0, this.rows);
      filled = min(start + size, count);
      const right = ((source & 0xffff) - tileColumn - tile * across) * edits.cellsWide;
      const below = ((source >> 16) - tileRow - tile * down) * edits.cellsHigh;
      this.fillFrom(
        column + first * across,
        row + first * down,
        filled - first,
        isVertical,
        right,
        below,
        i32.MAX_VALUE,
      );
    }
    this.fillFrom(column + filled * across, row + filled * down, count - filled, isVertical, 0, 0, this.rows);
  }

  /** Fills them with the cells that lie `right` and `down` of them, in runs that are wholly in or outside the first `rows`. */
  private fillFrom(column: i32, row: i32, count: i32, isVertical: boolean, right: i32, down: i32, rows: i32): void {
    const columns = this.columns;
    const cellBytes = this.cellBytes;
    const length = isVertical ? rows : columns;
    while (count > 0) {
      const x = this.repeatsX ? wrap(column, columns) : column + right;
      const y = this.repeatsY ? wrap(row, rows) : row + down;
      const along = isVertical ? y : x;
      const run = along >= length ? count : min(count, along < 0 ? -along : length - along);
      if (<u32>x < <u32>columns && <u32>y < <u32>rows) {
        const source = this.cells + (y * columns + x) * cellBytes;
        this.fillRun(column, row, run, isVertical, source, isVertical ? columns * cellBytes : cellBytes, cellBytes);
      } else {
        // The first word of transparent tile 0 serves as an empty cell.
        this.fillRun(
          column,
          row,
          run,
          isVertical,
          layerSource(changetype<Layer>(this.layer).tileset.tiles),
          0,
          cellBytes,
        );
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
      // Two at a time, since the loop's own steps would cost nearly as much as a cell.
      for (; count > 1; count -= 2, source += 2 * stride) {
        store<u16>(line + offset, <i32>load<u16>(source) + base);
        offset = (offset + step) & mask;
        store<u16>(line + offset, <i32>load<u16>(source + stride) + base);
        offset = (offset + step) & mask;
      }
      if (count > 0) store<u16>(line + offset, <i32>load<u16>(source) + base);
      return;
    }
    const banks = this.banks;
    for (; count > 0; count--, source += stride, offset = (offset + step) & mask) {
      const cell = cellBytes == 4 ? load<i32>(source) : <i32>load<u16>(source);
      const tile = (cell & TILE_MASK) | ((cell >>> 16) * REACHABLE_TILES);
      if (maySharePalettes() && banks !== null)
        store<u16>(line + offset, translatedCell(cache, banks, tile, cell) + base);
      else store<u16>(line + offset, (cell & ~TILE_MASK) + base + cache.acquire(tile));
    }
  }
}

/** @rom */
function translatedCell(cache: TileCache, banks: ColorMap, tile: i32, cell: i32): i32 {
  const bank = (cell >> 12) & 15;
  const slot = cache.acquire(tile == 0 ? 0 : tile | (bank << KEY_BANK_SHIFT));
  return (cell & 0xc00) + slot + (banks.bankFor(bank) << 12);
}
