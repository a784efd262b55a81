// A profile as plain data, and the sums over it. The report's page runs this file too, so it imports only what that page holds.
import type { Origin } from "../compiler/ir/ir.ts";
import { FRAME_CYCLES, type FrameTiming } from "../emulator/timing.ts";

export interface ProfiledFunction {
  /** One in brackets is no function of the source, such as `(DMA)`. */
  name: string;
  origin: Origin | "runtime" | "console";
  file?: string;
  line?: number;
  /** Where nearly all of its own code ran from. */
  memory?: "IWRAM" | "ROM" | "both";
}

/** A function as reached by one path of calls. A node comes after its parent, and a root's parent is -1. */
export interface CallNode {
  parent: number;
  function: number;
}

export interface ProfiledFrame extends FrameTiming {
  /** Pairs of a node and its own cycles, which add up to `busyCycles`. */
  spent: number[];
}

export interface Profile {
  functions: ProfiledFunction[];
  nodes: CallNode[];
  frames: ProfiledFrame[];
  /** The frames up to the first in which the game waited for VBlank. None, if nothing came after them. */
  startUpFrames: number;
  log: { frame: number; text: string }[];
  /** Each way in which pictures had more than the console can show: its warning, and how many did. */
  overflows: { warning: string; firstFrame: number; pictures: number }[];
}

/** What the report's page is given. */
export interface Report {
  title: string;
  profile: Profile;
  /** What ended the run early, as the terminal shows it. */
  errors: string[];
}

export interface FunctionCost extends ProfiledFunction {
  /** Its index in the profile's `functions`. */
  id: number;
  /** Cycles in its own lines. */
  self: number;
  /** Those and the cycles of all that it called. */
  total: number;
  /** The highest total in one frame. */
  worst: number;
}

export function frameRange(first: number, end: number): number[] {
  return Array.from({ length: end - first }, (_, index) => first + index);
}

/** The frames after start-up. */
export function playedFrames({ frames, startUpFrames }: Profile): number[] {
  return frameRange(startUpFrames, frames.length);
}

export function meanCycles({ frames }: Profile, chosen: readonly number[]): number {
  return chosen.reduce((sum, index) => sum + frames[index].busyCycles, 0) / chosen.length;
}

export function busiestFrame({ frames }: Profile, chosen: readonly number[]): number {
  return chosen.reduce((worst, index) => (frames[index].busyCycles > frames[worst].busyCycles ? index : worst));
}

/** The longest run of missed frames after start-up, as each of those is full. With none missed, the busiest frame. */
export function worstFrames(profile: Profile): number[] {
  const played = playedFrames(profile);
  let [start, longestStart, longestEnd] = [played[0], 0, 0];
  for (const index of played) {
    if (!profile.frames[index].missed) start = index + 1;
    else if (index + 1 - start > longestEnd - longestStart) [longestStart, longestEnd] = [start, index + 1];
  }
  return longestEnd > 0 ? frameRange(longestStart, longestEnd) : [busiestFrame(profile, played)];
}

/** Each node's cycles in the chosen frames, with those of all below it. */
export function nodeTotals({ nodes, frames }: Profile, chosen: readonly number[]): Float64Array {
  const totals = new Float64Array(nodes.length);
  for (const index of chosen) {
    const { spent } = frames[index];
    for (let at = 0; at < spent.length; at += 2) totals[spent[at]] += spent[at + 1];
  }
  for (let node = nodes.length - 1; node >= 0; node--) {
    if (nodes[node].parent >= 0) totals[nodes[node].parent] += totals[node];
  }
  return totals;
}

/** What each function took in the chosen frames together, the most cycles of its own first. */
export function functionCosts(profile: Profile, chosen: readonly number[]): FunctionCost[] {
  const { functions, nodes, frames } = profile;
  // A function that is on a path twice counts once.
  const outermost = nodes.flatMap((node, index) => {
    let above = node.parent;
    while (above >= 0 && nodes[above].function !== node.function) above = nodes[above].parent;
    return above < 0 ? [index] : [];
  });
  const costs = functions.map((source, id) => ({ ...source, id, self: 0, total: 0, worst: 0 }));
  for (const index of chosen) {
    const { spent } = frames[index];
    for (let at = 0; at < spent.length; at += 2) costs[nodes[spent[at]].function].self += spent[at + 1];
    const byNode = nodeTotals(profile, [index]);
    const inFrame = new Float64Array(functions.length);
    for (const node of outermost) inFrame[nodes[node].function] += byNode[node];
    for (const cost of costs) {
      cost.total += inFrame[cost.id];
      cost.worst = Math.max(cost.worst, inFrame[cost.id]);
    }
  }
  return costs.filter(({ total }) => total > 0).sort((a, b) => b.self - a.self || b.total - a.total);
}

/** The calls that lead to most of the cycles, for as long as one callee has a quarter of them. */
export function costliestPath(profile: Profile, chosen: readonly number[]): ProfiledFunction[] {
  const totals = nodeTotals(profile, chosen);
  const least = (meanCycles(profile, chosen) * chosen.length) / 4;
  const below = (parent: number): ProfiledFunction[] => {
    const children = profile.nodes.flatMap((node, index) =>
      node.parent === parent && totals[index] >= least ? index : [],
    );
    const costliest = children.sort((a, b) => totals[b] - totals[a]).at(0);
    return costliest === undefined ? [] : [profile.functions[profile.nodes[costliest].function], ...below(costliest)];
  };
  return below(-1);
}

export function whereIs({ file, line }: Pick<ProfiledFunction, "file" | "line">): string {
  return [file?.replace(/^cartwright\/assembly\//, "cartwright/"), line].filter(Boolean).join(":");
}

export function formatCycles(cycles: number): string {
  return Math.round(cycles).toLocaleString("en-US");
}

export function shareOfFrame(cycles: number): string {
  return `${((100 * cycles) / FRAME_CYCLES).toFixed(1)}%`;
}

/** `[3, 4, 5, 9]` is "3-5, 9". */
export function listRuns(numbers: readonly number[], most: number): string {
  const runs: number[][] = [];
  for (const number of numbers) {
    const last = runs.at(-1);
    if (last?.at(-1) === number - 1) last[1] = number;
    else runs.push([number]);
  }
  const shown = runs.slice(0, most).map((run) => run.join("-"));
  return [...shown, ...(runs.length > most ? ["..."] : [])].join(", ");
}
