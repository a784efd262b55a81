// Packs the built-in font's drawings into a `Font` record while the ROM is built.

import { Font, Glyph } from "../assets/font";
import { accentedLetters, drawings } from "./glyph-drawings";

const LINE_HEIGHT = 12;
const BASELINE = 10;
const BOX = 0xfffd;
const DIRECT_PLACES = <i32>offsetof<Font>();
const OTHER_PLACES = DIRECT_PLACES + 96 * 4;
const MOST_BYTES = 16384;

class FontWriter {
  readonly words: StaticArray<u32> = new StaticArray<u32>(MOST_BYTES / 4);
  end: i32;
  /** The glyph being drawn. None is over 8 pixels wide. */
  private readonly rows: StaticArray<u32> = new StaticArray<u32>(LINE_HEIGHT);
  private otherCount: i32 = 0;

  constructor(glyphCount: i32) {
    this.end = OTHER_PLACES + (glyphCount - 95) * 8;
    this.words[0] = LINE_HEIGHT;
    this.words[1] = BASELINE;
  }

  addDrawing(drawing: string): void {
    let row = drawing.charCodeAt(1) - 48;
    let width = 0;
    for (let index = 3; index < drawing.length; index++) {
      const mark = drawing.charCodeAt(index);
      if (mark == 35) this.rows[row] |= 1 << (width * 4);
      if (mark == 32) row++;
      width = mark == 32 ? 0 : width + 1;
    }
    this.add(drawing.charCodeAt(0), width);
  }

  /** A mark that is drawn below the baseline stays there. Any other goes above the letter. */
  addAccented(codePoint: i32, plain: i32, accent: i32): void {
    const letter = changetype<Font>(this.words).glyph(plain);
    const mark = changetype<Font>(this.words).glyph(accent);
    this.stamp(letter, 0, letter.top);
    const top = mark.top >= <u8>BASELINE ? <i32>mark.top : max(<i32>letter.top - <i32>mark.height - 1, 0);
    this.stamp(mark, max(<i32>letter.width - <i32>mark.width + 1, 0) >> 1, top);
    this.add(codePoint, letter.width);
  }

  private stamp(glyph: Glyph, left: i32, top: i32): void {
    for (let row = 0; row < <i32>glyph.height; row++) {
      this.rows[top + row] |= load<u32>(changetype<usize>(glyph) + row * 4, 8) << (left * 4);
    }
  }

  private add(codePoint: i32, width: i32): void {
    const rows = this.rows;
    let top = 0;
    let bottom = LINE_HEIGHT;
    while (bottom > 0 && rows[bottom - 1] == 0) bottom--;
    while (top < bottom && rows[top] == 0) top++;

    this.list(codePoint);
    this.append((width + 1) | (top << 16) | ((bottom - top) << 24));
    this.append(bottom > top ? width | (1 << 16) : 0);
    for (let row = top; row < bottom; row++) {
      this.append(rows[row]);
      rows[row] = 0;
    }
  }

  private append(word: u32): void {
    this.words[this.end >> 2] = word;
    this.end += 4;
  }

  private list(codePoint: i32): void {
    const words = this.words;
    if (codePoint == BOX) words[3] = words[OTHER_PLACES / 4 - 1] = this.end;
    if (codePoint < 127) {
      words[DIRECT_PLACES / 4 + codePoint - 32] = this.end;
      return;
    }
    let entry = OTHER_PLACES / 4 + this.otherCount * 2;
    for (; entry > OTHER_PLACES / 4 && words[entry - 2] > <u32>codePoint; entry -= 2) {
      words[entry] = words[entry - 2];
      words[entry + 1] = words[entry - 1];
    }
    words[entry] = codePoint;
    words[entry + 1] = this.end;
    words[4] = ++this.otherCount;
  }
}

function packFont(): StaticArray<u32> {
  const plain = drawings();
  const accented = accentedLetters();
  const writer = new FontWriter(plain.length + accented.length / 3);
  for (let index = 0; index < plain.length; index++) writer.addDrawing(plain[index]);
  for (let index = 0; index < accented.length; index += 3) {
    writer.addAccented(accented.charCodeAt(index), accented.charCodeAt(index + 1), accented.charCodeAt(index + 2));
  }
  const font = new StaticArray<u32>(writer.end / 4);
  for (let index = 0; index < font.length; index++) font[index] = writer.words[index];
  return font;
}

/** Being lazy, it adds nothing to the build of a game without text. */
class Packed {
  @lazy static readonly words: StaticArray<u32> = packFont();
}

export function builtInFont(): Font {
  return changetype<Font>(Packed.words);
}
