import { List } from "./list";
import { ColorsUsed, Palette } from "./palette";

/** The 8x8 tiles that one or more layers are drawn with. It may be larger than video memory. */
@unmanaged
export class Tileset {
  /** `tileCount` tiles at the palette's depth, word-aligned. Tile 0 is wholly transparent. Odd if compressed. */
  readonly tiles!: usize;
  /** Counting tile 0. Above 1024, the layers that use this tileset have 4-byte cells. */
  readonly tileCount!: i32;
  /** Tilesets that are shown together have sixteen banks between them, so they should share one palette. */
  readonly palette!: Palette;
  readonly animations!: List<TileAnimation>;
  /** Null unless the art has more colours than its palette holds at once. */
  readonly zones!: PaletteZones | null;
  readonly colorsUsed!: ColorsUsed;
  /** How many more tiles there would be if each were counted once for every bank that it is shown with. */
  readonly sharedTiles!: i32;
}

/**
 * The colours that an 8-bit palette at bank 0 holds for each place of the camera.
 *
 * Layout: the fields, then for each zone, row by row, a halfword that numbers its palette in `colors`.
 */
@unmanaged
export class PaletteZones {
  /** A zone is `1 << shift` pixels square. Those at the edges go on for ever. */
  readonly shift!: i32;
  readonly columns!: i32;
  readonly rows!: i32;
  /** Palettes one after another, each as long as the tileset's own. */
  readonly colors!: usize;

  paletteAt(cameraX: i32, cameraY: i32): i32 {
    const column = min(max(cameraX >> this.shift, 0), this.columns - 1);
    const row = min(max(cameraY >> this.shift, 0), this.rows - 1);
    return load<u16>(changetype<usize>(this) + (row * this.columns + column) * 2, offsetof<PaletteZones>());
  }
}

/** A tile whose pixels change with time, for ever. */
@unmanaged
export class TileAnimation {
  /** Its index in the tileset, where it holds the first step's pixels. No still cell may share it. */
  readonly tile!: i32;
  /** Video frames in one pass, at least 1. */
  readonly duration!: i32;
  /**
   * Steps as in `Animation.timeline`, but each address is that of one tile's pixels, word-aligned, which
   * need not be in the tileset. Every step is shown with the palette bank and flips of the cell.
   */
  readonly timeline!: usize;
}
