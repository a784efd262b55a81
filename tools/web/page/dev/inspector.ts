import type { Snapshot } from "../../../mgba/mgba.ts";
import { keepChoice, readChoice } from "./choices.ts";
import { byId } from "../dom.ts";
import { PaletteViewer } from "./palette-viewer.ts";
import { SpriteViewer } from "./sprite-viewer.ts";
import { TileViewer } from "./tile-viewer.ts";

const REFRESH_MILLISECONDS = 100;

/** Runs the tabs beside the game. Only the viewer in sight is refreshed, so the log costs the game nothing. */
export function startInspector(readMemory: () => Snapshot | undefined): void {
  const viewers = new Map<string, { show(memory: Snapshot): void }>([
    ["tiles", new TileViewer()],
    ["palettes", new PaletteViewer()],
    ["sprites", new SpriteViewer()],
  ]);
  const tabs = [...document.querySelectorAll<HTMLElement>("[role=tab]")];
  const panelOf = (tab: HTMLElement): string => tab.getAttribute("aria-controls")!;
  let shown = "";

  function refresh(): void {
    const viewer = viewers.get(shown);
    const memory = viewer && !document.hidden ? readMemory() : undefined;
    if (memory) viewer?.show(memory);
  }

  function select(chosen: HTMLElement): void {
    shown = panelOf(chosen);
    keepChoice("tab", chosen === tabs[0] ? undefined : shown);
    for (const tab of tabs) {
      tab.ariaSelected = String(tab === chosen);
      byId(panelOf(tab)).hidden = tab !== chosen;
    }
    refresh();
  }

  for (const tab of tabs) tab.addEventListener("click", () => select(tab));
  select(tabs.find((tab) => panelOf(tab) === readChoice("tab")) ?? tabs[0]);
  setInterval(refresh, REFRESH_MILLISECONDS);
}
