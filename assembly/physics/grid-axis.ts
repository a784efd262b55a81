import { Fixed } from "../math/fixed";

/** One direction of a grid: its columns or its rows. */
export class GridAxis {
  readonly tileSize: Fixed;
  /** Turns a raw position into a tile's index; 0 if the size is no power of two and a division is needed. */
  private readonly shift: i32;

  constructor(
    public count: i32,
    tilePixels: i32,
  ) {
    this.tileSize = tilePixels;
    let shift = 0;
    while (1 << shift < tilePixels) shift++;
    this.shift = 1 << shift == tilePixels ? shift + 8 : 0;
  }

  /** The tile that a position lies in, rounding down, so that -1 is outside the grid. */
  indexAt(position: Fixed): i32 {
    const raw = Fixed.raw(position);
    if (this.shift != 0) return raw >> this.shift;
    const sign = raw >> 31;
    return ((raw ^ sign) / Fixed.raw(this.tileSize)) ^ sign;
  }

  /** Whether a quick test shows that a move ends in the tile where it starts. */
  isKnownToStay(start: Fixed, distance: Fixed): boolean {
    return (Fixed.raw(start) ^ Fixed.raw(start + distance)) >> this.shift == 0;
  }

  /** The first tile inside the grid of a span that begins at `start`. */
  first(start: Fixed): i32 {
    return max(this.indexAt(start), 0);
  }

  /** The last tile inside the grid of a span that stops just short of `end`. */
  last(end: Fixed): i32 {
    return min(this.indexAt(end - Fixed.EPSILON), this.count - 1);
  }
}
