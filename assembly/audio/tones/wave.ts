import { SOUND3CNT_H, SOUND3CNT_X } from "../../hardware/io/sound";
import { Fixed } from "../../math/fixed";
import { clamp } from "../../math/scalars";
import { ToneChannel, hardwareLength } from "./channel";
import { loadWave, waveVolume } from "./sharing";
import { rateOf } from "./square";

const SAMPLES = 32;
const LONGEST = 256;

/** Two levels to a byte, the first in its upper half. It is kept here, as a song may load a wave of its own. */
const shape: StaticArray<u16> = [0x2301, 0x6745, 0xab89, 0xefcd, 0xdcfe, 0x98ba, 0x5476, 0x1032];

/** A wave of any shape, from 32 Hz up. It is a triangle until `setShape` is called. */
export class WaveChannel extends ToneChannel {
  /** Plays a note in place of any other. With 0 `frames` it lasts until it is stopped. `volume` goes in quarters. */
  play(hertz: Fixed, frames: i32, volume: Fixed = 1): void {
    this.begin(frames);
    const length = hardwareLength(frames, LONGEST);
    const quarters = (clamp<i32>(Fixed.raw(volume), 0, 256) + 32) >> 6;
    loadWave(changetype<usize>(shape));
    SOUND3CNT_H.write(waveVolume(quarters), LONGEST - length);
    SOUND3CNT_X.write(rateOf(hertz * 2), true, length > 0);
  }

  /** Changes the pitch of the note that is playing. */
  setPitch(hertz: Fixed): void {
    if (this.playing) SOUND3CNT_X.write(rateOf(hertz * 2), false);
  }

  /** Takes one cycle as 32 levels from 0 to 15, and ends any note. */
  setShape(levels: i32[]): void {
    assert(levels.length == SAMPLES, "A wave's shape needs 32 levels");
    this.stop();
    for (let at = 0; at < SAMPLES; at += 4) shape[at >> 2] = <u16>(byteAt(levels, at) | (byteAt(levels, at + 2) << 8));
  }
}

function byteAt(levels: i32[], at: i32): i32 {
  return ((levels[at] & 15) << 4) | (levels[at + 1] & 15);
}
