/**
 * Colours in ROM, in banks of sixteen. Art that names the same palette shares its place in the console's palette memory.
 *
 * Layout: the fields, then `bankCount * 16` halfwords (red in bits 0-4, green in 5-9, blue in 10-14).
 */
@unmanaged
export class Palette {
  /** From 1 to 16; always 1 for a 16-colour sprite frame. */
  readonly bankCount!: u8;
  /**
   * The depth of the tiles that use this palette.
   * - 4: a tile is 32 bytes, left pixel in the low nibble. Colour 0 of each bank is transparent.
   * - 8: a tile is 64 bytes. Pixel value 0 is transparent, and `v` is this palette's colour `v - firstBank * 16`.
   */
  readonly bitsPerPixel!: u8;
  /** Where an 8-bit palette is loaded for its tiles to be shown as they are. Otherwise 0. */
  readonly firstBank!: u8;
  /** Whether it lies in RAM, where its colours may change. */
  readonly isOwn!: boolean;

  /** The address of its first colour. */
  get colors(): usize {
    return changetype<usize>(this) + offsetof<Palette>();
  }

  colorAt(index: i32): u32 {
    return load<u16>(this.colors + index * 2);
  }
}

/** Which of a palette's colours some art uses: a halfword for each bank, with a bit for each colour. */
@unmanaged
export class ColorsUsed {
  inBank(bank: i32): u32 {
    return load<u16>(changetype<usize>(this) + bank * 2);
  }
}
