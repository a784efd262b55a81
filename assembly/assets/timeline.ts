import { Fixed } from "../math/fixed";

const POINT_BYTES = 12;
const SECONDS = 4;
const BEAT = 8;

/**
 * The position and the beat at each time in a piece of music. A song's times are in 4096ths of a frame since it began,
 * and a recording's are places among its samples.
 *
 * Layout: the fields, then for each point its time, its seconds and its beat. Both change evenly between points, and
 * jump where two points have one time.
 */
@unmanaged
export class Timeline {
  private readonly count!: i32;
  /** How far a later time than the last point's goes back; 0 if there can be none. */
  private readonly loopLength!: u32;
  readonly hasBeats!: boolean;

  secondsAt(time: u64): Fixed {
    return this.valueAt(time, SECONDS);
  }

  beatAt(time: u64): Fixed {
    return this.valueAt(time, BEAT);
  }

  private valueAt(elapsed: u64, field: i32): Fixed {
    const end = <u32>this.word(this.count - 1, 0);
    const loops = elapsed >= end && this.loopLength != 0;
    const time = <u32>(loops ? end - this.loopLength + ((elapsed - end) % this.loopLength) : elapsed);
    let before = 0;
    let after = this.count - 1;
    while (after - before > 1) {
      const middle = (before + after) >> 1;
      if (<u32>this.word(middle, 0) <= time) before = middle;
      else after = middle;
    }
    const start = <u32>this.word(before, 0);
    const value = this.word(before, field);
    const change = <u64>(this.word(after, field) - value) * (time - start);
    return Fixed.fromRaw(value + <i32>(change / (<u32>this.word(after, 0) - start)));
  }

  private word(point: i32, field: i32): i32 {
    return load<i32>(changetype<usize>(this) + <usize>(point * POINT_BYTES + field), 12);
  }
}
