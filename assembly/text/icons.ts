// Sprites that go with text: the icons in a line, and a dialogue's portrait or a menu's cursor.

import { Sprite, SpriteFrame } from "../assets/sprite";
import { animationTime } from "../graphics/animation-time";
import { uses } from "../graphics/features";
import { Priority } from "../graphics/priority";
import { Flip } from "../graphics/sprites/flip";
import { drawSprite } from "../graphics/sprites/plain-sprites";
import { drawStyledFrame } from "../graphics/sprites/styled-sprites";
import { Style } from "../graphics/style";
import { Passage } from "./passage";

/** Draws those among a passage's first `count` units, each in the middle of its line's height. */
export function drawIcons(passage: Passage, x: i32, y: i32, count: i32, onLayer: boolean, style: Style | null): void {
  const marks = passage.marks!;
  for (let index = 0; index < marks.icons.length && marks.places[index * 3] < count; index++) {
    const frame = marks.icons[index].icon!.frameAt(animationTime());
    const left = x + marks.places[index * 3 + 1];
    const top = y + marks.places[index * 3 + 2] + ((passage.font.lineHeight - frame.height + 1) >> 1);
    if (onLayer) drawOverLayer(frame, left, top);
    else if (uses.styles && style)
      drawStyledFrame(frame, left + frame.originX, top + frame.originY, Flip.None, style, 0);
    else drawSprite(frame, left + frame.originX, top + frame.originY, Flip.None);
  }
}

/** Sprites are in front of the whole text layer, so these wait for the commit, in case a later window covers them. */
class Waiting {
  /** For each, the address of its frame, and its left and top. */
  @lazy static readonly sprites: i32[] = [];
}

let inFront: Style | null = null;

/** @rom */
function styleInFront(): Style {
  const style = new Style();
  style.priority = Priority.Overlay;
  // The layer itself may have to be shown as sprites.
  style.depth = 1;
  return style;
}

/** Draws a sprite as a part of the text layer. `left` and `top` are its corner, whatever its origin. */
export function drawOverLayer(sprite: Sprite, left: i32, top: i32): void {
  uses.layerSprites = true;
  Waiting.sprites.push(changetype<i32>(sprite.frameAt(animationTime())));
  Waiting.sprites.push(left);
  Waiting.sprites.push(top);
}

/** Drops those that a window overlaps. */
export function coverSprites(x: i32, y: i32, width: i32, height: i32): void {
  const sprites = Waiting.sprites;
  for (let at = 0; at < sprites.length; at += 3) {
    const frame = changetype<SpriteFrame>(sprites[at]);
    const left = sprites[at + 1] - x;
    const top = sprites[at + 2] - y;
    if (sprites[at] != 0 && left < width && top < height && left + frame.width > 0 && top + frame.height > 0) {
      sprites[at] = 0;
    }
  }
}

export function drawWaitingSprites(): void {
  const sprites = Waiting.sprites;
  if (inFront === null) inFront = styleInFront();
  for (let at = 0; at < sprites.length; at += 3) {
    if (sprites[at] == 0) continue;
    const frame = changetype<SpriteFrame>(sprites[at]);
    const x = sprites[at + 1] + frame.originX;
    drawStyledFrame(frame, x, sprites[at + 2] + frame.originY, Flip.None, inFront!, 0);
  }
  sprites.length = 0;
}
