import type { Language } from "../languages/translations.ts";

/** The symbols of the game's translations, and of the glyphs that the built-in font borrows. */
export const [PHRASEBOOK, BORROWED_GLYPHS] = ["translations", "borrowedGlyphs"];

/** The part of `assets.ts` through which a game's texts are translated. */
export function languageCode(languages: readonly Language[], borrowsGlyphs: boolean): string {
  const list = (texts: string[]): string => `[${texts.map((text) => JSON.stringify(text)).join(", ")}]`;
  const rules = languages.flatMap(({ rule }, index) =>
    rule ? [`  if (chosen == ${index}) return ${rule.code};\n`] : [],
  );
  const borrowing = `\ndeclare const ${BORROWED_GLYPHS}: Font;\nlendToBuiltInFont(${BORROWED_GLYPHS});`;
  return `import { Phrasebook${borrowsGlyphs ? ", lendToBuiltInFont" : ""} } from "cartwright/assembly/text/languages";
import { filled, namedTexts, textNamed } from "cartwright/assembly/language/library/placeholders";
declare const ${PHRASEBOOK}: Phrasebook;${borrowsGlyphs ? borrowing : ""}

const LANGUAGES: readonly Language$[] = ${list(languages.map(({ code }) => code))};
const LANGUAGE_NAMES: readonly string[] = ${list(languages.map(({ name }) => name))};
let chosen: i32 = 0;

class Languages$ {
  /** The language of the game's own texts, and then those of assets/languages. */
  get all(): readonly Language$[] { return LANGUAGES; }
  /** What \`t\` and \`plural\` translate into. A code that the game does not have gives its own language. */
  get current(): Language$ { return LANGUAGES[chosen]; }
  set current(code: Language$) { chosen = max(LANGUAGES.indexOf(code), 0); }
  /** What a language's speakers call it. */
  nameOf(code: Language$): string { return LANGUAGE_NAMES[LANGUAGES.indexOf(code)] ?? code; }
}
export const language = new Languages$();

/** A text in the current language, with a value for each {placeholder}. A \`context\` among them tells equal texts apart. */
export function t<Values extends object = {}>(text: string, values?: Values): string {
  if (values === undefined) return ${PHRASEBOOK}.translate(text, null, chosen, 0) ?? text;
  return translateWith(text, namedTexts(values));
}

/** The form of a text that suits a count, which fills {count}. */
export function plural<Values extends object = {}>(count: i32, one: string, other: string, values?: Values): string {
  return pluralWith(count, one, other, namedTexts(values));
}

/** Gives a text to translators and returns it as it is, for \`t\` to translate when it is shown. */
export function translatable<Text extends string>(text: Text, _context?: string): Text {
  return text;
}

function pluralForm(n: i32): i32 {
${rules.join("")}  return 0;
}

function translateWith(text: string, named: string[]): string {
  return filled(${PHRASEBOOK}.translate(text, textNamed("context", named), chosen, 0) ?? text, named);
}

function pluralWith(count: i32, one: string, other: string, named: string[]): string {
  const form = ${PHRASEBOOK}.translate(one, textNamed("context", named), chosen, 1 + pluralForm(abs(count)));
  named.push("count", count.toString());
  return filled(form ?? (abs(count) == 1 ? one : other), named);
}`;
}
