// The shadow of OAM. It fills from the last entry down, because lower entries are drawn in front. They are copied
// to the start of OAM, since the console spends time on every entry before a sprite, even a hidden one.

import { Palette } from "../../assets/palette";
import { SpriteFrame } from "../../assets/sprite";
import { HARDWARE_SPRITES } from "../../assets/video-memory";
import { OAM, write16 } from "../../hardware/memory";
import { copyWords, fillWords } from "../../hardware/runtime";
import { uses } from "../features";
import { HIDDEN } from "./attributes";

export const ENTRY_BYTES = 8;
export const TABLE_BYTES = HARDWARE_SPRITES * ENTRY_BYTES;

/** The bands of 16 lines by which line-loads.ts counts, with four below the screen. */
const BANDS = 14;
const FIRST = 2 * TABLE_BYTES;
const LOADS = FIRST + 4;

function makeRows(): StaticArray<u32> {
  const words = new StaticArray<u32>(LOADS / 4 + BANDS);
  store<i32>(changetype<usize>(words), TABLE_BYTES, FIRST);
  return words;
}

/**
 * The entries as OAM holds them; as many pairs of a frame and a recolouring; `SpriteTable.first`; and the load of each
 * band. Every sprite writes to all four, so they lie together and it needs only one address.
 */
const rows = makeRows();
const looks = new StaticArray<u32>(HARDWARE_SPRITES * 2);

/** One hardware sprite, in the table or in a copy of its rows. */
@unmanaged
export class Entry {
  /** The first two attributes. */
  attributes!: u32;
  /** The third. Above it, where OAM has a part of a matrix, are ten bits of the part's first unit within its frame. */
  place!: u32;

  /** The frame that it shows a part of. */
  get owner(): SpriteFrame {
    return load<SpriteFrame>(changetype<usize>(this), TABLE_BYTES);
  }

  /** What stands in for that frame's palette. */
  get recoloring(): Palette | null {
    return uses.colors ? load<Palette | null>(changetype<usize>(this), TABLE_BYTES + 4) : null;
  }

  get firstUnit(): i32 {
    return (this.place >> 16) & 1023;
  }
}

/** What a style adds to an entry. It is all 0 for a sprite without one. */
@unmanaged
export class Look {
  /** Lower the further in front the sprite belongs. */
  rank!: i32;
  /** From `blendOf`. */
  blend!: u8;
  isImportant!: boolean;
  /** Its matrix, if that is past those that the console has. */
  matrix!: u16;
}

/** Entries go by their offset in bytes. */
export class SpriteTable {
  private hasLooks: boolean = false;
  private bytesFinished: i32 = 0;
  private bytesShown: i32 = 0;

  /** The entry drawn last, which is also how many bytes are free. */
  get first(): i32 {
    return load<i32>(changetype<usize>(rows), FIRST);
  }

  set first(offset: i32) {
    store<i32>(changetype<usize>(rows), offset, FIRST);
  }

  @inline loadOf(band: i32): i32 {
    return load<i32>(changetype<usize>(rows) + band * 4, LOADS);
  }

  @inline setLoad(band: i32, eights: i32): void {
    store<i32>(changetype<usize>(rows) + band * 4, eights, LOADS);
  }

  /** Those below the screen are never read. */
  @inline clearLoads(): void {
    const loads = changetype<usize>(rows) + LOADS;
    for (let at = 0; at < 40; at += 20) {
      store<u32>(loads + at, 0);
      store<u32>(loads + at, 0, 4);
      store<u32>(loads + at, 0, 8);
      store<u32>(loads + at, 0, 12);
      store<u32>(loads + at, 0, 16);
    }
  }

  get count(): i32 {
    return (TABLE_BYTES - this.first) >> 3;
  }

  entryAt(offset: i32): Entry {
    return changetype<Entry>(changetype<usize>(rows) + offset);
  }

  lookAt(offset: i32): Look {
    return changetype<Look>(changetype<usize>(looks) + offset);
  }

  /** Adds a hardware sprite in front of the others. There must be room. */
  @inline add(owner: SpriteFrame, attributes: u32, place: u32): void {
    const first = this.first - ENTRY_BYTES;
    this.first = first;
    const entry = this.entryAt(first);
    entry.attributes = attributes;
    entry.place = place;
    store<SpriteFrame>(changetype<usize>(entry), owner, TABLE_BYTES);
  }

  /** The look of the entry added last, to fill in. */
  styleLast(recoloring: Palette | null): Look {
    this.hasLooks = true;
    if (uses.colors) store<Palette | null>(changetype<usize>(this.entryAt(this.first)), recoloring, TABLE_BYTES + 4);
    return this.lookAt(this.first);
  }

  /** Sets bits of the first two attributes in all of the picture's entries. */
  markAll(bits: u32): void {
    for (let at = this.first; at < TABLE_BYTES; at += ENTRY_BYTES) this.entryAt(at).attributes |= bits;
  }

  empty(): void {
    if (uses.styles && this.hasLooks) {
      const words = (TABLE_BYTES - this.first) >> 2;
      fillWords(changetype<usize>(this.lookAt(this.first)), 0, words);
      if (uses.colors) fillWords(changetype<usize>(this.entryAt(this.first)) + TABLE_BYTES, 0, words);
      this.hasLooks = false;
    }
    this.first = TABLE_BYTES;
  }

  /** Ends the picture. */
  finish(): void {
    this.bytesFinished = TABLE_BYTES - this.first;
    this.empty();
  }

  /** Copies the finished picture's entries, and hides those that only the one before used. Call it in VBlank. */
  upload(): void {
    const bytes = this.bytesFinished;
    if (bytes > 0) copyWords(OAM, changetype<usize>(rows) + TABLE_BYTES - bytes, bytes >> 2);
    for (let at = bytes; at < this.bytesShown; at += ENTRY_BYTES) write16(OAM + at, HIDDEN);
    this.bytesShown = bytes;
  }
}

export const spriteTable = new SpriteTable();
