import { Font } from "../assets/font";
import { OwnPalette } from "../graphics/palettes/own-palette";
import { crash } from "../hardware/runtime";

const COLORS = 15;

/** The console colour that a font with a palette gives to a pixel's value. */
export function fontColor(font: Font, value: i32): u32 {
  return load<u16>(changetype<usize>(font.palette) + value * 2, 4);
}

/** One palette bank, whose colours are shared out among the text of each picture. */
export class TextColors extends OwnPalette {
  /** Counts the pictures that have had text. */
  picture: i32 = 1;
  private readonly colors: StaticArray<u16> = new StaticArray<u16>(COLORS + 1);
  private readonly usedIn: StaticArray<i32> = new StaticArray<i32>(COLORS + 1);
  private hasChanged: boolean = false;

  constructor() {
    super();
  }

  /** The pixel value that shows a console colour. It stays the same for as long as each picture uses it. */
  valueOf(color: u32): i32 {
    const usedIn = this.usedIn;
    let value = 1;
    while (value <= COLORS && unchecked(this.colors[value]) != color) value++;
    if (value > COLORS) value = this.replaceOldest(color);
    unchecked((usedIn[value] = this.picture));
    return value;
  }

  private replaceOldest(color: u32): i32 {
    const usedIn = this.usedIn;
    let oldest = 1;
    for (let value = 2; value <= COLORS; value++) if (usedIn[value] < usedIn[oldest]) oldest = value;
    if (usedIn[oldest] == this.picture) {
      crash("Out of text colours: %d are on screen, and the limit is %d", COLORS + 1, COLORS, 0);
    }
    this.colors[oldest] = <u16>color;
    this.setColor(oldest, color);
    this.hasChanged = true;
    return oldest;
  }

  /** A nibble for each pixel value of a font that has a palette: the value that shows its colour here. */
  valuesOf(font: Font): u64 {
    let values: u64 = 0;
    // A palette's colours rise, so black after the first is padding.
    for (let value = 1; value <= COLORS && (value == 1 || fontColor(font, value) != 0); value++) {
      values |= (<u64>this.valueOf(fontColor(font, value))) << (<u64>value * 4);
    }
    return values;
  }

  writeSettings(): void {
    if (this.hasChanged) super.writeSettings();
    this.hasChanged = false;
    this.picture++;
  }
}
