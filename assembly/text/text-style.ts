import { Font } from "../assets/font";
import { Sprite } from "../assets/sprite";
import { uses } from "../graphics/features";
import { toConsoleColor } from "../graphics/palettes/color";
import { Priority } from "../graphics/priority";
import { Style } from "../graphics/style";
import { builtInFont } from "./built-in-font";
import { layOut } from "./passage";
import { Tag, withTag } from "./tags";

/** Where each line lies in a style's `width`. With no width, that puts its start, middle or end at the position. */
export enum Align {
  Left,
  Center,
  Right,
}

/** How text looks. Make styles once and keep them; their fields may change at any time. */
export class TextStyle {
  align: Align = Align.Left;
  /** Pixels at which lines wrap, or 0 for lines that end only at "\n". */
  width: i32 = 0;
  /** Pixels to add between lines. */
  lineSpacing: i32 = 0;
  /** Numbers get zeros in front, up to this many digits. At most 10. */
  digits: i32 = 1;
  /** @internal How its sprites are drawn, once it has been given a priority. */
  spriteStyle: Style | null = null;
  /** @internal */
  tags: Tag | null = null;
  private outlineColor: i32 = -1;
  private shadowColor: i32 = -1;

  constructor(
    /** 0xRRGGBB. A font with colours of its own keeps them. */
    public color: u32 = 0xffffff,
    public font: Font = builtInFont(),
  ) {}

  /** Which layers and sprites `screen.text` is in front of, as in a `Style`. */
  get priority(): Priority {
    const style = this.spriteStyle;
    return style ? style.priority : Priority.Middle;
  }

  set priority(value: Priority) {
    if (this.spriteStyle === null) this.spriteStyle = new Style();
    this.spriteStyle!.priority = value;
  }

  /** The 0xRRGGBB of a line one pixel wide round each glyph, or -1 for none. It does not count in the text's size. */
  get outline(): i32 {
    return uses.textTrim ? this.outlineColor : -1;
  }

  set outline(color: i32) {
    uses.textTrim = true;
    this.outlineColor = color;
  }

  /** The 0xRRGGBB of a shadow one pixel down and to the right, or -1 for none. */
  get shadow(): i32 {
    return uses.textTrim ? this.shadowColor : -1;
  }

  set shadow(color: i32) {
    uses.textTrim = true;
    this.shadowColor = color;
  }

  /** Gives a 0xRRGGBB to text between `<name>` and `</name>`. A font with colours of its own keeps them. */
  tagColor(name: string, color: u32): void {
    uses.textTags = true;
    this.tags = withTag(this.tags, name, null, toConsoleColor(color));
  }

  /** Shows a sprite wherever the text has `<name>`. */
  tagIcon(name: string, icon: Sprite): void {
    uses.textTags = uses.textIcons = true;
    this.tags = withTag(this.tags, name, icon, 0);
  }

  /** @internal */
  get hasTrim(): boolean {
    return uses.textTrim && (this.outlineColor & this.shadowColor) >= 0;
  }

  /** Pixels across the widest line of a string or a whole number. */
  widthOf<T>(content: T): i32 {
    return layOut(content, this).width;
  }

  /** Pixels from the top of the first line to the bottom of the last. */
  heightOf<T>(content: T): i32 {
    return layOut(content, this).height;
  }
}

export class Default {
  @lazy static readonly style: TextStyle = new TextStyle();
}
