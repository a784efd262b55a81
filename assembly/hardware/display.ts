import { DISPCNT, VCOUNT } from "./addresses";
import { copyWords } from "./runtime";
import { read16, write16 } from "./memory";

export const SCREEN_WIDTH = 240;
export const SCREEN_HEIGHT = 160;

/** DISPCNT: sprites are shown, and each one's tiles follow one another in memory. */
export const SHOW_SPRITES: u32 = 0x1040;
/** DISPCNT: background 0 is shown. The other three are the next bits. */
export const SHOW_BACKGROUND: u32 = 0x0100;

/** Sprites for line 0 are drawn during line 227, so a step of up to two lines is safe if it starts before this one. */
const LAST_SAFE_LINE: u32 = 225;
/** Under two lines of DMA from the slowest cartridge. */
const WORDS_PER_STEP = 256;

let blanked = false;

/** Chooses what is shown. Call it in VBlank. */
export function showLayers(control: u32): void {
  write16(DISPCNT, control);
  blanked = false;
}

/** Whether `guardVideoWrite` has hidden the layers since `showLayers`. */
export function isBlanked(): boolean {
  return blanked;
}

/**
 * Makes VRAM safe to write for the next two lines: if VBlank is about to end, it hides every layer, leaving the backdrop.
 * Watching the clock holds for any cartridge speed and any interrupt load, which an estimate would not.
 */
export function guardVideoWrite(): void {
  if (read16(VCOUNT) - SCREEN_HEIGHT < LAST_SAFE_LINE - SCREEN_HEIGHT || blanked) return;
  write16(DISPCNT, 0);
  blanked = true;
}

/** Copies any number of words to VRAM, starting in VBlank, without ever changing what is being drawn. */
export function copyToVram(destination: usize, source: usize, words: i32): void {
  for (; words > 0; words -= WORDS_PER_STEP) {
    guardVideoWrite();
    copyWords(destination, source, min(words, WORDS_PER_STEP));
    destination += WORDS_PER_STEP * 4;
    source += WORDS_PER_STEP * 4;
  }
}

/** Copies any number of words, at any time, to RAM or to a part of VRAM that nothing on screen is made from. */
export function copyUnseen(destination: usize, source: usize, words: i32): void {
  for (; words > 0; words -= WORDS_PER_STEP) {
    copyWords(destination, source, min(words, WORDS_PER_STEP));
    destination += WORDS_PER_STEP * 4;
    source += WORDS_PER_STEP * 4;
  }
}
