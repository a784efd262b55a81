// Draws sprites that have a style. Those without one take the shorter way in plain-sprites.ts.

import { SpriteFrame, SpritePart } from "../../assets/sprite";
import { Style } from "../style";
import { transform } from "../transform";
import { FLIP_SHIFT, isOnScreen } from "./attributes";
import { brush } from "./brush";
import { Flip, partLeft, partTop } from "./flip";
import { drawInPieces, wrapsRound } from "./split-parts";

/** Parts land on whole pixels, so they are drawn closer together by this many 256ths, lest cracks open between them. */
const OVERLAP = 8;

/**
 * Draws `frame` with its origin at a pixel of the screen. `mode` is `SHAPES_WINDOW` or 0.
 * @usual
 */
export function drawStyledFrame(frame: SpriteFrame, x: i32, y: i32, flip: Flip, style: Style, mode: u32): void {
  if (style.isInvisible) return;
  brush.start(mode);
  if (style.isTransformed) {
    transform.follow(style, flip & Flip.X ? -1 : 1, flip & Flip.Y ? -1 : 1);
    drawTransformed(frame, x, y, flip, style);
    return;
  }
  for (let index = 0; index < <i32>frame.partCount; index++) {
    const part = frame.partAt(index);
    const left = x + partLeft(frame, part, flip);
    const top = y + partTop(frame, part, flip);
    if (!isOnScreen(left, top, part.width, part.height)) continue;
    brush.add(frame, part, style, (flip & Flip.Both) << FLIP_SHIFT, left, top, part.height, part.width);
  }
}

/**
 * The console turns each part about its own middle, so this moves each middle as the whole would.
 * @usual
 */
function drawTransformed(frame: SpriteFrame, x: i32, y: i32, flip: Flip, style: Style): void {
  const scaleX = transform.scaleX;
  const scaleY = transform.scaleY;
  const partCount = <i32>frame.partCount;
  const landsExactly = transform.sine == 0 && ((scaleX | scaleY) & 255) == 0;
  const overlap = partCount > 1 && !landsExactly ? OVERLAP : 0;
  const spacingX = scaleX < 0 ? min(scaleX + overlap, 0) : max(scaleX - overlap, 0);
  const spacingY = scaleY < 0 ? min(scaleY + overlap, 0) : max(scaleY - overlap, 0);

  // Lengths are in half pixels until they are scaled, and then in 512ths.
  const frameWidth = <i32>frame.width;
  const frameHeight = <i32>frame.height;
  const hasOrigin = (frame.originX | frame.originY) != 0;
  const pivotX = hasOrigin ? 0 : frameWidth;
  const pivotY = hasOrigin ? 0 : frameHeight;
  const middleX = (frameWidth - 2 * frame.originX - pivotX) * (flip & Flip.X ? -scaleX : scaleX);
  const middleY = (frameHeight - 2 * frame.originY - pivotY) * (flip & Flip.Y ? -scaleY : scaleY);
  // The console samples the corner of each pixel, not its middle, which puts a mirror image one pixel out.
  x -= i32(scaleX < 0);
  y -= i32(scaleY < 0);

  for (let index = 0; index < partCount; index++) {
    const part = frame.partAt(index);
    const across = middleX + (2 * part.x + <i32>part.width - frameWidth) * spacingX;
    const down = middleY + (2 * part.y + <i32>part.height - frameHeight) * spacingY;
    const isMoved = (across | down) != 0;
    const right = (isMoved ? transform.turnedX(across, down) : 0) + (pivotX + 1) * 256;
    const below = (isMoved ? transform.turnedY(across, down) : 0) + (pivotY + 1) * 256;
    drawPart(frame, part, style, x + (right >> 9), y + (below >> 9), right & 511, below & 511);
  }
}

/**
 * The part's middle is `finerX` and `finerY` 512ths past the pixel `x`, `y`.
 * @inline
 */
function drawPart(frame: SpriteFrame, part: SpritePart, style: Style, x: i32, y: i32, finerX: i32, finerY: i32): void {
  const width = <i32>part.width;
  const height = <i32>part.height;
  const reachX = transform.reachX(width, height);
  const reachY = transform.reachY(width, height);
  if (!isOnScreen(x - reachX - 1, y - reachY - 1, reachX * 2 + 2, reachY * 2 + 2)) return;
  // A box of double size takes twice as long to draw.
  const isDouble = reachX * 2 >= width || reachY * 2 >= height;
  if (isDouble && (reachX > width || reachY > height || wrapsRound(y, height))) {
    const radius = transform.reachOf(part.radius);
    const isCut = min(reachX, radius) > width || min(reachY, radius) > height || wrapsRound(y, height);
    if (isCut && drawInPieces(frame, part, style, (x << 9) + finerX, (y << 9) + finerY)) return;
    if (wrapsRound(y, height) || !isOnScreen(x - width, y - height, width * 2, height * 2)) return;
  }
  const shownX = isDouble ? width : width >> 1;
  const shownY = isDouble ? height : height >> 1;
  if (isOnScreen(x - shownX, y - shownY, shownX * 2, shownY * 2)) brush.addTurned(frame, part, style, isDouble, x, y);
}
