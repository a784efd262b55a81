import {
  type FunctionCost,
  type Profile,
  formatCycles,
  functionCosts,
  playedFrames,
  shareOfFrame,
  whereIs,
} from "../profile.ts";
import { byId, element } from "../../web/page/dom.ts";

const MOST_ROWS = 300;

/** Cycles in a mean frame of those chosen. `extra` is how far `total` is above that of a mean frame that was on time. */
type Row = FunctionCost & { extra: number };
type Column = "self" | "total" | "worst" | "extra";

/** The functions of the chosen frames, which can be sorted and filtered. A click on one marks it. */
export class FunctionTable {
  private readonly usual: Map<number, number>;
  private readonly filter = byId<HTMLInputElement>("filter");
  private readonly onlyGame = byId<HTMLInputElement>("only-game");
  private readonly headings = [...document.querySelectorAll<HTMLElement>("th[data-column]")];
  private rows: Row[] = [];
  private column: Column = "total";
  private marked?: number;

  constructor(
    private readonly profile: Profile,
    private readonly onMark: (id: number | undefined) => void,
  ) {
    const onTime = playedFrames(profile).filter((index) => !profile.frames[index].missed);
    this.usual = new Map(functionCosts(profile, onTime).map(({ id, total }) => [id, total / onTime.length]));
    this.filter.oninput = this.onlyGame.onchange = (): void => this.draw();
    for (const heading of this.headings) {
      heading.onclick = (): void => {
        this.column = heading.dataset.column as Column;
        this.draw();
      };
    }
  }

  show(frames: readonly number[]): void {
    this.rows = functionCosts(this.profile, frames).map((cost) => {
      const [self, total] = [cost.self / frames.length, cost.total / frames.length];
      return { ...cost, self, total, extra: total - (this.usual.get(cost.id) ?? 0) };
    });
    this.draw();
  }

  private draw(): void {
    const { column } = this;
    for (const heading of this.headings) heading.ariaSort = heading.dataset.column === column ? "descending" : "none";
    const wanted = this.filter.value.toLowerCase();
    const rows = this.rows
      .filter(({ origin }) => origin === "game" || !this.onlyGame.checked)
      .filter((row) => `${row.name} ${whereIs(row)}`.toLowerCase().includes(wanted))
      .toSorted((a, b) => b[column] - a[column]);
    const most = Math.max(1, ...rows.map(({ self }) => self));
    byId("functions").replaceChildren(...rows.slice(0, MOST_ROWS).map((row) => this.line(row, most)));
    byId("more").textContent = rows.length > MOST_ROWS ? `${rows.length - MOST_ROWS} more: use the filter.` : "";
  }

  private line(row: Row, mostSelf: number): HTMLElement {
    const bar = element("div", `bar ${row.origin}`);
    bar.style.width = `${(100 * row.self) / mostSelf}%`;
    const extra = Math.round(row.extra);
    const line = element(
      "tr",
      row.id === this.marked ? "marked" : "",
      element("td", "name", element("i", row.origin), row.name),
      element("td", "number", formatCycles(row.self)),
      element("td", "share", bar),
      element("td", "number", formatCycles(row.total)),
      element("td", "number faint", shareOfFrame(row.total)),
      element("td", "number", formatCycles(row.worst)),
      element(
        "td",
        extra > 0 ? "number" : "number faint",
        extra === 0 ? "" : `${extra > 0 ? "+" : ""}${formatCycles(extra)}`,
      ),
      element("td", "faint", row.memory ?? ""),
      element("td", "faint", whereIs(row)),
    );
    line.onclick = (): void => {
      this.marked = this.marked === row.id ? undefined : row.id;
      this.onMark(this.marked);
      this.draw();
    };
    return line;
  }
}
