import { beforeAll, expect, test } from "vitest";
import { assetProjects } from "../assets/art.ts";
import { buildProgram } from "../support/rom.ts";
import { playScene, sceneProgram } from "./scenes.ts";
import { during, FRAMES_A_SECOND, pitch, sine, soundingFrames, span, strength, wav } from "./sound-files.ts";
import { moduleFile } from "./tracker/module-files.ts";

const { build } = assetProjects();

/** A MOD whose one note is a looped square wave of 32 samples, at 8,287 of them a second. */
function oneNoteModule() {
  const bytes = Buffer.alloc(1084 + 1024 + 32);
  bytes.set([0, 16, 0, 64, 0, 0, 0, 16], 42);
  bytes[950] = 1;
  bytes.write("M.K.", 1080);
  bytes.set([0x01, 0xac, 0x10, 0], 1084);
  return bytes.fill(100, 2108, 2124).fill(156, 2124);
}
const SONG_HERTZ = 259;
const NOTES = ["C-", "C#", "D-", "D#", "E-", "F-", "F#", "G-", "G#", "A-", "A#", "B-"];

/** Sixteen notes a semitone apart, of which the first is the quietest and the second the next. */
const chord = moduleFile({
  format: "XM",
  patterns: [
    [
      Array.from(
        { length: 16 },
        (_, at) => `${NOTES[at % 12]}${5 + Math.floor(at / 12)} v${at < 2 ? 3 + at : 5}0`,
      ).join("|"),
      ...Array<string>(63).fill(""),
    ].join(),
  ],
});

const threeParts = wav([[...sine(300, 0.25), ...sine(500, 0.25), ...sine(700, 0.25)]], 44_100, [11_025, 11_025 + 8820]);
const longMusic = wav([[...sine(400, 13, 16_000), ...sine(800, 0.7, 16_000)]], 16_000);
const FILES = {
  "sounds/tone.wav": wav([sine(220, 0.5)], 44_100),
  "sounds/packed.wav": wav([sine(220, 0.5)], 44_100),
  "sounds/cycle.wav": wav([sine(441, 1 / 441)], 44_100, [0, 100]),
  "sounds/high.wav": wav([sine(1000, 0.5)], 44_100),
  "sounds/parts.wav": threeParts,
  "sounds/packed-parts.wav": threeParts,
  "music/long.wav": longMusic,
  "music/packed-long.wav": longMusic,
  "music/wide.wav": wav([sine(400, 1), sine(600, 1)], 44_100),
  "music/chord.xm": chord,
  "music/song.mod": oneNoteModule(),
};

const controls = (name: string) => `
  audio.playMusic(music.${name}, 20); wait(40);
  audio.playMusic(music.${name}, 20); // It must go on undisturbed.
  audio.pauseMusic(); say(i32(audio.musicPaused)); wait(20);
  audio.resumeMusic(); audio.musicVolume = 0.5; wait(20);
  audio.play(sounds.high, 0.25); wait(40);
  audio.stopMusic(40);
  while (audio.music) {}
  say(0);`;
const SCENES = {
  tone: `audio.loop(sounds.tone);`,
  packed: `audio.loop(sounds.packed);`,
  cycle: `audio.loop(sounds.cycle);`,
  slow: `audio.mixRate = MixRate.Hz10512; audio.loop(sounds.tone);`,
  fast: `audio.mixRate = MixRate.Hz36314; audio.loop(sounds.packed);`,
  packedPitch: `audio.loop(sounds.packed, 1, 0, 1.3125);`,
  packedPair: `audio.loop(sounds.packed, 0.5); audio.loop(sounds.packed, 0.5);`,
  once: `const it = audio.play(sounds.tone); say(sounds.tone.duration); wait(28); say(i32(it.playing)); wait(3); say(i32(it.playing));`,
  parts: `audio.loop(sounds.parts); wait(90); audio.stopEffects(); wait(10); audio.play(sounds.parts);`,
  packedParts: `audio.loop(sounds.packedParts); wait(90); audio.stopEffects(); wait(10); audio.play(sounds.packedParts);`,
  handle: `const it = audio.loop(sounds.tone, 0.5, -1); wait(20); it.setPan(0.5); it.setVolume(1); it.setPitch(1.5);
    wait(20); audio.effectsVolume = 0.25; wait(20); it.stop();`,
  stealing: `const all = new Array<Playback>();
    const playing = (all: Playback[]): i32 => { let bits = 0; for (let i = 0; i < all.length; i++) bits |= i32(all[i].playing) << i; return bits; };
    for (let i = 0; i < 16; i++) all.push(audio.loop(sounds.tone, 0, 0, 1, i == 5 || i == 9 ? 1 : 2));
    say(playing(all));
    say(i32(audio.play(sounds.tone, 1, 0, 1, 0).playing));
    const thief = audio.loop(sounds.high, 1, 0, 1, 3);
    say(playing(all));
    all[5].stop(); all[5].setVolume(0); all[5].setPitch(2); Playback.none.stop(); __collect();
    audio.loop(sounds.tone, 0, 0, 1, 2); audio.loop(sounds.tone, 0, 0, 1, 2);
    say(playing(all));
    audio.musicVolume = 0; audio.playMusic(music.wide); wait(2);
    all[15].setVolume(1); all[14].stop();
    say(playing(all)); say(i32(thief.playing)); wait(2); say(i32(audio.music === music.wide));`,
  long: `audio.playMusicOnce(music.long); wait(830); say(i32(audio.music === null));`,
  packedLong: `audio.playMusicOnce(music.packedLong); wait(830); say(i32(audio.music === null));`,
  wide: `audio.playMusic(music.wide);`,
  recording: controls("packedLong"),
  song: controls("song"),
  fullSong: `audio.musicVolume = 0.5; audio.playMusic(music.chord); wait(30);
    const it = audio.loop(sounds.tone, 0.25); say(i32(it.playing)); wait(30); it.stop(); wait(30);
    const all = new Array<Playback>();
    for (let i = 0; i < 9; i++) all.push(audio.loop(sounds.tone, 0.02));
    wait(2); for (const each of all) say(i32(each.playing));`,
  loud: `audio.playMusic(music.long); wait(30); audio.loop(sounds.high); audio.loop(sounds.tone); wait(60); audio.stopEffects();`,
  besideTones: `audio.playMusic(music.long); wait(30); tones.square1.play(2000, 30); tones.square2.play(3000, 30);`,
  sleep: `audio.loop(sounds.tone); wait(20); system.sleep(Button.Select);`,
  reset: `audio.loop(sounds.tone); tones.square1.play(440, 0); wait(20); system.reset();`,
};

let romPath: string;
beforeAll(async () => {
  const { source, symbols } = await build(FILES, { "*/packed*": { adpcm: true }, "music/wide.wav": { stereo: true } });
  const prelude = `import { Button, MixRate, Playback, audio, system, tones } from "cartwright";
    import { music, sounds } from "./assets";`;
  ({ romPath } = await buildProgram(sceneProgram(prelude, SCENES), { symbols, files: { "assets.ts": source } }));
});

const play = (name: keyof typeof SCENES, run: Parameters<typeof playScene>[2]) =>
  playScene(romPath, Object.keys(SCENES).indexOf(name), run);

/** The most that a clean sine of 0.8 moves between two of the mixer's samples, with two levels for rounding. */
const smoothJump = (hertz: number, rate = 18_157) => (0.8 * 2 * Math.PI * hertz) / rate + 2 / 128;

/**
 * mGBA now and then shows one sample late and so hides the next, which doubles a jump. A fault at the buffers' edges
 * would come in every frame or two.
 */
function expectNoClicks(samples: Float32Array, smooth: number) {
  const jumps = samples.subarray(1).map((value, index) => Math.abs(value - samples[index]));
  const frames = (samples.length / 32_768) * FRAMES_A_SECOND;
  expect(jumps.filter((jump) => jump > 2 * smooth)).toHaveLength(0);
  expect(jumps.filter((jump) => jump > smooth).length).toBeLessThan(frames / 8);
}

test.each([
  ["tone", 220, smoothJump(220)],
  ["packed", 220, smoothJump(220) + 2 / 128],
  ["cycle", 441, smoothJump(441)],
  ["slow", 220, smoothJump(440)],
  ["fast", 220, smoothJump(220) + 2 / 128],
  ["packedPitch", 288.75, smoothJump(440) + 2 / 128],
] as const)("%s loops at its pitch, with no click at a buffer's or the loop's edge", async (name, hertz, jump) => {
  const heard = during((await play(name, 130)).left, 6, 130);
  expect(pitch(heard) / hertz).toBeCloseTo(1, 2.7);
  expect(span(heard)).toBeCloseTo(1.6, 1);
  expectNoClicks(heard, jump);
});

test("a sound that is played once lasts its length, and its handle knows", async () => {
  const { left, said } = await play("once", 60);
  expect(soundingFrames(left)).toBeCloseTo(0.5 * FRAMES_A_SECOND, 0.7);
  expect(said).toEqual([30, 1, 0]);
});

test.each(["parts", "packedParts"] as const)("%s repeats the file's loop, or plays through it", async (name) => {
  const { left } = await play(name, 170);
  expect(pitch(during(left, 5, 15))).toBeCloseTo(300, -1);
  expect(pitch(during(left, 20, 88))).toBeCloseTo(500, 0);
  expectNoClicks(during(left, 20, 88), smoothJump(500) + 4 / 128);
  expect(soundingFrames(during(left, 98, 170))).toBeCloseTo(0.75 * FRAMES_A_SECOND, 0);
  expect(pitch(during(left, 136, 145))).toBeCloseTo(700, -1);
});

test("a handle changes volume, pan and pitch, and stops the sound", async () => {
  const { left, right } = await play("handle", 80);
  const levels = (from: number, hertz: number) =>
    [left, right].map((side) => Math.round(20 * strength(during(side, from, from + 12), hertz)) / 20);
  expect([levels(6, 220), levels(26, 330), levels(46, 330), levels(66, 330)]).toEqual([
    [0.4, 0],
    [0.4, 0.8],
    [0.1, 0.2],
    [0, 0],
  ]);
});

test("a full mixer gives up its oldest effect of the lowest priority, and old handles do nothing", async () => {
  const { left, said } = await play("stealing", 50);
  const without = (...voices: number[]) => voices.reduce((bits, voice) => bits & ~(1 << voice), 0xffff);
  expect(said).toEqual([without(), 0, without(5), without(5, 9, 0), without(5, 9, 0, 14, 15), 1, 1]);
  expect(strength(during(left, 20, 50), 1000)).toBeCloseTo(0.8, 1);
  expect(strength(during(left, 20, 50), 400)).toBeLessThan(0.01);
});

test.each(["long", "packedLong"] as const)("%s music of 13.7 s plays whole", async (name) => {
  const { left, said } = await play(name, 840);
  expect(soundingFrames(left)).toBeCloseTo(13.7 * FRAMES_A_SECOND, 0);
  expect(pitch(during(left, 5, 770))).toBeCloseTo(400, 1);
  expect(pitch(during(left, 785, 815))).toBeCloseTo(800, -1);
  expect(said).toEqual([1]);
});

test("stereo music keeps its sides apart, round its loop", async () => {
  const { left, right } = await play("wide", 100);
  const levels = [left, right].flatMap((side) => [400, 600].map((hertz) => strength(during(side, 50, 80), hertz)));
  expect(levels.map((level) => level.toFixed(1))).toEqual(["0.8", "0.0", "0.0", "0.8"]);
});

test.each([
  ["recording", 400],
  ["song", SONG_HERTZ],
] as const)("a %s fades in, pauses, plays under an effect, and fades out in a stuck game", async (name, hertz) => {
  const { left, right, said } = await play(name, 180);
  const both = left.map((value, index) => value + right[index]);
  const levelAt = (frame: number) => strength(during(both, frame - 3, frame + 3), hertz);
  const full = levelAt(33);
  expect(full).toBeGreaterThan(0.5);
  const wanted = { 13: 0.5, 53: 0, 73: 0.5, 95: 0.5, 143: 0.25, 172: 0 };
  for (const [frame, part] of Object.entries(wanted)) {
    expect(Math.abs(levelAt(Number(frame)) / full - part), `frame ${frame}`).toBeLessThan(0.07);
  }
  expect(strength(during(left, 88, 108), 1000)).toBeCloseTo(0.2, 1);
  expect(said).toEqual([1, 0]);
});

test("over a song of sixteen notes, eight effects have voices, and one takes the quietest note's while it lasts", async () => {
  const { left, said } = await play("fullSong", 100);
  const heard = (from: number) =>
    [220, 8363 / 16, (8363 / 16) * 2 ** (1 / 12)].map(
      (hertz) => strength(during(left, from, from + 24), hertz) > 0.008,
    );
  expect([heard(6), heard(36), heard(66)]).toEqual([
    [false, true, true],
    [true, false, true],
    [false, true, true],
  ]);
  expect(said).toEqual([1, 0, 1, 1, 1, 1, 1, 1, 1, 1]);
});

test("music and effects at full volume are turned down together, unclipped, and the music comes back", async () => {
  const { left } = await play("loud", 210);
  const together = during(left, 40, 88);
  for (const hertz of [220, 400, 1000]) expect(strength(together, hertz)).toBeCloseTo(0.32, 1.3);
  // Clipping would make these sums and differences of the three.
  for (const hertz of [380, 820, 1180, 1620]) expect(strength(together, hertz)).toBeLessThan(0.004);
  expect([10, 190].map((from) => strength(during(left, from, from + 15), 400).toFixed(1))).toEqual(["0.8", "0.8"]);
});

test("the mixer leaves room for the Game Boy channels", async () => {
  const { left } = await play("besideTones", 140);
  // Each takes 120 of the hardware's 512 levels.
  expect(strength(during(left, 40, 60), 400)).toBeLessThan(1 - (2 * 120) / 512);
  expect(strength(during(left, 40, 60), 400)).toBeGreaterThan(0.4);
  expect(strength(during(left, 120, 140), 400)).toBeCloseTo(0.8, 1);
});

test("an ADPCM channel keeps to its cycles", async () => {
  const [one, two] = [await play("packed", 40), await play("packedPair", 40)];
  expect(two.cycles - one.cycles).toBeLessThanOrEqual(0.035 * 280_896);
});

test("sleep is silent, and the sound goes on cleanly after it", async () => {
  const { left } = await play("sleep", async (gba) => {
    await gba.runFrames(90);
    gba.hold("Select");
    await gba.runFrames(3);
    gba.hold();
    await gba.runFrames(47);
  });
  expect(span(during(left, 26, 92))).toBe(0);
  const resumed = during(left, 100, 140);
  expect(pitch(resumed)).toBeCloseTo(220, 0);
  expectNoClicks(resumed, smoothJump(220));
});

test("a reset leaves silence", async () => {
  const { left } = await play("reset", 60);
  expect(span(during(left, 5, 18))).toBeGreaterThan(1);
  expect(span(during(left, 26, 60))).toBe(0);
});
