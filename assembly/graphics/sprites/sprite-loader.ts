// Writes the tiles of the frames that a picture has placed: at once where nothing on screen lies, and the rest in VBlank.

import { usesCompressedSprites } from "../../assets/features";
import { SpriteFrame } from "../../assets/sprite";
import { SPRITE_UNITS, UNIT_BYTES } from "../../assets/video-memory";
import { copyToVram, copyUnseen } from "../../hardware/display";
import { SPRITE_VRAM } from "../../hardware/memory";
import { decompress } from "../../hardware/runtime";
import { uses } from "../features";
import { maySharePalettes } from "../palettes/palette-memory";
import { isPiece, pieces } from "./pieces";
import { MOST_WAITING, spriteMemory, waitingSlots } from "./sprite-memory";

const UNIT_WORDS = UNIT_BYTES / 4;
/** What a copy costs, from the slowest cartridge. */
const CYCLES_PER_WORD = 8;
const CYCLES_PER_COPY = 250;
/** A staging buffer larger than this is let go after its picture. */
const KEPT_WORDS = 1024;

/** Compressed frames are unpacked here, where they lie as they will in video memory. */
const unpacked = new StaticArray<u32>(SPRITE_UNITS * UNIT_WORDS);

function isCompressed(frame: SpriteFrame): boolean {
  return usesCompressedSprites && (frame.tiles & 1) != 0;
}

function packedTiles(slot: i32): usize {
  const frame = spriteMemory.frameIn(slot);
  return isCompressed(frame) ? changetype<usize>(unpacked) + spriteMemory.unitOf(slot) * UNIT_BYTES : frame.tiles;
}

/** Whether a slot's tiles have to be worked out, which takes too long for VBlank. */
function isComputed(slot: i32): boolean {
  return spriteMemory.translationIn(slot) !== null || (uses.styles && isPiece(spriteMemory.frameIn(slot)));
}

function wordsOf(slot: i32): i32 {
  const map = spriteMemory.translationIn(slot);
  const isWidened = map !== null && map.isWide && !map.hasWideSource;
  return (<i32>spriteMemory.frameIn(slot).tileUnits * UNIT_WORDS) << i32(isWidened);
}

/** @rom */
function compute(slot: i32, destination: usize): void {
  const frame = spriteMemory.frameIn(slot);
  const source = uses.styles && isPiece(frame) ? pieces.pixelsOf(frame) : packedTiles(slot);
  const map = spriteMemory.translationIn(slot);
  if (map !== null) map.translate(destination, source, <i32>frame.tileUnits * UNIT_WORDS, 0);
  else copyUnseen(destination, source, <i32>frame.tileUnits * UNIT_WORDS);
}

/** For each copy that VBlank makes: its source, then its first unit with its number of words above. */
const copies = new StaticArray<u32>(MOST_WAITING * 2);

export class SpriteLoader {
  /** Roughly how long VBlank will take over what the finished picture leaves for it. */
  cycles: i32 = 0;
  private copyCount: i32 = 0;
  /** The computed tiles among that, one frame after another. */
  private staging: StaticArray<u32> | null = null;

  /** Call it when every frame has its place. */
  loadUnseen(): void {
    this.cycles = 0;
    if (spriteMemory.waitingCount != 0) this.sortOut();
  }

  private sortOut(): void {
    let staged = maySharePalettes() || uses.styles ? this.makeRoomToStage() : 0;
    for (let index = 0; index < spriteMemory.waitingCount; index++) {
      const slot = <i32>unchecked(waitingSlots[index]);
      const frame = spriteMemory.frameIn(slot);
      const unit = spriteMemory.unitOf(slot);
      const isUnseen = unit >= spriteMemory.unitsShown;
      if (isCompressed(frame)) decompress(packedTiles(slot), frame.tiles - 1);
      if (isComputed(slot)) {
        compute(slot, isUnseen ? SPRITE_VRAM + unit * UNIT_BYTES : staged);
        if (isUnseen) continue;
        this.addCopy(staged, unit, wordsOf(slot));
        staged += wordsOf(slot) * 4;
      } else if (isUnseen) {
        copyUnseen(SPRITE_VRAM + unit * UNIT_BYTES, packedTiles(slot), <i32>frame.tileUnits * UNIT_WORDS);
      } else {
        this.addCopy(packedTiles(slot), unit, <i32>frame.tileUnits * UNIT_WORDS);
      }
    }
    spriteMemory.waitingCount = 0;
  }

  private makeRoomToStage(): usize {
    let words = 0;
    for (let index = 0; index < spriteMemory.waitingCount; index++) {
      const slot = <i32>unchecked(waitingSlots[index]);
      if (isComputed(slot) && spriteMemory.unitOf(slot) < spriteMemory.unitsShown) words += wordsOf(slot);
    }
    if (words > 0 || this.staging !== null) this.resizeStaging(words);
    return changetype<usize>(this.staging);
  }

  /** @rom */
  private resizeStaging(words: i32): void {
    const length = this.staging ? this.staging!.length : 0;
    if (length >= words && length <= max(words, KEPT_WORDS)) return;
    this.staging = null;
    if (words > 0) this.staging = new StaticArray<u32>(words);
  }

  private addCopy(source: usize, unit: i32, words: i32): void {
    let at = this.copyCount * 2;
    this.cycles += words * CYCLES_PER_WORD;
    if (at > 0) {
      const before = unchecked(copies[at - 1]);
      const follows = <i32>(before & 0xffff) + <i32>(before >> 16) / UNIT_WORDS == unit;
      if (follows && unchecked(copies[at - 2]) + (before >> 16) * 4 == <u32>source) {
        unchecked((copies[at - 1] = before + (words << 16)));
        return;
      }
    }
    unchecked((copies[at++] = <u32>source));
    unchecked((copies[at] = unit | (words << 16)));
    this.copyCount++;
    this.cycles += CYCLES_PER_COPY;
  }

  /** Call it in VBlank. */
  upload(): void {
    if (this.copyCount != 0) this.copyAll();
  }

  private copyAll(): void {
    for (let at = 0; at < this.copyCount * 2; at += 2) {
      const extent = unchecked(copies[at + 1]);
      copyToVram(SPRITE_VRAM + (extent & 0xffff) * UNIT_BYTES, unchecked(copies[at]), extent >> 16);
    }
    this.copyCount = 0;
  }
}

export const spriteLoader = new SpriteLoader();
