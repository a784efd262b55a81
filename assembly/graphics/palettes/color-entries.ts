import { PALETTE_BANKS } from "../../assets/video-memory";
import { colorDistance, nearestIndex } from "./color";

const ENTRIES = PALETTE_BANKS * 16;
const TABLE_BITS = 9;
const TABLE_SIZE = 1 << TABLE_BITS;
/** Sets of entries: `ANYWHERE` for a tile of 256 colours, or a bank's number for a tile of 16. */
export const ANYWHERE = -1;

/** The 256 entries of a palette, given out one at a time. Entry 0 is transparent, so 0 stands for none. */
export class ColorEntries {
  readonly colors: StaticArray<u16> = new StaticArray<u16>(ENTRIES);
  /** For each bank, a bit for each entry that is taken. */
  private readonly taken: StaticArray<u16> = new StaticArray<u16>(PALETTE_BANKS);
  /** For each bank, how many of the fifteen that a tile of 16 colours can name are free. */
  private readonly room: StaticArray<u8> = new StaticArray<u8>(PALETTE_BANKS);
  /** None below this is free. */
  private lowestFree: i32 = 1;
  /** An open hash table from a colour to each entry that has it and may be shared. */
  private readonly table: StaticArray<u8> = new StaticArray<u8>(TABLE_SIZE);

  clear(): void {
    this.taken.fill(0);
    this.room.fill(15);
    this.lowestFree = 1;
    this.table.fill(0);
  }

  @inline roomIn(bank: i32): i32 {
    return unchecked(this.room[bank]);
  }

  @inline takenIn(bank: i32): u32 {
    return unchecked(this.taken[bank]);
  }

  take(entry: i32, color: u32, isPrivate: boolean): void {
    unchecked((this.colors[entry] = <u16>color));
    const taken = this.takenIn(entry >> 4) | (1 << (entry & 15));
    unchecked((this.taken[entry >> 4] = <u16>taken));
    if (entry & 15) unchecked(this.room[entry >> 4]--);
    if (isPrivate) return;
    let index = hashOf(color);
    while (unchecked(this.table[index]) != 0) index = (index + 1) & (TABLE_SIZE - 1);
    unchecked((this.table[index] = <u8>entry));
  }

  find(color: u32, bank: i32): i32 {
    for (let index = hashOf(color); unchecked(this.table[index]) != 0; index = (index + 1) & (TABLE_SIZE - 1)) {
      const entry = <i32>unchecked(this.table[index]);
      if (<u32>unchecked(this.colors[entry]) != color) continue;
      if (bank == ANYWHERE || (entry >> 4 == bank && (entry & 15) != 0)) return entry;
    }
    return 0;
  }

  /** A bit for each bank in which a tile of 16 colours can find this one. */
  banksWith(color: u32): u32 {
    let banks: u32 = 0;
    for (let index = hashOf(color); unchecked(this.table[index]) != 0; index = (index + 1) & (TABLE_SIZE - 1)) {
      const entry = <i32>unchecked(this.table[index]);
      if (<u32>unchecked(this.colors[entry]) == color && (entry & 15) != 0) banks |= 1 << (entry >> 4);
    }
    return banks;
  }

  /** The lowest, so that whole banks stay free at the top. */
  free(bank: i32): i32 {
    if (bank != ANYWHERE) {
      let value = 1;
      for (let rest = this.takenIn(bank) >> 1; rest & 1; rest >>= 1) value++;
      return value < 16 ? bank * 16 + value : 0;
    }
    let entry = this.lowestFree;
    while (entry < ENTRIES && (this.takenIn(entry >> 4) >> (entry & 15)) & 1) entry++;
    this.lowestFree = entry;
    return entry & (ENTRIES - 1);
  }

  /** Call it only when none of those entries is free. */
  nearest(color: u32, bank: i32): i32 {
    const first = max(bank, 0) * 16 + 1;
    return nearestIndex(changetype<usize>(this.colors), first, bank == ANYWHERE ? ENTRIES : first + 15, color);
  }

  distanceTo(color: u32, bank: i32): i32 {
    return colorDistance(color, unchecked(this.colors[this.nearest(color, bank)]));
  }
}

/** @inline */
function hashOf(color: u32): i32 {
  return (color * 0x9e3779b1) >>> (32 - TABLE_BITS);
}
