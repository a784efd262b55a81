// Chooses which of a picture's sprites are shown, when they are too many for the table, for a line or for tile memory.
// The classes that matter most are shown whole while they leave room. The rest take turns, from where the last picture
// left off.

import { HARDWARE_SPRITES, SPRITE_UNITS, UNIT_BYTES } from "../../assets/video-memory";
import { SCREEN_HEIGHT } from "../../hardware/display";
import { uses } from "../features";
import { Overflow, reportOverflow } from "../overflow";
import { SHAPES_WINDOW, heightOf, lineCyclesOf, topOf } from "./attributes";
import { ENTRY_CYCLES, LINE_CYCLES, lineCensus } from "./line-loads";
import { CANDIDATES, spill } from "./spill";
import { Entry, spriteTable } from "./sprite-table";
import { TileCensus } from "./tile-census";

/** What is important, and then the four priorities. */
const CLASSES = 5;
/** Steady classes leave this share of each resource, so that the rest come round within about as many pictures. */
const SHARE_LEFT = 8;

@unmanaged
class Candidate {
  kind!: u8;
  /** In the first part of a sprite, how many it has, since they come and go together. Otherwise 0. */
  parts!: u8;
}

/** Added to a kind. */
const SHOWN = 0x80;

/** @inline */
function candidateOf(entry: Entry): Candidate {
  return changetype<Candidate>(changetype<usize>(entry) + CANDIDATES);
}

/** @inline */
function candidateAt(index: i32): Candidate {
  return candidateOf(spill.entryAt(index));
}

export class Turns {
  /** Where the sprites that take turns start in the next picture. */
  private cursor: i32 = 0;
  private length: i32 = 0;
  private readonly sizes: StaticArray<i32> = new StaticArray<i32>(CLASSES);
  /** A bit for each eight lines that have too much, and the cycles that those have been given. */
  private crowded: u32 = 0;
  private readonly cycles: StaticArray<i32> = new StaticArray<i32>(SCREEN_HEIGHT / 8);
  private shown: i32 = 0;
  private tiles: TileCensus | null = null;
  private mostCycles: i32 = 0;
  private mostUnits: i32 = 0;

  /**
   * Puts in the table those of the spill that are shown. `crowded` is from the line census, and `tiles` is null if memory
   * is known to hold them all.
   */
  choose(crowded: u32, tiles: TileCensus | null): void {
    this.length = spill.length;
    this.crowded = crowded;
    this.tiles = tiles;
    this.survey();
    this.report();
    let steady = this.steadyByCount();
    if (crowded == 0 && tiles === null) {
      this.refillByCount(steady);
    } else {
      while (!this.admitSteady(steady)) steady--;
      this.admitInTurn(steady);
      this.refillAdmitted();
    }
    spill.count = 0;
  }

  private survey(): void {
    const sizes = this.sizes;
    sizes.fill(0);
    let entry = changetype<Entry>(0);
    let leader = changetype<Candidate>(0);
    let first = changetype<Candidate>(0);
    let last = changetype<Candidate>(0);
    let kind = 0;
    for (let index = 0, length = this.length; index < length; index++) {
      const before = entry;
      entry = spill.after(entry, index);
      if (entry.firstUnit != 0 && index > 0 && entry.owner === before.owner && entry.firstUnit > before.firstUnit) {
        candidateOf(entry).parts = 0;
        leader.parts++;
      } else {
        kind = isImportant(entry) ? 0 : 1 + ((entry.place >> 10) & 3);
        leader = candidateOf(entry);
        leader.parts = 1;
        leader.kind = <u8>kind;
        if (kind != 0) last = leader;
        if (changetype<usize>(first) == 0) first = last;
      }
      unchecked(sizes[kind]++);
    }
    // A game that says nothing of importance most likely draws its hero first or last.
    if (changetype<usize>(first) == 0) return;
    this.promote(first);
    this.promote(last);
  }

  /** Not a large one, which could leave no room for what the game has marked. */
  private promote(leader: Candidate): void {
    if (leader.parts > 1 || this.sizes[0] >= HARDWARE_SPRITES / 2) return;
    this.sizes[leader.kind]--;
    this.sizes[(leader.kind = 0)]++;
  }

  private report(): void {
    if (spill.count > HARDWARE_SPRITES) {
      const message = "Too many sprites: the picture has %d and the limit is %d, so they take turns";
      reportOverflow(Overflow.Sprites, message, spill.count, HARDWARE_SPRITES);
    }
    if (this.crowded != 0) {
      const message = "Too many sprites on a line: line %d needs %d cycles and the limit is %d, so they take turns";
      reportOverflow(Overflow.SpriteLine, message, lineCensus.worstLine, lineCensus.worstCycles, LINE_CYCLES);
    }
    const tiles = this.tiles;
    if (tiles === null) return;
    tiles.clear();
    for (let index = 0; index < this.length; index++) tiles.add(spill.entryAt(index), i32.MAX_VALUE);
    if (tiles.units <= tiles.room) return;
    const message = "Too many sprite tiles: the picture needs %d bytes and the limit is %d, so sprites take turns";
    reportOverflow(Overflow.SpriteTiles, message, tiles.units * UNIT_BYTES, tiles.room * UNIT_BYTES);
  }

  /** How many classes can be steady as far as the table goes. The last that has any sprites never is. */
  private steadyByCount(): i32 {
    let count = 0;
    for (let kind = 0; kind < CLASSES; kind++) {
      count += this.sizes[kind];
      const rest = this.length - count;
      const left = min((rest + SHARE_LEFT - 1) / SHARE_LEFT, HARDWARE_SPRITES / 2);
      if (rest == 0 || count + left > HARDWARE_SPRITES) return kind;
    }
    return 0;
  }

  /** When only the table is too small, the sprites in turn are one run, which may go round from the last to the first. */
  private refillByCount(steady: i32): void {
    let rest = this.length;
    for (let kind = 0; kind < steady; kind++) rest -= this.sizes[kind];
    const room = HARDWARE_SPRITES - (this.length - rest);
    const start = this.cursor < rest ? this.cursor : 0;
    let next = (start + room) % max(rest, 1);
    let entry = changetype<Entry>(0);
    let isShown = false;
    for (let index = 0, length = this.length, place = -start; index < length; index++) {
      entry = spill.after(entry, index);
      const parts = <i32>candidateOf(entry).parts;
      if (parts != 0 && <i32>candidateOf(entry).kind < steady) {
        isShown = true;
      } else if (parts != 0) {
        const turn = place < 0 ? place + rest : place;
        isShown = turn + parts <= room;
        // One that the end of the run cuts in two comes first next time.
        if (!isShown && turn < room && turn > 0) next = place + start;
        place += parts;
      }
      if (isShown) show(entry);
    }
    this.cursor = next;
  }

  /** Starts afresh with the first `classes`, and returns whether they all have room. */
  private admitSteady(classes: i32): boolean {
    const tiles = this.tiles;
    const room = tiles ? tiles.room : SPRITE_UNITS;
    if (tiles !== null) tiles.clear();
    this.cycles.fill(ENTRY_CYCLES * min(this.length, HARDWARE_SPRITES));
    this.shown = 0;
    this.mostCycles = LINE_CYCLES - LINE_CYCLES / SHARE_LEFT;
    this.mostUnits = room - room / SHARE_LEFT;
    let fits = true;
    let entry = changetype<Entry>(0);
    for (let index = 0, length = classes > 0 ? this.length : 0; index < length && fits; index++) {
      entry = spill.after(entry, index);
      if (<i32>(candidateOf(entry).kind & ~SHOWN) < classes && candidateOf(entry).parts != 0)
        fits = this.admit(index, entry);
    }
    this.mostCycles = LINE_CYCLES;
    this.mostUnits = room;
    return fits;
  }

  private admitInTurn(steady: i32): void {
    const length = this.length;
    let index = this.cursor < length ? this.cursor : 0;
    while (candidateAt(index).parts == 0) index--;
    let next = -1;
    let isFirst = true;
    for (let left = length; left > 0;) {
      const entry = spill.entryAt(index);
      const leader = candidateOf(entry);
      if (<i32>(leader.kind & ~SHOWN) >= steady) {
        leader.kind &= <u8>~SHOWN;
        // If there is no room for the first in turn there never will be, so it does not hold up the others.
        if (!this.admit(index, entry) && next < 0 && !isFirst) next = index;
        isFirst = false;
      }
      left -= leader.parts;
      index += leader.parts;
      if (index == length) index = 0;
    }
    this.cursor = max(next, 0);
  }

  private admit(index: i32, entry: Entry): boolean {
    const parts = <i32>candidateOf(entry).parts;
    if (this.shown + parts > HARDWARE_SPRITES) return false;
    const tiles = this.tiles;
    let taken = 0;
    while (taken < parts && this.addCycles(taken == 0 ? entry : spill.entryAt(index + taken), 1)) taken++;
    if (taken < parts || (tiles !== null && !tiles.add(entry, this.mostUnits))) {
      while (taken > 0) this.addCycles(spill.entryAt(index + --taken), -1);
      return false;
    }
    this.shown += parts;
    candidateOf(entry).kind |= <u8>SHOWN;
    return true;
  }

  /** Adds an entry to the crowded lines that it is on, if they have room. `sign` is -1 to take it away again. */
  private addCycles(entry: Entry, sign: i32): boolean {
    const attributes = entry.attributes;
    const height = heightOf(attributes);
    const top = topOf(attributes, height);
    const first = max(top, 0) >> 3;
    const bands = (this.crowded & ((1 << (min(top + height + 7, SCREEN_HEIGHT) >> 3)) - 1)) >> first;
    if (bands == 0) return true;
    const change = (lineCyclesOf(attributes) - ENTRY_CYCLES) * sign;
    const most = this.mostCycles - change;
    const cycles = changetype<usize>(this.cycles) + first * 4;
    for (let at = cycles, rest = bands; rest != 0; at += 4, rest >>= 1)
      if (rest & 1 && load<i32>(at) > most) return false;
    for (let at = cycles, rest = bands; rest != 0; at += 4, rest >>= 1) store<i32>(at, load<i32>(at) + change);
    return true;
  }

  private refillAdmitted(): void {
    let entry = changetype<Entry>(0);
    let isShown = false;
    for (let index = 0, length = this.length; index < length; index++) {
      entry = spill.after(entry, index);
      if (candidateOf(entry).parts != 0) isShown = (candidateOf(entry).kind & SHOWN) != 0;
      if (isShown) show(entry);
    }
  }
}

/** @inline */
function show(entry: Entry): void {
  spriteTable.add(entry.owner, entry.attributes, entry.place);
  if (!uses.styles) return;
  const from = changetype<usize>(spill.lookOf(entry));
  if ((load<u32>(from) | load<u32>(from, 4)) == 0 && entry.recoloring === null) return;
  const to = changetype<usize>(spriteTable.styleLast(entry.recoloring));
  store<u32>(to, load<u32>(from));
  store<u32>(to, load<u32>(from, 4), 4);
}

/**
 * Text is, and so is the shape of a window.
 * @inline
 */
function isImportant(entry: Entry): boolean {
  if (uses.ownSprites && entry.owner.palette.isOwn) return true;
  return uses.styles && (spill.lookOf(entry).isImportant || (entry.attributes & SHAPES_WINDOW) != 0);
}
