import { uses } from "../features";

/** A tile that is translated is known by its number and, from this bit up, the bank that it is shown with. */
export const KEY_BANK_SHIFT = 20;
const BUCKETS = 512;
const END_OF_LIST = 0xffff;

/**
 * Gives the tiles that a layer shows a slot each in video memory, for tilesets that are not loaded whole. A tile keeps
 * its slot after it leaves the screen, until another needs it. Slot 0 always holds tile 0, the transparent one.
 */
export class TileCache {
  /** Slots whose pixels are still to be uploaded: the first `waitingCount` of these. */
  readonly waiting: StaticArray<u16>;
  waitingCount: i32 = 0;

  /** The tile in each slot. */
  readonly tiles: StaticArray<i32>;
  /** How many cells show each slot. */
  private readonly counts: StaticArray<u16>;
  /** A hash table from tile to slot, chained through `nextInBucket`; 0 ends a chain. */
  private readonly buckets: StaticArray<u16> = new StaticArray<u16>(BUCKETS);
  private readonly nextInBucket: StaticArray<u16>;
  /** A list that holds every unused slot, and some that have come back into use. 0 marks a slot that is not in it. */
  private readonly nextSpare: StaticArray<u16>;
  private firstSpare: i32 = END_OF_LIST;
  private slotCount: i32 = 0;
  private isRehearsing: boolean = false;

  constructor(capacity: i32) {
    this.waiting = new StaticArray<u16>(capacity);
    this.tiles = new StaticArray<i32>(capacity);
    this.counts = new StaticArray<u16>(capacity);
    this.nextInBucket = new StaticArray<u16>(capacity);
    this.nextSpare = new StaticArray<u16>(capacity);
  }

  /** Forgets every tile. `slotCount` must be more than the distinct tiles that will be in use at once. */
  reset(slotCount: i32): void {
    this.buckets.fill(0);
    this.tiles.fill(0);
    this.slotCount = slotCount;
    this.releaseAll();
    this.waiting[0] = 0;
    this.waitingCount = 1;
  }

  /** The slot that holds `tile`, or 0. */
  find(tile: i32): i32 {
    let slot = <i32>unchecked(this.buckets[tile & (BUCKETS - 1)]);
    while (slot != 0 && unchecked(this.tiles[slot]) != tile) slot = unchecked(this.nextInBucket[slot]);
    return slot;
  }

  /** Counts one more cell as showing `tile`, and returns its slot. */
  acquire(tile: i32): i32 {
    if (tile == 0) return 0;
    let slot = this.find(tile);
    if (slot == 0 && !(uses.tileEdits && this.isRehearsing)) slot = this.give(tile);
    unchecked(this.counts[slot]++);
    return slot;
  }

  release(slot: i32): void {
    if (slot != 0 && unchecked(--this.counts[slot]) == 0 && unchecked(this.nextSpare[slot]) == 0) this.addSpare(slot);
  }

  releaseAll(): void {
    this.counts.fill(0);
    this.firstSpare = END_OF_LIST;
    // They are then given out in rising order, so tiles that follow one another in ROM are copied as one.
    for (let slot = this.slotCount - 1; slot > 0; slot--) this.addSpare(slot);
  }

  /** Takes more slots if there are. It is true if so, and `releaseAll` must then come next. */
  growTo(slotCount: i32): boolean {
    if (slotCount <= this.slotCount) return false;
    this.slotCount = slotCount;
    return true;
  }

  /** After `releaseAll`: until `endRehearsal`, `acquire` only notes which of the tiles that are here will be needed. */
  startRehearsal(): void {
    this.isRehearsing = true;
  }

  /** Those tiles now keep their slots. They must all be acquired again. */
  endRehearsal(): void {
    this.isRehearsing = false;
    this.firstSpare = END_OF_LIST;
    for (let slot = 1; slot < this.slotCount; slot++) {
      if (unchecked(this.counts[slot]) == 0) this.addSpare(slot);
      else unchecked((this.nextSpare[slot] = 0));
    }
    this.counts.fill(0);
  }

  private addSpare(slot: i32): void {
    unchecked((this.nextSpare[slot] = <u16>this.firstSpare));
    this.firstSpare = slot;
  }

  private give(tile: i32): i32 {
    let slot: i32;
    do {
      slot = this.firstSpare;
      // Checked, so that a layer that understates its peak stops the game here.
      this.firstSpare = this.nextSpare[slot];
      unchecked((this.nextSpare[slot] = 0));
    } while (unchecked(this.counts[slot]) != 0);
    this.unlink(slot);

    const bucket = tile & (BUCKETS - 1);
    unchecked((this.tiles[slot] = tile));
    unchecked((this.nextInBucket[slot] = this.buckets[bucket]));
    unchecked((this.buckets[bucket] = <u16>slot));
    unchecked((this.waiting[this.waitingCount++] = <u16>slot));
    return slot;
  }

  private unlink(slot: i32): void {
    const tile = unchecked(this.tiles[slot]);
    if (tile == 0) return;
    const bucket = tile & (BUCKETS - 1);
    const next = unchecked(this.nextInBucket[slot]);
    let before = <i32>unchecked(this.buckets[bucket]);
    if (before == slot) {
      unchecked((this.buckets[bucket] = next));
      return;
    }
    while (<i32>unchecked(this.nextInBucket[before]) != slot) before = unchecked(this.nextInBucket[before]);
    unchecked((this.nextInBucket[before] = next));
  }
}
