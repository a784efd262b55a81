import { SOUND1CNT_H, SOUND1CNT_L, SOUND1CNT_X, SOUND2CNT_H, SOUND2CNT_L } from "../../hardware/io/sound";
import { Fixed } from "../../math/fixed";
import { clamp } from "../../math/scalars";
import { Envelope, ToneChannel, envelopeStep, hardwareLength, startingVolume } from "./channel";
import { NO_SWEEP } from "./sharing";

/** The part of each cycle for which a square wave is high. A smaller one sounds thinner. */
export enum Duty {
  Eighth,
  Quarter,
  Half,
}

const LONGEST = 64;
const HIGHEST_RATE = 2047;

/** The hardware's number for a pitch. */
export function rateOf(hertz: Fixed): i32 {
  const raw = max(Fixed.raw(hertz), 1);
  return clamp<i32>(2048 - (0x2000000 + raw / 2) / raw, 0, HIGHEST_RATE);
}

/** A square wave, from 64 Hz up. */
export class SquareChannel extends ToneChannel {
  /** For the next note. */
  duty: Duty = Duty.Half;
  /** For the next note. */
  envelope: Envelope = Envelope.Steady;

  /** Plays a note in place of any other. With 0 `frames` it lasts until it is stopped. `volume` is from 0 to 1. */
  play(hertz: Fixed, frames: i32, volume: Fixed = 1): void {
    this.start(rateOf(hertz), frames, volume, NO_SWEEP);
  }

  /** Changes the pitch of the note that is playing. */
  setPitch(hertz: Fixed): void {
    if (this.playing) (this.index == 0 ? SOUND1CNT_X : SOUND2CNT_H).write(rateOf(hertz), false);
  }

  /** @internal */
  protected start(rate: i32, frames: i32, volume: Fixed, sweep: i32): void {
    this.begin(frames);
    const isFirst = this.index == 0;
    const envelope = this.envelope;
    const length = hardwareLength(frames, LONGEST);
    const step = envelopeStep(envelope, volume, frames);
    if (isFirst) SOUND1CNT_L.all.write(sweep);
    const shape = isFirst ? SOUND1CNT_H : SOUND2CNT_L;
    shape.write(startingVolume(envelope, volume), step, envelope == Envelope.FadeIn, this.duty, LONGEST - length);
    (isFirst ? SOUND1CNT_X : SOUND2CNT_H).write(rate, true, length > 0);
  }
}

/** The square wave whose pitch the hardware can slide. */
export class SweepChannel extends SquareChannel {
  /**
   * Plays a note that slides from one pitch to another and ends there. The hardware has few speeds, and takes the one
   * that comes nearest to `frames`; it is quicker and coarser at high pitches. Returns the frames that it will take.
   */
  sweep(fromHertz: Fixed, toHertz: Fixed, frames: i32, volume: Fixed = 1): i32 {
    // Each step is a part of the rate, so too low a rate would never move.
    const from = max(rateOf(fromHertz), 128);
    const to = max(rateOf(toHertz), 128);
    const falls = to < from;
    // In 128ths of a second, like the time between steps.
    const wanted = (clamp<i32>(frames, 1, 4096) * 549) >> 8;
    let sweep = NO_SWEEP;
    let duration = wanted;
    let leastError = i32.MAX_VALUE;
    // Coarser steps come later, and must be clearly better to be chosen.
    for (let shift = 7; shift >= 1 && from != to && leastError > wanted / 8; shift--) {
      const steps = stepsBetween(from, to, shift);
      const time = clamp<i32>((wanted + steps / 2) / steps, 1, 7);
      const error = abs(steps * time - wanted);
      if (error >= leastError) continue;
      leastError = error;
      duration = steps * time;
      sweep = shift | (i32(falls) << 3) | (time << 4);
    }
    const taken = max(((duration << 8) + 274) / 549, 1);
    this.start(from, taken, volume, sweep);
    return taken;
  }
}

/** How many pitches are heard, the first included, before one would pass `to`. */
function stepsBetween(from: i32, to: i32, shift: i32): i32 {
  let steps = 0;
  if (to < from) for (let rate = from; rate >= to; rate -= rate >> shift) steps++;
  else for (let rate = from; rate <= to; rate += rate >> shift) steps++;
  return steps;
}
