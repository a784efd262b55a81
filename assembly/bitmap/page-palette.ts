import { Overflow, reportOverflow } from "../graphics/overflow";
import { nearestIndex } from "../graphics/palettes/color";
import { BACKGROUND_PALETTE } from "../hardware/memory";
import { copyWords, fillWords } from "../hardware/runtime";

const COLORS = 255;
const NO_COLOR: u32 = 0x8000;
const TABLE_BITS = 9;
const TABLE_SIZE = 1 << TABLE_BITS;

/** Numbers the colours of one page of mode 4, in the order in which they are first drawn. */
export class PagePalette {
  /** An open hash table from a colour to its number, which is never 0. */
  private readonly numbers: StaticArray<u8> = new StaticArray<u8>(TABLE_SIZE);
  private readonly colors: StaticArray<u16> = new StaticArray<u16>(COLORS + 1);
  private count: i32 = 0;
  /** The last colour that found no room, and the number that stands for it. */
  private strayColor: u32 = NO_COLOR;
  private strayNumber: u32 = 0;

  clear(): void {
    fillWords(changetype<usize>(this.numbers), 0, TABLE_SIZE / 4);
    this.count = 0;
    this.strayColor = NO_COLOR;
  }

  numberOf(color: u32): u32 {
    let index = <i32>((color * 0x9e3779b1) >>> (32 - TABLE_BITS));
    for (; unchecked(this.numbers[index]) != 0; index = (index + 1) & (TABLE_SIZE - 1)) {
      const number = unchecked(this.numbers[index]);
      if (unchecked(this.colors[number]) == color) return number;
    }
    if (this.count == COLORS) return this.nearestTo(color);
    unchecked((this.numbers[index] = <u8>++this.count));
    unchecked((this.colors[this.count] = <u16>color));
    return this.count;
  }

  /** @rom */
  private nearestTo(color: u32): u32 {
    const message =
      "Too many bitmap colours: %d are drawn since the last clear and the limit is %d, so some take the nearest";
    reportOverflow(Overflow.BitmapColors, message, COLORS + 1, COLORS);
    if (color != this.strayColor) {
      this.strayColor = color;
      this.strayNumber = nearestIndex(changetype<usize>(this.colors), 1, COLORS + 1, color);
    }
    return this.strayNumber;
  }

  /** Call it in VBlank, before the backdrop is written. */
  upload(): void {
    copyWords(BACKGROUND_PALETTE, changetype<usize>(this.colors), (this.count + 2) >> 1);
  }
}
