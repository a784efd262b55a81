import { Music, Sound } from "../assets/sound";
import { Fixed } from "../math/fixed";
import {
  EFFECT_COUNT,
  Playback,
  effectsDisplacedBy,
  effectsLevel,
  playEffect,
  setEffectsLevel,
  stopEffects,
} from "./effects";
import {
  currentMusic,
  fadeMusic,
  isMusicPaused,
  isRepeating,
  musicLevel,
  musicTime,
  musicVoices,
  setMusicLevel,
  setMusicPaused,
  startMusic,
  stopMusic,
} from "./music";
import { MixRate, samplesPerFrame, setSamplesPerFrame, toLevel } from "./output";

/** Recorded effects and music, mixed on sixteen channels and kept from clipping. The mixer starts with the first sound. */
export class Audio {
  /**
   * Plays a sound once. `volume` is from 0 to 1, `pan` from -1 (left) to 1 (right), and `pitch` is the speed. With no
   * channel free it replaces the oldest effect of the lowest priority, unless that priority is higher than its own.
   */
  play(sound: Sound, volume: Fixed = 1, pan: Fixed = 0, pitch: Fixed = 1, priority: i32 = 0): Playback {
    return playEffect(sound, false, volume, pan, pitch, priority, effectsDisplacedBy(musicVoices()));
  }

  /**
   * Like `play`, but repeats the sound's loop, or else all of it, until it is stopped. Its usual priority is higher,
   * so that passing effects do not end it.
   */
  loop(sound: Sound, volume: Fixed = 1, pan: Fixed = 0, pitch: Fixed = 1, priority: i32 = 1): Playback {
    return playEffect(sound, true, volume, pan, pitch, priority, effectsDisplacedBy(musicVoices()));
  }

  /** Stops all that `play` and `loop` began. */
  stopEffects(): void {
    stopEffects(0, EFFECT_COUNT);
  }

  /** From 0 to 1. It scales every effect, even those that are playing. */
  get effectsVolume(): Fixed {
    return Fixed.fromRaw(effectsLevel);
  }

  set effectsVolume(volume: Fixed) {
    setEffectsLevel(toLevel(volume));
  }

  /**
   * Plays music from its start, in place of any other, and repeats it. It fades in over `fadeFrames`. A piece that is
   * repeating already goes on undisturbed, unless it has been paused or faded down.
   */
  playMusic(music: Music, fadeFrames: i32 = 0): void {
    if (!isRepeating(music)) startMusic(music, true, fadeFrames);
  }

  /** Like `playMusic`, but the music always starts afresh, and ends by itself. */
  playMusicOnce(music: Music, fadeFrames: i32 = 0): void {
    startMusic(music, false, fadeFrames);
  }

  /** Ends the music, after fading it out over `fadeFrames`. */
  stopMusic(fadeFrames: i32 = 0): void {
    if (fadeFrames > 0 && !isMusicPaused()) fadeMusic(0, fadeFrames, true);
    else stopMusic();
  }

  /** Takes this piece to `volume`, from 0 to 1 of `musicVolume`, over `frames`. It replaces any other fade. */
  fadeMusic(volume: Fixed, frames: i32): void {
    fadeMusic(toLevel(volume), frames, false);
  }

  /** Holds the music, and any fade, where it is. Effects go on. */
  pauseMusic(): void {
    setMusicPaused(true);
  }

  /** Goes on from where `pauseMusic` held it. */
  resumeMusic(): void {
    setMusicPaused(false);
  }

  /** Whether `pauseMusic` is holding it. */
  get musicPaused(): boolean {
    return isMusicPaused();
  }

  /** What is playing or paused, or null once it has ended. */
  get music(): Music | null {
    return currentMusic();
  }

  /**
   * Seconds from the music's start to what will be heard with the picture that is being drawn. It goes back when the music
   * repeats, and is 0 with none.
   */
  get musicPosition(): Fixed {
    const music = currentMusic();
    return music ? music.timeline.secondsAt(musicTime(music)) : 0;
  }

  /** Like `musicPosition`, in beats from 0: 4.5 is half way between two. A recording needs the option `bpm`. */
  get musicBeat(): Fixed {
    const music = currentMusic();
    if (!music) return 0;
    assert(music.timeline.hasBeats, 'audio.musicBeat needs this recording to have a "bpm" in cartwright.json');
    return music.timeline.beatAt(musicTime(music));
  }

  /** From 0 to 1. It lasts from one piece to the next. */
  get musicVolume(): Fixed {
    return Fixed.fromRaw(musicLevel());
  }

  set musicVolume(volume: Fixed) {
    setMusicLevel(toLevel(volume));
  }

  /** 18,157 Hz at first. Changing it stops the effects and the music. Sounds keep their pitch at every rate. */
  get mixRate(): MixRate {
    return samplesPerFrame;
  }

  set mixRate(rate: MixRate) {
    if (<i32>rate == samplesPerFrame) return;
    assert(isMixRate(rate), "audio.mixRate must be one of MixRate");
    stopMusic();
    stopEffects(0, EFFECT_COUNT);
    setSamplesPerFrame(rate);
  }
}

/** Whole samples must fill a frame, in whole refills of the hardware's queue. */
function isMixRate(count: i32): boolean {
  return count >= <i32>MixRate.Hz5734 && count <= <i32>MixRate.Hz36314 && count % 16 == 0 && 280896 % count == 0;
}

/** Plays effects and music. */
export const audio = new Audio();
