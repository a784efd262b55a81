// Makes fonts for tests, and reads packed ones from the layout in assembly/assets/font.ts alone.
import * as opentype from "opentype.js";
import type { RomSymbol } from "../../tools/rom/rom-symbol.ts";

/** Rows of pixels by character. The last row hangs below the baseline. */
export type Shapes = Record<string, string[]>;

export const SHAPES: Shapes = {
  A: [".#.", "#.#", "###", "#.#", "..."],
  i: ["#", ".", "#", "#", "."],
  g: ["...", "###", "#.#", "###", "..#"],
  "—": ["..........", "..........", "#########.", ".........#", ".........."],
  "😀": ["#.#", "...", "#.#", ".#.", "..."],
};

export function bdf(shapes: Shapes, properties = 'CHARSET_REGISTRY "ISO10646"\nCHARSET_ENCODING "1"') {
  const glyphs = Object.entries(shapes).flatMap(([character, rows]) => [
    `STARTCHAR x\nENCODING ${character.codePointAt(0)}\nDWIDTH ${rows[0].length + 1} 0`,
    `BBX ${rows[0].length} ${rows.length} 0 -1\nBITMAP`,
    ...rows.map((row) => {
      const bits = row.replaceAll("#", "1").replaceAll(".", "0");
      const bytes = bits.match(/.{1,8}/g)!.map((byte) => Number.parseInt(byte.padEnd(8, "0"), 2));
      return Buffer.from(bytes).toString("hex");
    }),
    "ENDCHAR",
  ]);
  return ["STARTFONT 2.1", "FONTBOUNDINGBOX 10 5 0 -1", properties, ...glyphs, "ENDFONT\n"].join("\n");
}

/** An OpenType font that draws each pixel as a square of `unit`, or as a round dot. */
export function otf(shapes: Shapes, unitsPerEm: number, unit: number, round = false) {
  const glyphs = Object.entries(shapes).map(([character, rows], index) => {
    const path = new opentype.Path();
    rows.forEach((row, y) => {
      for (const { index: x } of row.matchAll(/#/g)) {
        const [left, right, top, bottom] = [x, x + 1, 4 - y, 3 - y].map((value) => Math.round(value * unit));
        path.moveTo(left, top);
        if (round) path.curveTo(right, top, right, bottom, left, bottom);
        else
          for (const [toX, toY] of [
            [right, top],
            [right, bottom],
            [left, bottom],
          ])
            path.lineTo(toX, toY);
        path.close();
      }
    });
    const advanceWidth = Math.round((rows[0].length + 1) * unit);
    return new opentype.Glyph({ name: `g${index}`, unicode: character.codePointAt(0), advanceWidth, path });
  });
  glyphs.unshift(new opentype.Glyph({ name: ".notdef", advanceWidth: 1, path: new opentype.Path() }));
  const metrics = { unitsPerEm, ascender: Math.round(4 * unit), descender: -Math.round(unit) };
  return Buffer.from(
    new opentype.Font({ familyName: "Test", styleName: "Regular", ...metrics, glyphs }).toArrayBuffer(),
  );
}

export function decodeFont(symbols: readonly RomSymbol[], name = "fonts.a") {
  const { bytes, pointers } = symbols.find((symbol) => symbol.name === name)!;
  const font = Buffer.from(bytes);
  const word = (at: number) => font.readUInt32LE(at);
  const others = new Map(
    Array.from({ length: word(16) }, (_, index) => [word(408 + index * 8), word(412 + index * 8)]),
  );
  const palette = symbols.find((symbol) => symbol.name === pointers.find(({ offset }) => offset === 8)?.target)?.bytes;

  /** The character's line from the pen to its advance: `.` is transparent, `#` is colour 1, and the rest are digits. */
  function rows(character: string) {
    const code = character.codePointAt(0)!;
    const at = code < 128 ? word(24 + (code - 32) * 4) : (others.get(code) ?? word(12));
    const [advance, left, top, height, width] = [font[at], font.readInt8(at + 1), ...font.subarray(at + 2, at + 5)];
    const pixel = (x: number, y: number) =>
      x < 0 || y < 0 || x >= width || y >= height
        ? 0
        : (word(at + 8 + ((x >> 3) * height + y) * 4) >>> ((x & 7) * 4)) & 15;
    return Array.from({ length: word(0) }, (_, y) =>
      Array.from({ length: advance }, (_, x) => ".#23456789abcdef"[pixel(x - left, y - top)]).join(""),
    );
  }
  const colors = palette && Array.from({ length: 15 }, (_, index) => Buffer.from(palette).readUInt16LE(6 + index * 2));
  return { lineHeight: word(0), baseline: word(4), others: [...others.keys()], colors, rows };
}
