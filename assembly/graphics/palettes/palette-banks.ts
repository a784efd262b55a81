import { Palette } from "../../assets/palette";
import { PALETTE_BANKS } from "../../assets/video-memory";
import { copyWords } from "../../hardware/runtime";

const BANK_BYTES = 32;

/** Gives each palette whole banks of its own, so that tiles are shown just as they were packed. */
export class PaletteBanks {
  /** The address of the palette that starts at each bank, or 0. */
  private readonly owners: StaticArray<usize> = new StaticArray<usize>(PALETTE_BANKS);
  /** A bit for each bank in use. */
  private taken: u32 = 0;
  /** A bit for each bank at which a palette waits to be uploaded. */
  private waiting: u32 = 0;

  /** Frees every bank. What is on screen keeps its colours until `upload`. */
  clear(): void {
    for (let bank = 0; bank < PALETTE_BANKS; bank++) unchecked((this.owners[bank] = 0));
    this.taken = 0;
    this.waiting = 0;
  }

  /** The bank that tiles name to get `palette`, which is given room if it has none; -1 if there is no room. */
  place(palette: Palette): i32 {
    const isFixed = palette.bitsPerPixel == 8;
    const count = <i32>palette.bankCount;
    const banks: u32 = (1 << count) - 1;
    // 16-colour palettes fill from the top, away from where 256-colour ones must go.
    const highest = isFixed ? <i32>palette.firstBank : PALETTE_BANKS - count;
    const lowest = isFixed ? highest : 0;
    let free = -1;
    for (let bank = highest; bank >= lowest; bank--) {
      if (unchecked(this.owners[bank]) == changetype<usize>(palette)) return isFixed ? 0 : bank;
      if (free < 0 && (this.taken & (banks << bank)) == 0) free = bank;
    }
    if (free < 0) return -1;
    unchecked((this.owners[free] = changetype<usize>(palette)));
    this.taken |= banks << free;
    this.waiting |= 1 << free;
    return isFixed ? 0 : free;
  }

  holds(palette: Palette): boolean {
    return this.owners.indexOf(changetype<usize>(palette)) >= 0;
  }

  /** Has a palette copied again, if it has a place. */
  refresh(palette: Palette): void {
    const bank = this.owners.indexOf(changetype<usize>(palette));
    if (bank >= 0) this.waiting |= 1 << bank;
  }

  /** Copies the palettes placed or refreshed since the last upload. Call it in VBlank. */
  upload(destination: usize): void {
    if (this.waiting != 0) this.copyWaiting(destination);
  }

  private copyWaiting(destination: usize): void {
    for (let bank = 0, rest = this.waiting; rest != 0; bank++, rest >>= 1) {
      if ((rest & 1) == 0) continue;
      const owner = changetype<Palette>(unchecked(this.owners[bank]));
      copyWords(destination + bank * BANK_BYTES, owner.colors, <i32>owner.bankCount * (BANK_BYTES / 4));
    }
    this.waiting = 0;
  }
}
