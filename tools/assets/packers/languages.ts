import type { Language, Translations } from "../languages/translations.ts";
import type { Font } from "../models/font.ts";
import type { Declarations } from "../module/declarations.ts";
import { unionOfTexts } from "../module/identifiers.ts";
import { BORROWED_GLYPHS, PHRASEBOOK, languageCode } from "../module/language-code.ts";
import { writeFont } from "./fonts.ts";
import type { PackContext } from "./packer.ts";
import { recordOf, type Address, type RomWriter } from "./rom-writer.ts";

export interface Words extends Translations {
  /** For the built-in font. */
  borrowed?: Font;
}

export function packLanguages({ messages, languages, borrowed }: Words, context: PackContext): Declarations {
  const { rom } = context;
  const phrases = [...messages]
    .filter(([key]) => languages.some(({ forms }) => forms.has(key)))
    .map(([key, { text, plural, context: sense }]) => {
      const hash = hashOf(text);
      const fields = { hash, text: rom.string(text), context: sense ? rom.string(sense) : 0 };
      return {
        hash,
        address: rom.add(
          "phrase",
          recordOf("Phrase", { ...fields, translations: writeTranslations(rom, key, plural !== undefined, languages) }),
        ),
      };
    })
    .sort((a, b) => a.hash - b.hash);
  const firstTranslated = languages[0].forms.size > 0 ? 0 : 1;
  const fields = {
    languageCount: languages.length,
    firstTranslated,
    phrases: rom.list(phrases.map(({ address }) => address)),
  };
  rom.define([PHRASEBOOK], recordOf("Phrasebook", fields));
  if (borrowed) writeFont({ path: [BORROWED_GLYPHS], file: languages.at(-1)!.file ?? "", model: borrowed }, context);
  return {
    imports: borrowed ? ["Font"] : [],
    classes: [],
    constants: [],
    aliases: [
      {
        name: "Language$",
        exportedAs: "Language",
        type: unionOfTexts(languages.map(({ code }) => code)),
      },
    ],
    code: languageCode(languages, borrowed !== undefined),
  };
}

/** A row of every language's text for `t`, and then one for each form of a plural. */
function writeTranslations(rom: RomWriter, key: string, isPlural: boolean, languages: readonly Language[]): Address {
  const columns = languages.map(({ forms, rule }) => {
    const texts = forms.get(key)?.texts ?? [];
    return [texts[texts.length > 1 ? rule!.formOf(1) : 0], ...(isPlural ? texts : [])];
  });
  const rowCount = Math.max(...columns.map(({ length }) => length));
  const cells = Array.from({ length: rowCount }, (_, row) => columns.map((column) => column[row])).flat();
  return rom.add("list", [cells.length, ...cells.map((text) => (text === undefined ? 0 : rom.string(text)))]);
}

/** As in assembly/assets/phrasebook.ts. */
function hashOf(text: string): number {
  let hash = 0;
  for (let index = 0; index < text.length; index++) hash = (Math.imul(hash, 31) + text.charCodeAt(index)) >>> 0;
  return hash;
}
