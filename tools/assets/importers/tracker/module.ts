/** What the four formats have in common, as their readers give it. Pans run from 0 (left) to 256. */
export interface Module {
  format: "MOD" | "XM" | "S3M" | "IT";
  channels: { pan: number; volume: number; isMuted: boolean }[];
  /** The pattern at each position of the song. `SKIP` and `END` are marks. */
  orders: number[];
  restartOrder: number;
  patterns: Pattern[];
  /** A format that has only samples gets a plain instrument for each. */
  instruments: Instrument[];
  /** Where the file says. */
  rowsPerBeat?: number;
  /** Ticks in a row. */
  speed: number;
  /** A tick lasts 2.5 seconds divided by this. */
  tempo: number;
  /** From 0 to 128. */
  globalVolume: number;
  /** Slides move by fractions of a semitone, and not by the Amiga's periods. */
  linearSlides: boolean;
  /** Slides stay within ProTracker's three octaves. */
  amigaLimits?: boolean;
  /** Scream Tracker 3.00 slides volume on a row's first tick too. */
  fastSlides?: boolean;
  /** Impulse Tracker's "Old Effects" and "Compatible Gxx". */
  oldEffects?: boolean;
  compatibleGlide?: boolean;
}

export const [SKIP, END] = [-1, -2];

/** Rows, each with its cells at their channels' indices. */
export type Pattern = (Cell | undefined)[][];

export interface Cell {
  /** Semitones, where `MIDDLE_C` plays a sample at its own rate. */
  note?: number | "off" | "cut" | "fade";
  /** From 1, or 0 for none. */
  instrument: number;
  /** The volume column and the effect, as the format numbers them. */
  volume?: number;
  effect: number;
  value: number;
}

export const MIDDLE_C = 60;
export const KEY_COUNT = 120;

export interface Loop {
  start: number;
  end: number;
  isPingPong: boolean;
}

export interface Sample {
  data: Int16Array;
  /** Samples a second at `MIDDLE_C`, before `finetune`, which is in semitones. */
  rate: number;
  finetune: number;
  /** The volume that its notes start with, from 0 to 64. */
  volume: number;
  /** From 0 to 1. */
  gain: number;
  pan?: number;
  loop?: Loop;
  /** Takes the place of `loop` until the key is let go. */
  sustainLoop?: Loop;
  /** `speed` is in 256ths of a cycle a tick and `depth` in 64ths of a semitone, reached after `sweepTicks`. */
  vibrato?: { waveform: Waveform; speed: number; depth: number; sweepTicks: number };
  /** What it needs that the console lacks. */
  unsupported?: string;
}

/** `rise` and `fall` start in the middle of their range and `ramp` at the top; `pulse` never goes below the middle. */
export type Waveform = "sine" | "ramp" | "rise" | "fall" | "square" | "pulse" | "random";

export interface Envelope {
  points: { tick: number; value: number }[];
  isOn: boolean;
  /** A new note takes it up where the last one left it. */
  carries?: boolean;
  /** The first and last tick of each. */
  loop?: [number, number];
  sustain?: [number, number];
}

/** Volume runs from 0 to 64; pan, and pitch in half semitones, from -32 to 32. */
export const envelopeKinds = ["volume", "pan", "pitch"] as const;
export type EnvelopeKind = (typeof envelopeKinds)[number];

export type NoteAction = "cut" | "continue" | "off" | "fade";

export interface Instrument {
  /** What each key plays. */
  keys: { note: number; sample?: Sample }[];
  envelopes: Partial<Record<EnvelopeKind, Envelope>>;
  /** The part of full volume that a fading note loses at each tick. */
  fadeOut: number;
  gain: number;
  pan?: number;
  /** Pan moves by `step` for each semitone above `center`. */
  pitchPan?: { center: number; step: number };
  /** How far each note may stray at random: a part of its volume, and units of pan. */
  swing?: { volume: number; pan: number };
  /** What becomes of a note when the next one starts on its channel. */
  newNoteAction: NoteAction;
  duplicates?: { check: "note" | "sample" | "instrument"; action: NoteAction };
  unsupported?: string;
}

export function plainInstrument(sample?: Sample): Instrument {
  const keys = Array.from({ length: KEY_COUNT }, (_, note) => ({ note, sample }));
  return { keys, envelopes: {}, fadeOut: 0, gain: 1, newNoteAction: "cut" };
}

export function emptyPattern(rowCount = 64): Pattern {
  return Array.from({ length: rowCount }, () => []);
}
