import type { Sound } from "../assets/sound";
import type { Sprite } from "../assets/sprite";
import { TextStyle } from "../text/text-style";
import { WindowStyle } from "../text/window-style";

/** The sounds of dialogue and menus. Any may be left out. */
export interface ThemeSounds {
  /** As text is typed, unless the speaker has a `voice`. */
  type?: Sound;
  move?: Sound;
  /** An item is chosen, or a page turned. */
  choose?: Sound;
  cancel?: Sound;
  /** A is pressed on a disabled item. */
  refuse?: Sound;
}

/** How dialogue and menus look and sound. */
export class Theme {
  window: WindowStyle = new WindowStyle();
  /** Its font, colour, outline, shadow, line spacing and tags are used. */
  text: TextStyle = new TextStyle();
  /** The 0xRRGGBB of a speaker's name and a menu's title. */
  nameColor: u32 = 0xf8d860;
  disabledColor: u32 = 0x8890a8;
  /** What points at a menu's item, in place of a triangle. */
  cursor: Sprite | null = null;
  sounds: ThemeSounds = {};
}

/** The theme of all dialogue and menus that are given no other. */
export const theme: Theme = new Theme();
