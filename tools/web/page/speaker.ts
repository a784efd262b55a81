import type { Sound } from "../../mgba/mgba.ts";
import { Resampler } from "./resampler.ts";

/** Seconds of sound to keep queued, and the most that may be. */
const TARGET_LEAD = 0.06;
const LONGEST_LEAD = 0.2;
/** The sound card's clock drifts from the monitor's. A change of pitch this small makes up for it unheard. */
const LARGEST_CORRECTION = 0.004;

/** Plays each frame's sound straight after the last. An AudioWorklet would not load on a plain HTTP host. */
export class Speaker {
  muted = false;
  private readonly context = new AudioContext();
  private readonly resampler = new Resampler();
  /** Where the queue ends on the context's clock, in whole samples so that the pieces join exactly. */
  private queueEnd = 0;

  constructor() {
    for (const type of ["keydown", "pointerdown", "pointerup", "touchend"]) {
      addEventListener(type, () => this.wake(), { capture: true });
    }
  }

  /** Browsers keep a page silent until it does this during a gesture. */
  wake(): void {
    if (this.context.state !== "running") void this.context.resume();
  }

  play({ samples, rate }: Sound): void {
    const { context } = this;
    if (this.muted || context.state !== "running") return;
    const { sampleRate, currentTime } = context;
    if (this.queueEnd <= currentTime * sampleRate) this.queueEnd = Math.round((currentTime + TARGET_LEAD) * sampleRate);
    const lead = this.queueEnd / sampleRate - currentTime;
    if (lead > LONGEST_LEAD) return;

    const correction = Math.max(-1, 1 - lead / TARGET_LEAD) * LARGEST_CORRECTION;
    const channels = this.resampler.convert(samples, (sampleRate / rate) * (1 + correction));
    const { length } = channels[0];
    if (length === 0) return;
    const buffer = context.createBuffer(2, length, sampleRate);
    channels.forEach((channel, index) => buffer.getChannelData(index).set(channel));
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(this.queueEnd / sampleRate);
    this.queueEnd += length;
  }
}
