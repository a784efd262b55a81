import type { Diagnostic } from "../../../diagnostics/diagnostic.ts";
import type { SongNote, SongVoice } from "../../models/song.ts";
import { endTick, shortened } from "./audible.ts";
import { describePlace, type Place, type Take } from "./playback/take.ts";

export type PlacedNote = SongNote & { place: Place };

/** Where more notes sound than the mixer has voices, ends the quietest. */
export function limitPolyphony(
  takes: readonly Take[],
  voices: number,
  file: string,
  report: (diagnostic: Diagnostic) => void,
): Take[] {
  const kept = [...takes];
  const crowded = new Set<string>();
  let sounding: number[] = [];
  takes.forEach(({ startTick, place }, index) => {
    sounding = [...sounding.filter((other) => endTick(kept[other]) > startTick), index];
    if (sounding.length <= voices) return;
    const loudness = sounding.map((other) => loudnessFrom(kept[other], startTick));
    const quietest = sounding[loudness.indexOf(Math.min(...loudness))];
    kept[quietest] = shortened(kept[quietest], startTick - kept[quietest].startTick);
    crowded.add(describePlace({ pattern: place.pattern, row: place.row }));
  });
  if (crowded.size > 0) {
    const rows = crowded.size > 1 ? `, here and in ${crowded.size - 1} more of its rows` : "";
    report({
      severity: "warning",
      message: `The song has more notes at once than the limit of ${voices}${rows}. The quietest are cut.`,
      location: { file, detail: [...crowded][0] },
      fix: "Use fewer channels, or let notes that ring on fade sooner.",
    });
  }
  return kept.filter(({ rates }) => rates.length > 0);
}

/** Looks a little way ahead, as a note may start softly. */
function loudnessFrom({ startTick, left, right }: Take, tick: number): number {
  const [from, to] = [tick - startTick, tick - startTick + 16];
  return Math.max(...left.slice(from, to), ...right.slice(from, to));
}

/** Uses as few voices as can be. A channel keeps to one where it can, so that what repeats in it is stored once. */
export function assignVoices(notes: readonly PlacedNote[], loopTick: number, tickCount: number): SongVoice[] {
  const voices: PlacedNote[][] = Array.from({ length: mostAtOnce(notes) }, () => []);
  const freeSince = (voice: PlacedNote[]): number => (voice.length > 0 ? endTick(voice.at(-1)!) : -1);
  for (const note of notes) {
    const free = voices
      .filter((voice) => freeSince(voice) <= note.startTick)
      .sort((a, b) => freeSince(a) - freeSince(b));
    (free.findLast((voice) => voice.at(-1)?.place.channel === note.place.channel) ?? free[0]).push(note);
  }
  return joinEnds(voices, loopTick, tickCount);
}

function mostAtOnce(notes: readonly SongNote[]): number {
  let ends: number[] = [];
  return notes.reduce((most, note) => {
    ends = [...ends.filter((end) => end > note.startTick), endTick(note)];
    return Math.max(most, ends.length);
  }, 0);
}

/** A note that rings at the very end goes on as its twin did at `loopTick`, which may have been on another voice. */
function joinEnds(voices: PlacedNote[][], loopTick: number, tickCount: number): SongVoice[] {
  const twins = voices.map((notes) => notes.find((note) => note.startTick < loopTick && endTick(note) > loopTick));
  const lasts = voices.map((notes) => notes.find((note) => endTick(note) === tickCount));
  const next = new Map<number, number>();
  const pair = (suits: (last?: PlacedNote, twin?: PlacedNote) => boolean): void => {
    for (const from of voices.keys()) {
      const taken = [...next.values()];
      const to = twins.findIndex((twin, index) => !taken.includes(index) && suits(lasts[from], twin));
      if (!next.has(from) && to >= 0) next.set(from, to);
    }
  };
  const isAlike = (last?: PlacedNote, twin?: PlacedNote): boolean =>
    !!last && last.sample === twin?.sample && last.place.channel === twin.place.channel;
  pair((last, twin) => isAlike(last, twin) && tickCount - last!.startTick === loopTick - twin!.startTick);
  pair(isAlike);
  pair(() => true);
  return voices.map((notes, voice) => {
    const [last, continuesAs] = [lasts[voice], next.get(voice)!];
    // It must not go on with the pitch and volume of some other note.
    const mustStop = twins[continuesAs] && !isAlike(last, twins[continuesAs]);
    const ended = notes.map((note) => (mustStop && note === last ? shortened(note, note.rates.length - 1) : note));
    return { notes: ended.filter(({ rates }) => rates.length > 0), continuesAs };
  });
}
