import { type Timing, timingOf } from "../profile/figures.ts";
import type { ProfiledGame } from "../profile/profile-game.ts";
import {
  type FunctionCost,
  costliestPath,
  formatCycles,
  functionCosts,
  listRuns,
  playedFrames,
  shareOfFrame,
  whereIs,
} from "../profile/profile.ts";
import { formatTable } from "./table.ts";
import { formatCount, formatPath } from "./terminal.ts";

const TOP_FUNCTIONS = 10;
const TOP_IN_SLOW_FRAMES = 5;

function functionLines(costs: readonly FunctionCost[], frames: readonly number[], count: number): string[] {
  const row = (cost: FunctionCost): string[] => [
    ...[cost.self / frames.length, cost.total / frames.length, cost.worst].map(formatCycles),
    cost.memory ?? "",
    cost.name,
    whereIs(cost),
  ];
  const rows = costs.slice(0, count).map(row);
  return formatTable([["Self", "Total", "Worst", "From", "Function", ""], ...rows], 3);
}

function describeRecording(file: string, before: Timing, after: Timing): string[] {
  const change = (from: number, to: number): string => `${formatCycles(from)} -> ${formatCycles(to)}`;
  return [
    `Recorded ${formatPath(file)}, which builds now use.`,
    `  Mean frame     ${change(before.meanCycles, after.meanCycles)} cycles`,
    `  Missed frames  ${change(before.missedFrames.length, after.missedFrames.length)}`,
    (after.missedFrames.length - before.missedFrames.length || after.meanCycles - before.meanCycles) < 0
      ? "Commit it with the game."
      : "It gains nothing in this play, so you may as well delete it.",
    "",
  ];
}

/** The lines that `profile` prints. */
export function summariseProfile({ profile, recorded }: ProfiledGame): string[] {
  const timing = timingOf(profile);
  const { meanCycles: mean, worstCycles: worst, missedFrames: missed } = timing;
  const played = playedFrames(profile);
  const costs = functionCosts(profile, played);
  const own = costs.filter(({ origin }) => origin === "game").sort((a, b) => b.total - a.total);
  const slow = missed.length > 0 ? missed : [timing.worstFrame];
  const route = costliestPath(profile, slow).map(({ name }) => name);
  const cost = (cycles: number): string =>
    `${formatCycles(cycles).padStart(7)} cycles, ${shareOfFrame(cycles)} of a frame`;
  const frames = (count: number): string => formatCount(count, "frame");
  return [
    `Profiled ${frames(played.length)}${profile.startUpFrames > 0 ? `, after ${profile.startUpFrames} of start-up` : ""}.`,
    `  Mean    ${cost(mean)}`,
    timing.longestStall > 0
      ? `  Worst   a stall of ${frames(timing.longestStall)}, from frame ${timing.worstFrame}`
      : `  Worst   ${cost(worst)} (frame ${timing.worstFrame})`,
    `  Missed  ${missed.length > 0 ? `${frames(missed.length)}: ${listRuns(missed, 10)}` : "none"}`,
    ...profile.overflows.map(
      ({ warning, firstFrame, pictures }) =>
        `  Busy    ${formatCount(pictures, "picture")}, from frame ${firstFrame}: ${warning}`,
    ),
    "",
    "Your functions, by total cycles in a mean frame:",
    ...functionLines(own, played, TOP_FUNCTIONS),
    "",
    "All functions, by their own cycles:",
    ...functionLines(costs, played, TOP_FUNCTIONS),
    "",
    missed.length > 0 ? "In a mean missed frame:" : "In the worst frame:",
    ...functionLines(functionCosts(profile, slow), slow, TOP_IN_SLOW_FRAMES),
    ...formatTable([["Mostly under", route.join(" > ")]], 0),
    "",
    ...(recorded ? describeRecording(recorded.path, timingOf(recorded.unguided), timing) : []),
  ];
}
