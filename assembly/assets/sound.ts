import { Song } from "./song";
import { Timeline } from "./timeline";

/** A recording from `assets/sounds`, for `audio.play` and `audio.loop`. */
@unmanaged
export class Sound {
  /** @internal Offset 0. PCM as runtime/mixer.h describes it, or the ADPCM of runtime/adpcm.c. */
  readonly samples!: usize;
  /** @internal Offset 4. In samples, like the next two. */
  readonly length!: i32;
  /** @internal Offset 8. */
  readonly loopEnd!: i32;
  /** @internal Offset 12. */
  readonly loopLength!: i32;
  /** @internal Offset 16. Samples a frame, with 16 bits of fraction. */
  readonly speed!: u32;
  /** @internal Offset 20. */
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
  /** @internal Offset 4. Null for a recording. */
  readonly song!: Song | null;
  /** @internal Offset 8. */
  readonly left!: Sound;
  /** @internal Offset 12. Only a recording with two channels has it. */
  readonly right!: Sound;
  /** @internal Offset 16. */
  readonly timeline!: Timeline;
}
