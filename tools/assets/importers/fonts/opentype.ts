import { runInNewContext } from "node:vm";
import type { Font, Glyph, PathCommand } from "opentype.js";
import { DiagnosticError, fail } from "../../../diagnostics/diagnostic.ts";
import { checkLimit, limits } from "../../limits.ts";

/** In the font's own units, with y upward from the baseline. */
export interface Outline {
  commands: PathCommand[];
  advance: number;
}

export interface OutlineFont {
  unitsPerEm: number;
  ascent: number;
  descent: number;
  outlines: Map<number, Outline>;
  /** What to add between two characters, by the text of the pair. */
  kerning: Map<string, number>;
}

const SIGNATURES = ["\0\x01\0\0", "true", "OTTO"];
const NEEDED_TABLES = ["cmap", "head", "hhea", "hmtx", "maxp", "loca", "glyf", "CFF ", "name", "post"];
const KERNING_TABLES = ["kern", "GPOS"];
/** Every pair is looked up, so only this many of the lowest characters are kerned. Ideographs have no need. */
const MOST_KERNED = 384;
const UNICODE_SIZE = 0x110000;
/** Glyphs are programs that call each other, so a perverse one can run for ever. A sound font takes far less. */
const PATIENCE_MILLISECONDS = 20_000;

/** Reads those of the glyphs that a TrueType or OpenType font has. */
export async function parseOpenType(bytes: Buffer, file: string, codePoints: Iterable<number>): Promise<OutlineFont> {
  const broken = (reason: string): never =>
    fail(`This font cannot be read: ${reason}.`, {
      location: { file },
      fix: "Download it again, or export it as one TrueType or OpenType font with outlines.",
    });
  if (!SIGNATURES.includes(bytes.toString("latin1", 0, 4))) {
    broken(bytes.length === 0 ? "it is empty" : "it is in another format");
  }
  // It is large, and many games have no outline font.
  const { default: opentype } = await import("opentype.js");

  const read = (): OutlineFont => {
    const font = opentype.parse(withNeededTables(bytes, broken), { lowMemory: true });
    if (font.unitsPerEm < 16) broken("its header is damaged");
    const outlines = new Map<number, Outline>();
    for (const codePoint of codePoints) {
      const index = font.charToGlyphIndex(String.fromCodePoint(codePoint));
      if (index > 0) outlines.set(codePoint, outlineOf(font.glyphs.get(index), file));
    }
    const { unitsPerEm, ascender, descender } = font;
    return { unitsPerEm, ascent: ascender, descent: Math.abs(descender), outlines, kerning: new Map() };
  };
  try {
    const font = patiently(read);
    const parseKerning = (): Font =>
      opentype.parse(withNeededTables(bytes, broken, KERNING_TABLES), { lowMemory: true });
    return { ...font, kerning: readKerning(parseKerning, [...font.outlines.keys()]) };
  } catch (error) {
    if (error instanceof DiagnosticError) throw error;
    return broken("its data is damaged");
  }
}

function patiently<Result>(read: () => Result): Result {
  return runInNewContext("read()", { read }, { timeout: PATIENCE_MILLISECONDS }) as Result;
}

/** A font whose kerning cannot be read is still of use without it. */
function readKerning(parse: () => Font, codePoints: number[]): Map<string, number> {
  const characters = codePoints
    .filter((codePoint) => codePoint <= 0xffff)
    .sort((a, b) => a - b)
    .slice(0, MOST_KERNED)
    .map((codePoint) => String.fromCharCode(codePoint));
  try {
    return patiently(() => {
      const font = parse();
      const indexes = characters.map((character) => font.charToGlyphIndex(character));
      const kerning = new Map<string, number>();
      indexes.forEach((first, a) =>
        indexes.forEach((second, b) => {
          const units = font.getKerningValue(first, second);
          if (units) kerning.set(characters[a] + characters[b], units);
        }),
      );
      return kerning;
    });
  } catch {
    return new Map();
  }
}

function outlineOf(glyph: Glyph, file: string): Outline {
  const { commands } = glyph.path;
  checkLimit("The number of a glyph's edges", commands.length, limits.glyphEdges, { file }, "Use a simpler font.");
  const numbers = commands.flatMap((command) => Object.values(command).filter((value) => typeof value !== "string"));
  if (!numbers.every(Number.isFinite)) throw new RangeError("a point is missing");
  return { commands, advance: glyph.advanceWidth ?? 0 };
}

/** opentype.js reads every table that it knows and trusts its counts, so it sees only the needed ones, once checked. */
function withNeededTables(bytes: Buffer, broken: (reason: string) => never, more: readonly string[] = []): ArrayBuffer {
  const copy = Uint8Array.from(bytes);
  const tags = new Set<string>();
  for (let index = 0, at = 12; index < bytes.readUInt16BE(4); index++, at += 16) {
    if (at + 16 > bytes.length) broken("the file is cut short");
    const [tag, start] = [bytes.toString("latin1", at, at + 4), bytes.readUInt32BE(at + 8)];
    const end = start + bytes.readUInt32BE(at + 12);
    if (!NEEDED_TABLES.includes(tag) && !more.includes(tag)) copy.fill(0, at, at + 4);
    else if (end > bytes.length) broken("the file is cut short");
    if (tag === "cmap" && !isMapSound(bytes.subarray(start))) broken("its map of characters is damaged");
    // Damaged CFF outlines make it stall, or draw half a glyph without failing.
    if (tag === "CFF " && checksumOf(bytes.subarray(start, end)) !== bytes.readUInt32BE(at + 4)) {
      broken("its outlines do not match their checksum");
    }
    tags.add(tag);
  }
  if (!tags.has("glyf") && !tags.has("CFF ")) broken("it has no TrueType or CFF outlines");
  return copy.buffer;
}

function checksumOf(table: Buffer): number {
  return table.reduce((sum, byte, index) => (sum + (byte << (24 - 8 * (index % 4)))) >>> 0, 0);
}

/** Whether no table of ranges names more characters than there are. */
function isMapSound(map: Buffer): boolean {
  for (let index = 0; index < map.readUInt16BE(2); index++) {
    const table = map.subarray(map.readUInt32BE(8 + index * 8));
    const format = table.readUInt16BE(0);
    const isWide = format === 12 || format === 13;
    const ranges = isWide ? table.readUInt32BE(12) : format === 4 ? table.readUInt16BE(6) >> 1 : 0;
    for (let range = 0, total = 0; range < ranges; range++) {
      const [first, last] = isWide
        ? [table.readUInt32BE(16 + range * 12), table.readUInt32BE(20 + range * 12)]
        : [table.readUInt16BE(16 + (ranges + range) * 2), table.readUInt16BE(14 + range * 2)];
      total += Math.max(last - first + 1, 0);
      if (total > UNICODE_SIZE) return false;
    }
  }
  return true;
}
