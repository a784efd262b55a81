// Finds each call the label that it had in the picture before, so that text which has not changed is not painted again.

import { Font } from "../assets/font";
import { uses } from "../graphics/features";
import { pictureNumber } from "../graphics/picture-count";
import { drawIcons } from "./icons";
import { Label } from "./label";
import { TextColors, TextPalette, fontColor, fontColorCount } from "./text-colors";
import { TextStyle } from "./text-style";
import { SAME_VALUES } from "./tile-painter";

/** The colours of a font that has its own. */
class FontPalette extends TextPalette {
  constructor(
    readonly font: Font,
    readonly next: FontPalette | null,
  ) {
    super();
    for (let value = 1; value < 16; value++) this.setColor(value, fontColor(font, value));
    const used = (2 << fontColorCount(font)) - 2;
    this.usedBits[0] = <u16>used;
  }
}

/**
 * Whether a label has this text painted already, and is free to show it.
 * @inline
 */
function shows(label: Label, text: string | null, value: i64, style: TextStyle, ink: u64, trim: i32): boolean {
  if (label.picture == pictureNumber || label.ink != ink || (uses.textTrim && label.trim != trim)) return false;
  return label.passage.matches(text, value, style);
}

class Labels {
  /** Being lazy, it adds nothing to the build of a game without text. */
  @lazy static shared: Labels | null = null;

  private readonly colors: TextColors = new TextColors();
  private readonly labels: Label[] = [];
  private fontPalettes: FontPalette | null = null;
  /** Games draw in much the same order each time, so the likeliest is the one that last followed the latest. */
  private latest: Label | null = null;
  private likeliest: Label | null = null;

  draw(text: string | null, value: i64, x: i32, y: i32, style: TextStyle, count: i32): i32 {
    // A font's own bank may have no room for an outline.
    const hasOwnBank = style.font.palette !== null && !style.hasTrim;
    const ink = hasOwnBank ? SAME_VALUES : this.colors.inkOf(style);
    const trim = style.hasTrim ? this.colors.trimOf(style) : 0;
    let label = changetype<Label>(this.likeliest);
    if (changetype<usize>(label) == 0 || !shows(label, text, value, style, ink, trim)) {
      label = this.labelFor(text, value, x, y, style, ink, trim, hasOwnBank);
    }
    const before = this.latest;
    if (before !== null) before.follower = label;
    this.latest = label;
    this.likeliest = label.follower;
    label.picture = pictureNumber;
    const hasTags = uses.textTags && label.passage.hasTags;
    if (hasTags && this.colors.tint(label.passage)) label.rubOut();
    label.draw(x, y, count, uses.styles ? style.spriteStyle : null);
    if (uses.textIcons && hasTags) drawIcons(label.passage, x, y, count, false, style.spriteStyle);
    return label.passage.width;
  }

  /** @usual */
  private labelFor(
    text: string | null,
    value: i64,
    x: i32,
    y: i32,
    style: TextStyle,
    ink: u64,
    trim: i32,
    hasOwnBank: boolean,
  ): Label {
    const labels = this.labels;
    for (let index = 0; index < labels.length; index++) {
      if (shows(unchecked(labels[index]), text, value, style, ink, trim)) return unchecked(labels[index]);
    }
    const label = this.spare(hasOwnBank ? this.paletteOf(style.font) : this.colors, x, y);
    label.set(text, value, style, ink, trim);
    return label;
  }

  /** The label that was here in the last picture, or else one that it did not have: a later call may want the others. */
  private spare(palette: TextPalette, x: i32, y: i32): Label {
    const picture = pictureNumber;
    let idle: Label | null = null;
    for (let index = 0; index < this.labels.length; index++) {
      const label = unchecked(this.labels[index]);
      if (label.picture == picture || label.palette !== palette) continue;
      if (label.x == x && label.y == y) return label;
      if (label.picture < picture - 1) idle = label;
    }
    return idle ? idle : this.add(palette);
  }

  /** @rom */
  private add(palette: TextPalette): Label {
    const label = new Label(palette);
    this.labels.push(label);
    return label;
  }

  private paletteOf(font: Font): TextPalette {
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
