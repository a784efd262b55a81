import { FRAME_CYCLES, missedFramesFrom } from "../emulator/timing.ts";
import type { ProfiledGame } from "./profile-game.ts";
import { type Profile, functionCosts, meanCycles, playedFrames, worstFrames } from "./profile.ts";

/** Of the frames after start-up. */
export interface Timing {
  meanCycles: number;
  worstCycles: number;
  /** The first of the longest stall, or else the busiest. */
  worstFrame: number;
  /** The most frames that were missed in a row. */
  longestStall: number;
  missedFrames: number[];
}

export function timingOf(profile: Profile): Timing {
  const played = playedFrames(profile);
  const stall = worstFrames(profile);
  const [worst] = stall;
  return {
    meanCycles: Math.round(meanCycles(profile, played)),
    worstCycles: profile.frames[worst].busyCycles,
    worstFrame: worst,
    longestStall: profile.frames[worst].missed ? stall.length : 0,
    missedFrames: missedFramesFrom(profile.frames, profile.startUpFrames),
  };
}

/** What a script gets of a profile. */
export function figuresOf({ profile, recorded }: ProfiledGame): object {
  return {
    cyclesPerFrame: FRAME_CYCLES,
    frames: profile.frames.length,
    startUpFrames: profile.startUpFrames,
    ...timingOf(profile),
    overflows: profile.overflows,
    functions: functionCosts(profile, playedFrames(profile)).map(({ id, self, total, worst }) => ({
      ...profile.functions[id],
      selfCycles: self,
      totalCycles: total,
      worstCycles: worst,
    })),
    frameTimes: profile.frames.map(({ busyCycles, missed }) => ({ busyCycles, missed })),
    recording: recorded && { path: recorded.path, without: timingOf(recorded.unguided) },
  };
}
