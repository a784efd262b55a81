// The console's one colour mixer, which in each picture either fades or blends.

import { BLDCNT, BLDY } from "../../hardware/addresses";
import { write16, write32 } from "../../hardware/memory";
import { Fixed } from "../../math/fixed";
import { clamp } from "../../math/scalars";
import { crash } from "../../hardware/runtime";

/** Four backgrounds, sprites and the backdrop. */
const EVERYTHING: u32 = 0x3f;
const BLEND: u32 = 0x40;
export const TO_WHITE: u32 = 0x80;
export const TO_BLACK: u32 = 0xc0;

/** The sixteenths of what is in front and, a byte up, of what is behind; 0 until something is translucent. */
let weights: u32 = 0;
let fadeMode: u32 = 0;
let fadeWeight: u32 = 0;

let finishedControl: u32 = 0;
let finishedFade: u32 = 0;

function sixteenths(amount: Fixed): u32 {
  return clamp<i32>((Fixed.raw(amount) + 8) >> 4, 0, 16);
}

/** Whether something drawn so is translucent. */
export function claimOpacity(opacity: Fixed, glows: boolean): boolean {
  const front = sixteenths(opacity);
  if (front == 16 && !glows) return false;
  const wanted = front | ((glows ? 16 : 16 - front) << 8);
  if (weights != 0 && weights != wanted) {
    if ((weights & 31) == front) crash("Out of blends: a glow and an opacity make %d, and the limit is %d", 2, 1, 0);
    crash("Out of blends: opacities of %d/16 and %d/16 make 2, and the limit is %d", weights & 31, front, 1);
  }
  weights = wanted;
  return true;
}

/** Whether the picture now has a fade. */
export function setFade(mode: u32, amount: Fixed): boolean {
  fadeMode = mode;
  fadeWeight = sixteenths(amount);
  return fadeWeight > 0;
}

/** Ends the picture. `translucent` has a bit for each such background. */
export function finishBlending(translucent: u32): void {
  if (fadeWeight > 0) finishedControl = fadeMode | EVERYTHING;
  else finishedControl = weights == 0 ? 0 : translucent | BLEND | (EVERYTHING << 8) | (weights << 16);
  finishedFade = fadeWeight;
  weights = fadeWeight = 0;
}

/** Call it in VBlank. */
export function writeBlending(): void {
  write32(BLDCNT, finishedControl);
  write16(BLDY, finishedFade);
}
