// Where the music has got to, and music on the Game Boy channels.
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { beforeAll, expect, test } from "vitest";
import { compileSong } from "../../tools/assets/importers/tracker/read-song.ts";
import type { Diagnostic } from "../../tools/diagnostics/diagnostic.ts";
import { assetProjects } from "../assets/art.ts";
import { buildProgram } from "../support/rom.ts";
import { playScene, sceneProgram } from "./scenes.ts";
import { during, FRAMES_A_SECOND, pitch, sine, span, strength, wav } from "./sound-files.ts";
import { moduleFile } from "./tracker/module-files.ts";
import { renderWithOpenmpt } from "./tracker/openmpt.ts";
import { sine as sinePoints, type SampleScore } from "./tracker/score.ts";

const { build } = assetProjects();
const rows = (count: number, cell: (row: number) => string) =>
  Array.from({ length: count }, (_, row) => cell(row)).join();
const looped = (points: number[]): SampleScore => ({ points, loop: [0, points.length] });
const pulse = (high: number) => looped(Array.from({ length: 64 }, (_, at) => (at % 32 < high ? 0.9 : -0.9)));
const hiss = Array.from({ length: 6000 }, (_, at) => (Math.imul((at >> 1) ** 2 + 7, 0x9e3779b1) < 0 ? 0.9 : -0.9));

/** A click on each beat. Four beats of 0.48 s lead to four that repeat, in which the rows swing and the tempo then rises. */
const click = (row: number) => (row % 4 === 0 ? "C-5" : "");
const clicks = moduleFile({
  format: "XM",
  patterns: [
    rows(16, click),
    rows(16, (row) => `${click(row)} F0${row % 2 ? 3 : 7}|${{ 0: "F7D", 8: "FB4" }[row] ?? ""}`),
  ],
  restart: 1,
  samples: [{ points: sinePoints(400, 8) }],
});
/** Clicks at 100 a minute from 0.25 s on, with a loop of two beats. */
const metronome = wav(
  [sine(1000, 2.65).map((value, at) => (at >= 11_025 && (at - 11_025) % 26_460 < 2000 ? value : 0))],
  44_100,
  [63_945, 116_865],
);
/** Each channel alone for 8 rows, which is 0.96 s. */
const SOLOS = ["A-5", "|E-6 i2 v30 800", "||C-4 i3", "|||C-5 i4"];
const solos = moduleFile({
  format: "XM",
  patterns: [rows(32, (row) => (row % 8 === 0 ? SOLOS[row / 8] : row % 8 === 7 ? "off|off|off|off" : ""))],
  samples: [pulse(16), pulse(8), looped(sinePoints(100, 50)), looped(hiss)],
});
const combined = moduleFile({
  format: "XM",
  patterns: [rows(32, (row) => (row ? "" : "A-5||||C-6 i2"))],
  samples: [pulse(16), looped(sinePoints(64, 32))],
});

const follow = (name: string) => `audio.playMusic(music.${name});
  while (true) { wait(1); say(Fixed.raw(audio.musicBeat)); say(Fixed.raw(audio.musicPosition)); }`;
const SCENES = {
  clicks: follow("clicks"),
  metronome: follow("metronome"),
  paused: `say(Fixed.raw(audio.musicBeat)); audio.playMusic(music.clicks); wait(30); say(Fixed.raw(audio.musicPosition));
    audio.pauseMusic(); wait(30); say(Fixed.raw(audio.musicPosition));
    audio.resumeMusic(); wait(30); say(Fixed.raw(audio.musicPosition));`,
  noBeats: `audio.playMusic(music.plain); wait(2); say(Fixed.raw(audio.musicBeat));`,
  solos: `audio.playMusic(music.gbSolos);`,
  combined: `audio.playMusic(music.gbCombined);`,
  controls: `audio.playMusic(music.gbCombined); wait(20);
    say(i32(tones.square1.playing)); tones.square1.stop(); wait(20);
    tones.square1.play(1000, 20); say(i32(tones.square1.playing)); wait(40);
    audio.musicVolume = 0.5; wait(20); audio.pauseMusic(); wait(20); audio.resumeMusic(); wait(20); audio.stopMusic();`,
  sleep: `audio.playMusic(music.gbSolos); wait(10); system.sleep(Button.Select); say(Fixed.raw(audio.musicPosition));`,
};

let romPath: string;
beforeAll(async () => {
  const files = {
    "music/clicks.xm": clicks,
    "music/metronome.wav": metronome,
    "music/plain.wav": wav([sine(400, 0.2)], 44_100),
    "music/gb-solos.xm": solos,
    "music/gb-combined.xm": combined,
  };
  const settings = { "music/metronome.wav": { bpm: 100, firstBeat: 0.25 }, "music/gb-*": { gameBoy: true } };
  const { source, symbols } = await build(files, settings);
  const prelude = `import { Button, Fixed, audio, system, tones } from "cartwright"; import { music } from "./assets";`;
  ({ romPath } = await buildProgram(sceneProgram(prelude, SCENES), { symbols, files: { "assets.ts": source } }));
});

const play = (name: keyof typeof SCENES, run: Parameters<typeof playScene>[2]) =>
  playScene(romPath, Object.keys(SCENES).indexOf(name), run);

test.each([
  ["clicks", [0, 1, 2, 3, 4, 5, 6, 7, 4, 5, 6, 7, 4, 5, 6, 7, 4], [0, 0.48, 0.96, 1.44, 1.92, 2.32, 2.72, 3, 1.92]],
  ["metronome", [0, 1, 2, 3, 2, 3, 2, 3, 2], [0.25, 0.85, 1.45, 2.05, 1.45]],
] as const)("each beat of %s is reported for the picture with which it is heard", async (name, beats, seconds) => {
  let frames: number[] = [];
  const { left, said } = await play(name, async (gba) => {
    const start = gba.frame;
    await gba.runFrames(400);
    frames = gba.log.slice(1).map(({ frame }) => frame - start);
  });
  const reports = frames
    .map((frame, at) => ({ frame, beat: said[at] >> 8, seconds: said[at + 1] / 256 }))
    .filter((_, at) => at % 2 === 0)
    .filter(({ beat }, at, all) => beat >= 0 && beat !== all[at - 1]?.beat)
    .slice(0, beats.length);
  expect(reports.map(({ beat }) => beat)).toEqual(beats);
  seconds.forEach((time, at) => expect(Math.abs(reports[at].seconds - time)).toBeLessThan(0.025));

  const onsets: number[] = [];
  left.forEach((value, at) => {
    const frame = (at / 32_768) * FRAMES_A_SECOND;
    if (Math.abs(value) > 0.05 && frame > (onsets.at(-1) ?? -10) + 8) onsets.push(frame);
  });
  // What the game draws in one frame is shown in the next.
  reports.forEach(({ frame }, at) => expect(Math.abs(onsets[at] - (frame + 1)), `beat ${at}`).toBeLessThan(0.7));
});

test("the position holds in a pause, and is 0 with no music", async () => {
  const [none, before, paused, after] = (await play("paused", 100)).said;
  expect([none, paused]).toEqual([0, before]);
  expect((after - before) / 256).toBeCloseTo(30 / FRAMES_A_SECOND, 2);
});

test("the beat of a recording with no tempo names the option", async () => {
  await expect(play("noBeats", 10)).rejects.toThrow('"bpm"');
});

/** The part of the time that a wave is above its middle. */
function duty(samples: Float32Array) {
  const middle = samples.reduce((a, b) => Math.min(a, b)) + span(samples) / 2;
  return samples.filter((value) => value > middle).length / samples.length;
}

test("each channel plays libopenmpt's pitch with its sample's sound, twice round, and nothing is mixed", async () => {
  const { left, right, cycles } = await play("solos", 460);
  const reference = renderWithOpenmpt(solos, {});
  const solo = (samples: Float32Array, index: number) => during(samples, 57.3 * index + 8, 57.3 * index + 46);
  const wanted = (index: number) =>
    reference.left.subarray(...[0.1, 0.7].map((part) => Math.round((index + part) * 0.96 * reference.rate)));
  for (const round of [0, 4]) {
    for (const index of [0, 1, 2]) {
      expect(pitch(solo(left, round + index)) / pitch(wanted(index), reference.rate)).toBeCloseTo(1, 2);
    }
    expect([0, 1].map((index) => duty(solo(left, round + index)).toFixed(2))).toEqual(["0.50", "0.25"]);
    // The second is at half volume, on the left alone.
    expect(span(solo(left, round + 1)) / span(solo(left, round))).toBeCloseTo(0.5, 1);
    expect(span(solo(right, round + 1))).toBe(0);
    const [wave, hertz] = [solo(left, round + 2), pitch(solo(left, round + 2))];
    expect(strength(wave, 3 * hertz) / strength(wave, hertz)).toBeLessThan(0.03);
    expect(pitch(solo(left, round + 3)) / pitch(wanted(3), reference.rate)).toBeCloseTo(1, 0.5);
    expect(span(during(left, 57.3 * round + 54, 57.3 * round + 58))).toBe(0);
  }
  expect(cycles).toBeLessThan(2500);
});

const [SQUARE, SAMPLE] = [(8363 / 32) * 2 ** (9 / 12), 8363 / 16];

test("channels after the fourth are mixed, in proportion", async () => {
  const heard = during((await play("combined", 60)).left, 10, 60);
  // A square's first harmonic is 4 / pi of its height.
  expect(strength(heard, SQUARE) / strength(heard, SAMPLE) / (4 / Math.PI)).toBeCloseTo(1, 0.1);
});

test("a tone borrows its channel, and the music's volume, pause and end reach the others", async () => {
  const { left, said } = await play("controls", 170);
  const levelAt = (from: number, hertz = SQUARE) => strength(during(left, from + 5, from + 19), hertz);
  const parts = [20, 40, 60, 80, 100, 120, 140].map((from) => Math.round((4 * levelAt(from)) / levelAt(0)) / 4);
  expect(parts).toEqual([1, 0, 1, 0.5, 0, 0.5, 0]);
  expect(levelAt(40, 1000)).toBeGreaterThan(0.2);
  expect(said).toEqual([0, 1]);
});

test("sleep holds music on the Game Boy channels, in silence", async () => {
  const { left, said } = await play("sleep", async (gba) => {
    await gba.runFrames(60);
    gba.hold("Select");
    await gba.runFrames(3);
    gba.hold();
    await gba.runFrames(30);
  });
  expect([span(during(left, 16, 62)), span(during(left, 72, 90)) > 0.2]).toEqual([0, true]);
  expect(said[0] / 256).toBeLessThan(0.2);
});

function compileForGameBoy(bytes: Buffer) {
  const diagnostics: Diagnostic[] = [];
  return { ...compileSong(bytes, "song", (each) => void diagnostics.push(each), { gameBoy: true }), diagnostics };
}

test("a note below a square's range is raised by an octave, with a warning", () => {
  const { tones, diagnostics } = compileForGameBoy(
    moduleFile({ format: "XM", patterns: [",A-1"], samples: [pulse(16)] }),
  );
  expect(131_072 / (2048 - tones[0][6]!.pitch) / (SQUARE / 4)).toBeCloseTo(1, 2);
  expect(diagnostics).toMatchObject([{ location: { detail: "pattern 0, row 1, channel 1" } }]);
});

const template = path.join(process.env.CARTWRIGHT_CORPUS ?? "", "audio/modules/template.mod");
test.skipIf(!existsSync(template))("GBT Player's template, of CARTWRIGHT_CORPUS, needs no mixing", () => {
  const { tones, voices, diagnostics } = compileForGameBoy(readFileSync(template));
  expect([voices, diagnostics, tones.map((ticks) => ticks.some(Boolean))]).toEqual([[], [], [true, true, true, true]]);
});
