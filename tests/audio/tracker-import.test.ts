import { expect, it } from "vitest";
import { RomWriter } from "../../tools/assets/packers/rom-writer.ts";
import { writeSong } from "../../tools/assets/packers/songs.ts";
import { DiagnosticError } from "../../tools/diagnostics/diagnostic.ts";
import { chunk } from "./sound-files.ts";
import { CASES } from "./tracker/cases.ts";
import { moduleFile } from "./tracker/module-files.ts";
import { compile } from "./tracker/render.ts";
import { sine, TONE, type Score } from "./tracker/score.ts";

const songOf = (score: Score) => compile(moduleFile(score)).song;
const notesOf = (score: Score) => songOf(score).voices.flatMap(({ notes }) => notes);
const warningsOf = (bytes: Buffer) =>
  compile(bytes).diagnostics.map(({ message, location }) => [message, location?.detail]);
const rows = (count: number, row: string) => Array.from({ length: count }, () => row).join();

function packedBytes(bytes: Buffer) {
  const rom = new RomWriter();
  writeSong(rom, compile(bytes).song, "song");
  return rom.symbols.reduce((sum, symbol) => sum + symbol.bytes.length, 0);
}

function patched(score: Score, at: number, ...values: number[]) {
  const bytes = moduleFile(score);
  bytes.set(values, at);
  return bytes;
}

it.each<[string, Score]>([
  ["A filter or MIDI macro (Zxx)", { format: "IT", patterns: ["C-5", ", , |Z40"] }],
  ["A filter or MIDI macro (Zxx)", { format: "XM", patterns: ["C-5", ", , |Z40"] }],
  ["ModPlug's extension of effect S9x", { format: "IT", patterns: ["C-5", ", , |S9F"] }],
  ["Effect W", { format: "XM", patterns: ["C-5", ", , |W01"] }],
  ["The Amiga's filter (E00)", { format: "MOD", patterns: ["C-5 E01", ", , |E00"] }],
  ["Invert loop (EFx)", { format: "MOD", patterns: ["C-5", ", , |EF4"] }],
  [
    "An AdLib instrument",
    { format: "S3M", patterns: ["C-5", ", , |C-5 i2"], samples: [TONE, { ...TONE, isAdlib: true }] },
  ],
  [
    "An instrument's resonant filter",
    { format: "IT", patterns: [", ", ", , |C-5"], instruments: [{ bytes: { 58: 160 } }] },
  ],
  ["An instrument's MIDI output", { format: "IT", patterns: [", ", ", , |C-5"], instruments: [{ bytes: { 60: 1 } }] }],
])("reports %s with its pattern, row and channel", (name, score) => {
  expect(warningsOf(moduleFile(score))).toEqual([
    [`${name} cannot be played on the console, and is left out.`, "pattern 1, row 2, channel 2"],
  ]);
});

it("reports an effect once, counting its other cells, and not at all in a pattern that is never played", () => {
  const score: Score = { format: "IT", patterns: ["Z01", "C-5, Z02, Z03, Z04"], orders: [1, 1] };
  expect(warningsOf(moduleFile(score))).toEqual([
    [expect.stringContaining("and in 2 more cells"), "pattern 1, row 1, channel 1"],
  ]);
});

it("reports a seventeenth note with its row, and cuts the quietest", () => {
  const sixteen = `${"C-5|".repeat(15)}G-5 v04`;
  const bytes = moduleFile({ format: "IT", patterns: [`${sixteen}, , ${"|".repeat(16)}E-5, ${"cut|".repeat(17)}`] });
  expect(warningsOf(bytes)).toEqual([
    [expect.stringContaining("more notes at once than the limit of 16"), "pattern 0, row 2"],
  ]);
  const { voices } = compile(bytes).song;
  expect(voices).toHaveLength(16);
  expect(voices.flatMap(({ notes }) => notes).find(({ rates }) => rates[0] > 12_000)?.rates).toHaveLength(12);
});

it("needs only as many voices as sound at once", () => {
  const turns = Array.from({ length: 40 }, (_, channel) => `${"|".repeat(channel)}C-5 SC5`);
  expect(songOf({ format: "IT", patterns: [turns.join()] }).voices).toHaveLength(1);
});

it("stores repeats once, and only what is played of a sample", () => {
  const melody: Score = { format: "XM", patterns: ["C-5 448, E-5 A04, G-5 104, , D-5 037, C-4, off"] };
  const once = packedBytes(moduleFile(melody));
  expect(packedBytes(moduleFile({ ...melody, orders: Array.from({ length: 64 }, () => 0) }))).toBeLessThan(once + 64);
  const [note] = notesOf({ format: "XM", patterns: ["C-5, off"], samples: [{ points: sine(50_000) }] });
  expect(note.sample.data.length).toBeLessThan(1500);
});

it("keeps a loud 8-bit sample exactly, and mixes a stereo one down", () => {
  const exact = (points: number[]) => Int8Array.from(points, (value) => Math.round(value * 127));
  expect(notesOf({ format: "S3M", patterns: ["C-5"] })[0].sample.data).toEqual(exact(TONE.points));
  const [{ sample }] = notesOf({
    format: "IT",
    patterns: ["C-5"],
    samples: [{ points: [1, 1, 0, -1], right: [1, -1, 1, -1] }],
  });
  expect([...sample.data]).toEqual([127, 0, 64, -127]);
});

it("plays no sample above twice the mixer's rate, and filters out what a lower copy cannot hold", () => {
  const [low, high] = [sine(8192, 64, () => 0.4), sine(8192, 3, () => 0.4)];
  const samples = [{ points: low.map((value, index) => value + high[index]), rate: 44_100 }];
  const notes = notesOf({ format: "IT", patterns: ["C-5, C-6, C-7, C-8 F20, C-9"], samples });
  expect(Math.max(...notes.flatMap(({ rates }) => rates))).toBeLessThanOrEqual(2 * 18_157);
  const { sample, rates } = notes[0];
  const middle = [...sample.data.subarray(100, 1000)];
  const wanted = middle.map((_, index) => Math.sin((2 * Math.PI * (100 + index) * 44_100) / rates[0] / 64));
  const height = Math.max(...middle);
  expect(Math.max(...middle.map((value, index) => Math.abs(value / height - wanted[index])))).toBeLessThan(0.03);
});

it("warns of a cut-short sample, a silent song and OpenMPT's other tempo modes", () => {
  const whole = moduleFile({ format: "MOD", patterns: ["C-5"] });
  expect(warningsOf(whole.subarray(0, -10))[0][0]).toContain("A sample is cut short");
  expect(warningsOf(moduleFile({ format: "MOD", patterns: [","] }))[0][0]).toBe("The song plays no notes.");
  const withMode = (mode: number) =>
    Buffer.concat([
      moduleFile({ format: "IT", patterns: ["C-5"] }),
      Buffer.from("STPM..MT"),
      Uint8Array.of(1, 0, mode),
    ]);
  expect(warningsOf(withMode(2))[0][0]).toContain("tempo modes");
  expect(warningsOf(withMode(0))).toEqual([]);
});

it.each(["XM", "IT"] as const)("names the plug-ins of an %s, but not one that is bypassed", (format) => {
  const plugIn = (slot: string, library: string, flags = 0) => {
    const body = Buffer.alloc(140);
    body.write("OMXD");
    body[8] = flags;
    body.write(library, 64);
    return chunk(slot, body);
  };
  const extras = [plugIn("FX00", "WavesReverb"), plugIn("FX01", "Echo", 2), plugIn("F100", "Gargle")];
  const warnings = warningsOf(Buffer.concat([moduleFile({ format, patterns: ["C-5"] }), ...extras]));
  expect(warnings.map(([message]) => /^The plug-in "(.*)" cannot/.exec(message!)?.[1])).toEqual([
    "WavesReverb",
    "Gargle",
  ]);
});

const xm: Score = { format: "XM", patterns: ["C-5"] };
const impulse: Score = { format: "IT", patterns: ["C-5"] };
it.each([
  ["an empty file", Buffer.alloc(0), "does not have the signature"],
  ["an archive", Buffer.from("PK\x03\x04".padEnd(2000)), "does not have the signature"],
  ["a cut-short header", moduleFile(impulse).subarray(0, 100), "cut short or damaged, as it has 100 bytes"],
  ["too many channels", patched(xm, 68, 65), "The number of channels is 65; the limit is 64."],
  ["too many patterns", patched(xm, 70, 255, 255), "The number of patterns is 65535; the limit is 256."],
  ["a sample of 4 GB", patched(impulse, 1024 + 64 + 48, 255, 255, 255, 255), "points in all samples is 4294967295"],
  ["an old XM", patched(xm, 58, 2), "before 1.04"],
  ["an empty order list", moduleFile({ ...impulse, orders: [254, 255] }), "order list is empty"],
  ["loops within loops", moduleFile({ ...xm, patterns: ["C-5, E6F, |E6F, ||E6F, |||E6F"] }), "limit of 65536 ticks"],
  ["hours of rows", moduleFile({ ...impulse, patterns: [rows(64, "C-5 AFF|SEF")] }), "limit of 65536 ticks"],
  [
    "too many long notes",
    moduleFile({ ...impulse, patterns: [`${"C-5|".repeat(63)}AFF,${rows(199, "")}`] }),
    "limit of 2097152 ticks",
  ],
])("refuses %s", (_, bytes, message) => {
  expect(() => compile(bytes)).toThrow(
    expect.objectContaining({ name: "DiagnosticError", message: expect.stringContaining(message) }),
  );
});

it.each(["MOD", "XM", "S3M", "IT"])("a damaged %s gives a song or a diagnostic", (format) => {
  let seed = 1;
  const below = (limit: number) => Math.floor(((seed = (seed * 48_271) % 0x7fffffff) / 0x7fffffff) * limit);
  const packed = { points: sine(300), right: sine(300), compression: 215 as const, is16Bit: true };
  const scores = [...CASES, { ...impulse, samples: [packed] }].filter((score) => score.format === format);
  const originals = scores.filter(({ samples = [TONE] }) => samples[0].points.length < 5000).map(moduleFile);
  const outcomes = { played: 0, refused: 0 };
  for (let round = 0; round < 200; round++) {
    const original = originals[below(originals.length)];
    const bytes = Buffer.from(original.subarray(0, round % 6 ? undefined : below(original.length)));
    // Most of a small module is padding, so damage goes near the bytes that say something.
    const used = [...bytes.keys()].filter((at) => bytes[at] && (at < 1400 || at > bytes.length - 200));
    for (let count = 1 + below(6); count > 0; count--)
      bytes[used[below(used.length)] + below(3)] = [0, 1, 128, 255, below(256)][below(5)];
    try {
      const { song } = compile(bytes);
      writeSong(new RomWriter(), song, "song");
      const isSound = song.voices
        .flatMap(({ notes }) => notes)
        .every(
          ({ rates, left, right, sample, position }) =>
            rates.every((rate) => rate > 0 && rate <= 2 * 18_157) &&
            [...left, ...right].every((volume) => volume >= 0 && volume < 1.001) &&
            position >= 0 &&
            position < sample.data.length &&
            sample.loopLength <= sample.data.length,
        );
      expect(isSound, `round ${round}`).toBe(true);
      outcomes.played++;
    } catch (error) {
      if (!(error instanceof DiagnosticError)) throw error;
      outcomes.refused++;
    }
  }
  expect(Math.min(outcomes.played, outcomes.refused)).toBeGreaterThan(10);
});
