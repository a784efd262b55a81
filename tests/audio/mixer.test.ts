import { beforeAll, expect, it } from "vitest";
import { Emulator } from "../../tools/emulator/emulator.ts";
import type { Recording } from "../../tools/emulator/recording.ts";
import { buildProgram } from "../support/rom.ts";
import { span } from "./sound-files.ts";

const FRAME_CYCLES = 280_896;
const PADDING = 616;
const LOOP = 257;

interface Voice {
  step: number;
  left: number;
  right: number;
  once?: boolean;
}

// Noise, so that a sample that is dropped, repeated or misplaced shows.
const noise = Array.from({ length: LOOP }, (_, index) => (Math.imul(index * index + 11, 0x9e3779b1) >>> 24) | 0);
const looped = Uint8Array.from({ length: LOOP + PADDING }, (_, index) => noise[index % LOOP]);
const once = Uint8Array.from({ length: LOOP + PADDING }, (_, index) => noise[index] ?? 128);

// The test writes a scene to the palette, which the game never draws with.
const SCENE = 0x0500_0010;
const SOURCE = `
import { waitForFrame } from "cartwright";
import { Voice, startMixer } from "cartwright/assembly/audio/mixer";
declare const looped: usize;
declare const once: usize;
console.log("ready");
waitForFrame();
const word = (index: i32): i32 => load<i32>(${SCENE} + 4 * index);
startMixer(word(0));
for (let frame = 0; frame < 3; frame++) waitForFrame();
for (let index = 0; index < word(2); index++) {
  const voice = Voice.at(index), at = 3 + 4 * index;
  voice.setStep(word(at));
  voice.setVolumes(word(at + 1), word(at + 2));
  voice.play(word(at + 3) ? once : looped, ${LOOP}, word(at + 3) ? 0 : ${LOOP});
}
while (word(1)) {}`;

let romPath: string;
beforeAll(async () => {
  const symbols = Object.entries({ looped, once }).map(([name, bytes]) => ({ name, bytes, pointers: [] }));
  ({ romPath } = await buildProgram(SOURCE, { symbols }));
});

async function play(voices: Voice[], { samplesPerFrame = 304, spins = false } = {}) {
  const gba = await Emulator.start(romPath, { picture: false });
  await gba.runUntilLog("ready");
  const fields = voices.flatMap(({ step, left, right, once }) => [
    Math.round(step * 65536),
    left,
    right,
    Number(!!once),
  ]);
  await gba.write(
    SCENE,
    new Uint8Array(Uint32Array.of(samplesPerFrame, Number(spins), voices.length, ...fields).buffer),
  );
  const recording = await gba.recordSound(() => gba.runFrames(40));
  const worstCycles = Math.max(...gba.frames.slice(-20).map((frame) => frame.busyCycles));
  await gba.close();
  return { recording, worstCycles };
}

/** What a mixer with no limit on precision would put out, where 128 is full scale. */
function ideal(voices: Voice[], side: "left" | "right", index: number) {
  return voices.reduce((total, voice) => {
    const position = Math.floor((index * Math.round(voice.step * 65536)) / 65536);
    const sample = voice.once ? (noise[position] ?? 128) : noise[position % LOOP];
    return total + ((sample - 128) * voice[side]) / 256;
  }, 0);
}

/**
 * The largest error in any sample of half a second. mGBA moves the edge between two samples about a little, so each
 * recorded one is compared with the closest of three neighbours.
 */
function worstError({ rate, left, right }: Recording, voices: Voice[], samplesPerFrame = 304) {
  const ratio = (samplesPerFrame * 2 ** 24) / FRAME_CYCLES / rate;
  const start = left.findIndex((value, index) => value !== 0 || right[index] !== 0);
  const errorAt = (phase: number) => {
    let worst = 0;
    for (let index = 8; index < rate / 2 && worst < 50; index++) {
      const errors = [-1, 0, 1].map((later) => {
        const at = Math.floor(index * ratio + phase) + later;
        const [wantedLeft, wantedRight] = [ideal(voices, "left", at), ideal(voices, "right", at)];
        return Math.max(
          Math.abs(left[start + index] * 128 - wantedLeft),
          Math.abs(right[start + index] * 128 - wantedRight),
        );
      });
      worst = Math.max(worst, Math.min(...errors));
    }
    return worst;
  };
  return Math.min(...[0, 0.25, 0.5].map(errorAt));
}

const choir = (count: number, volume: number): Voice[] =>
  Array.from({ length: count }, (_, index) => ({
    step: 1 - index / 37,
    left: Math.round((volume * (index + 1)) / count),
    right: Math.round(volume - (volume * index) / count),
  }));

it.each([96, 176, 224, 304, 352, 448, 528, 608])(
  "plays every sample in its place at %i a frame",
  async (samplesPerFrame) => {
    const voices = [{ step: 1, left: 256, right: 128 }];
    const { recording } = await play(voices, { samplesPerFrame });
    expect(worstError(recording, voices, samplesPerFrame)).toBeLessThanOrEqual(0.5);
    expect(worstError(recording, [{ ...voices[0], step: 1.001 }], samplesPerFrame)).toBeGreaterThan(40);
  },
);

it.each([
  ["two voices", choir(2, 128), 0.6],
  [
    "five, one ending and one above twice the rate",
    [...choir(3, 60), { step: 0.3, left: 50, right: 0, once: true }, { step: 5.3, left: 9, right: 70 }],
    0.6,
  ],
  ["four, of which three are slower than the output", [...choir(3, 60), { step: 1.7, left: 40, right: 9 }], 0.6],
  ["sixteen whose volumes add up to more than the output, but not their samples", choir(16, 32), 2],
])("mixes %s", async (_, voices, tolerance) => {
  expect(worstError((await play(voices)).recording, voices)).toBeLessThanOrEqual(tolerance);
});

/** The root mean square error that is left when a gain is fitted to each of two tenths of a second. */
function fitGain({ rate, left }: Recording, voices: Voice[], start: number) {
  const ratio = (304 * 2 ** 24) / FRAME_CYCLES / rate;
  const fits = [1, 2].map((tenth) => {
    const pairs = Array.from({ length: 3000 }, (_, step) => {
      const index = 3000 * tenth + step;
      return [-1, 0, 1].map((later) => [
        left[start + index] * 128,
        ideal(voices, "left", Math.floor(index * ratio) + later),
      ]);
    });
    const errorAt = (gain: number) =>
      Math.sqrt(pairs.reduce((sum, near) => sum + Math.min(...near.map(([a, b]) => (a - gain * b) ** 2)), 0) / 3000);
    const gains = Array.from({ length: 200 }, (_, index) => 0.985 ** index);
    return Math.min(...gains.map(errorAt));
  });
  return Math.max(...fits);
}

it.each([
  ["three", choir(3, 256)],
  ["sixteen", choir(16, 256)],
  ["sixteen in step", choir(16, 256).map(() => ({ step: 0.5, left: 256, right: 256 }))],
])("turns %s loud voices down until they fit, and neither clips nor wraps them", async (_, voices) => {
  const { recording } = await play(voices);
  // The edge that mGBA moves may be the first.
  const heard = recording.left.findIndex((value) => value !== 0);
  expect(Math.min(...[heard, heard - 2].map((start) => fitGain(recording, voices, start)))).toBeLessThan(3);
  expect(span(recording.left)).toBeGreaterThan(1.4);
});

it("plays on while the game misses every frame", async () => {
  const voices = choir(2, 128);
  expect(worstError((await play(voices, { spins: true })).recording, voices)).toBeLessThanOrEqual(0.6);
});

it.each([0, 1, 2, 3, 8, 15, 16])("keeps to its budget with %i loud voices", async (count) => {
  const { worstCycles } = await play(choir(count, 256).map((voice) => ({ ...voice, step: 1 })));
  expect(worstCycles).toBeLessThanOrEqual((0.02 + 0.012 * count) * FRAME_CYCLES);
});
