import { byId, setText } from "../dom.ts";
import type { Status } from "./status.ts";

export interface Situation {
  status?: Status;
  isConnected: boolean;
  hasCrashed: boolean;
  runningDigest?: string;
}

/** Whether the ROM that is running is a quick one, whose optimised one is ready. */
export function isOptimisedWaiting({ status, runningDigest }: Situation): boolean {
  const { follows, digest } = status?.rom ?? {};
  return !!follows && follows === runningDigest && digest !== runningDigest;
}

/** Says in the page's header, and in its tab's title, what most needs saying. */
export function showHeadline(situation: Situation): void {
  const [state, text] = headline(situation);
  const name = situation.status?.project.name ?? "Cartwright";
  document.documentElement.dataset.state = state;
  document.title = state === "running" || state === "warned" ? name : `${text} · ${name}`;
  setText(byId("project"), name);
  setText(byId("status"), text);
  byId("run-optimised").hidden = !isOptimisedWaiting(situation);
}

function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

function headline(situation: Situation): [state: string, text: string] {
  const { status, isConnected, hasCrashed } = situation;
  if (!status || !isConnected) return ["offline", "Waiting for cartwright dev"];
  const { building, problems, rom } = status;
  if (building !== undefined) return ["building", `${building}…`];
  const errors = problems.filter(({ severity }) => severity === "error").length;
  if (errors > 0 || !rom) return ["failed", count(errors, "error")];
  if (hasCrashed) return ["crashed", "The game has crashed"];
  const kind = rom.isQuick || isOptimisedWaiting(situation) ? "Quick ROM" : "Optimised ROM";
  const built = `Built in ${rom.seconds.toFixed(1)} s · ${(rom.size / 1024).toFixed(1)} KiB · ${kind}`;
  const warnings = problems.filter(({ severity }) => severity === "warning").length;
  return warnings > 0 ? ["warned", `${count(warnings, "warning")} · ${built}`] : ["running", built];
}
