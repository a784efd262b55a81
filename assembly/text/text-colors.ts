import { Font } from "../assets/font";
import { ColorsUsed } from "../assets/palette";
import { Overflow, reportOverflow } from "../graphics/overflow";
import { nearestIndex, toConsoleColor } from "../graphics/palettes/color";
import { OwnPalette } from "../graphics/palettes/own-palette";
import { pictureNumber } from "../graphics/picture-count";
import { Passage } from "./passage";
import { TextStyle } from "./text-style";

const COLORS = 15;

/** The console colour that a font with a palette gives to a pixel's value. */
export function fontColor(font: Font, value: i32): u32 {
  return font.palette!.colorAt(value);
}

/** How many colours a font with a palette has. They rise, so black after the first is padding. */
export function fontColorCount(font: Font): i32 {
  let count = 1;
  while (count < COLORS && fontColor(font, count + 1) != 0) count++;
  return count;
}

/** One palette bank for text, and which of its colours are in use. */
export class TextPalette extends OwnPalette {
  protected readonly usedBits: StaticArray<u16> = new StaticArray<u16>(1);

  constructor() {
    super();
  }

  get used(): ColorsUsed {
    return changetype<ColorsUsed>(this.usedBits);
  }
}

/** A bank whose colours are shared out among the text of each picture. */
export class TextColors extends TextPalette {
  private readonly usedIn: StaticArray<i32> = new StaticArray<i32>(COLORS + 1);
  /** The last picture that had text, and a bit for each value that it has used. `used` has the one before too. */
  private picture: i32 = 0;
  private bitsOfPicture: i32 = 0;
  /** The last colour asked for in that picture, and its value. */
  private latestColor: u32 = 0;
  private latestValue: i32 = 0;
  /** Likewise for a font with a palette, and the picture that asked. */
  private latestFont: Font | null = null;
  private latestValues: u64 = 0;
  private fontPicture: i32 = 0;

  constructor() {
    super();
    this.usedIn.fill(-1);
  }

  /** What `paintPassage` paints a style's glyphs with. */
  @inline inkOf(style: TextStyle): u64 {
    return style.font.palette ? this.valuesOf(style.font) : <u64>this.valueOf(toConsoleColor(style.color));
  }

  /** And `paintTrimmed` its outline and shadow. */
  trimOf(style: TextStyle): i32 {
    const outline = style.outline < 0 ? 0 : this.valueOf(toConsoleColor(style.outline));
    return style.shadow < 0 ? outline : outline | (this.valueOf(toConsoleColor(style.shadow)) << 4);
  }

  /** Finds pixel values for the colours of a passage's tags, and says whether they differ from those that it had. */
  tint(passage: Passage): boolean {
    if (passage.font.palette !== null) return false;
    const marks = passage.marks!;
    let values: u64 = 0;
    for (let index = marks.colors.length - 1; index >= 0; index--) {
      values = (values | (<u64>this.valueOf(marks.colors[index].color))) << 4;
    }
    const differ = values != marks.values;
    marks.values = values;
    return differ;
  }

  /** The pixel value that shows a console colour. It stays the same for as long as each picture uses it. */
  @inline valueOf(color: u32): i32 {
    return color == this.latestColor && this.picture == pictureNumber ? this.latestValue : this.find(color);
  }

  private find(color: u32): i32 {
    if (this.picture != pictureNumber) {
      this.picture = pictureNumber;
      unchecked((this.usedBits[0] = <u16>this.bitsOfPicture));
      this.bitsOfPicture = 0;
    }
    const palette = this.record;
    let value = COLORS;
    while (value > 0 && palette.colorAt(value) != color) value--;
    if (value == 0 || (((<i32>unchecked(this.usedBits[0])) >> value) & 1) == 0) value = this.admit(color, value);
    unchecked((this.usedIn[value] = pictureNumber));
    this.bitsOfPicture |= 1 << value;
    this.latestColor = color;
    return (this.latestValue = value);
  }

  /**
   * Brings a value into use. It is 0 if the colour has none.
   * @rom
   */
  private admit(color: u32, value: i32): i32 {
    const usedIn = this.usedIn;
    if (value == 0) {
      // The highest values are the likeliest to be free in a bank that art has too. The last picture's may come again.
      value = COLORS;
      for (let other = COLORS - 1; other > 0 && usedIn[value] >= pictureNumber - 1; other--) {
        if (usedIn[other] < usedIn[value]) value = other;
      }
      if (usedIn[value] == pictureNumber) {
        const message = "Too many text colours: the picture has %d and the limit is %d, so some take the nearest";
        reportOverflow(Overflow.TextColors, message, COLORS + 1, COLORS);
        return nearestIndex(this.record.colors, 1, COLORS + 1, color);
      }
      this.setColor(value, color);
    }
    const used = i32(this.usedBits[0]) | (1 << value);
    this.usedBits[0] = <u16>used;
    this.noteChange();
    return value;
  }

  /** A nibble for each pixel value of a font that has a palette: the value that shows its colour here. */
  valuesOf(font: Font): u64 {
    if (font === this.latestFont && this.fontPicture == pictureNumber) return this.latestValues;
    let values: u64 = 0;
    for (let value = fontColorCount(font); value > 0; value--) {
      values |= (<u64>this.valueOf(fontColor(font, value))) << (<u64>value * 4);
    }
    this.latestFont = font;
    this.fontPicture = pictureNumber;
    return (this.latestValues = values);
  }
}
