import path from "node:path";
import { fail } from "../../../diagnostics/diagnostic.ts";
import { someOf } from "../../languages/messages.ts";
import { checkLimit, limits } from "../../limits.ts";
import { describeCharacter, type Font } from "../../models/font.ts";
import { createImage } from "../../models/image.ts";
import type { Importer, Source } from "../importer.ts";
import { imageExtensions } from "../read-image.ts";
import { readBdf } from "./bdf.ts";
import { readImageFont } from "./image-font.ts";
import { readOutlineFont } from "./outline-font.ts";

const [SPACE, NO_BREAK_SPACE] = [32, 0xa0];
const MISSING_SHOWN = 8;

/** Each gives those of the wanted glyphs that the file has. */
const readers = new Map<string, (source: Source, wanted: ReadonlySet<number>) => Font | Promise<Font>>([
  [".ttf", readOutlineFont],
  [".otf", readOutlineFont],
  [".bdf", readBdf],
  ...imageExtensions.map((extension) => [extension, readImageFont] as const),
]);

export const fontImporter: Importer<"fonts"> = {
  kind: "fonts",
  extensions: [...readers.keys()],
  anywhere: [".ttf", ".otf", ".bdf"],
  async read(source) {
    const wanted = wantedCharacters(source);
    const used = [...(source.usedCharacters?.(source.options) ?? [])]
      .filter((codePoint) => codePoint > SPACE)
      .sort((a, b) => a - b);
    checkLimit(
      "The number of characters in the game's texts",
      used.length,
      limits.glyphs,
      { file: source.file },
      'Give the font "characters".',
    );
    const font = await readers.get(path.extname(source.file).toLowerCase())!(source, new Set([...wanted, ...used]));
    if (!font.glyphs.has(SPACE)) {
      const advances = [...font.glyphs.values()].map(({ advance }) => advance).sort((a, b) => a - b);
      const usual = advances[advances.length >> 1] ?? 0;
      const advance = source.options.monospace ? usual : Math.ceil(usual / 2);
      font.glyphs.set(SPACE, { image: createImage(0, 0), left: 0, top: 0, advance });
    }
    if (used.includes(NO_BREAK_SPACE) && !font.glyphs.has(NO_BREAK_SPACE))
      font.glyphs.set(NO_BREAK_SPACE, font.glyphs.get(SPACE)!);
    reportMissing(source, font, wanted);
    const { kerning = {} } = source.options;
    const pairs = kerning === false ? [] : [...(font.kerning ?? []), ...Object.entries(kerning)];
    return [{ model: { ...font, kerning: new Map(pairs) } }];
  },
};

/** The space is always among them. */
function wantedCharacters({ file, options }: Source): Set<number> {
  const { characters = options.glyphOrder ?? [[" ", "~"] as const] } = options;
  const wanted = new Set([SPACE]);
  for (const entry of typeof characters === "string" ? [characters] : characters) {
    const ranges = typeof entry === "string" ? Array.from(entry, (character) => [character, character]) : [entry];
    for (const [first, last] of ranges) {
      for (let codePoint = Math.max(first.codePointAt(0)!, SPACE); codePoint <= last.codePointAt(0)!; codePoint++) {
        const { size } = wanted.add(codePoint);
        checkLimit(
          "The number of characters so far",
          size,
          limits.glyphs,
          { file },
          'Narrow the font\'s "characters".',
        );
      }
    }
  }
  return wanted;
}

function reportMissing({ file, report }: Source, { glyphs }: Font, wanted: ReadonlySet<number>): void {
  const missing = [...wanted].filter((codePoint) => !glyphs.has(codePoint));
  if (missing.length === 0) return;
  const message = `The font has no glyph for ${someOf(missing.map(describeCharacter), MISSING_SHOWN)}.`;
  const orOrder = imageExtensions.includes(path.extname(file).toLowerCase())
    ? ', or say what its cells show with "glyphOrder"'
    : "";
  const context = { location: { file }, fix: `Give it "characters" that it has in cartwright.json${orOrder}.` };
  if (glyphs.size === 1) fail(message, context);
  report({ severity: "warning", message, ...context });
}
