import { SPRITE_UNITS } from "../../assets/video-memory";
import { hashAddress } from "./sprite-memory";
import { Entry } from "./sprite-table";

const TABLE_BITS = 9;
const TABLE_SIZE = 1 << TABLE_BITS;

/** Adds up the tile memory that some entries need, counting each frame once. */
export class TileCensus {
  units: i32 = 0;
  room: i32 = SPRITE_UNITS;
  /** Whether a frame of 16 colours needs other tiles for each recolouring, as one of 256 always does. */
  countsRecolorings: boolean = false;
  private readonly keys: StaticArray<u32> = new StaticArray<u32>(TABLE_SIZE);
  private count: i32 = 0;

  clear(): void {
    this.keys.fill(0);
    this.units = this.count = 0;
  }

  /** It is false, and adds nothing, if the total would pass `most`. */
  add(entry: Entry, most: i32): boolean {
    const frame = entry.owner;
    const isApart = this.countsRecolorings || frame.palette.bitsPerPixel == 8;
    const key = <u32>changetype<usize>(frame) + (isApart ? hashAddress(changetype<usize>(entry.recoloring)) : 0);
    let index = <i32>(hashAddress(key) >>> (32 - TABLE_BITS));
    for (; unchecked(this.keys[index]) != 0; index = (index + 1) & (TABLE_SIZE - 1)) {
      if (unchecked(this.keys[index]) == key) return true;
    }
    if (this.units + <i32>frame.tileUnits > most) return false;
    this.units += frame.tileUnits;
    // No picture shows so many, so these are only being added up.
    if (++this.count < TABLE_SIZE - 64) unchecked((this.keys[index] = key));
    return true;
  }
}
