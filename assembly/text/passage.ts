import { floatText } from "../language/runtime/float-text";
import { Value } from "../language/runtime/value";
import { usesKerning, usesUnspacedText } from "../assets/features";
import { Font, Glyph } from "../assets/font";
import { uses } from "../graphics/features";
import { isUnspaced, mayBreakBetween } from "./line-breaks";
import { NUMERAL_UNITS, endOf, writeNumeral } from "./numeral";
import { Marks, SLASH, TAG_START, Tag, colorAt, found, tagAt } from "./tags";

export const WHOLE_TEXT = 0x7fffffff;
const NEW_LINE = 10;
const CARRIAGE_RETURN = 13;
export const SPACE = 32;
const HYPHEN = 45;
const SOFT_HYPHEN = 0xad;
/** A line is where it starts and ends in the text, and its left edge. */
const LINE_FIELDS = 3;

/** What a `TextStyle` says of where glyphs go. Taking it as a type parameter keeps its fields plain loads. */
export interface TextLayout {
  font: Font;
  align: i32;
  width: i32;
  lineSpacing: i32;
  digits: i32;
  tags: Tag | null;
}

/** What a game passed as text, if it is a string. */
export function textOf<T>(content: T): string | null {
  if (isString<T>()) return changetype<string>(content);
  else if (isFloat<T>()) return f64(i32(content)) == f64(content) ? null : floatText(f64(content));
  else if (isReference<T>()) return changetype<Value>(content).toString();
  else return null;
}

/** What a game passed as text, if it is a number. */
export function numberOf<T>(content: T): i64 {
  if (isString<T>() || content instanceof Value) return 0;
  else if (isFloat<T>()) return i32(content);
  else if (isInteger<T>() && sizeof<T>() <= 4) return i64(content);
  else return ERROR("Text is a string or a number. For anything else, write String(value).");
}

function isInvisible(codePoint: i32): boolean {
  return codePoint == CARRIAGE_RETURN || codePoint == SOFT_HYPHEN;
}

/** A string or a number, broken into lines, and a pen that goes through its glyphs. Pixels count from its position. */
export class Passage {
  font: Font = changetype<Font>(0);
  /** The box of its lines. */
  left: i32 = 0;
  width: i32 = 0;
  height: i32 = 0;

  /** The glyph that `next` found, and its picture's top-left corner. */
  glyph: Glyph = changetype<Glyph>(0);
  glyphX: i32 = 0;
  glyphY: i32 = 0;
  /** Its colour's place among `marks`, or 0 for the style's own. */
  tint: i32 = 0;
  hasTags: boolean = false;
  marks: Marks | null = null;

  private text: string | null = null;
  private value: i64 = 0;
  private align: i32 = 0;
  private wrapWidth: i32 = 0;
  private lineSpacing: i32 = 0;
  private digits: i32 = 0;
  private tags: Tag | null = null;

  private readonly numeral: StaticArray<u16> = new StaticArray<u16>(NUMERAL_UNITS);
  /** The address and number of the UTF-16 units of `text` or `numeral`. */
  private units: usize = 0;
  private length: i32 = 0;
  private readonly lines: i32[] = [0, 0, 0];
  private linesEnd: i32 = 0;

  private line: i32 = 0;
  private index: i32 = 0;
  private penX: i32 = 0;
  private penY: i32 = 0;
  /** The character before the pen, or 0 at the start of a line. */
  private previous: i32 = 0;

  /** Whether `set` would change nothing. */
  @inline matches<Layout extends TextLayout>(text: string | null, value: i64, style: Layout): boolean {
    const isSame = changetype<usize>(text) == changetype<usize>(this.text);
    return value == this.value && this.isLaidOutAs(style) && (isSame || text == this.text);
  }

  @inline isLaidOutAs<Layout extends TextLayout>(style: Layout): boolean {
    return (
      style.font === this.font &&
      style.width == this.wrapWidth &&
      style.align == this.align &&
      style.lineSpacing == this.lineSpacing &&
      style.digits == this.digits &&
      (!uses.textTags || style.tags === this.tags)
    );
  }

  /** Lays out `text`, or `value` if that is null, as far as `mostLines` go. */
  set<Layout extends TextLayout>(text: string | null, value: i64, style: Layout, mostLines: i32 = WHOLE_TEXT): void {
    this.text = text;
    this.value = value;
    this.font = style.font;
    this.wrapWidth = style.width;
    this.align = style.align;
    this.lineSpacing = style.lineSpacing;
    this.digits = style.digits;
    if (uses.textTags) this.tags = style.tags;
    if (uses.textTags) this.hasTags = false;
    if (text === null) {
      this.units = writeNumeral(this.numeral, value, this.digits);
      this.length = (<i32>(endOf(this.numeral) - this.units)) >> 1;
    } else {
      this.units = changetype<usize>(text);
      this.length = text.length;
    }
    this.linesEnd = this.width = 0;
    this.height = -this.lineSpacing;
    for (let start = 0; start <= this.length && mostLines > 0; mostLines--) start = this.breakLine(start);
    this.left = this.leftEdge(this.width);
    if (uses.textTags && this.hasTags) this.findMarks();
    this.rewind();
  }

  /** @rom */
  private findMarks(): void {
    if (this.marks === null) this.marks = new Marks();
    this.marks!.clear();
    this.rewind();
    while (this.next(this.length)) {}
  }

  get lineCount(): i32 {
    return this.linesEnd / LINE_FIELDS;
  }

  endOf(line: i32): i32 {
    return this.lines[line * LINE_FIELDS + 1];
  }

  isBlank(line: i32): boolean {
    let index = this.lines[line * LINE_FIELDS];
    while (index < this.endOf(line) && this.unitAt(index) <= SPACE) index++;
    return index == this.endOf(line);
  }

  /** `count`, or the text's length if that is less. */
  limit(count: i32): i32 {
    return min(max(count, 0), this.length);
  }

  rewind(): void {
    this.startLine(0);
    this.penY = 0;
    if (uses.textTags) this.tint = 0;
  }

  /**
   * Moves on to the next visible glyph, if one is left among the first `count` units.
   * @usual
   */
  next(count: i32): boolean {
    const lines = this.lines;
    while (this.index < count) {
      if (this.index >= unchecked(lines[this.line + 1])) {
        if (this.line + LINE_FIELDS == this.linesEnd) return false;
        this.startLine(this.line + LINE_FIELDS);
        this.penY += this.font.lineHeight + this.lineSpacing;
        continue;
      }
      const codePoint = this.codePointAt(this.index);
      if (uses.textTags && codePoint == TAG_START && this.passTag()) continue;
      this.index += codePoint > 0xffff ? 2 : 1;
      if (isInvisible(codePoint)) continue;
      const glyph = this.font.glyph(codePoint);
      if (usesKerning) {
        this.penX += this.kerning(this.previous, codePoint);
        this.previous = codePoint;
      }
      this.glyph = glyph;
      this.glyphX = this.penX + glyph.left;
      this.glyphY = this.penY + glyph.top;
      this.penX += glyph.advance;
      if (glyph.height > 0) return true;
    }
    return false;
  }

  /**
   * Takes the pen past a tag, if it is at one.
   * @rom
   */
  private passTag(): boolean {
    const tag = tagAt(this.text!, this.index, this.tags);
    if (tag === null) return false;
    if (tag.icon === null) {
      this.tint = this.marks!.tintOf(found.closes ? null : tag);
    } else {
      this.marks!.noteIcon(tag, this.index, this.penX, this.penY);
      this.penX += tag.advance;
      this.previous = 0;
    }
    this.index = found.end;
    return true;
  }

  get isNumber(): boolean {
    return this.text === null;
  }

  get unitCount(): i32 {
    return this.length;
  }

  unitAt(index: i32): i32 {
    return load<u16>(this.units + index * 2);
  }

  /** Takes on another number that is laid out just as this one is. Its units are at `units`. */
  replaceNumber(value: i64, units: usize): void {
    this.value = value;
    for (let at = 0; at < this.length * 2; at += 2) store<u16>(this.units + at, load<u16>(units + at));
  }

  /** Puts the pen before unit `index`, or else at the start of the line that is `linesBack` before that unit's. */
  seek(index: i32, linesBack: i32): void {
    const lines = this.lines;
    let line = 0;
    while (line + LINE_FIELDS < this.linesEnd && unchecked(lines[line + LINE_FIELDS]) <= index) line += LINE_FIELDS;
    this.startLine(max(line - linesBack * LINE_FIELDS, 0));
    this.penY = (this.line / LINE_FIELDS) * (this.font.lineHeight + this.lineSpacing);
    if (uses.textTags && this.hasTags) this.tint = this.marks!.tintOf(colorAt(this.text!, this.index, this.tags));
    while (linesBack == 0 && this.next(index)) {}
  }

  /** Whether what lies a pixel above the glyph that `next` found is in the line before. */
  get touchesLineAbove(): boolean {
    return this.line > 0 && <i32>this.glyph.top + this.lineSpacing <= 0;
  }

  @inline private startLine(line: i32): void {
    this.line = line;
    this.index = unchecked(this.lines[line]);
    this.penX = unchecked(this.lines[line + 2]);
    if (usesKerning) this.previous = 0;
  }

  @inline private kerning(previous: i32, codePoint: i32): i32 {
    const kerning = usesKerning ? this.font.kerning : null;
    return kerning !== null && previous != 0 ? kerning.between(previous, codePoint) : 0;
  }

  @inline private codePointAt(index: i32): i32 {
    const unit = <i32>load<u16>(this.units + index * 2);
    if (unit >> 10 != 0x36 || index + 1 == this.length) return unit;
    const low = <i32>load<u16>(this.units + index * 2, 2);
    return low >> 10 == 0x37 ? 0x10000 + ((unit & 0x3ff) << 10) + (low & 0x3ff) : unit;
  }

  /** Adds the line that begins at `start`, and returns where the next begins: past the length if there is none. */
  private breakLine(start: i32): i32 {
    const limit = this.wrapWidth > 0 && this.text !== null ? this.wrapWidth : WHOLE_TEXT;
    let width = 0;
    // The last place at which the line could end, and where the next would then begin.
    let breakEnd = start;
    let breakWidth = 0;
    let resume = start;
    let index = start;
    let previous = 0;
    while (index < this.length) {
      const codePoint = this.codePointAt(index);
      if (codePoint == NEW_LINE) break;
      let after = index + (codePoint > 0xffff ? 2 : 1);
      let advance = 0;
      const tag = uses.textTags && codePoint == TAG_START ? tagAt(this.text!, index, this.tags) : null;
      if (tag !== null) {
        this.hasTags = true;
        after = found.end;
        advance = tag.advance;
        if (advance > 0) previous = 0;
      } else if (!isInvisible(codePoint)) {
        advance = <i32>this.font.glyph(codePoint).advance + this.kerning(previous, codePoint);
        previous = codePoint;
      }
      if (codePoint == SPACE) {
        if (resume != index) {
          breakEnd = index;
          breakWidth = width;
        }
        resume = after;
      } else if (width + advance > limit && advance > 0 && index > start) {
        const end = usesUnspacedText ? this.unspacedBreak(start, breakEnd, resume, index) : 0;
        if (end > 0) {
          this.addLine(start, end, this.widthBetween(start, end));
          return end;
        }
        if (breakEnd > start) this.addLine(start, breakEnd, breakWidth);
        else this.addLine(start, index, width);
        return breakEnd > start ? resume : index;
      } else if (codePoint == HYPHEN && resume != index) {
        breakEnd = resume = after;
        breakWidth = width + advance;
      }
      width += advance;
      index = after;
    }
    this.addLine(start, index, width > limit && resume == index ? breakWidth : width);
    return index + 1;
  }

  /**
   * The last place up to `index` at which writing without spaces may end a line, or 0 for none since the line's last
   * space, which runs from `space` to `resume`. Kana that is written with spaces breaks at those.
   */
  private unspacedBreak(start: i32, space: i32, resume: i32, index: i32): i32 {
    if (space > start && isUnspaced(this.unitAt(space - 1)) && isUnspaced(this.codePointAt(resume))) return 0;
    for (let end = index; end > resume; end--) {
      const isWithinPair = this.unitAt(end) >> 10 == 0x37;
      // Punctuation may follow a closing tag.
      if (uses.textTags && this.unitAt(end) == TAG_START && this.text!.charCodeAt(end + 1) == SLASH) continue;
      if (!isWithinPair && mayBreakBetween(this.unitAt(end - 1), this.codePointAt(end))) return end;
    }
    return 0;
  }

  private widthBetween(start: i32, end: i32): i32 {
    let width = 0;
    for (let index = start, previous = 0; index < end;) {
      const codePoint = this.codePointAt(index);
      const tag = uses.textTags && codePoint == TAG_START ? tagAt(this.text!, index, this.tags) : null;
      index = tag ? found.end : index + (codePoint > 0xffff ? 2 : 1);
      if (tag) width += tag.advance;
      if (tag !== null || isInvisible(codePoint)) continue;
      width += <i32>this.font.glyph(codePoint).advance + this.kerning(previous, codePoint);
      previous = codePoint;
    }
    return width;
  }

  private addLine(start: i32, end: i32, width: i32): void {
    const lines = this.lines;
    const at = this.linesEnd;
    if (at == lines.length) lines.length = at * 2;
    unchecked((lines[at] = start));
    unchecked((lines[at + 1] = end));
    unchecked((lines[at + 2] = this.leftEdge(width)));
    this.linesEnd = at + LINE_FIELDS;
    this.width = max(this.width, width);
    this.height += this.font.lineHeight + this.lineSpacing;
  }

  private leftEdge(width: i32): i32 {
    return ((max(this.wrapWidth, 0) - width) * this.align) >> 1;
  }
}

/** For work that is over when the call returns. */
export class Scratch {
  @lazy static readonly passage: Passage = new Passage();
}

/** Lays out a string or a number in the passage that all passing work shares. */
export function layOut<T, Layout extends TextLayout>(content: T, style: Layout): Passage {
  const passage = Scratch.passage;
  passage.set(textOf(content), numberOf(content), style);
  return passage;
}
