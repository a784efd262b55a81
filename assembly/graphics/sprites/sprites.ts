import { Palette } from "../../assets/palette";
import { Sprite, SpriteFrame, SpritePart } from "../../assets/sprite";
import { SCREEN_HEIGHT, SCREEN_WIDTH } from "../../hardware/display";
import { animationTime } from "../animation-time";
import { SPRITE_PRIORITY } from "../priority";
import { hashAddress, placeFrame, reserveLowerHalf } from "./sprite-memory";
import { addEntry, finishEntries, reclaimFor } from "./sprite-table";

/** How a sprite is mirrored, within its own width and height. */
export enum Flip {
  None = 0,
  /** Left becomes right. */
  X = 1,
  /** Top becomes bottom. */
  Y = 2,
  Both = 3,
}

/** For art that faces right: `Flip.X` if `facing` is negative, as a controller's `facing` or a leftward `vx` is. */
export function flipFor<T extends number>(facing: T): Flip {
  return facing < 0 ? Flip.X : Flip.None;
}

/** All that it takes to draw a one-part sprite again in the same picture, without reading ROM. */
@unmanaged
class Shortcut {
  /** The sprite's address plus its flip, or 0. */
  key!: usize;
  frame!: SpriteFrame;
  attributes!: u32;
  place!: u32;
  /** Pixels from the position drawn at to the part's top-left corner. */
  x!: i32;
  y!: i32;
  width!: i32;
  height!: i32;
}

/** In a game that never sets it, the compiler removes all the code that it guards. */
export let usesSprites = false;

export function enableSprites(): void {
  usesSprites = true;
}

const SHORTCUT_BITS = 5;
const SHORTCUT_WORDS = 8;
const shortcuts = new StaticArray<u32>(SHORTCUT_WORDS << SHORTCUT_BITS);
/** A bit for each shortcut that has a key. */
let shortcutsInUse: u32 = 0;

function shortcutIndex(key: usize): i32 {
  return hashAddress(key) >>> (32 - SHORTCUT_BITS);
}

function shortcutAt(index: i32): Shortcut {
  return changetype<Shortcut>(changetype<usize>(shortcuts) + index * SHORTCUT_WORDS * 4);
}

/** Call it whenever an animation may have come to show another frame. */
export function forgetShortcuts(): void {
  for (let index = 0, rest = shortcutsInUse; rest != 0; index++, rest >>>= 1) shortcutAt(index).key = 0;
  shortcutsInUse = 0;
}

export function isOnScreen(x: i32, y: i32, width: i32, height: i32): boolean {
  return x < SCREEN_WIDTH && y < SCREEN_HEIGHT && x + width > 0 && y + height > 0;
}

export function partOf(frame: SpriteFrame, index: i32): SpritePart {
  return changetype<SpritePart>(changetype<usize>(frame) + offsetof<SpriteFrame>() + index * offsetof<SpritePart>());
}

/** Pixels from the position that a frame is drawn at to a part's left edge. */
export function partLeft(frame: SpriteFrame, part: SpritePart, flip: Flip): i32 {
  return (flip & Flip.X ? <i32>frame.width - <i32>part.width - part.x : <i32>part.x) - frame.originX;
}

export function partTop(frame: SpriteFrame, part: SpritePart, flip: Flip): i32 {
  return (flip & Flip.Y ? <i32>frame.height - <i32>part.height - part.y : <i32>part.y) - frame.originY;
}

/** Draws `sprite` with its origin at a pixel of the screen. */
export function drawSprite(sprite: Sprite, x: i32, y: i32, flip: Flip): void {
  const key = changetype<usize>(sprite) | (flip & Flip.Both);
  const shortcut = shortcutAt(shortcutIndex(key));
  if (shortcut.key != key) {
    drawFrame(sprite.frameAt(animationTime()), x, y, key);
    return;
  }
  x += shortcut.x;
  y += shortcut.y;
  if (isOnScreen(x, y, shortcut.width, shortcut.height)) {
    addEntry(shortcut.frame, shortcut.attributes, shortcut.place, x, y);
  }
}

/** Draws the parts that are on screen, loading the frame only if there are any. */
function drawFrame(frame: SpriteFrame, x: i32, y: i32, key: usize): void {
  const flip = (<i32>key) & Flip.Both;
  const partCount = <i32>frame.partCount;
  let framePlace = -1;
  for (let index = 0; index < partCount; index++) {
    const part = partOf(frame, index);
    const width = <i32>part.width;
    const height = <i32>part.height;
    const offsetX = partLeft(frame, part, flip);
    const offsetY = partTop(frame, part, flip);
    if (!isOnScreen(x + offsetX, y + offsetY, width, height)) continue;

    if (framePlace < 0) framePlace = loadFrame(frame, null);
    const attributes = part.attributes | (flip << 28);
    const place = (framePlace + <i32>part.firstUnit) | (SPRITE_PRIORITY << 10);
    addEntry(frame, attributes, place, x + offsetX, y + offsetY);
    if (partCount > 1) continue;

    const slot = shortcutIndex(key);
    const shortcut = shortcutAt(slot);
    shortcutsInUse |= 1 << slot;
    shortcut.key = key;
    shortcut.frame = frame;
    shortcut.attributes = attributes;
    shortcut.place = place;
    shortcut.x = offsetX;
    shortcut.y = offsetY;
    shortcut.width = width;
    shortcut.height = height;
  }
}

/** Like `placeFrame`, but it makes room. */
export function loadFrame(frame: SpriteFrame, recolored: Palette | null): i32 {
  const place = placeFrame(frame, recolored);
  if (place >= 0) return place;
  forgetShortcuts();
  reclaimFor(frame, recolored);
  return placeFrame(frame, recolored);
}

/** Moves the picture's sprites out of the memory that bitmap modes take. */
export function vacateLowerHalf(): void {
  if (reserveLowerHalf()) return;
  forgetShortcuts();
  reclaimFor(null, null);
}

/** Ends the picture. Animations move on, so shortcuts do not outlast it. */
export function finishSprites(): void {
  finishEntries();
  forgetShortcuts();
}
