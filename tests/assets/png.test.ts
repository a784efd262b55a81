import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { crc32, deflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { decodePng } from "../../tools/assets/importers/png.ts";
import { range } from "./art.ts";

const [GREY, RGB, INDEXED, GREY_ALPHA, RGBA] = [0, 2, 3, 4, 6];
const [BLACK, WHITE] = [0xff000000, 0xffffffff];

/** One row of pixels, given as the bytes that hold it. */
function encode(width: number, depth: number, colorType: number, row: number[], extra: Record<string, number[]> = {}) {
  const chunk = (type: string, data: Uint8Array) => {
    const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
    bytes.writeUInt32BE(data.length);
    bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
    return bytes;
  };
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 1, depth, colorType, 0, 0, 0]);
  header.writeUInt32BE(width);
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", header),
    ...Object.entries(extra).map(([type, data]) => chunk(type, Buffer.from(data))),
    chunk("IDAT", deflateSync(Buffer.from([0, ...row]))),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

/** Samples of `depth` bits, the first in the highest. */
function pack(samples: number[], depth: number) {
  const bits = samples.map((sample) => sample.toString(2).padStart(depth, "0")).join("");
  return bits.match(/.{1,8}/g)!.map((byte) => Number.parseInt(byte.padEnd(8, "0"), 2));
}

const pixelsOf = (bytes: Buffer) => [...decodePng(bytes, "a.png").pixels];
const sample = encode(3, 8, GREY, [0, 255, 0]);

test.each([
  ...[1, 2, 4, 8, 16].map((depth) => ({ type: GREY, depth, samples: [0, 1, 0] })),
  ...[8, 16].flatMap((depth) => [
    { type: RGB, depth, samples: [0, 0, 0, 1, 1, 1, 0, 0, 0] },
    { type: GREY_ALPHA, depth, samples: [0, 1, 1, 1, 0, 1] },
    { type: RGBA, depth, samples: [0, 0, 0, 1, 1, 1, 1, 1, 0, 0, 0, 1] },
  ]),
])("colour type $type at $depth bits", ({ type, depth, samples }) => {
  const row = pack(
    samples.map((value) => value * (2 ** depth - 1)),
    depth,
  );
  expect(pixelsOf(encode(3, depth, type, row))).toEqual([BLACK, WHITE, BLACK]);
});

test.each([1, 2, 4, 8])("indexed at %i bits, with a transparent entry", (depth) => {
  const bytes = encode(3, depth, INDEXED, pack([1, 0, 1], depth), { PLTE: [9, 9, 9, 1, 2, 3], tRNS: [0] });
  expect(pixelsOf(bytes)).toEqual([0xff030201, 0, 0xff030201]);
});

test("a transparent colour, hidden colours and data after the end change nothing", () => {
  expect(pixelsOf(encode(2, 8, RGB, [1, 2, 3, 0, 0, 0], { tRNS: [0, 1, 0, 2, 0, 3] }))).toEqual([0, BLACK]);
  expect(pixelsOf(encode(1, 8, RGBA, [1, 2, 3, 0]))).toEqual([0]);
  expect(pixelsOf(Buffer.concat([sample, Buffer.from("an editor's own data")]))).toEqual([BLACK, WHITE, BLACK]);
});

test("a file cut anywhere, short of pixels, swollen or too wide is refused", () => {
  for (const length of range(8, sample.length - 8))
    expect(() => pixelsOf(sample.subarray(0, length))).toThrow("cut short");
  expect(() => pixelsOf(encode(3, 8, GREY, [0]))).toThrow("fewer pixels than its size of 3x1");
  expect(() => pixelsOf(encode(3, 8, GREY, range(0, 100_000)))).toThrow("more pixels than its size of 3x1");
  expect(() => pixelsOf(encode(2 ** 31 - 1, 8, GREY, [0]))).toThrow("the limit is 16384");
});

test("a transparent index needs no entry in the palette, and what does not decide the pixels may be wrong", () => {
  const tRNS = range(0, 256).map((index) => (index === 255 ? 0 : 255));
  expect(pixelsOf(encode(2, 8, INDEXED, [255, 0], { tRNS, PLTE: [0, 0, 0] }))).toEqual([0, BLACK]);
  expect(pixelsOf(encode(1, 8, GREY, [0], { gAMA: [], tRNS: [0], ABCD: [1] }))).toEqual([BLACK]);
});

test.each([
  [
    encode(2, 8, INDEXED, [0, 7], { PLTE: [0, 0, 0, 1, 1, 1] }),
    "pixel 1, 0 has index 7, outside its palette of 2 colours",
  ],
  [encode(1, 8, INDEXED, [0]), "no palette"],
  [encode(1, 4, RGB, [0, 0]), "no colour type 2 at 4 bits"],
  [encode(1, 8, GREY, [0], { CgBI: [0] }), "Apple's"],
  [encode(1, 8, GREY, [0], { IDAT: [1, 2] }), "cannot be decompressed"],
  [Buffer.from(sample).fill(0, 44, 45), "the IDAT chunk at byte 33 fails its checksum"],
  [Buffer.from(sample.toString("latin1").replaceAll("\r\n", "\n"), "latin1"), "line ends have been changed"],
  [Buffer.from("ffd8ffe0", "hex"), "being a JPEG"],
  [Buffer.from("version https://git-lfs.github.com/spec/v1"), "Git LFS pointer"],
])("refusal %# names its cause", (bytes, cause) => {
  expect(() => pixelsOf(bytes)).toThrow(cause);
});

const corpus = process.env.CARTWRIGHT_CORPUS;
test.skipIf(!corpus)("PngSuite decodes, interlaced as plain (needs CARTWRIGHT_CORPUS)", () => {
  const folder = path.join(corpus!, "images/pngsuite");
  const images = new Map(readdirSync(folder).map((name) => [name, pixelsOf(readFileSync(path.join(folder, name)))]));
  const interlaced = [...images.keys()].filter(
    (name) => name[3] === "i" && images.has(name.replace(/(?<=^...)i/, "n")),
  );
  expect(interlaced.length).toBeGreaterThan(14);
  for (const name of interlaced) expect(images.get(name), name).toEqual(images.get(name.replace(/(?<=^...)i/, "n")));
});
