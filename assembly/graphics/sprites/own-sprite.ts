import { ColorsUsed, Palette } from "../../assets/palette";
import { SpriteFrame } from "../../assets/sprite";
import { uses } from "../features";
import { Priority } from "../priority";
import { OWN_FRAME_WORDS, writeFrame } from "./own-frame";
import { addEntry } from "./plain-sprites";
import { depthBit, partPlace, spriteMemory } from "./sprite-memory";
import { spriteOrder } from "./sprite-order";
import { spriteTable } from "./sprite-table";

/**
 * A 16-colour hardware sprite whose pixels lie in RAM. Draw `frame` as any other sprite: it is given tiles and colours,
 * culled and reclaimed in the same way. Once drawn, it must be kept for good.
 */
export class OwnSprite {
  /** A word for each row of each tile, left pixel lowest. Tiles go row by row. */
  readonly tiles: StaticArray<u32>;
  private readonly record: StaticArray<u32> = new StaticArray<u32>(OWN_FRAME_WORDS);

  /** `width` by `height` pixels is one of the console's twelve shapes, such as 32x8 or 32x16. */
  constructor(width: i32, height: i32, palette: Palette, used: ColorsUsed) {
    this.tiles = new StaticArray<u32>((width * height) / 8);
    uses.ownSprites = true;
    writeFrame(changetype<usize>(this.record), width, height, changetype<usize>(this.tiles), palette, used);
  }

  get frame(): SpriteFrame {
    return changetype<SpriteFrame>(this.record);
  }

  /** Draws it in front of the sprites so far that have no style, and behind those that a style gives this priority. */
  drawAt(x: i32, y: i32, priority: Priority): void {
    uses.sprites = true;
    const part = this.frame.partAt(0);
    const place = spriteMemory.place(this.frame, null);
    addEntry(
      this.frame,
      part.attributes | depthBit(place),
      partPlace(place, 0) | (priority << 10),
      x,
      y,
      part.height,
      part.width,
    );
    if (uses.styles) spriteTable.styleLast(null).rank = spriteOrder.rank(priority, i32.MIN_VALUE);
  }

  /** Has the picture show `tiles` as they are at its commit. Call it at most once in a picture. */
  noteChange(): void {
    spriteMemory.refresh(this.frame);
  }
}
