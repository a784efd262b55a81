// Which characters fonts pack, what the built-in font borrows, and what no font can show.
import { readFileSync } from "node:fs";
import path from "node:path";
import type { Diagnostic, Location } from "../../diagnostics/diagnostic.ts";
import { packageRoot } from "../../package-root.ts";
import type { NamedAsset } from "../models/asset.ts";
import { TRANSPARENT } from "../models/color.ts";
import { INK, describeCharacter, type Font, type Glyph } from "../models/font.ts";
import { visibleBox } from "../models/image.ts";
import { CLEAR, toConsoleColors } from "../packers/palettes.ts";
import type { AssetOptions } from "../settings.ts";
import { someOf } from "./messages.ts";
import type { Translations } from "./translations.ts";

type Report = (diagnostic: Diagnostic) => void;

/** Code points, each with a place that has it. */
type Characters = Map<number, Location | undefined>;

const MISSING_SHOWN = 8;
const SOFT_HYPHEN = 0xad;

function add(characters: Characters, text: string, location?: Location): void {
  for (const character of text) {
    const codePoint = character.codePointAt(0)!;
    const isDrawn = codePoint !== SOFT_HYPHEN && character !== "\n" && character !== "\r";
    if (isDrawn && !characters.has(codePoint)) characters.set(codePoint, location);
  }
}

function withoutPlaceholders(text: string): string {
  return text.replace(/\{\p{ID_Continue}+\}/gu, "");
}

/** The characters that a game's texts hold. */
export class UsedCharacters {
  /** What is shown in each language. */
  private readonly byLanguage = new Map<string, Characters>();
  /** What may be shown in any: the source's strings, the texts in assets, and the names of the languages. */
  private readonly common: Characters = new Map();

  constructor(texts: readonly string[], translations?: Translations) {
    for (const text of texts) add(this.common, text);
    for (const { code, name, file, forms } of translations?.languages ?? []) {
      const characters: Characters = new Map();
      for (const [key, { text, plural = "", locations }] of translations!.messages) {
        const { texts: shown, location } = forms.get(key) ?? {
          texts: [text, plural],
          location: { file: locations[0].file },
        };
        for (const each of shown) add(characters, withoutPlaceholders(each), location);
      }
      this.byLanguage.set(code, characters);
      add(this.common, name, file === undefined ? undefined : { file, detail: "the language's name" });
    }
  }

  /** What a font with these options packs if it has it, besides the characters that they list. */
  forFont(options: AssetOptions): Set<number> {
    if (!followsTexts(options)) return new Set();
    return new Set([this.common, ...this.shownBy(options).values()].flatMap((characters) => [...characters.keys()]));
  }

  /** The glyphs that the built-in font lacks and the game's fonts have, set on its baseline and within its lines. */
  borrowed(fonts: readonly NamedAsset<"fonts">[]): Font | undefined {
    const { ascent, descent, characters } = builtInFont();
    const lacking = [...this.forFont({})].filter((codePoint) => !characters.has(codePoint));
    const offers = fonts
      .filter(({ options }) => options.fallback !== false)
      .map(({ model }) => fitted(model, lacking, ascent, descent))
      .sort((a, b) => b.size - a.size);
    const glyphs = new Map(offers.toReversed().flatMap((offer) => [...offer]));
    return glyphs.size > 0 ? { ascent, descent, glyphs } : undefined;
  }

  /** `fonts` are those that the game's code names. */
  reportMissing(fonts: readonly NamedAsset<"fonts">[], borrowed: Font | undefined, report: Report): void {
    for (const { path: name, file, options, model } of fonts.filter((font) => followsTexts(font.options))) {
      const unknown = options.languages?.find((code) => !this.byLanguage.has(code));
      if (unknown) {
        const message = `This font's "languages" has ${unknown}, which is not one of the game's.`;
        report({
          severity: "warning",
          message,
          location: { file },
          fix: `Use ${[...this.byLanguage.keys()].join(" or ")}.`,
        });
      }
      for (const [code, characters] of this.shownBy(options)) {
        const missing = [...characters].filter(([codePoint]) => !model.glyphs.has(codePoint));
        const fix =
          'Use a font that has them or, if this one never shows that language, list those that it does show as its "languages" in cartwright.json.';
        if (missing.length > 0) report(lackOf(name.join("."), missing, `texts in ${code}`, fix));
      }
    }

    const { characters: own, ascent, descent } = builtInFont();
    const names = new Map([...this.common].filter(([, location]) => location));
    for (const [code, characters] of [...this.byLanguage, [undefined, names] as const]) {
      const missing = [...characters].filter(([codePoint]) => !own.has(codePoint) && !borrowed?.glyphs.has(codePoint));
      if (missing.length === 0) continue;
      const others = fonts.filter(({ model }) => missing.every(([codePoint]) => model.glyphs.has(codePoint)));
      const fix =
        others.length > 0
          ? `Draw those with ${others[0].path.join(".")}, which has them.`
          : `Add a font that has them to assets/fonts. The built-in font borrows glyphs of one colour that are at most ${ascent + descent} pixels tall.`;
      const lack = lackOf("The built-in font", missing, code ? `texts in ${code}` : "the languages' names", fix);
      if (others.length === 0) report(lack);
      else if (others.every(({ options }) => options.fallback !== false)) report({ ...lack, severity: "note" });
    }
  }

  private shownBy({ languages }: AssetOptions): Map<string, Characters> {
    return new Map([...this.byLanguage].filter(([code]) => languages?.includes(code) ?? true));
  }
}

/** A font whose options say what it has is for those characters alone, such as the digits of a score. */
function followsTexts({ characters, glyphOrder, languages }: AssetOptions): boolean {
  return languages !== undefined || (characters === undefined && glyphOrder === undefined);
}

function lackOf(font: string, missing: [number, Location | undefined][], user: string, fix: string): Diagnostic {
  const list = someOf(
    missing.map(([codePoint]) => describeCharacter(codePoint)),
    MISSING_SHOWN,
  );
  return {
    severity: "warning",
    message: `${font} has no glyph for ${list}, which ${user} use.`,
    location: missing[0][1],
    fix,
  };
}

/** Those of a font's glyphs that are wanted and fit a line, all moved up or down alike if they must be. */
function fitted(font: Font, wanted: readonly number[], ascent: number, descent: number): Map<number, Glyph> {
  const offered = wanted.flatMap((codePoint) => {
    const glyph = font.glyphs.get(codePoint);
    if (!glyph) return [];
    const box = visibleBox(glyph.image);
    const top = box ? glyph.top + box.y : 0;
    return [{ codePoint, glyph, top, bottom: top + (box?.height ?? 0) }];
  });
  const colors = new Set(offered.flatMap(({ glyph }) => [...new Set(toConsoleColors(glyph.image.pixels))]));
  colors.delete(CLEAR);
  const top = offered.reduce((least, each) => Math.min(least, each.top), 0);
  const bottom = offered.reduce((most, each) => Math.max(most, each.bottom), 0);
  if (colors.size > 1 || bottom - top > ascent + descent) return new Map();
  const shift = Math.max(-ascent - top, 0) - Math.max(bottom - descent, 0);
  return new Map(
    offered.map(({ codePoint, glyph }) => [codePoint, { ...glyph, top: glyph.top + shift, image: inked(glyph) }]),
  );
}

/** Fonts of different colours can then be packed as one. */
function inked({ image }: Glyph): Glyph["image"] {
  const colors = toConsoleColors(image.pixels);
  return { ...image, pixels: image.pixels.map((_, index) => (colors[index] === CLEAR ? TRANSPARENT : INK)) };
}

let builtIn: { ascent: number; descent: number; characters: Set<number> } | undefined;

/** What the SDK's source says of its font. */
export function builtInFont(): NonNullable<typeof builtIn> {
  if (builtIn) return builtIn;
  const [font, drawings] = ["built-in-font.ts", "glyph-drawings.ts"].map((name) =>
    readFileSync(path.join(packageRoot, "assembly", "text", name), "utf8"),
  );
  const [lineHeight, ascent] = ["LINE_HEIGHT", "BASELINE"].map((name) =>
    Number(new RegExp(`${name} = (\\d+)`).exec(font)![1]),
  );
  // A drawing starts with its character, and a letter with an accent is first in a group of three.
  const written = drawings.replace(/\\u(\w{4})/g, (_, digits: string) =>
    String.fromCharCode(Number.parseInt(digits, 16)),
  );
  const [plain, accented] = written.split("function accentedLetters");
  const characters = [
    ...Array.from(plain.matchAll(/^ {4}["']\\?(.)[\d:;] /gm), ([, character]) => character),
    ...[...accented.matchAll(/"(.*)"/g)].flatMap(([, groups]) =>
      Array.from(groups).filter((_, index) => index % 3 === 0),
    ),
  ];
  return (builtIn = {
    ascent,
    descent: lineHeight - ascent,
    characters: new Set(characters.map((each) => each.codePointAt(0)!)),
  });
}
