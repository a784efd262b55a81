import { usesEditableLevels } from "../../assets/features";
import { FULL_PARALLAX, Layer, Level } from "../../assets/level";
import { uses } from "../features";

/** A source that lies outside every layer. */
export const NOTHING = 0x7fff7fff;
/** Room for more tiles is asked for in steps, since each time a streamed layer is loaded again. */
const TILES_PER_STEP = 32;
/** After more changes than this between two pictures, the whole screen is drawn again. */
const REMEMBERED = 16;

/** Whether a layer's cells stay on the level's tiles wherever the camera is. */
export function isEditable(layer: Layer): boolean {
  const movesAlong = layer.parallaxX == FULL_PARALLAX && layer.parallaxY == FULL_PARALLAX;
  return movesAlong && !layer.repeatsX && !layer.repeatsY && ((layer.x | layer.y) & 7) == 0;
}

/**
 * The tiles of a map that show another of its tiles. A source is a tile of the level in ROM, as `column | row << 16`,
 * or one of the rows past its last that `TileNumbers` describes.
 */
export class TileEdits {
  /** Counts changes. */
  revision: i32 = 0;
  /** The cells across and down one tile. */
  readonly cellsWide: i32;
  readonly cellsHigh: i32;
  /** In an editable level each layer has changes of its own, and those of the first lead to them all. */
  apart: StaticArray<TileEdits> | null = null;
  /** Only rows with a change have an array. An entry is its source plus 1, or 0. */
  private readonly rows: StaticArray<StaticArray<i32> | null>;
  private readonly sources: i32[] = [];
  /** The tiles changed last, as `column | row << 16`, by the revision before each change. */
  private readonly latest: StaticArray<i32> = new StaticArray<i32>(REMEMBERED);

  /** In a map that `isBlank`, a tile with no change shows nothing. */
  constructor(
    level: Level,
    readonly columns: i32,
    rows: i32,
    private readonly isBlank: boolean,
  ) {
    uses.tileEdits = true;
    this.cellsWide = level.tileWidth >> 3;
    this.cellsHigh = level.tileHeight >> 3;
    this.rows = new StaticArray<StaticArray<i32> | null>(rows);
    // It differs from its level everywhere.
    if (isBlank) this.revision = REMEMBERED + 1;
  }

  /** How many different changes `ofLayer` gives. */
  get layerCount(): i32 {
    const apart = this.apart;
    return usesEditableLevels && apart !== null ? apart.length : 1;
  }

  /** The changes to one of the level's layers. */
  ofLayer(index: i32): TileEdits {
    const apart = this.apart;
    return usesEditableLevels && apart !== null ? apart[index] : this;
  }

  /** How many more different 8x8 tiles a screen may now show than the level's own busiest. */
  get extraTiles(): i32 {
    return (this.sources.length * this.cellsWide * this.cellsHigh + TILES_PER_STEP - 1) & -TILES_PER_STEP;
  }

  includes(column: i32, row: i32): boolean {
    return <u32>column < <u32>this.columns && <u32>row < <u32>this.rows.length;
  }

  /** The source of a tile that has been changed, or else -1. */
  sourceAt(column: i32, row: i32): i32 {
    const entries = this.includes(column, row) ? unchecked(this.rows[row]) : null;
    const source = entries === null ? -1 : unchecked(entries[column]) - 1;
    return usesEditableLevels && source < 0 && this.isBlank ? NOTHING : source;
  }

  setSource(column: i32, row: i32, source: i32): void {
    if (this.sourceAt(column, row) == source) return;
    let entries = this.rows[row];
    if (entries === null) this.rows[row] = entries = new StaticArray<i32>(this.columns);
    entries[column] = source + 1;
    // Past a screenful, more sources need no more room.
    if (source != NOTHING && this.extraTiles < 1024 && !this.sources.includes(source)) this.sources.push(source);
    this.latest[this.revision++ & (REMEMBERED - 1)] = column | (row << 16);
  }

  /** Whether `changedAfter` knows every tile that has changed since a revision. */
  remembers(since: i32): boolean {
    return this.revision - since <= REMEMBERED;
  }

  /** The tile that a revision which is remembered went on to change, as `column | row << 16`. */
  changedAfter(revision: i32): i32 {
    return this.latest[revision & (REMEMBERED - 1)];
  }

  hasChangesIn(row: i32): boolean {
    if (usesEditableLevels && this.isBlank) return true;
    return <u32>row < <u32>this.rows.length && unchecked(this.rows[row]) !== null;
  }
}
