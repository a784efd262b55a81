import { SOUNDCNT_X } from "../../hardware/io/sound";
import { Fixed } from "../../math/fixed";
import { clamp } from "../../math/scalars";
import { setToneTimer } from "../../system/frame";
import { vblankCount } from "../../hardware/runtime";
import { CHANNEL_COUNT, LEFT, Loan, RIGHT, loanOf, route, setLoan, switchOn } from "./sharing";

/** How a note's volume changes over its length. The hardware's slowest fade takes about 100 frames. */
export enum Envelope {
  Steady,
  /** From its volume to silence. */
  FadeOut,
  /** From silence to full, whatever its volume. */
  FadeIn,
}

const LOUDEST = 15;

/** The VBlank at which each channel's note ends, or 0 if none is due. */
const endings = new StaticArray<u32>(CHANNEL_COUNT);

/** What the four Game Boy channels have in common. */
export abstract class ToneChannel {
  /** For the next note: below 0 is left only, above 0 right only, and 0 both. */
  pan: Fixed = 0;

  /** @internal From 0 to 3. */
  protected readonly index: i32;

  /** @internal */
  constructor(index: i32) {
    this.index = index;
  }

  /** Whether a note is sounding. */
  get playing(): boolean {
    return loanOf(this.index) == Loan.Borrowed && ((SOUNDCNT_X.playing.read() >> this.index) & 1) != 0;
  }

  /** Ends the note at once. */
  stop(): void {
    endNote(this.index);
  }

  /** @internal Comes before a note's registers are written, which they cannot be while the sound is off. */
  protected begin(frames: i32): void {
    switchOn();
    setLoan(this.index, Loan.Borrowed);
    route((LEFT | RIGHT) << this.index, ((this.pan > 0 ? 0 : LEFT) | (this.pan < 0 ? 0 : RIGHT)) << this.index);
    endings[this.index] = frames > 0 ? vblankCount() + frames : 0;
    setToneTimer(endNotes);
  }
}

/** A note's length in the 256ths of a second that the hardware counts, or 0 if that is more than `most`. */
export function hardwareLength(frames: i32, most: i32): i32 {
  const length = (clamp<i32>(frames, 0, 255) * 1097) >> 8;
  return length <= most ? length : 0;
}

/** From 0 to 15. */
export function startingVolume(envelope: Envelope, volume: Fixed): i32 {
  return envelope == Envelope.FadeIn ? 0 : (clamp<i32>(Fixed.raw(volume), 0, 256) * LOUDEST + 128) >> 8;
}

/** The 64ths of a second between two steps of volume, or 0 for none. */
export function envelopeStep(envelope: Envelope, volume: Fixed, frames: i32): i32 {
  if (envelope == Envelope.Steady) return 0;
  const steps = envelope == Envelope.FadeIn ? LOUDEST : max(startingVolume(envelope, volume), 1);
  return frames > 0 ? clamp<i32>((((min(frames, 255) * 274) >> 8) + steps / 2) / steps, 1, 7) : 7;
}

function endNote(index: i32): void {
  endings[index] = 0;
  if (loanOf(index) != Loan.Borrowed) return;
  route((LEFT | RIGHT) << index, 0);
  setLoan(index, Loan.Returned);
}

/** Ends the notes that are too long for the hardware to count. */
function endNotes(): void {
  for (let index = 0; index < CHANNEL_COUNT; index++) {
    if (endings[index] != 0 && <i32>(vblankCount() - endings[index]) >= 0) endNote(index);
  }
}
