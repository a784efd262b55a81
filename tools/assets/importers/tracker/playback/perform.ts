import { fail, type Diagnostic } from "../../../../diagnostics/diagnostic.ts";
import { clamp } from "../../../models/clamp.ts";
import { trackerLimits } from "../limits.ts";
import type { Module } from "../module.ts";
import { Channel } from "./channel.ts";
import { applyEffects, soundChannel, type Part } from "./effects.ts";
import type { Stage } from "./note.ts";
import { protrackerActions } from "./protracker-effects.ts";
import { Route } from "./route.ts";
import { screamTrackerActions } from "./scream-tracker-effects.ts";
import { describePlace, type Place, type Take } from "./take.ts";

/** A module as it sounds: played until it comes round, at `loopTick`, and then until it comes round again. */
export interface Performance {
  tickSeconds: number[];
  loopTick: number;
  /** When the row at `loopTick` was first played. */
  restartTick: number;
  /** Each row that is played, with its number in its pattern. */
  rows: { tick: number; row: number }[];
  /** In order of their starts. */
  takes: Take[];
}

export function perform(module: Module, file: string, report: (diagnostic: Diagnostic) => void): Performance {
  if (!module.orders.some((pattern) => pattern >= 0)) {
    fail("The module's order list is empty.", { location: { file }, fix: "Add a pattern to the order list." });
  }
  const unsupported = new Map<string, Set<string>>();
  const stage: Stage = {
    module,
    tick: 0,
    speed: module.speed || 6,
    tempo: clamp(module.tempo || 125, 32, 1000),
    globalVolume: module.globalVolume,
    takes: [],
    reportUnsupported: (name, place) =>
      void unsupported.set(name, (unsupported.get(name) ?? new Set<string>()).add(describePlace(place))),
  };
  const channels = module.channels.map((settings) => new Channel(stage, settings));
  const route = new Route(module);
  const tickSeconds: number[] = [];
  const rows: Performance["rows"] = [];
  let noteTicks = 0;

  const playRow = (lastTick: number): void => {
    const place = { pattern: route.patternNumber, row: route.row };
    rows.push({ tick: stage.tick, row: route.row });
    const parts = readRow(route, channels, stage);
    const { repeats, extraTicks } = applyTiming(parts, stage);
    for (let round = 0; round <= repeats; round++) {
      for (let tick = 0; tick < stage.speed + extraTicks; tick++) {
        const moment = { tick, isRepeat: round > 0 };
        parts.forEach((part, index) => part && applyEffects(channels[index], part, moment));
        channels.forEach((channel, index) => {
          if (!channel.note || module.channels[index].isMuted) return;
          noteTicks += soundChannel(channel, parts[index]?.actions ?? [], moment);
        });
        stage.tick = tickSeconds.push(2.5 / stage.tempo);
        if (stage.tick > lastTick) tooLong(`it passes the limit of ${trackerLimits.ticks} ticks`, file, place);
        if (noteTicks > trackerLimits.noteTicks) {
          tooLong(`its notes together pass the limit of ${trackerLimits.noteTicks} ticks`, file, place);
        }
      }
    }
    route.advance(parts);
  };
  /** Returns when the row that it has come round to was first played. */
  const playRound = (): number => {
    const lastTick = stage.tick + trackerLimits.ticks;
    const seen = new Map<string, number>();
    for (; !seen.has(route.state); playRow(lastTick)) seen.set(route.state, stage.tick);
    return seen.get(route.state)!;
  };
  const restartTick = playRound();
  const loopTick = stage.tick;
  playRound();

  for (const [name, [detail, ...others]] of unsupported) {
    const elsewhere =
      others.length > 0 ? `, here and in ${others.length} more ${others.length > 1 ? "cells" : "cell"}` : "";
    report({
      severity: "warning",
      message: `${name} cannot be played on the console, and is left out${elsewhere}.`,
      location: { file, detail },
      fix: "Remove it, or record its sound into a sample.",
    });
  }
  return { tickSeconds, loopTick, restartTick, rows, takes: stage.takes };
}

function readRow({ pattern, patternNumber, row }: Route, channels: Channel[], stage: Stage): (Part | undefined)[] {
  const { module } = stage;
  const actionsOf = module.format === "MOD" || module.format === "XM" ? protrackerActions : screamTrackerActions;
  return pattern[row].map((cell, index) => {
    // Impulse Tracker still follows the effects of a muted channel.
    if (!cell || (module.channels[index].isMuted && module.format === "S3M")) return undefined;
    const place = { pattern: patternNumber, row, channel: index + 1 };
    const actions = actionsOf(cell, channels[index].memory, module);
    for (const action of actions) if (action.type === "unsupported") stage.reportUnsupported(action.name, place);
    return { cell, actions, place };
  });
}

function applyTiming(parts: readonly (Part | undefined)[], stage: Stage): { repeats: number; extraTicks: number } {
  const firstDelayWins = stage.module.format === "S3M" || stage.module.format === "IT";
  let repeats: number | undefined;
  let extraTicks = 0;
  for (const action of parts.flatMap((part) => part?.actions ?? [])) {
    if (action.type === "speed" || action.type === "tempo") stage[action.type] = action.value;
    else if (action.type === "extraTicks") extraTicks += action.value;
    else if (action.type === "repeatRow" && (repeats === undefined || !firstDelayWins)) repeats = action.value;
  }
  return { repeats: repeats ?? 0, extraTicks };
}

function tooLong(reason: string, file: string, place: Place): never {
  return fail(`The song is too long: ${reason}.`, {
    location: { file, detail: describePlace(place) },
    fix: "Split it into several modules, or look for a pattern loop that never ends.",
  });
}
