import { List } from "./list";
import { TileNumbers } from "./tile-numbers";
import { Tileset } from "./tileset";

/** The parallax of a layer that moves with its level. */
export const FULL_PARALLAX = 65536;

/** One picture made of 8x8 cells, of any size; it takes one of the console's four backgrounds. */
@unmanaged
export class Layer {
  /** @internal */
  readonly tileset!: Tileset;
  /**
   * @internal `columns * rows` cells, row by row, word-aligned. A cell is a halfword: bits 0-9 index the tileset, 10
   * flips left to right, 11 flips top to bottom, and 12-15 choose a bank of the tileset's palette (0 at 8 bits). If the
   * tileset has more than 1024 tiles, a cell is a word, and its upper half holds `index >> 10`. An empty cell is 0.
   * The address is odd if the cells are compressed.
   */
  readonly cells!: usize;
  /** @internal Cells, at least 1. */
  readonly columns!: i32;
  /** @internal Cells, at least 1. */
  readonly rows!: i32;
  /** @internal Pixels. The layer's left edge is drawn at `x - floor(camera.x * parallaxX / 65536)`. */
  readonly x!: i16;
  /** @internal Pixels. */
  readonly y!: i16;
  /** @internal How fast the layer follows the camera: 65536 moves with the level, 0 stays still. */
  readonly parallaxX!: i32;
  /** @internal */
  readonly parallaxY!: i32;
  /**
   * @internal The most distinct tiles, not counting tile 0, in any 31x21 cells (wrapping round where the layer
   * repeats). It is the video memory that the layer needs when its tileset is not loaded whole. An overestimate, such as
   * the lesser of 651 and the distinct tiles of the whole layer, only wastes room.
   */
  readonly peakTiles!: i32;
  /** @internal Whether the layer repeats without end to left and right. Otherwise it is transparent there. */
  readonly repeatsX!: boolean;
  /** @internal */
  readonly repeatsY!: boolean;
  /** Whether it hides sprites, as every layer in front of it then does. */
  readonly foreground!: boolean;
  /**
   * @internal Whether the console can turn it. It is then its level's only layer and a square of 16, 32, 64 or 128
   * cells, each a byte that indexes an 8-bit tileset, and repeats both ways or not at all.
   */
  readonly isAffine!: boolean;
  /** @internal Only the tile layers of an editable level have it. */
  readonly numbering!: TileNumbers | null;
}

// Generated subclasses add the addresses of its objects, its properties and its single spawn points.
// What all of a game's levels have goes in one class that each of them is or extends, so that a game
// can keep its levels in an array and ask any of them for `player`.
/** A level, or an image, which is a level of one layer with nothing solid. */
@unmanaged
export class Level {
  /** Pixels. */
  readonly width!: i32;
  /** Pixels. */
  readonly height!: i32;
  /** From back to front, at most four. */
  readonly layers!: List<Layer>;
  /** The size of the collision grid, in its own tiles; 0 if there is no grid. */
  readonly columns!: i32;
  /** The collision grid's height, in its own tiles. */
  readonly rows!: i32;
  private readonly _tileWidth!: i16;
  private readonly _tileHeight!: i16;
  /**
   * @internal 0 if every tile is empty or solid. Otherwise a byte for each tile, at `column + row * columns`.
   *
   * Bits 0-4 are the shape: 0 empty, 1 solid (exactly the tiles of `solidMask`), 2 one-way, and `4 + left * 5 + right`
   * for a floor slope, whose ground is `left` and `right` quarters of the tile high at its two sides, each from 0 to 4.
   * So 0 to 4 rises at 45 degrees, 0 to 2 and then 2 to 4 at half that rate, and 2 to 2 is a half block. 0 to 0 must be
   * stored as empty and 4 to 4 as solid. There are no sloping ceilings.
   *
   * Bit 5 marks a ladder, bit 6 a hazard and bit 7 a trigger, with any shape. Physics makes a ladder's top one-way.
   *
   * A module of assets with such a level must call `enableTileKinds()`. Other games leave that code out.
   */
  readonly tileKinds!: usize;
  /** @internal Bit `i % 8` of byte `i / 8`, where `i = column + row * columns`. It may be 0 only if there is no grid. */
  readonly solidMask!: usize;
  /** @internal Like `solidMask`, for the tiles that end the level. */
  readonly goalMask!: usize;
  /** The map's background colour as 0xRRGGBB, or 0, for a game to give to `screen.backdrop`. */
  readonly backdrop!: u32;
  /**
   * @internal 0 if no tile is partly solid. Otherwise a halfword for each tile: 0, or the number, from 1, of its first
   * box. Each `TileBox` follows with no gap, a tile's solid ones first. The module of assets must call `enableTileBoxes()`.
   */
  readonly tileBoxes!: usize;

  /** Pixels in a tile of the collision grid, a multiple of 8, even if there is no grid. */
  get tileWidth(): i32 {
    return this._tileWidth;
  }

  /** Pixels down a tile of the collision grid. */
  get tileHeight(): i32 {
    return this._tileHeight;
  }
}

/** Three layers that look the same as a level's four, for a game that needs the fourth for text. */
@unmanaged
export class Flattening {
  readonly layers!: List<Layer>;
  readonly flattened!: List<Layer>;
}
