// Draws sprites that have no style.

import { Sprite, SpriteFrame } from "../../assets/sprite";
import { SCREEN_HEIGHT, SCREEN_WIDTH } from "../../hardware/display";
import { animationTime } from "../animation-time";
import { uses } from "../features";
import { SPRITE_PRIORITY } from "../priority";
import { FLIP_SHIFT, heightOf, isOnScreen } from "./attributes";
import { Flip } from "./flip";
import { addLineLoad, addPackedLoad, packedLoad, packedWidth } from "./line-loads";
import { shortcuts } from "./shortcuts";
import { spill } from "./spill";
import { depthBit, partPlace, spriteMemory } from "./sprite-memory";
import { spriteTable } from "./sprite-table";

/** Draws `sprite` with its origin at a pixel of the screen. */
export function drawSprite(sprite: Sprite, x: i32, y: i32, flip: Flip): void {
  flip &= Flip.Both;
  const key = changetype<usize>(sprite);
  const shortcut = shortcuts.find(key);
  if (shortcut.key == key) {
    const left = x + shortcut.leftFor(flip);
    const top = y + shortcut.topFor(flip);
    if (<u32>left < <u32>SCREEN_WIDTH && <u32>top < <u32>SCREEN_HEIGHT && spriteTable.first != 0) {
      const attributes = shortcut.attributes | top | (left << 16) | (flip << FLIP_SHIFT);
      const place = shortcut.place;
      spriteTable.add(changetype<SpriteFrame>(shortcut.frame), attributes, place);
      addPackedLoad(top, place);
      return;
    }
  }
  drawAnyhow(sprite, x, y, flip);
}

/** Adds a hardware sprite that is on screen, and takes `cycles` on each of `height` lines. */
export function addEntry(
  frame: SpriteFrame,
  attributes: u32,
  place: u32,
  x: i32,
  y: i32,
  height: i32,
  cycles: i32,
): void {
  if (spriteTable.first == 0) spill.makeRoom();
  spriteTable.add(frame, attributes | (y & 255) | ((x & 511) << 16), place);
  addLineLoad(y, height, cycles);
}

/**
 * Being placed keeps it out of `drawSprite`, which is then small enough to go into the game's loops.
 * @iwram
 */
function drawAnyhow(sprite: Sprite, x: i32, y: i32, flip: Flip): void {
  const key = changetype<usize>(sprite);
  const shortcut = shortcuts.search(key);
  if (shortcut.key != key) {
    drawFrame(sprite, x, y, flip);
    return;
  }
  x += shortcut.leftFor(flip);
  y += shortcut.topFor(flip);
  const width = packedWidth(shortcut.place);
  const height = heightOf(shortcut.attributes);
  if (!isOnScreen(x, y, width, height)) return;
  addEntry(
    changetype<SpriteFrame>(shortcut.frame),
    shortcut.attributes | (flip << FLIP_SHIFT),
    shortcut.place,
    x,
    y,
    height,
    width,
  );
}

/** Draws the parts that are on screen, loading the frame only if there are any. */
function drawFrame(sprite: Sprite, x: i32, y: i32, flip: Flip): void {
  uses.sprites = true;
  const frame = sprite.frameAt(animationTime());
  const partCount = <i32>frame.partCount;
  let framePlace = -1;
  for (let index = 0; index < partCount; index++) {
    const part = frame.partAt(index);
    const width = <i32>part.width;
    const height = <i32>part.height;
    const left = <i32>part.x - frame.originX;
    const top = <i32>part.y - frame.originY;
    const flippedLeft = left + frame.width - width - 2 * part.x;
    const flippedTop = top + frame.height - height - 2 * part.y;
    const column = x + (flip & Flip.X ? flippedLeft : left);
    const line = y + (flip & Flip.Y ? flippedTop : top);
    if (!isOnScreen(column, line, width, height)) continue;

    if (framePlace < 0) framePlace = spriteMemory.place(frame, null);
    const attributes = part.attributes | depthBit(framePlace);
    const place = partPlace(framePlace, part.firstUnit) | (SPRITE_PRIORITY << 10);
    addEntry(frame, attributes | (flip << FLIP_SHIFT), place, column, line, height, width);
    if (partCount > 1 || <u32>((left + 128) | (top + 128) | (flippedLeft + 128) | (flippedTop + 128)) > 255) continue;

    const shortcut = shortcuts.make(changetype<usize>(sprite), changetype<usize>(sprite) != changetype<usize>(frame));
    shortcut.frame = changetype<usize>(frame);
    shortcut.attributes = attributes;
    shortcut.place = place | packedLoad(width, height);
    shortcut.x = <i8>left;
    shortcut.flippedX = <i8>flippedLeft;
    shortcut.y = <i8>top;
    shortcut.flippedY = <i8>flippedTop;
  }
}
