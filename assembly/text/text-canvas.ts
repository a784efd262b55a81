import { OWN_COLUMNS as COLUMNS, OWN_ROWS as ROWS, OwnLayer } from "../graphics/layers/own-layer";
import { TileRegion } from "../graphics/layers/tile-region";
import { pictureNumber } from "../graphics/picture-count";
import { Priority } from "../graphics/priority";
import { OwnSprite } from "../graphics/sprites/own-sprite";
import { copyWords, fillWords } from "../hardware/runtime";
import { Cells } from "./cells";
import { TextColors } from "./text-colors";
import { TileSurface } from "./tile-painter";

export const TILE_BYTES = 32;
/** Cells to the side of each sprite that stands in for the layer. */
const BLOCK = 4;
const BLOCK_COLUMNS = (COLUMNS + BLOCK - 1) / BLOCK;

/** A tile for each cell of the screen, painted in RAM and copied where it has changed. */
export abstract class TextCanvas extends OwnLayer implements TileSurface {
  /** Collects the cells that are painted. */
  footprint: Cells = new Cells();
  /** If set, only these cells are painted. */
  clip: Cells | null = null;
  private readonly changed: Cells = new Cells();
  /** Made when the layer first finds no room, each with the last picture that had it. */
  private sprites: StaticArray<OwnSprite | null> | null = null;
  private readonly spritePictures: StaticArray<i32> = new StaticArray<i32>((BLOCK_COLUMNS * ROWS) / BLOCK);

  constructor(protected readonly colors: TextColors) {
    super(colors.record, colors.used);
  }

  /** Adds the cells that have anything painted on them. */
  protected abstract addPainted(cells: Cells): void;

  /** Of some cells in a row that are about to be painted, those that may be. */
  @inline claim(row: i32, columns: u32): u32 {
    this.footprint.add(row, columns);
    const clip = this.clip;
    if (clip !== null) columns &= unchecked(clip.rows[row]);
    if (columns != 0) this.changed.add(row, columns);
    return columns;
  }

  tileAt(column: i32, row: i32): usize {
    if (<u32>column >= <u32>COLUMNS || <u32>row >= <u32>ROWS || this.claim(row, 1 << column) == 0) return 0;
    return this.tiles + (row * COLUMNS + column) * TILE_BYTES;
  }

  erase(cells: Cells): void {
    this.changed.addAll(cells);
    for (let row = cells.top; row < cells.bottom; row++) {
      let tile = this.tiles + row * COLUMNS * TILE_BYTES;
      for (let rest = unchecked(cells.rows[row]); rest != 0; rest >>>= 1, tile += TILE_BYTES) {
        const start = tile;
        for (; rest & 1; rest >>>= 1) tile += TILE_BYTES;
        if (tile != start) fillWords(start, 0, (<i32>(tile - start)) >> 2);
      }
    }
  }

  writeChanges(region: TileRegion | null): void {
    const changed = this.changed;
    for (let row = changed.top; region !== null && row < changed.bottom; row++) {
      const columns = unchecked(changed.rows[row]);
      if (columns != 0) region.rewrite(row * COLUMNS + ctz(columns), 32 - clz(columns) - ctz(columns));
    }
    changed.clear();
  }

  drawAsSprites(priority: Priority): void {
    const painted = this.footprint;
    painted.clear();
    this.addPainted(painted);
    for (let top = 0; top < ROWS; top += BLOCK) {
      const columns = painted.columnsIn(top, BLOCK);
      const changed = this.changed.columnsIn(top, BLOCK);
      for (let left = 0; columns >> left != 0 && left < COLUMNS; left += BLOCK) {
        const mask = ((1 << BLOCK) - 1) << left;
        if (columns & mask) this.spriteAt(left, top, (changed & mask) != 0).drawAt(left * 8, top * 8, priority);
      }
    }
    painted.clear();
    this.changed.clear();
  }

  private spriteAt(left: i32, top: i32, hasChanged: boolean): OwnSprite {
    if (this.sprites === null) this.sprites = new StaticArray<OwnSprite | null>(this.spritePictures.length);
    const sprites = changetype<StaticArray<OwnSprite | null>>(this.sprites);
    const index = (top / BLOCK) * BLOCK_COLUMNS + left / BLOCK;
    let sprite = sprites[index];
    if (sprite === null) {
      sprites[index] = sprite = new OwnSprite(BLOCK * 8, BLOCK * 8, this.colors.record, this.colors.used);
      hasChanged = true;
    }
    if (hasChanged || this.spritePictures[index] != pictureNumber - 1) {
      for (let row = 0; row < BLOCK; row++) {
        const source = this.tiles + ((top + row) * COLUMNS + left) * TILE_BYTES;
        const words = (min(BLOCK, COLUMNS - left) * TILE_BYTES) / 4;
        copyWords(changetype<usize>(sprite.tiles) + row * BLOCK * TILE_BYTES, source, words);
      }
      sprite.noteChange();
    }
    this.spritePictures[index] = pictureNumber;
    return sprite;
  }
}
