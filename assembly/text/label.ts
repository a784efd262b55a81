import { usesKerning } from "../assets/features";
import { Glyph } from "../assets/font";
import { SpriteFrame } from "../assets/sprite";
import { uses } from "../graphics/features";
import { Flip } from "../graphics/sprites/flip";
import { OwnSprite } from "../graphics/sprites/own-sprite";
import { drawSprite } from "../graphics/sprites/plain-sprites";
import { drawStyledFrame } from "../graphics/sprites/styled-sprites";
import { Style } from "../graphics/style";
import { fillWords } from "../hardware/runtime";
import { NUMERAL_UNITS, endOf, writeNumeral } from "./numeral";
import { Passage } from "./passage";
import { TextPalette } from "./text-colors";
import { TextStyle } from "./text-style";
import { TileSurface, paintGlyph, paintPassage } from "./tile-painter";
import { paintTrimmed } from "./trim";

const PIECE_WIDTH = 32;
const PIECE_HEIGHT = 16;
/** A digit that changes is rubbed out and painted again, so with more it is quicker to paint the whole number. */
const MOST_PATCHED_DIGITS = 4;

const nextNumeral = new StaticArray<u16>(NUMERAL_UNITS);

/** One hardware sprite of a label. */
class Piece {
  /** Pixels from the label's top-left corner. */
  x: i32 = 0;
  y: i32 = 0;
  hasChanged: boolean = false;
  readonly frame: SpriteFrame;
  /** The next that the label has, in use or not. */
  next: Piece | null = null;

  constructor(readonly sprite: OwnSprite) {
    this.frame = sprite.frame;
  }
}

/** A passage painted on sprites. Only the pieces that have ink are used, and they are kept for the next passage. */
export class Label implements TileSurface {
  readonly passage: Passage = new Passage();
  ink: u64 = 0;
  trim: i32 = 0;
  /** The last picture that had it, and where. */
  picture: i32 = -1;
  x: i32 = 0;
  y: i32 = 0;
  /** The label that was last drawn after this one. */
  follower: Label | null = null;

  /** How much of the passage has been painted. */
  private count: i32 = 0;
  private first: Piece | null = null;
  private firstSpare: Piece | null = null;
  /** The piece in use that was painted last. */
  private latest: Piece | null = null;
  /** Whether some piece has. */
  private hasChanged: boolean = false;
  private holdsNumbers: boolean = false;

  constructor(readonly palette: TextPalette) {}

  /** @usual */
  set(text: string | null, value: i64, style: TextStyle, ink: u64, trim: i32): void {
    if (text === null && ink == this.ink && (trim | this.trim) == 0 && this.patchNumber(value, style)) return;
    this.passage.set(text, value, style);
    this.ink = ink;
    this.trim = trim;
    this.wipe();
    if (text === null && !this.holdsNumbers) this.makeRoomForNumbers(style);
  }

  /** Has it painted afresh when it is next drawn. */
  rubOut(): void {
    this.passage.rewind();
    this.wipe();
  }

  private wipe(): void {
    this.count = 0;
    this.firstSpare = this.first;
    this.latest = null;
  }

  /**
   * Changes just the digits that differ, if nothing else would move. A score's first digits seldom change.
   * @usual
   */
  private patchNumber(value: i64, style: TextStyle): boolean {
    const passage = this.passage;
    const font = style.font;
    const length = passage.unitCount;
    if (!passage.isNumber || this.count != length || !passage.isLaidOutAs(style)) return false;
    const units = writeNumeral(nextNumeral, value, style.digits);
    if (endOf(nextNumeral) - units != <usize>length * 2 || (usesKerning && font.kerning !== null)) return false;
    let first = 0;
    while (first < length && passage.unitAt(first) == <i32>load<u16>(units + first * 2)) first++;
    if (length - first > MOST_PATCHED_DIGITS || (first > 0 && !keepsToItsWidth(font.glyph(passage.unitAt(first - 1)))))
      return false;

    const hasPalette = font.palette !== null;
    for (let index = length - 1, pen = passage.width; index >= first; index--) {
      const old = font.glyph(passage.unitAt(index));
      const glyph = font.glyph(load<u16>(units + index * 2));
      // What is painted so far does no harm, since the whole number is then painted afresh.
      if (old.advance != glyph.advance || !keepsToItsWidth(old) || !keepsToItsWidth(glyph)) return false;
      pen -= glyph.advance;
      for (let step = 0; step < 2 && old !== glyph; step++) {
        const painted = step == 0 ? old : glyph;
        paintGlyph<Label>(this, painted, pen + painted.left, painted.top, step == 0 ? 0 : this.ink, hasPalette);
      }
    }
    passage.replaceNumber(value, units);
    return true;
  }

  /**
   * Takes enough pieces for the longest number, so that none has to be made as it grows.
   * @rom
   */
  private makeRoomForNumbers(style: TextStyle): void {
    let widest = 0;
    for (let digit = 48; digit < 58; digit++) widest = max(widest, <i32>style.font.glyph(digit).advance);
    const columns = (widest * NUMERAL_UNITS + 3 + PIECE_WIDTH - 1) / PIECE_WIDTH;
    let wanted = columns * ((style.font.lineHeight + PIECE_HEIGHT - 1) / PIECE_HEIGHT);
    for (let piece = this.first; piece !== null; piece = piece!.next) wanted--;
    for (; wanted > 0; wanted--) this.addPiece();
    this.holdsNumbers = true;
  }

  /** @rom */
  private addPiece(): void {
    const piece = new Piece(new OwnSprite(PIECE_WIDTH, PIECE_HEIGHT, this.palette.record, this.palette.used));
    let last = this.first;
    while (last !== null && last.next !== null) last = last.next;
    if (last === null) this.first = piece;
    else last.next = piece;
    if (this.firstSpare === null) this.firstSpare = piece;
  }

  /** An outline starts a pixel before the passage does. */
  private get margin(): i32 {
    return uses.textTrim ? i32((this.trim & 15) != 0) : 0;
  }

  /** Shows the first `count` units, painting only those that are new. */
  @inline draw(x: i32, y: i32, count: i32, style: Style | null): void {
    count = this.passage.limit(count);
    if (count != this.count) this.paint(count);
    if (this.hasChanged) this.noteChanges();
    this.x = x;
    this.y = y;
    x += this.passage.left - this.margin;
    y -= this.margin;
    for (let each = this.first, end = this.firstSpare; each !== end;) {
      const piece = changetype<Piece>(each);
      each = piece.next;
      if (uses.styles && style !== null) drawStyledFrame(piece.frame, x + piece.x, y + piece.y, Flip.None, style, 0);
      else drawSprite(piece.frame, x + piece.x, y + piece.y, Flip.None);
    }
  }

  /** @usual */
  private noteChanges(): void {
    for (let each = this.first; each !== this.firstSpare; each = changetype<Piece>(each).next) {
      const piece = changetype<Piece>(each);
      if (piece.hasChanged) piece.sprite.noteChange();
      piece.hasChanged = false;
    }
    this.hasChanged = false;
  }

  private paint(count: i32): void {
    const passage = this.passage;
    if (count < this.count) this.rubOut();
    const margin = this.margin;
    if (!uses.textTrim || this.trim == 0) paintPassage<Label>(this, passage, count, -passage.left, 0, this.ink);
    else paintTrimmed<Label>(this, passage, this.count, count, margin - passage.left, margin, this.ink, this.trim);
    this.count = count;
  }

  @inline tileAt(column: i32, row: i32): usize {
    let piece = changetype<Piece>(this.latest);
    const x = (column >> 2) * PIECE_WIDTH;
    const y = (row >> 1) * PIECE_HEIGHT;
    if (changetype<usize>(piece) == 0 || piece.x != x || piece.y != y) this.latest = piece = this.pieceAt(x, y);
    this.hasChanged = piece.hasChanged = true;
    return changetype<usize>(piece.sprite.tiles) + ((column & 3) + (row & 1) * 4) * 32;
  }

  private pieceAt(x: i32, y: i32): Piece {
    for (let each = this.first; each !== this.firstSpare; each = changetype<Piece>(each).next) {
      if (changetype<Piece>(each).x == x && changetype<Piece>(each).y == y) return changetype<Piece>(each);
    }
    if (this.firstSpare === null) this.addPiece();
    const piece = changetype<Piece>(this.firstSpare);
    this.firstSpare = piece.next;
    piece.x = x;
    piece.y = y;
    fillWords(changetype<usize>(piece.sprite.tiles), 0, (PIECE_WIDTH * PIECE_HEIGHT) / 8);
    return piece;
  }
}

/** Whether a glyph has no pixel in its neighbours' places. */
function keepsToItsWidth(glyph: Glyph): boolean {
  return glyph.left >= 0 && <i32>glyph.left + <i32>glyph.width <= <i32>glyph.advance;
}
