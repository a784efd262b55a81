import { Song } from "./song";
import { Timeline } from "./timeline";

/** A recording from `assets/sounds`, for `audio.play` and `audio.loop`. */
@unmanaged
export class Sound {
  /** @internal PCM as runtime/mixer.h describes it, or the ADPCM of runtime/adpcm.c. */
  readonly samples!: usize;
  /** @internal In samples, like the next two. */
  readonly length!: i32;
  /** @internal */
  readonly loopEnd!: i32;
  /** @internal */
  readonly loopLength!: i32;
  /** @internal Samples a frame, with 16 bits of fraction. */
  readonly speed!: u32;
  /** @internal */
  readonly isAdpcm!: boolean;

  /** Frames that it lasts when played once at its own pitch. */
  get duration(): i32 {
    return <i32>((((<u64>this.length) << 16) + this.speed - 1) / this.speed);
  }
}

/** A recording or a tracker module from `assets/music`, for `audio.playMusic`. */
@unmanaged
export class Music {
  /** How many of the mixer's sixteen channels it takes at most. Effects have the rest, and never fewer than eight. */
  readonly channelCount!: i32;
  /** @internal Null for a recording. */
  readonly song!: Song | null;
  /** @internal */
  readonly left!: Sound;
  /** @internal Only a recording with two channels has it. */
  readonly right!: Sound;
  /** @internal */
  readonly timeline!: Timeline;
}
