// The shadow of OAM. It fills from the last entry down, because lower entries are drawn in front.

import { Palette } from "../../assets/palette";
import { SpriteFrame } from "../../assets/sprite";
import { OAM } from "../../hardware/memory";
import { copyWords, crash } from "../../hardware/runtime";
import { HARDWARE_SPRITES, clearSpriteMemory, placeFrame, placeFrameOrCrash } from "./sprite-memory";
import { usesColors } from "../switches";

const ENTRY_BYTES = 8;
const HIDDEN: u32 = 0x0200;

const entries = new StaticArray<u32>(HARDWARE_SPRITES * 2);
/** The frame that each entry shows a part of. */
const owners = new StaticArray<usize>(HARDWARE_SPRITES);
/** The address of the palette that stands in for that frame's own, or 0. */
const recolorings = new StaticArray<usize>(HARDWARE_SPRITES);

export let firstDrawn = HARDWARE_SPRITES;
let firstOnScreen = HARDWARE_SPRITES;
let firstChanged = HARDWARE_SPRITES;

export function entryAddress(index: i32): usize {
  return changetype<usize>(entries) + index * ENTRY_BYTES;
}

function ownerOf(index: i32): SpriteFrame {
  return changetype<SpriteFrame>(unchecked(owners[index]));
}

function recoloringOf(index: i32): Palette | null {
  return usesColors ? changetype<Palette | null>(unchecked(recolorings[index])) : null;
}

function addToPlace(index: i32, amount: i32): void {
  store<u16>(entryAddress(index), <i32>load<u16>(entryAddress(index), 4) + amount, 4);
}

/** Adds a hardware sprite in front of the others. `attributes` are the first two, without the position. */
export function addEntry(owner: SpriteFrame, attributes: u32, place: u32, x: i32, y: i32): void {
  const index = firstDrawn - 1;
  if (index < 0) {
    crash(
      "Out of hardware sprites: %d are drawn since the last commit(), and the limit is %d",
      HARDWARE_SPRITES + 1,
      HARDWARE_SPRITES,
      0,
    );
  }
  firstDrawn = index;
  store<u32>(entryAddress(index), attributes | (y & 255) | ((x & 511) << 16));
  store<u32>(entryAddress(index), place, 4);
  unchecked((owners[index] = changetype<usize>(owner)));
  if (usesColors) recolorLastEntry(null);
}

export function recolorLastEntry(palette: Palette | null): void {
  unchecked((recolorings[firstDrawn] = changetype<usize>(palette)));
}

/** Sets bits of the first two attributes in all of the picture's entries. */
export function markAllEntries(bits: u32): void {
  for (let index = firstDrawn; index < HARDWARE_SPRITES; index++) {
    store<u32>(entryAddress(index), load<u32>(entryAddress(index)) | bits);
  }
}

/** Takes back the room of every frame that this picture has not drawn, and places `wanted` too. */
export function reclaimFor(wanted: SpriteFrame | null, recolored: Palette | null): void {
  for (let index = firstDrawn; index < HARDWARE_SPRITES; index++) {
    addToPlace(index, -placeFrame(ownerOf(index), recoloringOf(index)));
  }
  clearSpriteMemory();
  // 256-colour frames go first: their palettes cannot move, and their tiles must start at even units.
  for (let depth = 8; depth >= 4; depth -= 4) {
    for (let index = firstDrawn; index < HARDWARE_SPRITES; index++) {
      const owner = ownerOf(index);
      if (<i32>owner.palette.bitsPerPixel == depth) addToPlace(index, placeFrameOrCrash(owner, recoloringOf(index)));
    }
    if (wanted !== null && <i32>wanted.palette.bitsPerPixel == depth) placeFrameOrCrash(wanted, recolored);
  }
}

/** Ends the picture: hides the entries that only the one before used. */
export function finishEntries(): void {
  for (let index = firstOnScreen; index < firstDrawn; index++) store<u32>(entryAddress(index), HIDDEN);
  firstChanged = min(firstOnScreen, firstDrawn);
  firstOnScreen = firstDrawn;
  firstDrawn = HARDWARE_SPRITES;
}

/** Copies the finished picture's entries. Call it in VBlank. */
export function uploadEntries(): void {
  if (firstChanged == HARDWARE_SPRITES) return;
  copyWords(OAM + firstChanged * ENTRY_BYTES, entryAddress(firstChanged), (HARDWARE_SPRITES - firstChanged) * 2);
}
