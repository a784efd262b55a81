// The mixer in runtime/mixer.c, for the rest of the audio SDK.
import { read32, write32 } from "../hardware/memory";

/** Plays this many samples a frame from the next VBlank on: 96, 176, 224, 304, 352, 448, 528 or 608. 0 stops it. */
export declare function startMixer(samplesPerFrame: i32): void;

/**
 * `code` is the `index` of a `() => void` function, or 0 for none. It runs in each VBlank's interrupt just before the
 * mixing, and may not allocate or assign an object to a field: the collector may be at work.
 */
export declare function setSequencer(code: u32): void;

declare function mixerVoices(): usize;

export const VOICE_COUNT = 24;
export const FULL_VOLUME = 256;

/**
 * One channel of the mixer, laid out as in runtime/mixer.h. The interrupt may read it at any moment, so every access is
 * volatile, and `samples`, which says whether the rest counts, is cleared first and set last.
 */
@unmanaged
export class Voice {
  protected samples: usize = 0;
  protected position: u32 = 0;
  protected fraction: u32 = 0;
  protected step: u32 = 0;
  protected end: u32 = 0;
  protected loopLength: u32 = 0;
  protected left: u16 = 0;
  protected right: u16 = 0;
  protected decode: usize = 0;
  protected decoderState0: u32 = 0;
  protected decoderState1: u32 = 0;
  protected decoderState2: u32 = 0;

  static at(index: i32): Voice {
    return changetype<Voice>(mixerVoices() + <usize>index * offsetof<Voice>());
  }

  get playing(): boolean {
    return read32(this.field(offsetof<Voice>("samples"))) != 0;
  }

  /** The next sample to be mixed. */
  get place(): u32 {
    return read32(this.field(offsetof<Voice>("position")));
  }

  /**
   * Starts unsigned 8-bit samples, which are word-aligned and padded as runtime/mixer.h says. At `end` the voice goes
   * back by `loopLength`, or stops if that is 0. Other kinds of data come with the address of their `decoder`.
   */
  play(samples: usize, end: i32, loopLength: i32, position: i32 = 0, decoder: usize = 0): void {
    this.stop();
    write32(this.field(offsetof<Voice>("position")), position);
    write32(this.field(offsetof<Voice>("fraction")), 0);
    write32(this.field(offsetof<Voice>("end")), end);
    write32(this.field(offsetof<Voice>("loopLength")), loopLength);
    write32(this.field(offsetof<Voice>("decode")), <u32>decoder);
    write32(this.field(offsetof<Voice>("samples")), <u32>samples);
  }

  stop(): void {
    write32(this.field(offsetof<Voice>("samples")), 0);
  }

  /** Source samples for each one of output, with 16 bits of fraction; under 128. Above 2 the voice costs far more. */
  setStep(step: u32): void {
    write32(this.field(offsetof<Voice>("step")), step);
  }

  /** Each from 0 to `FULL_VOLUME`. */
  setVolumes(left: i32, right: i32): void {
    write32(this.field(offsetof<Voice>("left")), left | (right << 16));
  }

  private field(offset: usize): usize {
    return changetype<usize>(this) + offset;
  }
}
