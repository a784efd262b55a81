// Writes the `Timeline` of assembly/assets/timeline.ts.
import type { BeatMark, Song } from "../models/song.ts";
import type { AssetOptions } from "../settings.ts";
import { FRAMES_A_SECOND } from "../sound/rates.ts";
import { recordOf, type Address, type RomWriter } from "./rom-writer.ts";
import { FRAME, tickLengths } from "./songs.ts";

interface Point {
  time: number;
  seconds: number;
  beat: number;
}

const ONE = 256;

export function writeSongTimeline(rom: RomWriter, song: Song): Address {
  const times = [0];
  for (const length of tickLengths(song)) times.push(times.at(-1)! + length);
  const pointsOf = (marks: readonly BeatMark[], startTick: number): Point[] =>
    marks
      .map(({ tick, beat }) => {
        const elapsed = times[startTick] + times[tick] - times[marks[0].tick];
        return { time: times[tick], seconds: elapsed / FRAME / FRAMES_A_SECOND, beat };
      })
      .filter((point, index, all) => !isInLine(all[index - 1], point, all[index + 1]));
  const points = [...pointsOf(song.beats[0], 0), ...pointsOf(song.beats[1], song.restartTick)];
  return write(rom, points, times.at(-1)! - times[song.loopTick], true);
}

/** `length` is in samples as they are stored, `rate` of them a second. */
export function writeRecordingTimeline(rom: RomWriter, length: number, rate: number, options: AssetOptions): Address {
  const { bpm, firstBeat = 0 } = options;
  const points = [0, length].map((time) => {
    const seconds = time / rate;
    return { time, seconds, beat: ((seconds - firstBeat) * (bpm ?? 0)) / 60 };
  });
  return write(rom, points, 0, bpm !== undefined);
}

function isInLine(before: Point | undefined, point: Point, after: Point | undefined): boolean {
  if (!before || !after) return false;
  return (
    (point.time - before.time) * (after.beat - point.beat) === (after.time - point.time) * (point.beat - before.beat)
  );
}

function write(rom: RomWriter, points: readonly Point[], loopLength: number, hasBeats: boolean): Address {
  const fields = points.flatMap(({ time, seconds, beat }) =>
    recordOf("TimelinePoint", { time, seconds: Math.round(seconds * ONE), beat: Math.round(beat * ONE) }),
  );
  return rom.add("timeline", [...recordOf("Timeline", { count: points.length, loopLength, hasBeats }), ...fields]);
}
