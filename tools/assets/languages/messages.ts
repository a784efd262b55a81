import type { Diagnostic, Location } from "../../diagnostics/diagnostic.ts";

/** One place where a text is given to translate. */
export interface Occurrence {
  text: string;
  plural?: string;
  context?: string;
  /** For translators. */
  comment?: string;
  location: Location;
}

/** A text to translate, with all the places that have it. */
export interface Message extends Pick<Occurrence, "text" | "plural" | "context"> {
  comments: Set<string>;
  locations: Location[];
}

const LONGEST_QUOTE = 60;

/** What tells messages apart, in a PO file too. */
export function keyOf(text: string, context = ""): string {
  return `${context}\u0004${text}`;
}

/** The names in a text's braces. */
export function placeholdersOf(...texts: (string | undefined)[]): Set<string> {
  return new Set(
    texts.flatMap((text) => Array.from(text?.matchAll(/\{(\p{ID_Continue}+)\}/gu) ?? [], ([, name]) => name)),
  );
}

/** A text as a diagnostic shows it. */
export function quote(text: string): string {
  const characters = Array.from(text);
  return JSON.stringify(characters.length > LONGEST_QUOTE ? `${characters.slice(0, LONGEST_QUOTE).join("")}…` : text);
}

/** The first few of a list, and how many more there are. */
export function someOf(items: readonly string[], shown: number): string {
  return items.slice(0, shown).join(", ") + (items.length > shown ? ` and ${items.length - shown} more` : "");
}

/** By key, in the order in which they first occur. */
export function messagesOf(
  occurrences: readonly Occurrence[],
  report: (diagnostic: Diagnostic) => void,
): Map<string, Message> {
  const messages = new Map<string, Message>();
  for (const { text, plural, context, comment, location } of occurrences) {
    // A PO file keeps its headers under the empty text.
    if (text === "") continue;
    const key = keyOf(text, context);
    if (!messages.has(key)) messages.set(key, { text, context, comments: new Set(), locations: [] });
    const message = messages.get(key)!;
    message.plural ||= plural;
    if (plural && plural !== message.plural) {
      report({
        severity: "error",
        message: `${quote(text)} has the plural ${quote(plural)} here, but ${quote(message.plural!)} elsewhere.`,
        location,
        fix: 'Make them the same, or tell them apart with { context: "…" }.',
      });
    }
    if (comment) message.comments.add(comment);
    message.locations.push(location);
  }
  return messages;
}
