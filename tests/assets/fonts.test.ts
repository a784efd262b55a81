import { describe, expect, test } from "vitest";
import type { AssetOptions } from "../../tools/assets/settings.ts";
import { assetProjects, draw, noise, png, range, sheetOf, type Files } from "./art.ts";
import * as ase from "./aseprite-files.ts";
import { bdf, decodeFont, otf, SHAPES } from "./font-files.ts";

const { build, refusal } = assetProjects();
const characters = Object.keys(SHAPES).join("");
const spaced = (rows: string[]) => rows.map((row) => `${row}.`);
const cell = (rows: string[], width: number, { left = 0, paper = -1 } = {}) =>
  draw(width, 6, (x, y) => (rows[y]?.[x - left] === "#" ? 0x7fff : paper));

async function fontOf(name: string, content: Files[string], options: AssetOptions = { characters }) {
  const { symbols, diagnostics } = await build({ [`fonts/${name}`]: content }, { fonts: options });
  return { ...decodeFont(symbols), messages: diagnostics.map(({ message }) => message).join("\n") };
}

test.each([
  ["BDF", "a.bdf", bdf(SHAPES)],
  ["BDF saved on Windows", "a.bdf", `\ufeff${bdf(SHAPES).replaceAll("\n", " \r\n")}`],
  ["OpenType of 8 pixels to the em", "a.otf", otf(SHAPES, 1024, 128)],
  ["OpenType whose pixel is no whole number of units", "a.otf", otf(SHAPES, 1000, 1000 / 12)],
  ["OpenType whose em is no whole number of pixels", "a.otf", otf(SHAPES, 2048, 192)],
])("%s gives each glyph as drawn, in the game's colour", async (_, name, content) => {
  const font = await fontOf(name, content);
  expect(font).toMatchObject({
    lineHeight: 5,
    baseline: 4,
    colors: undefined,
    others: [0x2014, 0x1f600],
    messages: "",
  });
  for (const [character, rows] of Object.entries(SHAPES)) expect(font.rows(character)).toEqual(spaced(rows));
});

describe("outlines", () => {
  test("a size scales a pixel font, with a warning if that is uneven", async () => {
    const doubled = await fontOf("a.otf", otf(SHAPES, 1024, 128), { characters, size: 16 });
    expect(doubled.rows("i").join(" ")).toBe("##.. ##.. .... .... ##.. ##.. ##.. ##.. .... ....");
    expect(doubled.messages).toBe("");
    const uneven = await fontOf("a.otf", otf(SHAPES, 1024, 128), { characters, size: 11 });
    expect(uneven.messages).toMatch(/drawn for a size of 8.*uneven at 11/);
  });

  test("kerning is rounded to whole pixels, and the settings add to it or turn it off", async () => {
    const file = otf(SHAPES, 1024, 128);
    // A table that is not needed makes way for one of two pairs, by the numbers of their glyphs.
    const entry = file.indexOf("OS/2", 0, "latin1");
    const [a, i] = ["A", "i"].map((character) => Object.keys(SHAPES).indexOf(character) + 1);
    const table = [0, 1, 0, 26, 1, 2, 12, 1, 0, a, i, -140, i, a, 30];
    file.write("kern", entry, "latin1");
    table.forEach((value, index) => file.writeInt16BE(value, file.readUInt32BE(entry + 8) + index * 2));

    const kerningOf = async (kerning?: AssetOptions["kerning"]) => {
      const { symbols } = await build({ "fonts/a.otf": file }, { fonts: { characters, kerning } });
      const record = Buffer.from(symbols.find(({ name }) => name.startsWith("kerning"))?.bytes ?? [0, 0, 0, 0]);
      const count = record.readUInt32LE(0);
      const pairAt = (index: number) =>
        String.fromCharCode(record.readUInt16LE(6 + index * 4), record.readUInt16LE(4 + index * 4));
      return range(0, count).map((index) => `${pairAt(index)} ${record.readInt8(4 + count * 4 + index)}`);
    };
    expect(await kerningOf()).toEqual(["Ai -1"]);
    expect(await kerningOf({ ii: 2, AA: -3, zz: 1 })).toEqual(["AA -3", "Ai -1", "ii 2"]);
    expect(await kerningOf(false)).toEqual([]);
  });

  test("a smooth font is drawn at 12 pixels, with a warning", async () => {
    const font = await fontOf("a.otf", otf(SHAPES, 1200, 100, true));
    expect(font.rows("A")).toEqual(spaced(SHAPES.A));
    expect(font.messages).toMatch(/not a pixel font.*12 pixels/);
  });
});

describe("characters", () => {
  test("ASCII is packed by default, and what the font lacks is named and shown as a box", async () => {
    const font = await fontOf("a.bdf", bdf(SHAPES), {});
    expect(font.others).toEqual([]);
    expect(font.messages).toMatch(/no glyph for "!" \(U\+0021\), .* and 83 more/);
    expect(font.rows("z")).toEqual(spaced(["###", "#.#", "#.#", "###", "..."]));
    expect(font.rows(" ")[0]).toBe("..");
  });

  test("only the texts and ranges asked for are packed, and others show as the question mark", async () => {
    const font = await fontOf("a.bdf", bdf({ ...SHAPES, "?": SHAPES.g }), { characters: ["😀é", ["?", "A"]] });
    expect(font.others).toEqual([0x1f600]);
    expect(font.messages).toBe('The font has no glyph for "é" (U+00E9), "@" (U+0040).');
    expect(["A", "i", "—"].map(font.rows)).toEqual([SHAPES.A, SHAPES.g, SHAPES.g].map(spaced));
  });

  test("codes of another character set are not taken for Unicode, and a line grows to hold its glyphs", async () => {
    const properties = 'CHARSET_REGISTRY "KOI8"\nCHARSET_ENCODING "R"\nFONT_ASCENT 2\nFONT_DESCENT 3';
    const font = await fontOf("a.bdf", bdf({ A: SHAPES.A, é: SHAPES.g }, properties), { characters: "Aé" });
    expect(font).toMatchObject({ lineHeight: 7, baseline: 4, messages: expect.stringContaining("U+00E9") });
  });
});

describe("images", () => {
  const shapeOf = (code: number) => [SHAPES.A, SHAPES.i, SHAPES.g][code % 3];
  const expectAscii = (font: ReturnType<typeof decodeFont>) => {
    for (const code of range(33, 94)) {
      expect(font.rows(String.fromCharCode(code)).slice(0, 5)).toEqual(spaced(shapeOf(code)));
    }
  };

  test.each([
    ["a grid from the space", 32, 96, 16, -1],
    ["a grid of all 256 codes", 0, 256, 16, -1],
    ["an opaque row", 32, 95, 95, 5],
    ["a column from the exclamation mark", 33, 94, 1, -1],
  ])("%s needs no configuration", async (_, first, count, columns, paper) => {
    const cells = range(first, count).map((code) => cell(code === 32 ? [] : shapeOf(code), 8, { left: 1, paper }));
    const font = await fontOf("a.png", png(sheetOf(cells, columns)), {});
    expect(font).toMatchObject({ lineHeight: 6, baseline: 4, colors: undefined, messages: "" });
    expectAscii(font);
  });

  test("dividers give a strip's widths", async () => {
    const columns = range(33, 94).flatMap((code) => [
      undefined,
      ...range(0, shapeOf(code)[0].length + 1).map((x) => ({ code, x })),
    ]);
    const strip = draw(columns.length, 5, (x, y) => {
      const column = columns[x];
      return !column ? 31 : shapeOf(column.code)[y][column.x] === "#" ? 0 : -1;
    });
    const transparentPaper = await fontOf("a.png", png(strip), {});
    expectAscii(transparentPaper);
    expect(transparentPaper.colors).toBeUndefined();
  });

  test("the configuration gives the cells, their order and their spacing", async () => {
    const sheet = png(sheetOf([SHAPES.g, SHAPES.i].map((rows) => cell(rows, 4, { left: 1 }))));
    const options: AssetOptions = { glyphSize: [4, 6], glyphOrder: "ж1" };
    const loose = await fontOf("a.png", sheet, { ...options, spacing: 2 });
    expect([loose.rows("ж")[1], loose.rows("1")[0], loose.messages]).toEqual(["###..", "#..", ""]);
    const even = await fontOf("a.png", sheet, { ...options, monospace: true });
    expect([even.rows("1")[0], even.rows(" ")[0]]).toEqual([".#..", "...."]);
  });

  test("fifteen colours are kept", async () => {
    const sheet = png(draw(16, 1, (x) => (x < 15 ? 100 + x : -1)));
    const font = await fontOf("a.png", sheet, { glyphSize: [16, 1], glyphOrder: "A" });
    expect([font.rows("A"), font.colors]).toEqual([["#23456789abcdef."], range(100, 15)]);
  });
});

/** The font with one range of its 32-bit character map stretched over all 32 bits. */
function withEndlessMap() {
  const font = otf(SHAPES, 1024, 128);
  font.writeUInt32BE(0xffffffff, font.indexOf(Buffer.from("0001f6000001f600", "hex")) + 4);
  return font;
}

const colorful = png(noise(16, 8, [-1, ...range(0, 16)]));
test.each<[string, string, Files[string], AssetOptions, RegExp]>([
  ["sixteen colours", "a.png", colorful, { glyphSize: [8, 8] }, /16; the limit is 15/],
  ["a picture that is no font", "a.png", colorful, {}, /No grid of glyphs shows in this 16x8 image/],
  ["an uneven grid", "a.png", colorful, { glyphSize: [5, 8] }, /16x8.*5x8 glyphs/],
  ["too long an order", "a.png", colorful, { glyphSize: [8, 8], glyphOrder: "abc" }, /3 characters.*2 cells/],
  ["a font with nothing that is wanted", "a.bdf", bdf(SHAPES), { characters: "z" }, /no glyph for "z"/],
  ["all of Unicode", "a.bdf", bdf(SHAPES), { characters: [[" ", "\u{10ffff}"]] }, /the limit is 32768/],
  ["a huge glyph", "a.bdf", bdf(SHAPES).replace("BBX 3 5", "BBX 99999 99999"), {}, /99999; the limit is 255/],
  ["a glyph short of rows", "a.bdf", bdf(SHAPES).replace("BBX 3 5", "BBX 3 6"), {}, /not the 3x6 pixels/],
  ["a BDF cut short", "a.bdf", bdf(SHAPES).slice(0, -9), {}, /cut short/],
  ["a huge outline", "a.otf", otf(SHAPES, 16, 128), { size: 100 }, /the limit is 255/],
  ["an outline font cut short", "a.otf", otf(SHAPES, 1024, 128).subarray(0, 400), {}, /cut short/],
  ["an endless character map", "a.otf", withEndlessMap(), {}, /map of characters is damaged/],
  ["damaged outlines", "a.otf", otf(SHAPES, 1024, 128).fill(0, 1371, 1380), {}, /checksum/],
  ["a web font", "a.ttf", "wOF2", {}, /another format/],
])("refuses %s", async (_, name, content, options, message) => {
  const error = await refusal({ [`fonts/${name}`]: content }, { fonts: options });
  expect(error).toMatchObject({ file: `fonts/${name}`, message: expect.stringMatching(message) });
});

describe("a file with several frames", () => {
  const frameOf = (rows: string[], paper: number) =>
    rows.map((row, y) =>
      ase.row(
        y,
        Array.from(row, (mark) => (mark === "#" ? 0xffffffff : paper)),
        { y },
      ),
    );
  const fileOf = (frames: string[][], paper = 0) => {
    const chunks = frames.map((rows) => frameOf(rows, paper));
    chunks[0].unshift(...frames[0].map((_, y) => ase.layer(`Row ${y}`)));
    return ase.aseprite([frames[0][0].length, frames[0].length], chunks);
  };

  test.each([0, 0xff000000])("has a glyph in each, though the first looks like a grid, on %i", async (paper) => {
    const frames = [
      ["#..#..", "#..#..", "......"],
      [".###..", ".#....", ".###.."],
    ];
    const font = await fontOf("a.aseprite", fileOf(frames, paper), { characters: '!"' });
    expect(font.messages).toBe("");
    expect([font.rows("!")[0], font.rows('"')]).toEqual(["#..#.", ["###.", "#...", "###."]]);
  });

  test("is its first frame if that is a sheet", async () => {
    const sheet = ["#..".repeat(12), "##.".repeat(12), "...".repeat(12)];
    const font = await fontOf("a.aseprite", fileOf([sheet, sheet]), { characters: "," });
    expect(font.rows(",")).toEqual(["#..", "##.", "..."]);
  });
});

test("a strip may be longer than any other image", async () => {
  const glyphOrder = String.fromCodePoint(...range(0x4e00, 2250));
  const strip = png(draw(18_000, 2, (x) => (x % 8 < (x < 17_992 ? 2 : 5) ? 0x7fff : -1)));
  const font = await fontOf("a.png", strip, { glyphSize: [8, 2], glyphOrder });
  expect([font.messages, font.rows(glyphOrder[0])[0], font.rows(glyphOrder.at(-1)!)[0]]).toEqual(["", "##.", "#####."]);
});
