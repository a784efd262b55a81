import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { encodeLz77 } from "../../tools/assets/compression/lz77.ts";
import { encodeRunLength } from "../../tools/assets/compression/run-length.ts";
import { Emulator } from "../../tools/emulator/emulator.ts";
import { buildTestRom } from "../emulator/test-rom.ts";
import { look, viewOf } from "../preview/viewing.ts";
import { buildProgram } from "../support/rom.ts";
import { assetProjects, colorAt, draw, expectPicture, noise, png, range, seeded, sheetOf } from "./art.ts";
import type { Picture } from "./decoder.ts";

const { build, refusal } = assetProjects();
const random = seeded(3);
const bytesOf = (length: number, byteAt: (index: number) => number) =>
  Uint8Array.from({ length }, (_, at) => byteAt(at));
const junk = bytesOf(4100, () => random(256));

describe("the BIOS", () => {
  const [STREAM, ARGUMENTS] = [0x02020000, 0x0203f000];
  const calls = [0x11, 0x12, 0x14, 0x15].map(
    (number) =>
      `if (WORD(${ARGUMENTS}) == ${number}) __asm__ volatile("swi ${number}" : "+r"(from), "+r"(to) : : "r2", "r3", "memory");`,
  );
  const rom = buildTestRom(`
    void unpack(void) {
      resetRegisters();
      for (;;) {
        register uint32_t from __asm__("r0") = ${STREAM}, to __asm__("r1") = WORD(${ARGUMENTS} + 4);
        ${calls.join("\nelse ")}
        say(INFO, "unpacked");
      }
    }`);
  const samples = [
    bytesOf(4, () => 9),
    bytesOf(5000, () => 0x55),
    bytesOf(1000, (at) => at % 3),
    junk,
    // Copies from as far back as a match can reach, and from one byte further.
    bytesOf(8192, (at) => junk[at % 4096]),
    bytesOf(8192, (at) => junk[at % 4097]),
    Uint8Array.from(range(1, 135).flatMap((length) => Array(length).fill(length))),
    ...range(1, 20).map((size) => bytesOf(size * 52, () => random(1 + (size % 4)))),
  ];

  test.each([
    ["LZ77 into RAM", encodeLz77, 0x11, 0x02000000],
    ["LZ77 into video memory", encodeLz77, 0x12, 0x06000000],
    ["runs into RAM", encodeRunLength, 0x14, 0x02000000],
    ["runs into video memory", encodeRunLength, 0x15, 0x06000000],
  ])("unpacks %s, and writes nothing beyond", async (_, encode, routine, destination) => {
    const gba = await rom.start("unpack", { picture: false });
    await gba.write32(ARGUMENTS, routine);
    await gba.write32(ARGUMENTS + 4, destination);
    for (const sample of samples) {
      await gba.write(destination, Buffer.alloc(sample.length + 32, 0xee));
      await gba.write(STREAM, Buffer.concat([encode(sample)], sample.length * 2 + 16));
      await gba.runUntilLog("unpacked");
      const expected = Buffer.concat([sample, Buffer.alloc(32, 0xee)]);
      expect((await gba.read(destination, expected.length)).toString("hex")).toBe(expected.toString("hex"));
    }
  });

  test("is given the shortest streams for plain data", () => {
    // Two literals, since video memory allows no match at distance 1, then four matches of 18.
    expect(encodeLz77(bytesOf(74, () => 7))).toHaveLength(4 + 1 + 2 + 4 * 2);
    expect(encodeLz77(samples[4]).length).toBeLessThan(5200);
    expect(encodeRunLength(bytesOf(260, () => 7))).toHaveLength(4 + 2 * 2);
  });
});

describe("a game", () => {
  const stripes = (width: number, height: number, seed: number, colors: number) => {
    const bands = noise(width, height, [-1, ...range(seed * 50, colors)], seed);
    return draw(width, height, (x, y) => colorAt(bands, x >> 4, y >> 1));
  };
  const tiles = range(1, 30).map((seed) => stripes(8, 8, (seed % 3) + 1, seed % 9));
  // Each unpacks to 100 KB, so RAM holds the next only if the last has been freed.
  const fields = [1, 2, 3].map((seed) =>
    sheetOf(
      range(0, 320 * 160).map((cell) => tiles[((cell >> 3) * seed) % 30]),
      320,
    ),
  );
  const streamed = stripes(800, 240, 4, 15);
  const frames = [stripes(64, 64, 5, 10), stripes(64, 64, 6, 40)];
  const data = bytesOf(1001, (at) => (at >> 4) % 7);
  const unused = junk.subarray(0, 64);
  const files = {
    ...Object.fromEntries(fields.map((field, index) => [`images/field${index}.png`, png(field)])),
    "images/streamed.png": png(streamed),
    "sprites/big.png": png(sheetOf(frames)),
    "data/table.bin": data,
    "data/unused.bin": unused,
    "images/unused.png": png(noise(64, 64, range(0, 15))),
    "sprites/unused.png": png(noise(32, 32, range(0, 15), 2)),
  };
  const program = (bytes: string) => `
    import { Camera, TileMap, screen } from "cartwright";
    import { data, images, sprites } from "./assets";
    const table = ${bytes};
    let sum = 0;
    for (let index = 0; index < table.length; index++) sum += table[index] * index;
    console.log(sum.toString());
    const maps = [images.field0, images.field1, images.streamed, images.field2];
    const camera = new Camera();
    for (let scene = 0; scene < maps.length; scene++) {
      const map = new TileMap(maps[scene]);
      for (let time = 0; time <= 20; time++) {
        camera.x = min(time, 16) * 5;
        camera.y = min(time, 16) * 3;
        screen.map(map, camera);
        screen.spriteAt(sprites.big.frames[scene & 1], 0, 0);
        screen.commit();
      }
      console.log("shown");
    }`;
  const withSprite = (scene: Picture, frame: Picture) =>
    draw(240, 160, (x, y) =>
      x < 64 && y < 64 && colorAt(frame, x, y) >= 0 ? colorAt(frame, x, y) : colorAt(scene, x, y),
    );

  async function play(settings: Parameters<typeof build>[1], bytes: string) {
    const { source, symbols } = await build(files, settings);
    const built = await buildProgram(program(bytes), { symbols, files: { "assets.ts": source } });
    const gba = await Emulator.start(built.romPath);
    try {
      for (const [scene, picture] of [fields[0], fields[1], streamed, fields[2]].entries()) {
        await gba.runUntilLog("shown");
        expectPicture(await look(gba), withSprite(viewOf(picture, 80, 48), frames[scene & 1]));
      }
      expect(Number(gba.log[0].text)).toBe(data.reduce((sum, byte, index) => sum + byte * index, 0));
    } finally {
      await gba.close();
    }
    return { symbols, rom: Buffer.from(built.rom), elf: readFileSync(built.elfPath, "latin1") };
  }

  test("shows the same with it as without, and pays neither for it nor for assets that it does not use", async () => {
    const plain = await play({}, "data.table");
    const small = await play(
      { "**": { compression: "lz77" }, "images/{field1,streamed}.png": { compression: "rle" } },
      "data.table.unpack()",
    );
    expect(small.rom.length).toBeLessThan(plain.rom.length / 2);
    for (const name of ["cw_decompress", "sprite_loader__unpacked"]) {
      expect([plain.elf.includes(name), small.elf.includes(name)], name).toEqual([false, true]);
    }
    const symbolOf = (label: string, size: number) =>
      Buffer.from(plain.symbols.find(({ name, bytes }) => name.startsWith(label) && bytes.length === size)!.bytes);
    expect(plain.rom.includes(symbolOf("sprite tiles", 2048))).toBe(true);
    for (const bytes of [Buffer.from(unused), symbolOf("tiles", 65 * 32), symbolOf("sprite tiles", 512)]) {
      expect(plain.rom.includes(bytes)).toBe(false);
    }
  });
});

test("what would not shrink, or would not fit RAM, is left as it is", async () => {
  const picture = noise(32, 32, range(0, 200));
  const wide = sheetOf(Array(70000).fill(noise(8, 8, [1, 2])), 350);
  const built = await build(
    { "sprites/a.png": png(picture), "images/a.png": png(wide) },
    { "**": { compression: "rle" } },
  );
  expectPicture(built.sprite("sprites.a").frames[0].picture, picture);
  expect(built.level("images.a").layers[0].tileAt(349, 199)).toBe(1);
  expect(built.diagnostics.map(({ message }) => message)).toEqual([
    expect.stringMatching(/140064 bytes of RAM; the limit is 131072/),
  ]);
  const error = await refusal({ "data/a.bin": new Uint8Array(131073) }, { data: { compression: "lz77" } });
  expect(error.message).toMatch(/131073; the limit is 131072/);
});
