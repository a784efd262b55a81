// Draws sprites that have a style. Those without one take the shorter way in sprites.ts.

import { Palette } from "../../assets/palette";
import { SpriteFrame, SpritePart } from "../../assets/sprite";
import { Fixed } from "../../math/fixed";
import { claimOpacity } from "../effects/blending";
import { SPRITE_MOSAIC, claimSpriteMosaic } from "../effects/mosaic";
import { placeMatrix } from "./sprite-matrices";
import { rankLastEntry, rankOf } from "./sprite-order";
import { addEntry, recolorLastEntry } from "./sprite-table";
import { Flip, isOnScreen, loadFrame, partLeft, partOf, partTop } from "./sprites";
import { Style } from "../style";
import { usesColors } from "../switches";
import { transform } from "../transform";

/** Bits of attribute 0. */
const TRANSFORMED: u32 = 0x100;
const DOUBLE_SIZE: u32 = 0x200;
const TRANSLUCENT: u32 = 0x400;
export const SHAPES_WINDOW: u32 = 0x800;
/** Parts land on whole pixels, so they are drawn closer together by this many 256ths, lest cracks open between them. */
const OVERLAP = 8;

/** What the parts of the frame being drawn have in common. */
let sharedAttributes: u32 = 0;
let sharedPriority = 0;
let sharedRank = 0;
let sharedPalette: Palette | null = null;
/** Negative until a part is on screen. */
let sharedPlace = 0;

/** Draws `frame` with its origin at a pixel of the screen. `mode` is `SHAPES_WINDOW` or 0. */
export function drawStyledFrame(frame: SpriteFrame, x: i32, y: i32, flip: Flip, style: Style, mode: u32): void {
  if (style.isInvisible) return;
  if (mode == 0 && claimOpacity(style.opacity, style.glows)) mode = TRANSLUCENT;
  sharedAttributes = claimSpriteMosaic(style.mosaic) ? mode | SPRITE_MOSAIC : mode;
  sharedPriority = style.priority & 3;
  // mGBA applies a window only to the sprites that follow it.
  sharedRank = rankOf(mode == SHAPES_WINDOW ? -1 : sharedPriority, Fixed.floor(style.depth));
  sharedPlace = -1;
  const colors = style.colors;
  sharedPalette = usesColors && colors !== null ? colors.appliedTo(frame.palette).record : null;

  if (style.isTransformed) {
    transform.follow(style, flip & Flip.X ? -1 : 1, flip & Flip.Y ? -1 : 1);
    drawTransformed(frame, x, y, flip);
    return;
  }
  for (let index = 0; index < <i32>frame.partCount; index++) {
    const part = partOf(frame, index);
    const left = x + partLeft(frame, part, flip);
    const top = y + partTop(frame, part, flip);
    if (isOnScreen(left, top, part.width, part.height)) addPart(frame, part, (flip & Flip.Both) << 28, left, top);
  }
}

function addPart(frame: SpriteFrame, part: SpritePart, attributes: u32, left: i32, top: i32): void {
  if (sharedPlace < 0) sharedPlace = loadFrame(frame, sharedPalette);
  const place = (sharedPlace + <i32>part.firstUnit) | (sharedPriority << 10);
  addEntry(frame, part.attributes | sharedAttributes | attributes, place, left, top);
  rankLastEntry(sharedRank);
  if (usesColors) recolorLastEntry(sharedPalette);
}

/** The console turns each part about its own middle, so this moves each middle as the whole would. */
function drawTransformed(frame: SpriteFrame, x: i32, y: i32, flip: Flip): void {
  const scaleX = transform.scaleX;
  const scaleY = transform.scaleY;
  const partCount = <i32>frame.partCount;
  const overlap = partCount > 1 ? OVERLAP : 0;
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
    const part = partOf(frame, index);
    const across = middleX + (2 * part.x + <i32>part.width - frameWidth) * spacingX;
    const down = middleY + (2 * part.y + <i32>part.height - frameHeight) * spacingY;
    const centerX = x + ((transform.turnedX(across, down) + (pivotX + 1) * 256) >> 9);
    const centerY = y + ((transform.turnedY(across, down) + (pivotY + 1) * 256) >> 9);
    addTransformedPart(frame, part, centerX, centerY);
  }
}

function addTransformedPart(frame: SpriteFrame, part: SpritePart, centerX: i32, centerY: i32): void {
  const width = <i32>part.width;
  const height = <i32>part.height;
  const across = min(abs(transform.scaleX), 4096) * width;
  const down = min(abs(transform.scaleY), 4096) * height;
  const sine = (abs(transform.sine) + 63) >> 7;
  const cosine = (abs(transform.cosine) + 63) >> 7;
  // Half the size of the upright box round the part. A box of double size takes twice as long to draw.
  const reachX = (across * cosine + down * sine + 0x1ffff) >> 17;
  const reachY = (across * sine + down * cosine + 0x1ffff) >> 17;
  const isDouble = reachX * 2 >= width || reachY * 2 >= height;
  const shownX = min(reachX + 1, width);
  const shownY = min(reachY + 1, height);
  if (!isOnScreen(centerX - shownX, centerY - shownY, shownX * 2, shownY * 2)) return;
  // A box that passes line 256 would show at the top of the screen.
  if (isDouble && centerY + height > 256) return;
  const matrix = placeMatrix(transform.firstWord, transform.secondWord);
  const attributes = TRANSFORMED | (isDouble ? DOUBLE_SIZE : 0) | (matrix << 25);
  addPart(
    frame,
    part,
    attributes,
    centerX - (isDouble ? width : width >> 1),
    centerY - (isDouble ? height : height >> 1),
  );
}
