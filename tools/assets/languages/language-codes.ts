import { z } from "zod";

/** The language that a game's own texts are in, unless its settings say. */
export const DEFAULT_SOURCE_LANGUAGE = "en";

const CODE = /^[a-z]{2,3}(-[A-Za-z]{4})?(-([A-Za-z]{2}|\d{3}))?$/;

/** `pt_BR`, as gettext has it, and `pt-BR` are both `pt-BR`. Undefined for what is no language's code. */
export function toLanguageCode(written: string): string | undefined {
  const code = written.replaceAll("_", "-").replace(/^[A-Z]+/, (language) => language.toLowerCase());
  if (!CODE.test(code)) return undefined;
  const [language, ...rest] = code.split("-");
  const cased = rest.map((part) =>
    part.length === 4 ? part[0].toUpperCase() + part.slice(1).toLowerCase() : part.toUpperCase(),
  );
  return [language, ...cased].join("-");
}

export const languageCode = z
  .string()
  .refine((written) => toLanguageCode(written) === written, 'Write a language\'s code, such as "fr" or "pt-BR".');

/** What a language's speakers call it, as a menu would show it. */
export function ownNameOf(code: string): string {
  const name = new Intl.DisplayNames([code, "en"], { type: "language" }).of(code) ?? code;
  return name.replace(/^\p{Script=Latin}|^\p{Script=Cyrillic}/u, (first) => first.toUpperCase());
}
