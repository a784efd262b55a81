// Matches each language's PO file with the game's texts, and reports where they disagree.
import { fail, type Diagnostic, type Location } from "../../diagnostics/diagnostic.ts";
import { attemptEach } from "../attempt.ts";
import type { NamedAsset } from "../models/asset.ts";
import type { CatalogEntry } from "../models/catalog.ts";
import { ownNameOf } from "./language-codes.ts";
import { keyOf, placeholdersOf, quote, someOf, type Message } from "./messages.ts";
import { SAMPLE_COUNTS, readPluralRule, usualPluralForms, type PluralRule } from "./plural-rule.ts";

type Report = (diagnostic: Diagnostic) => void;

export interface Language {
  code: string;
  /** In the language itself. */
  name: string;
  /** The source's language may have none. */
  file?: string;
  /** Undefined if it translates no plural. */
  rule?: PluralRule;
  /** By the message's key: the translation, or each form of a plural's. */
  forms: Map<string, Translation>;
}

export interface Translation {
  texts: string[];
  location: Location;
}

export interface Translations {
  messages: Map<string, Message>;
  /** The source's comes first. */
  languages: Language[];
}

const MISSING_SHOWN = 3;
/** A form for so few counts may spell its count out, as in "a pair of boots". */
const FEW_COUNTS = 4;

export function matchTranslations(
  messages: Map<string, Message>,
  catalogs: readonly NamedAsset<"languages">[],
  sourceLanguage: string,
  report: Report,
): Translations {
  const languages = attemptEach(catalogs, report, (asset) => {
    const first = catalogs.find(({ model }) => model.language === asset.model.language)!;
    if (first !== asset) {
      const message = `assets/${first.source} and assets/${asset.source} are both for ${asset.model.language}.`;
      fail(message, { location: { file: asset.file }, fix: "Keep one file for each language." });
    }
    return languageOf(asset, messages, asset.model.language === sourceLanguage, report);
  });
  const source = languages.find(({ code }) => code === sourceLanguage) ?? {
    code: sourceLanguage,
    name: ownNameOf(sourceLanguage),
    forms: new Map(),
  };
  return { messages, languages: [source, ...languages.filter((language) => language !== source)] };
}

export function isFuzzy({ comments }: Pick<CatalogEntry, "comments">): boolean {
  return /\bfuzzy\b/.test(comments?.flag ?? "");
}

/** A template's header says "nplurals=INTEGER". */
export function pluralFormsOf({
  headers,
  language,
}: Pick<NamedAsset<"languages">["model"], "headers" | "language">): string | undefined {
  const header = headers["Plural-Forms"];
  return header && !header.includes("INTEGER") ? header : usualPluralForms(language);
}

function languageOf(
  { file, model, options }: NamedAsset<"languages">,
  messages: Map<string, Message>,
  isSource: boolean,
  report: Report,
): Language {
  const language: Language = {
    code: model.language,
    name: options.languageName ?? ownNameOf(model.language),
    file,
    forms: new Map(),
  };
  const entries = new Map(
    model.entries.filter(({ obsolete }) => !obsolete).map((entry) => [keyOf(entry.msgid, entry.msgctxt), entry]),
  );
  const ruleFor = (location: Location): PluralRule => {
    const header =
      pluralFormsOf(model) ??
      fail('This file has plurals, and no header "Plural-Forms" to choose among them.', {
        location,
        fix: 'Set the language in your PO editor, or add a header such as "Plural-Forms: nplurals=2; plural=(n != 1);\\n".',
      });
    return (language.rule ??= readPluralRule(header, { file, line: model.heading?.line }));
  };

  const missing: [Message, CatalogEntry | undefined][] = [];
  for (const [key, message] of messages) {
    const entry = entries.get(key);
    const location = { file, line: entry?.line };
    if (!entry || isFuzzy(entry) || entry.msgstr.includes("") || (message.plural && !entry.msgid_plural)) {
      missing.push([message, entry]);
      continue;
    }
    const rule = entry.msgid_plural ? (language.rule ?? ruleFor(location)) : undefined;
    const texts = entry.msgstr.map(asShown);
    if (rule && texts.length !== rule.formCount) {
      const problem = `${quote(message.text)} has ${texts.length} forms here, and the language has ${rule.formCount}.`;
      report({
        severity: "error",
        message: problem,
        location,
        fix: 'Give it one msgstr for each form, or correct the header "Plural-Forms".',
      });
      continue;
    }
    texts.forEach((text, form) =>
      checkPlaceholders(message, text, rule && (() => isForFewCounts(rule, form)), location, report),
    );
    language.forms.set(key, { texts, location });
  }
  if (!isSource && missing.length > 0) report(missingWarning(missing, messages.size, file));
  return language;
}

/** Accents are not combined on the console, and few pixel fonts have the narrow spaces of French. */
function asShown(text: string): string {
  return text.normalize().replaceAll("\u202f", "\u00a0");
}

const fewCounts = new WeakMap<PluralRule, number[]>();

function isForFewCounts(rule: PluralRule, form: number): boolean {
  if (!fewCounts.has(rule))
    fewCounts.set(
      rule,
      SAMPLE_COUNTS.map((count) => rule.formOf(count)),
    );
  return fewCounts.get(rule)!.filter((each) => each === form).length <= FEW_COUNTS;
}

function checkPlaceholders(
  message: Message,
  text: string,
  isFew: (() => boolean) | undefined,
  location: Location,
  report: Report,
): void {
  const { text: one, plural: other = one } = message;
  const given = placeholdersOf(text);
  const allowed = placeholdersOf(one, other, message.plural && "{count}");
  const unknown = [...given].find((name) => !allowed.has(name));
  // A form for few counts may follow either original, and any other follows the plural.
  const isNeeded = (part: string): boolean => !isFew?.() || (part !== "{count}" && one.includes(part));
  const parts = [...Array.from(placeholdersOf(other), (name) => `{${name}}`), ...(other.match(/<\/?\w+>/g) ?? [])];
  const lacking = parts.find((part) => !text.includes(part) && isNeeded(part));
  const subject = `The translation of ${quote(message.text)}`;
  if (unknown !== undefined) {
    const names = [...allowed].map((name) => `{${name}}`).join(", ");
    const fix = allowed.size > 0 ? `Placeholders are not translated. This text has ${names}.` : "Take it out.";
    report({
      severity: "error",
      message: `${subject} has {${unknown}}, for which the game gives no value.`,
      location,
      fix,
    });
  } else if (lacking !== undefined) {
    const problem = `${subject} lacks ${lacking}.`;
    report({ severity: "warning", message: problem, location, fix: "Put it in, just as the original has it." });
  }
}

function missingWarning(missing: [Message, CatalogEntry | undefined][], total: number, file: string): Diagnostic {
  const texts = missing.map(([{ text }, entry]) => quote(text) + (entry && isFuzzy(entry) ? " (fuzzy)" : ""));
  const isOutdated = missing.some(([{ plural }, entry]) => !entry || (plural && !entry.msgid_plural));
  const [has, shows] = missing.length === 1 ? ["has", "shows"] : ["have", "show"];
  return {
    severity: "warning",
    message: `${missing.length} of ${total} texts ${has} no translation and ${shows} as written: ${someOf(texts, MISSING_SHOWN)}.`,
    location: { file, line: missing[0][1]?.line },
    fix: isOutdated
      ? "Run `cartwright translate` to add the new texts to this file, and then translate them."
      : "Translate them, and take off any fuzzy mark.",
  };
}
