import { Layer } from "../../assets/level";
import { ColorsUsed, Palette } from "../../assets/palette";
import { Tileset } from "../../assets/tileset";
import { uses } from "../features";
import { Priority } from "../priority";
import { TileRegion } from "./tile-region";

export const OWN_COLUMNS = 30;
export const OWN_ROWS = 20;
export const OWN_TILES = OWN_COLUMNS * OWN_ROWS;

function countingCells(): StaticArray<u16> {
  const cells = new StaticArray<u16>(OWN_TILES);
  for (let cell = 0; cell < OWN_TILES; cell++) cells[cell] = <u16>cell;
  return cells;
}

const CELLS = countingCells();
const TILESET = (<i32>(offsetof<Layer>() + 3)) & ~3;
/** After the tileset, a zero word is its list of animations. */
const NO_ANIMATIONS = TILESET + <i32>offsetof<Tileset>();

/** A screenful of 16-colour tiles in RAM, in front of everything else. A game has at most one. */
export abstract class OwnLayer {
  /**
   * Their address: row by row, a word for each row of each tile. Memory that is set aside at boot cannot hold up the frame
   * that first needs it, and unlike a constant array it never takes IWRAM.
   */
  readonly tiles: usize = memory.data(OWN_TILES * 32, 4);
  private readonly records: StaticArray<u32> = new StaticArray<u32>(NO_ANIMATIONS / 4 + 1);

  constructor(palette: Palette, used: ColorsUsed) {
    uses.ownLayer = true;
    const layer = changetype<usize>(this.records);
    const tileset = layer + TILESET;
    store<usize>(layer, tileset, offsetof<Layer>("tileset"));
    store<usize>(layer, changetype<usize>(CELLS), offsetof<Layer>("cells"));
    store<i32>(layer, OWN_COLUMNS, offsetof<Layer>("columns"));
    store<i32>(layer, OWN_ROWS, offsetof<Layer>("rows"));
    // Having no outside, it needs no empty tile.
    store<u8>(layer, 1, offsetof<Layer>("repeatsX"));
    store<u8>(layer, 1, offsetof<Layer>("repeatsY"));
    store<u8>(layer, 1, offsetof<Layer>("foreground"));
    store<usize>(tileset, this.tiles, offsetof<Tileset>("tiles"));
    store<i32>(tileset, OWN_TILES, offsetof<Tileset>("tileCount"));
    store<Palette>(tileset, palette, offsetof<Tileset>("palette"));
    store<usize>(tileset, layer + NO_ANIMATIONS, offsetof<Tileset>("animations"));
    store<ColorsUsed>(tileset, used, offsetof<Tileset>("colorsUsed"));
  }

  get layer(): Layer {
    return changetype<Layer>(this.records);
  }

  /** Brings `tiles` up to date for the picture being finished, and returns whether it has anything to show. */
  abstract paint(): boolean;

  /** Called after `paint`, if there is no room for the layer. */
  abstract drawAsSprites(priority: Priority): void;

  /** Called otherwise, in VBlank, to `rewrite` the tiles that have changed. `region` is null if it has them all anew. */
  abstract writeChanges(region: TileRegion | null): void;
}
