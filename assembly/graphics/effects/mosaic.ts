// The console has one size of block for its backgrounds and one for its sprites.

import { BG0CNT, MOSAIC } from "../../hardware/addresses";
import { read16, write16 } from "../../hardware/memory";
import { clamp } from "../../math/scalars";
import { Overflow, reportOverflow } from "../overflow";

const BACKGROUND_MOSAIC: u32 = 0x40;

/** Sizes are held as pixels less one, so 0 is no mosaic. */
function sizeOf(pixels: i32): i32 {
  return clamp<i32>(pixels, 1, 16) - 1;
}

function sharedSize(size: i32, pixels: i32): i32 {
  const wanted = sizeOf(pixels);
  if (size == 0 || size == wanted) return wanted;
  const message = "Too many mosaics: sizes of %d and %d make 2 and the limit is 1 of a kind, so the first is used";
  reportOverflow(Overflow.Mosaics, message, size + 1, wanted + 1);
  return size;
}

export class Mosaic {
  private layerSize: i32 = 0;
  private spriteSize: i32 = 0;
  private screenSize: i32 = 0;

  private finishedSizes: u32 = 0;
  private finishedBackgrounds: u32 = 0;

  /** Whether a layer with blocks of this size has a mosaic. */
  claimForLayer(pixels: i32): boolean {
    if (pixels > 1) this.layerSize = sharedSize(this.layerSize, pixels);
    return pixels > 1;
  }

  claimForSprite(pixels: i32): boolean {
    if (pixels > 1) this.spriteSize = sharedSize(this.spriteSize, pixels);
    return pixels > 1;
  }

  coverScreen(pixels: i32): void {
    this.screenSize = sizeOf(pixels);
  }

  get coversScreen(): boolean {
    return this.screenSize > 0;
  }

  /** Ends the picture. `backgrounds` has a bit for each whose style has a mosaic. */
  finish(backgrounds: u32): void {
    this.finishedSizes = this.coversScreen
      ? this.screenSize * 0x1111
      : this.layerSize * 0x11 + this.spriteSize * 0x1100;
    this.finishedBackgrounds = this.coversScreen ? 15 : backgrounds;
    this.layerSize = this.spriteSize = this.screenSize = 0;
  }

  /** What the finished picture adds to a background's control register. */
  controlOf(number: i32): u32 {
    return (this.finishedBackgrounds >> number) & 1 ? BACKGROUND_MOSAIC : 0;
  }

  /** Call it in VBlank, after the backgrounds' control registers are written. */
  write(): void {
    write16(MOSAIC, this.finishedSizes);
    for (let number = 0; this.finishedBackgrounds >> number != 0; number++) {
      write16(BG0CNT + number * 2, read16(BG0CNT + number * 2) | this.controlOf(number));
    }
  }
}

export const mosaic = new Mosaic();
