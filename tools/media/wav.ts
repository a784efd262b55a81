import type { Recording } from "../emulator/recording.ts";

const RATE = 32_768;
const CYCLES_PER_SAMPLE = 512;
const BYTES_PER_PAIR = 4;

/** Makes a 16-bit stereo WAV file of the console's sound. */
export class WavEncoder {
  private readonly parts: Buffer[] = [];

  /** Adds what was played in this many cycles. */
  add({ left, right }: Recording, cycles: number): void {
    // A game can have the console sample 2, 4 or 8 times as often, through SOUNDBIAS.
    const step = Math.max(1, Math.round((left.length * CYCLES_PER_SAMPLE) / Math.max(cycles, 16 * CYCLES_PER_SAMPLE)));
    const part = Buffer.alloc(Math.floor(left.length / step) * BYTES_PER_PAIR);
    for (let at = 0; at < part.length / 2; at++) {
      const first = (at >> 1) * step;
      const mean = (at & 1 ? right : left).subarray(first, first + step).reduce((sum, each) => sum + each) / step;
      part.writeInt16LE(Math.max(-32_768, Math.min(32_767, Math.round(mean * 32_768))), 2 * at);
    }
    this.parts.push(part);
  }

  finish(): Uint8Array {
    const size = this.parts.reduce((sum, part) => sum + part.length, 0);
    const words = (...values: number[]): Buffer => Buffer.from(Uint32Array.from(values).buffer);
    const halfwords = (...values: number[]): Buffer => Buffer.from(Uint16Array.from(values).buffer);
    const [pcm, channels, bits] = [1, 2, 16];
    return Buffer.concat([
      Buffer.from("RIFF"),
      words(36 + size),
      Buffer.from("WAVEfmt "),
      words(16),
      halfwords(pcm, channels),
      words(RATE, RATE * BYTES_PER_PAIR),
      halfwords(BYTES_PER_PAIR, bits),
      Buffer.from("data"),
      words(size),
      ...this.parts,
    ]);
  }
}
