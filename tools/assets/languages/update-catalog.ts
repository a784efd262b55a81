// Brings a PO file up to date with the game's texts, as gettext's msgmerge would. No translation is ever dropped.
import path from "node:path";
import { distance } from "fastest-levenshtein";
import { po, type GetTextTranslation, type GetTextTranslationRecord } from "gettext-parser";
import type { Catalog } from "../models/catalog.ts";
import { keyOf, placeholdersOf, type Message } from "./messages.ts";
import { isFuzzy, pluralFormsOf } from "./translations.ts";

export interface UpdatedCatalog {
  content: Buffer;
  /** How many texts have no translation, or one that is marked fuzzy. */
  unfinished: number;
}

/** Has translators' tools check the placeholders, which Python writes as we do. */
const FORMAT_FLAG = "python-brace-format";
/** A text that differs from one that has gone by less than this part of its length is taken for a rewording. */
const REWORDING = 0.4;
const MOST_COMPARISONS = 1_000_000;

const HEADERS = {
  "MIME-Version": "1.0",
  "Content-Type": "text/plain; charset=UTF-8",
  "Content-Transfer-Encoding": "8bit",
};

function isTranslated({ msgstr }: GetTextTranslation): boolean {
  return msgstr.some(Boolean);
}

/** Without a catalog it gives the template, from which translators' tools start a language. */
export function updateCatalog(messages: ReadonlyMap<string, Message>, root: string, catalog?: Catalog): UpdatedCatalog {
  const pluralForms = catalog && pluralFormsOf(catalog);
  const formCount = Number(/nplurals\s*=\s*(\d)\b/.exec(pluralForms ?? "")?.[1] ?? 2);
  const byKey = new Map<string, GetTextTranslation>();
  const spare: GetTextTranslation[] = [];
  for (const entry of catalog?.entries.toSorted((a, b) => Number(a.obsolete) - Number(b.obsolete)) ?? []) {
    const key = keyOf(entry.msgid, entry.msgctxt);
    if (messages.has(key) && !byKey.has(key)) byKey.set(key, entry);
    else if (isTranslated(entry) || entry.comments?.translator) spare.push(entry);
  }
  const candidates = spare.length * (messages.size - byKey.size) <= MOST_COMPARISONS ? spare.filter(isTranslated) : [];

  const entries = [...messages].map(([key, message]) =>
    entryFor(message, byKey.get(key) ?? rewordingOf(message, candidates), formCount, root),
  );
  const obsolete = spare.map((entry) => ({
    ...entry,
    comments: { ...entry.comments, reference: undefined, extracted: undefined },
  }));
  const headers = {
    ...(catalog && { Language: catalog.language.replaceAll("-", "_") }),
    ...catalog?.headers,
    ...HEADERS,
    ...(pluralForms && { "Plural-Forms": pluralForms }),
  };
  const heading = { "": { msgid: "", msgstr: [], comments: catalog?.heading?.comments } };
  const table = {
    charset: "utf-8",
    headers,
    translations: { "": heading, ...inOrder(entries) },
    obsolete: inOrder(obsolete),
  };
  return {
    content: po.compile(table),
    unfinished: entries.filter((entry) => isFuzzy(entry) || entry.msgstr.includes("")).length,
  };
}

/** The library writes the entries of each group in turn, whatever the groups and the entries are called. */
function inOrder(entries: readonly GetTextTranslation[]): GetTextTranslationRecord {
  return { all: Object.fromEntries(entries.entries()) };
}

function rewordingOf({ text }: Message, candidates: readonly GetTextTranslation[]): GetTextTranslation | undefined {
  let [best, least]: [GetTextTranslation | undefined, number] = [undefined, text.length * REWORDING];
  for (const entry of candidates) {
    const edits = Math.abs(entry.msgid.length - text.length) < least ? distance(entry.msgid, text) : least;
    if (edits < least) [best, least] = [entry, edits];
  }
  return best;
}

function entryFor(
  message: Message,
  old: GetTextTranslation | undefined,
  formCount: number,
  root: string,
): GetTextTranslation {
  const { text, context, plural = old?.msgid === text ? old.msgid_plural : undefined } = message;
  const forms = old?.msgstr ?? [];
  const kept = forms.slice(0, plural ? Math.max(formCount, forms.findLastIndex(Boolean) + 1) : 1);
  const msgstr = Array.from({ length: Math.max(kept.length, plural ? formCount : 1) }, (_, index) => kept[index] ?? "");
  const isReworded =
    old !== undefined &&
    isTranslated(old) &&
    keyOf(old.msgid, old.msgctxt) + old.msgid_plural !== keyOf(text, context) + plural;
  const flags = new Set([...(isReworded ? ["fuzzy"] : []), ...(old?.comments?.flag?.match(/[^,\n\s][^,\n]*/g) ?? [])]);
  if (placeholdersOf(text, plural).size > 0) flags.add(FORMAT_FLAG);
  else flags.delete(FORMAT_FLAG);
  const references = message.locations.map(
    ({ file, line }) => path.relative(root, file).replaceAll(path.sep, "/") + (line ? `:${line}` : ""),
  );
  return {
    msgctxt: context,
    msgid: text,
    msgid_plural: plural,
    msgstr,
    comments: {
      translator: old?.comments?.translator,
      extracted: [...message.comments].join("\n"),
      reference: [...new Set(references)].join("\n"),
      flag: [...flags].join(", "),
      previous: isReworded ? `msgid ${JSON.stringify(old.msgid)}` : old?.comments?.previous,
    },
  };
}
