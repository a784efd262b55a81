import { FRAMES_PER_SECOND } from "../../mgba/mgba.ts";

/** After a longer stall the game carries on from where it was, rather than rushing to catch up. */
const MOST_FRAMES_AT_ONCE = 4;

/** Turns a monitor's refreshes, at any rate, into the console's frames. */
export class FramePacer {
  private lastTime: number | undefined;
  private owed = 0;

  /** How many frames to run at the refresh at `time`, in milliseconds. */
  framesAt(time: number): number {
    const elapsed = ((time - (this.lastTime ?? time)) * FRAMES_PER_SECOND) / 1000;
    this.lastTime = time;
    this.owed += Math.min(elapsed, MOST_FRAMES_AT_ONCE);
    // Near 60 Hz, the clock's jitter would otherwise give runs of none and two in turn.
    const inStep = Math.abs(elapsed - 1) < 0.2 && this.owed > 0.75 && this.owed < 2.25;
    const frames = inStep ? 1 : Math.max(0, Math.floor(this.owed));
    this.owed -= frames;
    return frames;
  }
}
