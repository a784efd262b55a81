import { OwnBackground } from "../graphics/layers/own-background";
import { copyToVram, guardVideoWrite } from "../hardware/display";
import { write32 } from "../hardware/memory";
import { fillWords } from "../hardware/runtime";
import { TextColors } from "./text-colors";
import { TileSurface } from "./tile-painter";

const COLUMNS = 30;
const ROWS = 20;
const TILE_BYTES = 32;

/** A set of the screen's cells: a word for each row, with a bit for each column. */
export class Cells {
  readonly rows: StaticArray<u32> = new StaticArray<u32>(ROWS);
  /** Rows outside these are empty. */
  top: i32 = ROWS;
  bottom: i32 = 0;

  get isEmpty(): boolean {
    return this.bottom == 0;
  }

  add(row: i32, columns: u32): void {
    unchecked((this.rows[row] |= columns));
    this.top = min(this.top, row);
    this.bottom = max(this.bottom, row + 1);
  }

  addAll(other: Cells): void {
    for (let row = other.top; row < other.bottom; row++) this.add(row, unchecked(other.rows[row]));
  }

  overlaps(other: Cells): boolean {
    for (let row = this.top; row < this.bottom; row++) if (unchecked(this.rows[row] & other.rows[row])) return true;
    return false;
  }

  clear(): void {
    for (let row = this.top; row < this.bottom; row++) unchecked((this.rows[row] = 0));
    this.top = ROWS;
    this.bottom = 0;
  }
}

/** A background with a tile of its own for each cell of the screen, painted in RAM and copied where it has changed. */
export class TextCanvas extends OwnBackground implements TileSurface {
  /** Collects the cells that are painted. */
  footprint: Cells = new Cells();
  /** If set, only these cells are painted. */
  clip: Cells | null = null;
  private readonly changed: Cells = new Cells();
  private readonly tiles: StaticArray<u32> = new StaticArray<u32>((COLUMNS * ROWS * TILE_BYTES) / 4);

  constructor(colors: TextColors) {
    super(COLUMNS * ROWS, colors);
  }

  tileAt(column: i32, row: i32): usize {
    if (<u32>column >= <u32>COLUMNS || <u32>row >= <u32>ROWS) return 0;
    this.footprint.add(row, 1 << column);
    const clip = this.clip;
    if (clip !== null && (unchecked(clip.rows[row]) & (1 << column)) == 0) return 0;
    this.changed.add(row, 1 << column);
    return changetype<usize>(this.tiles) + (row * COLUMNS + column) * TILE_BYTES;
  }

  erase(cells: Cells): void {
    this.changed.addAll(cells);
    for (let row = cells.top; row < cells.bottom; row++) {
      let tile = changetype<usize>(this.tiles) + row * COLUMNS * TILE_BYTES;
      for (let rest = unchecked(cells.rows[row]); rest != 0; rest >>>= 1, tile += TILE_BYTES) {
        if (rest & 1) fillWords(tile, 0, TILE_BYTES / 4);
      }
    }
  }

  writeTiles(): void {
    const changed = this.changed;
    if (this.hasNewMemory) {
      this.writeMap();
      this.copyTiles(0, COLUMNS * ROWS);
    } else {
      for (let row = changed.top; row < changed.bottom; row++) {
        const columns = unchecked(changed.rows[row]);
        if (columns != 0) this.copyTiles(row * COLUMNS + ctz(columns), 32 - clz(columns) - ctz(columns));
      }
    }
    this.hasNewMemory = false;
    changed.clear();
  }

  private copyTiles(first: i32, count: i32): void {
    const offset = first * TILE_BYTES;
    copyToVram(this.tileAddress + offset, changetype<usize>(this.tiles) + offset, (count * TILE_BYTES) / 4);
  }

  private writeMap(): void {
    let pair = <u32>this.firstCell * 0x10001 + 0x10000;
    for (let row = 0; row < ROWS; row++) {
      guardVideoWrite();
      const address = this.mapAddress + row * 64;
      for (let offset = 0; offset < COLUMNS * 2; offset += 4, pair += 0x20002) write32(address + offset, pair);
    }
  }
}
