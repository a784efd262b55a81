// Plays one song at a time on the mixer's first voices and perhaps the Game Boy channels. Nothing here allocates.
// `tickSong` runs in the VBlank interrupt and does all the work; the other functions leave it word in `control`.
import { usesToneSongs } from "../../assets/features";
import { Song } from "../../assets/song";
import { read32, write32 } from "../../hardware/memory";
import { FULL_VOLUME, Voice } from "../mixer";
import { driveTones, silenceTones } from "./tone-player";
import { BALANCE, PITCH, SOUND, Track, VOLUME } from "./track";

const FRAME_CYCLES: u32 = 280896;
/** The first track's pitch is the length of a tick, in frames with this unit. */
export const FRAME = 4096;
const CENTER = 64;

/** Words that both the game and the interrupt use. */
enum Control {
  /** The song's address, or 0. It says whether the rest counts, so it is cleared first and set last. */
  Song,
  IsNew,
  Loops,
  StepFactor,
  IsPaused,
  /** `FULL_VOLUME` less the volume, so that it starts at full. */
  Quietness,
}
const control = new StaticArray<u32>(6);

// The interrupt's own.
let tick: u32 = 0;
let untilTick = 0;
let appliedVolume = 0;

function get(word: Control): u32 {
  return read32(changetype<usize>(control) + <usize>word * 4);
}

function set(word: Control, value: u32): void {
  write32(changetype<usize>(control) + <usize>word * 4, value);
}

/** Takes voices 0 to `song.voiceCount - 1`, in place of any other song. `samplesPerFrame` is the mixer's. */
export function startSong(song: Song, samplesPerFrame: i32, loops: boolean): void {
  stopSong();
  silence(song);
  set(Control.IsNew, 1);
  set(Control.Loops, loops ? 1 : 0);
  set(Control.IsPaused, 0);
  set(Control.StepFactor, (FRAME_CYCLES * 64) / <u32>samplesPerFrame);
  set(Control.Song, <u32>changetype<usize>(song));
}

/** Frees the song's voices at once. */
export function stopSong(): void {
  const song = get(Control.Song);
  set(Control.Song, 0);
  if (song) silence(changetype<Song>(<usize>song));
}

/** A paused song keeps its voices, and its notes go on from where they were. */
export function pauseSong(isPaused: boolean): void {
  set(Control.IsPaused, isPaused ? 1 : 0);
}

/** From 0 to `FULL_VOLUME`. It lasts from song to song, and may be called from the interrupt too. */
export function setSongVolume(volume: i32): void {
  set(Control.Quietness, FULL_VOLUME - volume);
}

/** False once a song has been stopped or has ended; true while it is paused. */
export function isSongPlaying(): boolean {
  return get(Control.Song) != 0;
}

/** Call once a frame, from the mixer's sequencer. */
export function tickSong(): void {
  const address = get(Control.Song);
  if (!address) return;
  const song = changetype<Song>(<usize>address);
  if (get(Control.IsNew)) rewind(song);
  const isPaused = get(Control.IsPaused) != 0;
  if (!isPaused && !advance(song)) {
    stopSong();
    return;
  }
  const volume = isPaused ? -1 : FULL_VOLUME - <i32>get(Control.Quietness);
  const forced = volume == appliedVolume ? 0 : PITCH | VOLUME;
  appliedVolume = volume;
  if (usesToneSongs && song.toneCount) driveTones(song, forced, max(volume, 0));
  for (let index = 0, count = song.voiceCount; index < count; index++) {
    const track = Track.at(index + 1);
    const changes = track.changes | forced;
    if (!changes) continue;
    track.changes = 0;
    if (isPaused) hold(Voice.at(index));
    else drive(Voice.at(index), track, changes, song, volume);
  }
}

function lastTrack(song: Song): i32 {
  return song.voiceCount + (usesToneSongs ? song.toneCount : 0);
}

function rewind(song: Song): void {
  set(Control.IsNew, 0);
  tick = 0;
  // Each tick then falls on the nearest frame.
  untilTick = FRAME / 2;
  for (let index = 0; index <= lastTrack(song); index++) Track.at(index).start(song.trackStart(index));
}

/** Reads this frame's ticks. Returns whether the song goes on. */
function advance(song: Song): boolean {
  for (untilTick -= FRAME; untilTick < 0; untilTick += Track.at(0).pitch) {
    const now = tick++;
    if (now == <u32>song.tickCount && !get(Control.Loops)) return false;
    for (let index = 0, count = lastTrack(song); index <= count; index++) {
      const track = Track.at(index);
      if (track.due == now) track.readEvent(song.stream);
    }
  }
  return true;
}

function drive(voice: Voice, track: Track, changes: u32, song: Song, volume: i32): void {
  if (changes & PITCH) {
    // Samples a second, as a 4-bit exponent and 12 bits of fraction: 16 Hz at 0, doubling with each 4096.
    const pitch = <u32>track.pitch;
    voice.setStep((((pitch & 0xfff) | 0x1000) * get(Control.StepFactor)) >> (22 - (pitch >> 12)));
  }
  if (changes & (VOLUME | BALANCE)) {
    const level = <i32>track.volume * volume;
    const balance = <i32>track.balance;
    const left = level * min(2 * CENTER - balance, CENTER);
    const right = level * min(balance, CENTER);
    voice.setVolumes((left + 0x2000) >> 14, (right + 0x2000) >> 14);
  }
  if (!(changes & SOUND)) return;
  if (track.sound) {
    const sound = song.sound(track.sound);
    voice.play(sound.samples, sound.end, sound.loopLength, sound.position);
  } else {
    voice.stop();
  }
}

function hold(voice: Voice): void {
  voice.setStep(0);
  voice.setVolumes(0, 0);
}

function silence(song: Song): void {
  for (let index = 0; index < song.voiceCount; index++) Voice.at(index).stop();
  if (usesToneSongs && song.toneCount) silenceTones();
}
