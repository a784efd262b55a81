import { SpriteFrame, SpritePart } from "../../assets/sprite";
import { OwnPalette } from "../palettes/own-palette";
import { forgetFrame, refreshFrame } from "./sprite-memory";
import { Upload } from "../uploads";

/**
 * A row of 16-colour hardware sprites whose pixels lie in RAM. Draw `frame()` as any other sprite: it is given tiles, a
 * palette bank and OAM entries, culled and reclaimed in the same way.
 */
export class OwnSprite extends Upload {
  /** A word for each row of each tile, left pixel lowest. Tiles go part after part, each part's row by row. */
  readonly tiles: StaticArray<u32>;
  /** Set it after changing `tiles`. */
  hasChanged: boolean = false;
  private readonly record: StaticArray<u32>;

  /** `partWidth` by `height` pixels is one of the console's twelve shapes, such as 32x8 or 32x16. */
  constructor(
    partWidth: i32,
    height: i32,
    partCount: i32,
    readonly palette: OwnPalette,
  ) {
    super();
    const units = (partWidth * height) / 64;
    this.tiles = new StaticArray<u32>(units * partCount * 8);
    this.record = new StaticArray<u32>((offsetof<SpriteFrame>() + partCount * offsetof<SpritePart>()) / 4);
    const frame = changetype<usize>(this.record);
    store<usize>(frame + offsetof<SpriteFrame>("tiles"), changetype<usize>(this.tiles));
    store<usize>(frame + offsetof<SpriteFrame>("palette"), changetype<usize>(palette.record));
    store<u32>(frame + offsetof<SpriteFrame>("tileUnits"), (units * partCount) | (partCount << 16));
    store<u32>(frame + offsetof<SpriteFrame>("_width"), (partWidth * partCount) | (height << 16));
    for (let index = 0; index < partCount; index++) {
      const part = frame + offsetof<SpriteFrame>() + index * offsetof<SpritePart>();
      store<u32>(part, shapeAttributes(partWidth, height));
      store<u32>(part + offsetof<SpritePart>("x"), index * partWidth);
      store<u32>(part + offsetof<SpritePart>("width"), partWidth | (height << 8) | ((index * units) << 16));
    }
    // One that has been collected may have had this address.
    forgetFrame(changetype<SpriteFrame>(frame));
  }

  /** What to draw in this picture. It shows `tiles` as they are at the commit. */
  frame(): SpriteFrame {
    this.queueUpload();
    this.palette.queueUpload();
    return changetype<SpriteFrame>(this.record);
  }

  writeTiles(): void {
    if (this.hasChanged) refreshFrame(changetype<SpriteFrame>(this.record));
    this.hasChanged = false;
  }
}

function shapeAttributes(width: i32, height: i32): u32 {
  if (width == height) return (ctz(width) - 3) << 30;
  // Oblongs have 2, 4, 8 or 32 tiles.
  return (width > height ? 1 << 14 : 2 << 14) | (min(ctz(width * height) - 7, 3) << 30);
}
