import { usesCrowdedLayerPalettes, usesCrowdedSpritePalettes } from "../../assets/features";
import { ColorsUsed, Palette } from "../../assets/palette";
import { PALETTE_BANKS } from "../../assets/video-memory";
import { uses } from "../features";
import { ColorMap } from "./color-map";
import { PaletteBanks } from "./palette-banks";
import { SharedPalette, Sharing } from "./shared-palette";

/** Whether the banks can ever run out. If not, the compiler leaves out all that shares colours. */
export function maySharePalettes(): boolean {
  return uses.colors || usesCrowdedSpritePalettes || usesCrowdedLayerPalettes;
}

/**
 * The colours of either the sprites or the layers. Art that has room is given a seat: its bank, or while colours are
 * shared, a number from 16 up that stands for its `ColorMap`.
 */
export class PaletteMemory {
  /** Set when the seats no longer give the right colours, until the next `start`. */
  isSpoilt: boolean = false;
  private readonly banks: PaletteBanks = new PaletteBanks();
  /** Null while each palette has banks of its own. */
  private shared: SharedPalette | null = null;

  get way(): Sharing {
    return maySharePalettes() && this.shared !== null ? this.sharing.way : Sharing.None;
  }

  /** Only while `way` is not `None`. */
  get sharing(): SharedPalette {
    return changetype<SharedPalette>(this.shared);
  }

  /** Frees every colour. What is on screen keeps its own until `upload`. */
  start(way: Sharing): void {
    this.isSpoilt = false;
    this.banks.clear();
    if (!maySharePalettes()) return;
    if (way == Sharing.None) this.shared = null;
    else this.startSharing(way);
  }

  /** @rom */
  private startSharing(way: Sharing): void {
    if (this.shared === null) this.shared = new SharedPalette();
    this.sharing.start(way);
  }

  /** Art of the depth that has the least choice is seated first. */
  get firstDepth(): i32 {
    return this.way <= Sharing.Gaps ? 8 : 4;
  }

  /** The seat of some art, which is given one if it has none; -1 if there is no room. */
  seat(palette: Palette, used: ColorsUsed, mayTranslate: boolean = true): i32 {
    return maySharePalettes() && this.shared !== null
      ? this.share(palette, used, mayTranslate)
      : this.banks.place(palette);
  }

  /** @rom */
  private share(palette: Palette, used: ColorsUsed, mayTranslate: boolean): i32 {
    const index = this.sharing.place(palette, used, mayTranslate);
    return index < 0 ? -1 : PALETTE_BANKS + index;
  }

  /** Only for a seat from 16 up. */
  mapAt(seat: i32): ColorMap {
    return unchecked(this.sharing.maps[seat - PALETTE_BANKS]);
  }

  /** What the tiles of a seat's art go through on their way to video memory, or null if they are copied as they are. */
  translationAt(seat: i32): ColorMap | null {
    return maySharePalettes() && seat >= PALETTE_BANKS && this.mapAt(seat).bank < 0 ? this.mapAt(seat) : null;
  }

  /** The bank that stands for the first of a seat's palette. */
  bankAt(seat: i32): i32 {
    if (!maySharePalettes() || seat < PALETTE_BANKS) return seat;
    const map = this.mapAt(seat);
    return map.bank < 0 ? map.bankFor(0) : map.bank;
  }

  /** Call it when a palette in RAM has other colours, or its art uses more of them. */
  noteChange(palette: Palette): void {
    if (maySharePalettes() && this.shared !== null) this.followChange(palette);
    else this.banks.refresh(palette);
  }

  /** @rom */
  private followChange(palette: Palette): void {
    if (!this.sharing.follow(palette)) this.isSpoilt = true;
  }

  /**
   * Call it when a palette's address comes to stand for another.
   * @rom
   */
  forget(palette: Palette): void {
    if (this.way == Sharing.None ? this.banks.holds(palette) : this.sharing.holds(palette)) this.isSpoilt = true;
  }

  /** Call it in VBlank. */
  upload(destination: usize): void {
    if (maySharePalettes() && this.shared !== null) this.sharing.upload(destination);
    else this.banks.upload(destination);
  }
}

export const spritePalettes = new PaletteMemory();
export const layerPalettes = new PaletteMemory();
