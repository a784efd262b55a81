import { Align, TextStyle, WindowStyle, theme } from "cartwright";
import { sounds, sprites } from "./assets";

const GOLD = 0xf8d860;

theme.window = WindowStyle.fromArt(sprites.frame);
theme.cursor = sprites.cursor.idle;
theme.sounds = {
  type: sounds.blip,
  move: sounds.move,
  choose: sounds.choose,
  cancel: sounds.cancel,
  refuse: sounds.refuse,
};
theme.text.tagColor("key", GOLD);
theme.text.tagColor("good", 0x88f0a0);
for (const [name, icon] of Object.entries(sprites.icons)) theme.text.tagIcon(name, icon);

function textStyle(color: u32, align = Align.Left): TextStyle {
  const style = new TextStyle(color);
  style.align = align;
  return style;
}

export const styles = {
  heading: textStyle(GOLD),
  hurt: textStyle(0xf87868),
  number: textStyle(0xffffff, Align.Right),
  spirit: textStyle(0x88c8f8, Align.Right),
};
