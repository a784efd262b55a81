// Finds each call the label that it had in the picture before, so that text which has not changed is not painted again.

import { Font } from "../assets/font";
import { toConsoleColor } from "../graphics/palettes/color";
import { OwnPalette } from "../graphics/palettes/own-palette";
import { usesStyles } from "../graphics/switches";
import { Label } from "./label";
import { TextColors, fontColor } from "./text-colors";
import { TextStyle } from "./text-style";
import { SAME_VALUES } from "./tile-painter";

/** The colours of a font that has its own. */
class FontPalette extends OwnPalette {
  constructor(
    readonly font: Font,
    readonly next: FontPalette | null,
  ) {
    super();
    for (let value = 1; value < 16; value++) this.setColor(value, fontColor(font, value));
  }

  /** They never change, so the copy made when they are given a bank is enough. */
  writeSettings(): void {}
}

class Labels {
  /** Being lazy, it adds nothing to the build of a game without text. */
  @lazy static shared: Labels | null = null;

  private readonly colors: TextColors = new TextColors();
  private readonly labels: Label[] = [];
  private fontPalettes: FontPalette | null = null;
  /** Games draw in much the same order each time, so a search starts after the label found last. */
  private likeliest: i32 = 0;

  draw(text: string | null, value: i64, x: i32, y: i32, style: TextStyle, count: i32): i32 {
    const colors = this.colors;
    colors.queueUpload();
    const hasPalette = style.font.palette !== null;
    const ink = hasPalette ? SAME_VALUES : <u64>colors.valueOf(toConsoleColor(style.color));
    let label = this.unchanged(text, value, style, ink);
    if (label === null) {
      label = this.spare(hasPalette ? this.paletteOf(style.font) : colors, x, y);
      label.set(text, value, style, ink);
    }
    label.picture = colors.picture;
    label.draw(x, y, count, usesStyles ? style.spriteStyle : null);
    return label.passage.width;
  }

  private unchanged(text: string | null, value: i64, style: TextStyle, ink: u64): Label | null {
    const labels = this.labels;
    for (let left = labels.length, index = this.likeliest; left > 0; left--, index++) {
      if (index >= labels.length) index = 0;
      const label = unchecked(labels[index]);
      if (label.picture == this.colors.picture || label.ink != ink || !label.passage.matches(text, value, style))
        continue;
      this.likeliest = index + 1;
      return label;
    }
    return null;
  }

  /** The label that was here in the last picture, or else one that it did not have: a later call may want the others. */
  private spare(palette: OwnPalette, x: i32, y: i32): Label {
    const picture = this.colors.picture;
    let idle: Label | null = null;
    for (let index = 0; index < this.labels.length; index++) {
      const label = unchecked(this.labels[index]);
      if (label.picture == picture || label.palette !== palette) continue;
      if (label.x == x && label.y == y) return label;
      if (label.picture < picture - 1) idle = label;
    }
    if (idle !== null) return idle;
    const label = new Label(palette);
    this.labels.push(label);
    return label;
  }

  private paletteOf(font: Font): OwnPalette {
    let palette = this.fontPalettes;
    while (palette !== null && palette.font !== font) palette = palette.next;
    if (palette === null) this.fontPalettes = palette = new FontPalette(font, this.fontPalettes);
    return palette;
  }
}

/** Draws `text`, or `value` if that is null, and returns its width. */
export function drawSpriteText(text: string | null, value: i64, x: i32, y: i32, style: TextStyle, count: i32): i32 {
  if (Labels.shared === null) Labels.shared = new Labels();
  return changetype<Labels>(Labels.shared).draw(text, value, x, y, style, count);
}
