// Draws a turned or scaled part that the console would cut off, as one piece with more room or as a grid of them.

import { SpriteFrame, SpritePart } from "../../assets/sprite";
import { SPRITE_UNITS } from "../../assets/video-memory";
import { Overflow, reportOverflow } from "../overflow";
import { Style } from "../style";
import { transform } from "../transform";
import { isOnScreen } from "./attributes";
import { brush } from "./brush";
import { LINE_CYCLES } from "./line-loads";
import { LARGEST_SIDE, pieces, shapeOf } from "./pieces";

/** The tile memory that pieces may take from the rest of the picture. */
const MOST_UNITS = (SPRITE_UNITS * 3) / 4;
/** And likewise the cycles of a line. */
const MOST_CYCLES = (LINE_CYCLES * 9) / 10;
const MOST_PIECES = 64;

/** Whether a box of double size about line `y` passes line 256, which makes the console show it at the top instead. */
export function wrapsRound(y: i32, height: i32): boolean {
  return y + height > 256;
}

/** For each piece that is on screen, its shape and the pixel at its middle. */
const shapes = new StaticArray<u32>(MOST_PIECES);
const columns = new StaticArray<i16>(MOST_PIECES);
const lines = new StaticArray<i16>(MOST_PIECES);

/**
 * `x` and `y` are the part's middle, in 512ths of a pixel. It is false if no pieces would serve.
 * @rom
 */
export function drawInPieces(frame: SpriteFrame, part: SpritePart, style: Style, x: i32, y: i32): boolean {
  let side = max(max(<i32>part.width, <i32>part.height), 16);
  while (side < LARGEST_SIDE && !hasRoom(part.width, part.height, side)) side *= 2;
  let count = plan(frame, part, side, x, y);
  if (count < 0 && side == LARGEST_SIDE) count = plan(frame, part, LARGEST_SIDE / 2, x, y);
  if (count < 0) {
    const reach = max(transform.reachX(part.width, part.height), transform.reachY(part.width, part.height));
    const message = "Too large a sprite: %dx%d pixels are drawn %d across, which no pieces can cover, so it is cut off";
    reportOverflow(Overflow.SpriteSize, message, part.width, part.height, reach * 2);
    return false;
  }
  for (let index = 0; index < count; index++) {
    const piece = pieces.frameFor(frame, part, unchecked(shapes[index]));
    brush.addTurned(piece, piece.partAt(0), style, true, unchecked(columns[index]), unchecked(lines[index]));
  }
  return true;
}

function hasRoom(width: i32, height: i32, side: i32): boolean {
  // A mirror image lies one pixel off the middle of its box, which is worth a larger piece but not more of them.
  const room = side - i32(side < LARGEST_SIDE && (transform.scaleX < 0 || transform.scaleY < 0));
  return max(width, height) <= side && max(transform.reachX(width, height), transform.reachY(width, height)) <= room;
}

/** The length of each of the fewest equal pieces, none over `most`, that cover `length`. */
function evenly(length: i32, most: i32): i32 {
  if (length <= most) return length;
  const count = (length + most - 1) / most;
  return ((length + count - 1) / count + 7) & ~7;
}

/** Lists the pieces of this side that are on screen, and returns how many; -1 if the console could not show them. */
function plan(frame: SpriteFrame, part: SpritePart, side: i32, x: i32, y: i32): i32 {
  let width = <i32>part.width;
  let height = <i32>part.height;
  // Pieces of a grid keep a margin, for the pixels that they share.
  for (let most = side - 8; !hasRoom(width, height, side); most -= 8) {
    if (most == 0) return -1;
    width = evenly(part.width, most);
    height = evenly(part.height, most);
  }
  const reachX = transform.reachX(width, height);
  const reachY = transform.reachY(width, height);
  let count = 0;
  for (let top = 0; top < <i32>part.height; top += height) {
    for (let left = 0; left < <i32>part.width; left += width) {
      const across = (2 * left + width - <i32>part.width) * transform.scaleX;
      const down = (2 * top + height - <i32>part.height) * transform.scaleY;
      const column = (x + transform.turnedX(across, down)) >> 9;
      const line = (y + transform.turnedY(across, down)) >> 9;
      if (!isOnScreen(column - reachX, line - reachY, reachX * 2, reachY * 2)) continue;
      if (wrapsRound(line, side)) return -1;
      shapes[count] = shapeOf(left, top, width, height, side);
      columns[count] = <i16>column;
      lines[count++] = <i16>line;
    }
  }
  const units = (count * side * side * <i32>frame.palette.bitsPerPixel) >> 8;
  if (units > MOST_UNITS || (pieces.unitsInUse + units > MOST_UNITS && !pieces.hasAnyOf(part))) return -1;
  return count == 1 || mostOnOneLine(count, side) * (10 + 4 * side) <= MOST_CYCLES ? count : -1;
}

function mostOnOneLine(count: i32, side: i32): i32 {
  let most = 0;
  for (let index = 0; index < count; index++) {
    const top = max(<i32>unchecked(lines[index]) - side, 0);
    let sharing = 0;
    for (let other = 0; other < count; other++)
      sharing += i32(<u32>(top - unchecked(lines[other]) + side) < <u32>(2 * side));
    most = max(most, sharing);
  }
  return most;
}
