import type { BeatMark, Song } from "../../models/song.ts";
import type { Performance } from "./playback/perform.ts";

/** Beats fall where a tracker highlights them: on each pattern's first row, and then every `rowsPerBeat`. */
export function markBeats(
  { rows, loopTick, restartTick, tickSeconds }: Performance,
  rowsPerBeat: number,
): Song["beats"] {
  const count = (played: Performance["rows"], firstBeat: number): BeatMark[] => {
    let whole = Math.floor(firstBeat);
    return played.map(({ tick, row }, index) => {
      if (index > 0 && row % rowsPerBeat <= played[index - 1].row % rowsPerBeat) whole++;
      return { tick, beat: whole + (row % rowsPerBeat) / rowsPerBeat };
    });
  };
  // Rows within a beat are left out, so that it passes evenly even where they swing.
  const thinned = (marks: BeatMark[], endTick: number): BeatMark[] => [
    ...marks.filter(({ beat }, index) => index === 0 || Math.floor(beat) > marks[index - 1].beat),
    { tick: endTick, beat: marks.at(-1)!.beat + 1 / rowsPerBeat },
  ];
  const first = count(
    rows.filter(({ tick }) => tick < loopTick),
    0,
  );
  const second = count(rows.slice(first.length), first.find(({ tick }) => tick === restartTick)!.beat);
  return [thinned(first, loopTick), thinned(second, tickSeconds.length)];
}
