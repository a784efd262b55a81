/**
 * A tracker module, played through at build time and stored as what each voice does at each tick.
 *
 * Layout: the fields, then a word for each track that says where in `stream` it begins. The first track
 * keeps the time, and each of the others drives one voice or, after those, one of the Game Boy channels.
 * assembly/audio/tracker/track.ts describes the stream.
 */
@unmanaged
export class Song {
  /** The mixer voices that it needs, from 0 to 16. */
  readonly voiceCount!: i32;
  /** 4 if it plays on the Game Boy channels too, and then has at most 12 voices; or else 0. */
  readonly toneCount!: i32;
  /** Ticks until the music ends or starts to repeat. */
  readonly tickCount!: i32;
  readonly stream!: usize;
  private readonly sounds!: usize;

  trackStart(track: i32): u32 {
    return load<u32>(changetype<usize>(this) + <usize>track * 4, offsetof<Song>());
  }

  /** Sounds count from 1. */
  sound(index: i32): SongSound {
    return changetype<SongSound>(this.sounds + <usize>(index - 1) * offsetof<SongSound>());
  }
}

/** A sample and the place where notes start in it, as the mixer's `Voice.play` takes them; or the 16 bytes of a wave. */
@unmanaged
export class SongSound {
  readonly samples!: usize;
  readonly end!: i32;
  readonly loopLength!: i32;
  readonly position!: i32;
}
