// Shares sprite memory out afresh among the entries of a picture, by the first way of holding colours that has room.

import { Overflow, reportOverflow } from "../overflow";
import { ColorCensus } from "../palettes/color-census";
import { maySharePalettes, spritePalettes } from "../palettes/palette-memory";
import { MOST_COLORS, Sharing } from "../palettes/shared-palette";
import { pictureNumber } from "../picture-count";
import { HIDDEN, WIDE_PIXELS } from "./attributes";
import { shortcuts } from "./shortcuts";
import { NO_TILES, depthBit, hashAddress, partPlace, spriteMemory } from "./sprite-memory";
import { ENTRY_BYTES, TABLE_BYTES, spriteTable } from "./sprite-table";
import { TileCensus } from "./tile-census";

const PRIORITY_BITS: u32 = 0xc00;
/** Colours that cannot all be exact are shared out again no more often than this, since it takes several frames. */
const PICTURES_BETWEEN_SHARINGS = 120;

/** Returns 0, or why an entry found no room. With `hides`, such an entry is hidden instead. */
function placeEntries(hides: boolean): i32 {
  spriteMemory.clear();
  shortcuts.forgetAll();
  let skipped = 0;
  for (let pass = 0, depth = spritePalettes.firstDepth; pass < 2; pass++, depth = 12 - depth) {
    for (let at = spriteTable.first; at < TABLE_BYTES; at += ENTRY_BYTES) {
      const entry = spriteTable.entryAt(at);
      if (<i32>entry.owner.palette.bitsPerPixel != depth) {
        skipped++;
        continue;
      }
      const place = spriteMemory.tryToPlace(entry.owner, entry.recoloring);
      if (place < 0 && !hides) return place;
      if (place < 0) entry.attributes = HIDDEN;
      if (maySharePalettes() && depth == 4)
        entry.attributes = (entry.attributes & ~WIDE_PIXELS) | depthBit(max(place, 0));
      entry.place = partPlace(max(place, 0), entry.firstUnit) | (entry.place & PRIORITY_BITS);
    }
    if (skipped == 0) break;
  }
  return 0;
}

function countColors(): i32 {
  const census = new ColorCensus();
  for (let at = spriteTable.first; at < TABLE_BYTES; at += ENTRY_BYTES) {
    const entry = spriteTable.entryAt(at);
    const recoloring = entry.recoloring;
    census.add(recoloring ? recoloring : entry.owner.palette, entry.owner.colorsUsed);
  }
  return census.count;
}

export class Refit {
  private census: TileCensus | null = null;
  /** Of the art that the last picture with inexact colours had. */
  private signature: u32 = 0;
  private colorCount: i32 = 0;
  /** The picture in which colours were last shared out, and whether the art has changed since. */
  private sharedIn: i32 = 0;
  private hasNewArt: boolean = false;

  get isNeeded(): boolean {
    return spriteMemory.isFull || spritePalettes.isSpoilt;
  }

  /** Whether every entry in the table now has its tiles and colours. */
  placeAll(): boolean {
    if (spritePalettes.way != Sharing.None && !spritePalettes.isSpoilt) {
      if (placeEntries(false) == 0) return true;
      if (!this.tilesFit()) return false;
    }
    spritePalettes.start(Sharing.None);
    const failure = placeEntries(false);
    return failure == 0 || (maySharePalettes() && failure != NO_TILES && this.shareColors());
  }

  /** @rom */
  private shareColors(): boolean {
    if (!this.tilesFit()) return false;
    this.sharedIn = pictureNumber;
    for (let way = countColors() > MOST_COLORS ? Sharing.NearestWide : Sharing.Gaps; way <= Sharing.Nearest; way++) {
      spritePalettes.start(way);
      if (placeEntries(false) == 0) return true;
    }
    return false;
  }

  /** For when `placeAll` has failed even with the entries that were chosen to fit. */
  placeWhatFits(): void {
    spritePalettes.start(maySharePalettes() ? Sharing.Nearest : Sharing.None);
    placeEntries(true);
  }

  /** An empty count of tile memory as the picture has it. */
  newCensus(): TileCensus {
    if (this.census === null) this.census = new TileCensus();
    const census = changetype<TileCensus>(this.census);
    census.clear();
    census.room = spriteMemory.room;
    census.countsRecolorings = spritePalettes.way == Sharing.Nearest;
    return census;
  }

  /** @rom */
  private tilesFit(): boolean {
    const census = this.newCensus();
    census.countsRecolorings = false;
    for (let at = spriteTable.first; at < TABLE_BYTES; at += ENTRY_BYTES) {
      if (!census.add(spriteTable.entryAt(at), census.room)) return false;
    }
    return true;
  }

  /**
   * While some colours are only the nearest, makes them exact as soon as the picture allows, and reports it if not.
   * @rom
   */
  reviewColors(): void {
    if (!this.surveyColors()) return;
    const isDue = this.colorCount <= MOST_COLORS || pictureNumber - this.sharedIn >= PICTURES_BETWEEN_SHARINGS;
    if (this.hasNewArt && isDue) {
      spritePalettes.isSpoilt = true;
      if (!this.placeAll()) this.placeWhatFits();
      if (spritePalettes.way == Sharing.None || !this.surveyColors()) return;
    }
    const message =
      this.colorCount > MOST_COLORS
        ? "Too many sprite colours: the picture has %d and the limit is %d, so some take the nearest"
        : "Too many sprite colours: the picture's %d do not fall into %d banks, so some take the nearest";
    reportOverflow(Overflow.SpriteColors, message, this.colorCount, this.colorCount > MOST_COLORS ? MOST_COLORS : 16);
  }

  /** Whether the picture has any colours that are not exact. */
  private surveyColors(): boolean {
    let signature: u32 = 0;
    let isExact = true;
    for (let at = spriteTable.first; at < TABLE_BYTES; at += ENTRY_BYTES) {
      const entry = spriteTable.entryAt(at);
      const slot = spriteMemory.slotOf(entry.owner, entry.recoloring);
      if (spriteMemory.frameIn(slot) !== entry.owner) continue;
      const map = spritePalettes.mapAt(spriteMemory.seatOf(slot));
      if (map.picture == pictureNumber) continue;
      map.picture = pictureNumber;
      signature += hashAddress(changetype<usize>(map.palette)) ^ hashAddress(changetype<usize>(map.used) * 31);
      if (!map.isExact) isExact = false;
    }
    if (!isExact && signature != this.signature) {
      this.colorCount = countColors();
      this.hasNewArt = true;
    }
    if (this.sharedIn == pictureNumber) this.hasNewArt = false;
    this.signature = isExact ? 0 : signature;
    return !isExact;
  }
}

export const refit = new Refit();
