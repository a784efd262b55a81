import { digest } from "../../system/fingerprint.ts";
import { PackCache } from "../cache/pack-cache.ts";
import { checkLimit } from "../limits.ts";
import type { Song, SongNote, SongSample, Tone } from "../models/song.ts";
import { recordOf, type Address, type Field, type RomWriter } from "./rom-writer.ts";
import { MOST_SOUNDS, MOST_STREAM_BYTES, writeStream, type TickState } from "./song-stream.ts";
import { FRAMES_A_SECOND } from "../sound/rates.ts";

/** The length of a tick is stored in this part of a frame. */
export const FRAME = 4096;
/** As runtime/mixer.h asks. */
const PADDING_BYTES = 616;
const SILENCE = 128;
const CENTER = 64;
const BALANCES = { left: 0, both: CENTER, right: 2 * CENTER };

/** The length of each tick as the console counts it, in parts of a frame. */
export function tickLengths({ tickSeconds }: Song): number[] {
  return tickSeconds.map((seconds) => Math.round(seconds * FRAMES_A_SECOND * FRAME));
}

interface EncodedSong extends ReturnType<typeof writeStream> {
  /** The records of the table of sounds. Text in one is a key of `samples`. */
  sounds: Field[][];
  samples: Map<string, Uint8Array>;
}

function encodeSong(song: Song): EncodedSong {
  const addresses = new Map<SongSample, string>();
  const samples = new Map<string, Uint8Array>();
  const sounds = new Map<string, { number: number; fields: Field[] }>();
  const numberOf = (fields: Field[]): number => {
    if (!sounds.has(fields.join())) sounds.set(fields.join(), { number: sounds.size + 1, fields });
    return sounds.get(fields.join())!.number;
  };
  const soundOf = ({ sample, position }: SongNote): number => {
    if (!addresses.has(sample)) {
      const bytes = padded(sample);
      addresses.set(sample, digest(bytes));
      samples.set(addresses.get(sample)!, bytes);
    }
    const { data, loopLength } = sample;
    return numberOf(recordOf("SongSound", { samples: addresses.get(sample)!, end: data.length, loopLength, position }));
  };
  const timbreOf = ({ timbre }: Tone): number =>
    typeof timbre === "number" ? timbre + 1 : numberOf(waveWords(timbre));
  const clock = tickLengths(song).map((pitch) => ({ pitch }));
  const tracks = song.voices.map(({ notes, continuesAs }) => ({
    ticks: statesOf(notes, song, soundOf),
    continuesAs: continuesAs + 1,
  }));
  for (const tones of song.tones) {
    tracks.push({ ticks: toneStates(tones, song.loopTick, timbreOf), continuesAs: tracks.length + 1 });
  }
  const written = writeStream([{ ticks: clock, continuesAs: 0 }, ...tracks], song.loopTick);
  return { ...written, sounds: [...sounds.values()].map(({ fields }) => fields), samples };
}

/** Writes the `Song` of assembly/assets/song.ts. */
export function writeSong(rom: RomWriter, song: Song, file: string, cache: PackCache = new PackCache()): Address {
  const { stream, starts, sounds, samples } = cache.remember(["song", song], () => encodeSong(song));
  const fix = "Split the song into several, or export it as a recording.";
  checkLimit("The number of samples and places where notes start in them", sounds.length, MOST_SOUNDS, { file }, fix);
  checkLimit("The size of the song's notes in bytes", stream.length, MOST_STREAM_BYTES, { file }, fix);
  const addresses = new Map([...samples].map(([key, bytes]) => [key, rom.add("samples", [bytes])]));
  const fields = sounds.flat().map((field) => (typeof field === "string" ? addresses.get(field)! : field));
  const table = rom.record("sounds", fields);
  const notes = rom.add("notes", [stream]);
  const counts = { voiceCount: song.voices.length, toneCount: song.tones.length, tickCount: song.loopTick };
  return rom.add("song", [...recordOf("Song", { ...counts, stream: notes, sounds: table }), ...starts]);
}

function toneStates(tones: Song["tones"][number], loopTick: number, timbreOf: (tone: Tone) => number): TickState[] {
  return tones.map((tone, tick) => {
    // The end of the song comes back to `loopTick` from a note of its own.
    const before = tick === loopTick ? undefined : tones[tick - 1];
    if (!tone) return before || tick === loopTick ? { sound: 0 } : {};
    const sound = tone.isNew || !before ? timbreOf(tone) : undefined;
    return { sound, pitch: tone.pitch, volume: 17 * Math.round(15 * tone.volume), balance: BALANCES[tone.side] };
  });
}

/** As the hardware holds a wave: two levels to a byte, the first in its upper half. */
function waveWords(levels: Uint8Array): number[] {
  const packed = Uint8Array.from({ length: 16 }, (_, index) => (levels[2 * index] << 4) | levels[2 * index + 1]);
  return [...new Uint32Array(packed.buffer)];
}

function padded({ data, loopLength }: SongSample): Uint8Array {
  const bytes = new Uint8Array(data.length + PADDING_BYTES).fill(SILENCE);
  bytes.set(data.map((value) => value ^ SILENCE));
  for (let index = data.length; loopLength > 0 && index < bytes.length; index++)
    bytes[index] = bytes[index - loopLength];
  return bytes;
}

function statesOf(notes: readonly SongNote[], song: Song, soundOf: (note: SongNote) => number): TickState[] {
  const states = song.tickSeconds.map((): TickState => ({}));
  // Whatever the voice was playing at the very end must stop, unless a note here takes it up.
  states[song.loopTick] = { sound: 0 };
  for (const note of notes) {
    const { startTick, sample, rates } = note;
    let position = note.position;
    rates.forEach((rate, index) => {
      const [left, right] = [note.left[index], note.right[index]];
      const volume = Math.round(255 * Math.max(left, right));
      const balance = Math.round(left > right ? (CENTER * right) / left : CENTER * (2 - left / right));
      states[startTick + index] = { pitch: encodePitch(rate), volume, balance: volume > 0 ? balance : undefined };
      position += rate * song.tickSeconds[startTick + index];
    });
    states[startTick].sound = soundOf(note);
    const end = startTick + rates.length;
    const endsByItself = sample.loopLength === 0 && position >= sample.data.length;
    if (!endsByItself && end < states.length) states[end] = { sound: 0 };
  }
  return states;
}

/** A 4-bit exponent and 12 bits of fraction, from 16 Hz. */
function encodePitch(rate: number): number {
  const units = Math.max(rate / 16, 1);
  const exponent = Math.floor(Math.log2(units));
  return exponent * 4096 + Math.round((units / 2 ** exponent - 1) * 4096);
}
