import { Fixed } from "../math/fixed";

@unmanaged
class TimelinePoint {
  readonly time!: u32;
  readonly seconds!: Fixed;
  readonly beat!: Fixed;
}

/**
 * The position and the beat at each time in a piece of music. A song's times are in 4096ths of a frame since it began,
 * and a recording's are places among its samples.
 *
 * Layout: the fields, then the points. Seconds and beats change evenly between points, and
 * jump where two points have one time.
 */
@unmanaged
export class Timeline {
  private readonly count!: i32;
  /** How far a later time than the last point's goes back; 0 if there can be none. */
  private readonly loopLength!: u32;
  readonly hasBeats!: boolean;

  secondsAt(time: u64): Fixed {
    return this.valueAt(time, offsetof<TimelinePoint>("seconds"));
  }

  beatAt(time: u64): Fixed {
    return this.valueAt(time, offsetof<TimelinePoint>("beat"));
  }

  private valueAt(elapsed: u64, field: usize): Fixed {
    const end = this.point(this.count - 1).time;
    const loops = elapsed >= end && this.loopLength != 0;
    const time = <u32>(loops ? end - this.loopLength + ((elapsed - end) % this.loopLength) : elapsed);
    let before = 0;
    let after = this.count - 1;
    while (after - before > 1) {
      const middle = (before + after) >> 1;
      if (this.point(middle).time <= time) before = middle;
      else after = middle;
    }
    const start = this.point(before).time;
    const value = this.word(before, field);
    const change = <u64>(this.word(after, field) - value) * (time - start);
    return Fixed.fromRaw(value + <i32>(change / (this.point(after).time - start)));
  }

  private point(index: i32): TimelinePoint {
    const first = changetype<usize>(this) + ((offsetof<Timeline>() + 3) & ~3);
    return changetype<TimelinePoint>(first + <usize>index * offsetof<TimelinePoint>());
  }

  private word(point: i32, field: usize): i32 {
    return load<i32>(changetype<usize>(this.point(point)) + field);
  }
}
