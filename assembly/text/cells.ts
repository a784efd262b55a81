import { OWN_ROWS as ROWS } from "../graphics/layers/own-layer";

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

  /** A bit for each column that has a cell in any of `count` rows. */
  columnsIn(top: i32, count: i32): u32 {
    let columns: u32 = 0;
    for (let row = top; row < top + count; row++) columns |= this.rows[row];
    return columns;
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
