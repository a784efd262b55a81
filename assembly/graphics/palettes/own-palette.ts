import { Palette } from "../../assets/palette";
import { Upload } from "../uploads";
import { layerPalettes, spritePalettes } from "./palette-memory";

/** Colours in RAM, which are given room as an asset's are. Something must keep it alive until the picture is shown. */
export class OwnPalette extends Upload {
  private readonly words: StaticArray<u32>;

  /** The arguments are the fields of `Palette`. */
  constructor(bankCount: i32 = 1, bitsPerPixel: i32 = 4, firstBank: i32 = 0) {
    super();
    this.words = new StaticArray<u32>(<i32>offsetof<Palette>() / 4 + bankCount * 8);
    const record = changetype<usize>(this.words);
    store<u8>(record, bankCount, offsetof<Palette>("bankCount"));
    store<u8>(record, bitsPerPixel, offsetof<Palette>("bitsPerPixel"));
    store<u8>(record, firstBank, offsetof<Palette>("firstBank"));
    store<u8>(record, 1, offsetof<Palette>("isOwn"));
    // One that has been collected may have had this address.
    spritePalettes.forget(this.record);
  }

  get record(): Palette {
    return changetype<Palette>(this.words);
  }

  /** `color` is from `toConsoleColor`. `index` is not checked. Call `noteChange` after the last. */
  setColor(index: i32, color: u32): void {
    store<u16>(this.record.colors + index * 2, color);
  }

  /** Has the picture being drawn show the colours as they now are. */
  noteChange(): void {
    spritePalettes.noteChange(this.record);
    layerPalettes.noteChange(this.record);
  }
}
