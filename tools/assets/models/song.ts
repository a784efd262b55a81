/** Signed 8-bit samples. At the end a voice goes back by `loopLength`, or stops if that is 0. */
export interface SongSample {
  data: Int8Array;
  loopLength: number;
}

/** One sample on one voice, from its start until it stops. Each list has an entry for each tick. */
export interface SongNote {
  startTick: number;
  sample: SongSample;
  /** The index of the first sample played. */
  position: number;
  /** Samples a second. */
  rates: number[];
  /** From 0 to 1. */
  left: number[];
  right: number[];
}

export interface SongVoice {
  /** In order, never overlapping. */
  notes: SongNote[];
  /** The voice whose part this one takes up when the song loops, as a note may be ringing on. */
  continuesAs: number;
}

/** What one of the Game Boy channels does at one tick. */
export interface Tone {
  /** Whether a note starts here. */
  isNew: boolean;
  /** A square's duty from 0 (an eighth) to 2 (a half), one cycle of the wave as 32 levels from 0 to 15, or 0 for noise. */
  timbre: number | Uint8Array;
  /** The hardware's own number. */
  pitch: number;
  /** From 0 to 1. */
  volume: number;
  side: "left" | "both" | "right";
}

/** A tick at which the count of beats is known. Between two of these, beats pass evenly. */
export interface BeatMark {
  tick: number;
  beat: number;
}

/**
 * A tracker module once it has been played through. The part that repeats is here twice, because the second time
 * starts with the notes, tempo and volumes that the first left behind.
 */
export interface Song {
  tickSeconds: number[];
  /** Where a song that plays once ends, and where one that loops goes back to after its last tick. */
  loopTick: number;
  /** The tick of the first round that the music goes back to at `loopTick`. */
  restartTick: number;
  /** For the first round and the second. Each has a mark at both of its ends. */
  beats: [BeatMark[], BeatMark[]];
  voices: SongVoice[];
  /** None, or for each of the four Game Boy channels, an entry for each tick in which it sounds. */
  tones: (Tone | undefined)[][];
}
