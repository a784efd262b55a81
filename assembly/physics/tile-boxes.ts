import { TileBox } from "./tile-box";
import { Fixed } from "../math/fixed";
import { Rectangle } from "../math/rectangle";
import { GridAxis } from "./grid-axis";
import { travelToBox } from "./obstacle";

/** Until a level has such boxes, the compiler leaves out all their code. It must come first in a chain of `&&`. */
export let usesTileBoxes = false;

export function enableTileBoxes(): void {
  usesTileBoxes = true;
}

/** The boxes in those tiles of a level that are only partly solid. `Level.tileBoxes` describes the data. */
export class TileBoxes {
  /** The box that was last read, in the level. */
  readonly current: Rectangle = new Rectangle(0, 0, 0, 0);
  isOneWay: boolean = false;
  /** Only rows with a change are copied to RAM. */
  private editedRows: StaticArray<StaticArray<u16> | null> | null = null;
  private readonly records: usize;

  constructor(
    private readonly data: usize,
    private readonly across: GridAxis,
    private readonly down: GridAxis,
  ) {
    this.records = data + <usize>((across.count * down.count) << 1);
  }

  /** Leaves no tile with a box, in a grid that has taken another size. */
  clear(): void {
    const rows = new StaticArray<StaticArray<u16> | null>(this.down.count);
    for (let row = 0; row < rows.length; row++) rows[row] = new StaticArray<u16>(this.across.count);
    this.editedRows = rows;
  }

  /** The number of the first box of a tile inside the grid, or 0. */
  first(column: i32, row: i32): i32 {
    const rows = this.editedRows;
    const edited = rows ? unchecked(rows[row]) : null;
    return edited ? unchecked(edited[column]) : load<u16>(this.data + <usize>((column + row * this.across.count) << 1));
  }

  setFirst(column: i32, row: i32, number: i32): void {
    if (this.first(column, row) == number) return;
    if (!this.editedRows) this.editedRows = new StaticArray<StaticArray<u16> | null>(this.down.count);
    const rows = this.editedRows!;
    if (!rows[row]) {
      const copy = new StaticArray<u16>(this.across.count);
      for (let index = 0; index < copy.length; index++) copy[index] = <u16>this.first(index, row);
      rows[row] = copy;
    }
    rows[row]![column] = <u16>number;
  }

  /** Makes a box of a tile the current one, and returns the number of the tile's next, or 0. */
  read(number: i32, column: i32, row: i32): i32 {
    const record = this.recordOf(number);
    const box = this.current;
    box.x = this.across.tileSize * column + <i32>record.x;
    box.y = this.down.tileSize * row + <i32>record.y;
    box.width = <i32>record.width;
    box.height = <i32>record.height;
    this.isOneWay = record.isOneWay;
    return record.hasNext ? number + 1 : 0;
  }

  private recordOf(number: i32): TileBox {
    return changetype<TileBox>(this.records + <usize>(number - 1) * offsetof<TileBox>());
  }

  hasSolid(column: i32, row: i32): boolean {
    const number = this.first(column, row);
    if (number == 0) return false;
    this.read(number, column, row);
    return !this.isOneWay;
  }

  /** A solid box that shares area with `box`. It holds until the next is read. */
  overlapped(box: Rectangle): Rectangle | null {
    const firstColumn = this.across.first(box.x);
    const lastColumn = this.across.last(box.right);
    const lastRow = this.down.last(box.bottom);
    for (let row = this.down.first(box.y); row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        for (let number = this.first(column, row); number != 0;) {
          number = this.read(number, column, row);
          if (!this.isOneWay && box.overlaps(this.current)) return this.current;
        }
      }
    }
    return null;
  }

  /** The part of a distance that a box covers before it is flush with one of these. */
  travel(box: Rectangle, distance: Fixed, vertical: boolean, dropping: boolean): Fixed {
    const along = vertical ? this.down : this.across;
    const beside = vertical ? this.across : this.down;
    const first = beside.first(vertical ? box.x : box.y);
    const last = beside.last(vertical ? box.right : box.bottom);
    const forward = distance > 0;
    const front = forward ? (vertical ? box.bottom : box.right) : vertical ? box.y : box.x;
    const passesOneWay = dropping || !vertical || !forward;
    let line = forward ? along.first(front) : along.last(front);
    for (
      ;
      forward ? line <= along.last(front + distance) : line >= along.first(front + distance);
      line += forward ? 1 : -1
    ) {
      for (let side = first; side <= last; side++) {
        const column = vertical ? side : line;
        const row = vertical ? line : side;
        for (let number = this.first(column, row); number != 0;) {
          number = this.read(number, column, row);
          if (!(this.isOneWay && passesOneWay)) distance = travelToBox(box, distance, vertical, this.current);
        }
      }
    }
    return distance;
  }
}
