// One piece of music at a time, recorded or tracked, on the mixer's first voices.
// `tickMusic` runs in the VBlank interrupt, so fades and songs keep time whatever the game is doing.
import { usesSongs } from "../assets/features";
import { Music } from "../assets/sound";
import { read32, write32 } from "../hardware/memory";
import { effectsDisplacedBy, stopEffects } from "./effects";
import { FULL_VOLUME, Voice, setSequencer, startMixer } from "./mixer";
import { samplesPerFrame, startSound, stepOf } from "./output";
import { FRAME, isSongPlaying, pauseSong, setSongVolume, startSong, stopSong, tickSong } from "./tracker/player";

/** A fade that lets all of the music through. */
const OPEN = 0x1000000;

/** Words that both the game and the interrupt use. */
enum Shared {
  /** The music's address, or 0. It says whether the rest counts, so it is cleared first and set last. */
  Music,
  /** Until the interrupt has started it, which it does so that both sides of a recording start together. */
  IsWaiting,
  Loops,
  IsPaused,
  /** `FULL_VOLUME` less the volume, so that it starts at full. */
  Quietness,
  /** From 0 to `OPEN`. */
  Fade,
  FadeStep,
  /** Cleared before the other words of a fade are changed, and set last. */
  FadeFrames,
  FadeTarget,
  StopsAfterFade,
  /** Where the frame of sound that was mixed last begins: a count of frames in a song, and a sample in a recording. */
  Place,
}
const shared = new StaticArray<u32>(11);

function get(word: Shared): i32 {
  return read32(changetype<usize>(shared) + <usize>word * 4);
}

function set(word: Shared, value: i32): void {
  write32(changetype<usize>(shared) + <usize>word * 4, value);
}

export function currentMusic(): Music | null {
  return changetype<Music | null>(<usize>get(Shared.Music));
}

/** Whether a piece is repeating, with no pause or fade that would keep it from being heard in full. */
export function isRepeating(music: Music): boolean {
  return currentMusic() === music && get(Shared.Loops) != 0 && !get(Shared.IsPaused) && get(Shared.FadeTarget) == OPEN;
}

/**
 * The middle of the frame of sound that was mixed last, on the music's timeline. That frame is heard while the picture
 * that the game is now drawing is shown.
 */
export function musicTime(music: Music): u64 {
  const place = <u32>get(Shared.Place);
  if (usesSongs && music.song) return <u64>place * FRAME + (FRAME / 2 - 1);
  const sound = music.left;
  const middle = <i32>(place + (sound.speed >> 17));
  return get(Shared.Loops) && middle >= sound.loopEnd ? middle - sound.loopLength : middle;
}

export function musicVoices(): i32 {
  const music = currentMusic();
  return music ? music.channelCount : 0;
}

export function startMusic(music: Music, loops: boolean, fadeFrames: i32): void {
  stopMusic();
  stopEffects(0, effectsDisplacedBy(music.channelCount));
  set(Shared.Loops, i32(loops));
  set(Shared.IsPaused, 0);
  set(Shared.IsWaiting, 1);
  set(Shared.Place, 0);
  set(Shared.Fade, 0);
  fadeMusic(FULL_VOLUME, fadeFrames, false);
  const song = music.song;
  if (usesSongs && song) startSong(song, samplesPerFrame, loops);
  set(Shared.Music, <i32>changetype<usize>(music));
  setSequencer(tickMusic.index);
  if (music.channelCount > 0) startMixer(samplesPerFrame);
}

export function stopMusic(): void {
  const count = musicVoices();
  set(Shared.Music, 0);
  if (usesSongs) stopSong();
  for (let index = 0; index < count; index++) Voice.at(index).stop();
}

/** `level` is from 0 to `FULL_VOLUME`. */
export function fadeMusic(level: i32, frames: i32, stops: boolean): void {
  const count = max(frames, 1);
  const target = level * (OPEN / FULL_VOLUME);
  set(Shared.FadeFrames, 0);
  set(Shared.FadeTarget, target);
  set(Shared.FadeStep, (target - get(Shared.Fade)) / count);
  set(Shared.StopsAfterFade, i32(stops));
  set(Shared.FadeFrames, count);
}

export function isMusicPaused(): boolean {
  return get(Shared.Music) != 0 && get(Shared.IsPaused) != 0;
}

export function setMusicPaused(isPaused: boolean): void {
  set(Shared.IsPaused, i32(isPaused));
}

export function musicLevel(): i32 {
  return FULL_VOLUME - get(Shared.Quietness);
}

export function setMusicLevel(level: i32): void {
  set(Shared.Quietness, FULL_VOLUME - level);
}

function tickMusic(): void {
  const music = currentMusic();
  if (!music) return;
  const isPaused = get(Shared.IsPaused) != 0;
  if (!isPaused && !advanceFade()) {
    stopMusic();
    return;
  }
  const level = ((get(Shared.Fade) >> 8) * musicLevel()) >> 16;
  const goesOn = usesSongs && music.song ? driveSong(level, isPaused) : driveRecording(music, level, isPaused);
  if (!goesOn) stopMusic();
}

/** Returns whether the music goes on. */
function advanceFade(): boolean {
  const frames = get(Shared.FadeFrames);
  if (frames == 0) return true;
  set(Shared.FadeFrames, frames - 1);
  set(Shared.Fade, frames == 1 ? get(Shared.FadeTarget) : get(Shared.Fade) + get(Shared.FadeStep));
  return frames > 1 || !get(Shared.StopsAfterFade);
}

function driveSong(level: i32, isPaused: boolean): boolean {
  setSongVolume(level);
  pauseSong(isPaused);
  tickSong();
  if (!isPaused) {
    set(Shared.Place, get(Shared.IsWaiting) ? 0 : get(Shared.Place) + 1);
    set(Shared.IsWaiting, 0);
  }
  return isSongPlaying();
}

function driveRecording(music: Music, level: i32, isPaused: boolean): boolean {
  const heard = isPaused ? 0 : level;
  const step = isPaused ? 0 : stepOf(music.left, 1);
  const count = music.channelCount;
  for (let side = 0; side < count; side++) {
    const voice = Voice.at(side);
    voice.setStep(step);
    voice.setVolumes(side == 0 ? heard : 0, side == count - 1 ? heard : 0);
    if (get(Shared.IsWaiting)) startSound(voice, side == 0 ? music.left : music.right, get(Shared.Loops) != 0);
  }
  set(Shared.IsWaiting, 0);
  if (!isPaused) set(Shared.Place, <i32>Voice.at(0).place);
  return Voice.at(0).playing;
}
