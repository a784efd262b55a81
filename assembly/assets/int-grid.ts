// Layout: 12 bytes of fields, then a byte for each tile in reading order.
/** The numbers of an LDtk IntGrid layer. */
@unmanaged
export class IntGrid {
  /** Tiles across; 0 in a level that lacks the layer. */
  readonly columns!: i32;
  /** Tiles down. */
  readonly rows!: i32;
  /** Pixels in a tile's side. */
  readonly tileSize!: i32;

  /** The number in a tile: 0 if it is empty or outside the grid. */
  get(column: i32, row: i32): i32 {
    if (<u32>column >= <u32>this.columns || <u32>row >= <u32>this.rows) return 0;
    return load<u8>(changetype<usize>(this) + <usize>(row * this.columns + column), 12);
  }
}
