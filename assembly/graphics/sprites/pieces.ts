// The console cuts a turned or scaled sprite off at twice its size. A piece is some of a part's pixels in the middle of a
// larger, transparent sprite, which so has room to grow.

import { usesCompressedSprites } from "../../assets/features";
import { SpriteFrame, SpritePart } from "../../assets/sprite";
import { UNIT_BYTES } from "../../assets/video-memory";
import { decompress, fillWords } from "../../hardware/runtime";
import { pictureNumber } from "../picture-count";
import { OWN_FRAME_WORDS, writeFrame } from "./own-frame";

export const LARGEST_SIDE = 64;
/** Pieces land on whole pixels, so each has this many of its neighbours' too, lest cracks open between them. */
const BLEED = 4;
/** With this many, one that the last two pictures did not have is used again. */
const PIECES_KEPT = 48;

export function isPiece(frame: SpriteFrame): boolean {
  return frame.tiles == 0;
}

class Piece {
  readonly record: StaticArray<u32> = new StaticArray<u32>(OWN_FRAME_WORDS);
  source: SpriteFrame = changetype<SpriteFrame>(0);
  part: SpritePart = changetype<SpritePart>(0);
  /** From `shapeOf`. */
  shape: u32 = 0;
  picture: i32 = 0;
}

/** The `width` by `height` pixels from `x`, `y` of a part, in a sprite whose side is `side`. All are multiples of 8. */
export function shapeOf(x: i32, y: i32, width: i32, height: i32, side: i32): u32 {
  return (x >> 3) | ((y >> 3) << 4) | ((width >> 3) << 8) | ((height >> 3) << 12) | ((side >> 3) << 16);
}

function fieldOf(shape: u32, index: u32): i32 {
  return <i32>((shape >> (index * 4)) & 15) * 8;
}

export class Pieces {
  private all: Piece[] | null = null;
  private pixels: StaticArray<u32> | null = null;
  private picture: i32 = 0;
  private units: i32 = 0;

  /** The tile memory that the pieces of the picture being drawn take. */
  get unitsInUse(): i32 {
    return this.picture == pictureNumber ? this.units : 0;
  }

  /** Whether the picture has any piece of a part already. */
  hasAnyOf(part: SpritePart): boolean {
    const all = this.all;
    if (all === null) return false;
    for (let index = 0; index < all.length; index++) {
      if (unchecked(all[index].part === part && all[index].picture == pictureNumber)) return true;
    }
    return false;
  }

  frameFor(source: SpriteFrame, part: SpritePart, shape: u32): SpriteFrame {
    const piece = this.find(source, part, shape);
    const frame = changetype<SpriteFrame>(piece.record);
    if (piece.picture != pictureNumber) this.units = this.unitsInUse + <i32>frame.tileUnits;
    this.picture = piece.picture = pictureNumber;
    return frame;
  }

  private find(source: SpriteFrame, part: SpritePart, shape: u32): Piece {
    if (this.all === null) this.all = [];
    const all = changetype<Piece[]>(this.all);
    let oldest: Piece | null = null;
    for (let index = 0; index < all.length; index++) {
      const piece = unchecked(all[index]);
      if (piece.part === part && piece.shape == shape) return piece;
      if (oldest === null || piece.picture < oldest.picture) oldest = piece;
    }
    if (oldest === null || all.length < PIECES_KEPT || oldest.picture >= pictureNumber - 1) {
      all.push((oldest = new Piece()));
    }
    oldest.source = source;
    oldest.part = part;
    oldest.shape = shape;
    const side = fieldOf(shape, 4);
    writeFrame(changetype<usize>(oldest.record), side, side, 0, source.palette, source.colorsUsed);
    return oldest;
  }

  /** The address of a piece's tiles, which lasts until the next call. */
  pixelsOf(frame: SpriteFrame): usize {
    const all = changetype<Piece[]>(this.all);
    let index = 0;
    while (changetype<SpriteFrame>(all[index].record) !== frame) index++;
    const piece = all[index];
    if (this.pixels === null) this.pixels = new StaticArray<u32>((LARGEST_SIDE * LARGEST_SIDE) / 4);
    const pixels = changetype<usize>(this.pixels);
    fillWords(pixels, 0, (<i32>frame.tileUnits * UNIT_BYTES) / 4);
    let tiles = piece.source.tiles;
    if (usesCompressedSprites && tiles & 1) {
      const unpacked = new StaticArray<u32>((<i32>piece.source.tileUnits * UNIT_BYTES) / 4);
      decompress(changetype<usize>(unpacked), tiles - 1);
      tiles = changetype<usize>(unpacked);
    }
    copyPixels(pixels, tiles + <i32>piece.part.firstUnit * UNIT_BYTES, piece);
    return pixels;
  }
}

/** Goes four pixels at a time, since a piece may start halfway across a tile. */
function copyPixels(destination: usize, source: usize, piece: Piece): void {
  const shape = piece.shape;
  const side = fieldOf(shape, 4);
  const partWidth = <i32>piece.part.width;
  const rowBytes = <i32>piece.source.palette.bitsPerPixel;
  const marginX = (side - fieldOf(shape, 2)) >> 1;
  const marginY = (side - fieldOf(shape, 3)) >> 1;
  // From the sprite's pixels to the part's.
  const right = fieldOf(shape, 0) - marginX;
  const down = fieldOf(shape, 1) - marginY;
  const left = max(max(marginX - BLEED, 0), -right);
  const endX = min(min(side - marginX + BLEED, side), partWidth - right);
  const endY = min(min(side - marginY + BLEED, side), <i32>piece.part.height - down);
  for (let y = max(max(marginY - BLEED, 0), -down); y < endY; y++) {
    const to = destination + ((y >> 3) * side + (y & 7)) * rowBytes;
    const from = source + (((y + down) >> 3) * partWidth + ((y + down) & 7)) * rowBytes;
    for (let x = left; x < endX; x += 4) {
      const toOffset = ((x & ~7) * 2 + ((x >> 2) & 1)) * 2;
      const fromOffset = (((x + right) & ~7) * 2 + (((x + right) >> 2) & 1)) * 2;
      if (rowBytes == 4) store<u16>(to + toOffset, load<u16>(from + fromOffset));
      else store<u32>(to + toOffset * 2, load<u32>(from + fromOffset * 2));
    }
  }
}

export const pieces = new Pieces();
