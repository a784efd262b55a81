// One open menu: where its items lie, its cursor, and what the buttons do.
import { SCREEN_HEIGHT, SCREEN_WIDTH } from "../hardware/display";
import { Button, input } from "../input/input";
import { screen } from "../screen";
import { drawOverLayer } from "../text/icons";
import { Align } from "../text/text-style";
import { drawArrow, drawLine, insetX, insetY, keepWithin, lineHeightOf, play, widthOf } from "./drawing";
import { Box, scheduleOf, stepUntil, stopSkipping } from "./schedule";
import type { Theme } from "./theme";

const CANCELLED = -1;
const ARROW_WIDTH = 7;
const DETAIL_GAP = 10;
const COLUMN_GAP = 4;
/** Text is slow to measure and slower to paint, so a long menu that opens or scrolls takes a few frames over it. */
const MEASURED_IN_A_FRAME = 120;
const PAINTED_IN_A_FRAME = 28;

/** An item, as far as it is shown. */
export class Entry {
  constructor(
    readonly label: string,
    readonly detail: string,
    readonly isDisabled: boolean,
  ) {}
}

const NO_ENTRY = new Entry("", "", false);

export class MenuBox extends Box {
  /** Where its top-left corner is wanted. Null is the middle of the screen. */
  wantedX: i32 | null = null;
  wantedY: i32 | null = null;
  /** If it would reach below this line, it moves up. */
  floor: i32 = SCREEN_HEIGHT;
  /** 0 fits the items. */
  wantedWidth: i32 = 0;
  wantedRows: i32 = 0;
  columns: i32 = 1;
  title = "";
  isCancellable = true;
  index: i32 = 0;
  /** Draws what goes with the item under the cursor. */
  drawExtras: ((index: i32) => void) | null = null;

  private entries: Entry[] = [];
  /** What each place in the window shows, which may be a frame or two behind. */
  private readonly shown: Entry[] = [];
  private x: i32 = 0;
  private y: i32 = 0;
  private width: i32 = 0;
  private height: i32 = 0;
  private rows: i32 = 0;
  private firstRow: i32 = 0;
  private cellWidth: i32 = 0;
  private hasDetails = false;
  /** Its window has the first frame to itself, and the extras wait for its text. */
  private isNew = true;
  private hasSettled = false;
  private readonly schedule = scheduleOf();

  constructor(readonly theme: Theme) {
    super();
  }

  /** Shows these items, in place of any that it has. */
  async show(entries: Entry[]): Promise<void> {
    if (!this.isCancellable && entries.every(({ isDisabled }) => isDisabled)) {
      throw new RangeError("A menu that cannot be cancelled needs an item that can be chosen");
    }
    stopSkipping(this.group);
    let widest = 0;
    let characters = 0;
    for (const { label, detail } of this.wantedWidth > 0 ? [] : entries) {
      if (characters > MEASURED_IN_A_FRAME) {
        await this.schedule.nextFrame();
        characters = 0;
      }
      characters += label.length + detail.length;
      widest = max(widest, widthOf(this.theme, label) + (detail == "" ? 0 : DETAIL_GAP + widthOf(this.theme, detail)));
    }
    if (this.rows == 0) this.schedule.open(this);
    this.entries = entries;
    this.hasDetails ||= entries.some(({ detail }) => detail != "");
    this.layOut(widest);
    this.moveTo(max(min(this.index, entries.length - 1), 0));
  }

  close(): void {
    this.schedule.close(this);
  }

  /** The index of the next item that the player chooses, or -1 for B. */
  async choose(): Promise<i32> {
    await stepUntil(() => this.schedule.front === this && this.step());
    stopSkipping(this.group);
    return input.justPressed(Button.A) && this.canChoose ? this.index : CANCELLED;
  }

  /** A menu to open beside the item under the cursor. */
  submenu(): MenuBox {
    const box = new MenuBox(this.theme);
    box.wantedX = this.cursorX + this.cellWidth;
    box.wantedY = this.cursorY - insetY(this.theme);
    box.floor = this.floor;
    return box;
  }

  draw(): void {
    const { theme, columns, shown, x, y } = this;
    screen.window(x, y, this.width, this.height, theme.window);
    if (this.isNew) {
      this.isNew = false;
      return;
    }
    if (this.title != "") drawLine(theme, this.title, x + insetX(theme), y + insetY(theme), theme.nameColor);
    const isBehind = this.catchUp();
    const left = x + insetX(theme) + this.cursorWidth;
    const detailX = this.cellWidth - this.cursorWidth - COLUMN_GAP;
    const lineHeight = lineHeightOf(theme);
    for (let place = 0, top = this.top; place < shown.length; top += lineHeight) {
      for (let column = 0; column < columns && place < shown.length; column++) {
        const { label, detail, isDisabled } = shown[place++];
        const color = isDisabled ? theme.disabledColor : theme.text.color;
        const start = left + column * this.cellWidth;
        drawLine(theme, label, start, top, color);
        if (this.hasDetails) drawLine(theme, detail, start + detailX, top, color, Align.Right);
      }
    }
    if (this.rows < this.allRows) {
      const arrowX = x + this.width - insetX(theme) - 4;
      drawArrow(theme, "↑", arrowX, this.top, this.firstRow > 0);
      drawArrow(theme, "↓", arrowX, this.top + (this.rows - 1) * lineHeight, this.firstRow + this.rows < this.allRows);
    }
    if (this.entries.length > 0) this.drawCursor();
    // Last, because the layer paints again all that follows a call which comes or goes.
    this.hasSettled ||= !isBehind;
    if (this.hasSettled && this.index < this.entries.length) this.drawExtras?.(this.index);
  }

  private get allRows(): i32 {
    return (this.entries.length + this.columns - 1) / this.columns;
  }

  private get canChoose(): boolean {
    return this.index < this.entries.length && !this.entries[this.index].isDisabled;
  }

  private get cursorWidth(): i32 {
    const { cursor } = this.theme;
    return cursor ? cursor.frameAt(0).width + 2 : ARROW_WIDTH;
  }

  /** Where the first row starts. */
  private get top(): i32 {
    return this.y + insetY(this.theme) + (this.title == "" ? 0 : lineHeightOf(this.theme));
  }

  private get cursorX(): i32 {
    return this.x + insetX(this.theme) + (this.index % this.columns) * this.cellWidth;
  }

  private get cursorY(): i32 {
    return this.top + (this.index / this.columns - this.firstRow) * lineHeightOf(this.theme);
  }

  private layOut(widest: i32): void {
    const { theme, columns } = this;
    const lineHeight = lineHeightOf(theme);
    const frameHeight = 2 * insetY(theme) + (this.title == "" ? 0 : lineHeight);
    const mostRows = (this.floor - 4 - frameHeight) / lineHeight;
    this.rows = max(min(this.wantedRows > 0 ? this.wantedRows : this.allRows, mostRows), 1);
    this.height = frameHeight + this.rows * lineHeight;
    const frameWidth = 2 * insetX(theme) + (this.rows < this.allRows ? ARROW_WIDTH : 0) - COLUMN_GAP;
    const needed = max((this.cursorWidth + widest + COLUMN_GAP) * columns, widthOf(theme, this.title) + COLUMN_GAP);
    this.width = min(this.wantedWidth > 0 ? this.wantedWidth : frameWidth + needed, SCREEN_WIDTH);
    this.cellWidth = (this.width - frameWidth) / columns;
    this.x = keepWithin(this.wantedX ?? (SCREEN_WIDTH - this.width) / 2, this.width, SCREEN_WIDTH);
    this.y = keepWithin(this.wantedY ?? (SCREEN_HEIGHT - this.height) / 2, this.height, this.floor);
    while (this.shown.length > this.rows * columns) this.shown.pop();
  }

  /** Whether the player is done with it. */
  private step(): boolean {
    const { sounds } = this.theme;
    if (input.justPressed(Button.A)) {
      play(this.canChoose ? sounds.choose : sounds.refuse);
      return this.canChoose;
    }
    if (input.justPressed(Button.B) && this.isCancellable) {
      play(sounds.cancel);
      return true;
    }
    const next =
      this.entries.length > 0 && input.held(Button.Up | Button.Down | Button.Left | Button.Right)
        ? this.nextIndex()
        : this.index;
    if (next == this.index) return false;
    play(sounds.move);
    this.moveTo(next);
    return false;
  }

  /** A press goes round from one end to the other, but a button that is held stops there. */
  private nextIndex(): i32 {
    const { index, columns, allRows } = this;
    const last = this.entries.length - 1;
    const down = i32(input.repeated(Button.Down)) - i32(input.repeated(Button.Up));
    const across = i32(input.repeated(Button.Right)) - i32(input.repeated(Button.Left));
    const wraps = input.justPressed(Button.Up | Button.Down | Button.Left | Button.Right);
    const moved = (at: i32, by: i32, count: i32): i32 =>
      wraps ? (at + by + count) % count : max(min(at + by, count - 1), 0);
    const row = index / columns;
    const column = index % columns;
    if (down != 0) return min(moved(row, down, allRows) * columns + column, last);
    if (columns > 1) return row * columns + moved(column, across, min(columns, last + 1 - row * columns));
    return this.rows < allRows ? max(min(index + across * this.rows, last), 0) : index;
  }

  private moveTo(index: i32): void {
    const row = index / this.columns;
    this.index = index;
    this.firstRow = Math.max(Math.min(this.firstRow, row, this.allRows - this.rows), row - this.rows + 1, 0);
  }

  /** Says whether it has changed any. */
  private catchUp(): boolean {
    const { shown, entries } = this;
    let characters = 0;
    for (let place = 0; place < this.rows * this.columns && characters < PAINTED_IN_A_FRAME; place++) {
      const entry = entries[this.firstRow * this.columns + place] ?? NO_ENTRY;
      if (place == shown.length) shown.push(entry);
      else if (entry === shown[place]) continue;
      else shown[place] = entry;
      characters += entry.label.length + entry.detail.length;
    }
    return characters > 0;
  }

  private drawCursor(): void {
    const { theme, cursorX, cursorY } = this;
    const { cursor } = theme;
    const { lineHeight } = theme.text.font;
    if (cursor) drawOverLayer(cursor, cursorX, cursorY + ((lineHeight - cursor.frameAt(0).height + 1) >> 1));
    else drawArrow(theme, "▶", cursorX + 1, cursorY + ((lineHeight - 12) >> 1), true);
  }
}
