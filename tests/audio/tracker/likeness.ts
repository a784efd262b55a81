// How closely a recording follows a reference. docs/internals/checks.md states the measure.
import type { Recording } from "../../../tools/emulator/recording.ts";

const WINDOW = 2048;
/** A quarter of a second, measured with windows that overlap by half. */
const SLICE = 8192;
/** Thirds of an octave from 100 Hz to 4 kHz, above which a mixer without interpolation differs from one with it. */
const BAND_EDGES = Array.from({ length: 17 }, (_, index) => 100 * 2 ** (index / 3));
/** Parts of the mean slice's power that count as silence. The mixer's aliasing adds sound, but takes none away. */
const [FLOOR, MISSING_FLOOR] = [1e-2, 1e-3];

const TWIDDLES = [Math.cos, Math.sin].map((wave) =>
  Float64Array.from({ length: WINDOW }, (_, index) => wave((2 * Math.PI * index) / WINDOW)),
);
const REVERSED = Uint16Array.from({ length: WINDOW }, (_, index) =>
  parseInt(
    Array.from((index + WINDOW).toString(2).slice(1))
      .reverse()
      .join(""),
    2,
  ),
);

function bandPowers(points: Float32Array, start: number, rate: number) {
  const [cos, sin] = TWIDDLES;
  const [real, imaginary] = [new Float64Array(WINDOW), new Float64Array(WINDOW)];
  for (let index = 0; index < WINDOW; index++) real[REVERSED[index]] = (points[start + index] ?? 0) * (1 - cos[index]);
  for (let half = 1; half < WINDOW; half *= 2) {
    for (let group = 0; group < WINDOW; group += 2 * half) {
      for (let a = group, turn = 0; a < group + half; a++, turn += WINDOW / 2 / half) {
        const x = real[a + half] * cos[turn] + imaginary[a + half] * sin[turn];
        const y = imaginary[a + half] * cos[turn] - real[a + half] * sin[turn];
        real[a + half] = real[a] - x;
        imaginary[a + half] = imaginary[a] - y;
        real[a] += x;
        imaginary[a] += y;
      }
    }
  }
  const bins = BAND_EDGES.map((hertz) => Math.round((hertz * WINDOW) / rate));
  return bins.slice(1).map((end, band) => {
    let power = 0;
    for (let bin = bins[band]; bin < end; bin++) power += real[bin] ** 2 + imaginary[bin] ** 2;
    return power;
  });
}

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

/** The power in each band of each slice of each side, as a part of the mean slice's. */
function spectrogram({ left, right, rate }: Recording, count: number) {
  const slices = [left, right].flatMap((side) =>
    Array.from({ length: count }, (_, index) => {
      const start = Math.floor((index * side.length) / count) - WINDOW / 4;
      const windows = Array.from({ length: (2 * SLICE) / WINDOW }, (_, hop) =>
        bandPowers(side, start + (hop * WINDOW) / 2, rate),
      );
      return windows[0].map((_, band) => sum(windows.map((bands) => bands[band])));
    }),
  );
  const mean = sum(slices.map(sum)) / slices.length || 1;
  return slices.map((bands) => bands.map((power) => power / mean));
}

function decibels(ours: number[], theirs: number[], floor: number) {
  return ours.map((power, index) => 10 * Math.log10((power + floor) / (theirs[index] + floor)));
}

const rootMeanSquare = (values: number[]) => Math.sqrt(sum(values.map((value) => value ** 2)) / values.length);

/** `length` is a part of the reference's; the others are in decibels. */
export function differences(recording: Recording, reference: Recording) {
  // libopenmpt rounds each tick down to whole samples, so the two drift apart unless each is sliced by its own length.
  const count = Math.round(reference.left.length / SLICE);
  const [ours, theirs] = [recording, reference].map((sound) => spectrogram(sound, count));
  return {
    length: Math.abs(recording.left.length / reference.left.length - 1),
    loudness: rootMeanSquare(decibels(ours.map(sum), theirs.map(sum), FLOOR)),
    spectrum: rootMeanSquare(decibels(ours.flat(), theirs.flat(), FLOOR)),
    missing: rootMeanSquare(decibels(ours.flat(), theirs.flat(), MISSING_FLOOR).map((gain) => Math.min(gain, 0))),
  };
}
