// Plays a module's first four channels on the Game Boy's, each note with the sound that is nearest to its sample.
import type { Diagnostic } from "../../../diagnostics/diagnostic.ts";
import { clamp } from "../../models/clamp.ts";
import type { Tone } from "../../models/song.ts";
import type { Loop, Module, Sample } from "./module.ts";
import { describePlace, type Take } from "./playback/take.ts";
import { heightAt, timbreOf, type Timbre } from "./timbre.ts";

export const TONE_CHANNELS = 4;
const [WAVE, NOISE] = [2, 3];
/** A tone at full volume, beside the mixer's full scale. */
const TONE_HEIGHT = (32768 * 120) / 512;
const LOWEST_SQUARE = 64;
/** The hardware can only send a channel to a side or not, so only what is panned harder than this leaves the other. */
const ONE_SIDED = 5;
const METALLIC = 8;
const METALLIC_PERIOD = 127;

export function isTone({ place }: Take): boolean {
  return place.channel! <= TONE_CHANNELS;
}

/** The loudest tone is at full volume. `gain` keeps the module's other channels in proportion to it. */
export function toTones(
  takes: readonly Take[],
  tickSeconds: readonly number[],
  format: Module["format"],
  file: string,
  report: (diagnostic: Diagnostic) => void,
): { tones: (Tone | undefined)[][]; gain: number } {
  const tones = Array.from({ length: TONE_CHANNELS }, () => tickSeconds.map((): Tone | undefined => undefined));
  const timbres = new Map<Sample | Loop, Timbre>();
  const ends = tones.map(() => 0);
  let tooLow: Take | undefined;
  let loudest = 0;
  for (const take of takes) {
    const { sample, loop, startTick } = take;
    const channel = take.place.channel! - 1;
    if (!timbres.has(loop ?? sample)) timbres.set(loop ?? sample, timbreOf(sample, loop));
    const timbre = timbres.get(loop ?? sample)!;
    // A channel has one note, so a new one ends any that was to ring on.
    tones[channel].fill(undefined, startTick, ends[channel]);
    ends[channel] = startTick + take.rates.length;
    let position = take.position;
    take.rates.forEach((rate, index) => {
      const [left, right] = [take.left[index], take.right[index]];
      // As in `Note`, FastTracker keeps the power of a sound as it pans.
      const level = format === "XM" ? Math.hypot(left, right) : left + right;
      const volume = level * heightAt(sample, loop, position, timbre);
      position += rate * tickSeconds[startTick + index];
      if (volume === 0) return;
      const hertz = (rate / timbre.period) * (channel === WAVE ? 2 : 1);
      if (channel !== NOISE && hertz < LOWEST_SQUARE) tooLow ??= take;
      loudest = Math.max(loudest, volume);
      tones[channel][startTick + index] = {
        isNew: index === 0,
        timbre: channel === WAVE ? timbre.shape : channel === NOISE ? 0 : dutyOf(timbre),
        pitch: channel === NOISE ? noiseOf(timbre, rate) : rateOf(hertz),
        volume,
        side: left > ONE_SIDED * right ? "left" : right > ONE_SIDED * left ? "right" : "both",
      };
    });
  }
  for (const tone of tones.flat()) if (tone) tone.volume /= loudest;
  if (tooLow) {
    report({
      severity: "warning",
      message: "Notes such as this are lower than their Game Boy channel goes, and are raised by octaves.",
      location: { file, detail: describePlace(tooLow.place) },
      fix: `Keep channels 1 and 2 above ${LOWEST_SQUARE} Hz, and channel 3 above ${LOWEST_SQUARE / 2} Hz.`,
    });
  }
  // A sample in the middle is at half its level on each side.
  return { tones, gain: loudest > 0 ? (2 * TONE_HEIGHT) / loudest : Infinity };
}

function dutyOf({ duty }: Timbre): number {
  return clamp(Math.round(Math.log2(8 * duty)), 0, 2);
}

/** Of a square wave. The wave channel is an octave lower for the same number. */
function rateOf(hertz: number): number {
  const raised = hertz * 2 ** Math.max(Math.ceil(Math.log2(LOWEST_SQUARE / hertz)), 0);
  return clamp(Math.round(2048 - 131072 / raised), 0, 2047);
}

/** Noise takes a new value 262,144 / ratio / 2 ** shift times a second, and crosses its middle at half of them. */
function noiseOf({ isTonal, period, crossings }: Timbre, rate: number): number {
  const isMetallic = isTonal && crossings * period > 8 && crossings * period < METALLIC_PERIOD;
  const hertz = isMetallic ? (METALLIC_PERIOD * rate) / period : 2 * crossings * rate;
  const divisor = clamp(262144 / hertz, 1, 7 << 13);
  const shift = Math.max(Math.ceil(Math.log2(divisor / 7)), 0);
  return Math.round(divisor / 2 ** shift) | (isMetallic ? METALLIC : 0) | (shift << 4);
}
