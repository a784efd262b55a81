import { OwnPalette } from "../graphics/palettes/own-palette";
import { OwnSprite } from "../graphics/sprites/own-sprite";
import { Flip, drawSprite } from "../graphics/sprites/sprites";
import { Style } from "../graphics/style";
import { drawStyledFrame } from "../graphics/sprites/styled-sprites";
import { usesStyles } from "../graphics/switches";
import { fillWords } from "../hardware/runtime";
import { Passage } from "./passage";
import { TextStyle } from "./text-style";
import { TileSurface, paintPassage } from "./tile-painter";

const PIECE_WIDTH = 32;
const PIECE_HEIGHT = 16;
const MOST_NUMERAL_GLYPHS = 11;

/** One hardware sprite of a label, at a place in its grid. */
class Piece {
  column: i32 = 0;
  row: i32 = 0;
  constructor(readonly sprite: OwnSprite) {}
}

/** A passage painted on sprites. Only the pieces that have ink are used, and they are kept for the next passage. */
export class Label implements TileSurface {
  readonly passage: Passage = new Passage();
  ink: u64 = 0;
  /** How much of the passage has been painted. */
  count: i32 = 0;
  /** The last picture that had it, and where. */
  picture: i32 = -1;
  x: i32 = 0;
  y: i32 = 0;

  private readonly pieces: Piece[] = [];
  private piecesInUse: i32 = 0;
  private holdsNumbers: boolean = false;

  constructor(readonly palette: OwnPalette) {}

  set(text: string | null, value: i64, style: TextStyle, ink: u64): void {
    this.passage.set(text, value, style);
    this.ink = ink;
    this.count = this.piecesInUse = 0;
    if (text === null && !this.holdsNumbers) this.makeRoomForNumbers(style);
  }

  /** Takes enough pieces for the longest number, so that none has to be made as it grows. */
  private makeRoomForNumbers(style: TextStyle): void {
    let widest = 0;
    for (let digit = 48; digit < 58; digit++) widest = max(widest, <i32>style.font.glyph(digit).advance);
    const columns = (widest * MOST_NUMERAL_GLYPHS + PIECE_WIDTH - 1) / PIECE_WIDTH;
    const rows = (style.font.lineHeight + PIECE_HEIGHT - 1) / PIECE_HEIGHT;
    while (this.pieces.length < columns * rows) this.addPiece();
    this.holdsNumbers = true;
  }

  private addPiece(): void {
    this.pieces.push(new Piece(new OwnSprite(PIECE_WIDTH, PIECE_HEIGHT, 1, this.palette)));
  }

  /** Shows the first `count` units, painting only those that are new. */
  draw(x: i32, y: i32, count: i32, style: Style | null): void {
    const passage = this.passage;
    count = passage.limit(count);
    if (count < this.count) {
      passage.rewind();
      this.piecesInUse = 0;
    }
    if (count != this.count) paintPassage<Label>(this, passage, count, -passage.left, 0, this.ink);
    this.count = count;
    this.x = x;
    this.y = y;
    for (let index = 0; index < this.piecesInUse; index++) {
      const piece = unchecked(this.pieces[index]);
      const left = x + passage.left + piece.column * PIECE_WIDTH;
      const top = y + piece.row * PIECE_HEIGHT;
      if (usesStyles && style !== null) drawStyledFrame(piece.sprite.frame(), left, top, Flip.None, style, 0);
      else drawSprite(piece.sprite.frame(), left, top, Flip.None);
    }
  }

  tileAt(column: i32, row: i32): usize {
    const sprite = this.pieceAt(column >> 2, row >> 1).sprite;
    sprite.hasChanged = true;
    return changetype<usize>(sprite.tiles) + ((column & 3) + (row & 1) * 4) * 32;
  }

  private pieceAt(column: i32, row: i32): Piece {
    for (let index = this.piecesInUse - 1; index >= 0; index--) {
      const piece = unchecked(this.pieces[index]);
      if (piece.column == column && piece.row == row) return piece;
    }
    return this.startPiece(column, row);
  }

  private startPiece(column: i32, row: i32): Piece {
    if (this.piecesInUse == this.pieces.length) this.addPiece();
    const piece = unchecked(this.pieces[this.piecesInUse++]);
    piece.column = column;
    piece.row = row;
    fillWords(changetype<usize>(piece.sprite.tiles), 0, (PIECE_WIDTH * PIECE_HEIGHT) / 8);
    return piece;
  }
}
