/** The number of a place with no tile. */
export const NO_TILE = -1;

/**
 * Which tile of its editor's each place of a layer holds, in an editable level. The layer's cells go on past its last
 * row with one of every tile, in reading order, for a map to copy.
 */
@unmanaged
export class TileNumbers {
  /** The tiles that there are to choose from. */
  readonly tileCount!: i32;
  /** A halfword for each place, at `column + row * columns`: its tile's number plus 1, or 0. */
  readonly numbers!: usize;
  /**
   * A word for each tile, for what it is to a body in this layer. The low byte is as in `Level.tileKinds`, bit 8 marks
   * a goal, and the upper half is the number of its first box in `Level.tileBoxes`.
   */
  readonly collisions!: usize;

  numberAt(index: i32): i32 {
    return <i32>load<u16>(this.numbers + <usize>(index << 1)) - 1;
  }

  collisionOf(tile: i32): i32 {
    return tile == NO_TILE ? 0 : load<i32>(this.collisions + <usize>(tile << 2));
  }
}

export const CODE_BITS = 0xff;
export const GOAL_BIT = 0x100;
export const FIRST_BOX_SHIFT = 16;
