import type { Sound } from "../assets/sound";
import type { Sprite } from "../assets/sprite";
import { SCREEN_HEIGHT, SCREEN_WIDTH } from "../hardware/display";
import { Button, input } from "../input/input";
import { currentGroup } from "../language/runtime/task-groups";
import type { Fixed } from "../math/fixed";
import { screen } from "../screen";
import { drawOverLayer } from "../text/icons";
import { Pages, typeOneMore } from "../text/pages";
import { WHOLE_TEXT } from "../text/passage";
import {
  drawArrow,
  drawLine,
  drawPage,
  insetX,
  insetY,
  keepWithin,
  lineHeightOf,
  turnPage,
  play,
  widthOf,
} from "./drawing";
import { type Choice, type Chosen, pick } from "./menu";
import { MenuBox } from "./menu-box";
import { Box, isSkipping, scheduleOf, stepUntil, stopSkipping } from "./schedule";
import { type Theme, theme } from "./theme";
import { wait } from "./wait";

/** Who is talking. Any part may be left out. */
export interface Speaker {
  name?: string;
  portrait?: Sprite;
  /** Played again and again as the text is typed. */
  voice?: Sound;
}

const PORTRAIT_GAP = 6;
const PROMPT_WIDTH = 7;
const FRAMES_BETWEEN_BLIPS = 5;
/** When a press shows the rest of a page. All at once could miss a frame. */
const HURRIED_SPEED = 30;

/** A box that scripts speak in. The game's usual one is `dialogue`; make another for another place or pace. */
export class Dialogue {
  /** Its left edge. It is kept on the screen. */
  x: i32 = 0;
  /** Its top edge, likewise, so it starts at the bottom. */
  y: i32 = 160;
  width: i32 = 236;
  /** The lines of a page. A blank line in the text starts a new page too. */
  lines: i32 = 3;
  /** Characters typed in a frame. */
  speed: Fixed = 1;
  /** Above 0, a page turns by itself after being whole for this many frames. */
  autoAdvance: i32 = 0;
  theme: Theme = theme;

  /** Types a text page by page. A or B shows the rest of a page, and then turns it. */
  async say(text: string, speaker: Speaker = {}): Promise<void> {
    if (isSkipping(currentGroup())) return wait.frame();
    const speech = new Speech(this, text, speaker);
    await stepUntil(
      () => speech.step(false),
      () => {},
    );
    speech.close();
  }

  /** Like `say`, but the last page stays until the player has picked one of some choices, whose value it gives. */
  async ask<const C extends Choice>(text: string, choices: readonly C[], speaker: Speaker = {}): Promise<Chosen<C>> {
    stopSkipping(currentGroup());
    const speech = new Speech(this, text, speaker);
    await stepUntil(() => speech.step(true));
    const box = speech.frame.menuBeside();
    const value = await pick(box, choices);
    box.close();
    speech.close();
    return value as Chosen<C>;
  }

  /** Draws the box with a whole text in it, for this frame only, as for a menu's descriptions. */
  draw(text: string): void {
    new Frame(this, undefined).draw(text, WHOLE_TEXT);
  }
}

/** Where a dialogue's box and its text lie. */
class Frame {
  readonly theme: Theme;
  readonly x: i32;
  readonly y: i32;
  readonly width: i32;
  readonly height: i32;
  readonly textX: i32;
  readonly textWidth: i32;

  constructor(
    { theme, x, y, width, lines }: Dialogue,
    private readonly portrait: Sprite | undefined,
  ) {
    const picture = portrait?.frameAt(0);
    this.theme = theme;
    this.width = width;
    this.height = max(lines * lineHeightOf(theme), picture ? picture.height : 0) + 2 * insetY(theme);
    this.x = keepWithin(x, width, SCREEN_WIDTH);
    this.y = keepWithin(y, this.height, SCREEN_HEIGHT);
    this.textX = this.x + insetX(theme) + (picture ? picture.width + PORTRAIT_GAP : 0);
    this.textWidth = max(this.x + width - insetX(theme) - PROMPT_WIDTH - this.textX, 1);
  }

  /** A name or choices go on the side that has more room. */
  get hasRoomAbove(): boolean {
    return 2 * this.y + this.height >= SCREEN_HEIGHT;
  }

  menuBeside(): MenuBox {
    const box = new MenuBox(this.theme);
    box.isCancellable = false;
    box.wantedX = SCREEN_WIDTH;
    box.wantedY = this.y + this.height + 1;
    if (this.hasRoomAbove) box.floor = this.y + 1;
    return box;
  }

  draw(text: string, count: i32): void {
    const { theme, portrait, x, y, height } = this;
    screen.window(x, y, this.width, height, theme.window);
    if (portrait) drawOverLayer(portrait, x + insetX(theme), y + ((height - portrait.frameAt(0).height) >> 1));
    drawPage(theme, text, this.textX, y + insetY(theme), this.textWidth, count);
  }
}

/** One text, while it is being said. Its window, its first page and its first character each have a frame to themselves. */
class Speech extends Box {
  readonly frame: Frame;
  private readonly schedule = scheduleOf();
  private readonly pages: Pages;
  private readonly name: string;
  private readonly nameWidth: i32;
  private readonly voice: Sound | undefined;
  private hasBegun = false;
  /** Between two texts the name must not blink. */
  private readonly followsAnother = this.schedule.hasJustClosed;
  private typed: i32 = 0;
  /** The part of a character that has yet to be typed. */
  private owed: Fixed = 0;
  private isHurried = false;
  /** Frames for which the page has been typing, and then for which it has been whole. */
  private typingTime: i32 = 0;
  private restingTime: i32 = 0;

  constructor(
    private readonly dialogue: Dialogue,
    text: string,
    { name = "", portrait, voice }: Speaker,
  ) {
    super();
    const { theme } = dialogue;
    this.frame = new Frame(dialogue, portrait);
    this.pages = new Pages(text);
    this.name = name;
    this.nameWidth = widthOf(theme, name);
    this.voice = voice ?? theme.sounds.type;
    this.schedule.open(this);
  }

  close(): void {
    this.schedule.close(this);
  }

  /** Whether it is over. A question is as soon as its last page is whole. */
  step(isQuestion: boolean): boolean {
    const isPressed = input.justPressed(Button.A | Button.B) && this.schedule.front === this;
    const { page, isLast } = this.pages;
    if (this.typed < page.length) {
      this.isHurried ||= isPressed;
      this.type(page);
      return false;
    }
    if (this.hasBegun) {
      if (isLast && isQuestion) return true;
      if (++this.restingTime != this.dialogue.autoAdvance && !isPressed) return false;
      if (isPressed) play(this.frame.theme.sounds.choose);
      if (isLast) return true;
    }
    turnPage(this.frame.theme, this.pages, this.frame.textWidth, this.dialogue.lines);
    this.hasBegun = true;
    this.typed = this.typingTime = this.restingTime = 0;
    this.isHurried = false;
    return false;
  }

  draw(): void {
    const { frame, name, restingTime } = this;
    const { theme } = frame;
    frame.draw(this.typed > 0 ? this.pages.page : "", this.typed);
    const prompts = restingTime > 0 && (restingTime & 16) == 0 && this.dialogue.autoAdvance <= 0;
    drawArrow(
      theme,
      "▼",
      frame.x + frame.width - insetX(theme) - 5,
      frame.y + frame.height - insetY(theme) - 11,
      prompts,
    );
    if (name == "" || !(this.hasBegun || this.followsAnother)) return;
    const height = theme.text.font.lineHeight + 2 * theme.window.border;
    const y = frame.hasRoomAbove ? frame.y - height + 1 : frame.y + frame.height - 1;
    screen.window(frame.x, y, this.nameWidth + 2 * insetX(theme), height, theme.window);
    drawLine(theme, name, frame.x + insetX(theme), y + theme.window.border, theme.nameColor);
  }

  private type(text: string): void {
    const { speed } = this.dialogue;
    if (this.typingTime++ % FRAMES_BETWEEN_BLIPS == 0) play(this.voice);
    this.owed += this.isHurried || speed <= 0 || speed > HURRIED_SPEED ? HURRIED_SPEED : speed;
    for (; this.owed >= 1; this.owed -= 1) this.typed = typeOneMore(text, this.typed, this.frame.theme.text);
  }
}

/** The box at the bottom of the screen. */
export const dialogue: Dialogue = new Dialogue();
