// How a picture shows a bitmap in place of tile layers.

import { BG0CNT, BG2PA } from "../hardware/addresses";
import { SHOW_BACKGROUND } from "../hardware/display";
import { write16, write32 } from "../hardware/memory";
import { uses } from "./features";
import { backgrounds } from "./layers/backgrounds";
import { BACKGROUND_PRIORITY } from "./priority";
import { spriteMemory } from "./sprites/sprite-memory";

const BITMAP_BACKGROUND = 2;

export class BitmapLayer {
  /** The bits of DISPCNT that the picture being drawn needs for a bitmap, or 0 if it has none. */
  private control: u32 = 0;

  get isDrawn(): boolean {
    return uses.bitmap && this.control != 0;
  }

  /**
   * Shows page 0 or 1 of mode 3, 4 or 5 in the picture being drawn, behind its sprites and unscaled. Sprites, drawn
   * before or after, keep to the upper half of their memory. Layers and their palettes are loaded again when next drawn.
   *
   * An `Upload` can write the palette and another matrix. Until the commit, VRAM still holds the picture on screen.
   */
  show(mode: i32, page: i32): void {
    uses.bitmap = true;
    this.control = mode | (page << 4) | (SHOW_BACKGROUND << BITMAP_BACKGROUND);
    spriteMemory.reserveLowerHalf();
  }

  /** Ends the picture, after its sprites and layers, and returns the bits of DISPCNT that it needs. */
  finish(): u32 {
    const control = this.control;
    if (control != 0) backgrounds.yieldAllMemory();
    this.control = 0;
    spriteMemory.releaseLowerHalf();
    return control;
  }

  /** Call it in VBlank. */
  writeSettings(control: u32): void {
    if ((control & 7) < 3) return;
    write16(BG0CNT + BITMAP_BACKGROUND * 2, BACKGROUND_PRIORITY);
    write32(BG2PA, 256);
    write32(BG2PA + 4, 256 << 16);
    write32(BG2PA + 8, 0);
    write32(BG2PA + 12, 0);
  }
}

export const bitmapLayer = new BitmapLayer();
