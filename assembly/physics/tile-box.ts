/** A solid or one-way part of a tile, in pixels within it. */
@unmanaged
export class TileBox {
  readonly x!: u16;
  readonly y!: u16;
  readonly width!: u16;
  readonly height!: u16;
  readonly isOneWay!: boolean;
  /** Whether the next box is the same tile's. */
  readonly hasNext!: boolean;
}
