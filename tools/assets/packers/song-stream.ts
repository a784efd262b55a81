// Writes the tracks that assembly/audio/tracker/track.ts reads, where the bytes are described.

/** What a track holds at one tick. `sound` is set only when one starts, or is 0 when it stops. */
export interface TickState {
  sound?: number;
  pitch?: number;
  volume?: number;
  balance?: number;
}

export interface TrackPlan {
  ticks: TickState[];
  continuesAs: number;
}

export const MOST_STREAM_BYTES = 1 << 20;
export const MOST_SOUNDS = 0x7fff;
const MOST_NESTED_REPEATS = 6;
const MOST_REPEATED_EVENTS = 0x7ff;
const LONGEST_WAIT = 255;
const LONGEST_SHORT_WAIT = 7;
const REPEAT_BYTES = 4;
/** Earlier places that are tried for each repeat. */
const MOST_CANDIDATES = 64;

/** Each track starts afresh at `loopTick`, where it or another comes back to. */
export function writeStream(tracks: readonly TrackPlan[], loopTick: number): { stream: Uint8Array; starts: number[] } {
  const writer = new RunSharer();
  const places = tracks.map(({ ticks }) => ({
    start: writer.write(toEvents(ticks.slice(0, loopTick))),
    loop: writer.write(toEvents(ticks.slice(loopTick))),
    jump: writer.reserveJump(),
  }));
  const stream = Uint8Array.from(writer.bytes);
  places.forEach(({ jump }, track) => stream.set(repeatBytes(0, places[tracks[track].continuesAs].loop), jump));
  return { stream, starts: places.map(({ start }) => start) };
}

/** Each event is its bytes as a string. */
function toEvents(ticks: readonly TickState[]): string[] {
  const events: { head: number; fields: number[]; wait: number }[] = [];
  const known: TickState = {};
  for (const { sound, pitch = known.pitch, volume = known.volume, balance = known.balance } of ticks) {
    const fields: number[] = [];
    let head = 0;
    const add = (bit: number, ...bytes: number[]): void => {
      head |= bit;
      fields.push(...bytes);
    };
    if (sound !== undefined) add(8, ...(sound < 128 ? [sound] : [128 + (sound >> 8), sound & 255]));
    if (pitch !== known.pitch) add(4, pitch! & 255, pitch! >> 8);
    if (volume !== known.volume) add(2, volume!);
    if (balance !== known.balance) add(1, balance!);
    known.pitch = pitch;
    known.volume = volume;
    known.balance = balance;
    const last = events.at(-1);
    if (head === 0 && last && last.wait < LONGEST_WAIT) last.wait++;
    else events.push({ head, fields, wait: 1 });
  }
  return events.map(({ head, fields, wait }) =>
    String.fromCharCode(...(wait > LONGEST_SHORT_WAIT ? [head, ...fields, wait] : [head | (wait << 4), ...fields])),
  );
}

function repeatBytes(count: number, place: number): number[] {
  return [0x80 | (count >> 4), ((count & 15) << 4) | (place >> 16), (place >> 8) & 255, place & 255];
}

/** Writes events, putting a repeat in place of any run that some track has had before. */
class RunSharer {
  readonly bytes: number[] = [];
  /** Every event so far, with "" at the end of each track, and how many repeats deep the player is at each. */
  private readonly history: string[] = [];
  private readonly depths: number[] = [];
  /** Where a run can start, by its first two events: at an event that is written out, or at a repeat. */
  private readonly entries = new Map<string, { index: number; place: number }[]>();

  /** Returns where the events start. */
  write(events: readonly string[]): number {
    const start = this.bytes.length;
    for (let at = 0; at < events.length;) {
      const key = events[at] + events[at + 1];
      const entries = this.entries.get(key) ?? [];
      const run = this.longestRun(events, at, entries);
      entries.push({ index: this.history.length, place: this.bytes.length });
      this.entries.set(key, entries);
      if (run) {
        this.bytes.push(...repeatBytes(run.count, run.place));
        this.depths.push(...this.depths.slice(run.index, run.index + run.count).map((depth) => depth + 1));
      } else {
        this.bytes.push(...Buffer.from(events[at], "latin1"));
        this.depths.push(0);
      }
      this.history.push(...events.slice(at, (at += run?.count ?? 1)));
    }
    return start;
  }

  reserveJump(): number {
    this.history.push("");
    this.depths.push(0);
    return this.bytes.push(...repeatBytes(0, 0)) - REPEAT_BYTES;
  }

  private longestRun(
    events: readonly string[],
    at: number,
    entries: readonly { index: number; place: number }[],
  ): { index: number; place: number; count: number } | undefined {
    const most = Math.min(MOST_REPEATED_EVENTS, events.length - at);
    // The first entries are nested least, and the last are the likeliest to match.
    const half = MOST_CANDIDATES / 2;
    const candidates =
      entries.length > MOST_CANDIDATES ? [...entries.slice(0, half), ...entries.slice(-half)] : entries;
    let best: { index: number; place: number; count: number } | undefined;
    for (const entry of candidates) {
      let [count, size] = [0, 0];
      const matches = (index: number): boolean =>
        this.history[index] === events[at + count] && this.depths[index] < MOST_NESTED_REPEATS;
      while (count < most && matches(entry.index + count)) size += events[at + count++].length;
      if (size > REPEAT_BYTES && count > (best?.count ?? 0)) best = { ...entry, count };
    }
    return best;
  }
}
