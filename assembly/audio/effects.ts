// Shares out the last of the voices. Only the game's own code touches this state, never the interrupt.
import { Sound } from "../assets/sound";
import { Fixed } from "../math/fixed";
import { clamp } from "../math/scalars";
import { FULL_VOLUME, VOICE_COUNT, Voice } from "./mixer";
import { startSound, stepOf, toLevel } from "./output";

export const EFFECT_COUNT = 16;
/** Effects always have this many voices. Where too many then sound, the mixer leaves out the music's quietest. */
const LEAST_EFFECTS = 8;

// A ticket names one playing of a sound: a serial number, and below it the effect's index times 8.
const SERIAL: u32 = 0x100;
const NO_TICKET: u32 = 0x80;

/** What is known of the effect on one voice. */
@unmanaged
class Effect {
  /** 0 once it has been stopped. */
  ticket: u32 = 0;
  sound: usize = 0;
  priority: i32 = 0;
  level: i16 = 0;
  /** From -256 to 256. */
  pan: i16 = 0;

  static at(index: i32): Effect {
    return changetype<Effect>(changetype<usize>(effects) + <usize>index * offsetof<Effect>());
  }
}

const effects = new StaticArray<u32>(4 * EFFECT_COUNT);
let lastSerial: u32 = 0;
export let effectsLevel: i32 = 256;

/**
 * One playing of a sound. It is only a number, so it allocates nothing and may be kept for ever: once the sound has
 * ended or given up its channel, its methods do nothing.
 */
@final
@unmanaged
export abstract class Playback {
  /** One that is never playing, for a variable to start with. */
  static get none(): Playback {
    return changetype<Playback>(<usize>NO_TICKET);
  }

  /** False once it has ended, been stopped or given up its channel. */
  get playing(): boolean {
    const index = indexOf(this);
    return index >= 0 && voiceOf(index).playing;
  }

  /** Ends it at once. */
  stop(): void {
    const index = indexOf(this);
    if (index >= 0) stopEffects(index, index + 1);
  }

  /** From 0 to 1. */
  setVolume(volume: Fixed): void {
    const index = indexOf(this);
    if (index < 0) return;
    Effect.at(index).level = <i16>toLevel(volume);
    applyVolume(index);
  }

  /** From -1, left, to 1, right. */
  setPan(pan: Fixed): void {
    const index = indexOf(this);
    if (index < 0) return;
    Effect.at(index).pan = toPan(pan);
    applyVolume(index);
  }

  /** The speed: 2 is an octave up, and 0.5 an octave down. */
  setPitch(pitch: Fixed): void {
    const index = indexOf(this);
    if (index >= 0) voiceOf(index).setStep(stepOf(changetype<Sound>(Effect.at(index).sound), pitch));
  }
}

/** How many effects, from the first, must leave their voices to music of so many channels. */
export function effectsDisplacedBy(channels: i32): i32 {
  return min(channels, EFFECT_COUNT - LEAST_EFFECTS);
}

/** Plays as an effect from `first` up, if one is free or matters no more. */
export function playEffect(
  sound: Sound,
  loops: boolean,
  volume: Fixed,
  pan: Fixed,
  pitch: Fixed,
  priority: i32,
  first: i32,
): Playback {
  const index = chooseVoice(first, priority);
  if (index < 0) return Playback.none;
  const voice = voiceOf(index);
  const effect = Effect.at(index);
  voice.stop();
  lastSerial = max(lastSerial + SERIAL, SERIAL);
  effect.ticket = lastSerial | (index << 3);
  effect.sound = changetype<usize>(sound);
  effect.priority = priority;
  effect.level = <i16>toLevel(volume);
  effect.pan = toPan(pan);
  applyVolume(index);
  voice.setStep(stepOf(sound, pitch));
  startSound(voice, sound, loops);
  return changetype<Playback>(<usize>effect.ticket);
}

/** Stops the effects from `first` up to, but not including, `end`. */
export function stopEffects(first: i32, end: i32): void {
  for (let index = first; index < end; index++) {
    if (Effect.at(index).ticket) voiceOf(index).stop();
    Effect.at(index).ticket = 0;
  }
}

export function setEffectsLevel(level: i32): void {
  effectsLevel = level;
  for (let index = 0; index < EFFECT_COUNT; index++) if (Effect.at(index).ticket) applyVolume(index);
}

function voiceOf(index: i32): Voice {
  return Voice.at(VOICE_COUNT - EFFECT_COUNT + index);
}

/** Music takes the lowest voices, so effects keep as far from those as they can. */
function chooseVoice(first: i32, priority: i32): i32 {
  let chosen = -1;
  let chosenAge: u32 = 0;
  for (let index = EFFECT_COUNT - 1; index >= first; index--) {
    if (!voiceOf(index).playing) return index;
    const effect = Effect.at(index);
    const age = lastSerial + SERIAL - effect.ticket;
    if (effect.priority > priority || (effect.priority == priority && age < chosenAge)) continue;
    chosen = index;
    chosenAge = age;
    priority = effect.priority;
  }
  return chosen;
}

/** -1 if the voice has passed to something else. */
function indexOf(playback: Playback): i32 {
  const ticket = <u32>changetype<usize>(playback);
  const index = (<i32>(ticket >> 3)) & (EFFECT_COUNT - 1);
  return Effect.at(index).ticket == ticket ? index : -1;
}

function toPan(pan: Fixed): i16 {
  return <i16>clamp<i32>(Fixed.raw(pan), -FULL_VOLUME, FULL_VOLUME);
}

function applyVolume(index: i32): void {
  const effect = Effect.at(index);
  const level = <i32>effect.level * effectsLevel;
  const pan = <i32>effect.pan;
  voiceOf(index).setVolumes((level * (FULL_VOLUME - max(pan, 0))) >> 16, (level * (FULL_VOLUME + min(pan, 0))) >> 16);
}
