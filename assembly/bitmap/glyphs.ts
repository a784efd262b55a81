import { uses } from "../graphics/features";
import { toConsoleColor } from "../graphics/palettes/color";
import { Passage } from "../text/passage";
import { fontColor } from "../text/text-colors";
import { TextStyle } from "../text/text-style";
import { Page } from "./page";

/** Draws the first `count` units of a passage, over its shadow and outline. */
export function drawPassage(page: Page, passage: Passage, count: i32, x: i32, y: i32, style: TextStyle): void {
  const reach = i32(style.outline >= 0);
  for (let offset = 1; style.hasTrim && offset >= 0; offset--) {
    const color = offset == 1 ? style.shadow : style.outline;
    for (let down = -reach; color >= 0 && down <= reach; down++) {
      for (let right = -reach; right <= reach; right++) {
        drawGlyphs(page, passage, count, x + offset + right, y + offset + down, toConsoleColor(color), false);
      }
    }
  }
  drawGlyphs(page, passage, count, x, y, toConsoleColor(style.color), true);
}

/** `color` is a console colour. Those of the font and of tags take its place if these are the glyphs and not their trim. */
function drawGlyphs(page: Page, passage: Passage, count: i32, x: i32, y: i32, color: u32, isInk: boolean): void {
  const font = passage.font;
  const hasPalette = isInk && font.palette !== null;
  const plain = hasPalette ? 0 : page.valueOf(color);
  passage.rewind();
  while (passage.next(count)) {
    const glyph = passage.glyph;
    const isTinted = uses.textTags && passage.tint != 0 && isInk && !hasPalette;
    const value = isTinted ? page.valueOf(passage.marks!.colors[passage.tint - 1].color) : plain;
    const left = x + passage.glyphX;
    const top = y + passage.glyphY;
    let source = changetype<usize>(glyph) + 8;
    for (let stripX = left, right = left + <i32>glyph.width; stripX < right; stripX += 8) {
      for (let rowY = top, bottom = top + <i32>glyph.height; rowY < bottom; rowY++, source += 4) {
        for (let pixels = load<u32>(source), pixelX = stripX; pixels != 0; pixels >>>= 4, pixelX++) {
          if (pixels & 15) page.plot(pixelX, rowY, hasPalette ? page.valueOf(fontColor(font, pixels & 15)) : value);
        }
      }
    }
  }
}
