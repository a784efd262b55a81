// What dialogue and menus share in drawing themselves.
import type { Sound } from "../assets/sound";
import { audio } from "../audio/audio";
import { screen } from "../screen";
import { builtInFont } from "../text/built-in-font";
import type { Pages } from "../text/pages";
import { WHOLE_TEXT } from "../text/passage";
import { Align, TextStyle } from "../text/text-style";
import type { Theme } from "./theme";

/** Pixels between a window and the edge of the screen. */
const MARGIN = 2;

/** A game's own font may have no arrows. */
const arrows = new TextStyle(0xffffff, builtInFont());

/** The nearest start at which a length is on the screen. One that is too long keeps its start in sight. */
export function keepWithin(start: i32, length: i32, screenLength: i32): i32 {
  return max(min(start, screenLength - MARGIN - length), min(MARGIN, max((screenLength - length) >> 1, 0)));
}

export function lineHeightOf({ text }: Theme): i32 {
  return text.font.lineHeight + text.lineSpacing;
}

/** Pixels from a window's left edge to its text. */
export function insetX(theme: Theme): i32 {
  return theme.window.border + 3;
}

export function insetY(theme: Theme): i32 {
  return theme.window.border + 1;
}

/** The game may use the theme's style too, so it is left as it was. */
function inStyle<T>({ text }: Theme, color: u32, width: i32, align: Align, use: (style: TextStyle) => T): T {
  const { color: ownColor, width: ownWidth, align: ownAlign } = text;
  text.color = color;
  text.width = width;
  text.align = align;
  const result = use(text);
  text.color = ownColor;
  text.width = ownWidth;
  text.align = ownAlign;
  return result;
}

export function widthOf(theme: Theme, text: string): i32 {
  return text == "" ? 0 : inStyle(theme, 0, 0, Align.Left, (style) => style.widthOf(text));
}

export function turnPage(theme: Theme, pages: Pages, width: i32, lines: i32): void {
  inStyle(theme, 0, width, Align.Left, (style) => pages.turn(style, lines));
}

export function drawLine(theme: Theme, text: string, x: i32, y: i32, color: u32, align: Align = Align.Left): void {
  inStyle(theme, color, 0, align, (style) => screen.textOnLayer(text, x, y, style));
}

export function drawPage(theme: Theme, text: string, x: i32, y: i32, width: i32, count: i32): void {
  inStyle(theme, theme.text.color, width, Align.Left, (style) => screen.textOnLayer(text, x, y, style, count));
}

/** One that is hidden is drawn with no characters, so that the layer finds all later text where it was. */
export function drawArrow(theme: Theme, arrow: string, x: i32, y: i32, isShown: boolean): void {
  arrows.color = theme.text.color;
  screen.textOnLayer(arrow, x, y, arrows, isShown ? WHOLE_TEXT : 0);
}

export function play(sound: Sound | undefined): void {
  if (sound) audio.play(sound);
}
