// Gives sprite frames their tiles and palettes. Room is handed out in order and never freed piecemeal: when it runs out,
// the caller clears it all and places again what the frame has drawn, so nothing fragments and nothing is counted.

import { Palette } from "../../assets/palette";
import { SpriteFrame } from "../../assets/sprite";
import { copyToVram } from "../../hardware/display";
import { SPRITE_VRAM } from "../../hardware/memory";
import { crash } from "../../hardware/runtime";
import { spriteSource, unpackSprite } from "../compressed-art";
import { PALETTE_BANKS, spritePalettes } from "../palettes/palette-memory";
import { usesColors } from "../switches";

export const HARDWARE_SPRITES = 128;
const TILE_UNITS = 1024;
const UNIT_BYTES = 32;
const TABLE_SIZE = 256;
/** Keeps searches of the table short, and is more than one picture can draw. */
const MOST_FRAMES = 192;

/** An open hash table from a frame's address to its first tile and palette bank, as attribute 2 holds them. */
const tableFrames = new StaticArray<usize>(TABLE_SIZE);
const tablePlaces = new StaticArray<u16>(TABLE_SIZE);
/** The table indices of frames whose tiles are still to be uploaded. */
const waiting = new StaticArray<u8>(MOST_FRAMES);

let framesPlaced = 0;
let framesWaiting = 0;
let unitsInUse = 0;
/** The units at the start that hold no frame, and those that the picture being drawn needs for a bitmap. */
let unitsSkipped = 0;
let unitsReserved = 0;

/** Spreads addresses evenly over the values of its top bits. */
export function hashAddress(address: usize): u32 {
  return <u32>address * 0x9e3779b1;
}

/**
 * The tile and palette bits of attribute 2 for `frame`, which is given room if it has none; -1 if there is no room.
 * `recolored` stands in for its palette.
 */
export function placeFrame(frame: SpriteFrame, recolored: Palette | null): i32 {
  const address = changetype<usize>(frame);
  let index = <i32>(hashAddress(address) >>> 24);
  for (; unchecked(tableFrames[index]) != 0; index = (index + 1) & (TABLE_SIZE - 1)) {
    if (unchecked(tableFrames[index]) != address) continue;
    const place = <i32>unchecked(tablePlaces[index]);
    if (!usesColors) return place;
    // The same tiles serve every palette.
    const bank = spritePalettes.place(recolored ? recolored : frame.palette);
    return bank < 0 ? -1 : (place & (TILE_UNITS - 1)) | (bank << 12);
  }

  const firstUnit = frame.palette.bitsPerPixel == 8 ? (unitsInUse + 1) & ~1 : unitsInUse;
  const endUnit = firstUnit + <i32>frame.tileUnits;
  if (endUnit > TILE_UNITS || framesPlaced == MOST_FRAMES) return -1;
  const bank = spritePalettes.place(usesColors && recolored ? recolored : frame.palette);
  if (bank < 0) return -1;

  unpackSprite(frame.tiles, firstUnit * UNIT_BYTES);
  const place = firstUnit | (bank << 12);
  unchecked((tableFrames[index] = address));
  unchecked((tablePlaces[index] = <u16>place));
  unchecked((waiting[framesWaiting++] = <u8>index));
  framesPlaced++;
  unitsInUse = endUnit;
  return place;
}

/** Like `placeFrame`, for when only the picture being drawn has room, so that a lack of it is the game's mistake. */
export function placeFrameOrCrash(frame: SpriteFrame, recolored: Palette | null): i32 {
  const place = placeFrame(frame, recolored);
  if (place >= 0) return place;
  const units = <i32>frame.tileUnits;
  if (unitsInUse + units > TILE_UNITS && (!usesColors || tableFrames[indexOf(frame)] == 0)) {
    crash(
      "Out of sprite tile memory: a frame needs %d bytes, and those drawn since the last commit() use %d of %d",
      units * UNIT_BYTES,
      (unitsInUse - unitsSkipped) * UNIT_BYTES,
      (TILE_UNITS - unitsSkipped) * UNIT_BYTES,
    );
  }
  crash(
    "Out of sprite palettes: no room for %d more, as others on screen use %d of %d",
    frame.palette.bankCount,
    spritePalettes.banksInUse,
    PALETTE_BANKS,
  );
  return -1;
}

/** Frees all tiles and palettes. What is on screen is untouched until the next upload. */
export function clearSpriteMemory(): void {
  for (let index = 0; index < TABLE_SIZE; index++) unchecked((tableFrames[index] = 0));
  spritePalettes.clear();
  framesPlaced = 0;
  framesWaiting = 0;
  unitsInUse = unitsSkipped = unitsReserved;
}

/** Keeps the lower half free from the next clearing on, and returns whether it is free already. */
export function reserveLowerHalf(): boolean {
  unitsReserved = TILE_UNITS / 2;
  return unitsSkipped != 0;
}

export function releaseLowerHalf(): void {
  unitsReserved = 0;
}

/** Where a frame is in the table, or else the empty place where it would go. */
function indexOf(frame: SpriteFrame): i32 {
  const address = changetype<usize>(frame);
  let index = <i32>(hashAddress(address) >>> 24);
  while (unchecked(tableFrames[index]) != 0 && unchecked(tableFrames[index]) != address) {
    index = (index + 1) & (TABLE_SIZE - 1);
  }
  return index;
}

/** Stops `placeFrame` from finding a frame that the picture being drawn does not have. */
export function forgetFrame(frame: SpriteFrame): void {
  const index = indexOf(frame);
  // No frame has an odd address, and searches go on past it.
  if (tableFrames[index] != 0) tableFrames[index] = 1;
}

/** Copies a frame's tiles again, if it has a place. Call it in VBlank. */
export function refreshFrame(frame: SpriteFrame): void {
  const index = indexOf(frame);
  if (unchecked(tableFrames[index]) != 0) uploadFrame(index);
}

/** Copies the tiles of the frames placed since the last upload. Call it in VBlank. */
export function uploadSpriteTiles(): void {
  while (framesWaiting > 0) uploadFrame(unchecked(waiting[--framesWaiting]));
}

function uploadFrame(index: i32): void {
  const frame = changetype<SpriteFrame>(unchecked(tableFrames[index]));
  const firstUnit = (<i32>unchecked(tablePlaces[index])) & (TILE_UNITS - 1);
  const source = spriteSource(frame.tiles, firstUnit * UNIT_BYTES);
  copyToVram(SPRITE_VRAM + firstUnit * UNIT_BYTES, source, <i32>frame.tileUnits * (UNIT_BYTES / 4));
}
