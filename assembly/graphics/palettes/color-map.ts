import { ColorsUsed, Palette } from "../../assets/palette";

/** Where the colours of some art lie in a palette that is shared colour by colour, and how its tiles must then change. */
export class ColorMap {
  /**
   * The palette entry for each pixel value, bank after bank if the art has 16 colours to a tile. If the new tiles do
   * too, the first of each bank's sixteen is where their bank starts.
   */
  readonly entries: StaticArray<u8>;
  /** Whether the tiles in video memory have a byte for each pixel. */
  isWide: boolean;
  /** The bank that shows the tiles just as they were packed, or -1 if they must be translated. */
  bank: i32 = -1;
  /** Whether its entries are its alone, so that their colours can change. */
  isPrivate: boolean = false;
  /** False if some colours are only the nearest that there are. */
  isExact: boolean = true;
  /** The last picture that is known to have had it. */
  picture: i32 = 0;
  readonly hasWideSource: boolean;

  constructor(
    readonly palette: Palette,
    readonly used: ColorsUsed,
  ) {
    this.isWide = this.hasWideSource = palette.bitsPerPixel == 8;
    this.entries = new StaticArray<u8>((<i32>palette.firstBank + <i32>palette.bankCount) * 16);
  }

  /** The bank that a translated tile is shown with, if it had this one. */
  bankFor(sourceBank: i32): i32 {
    return this.isWide ? 0 : (<i32>unchecked(this.entries[sourceBank * 16])) >> 4;
  }

  /** Whether tiles that were translated by `other` serve for this too. */
  translatesLike(other: ColorMap): boolean {
    const length = this.entries.length;
    if (this.isWide != other.isWide || length != other.entries.length) return false;
    return memory.compare(changetype<usize>(this.entries), changetype<usize>(other.entries), length) == 0;
  }

  /** Writes `words` words of packed pixels as video memory needs them, which is twice as many if they are widened. */
  translate(destination: usize, source: usize, words: i32, sourceBank: i32): void {
    const table = changetype<usize>(this.entries) + sourceBank * 16;
    if (this.hasWideSource) translateBytes(destination, source, words, table);
    else if (this.isWide) widenNibbles(destination, source, words, table);
    else translateNibbles(destination, source, words, table);
  }
}

/** @inline */
function lookUp(table: usize, value: u32): u32 {
  return load<u8>(table + value);
}

/**
 * Scrolling brings in tiles of this kind in VBlank, where time is short.
 * @iwram
 */
function translateBytes(destination: usize, source: usize, words: i32, table: usize): void {
  for (; words > 0; words--, source += 4, destination += 4) {
    const pixels = load<u32>(source);
    const low = lookUp(table, pixels & 255) | (lookUp(table, (pixels >> 8) & 255) << 8);
    store<u32>(destination, low | (lookUp(table, (pixels >> 16) & 255) << 16) | (lookUp(table, pixels >> 24) << 24));
  }
}

/** @iwram */
function widenNibbles(destination: usize, source: usize, words: i32, table: usize): void {
  for (let halves = words * 2; halves > 0; halves--, source += 2, destination += 4) {
    const pixels = <u32>load<u16>(source);
    const low = lookUp(table, pixels & 15) | (lookUp(table, (pixels >> 4) & 15) << 8);
    store<u32>(destination, low | (lookUp(table, (pixels >> 8) & 15) << 16) | (lookUp(table, pixels >> 12) << 24));
  }
}

/** @iwram */
function translateNibbles(destination: usize, source: usize, words: i32, table: usize): void {
  for (; words > 0; words--, source += 4, destination += 4) {
    let row: u32 = 0;
    for (let pixels = load<u32>(source), at: u32 = 0; pixels != 0; pixels >>= 4, at += 4) {
      row |= (lookUp(table, pixels & 15) & 15) << at;
    }
    store<u32>(destination, row);
  }
}
