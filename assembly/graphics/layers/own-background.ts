import { Layer } from "../../assets/level";
import { Tileset } from "../../assets/tileset";
import { OwnPalette } from "../palettes/own-palette";
import { Upload } from "../uploads";

/**
 * A background whose tiles and 32x32 map something other than an asset writes. Pass it to `drawOwnLayer` in each picture
 * that shows it, and write them in `writeTiles`: all of them if `hasNewMemory`, and otherwise what has changed.
 */
export abstract class OwnBackground extends Upload {
  /** @internal Where in VRAM its first tile goes. */
  tileAddress: usize = 0;
  /** @internal Where in VRAM its map goes. */
  mapAddress: usize = 0;
  /** @internal The map entry that shows its first tile in its first palette bank. Add n for tile n. */
  firstCell: i32 = 0;
  /** @internal Set when the three above are new, or the memory has held something else. `writeTiles` clears it. */
  hasNewMemory: boolean = true;

  /** A `Layer` and its `Tileset`, with what sharing out memory needs to know. */
  private readonly records: StaticArray<u32> = new StaticArray<u32>((offsetof<Layer>() + offsetof<Tileset>() + 8) / 4);

  /** `tileCount` is from 1 to 1024, at the palette's depth. A foreground is in front of sprites. */
  constructor(
    tileCount: i32,
    /** @internal */ readonly palette: OwnPalette,
    isForeground: boolean = true,
  ) {
    super();
    const layer = changetype<usize>(this.records);
    const tileset = layer + ((offsetof<Layer>() + 3) & ~3);
    store<usize>(layer + offsetof<Layer>("tileset"), tileset);
    store<u8>(layer + offsetof<Layer>("foreground"), i32(isForeground));
    store<i32>(tileset + offsetof<Tileset>("tileCount"), tileCount);
    store<usize>(tileset + offsetof<Tileset>("palette"), changetype<usize>(palette.record));
  }

  /** @internal */
  get layer(): Layer {
    return changetype<Layer>(this.records);
  }
}
