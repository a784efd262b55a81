// Gives sprite frames their tiles and palettes. Room is handed out in order and never freed piecemeal: when it runs out,
// the commit clears it all and places again what the picture has, so nothing fragments and nothing is counted.

import { Palette } from "../../assets/palette";
import { SpriteFrame } from "../../assets/sprite";
import { SPRITE_UNITS } from "../../assets/video-memory";
import { fillWords } from "../../hardware/runtime";
import { uses } from "../features";
import { Overflow, blameOverflow } from "../overflow";
import { ColorMap } from "../palettes/color-map";
import { maySharePalettes, spritePalettes } from "../palettes/palette-memory";
import { WIDE_PIXELS } from "./attributes";

const SLOTS = 256;
/** Keeps searches of the table short, and is more than one picture can show. */
const MOST_FRAMES = 192;
export const MOST_WAITING = 2 * MOST_FRAMES;

/** Why `tryToPlace` failed. */
export const NO_COLORS = -1;
export const NO_TILES = -2;
/** In a frame's place, where attribute 2 has the priority: its tiles have been widened from 16 colours to 256. */
const WIDENED = 0x400;

/** An open hash table, with a slot for each frame and recolouring. A place is the tile and palette bits of attribute 2. */
const frames = new StaticArray<usize>(SLOTS);
const recolorings = new StaticArray<usize>(SLOTS);
const places = new StaticArray<u16>(SLOTS);
const seats = new StaticArray<u8>(SLOTS);
/** The slots whose tiles are still to be written. One may be here twice, if it has changed since it was placed. */
export const waitingSlots = new StaticArray<u8>(MOST_WAITING);

/** Spreads addresses evenly over the values of its top bits. */
export function hashAddress(address: usize): u32 {
  return <u32>address * 0x9e3779b1;
}

/** An entry's place, but for its priority. */
export function partPlace(framePlace: i32, firstUnit: i32): u32 {
  if (maySharePalettes() && framePlace & WIDENED) return framePlace - WIDENED + firstUnit * 0x10002;
  return framePlace + firstUnit * 0x10001;
}

/** What a frame's place adds to the attributes of its parts. */
export function depthBit(framePlace: i32): u32 {
  return maySharePalettes() && framePlace & WIDENED ? WIDE_PIXELS : 0;
}

export class SpriteMemory {
  /** Whether the picture has a frame that found no room. */
  isFull: boolean = false;
  waitingCount: i32 = 0;
  /** Units from here on are known not to be on screen. */
  unitsShown: i32 = 0;
  private framesPlaced: i32 = 0;
  private unitsInUse: i32 = 0;
  /** The units at the start that hold no frame, and those that the picture being drawn needs for a bitmap. */
  private unitsSkipped: i32 = 0;
  private unitsReserved: i32 = 0;

  /** The place of `frame`, which is given one if there is room, and otherwise at the commit. */
  place(frame: SpriteFrame, recoloring: Palette | null): i32 {
    const place = this.tryToPlace(frame, recoloring);
    if (place >= 0) return place;
    if (!this.isFull) this.noteFull();
    return 0;
  }

  /** @rom */
  private noteFull(): void {
    this.isFull = true;
    blameOverflow(Overflow.SpriteTiles);
    blameOverflow(Overflow.SpriteColors);
  }

  tryToPlace(frame: SpriteFrame, recoloring: Palette | null): i32 {
    const slot = this.slotOf(frame, recoloring);
    return unchecked(frames[slot]) != 0 ? <i32>unchecked(places[slot]) : this.fill(slot, frame, recoloring);
  }

  /** Where a frame is in the table, or else the empty slot where it would go. */
  @inline slotOf(frame: SpriteFrame, recoloring: Palette | null): i32 {
    let slot = firstSlotOf(frame);
    for (; unchecked(frames[slot]) != 0; slot = (slot + 1) & (SLOTS - 1)) {
      if (unchecked(frames[slot]) != changetype<usize>(frame)) continue;
      if (!uses.colors || unchecked(recolorings[slot]) == changetype<usize>(recoloring)) break;
    }
    return slot;
  }

  private fill(slot: i32, frame: SpriteFrame, recoloring: Palette | null): i32 {
    if (this.framesPlaced == MOST_FRAMES) return NO_TILES;
    const seat = spritePalettes.seat(uses.colors && recoloring ? recoloring : frame.palette, frame.colorsUsed);
    if (seat < 0) return NO_COLORS;
    const map = spritePalettes.translationAt(seat);
    let place = uses.colors && map === null ? this.untranslatedUnit(frame) : -1;
    if (place < 0) {
      const isWidened = map !== null && map.isWide && !map.hasWideSource;
      place = isWidened || frame.palette.bitsPerPixel == 8 ? (this.unitsInUse + 1) & ~1 : this.unitsInUse;
      const end = place + ((<i32>frame.tileUnits) << i32(isWidened));
      if (end > SPRITE_UNITS) return NO_TILES;
      this.unitsInUse = end;
      unchecked((waitingSlots[this.waitingCount++] = <u8>slot));
      if (isWidened) place |= WIDENED;
    }
    place |= spritePalettes.bankAt(seat) << 12;
    unchecked((frames[slot] = changetype<usize>(frame)));
    unchecked((places[slot] = <u16>place));
    if (uses.colors) unchecked((recolorings[slot] = changetype<usize>(recoloring)));
    if (maySharePalettes()) unchecked((seats[slot] = <u8>seat));
    this.framesPlaced++;
    return place;
  }

  /** Where a frame's tiles lie as they were packed, which serves every palette; -1 if they do not. */
  private untranslatedUnit(frame: SpriteFrame): i32 {
    for (let slot = firstSlotOf(frame); unchecked(frames[slot]) != 0; slot = (slot + 1) & (SLOTS - 1)) {
      if (this.frameIn(slot) === frame && this.translationIn(slot) === null) return this.unitOf(slot);
    }
    return -1;
  }

  frameIn(slot: i32): SpriteFrame {
    return changetype<SpriteFrame>(unchecked(frames[slot]));
  }

  unitOf(slot: i32): i32 {
    return (<i32>unchecked(places[slot])) & (SPRITE_UNITS - 1);
  }

  seatOf(slot: i32): i32 {
    return unchecked(seats[slot]);
  }

  translationIn(slot: i32): ColorMap | null {
    return maySharePalettes() ? spritePalettes.translationAt(this.seatOf(slot)) : null;
  }

  /** The units that frames can have. */
  get room(): i32 {
    return SPRITE_UNITS - this.unitsReserved;
  }

  /** Frees all tiles. What is on screen is untouched until the next upload. */
  clear(): void {
    fillWords(changetype<usize>(frames), 0, SLOTS);
    this.framesPlaced = this.waitingCount = 0;
    this.unitsInUse = this.unitsSkipped = this.unitsReserved;
    this.unitsShown = SPRITE_UNITS;
    this.isFull = false;
  }

  /** Keeps the picture's sprites out of the memory that bitmap modes take. */
  reserveLowerHalf(): void {
    this.unitsReserved = SPRITE_UNITS / 2;
    if (this.unitsSkipped == 0) this.isFull = true;
  }

  releaseLowerHalf(): void {
    this.unitsReserved = 0;
  }

  /** Ends the picture, whose tiles have been written or are waiting for VBlank. */
  finish(): void {
    this.unitsShown = this.unitsInUse;
  }

  /** Has a frame's tiles written again, if it has a place. */
  refresh(frame: SpriteFrame): void {
    const slot = this.slotOf(frame, null);
    if (unchecked(frames[slot]) != 0) waitingSlots[this.waitingCount++] = <u8>slot;
  }

  /** Call it when a frame's address comes to stand for another. */
  forget(frame: SpriteFrame): void {
    for (let slot = firstSlotOf(frame); unchecked(frames[slot]) != 0; slot = (slot + 1) & (SLOTS - 1)) {
      // No frame has an odd address, and searches go on past it.
      if (this.frameIn(slot) === frame) unchecked((frames[slot] = 1));
    }
  }
}

function firstSlotOf(frame: SpriteFrame): i32 {
  return hashAddress(changetype<usize>(frame)) >>> 24;
}

export const spriteMemory = new SpriteMemory();
