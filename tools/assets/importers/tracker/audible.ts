import { pointAt, type Take } from "./playback/take.ts";

/** Looks at the mix this many times in each tick. */
const PROBES = 32;
/** Where in the tick each look falls. The steps are uneven, so that no pitch is always caught at one part of its cycle. */
const PARTS = Float64Array.from({ length: PROBES }, (_, probe) => (probe * Math.SQRT2) % 1);
/** Room for the peaks that fall between two looks, each of which would have the mixer turn the song down. */
const HEADROOM = 0.94;
/** Half of the least volume that a voice can have. */
const INAUDIBLE = 1 / 512;

/** What brings the song's peaks to full scale. */
export function fullScaleGain(takes: readonly Take[], tickSeconds: readonly number[]): number {
  const [left, right] = [0, 1].map(() => new Float32Array(tickSeconds.length * PROBES));
  for (const take of takes) {
    const { rates, loop, sample } = take;
    let position = take.position;
    for (let index = 0; index < rates.length; index++) {
      const tick = take.startTick + index;
      const points = rates[index] * tickSeconds[tick];
      const toLeft = take.left[index];
      const toRight = take.right[index];
      for (let probe = 0; probe < PROBES && toLeft + toRight > 0; probe++) {
        const value = sample.data[pointAt(Math.floor(position + PARTS[probe] * points), loop)] ?? 0;
        left[tick * PROBES + probe] += value * toLeft;
        right[tick * PROBES + probe] += value * toRight;
      }
      position += points;
    }
  }
  let peak = 0;
  for (let at = 0; at < left.length; at++) peak = Math.max(peak, Math.abs(left[at]), Math.abs(right[at]));
  return peak > 0 ? (HEADROOM * 32768) / peak : 1;
}

/** Ends each take at its last tick that can be heard, so that silence holds no voice, and drops those never heard. */
export function trimSilence(takes: readonly Take[], gain: number): Take[] {
  return takes.flatMap((take) => {
    const isHeard = (left: number, index: number): boolean => Math.max(left, take.right[index]) * gain > INAUDIBLE;
    const length = take.left.findLastIndex(isHeard) + 1;
    return length > 0 ? [shortened(take, length)] : [];
  });
}

export function shortened<T extends Pick<Take, "rates" | "left" | "right">>(take: T, ticks: number): T {
  const [rates, left, right] = [take.rates, take.left, take.right].map((values) => values.slice(0, ticks));
  return { ...take, rates, left, right };
}

export function endTick({ startTick, rates }: Pick<Take, "startTick" | "rates">): number {
  return startTick + rates.length;
}
