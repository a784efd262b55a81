// The console's one colour mixer, which in each picture either fades or blends.

import { BLDCNT, BLDY } from "../../hardware/addresses";
import { write16, write32 } from "../../hardware/memory";
import { Fixed } from "../../math/fixed";
import { clamp } from "../../math/scalars";
import { Overflow, blameOverflow, reportOverflow } from "../overflow";

/** Four backgrounds, sprites and the backdrop. */
const EVERYTHING: u32 = 0x3f;
const BLEND: u32 = 0x40;
export const TO_WHITE: u32 = 0x80;
export const TO_BLACK: u32 = 0xc0;

/** A blend is a weight in sixteenths, with this bit if it glows. 0 is opaque. */
const GLOWS = 32;
/** What a glow that is shown as an opacity, or the reverse, counts for beside the square of an error in weight. */
const WRONG_KIND = 64;

function sixteenths(amount: Fixed): i32 {
  return clamp<i32>((Fixed.raw(amount) + 8) >> 4, 0, 16);
}

export function blendOf(opacity: Fixed, glows: boolean): i32 {
  const weight = sixteenths(opacity);
  return glows ? weight | GLOWS : weight & 15;
}

export class Blending {
  /** The blend that the picture has. */
  private chosen: i32 = 0;
  /** Once it is asked for a second, a bit for each. */
  private asked: u64 = 0;
  private fadeMode: u32 = 0;
  private fadeWeight: u32 = 0;

  private finishedControl: u32 = 0;
  private finishedFade: u32 = 0;

  /** Notes that something on screen has this blend, which is not 0. */
  claim(blend: i32): void {
    if (this.chosen == 0) this.chosen = blend;
    else if (blend != this.chosen) this.claimAnother(blend);
  }

  /** @rom */
  private claimAnother(blend: i32): void {
    if (this.asked == 0) blameOverflow(Overflow.Blends);
    this.asked |= (u64(1) << (<u64>blend)) | (u64(1) << (<u64>this.chosen));
  }

  /** Whether the picture has asked for several. If so, call `compromise`, and then `keeps` for each thing. */
  get isOverflowing(): boolean {
    return this.asked != 0;
  }

  /**
   * Chooses the blend that is least far from all of them.
   * @rom
   */
  compromise(): void {
    const opacities = <u32>this.asked;
    const glows = <u32>(this.asked >> 32);
    let least = i32.MAX_VALUE;
    for (let weight = 1; weight <= 16; weight++) {
      let error = 0;
      let seeThrough = 0;
      let glowing = 0;
      for (let other = 1; other <= 16; other++) {
        const gap = abs(other - weight);
        if ((opacities >> other) & 1) {
          const nearer = min(gap, 16 - other);
          error += nearer * nearer;
          seeThrough += i32(gap == nearer);
        }
        if ((glows >> other) & 1) {
          error += gap * gap;
          glowing++;
        }
      }
      error += min(seeThrough, glowing) * WRONG_KIND;
      if (error >= least) continue;
      least = error;
      this.chosen = glowing > seeThrough ? weight | GLOWS : weight;
    }
    const message = "Too many opacities: the picture has %d and the limit is 1, so each is shown as %d/16 or opaque";
    if (this.fadeWeight == 0) reportOverflow(Overflow.Blends, message, <i32>popcnt(this.asked), this.chosen & 31);
  }

  /** Whether a blend is nearer to the picture's than to being opaque. */
  keeps(blend: i32): boolean {
    return this.asked == 0 || blend >= GLOWS || abs(blend - (this.chosen & 31)) <= 16 - blend;
  }

  /** Whether the picture now has a fade. */
  setFade(mode: u32, amount: Fixed): boolean {
    this.fadeMode = mode;
    this.fadeWeight = sixteenths(amount);
    return this.fadeWeight > 0;
  }

  /** Ends the picture. `translucent` has a bit for each such background. */
  finish(translucent: u32): void {
    const chosen = this.chosen;
    if (this.fadeWeight > 0) {
      this.finishedControl = this.fadeMode | EVERYTHING;
    } else if (chosen == 0) {
      this.finishedControl = 0;
    } else {
      const weights = (chosen & 31) | ((chosen & GLOWS ? 16 : 16 - chosen) << 8);
      this.finishedControl = translucent | BLEND | (EVERYTHING << 8) | (weights << 16);
    }
    this.finishedFade = this.fadeWeight;
    this.chosen = this.fadeWeight = 0;
    this.asked = 0;
  }

  /** Call it in VBlank. */
  write(): void {
    write32(BLDCNT, this.finishedControl);
    write16(BLDY, this.finishedFade);
  }
}

export const blending = new Blending();
