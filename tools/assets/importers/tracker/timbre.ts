// What a sample sounds like, in the terms that the Game Boy's channels have.
import type { Loop, Sample } from "./module.ts";
import { pointAt } from "./playback/take.ts";

export interface Timbre {
  /** Points in one cycle, or in the nearest thing to one. */
  period: number;
  /** Whether it truly repeats, as noise does not. */
  isTonal: boolean;
  /** One cycle, as 32 levels from 0 to 15. */
  shape: Uint8Array;
  /** The part of a cycle that it spends on the side of its middle where it spends less. */
  duty: number;
  /** How often it crosses its middle, for each point. */
  crossings: number;
}

const LONGEST_PERIOD = 2048;
/** A shift that leaves less than this part of the usual difference is a period. */
const LIKENESS = 0.15;
const SHAPE_POINTS = 32;
/** Fewer points than this do not show how loud noise is. */
const SHORTEST_WINDOW = 64;

export function timbreOf(sample: Sample, loop: Loop | undefined): Timbre {
  const length = loop ? 2 * LONGEST_PERIOD : Math.min(sample.data.length, 2 * LONGEST_PERIOD);
  const points = Float32Array.from({ length }, (_, index) => sample.data[pointAt((loop?.start ?? 0) + index, loop)]);
  const found = findPeriod(points);
  // A loop holds whole cycles, which gives their length more exactly than a search can.
  const span = loop ? (loop.end - loop.start) * (loop.isPingPong ? 2 : 1) : 0;
  const fitted = span / Math.round(span / found.period);
  const period = Math.abs(fitted / found.period - 1) < 0.01 ? fitted : found.period;

  const cycleAt = (part: number): number => points[Math.floor(part * period)] ?? 0;
  const fine = Array.from({ length: 8 * SHAPE_POINTS }, (_, index) => cycleAt(index / (8 * SHAPE_POINTS)));
  const coarse = Array.from({ length: SHAPE_POINTS }, (_, index) => mean(fine.slice(8 * index, 8 * index + 8)));
  const [low, high] = [Math.min(...coarse), Math.max(...coarse)];
  const above = mean(fine.map((value) => Number(value > (low + high) / 2)));
  const middle = mean([...points]);
  return {
    period,
    isTonal: found.isTonal,
    shape: Uint8Array.from(coarse, (value) => Math.round((15 * (value - low)) / (high - low || 1))),
    duty: Math.min(above, 1 - above),
    crossings: mean(
      [...points].map((value, index) => Number(index > 0 && value > middle !== points[index - 1] > middle)),
    ),
  };
}

/** Half of the distance from the lowest point to the highest, over a cycle or so from a place. */
export function heightAt(sample: Sample, loop: Loop | undefined, position: number, { period }: Timbre): number {
  let [low, high] = [Infinity, -Infinity];
  const points = Math.max(Math.ceil(period), SHORTEST_WINDOW);
  for (let index = 0; index < points; index += Math.ceil(points / SHORTEST_WINDOW)) {
    const value = sample.data[pointAt(Math.floor(position) + index, loop)] ?? 0;
    [low, high] = [Math.min(low, value), Math.max(high, value)];
  }
  return (high - low) / 2;
}

function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / (values.length || 1);
}

/** The first shift at which the points differ far less from themselves than at the shorter ones, or else the best. */
function findPeriod(points: Float32Array): { period: number; isTonal: boolean } {
  const window = points.length >> 1;
  const differences = [0];
  let [total, best, least] = [0, 1, Infinity];
  for (let shift = 1; shift <= window; shift++) {
    let difference = 0;
    for (let index = 0; index < window; index++) difference += (points[index] - points[index + shift]) ** 2;
    differences.push(difference);
    total += difference;
    const part = total > 0 ? (difference * shift) / total : 1;
    if (part < least) [best, least] = [shift, part];
    else if (least < LIKENESS) break;
  }
  // A parabola through three shifts finds the fraction.
  const [before, at, after = before] = differences.slice(best - 1, best + 2);
  const bend = before - 2 * at + after;
  return { period: best + (at > 0 && bend > 0 ? (before - after) / (2 * bend) : 0), isTonal: least < LIKENESS };
}
