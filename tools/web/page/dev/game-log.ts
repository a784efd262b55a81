import type { LogLine } from "../../../mgba/mgba.ts";
import { byId, element } from "../dom.ts";

interface Entry {
  /** The row's class. */
  kind: LogLine["level"] | "crash" | "divider";
  text: string;
  frame?: number;
  count: number;
}

const LINES_KEPT = 1000;
const DRAW_MILLISECONDS = 30;

/** The game's log. A game may write hundreds of lines a frame, so they are drawn in batches. */
export class GameLog {
  private readonly list = byId("log");
  private waiting: Entry[] = [];
  private last: Entry | undefined;
  private lastRow: HTMLElement | undefined;
  private isFollowing = true;

  constructor() {
    const { list } = this;
    list.addEventListener("scroll", () => {
      this.isFollowing = list.scrollHeight - list.scrollTop - list.clientHeight < 8;
    });
    // It cannot scroll while its tab is hidden.
    new ResizeObserver(() => this.follow()).observe(list);
    byId("clear-log").addEventListener("click", () => {
      list.replaceChildren();
      this.waiting = [];
      this.last = this.lastRow = undefined;
    });
  }

  add(line: LogLine, frame: number, isCrash = false): void {
    this.push({ kind: isCrash ? "crash" : line.level, text: line.text, frame, count: 1 });
  }

  /** Parts one run of the game from the next. */
  divide(text: string): void {
    this.push({ kind: "divider", text, count: 1 });
  }

  private push(entry: Entry): void {
    const { last } = this;
    if (last?.kind === entry.kind && last.text === entry.text) {
      last.count++;
      if (this.waiting.length === 0 && this.lastRow) this.lastRow.dataset.count = String(last.count);
      return;
    }
    if (this.waiting.length === 0) setTimeout(() => this.draw(), DRAW_MILLISECONDS);
    this.last = entry;
    if (this.waiting.push(entry) > 2 * LINES_KEPT) this.waiting = this.waiting.slice(-LINES_KEPT);
  }

  private draw(): void {
    const rows = this.waiting.splice(0).slice(-LINES_KEPT).map(row);
    this.lastRow = rows.at(-1) ?? this.lastRow;
    this.list.append(...rows);
    for (let extra = this.list.childElementCount - LINES_KEPT; extra > 0; extra--)
      this.list.firstElementChild!.remove();
    this.follow();
  }

  private follow(): void {
    if (this.isFollowing) this.list.scrollTop = this.list.scrollHeight;
  }
}

/** The style sheet shows the frame and the count, which so stay out of copied text. */
function row({ kind, text, frame, count }: Entry): HTMLElement {
  const made = element("li", kind, text);
  if (frame !== undefined) made.dataset.frame = String(frame);
  if (count > 1) made.dataset.count = String(count);
  return made;
}
