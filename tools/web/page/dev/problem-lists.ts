import type { Overflow } from "../../../mgba/overflow.ts";
import { byId, element } from "../dom.ts";
import type { Problem, Status } from "./status.ts";

const MOST_SHOWN = 50;

/** Puts errors over the game, and warnings and notes beside it. */
export class ProblemLists {
  private readonly errors = byId("errors");
  private shown = "";
  private ofBuild: Problem[] = [];
  private ofRun: Problem[] = [];

  constructor() {
    addEventListener("keydown", ({ key }) => {
      if (key === "Escape" && this.errors.hasChildNodes()) this.errors.hidden = !this.errors.hidden;
    });
  }

  show({ builds, problems }: Status): void {
    // The status comes again at each step of a build, which must not undo scrolling or a selection.
    const latest = JSON.stringify([builds, problems]);
    if (latest === this.shown) return;
    this.shown = latest;
    const errors = problems.filter(({ severity }) => severity === "error");
    this.ofBuild = problems.filter(({ severity }) => severity !== "error");
    fill(this.errors, errors);
    this.showWarnings();
    if (errors.length > 0) this.errors.append(element("p", "hint", "Esc hides or shows this"));
  }

  /** It stays until the game starts again. */
  addOverflow(overflow: Overflow): void {
    if (this.ofRun.some(({ message }) => message === overflow.message)) return;
    this.ofRun.push({ severity: "warning", ...overflow });
    this.showWarnings();
  }

  beginRun(): void {
    if (this.ofRun.splice(0).length > 0) this.showWarnings();
  }

  private showWarnings(): void {
    fill(byId("warnings"), [...this.ofRun, ...this.ofBuild]);
  }
}

function fill(list: HTMLElement, problems: readonly Problem[]): void {
  list.hidden = problems.length === 0;
  list.replaceChildren(...problems.slice(0, MOST_SHOWN).map(card));
  const rest = problems.length - MOST_SHOWN;
  if (rest > 0) list.append(element("p", "problem", `The terminal has ${rest} more.`));
}

function card({ severity, message, place, frame, fix }: Problem): HTMLElement {
  const heading = element("h2", "", element("span", "severity", severity), " ", message.trimEnd());
  const made = element("article", `problem ${severity}`, heading);
  if (place) made.append(element("p", "place", place));
  if (frame) {
    const { line, before, marked, after } = frame;
    made.append(
      element("pre", "", element("span", "gutter", String(line)), before, element("mark", "", marked), after),
    );
  }
  if (fix) made.append(element("p", "fix", fix));
  return made;
}
