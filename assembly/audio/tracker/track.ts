// Reads one track of a song's stream, which tools/assets/packers/song-stream.ts writes. A track is a series of:
// - events: a byte 0wwwSPVB, then the fields that its low bits name, in that order. The next event comes www ticks
//   later; if that is 0, a last byte gives the ticks.
// - repeats: four bytes, high first, of a 1, an 11-bit count and a 20-bit place. The track plays that many events from
//   that place, which may hold repeats too, and comes back. With a count of 0 it goes there for good.

/** The sound to start, or 0 to stop: one byte under 128, or else two, high first, with the top bit set. */
export const SOUND: u32 = 8;
/** Two bytes, low first. */
export const PITCH: u32 = 4;
/** The louder side's, from 0 to 255. */
export const VOLUME: u32 = 2;
/** From 0 (left) to 128 (right). */
export const BALANCE: u32 = 1;

const REPEAT: u32 = 0x80;
const PLACE_BITS: u32 = 20;
const PLACE_MASK: u32 = (1 << PLACE_BITS) - 1;
const MOST_NESTED_REPEATS = 6;
const TRACK_COUNT = 17;
const TRACK_WORDS = 6 + MOST_NESTED_REPEATS;

const tracks = new StaticArray<u32>(TRACK_COUNT * TRACK_WORDS);

/** After its fields comes a word for each repeat under way: the events then left, and the place to go back to. */
@unmanaged
export class Track {
  /** The tick of the next event. */
  due: u32 = 0;
  private place: u32 = 0;
  /** Events left in the innermost repeat. */
  private left: u32 = 0;
  private depth: u32 = 0;
  sound: u16 = 0;
  pitch: u16 = 0;
  volume: u8 = 0;
  balance: u8 = 0;
  /** The fields that events have set since this was cleared. */
  changes: u16 = 0;

  static at(index: i32): Track {
    return changetype<Track>(changetype<usize>(tracks) + <usize>index * TRACK_WORDS * 4);
  }

  start(place: u32): void {
    this.due = 0;
    this.place = place;
    this.depth = 0;
    this.sound = 0;
    this.changes = 0;
  }

  readEvent(stream: usize): void {
    let at = stream + this.place;
    let head = <u32>load<u8>(at);
    while (head & REPEAT) {
      const word = (head << 24) | ((<u32>load<u8>(at, 1)) << 16) | ((<u32>load<u8>(at, 2)) << 8) | load<u8>(at, 3);
      const count = (word >> PLACE_BITS) & 0x7ff;
      if (count) this.enterRepeat(count, <u32>(at + 4 - stream));
      at = stream + (word & PLACE_MASK);
      head = load<u8>(at);
    }
    at++;
    if (head & SOUND) {
      const first = <u32>load<u8>(at++);
      this.sound = <u16>(first < 128 ? first : ((first - 128) << 8) | load<u8>(at++));
    }
    if (head & PITCH) {
      this.pitch = <u16>(((<u32>load<u8>(at, 1)) << 8) | load<u8>(at));
      at += 2;
    }
    if (head & VOLUME) this.volume = load<u8>(at++);
    if (head & BALANCE) this.balance = load<u8>(at++);
    this.due += head >> 4 ? head >> 4 : <u32>load<u8>(at++);
    this.changes |= <u16>head;
    this.place = <u32>(at - stream);
    this.left--;
    while (this.depth && !this.left) this.leaveRepeat();
  }

  private enterRepeat(count: u32, back: u32): void {
    // An outer repeat may end part of the way through this one.
    const played = this.depth ? min(count, this.left) : count;
    store<u32>(this.stackTop(), ((this.left - played) << PLACE_BITS) | back);
    this.depth++;
    this.left = played;
  }

  private leaveRepeat(): void {
    this.depth--;
    const saved = load<u32>(this.stackTop());
    this.place = saved & PLACE_MASK;
    this.left = saved >> PLACE_BITS;
  }

  private stackTop(): usize {
    return changetype<usize>(this) + offsetof<Track>() + this.depth * 4;
  }
}
