import { Palette } from "../../assets/palette";
import { backgroundPalettes, spritePalettes } from "./palette-memory";
import { Upload } from "../uploads";

/** Colours in RAM, which are given banks as an asset's are. Each picture that queues it shows the latest colours. */
export class OwnPalette extends Upload {
  private readonly words: StaticArray<u32>;

  /** The arguments are the fields of `Palette`. */
  constructor(bankCount: i32 = 1, bitsPerPixel: i32 = 4, firstBank: i32 = 0) {
    super();
    this.words = new StaticArray<u32>(1 + bankCount * 8);
    store<u32>(changetype<usize>(this.words), bankCount | (bitsPerPixel << 8) | (firstBank << 16));
    // One that has been collected may have had this address.
    spritePalettes.forget(this.record);
    backgroundPalettes.forget(this.record);
  }

  get record(): Palette {
    return changetype<Palette>(this.words);
  }

  /** `color` is from `toConsoleColor`. `index` is not checked. */
  setColor(index: i32, color: u32): void {
    store<u16>(changetype<usize>(this.words) + index * 2, color, 4);
  }

  writeSettings(): void {
    spritePalettes.refresh(this.record);
    backgroundPalettes.refresh(this.record);
  }
}
