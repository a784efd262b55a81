/** Words that TypeScript or AssemblyScript will not take for a name, and members that every object has. */
const RESERVED = new Set(
  `abstract arguments as async await break case catch class const constructor continue debugger declare default delete
  do else enum eval export extends false finally for function get if implements import in instanceof interface is
  keyof let module namespace new null of override package private protected public readonly return set static super
  switch this throw true try typeof undefined var void while with yield toString valueOf`.split(/\s+/),
);

/**
 * Any text as a camel-case identifier: `Big Slime` is `bigSlime`, `PLAYER` is `player`, `1-2` is `_1_2`. A reserved
 * word, or one of `taken`, gains an underscore.
 */
export function toIdentifier(text: string, taken: readonly string[] = []): string {
  const normalized = text.normalize("NFKC");
  const words = normalized.split(/[\P{ID_Continue}\p{Pc}\p{Cf}\p{Variation_Selector}]+/u).filter(Boolean);
  if (words.length === 0)
    return `_${Array.from(normalized, (sign) => `u${sign.codePointAt(0)!.toString(16)}`).join("")}`;

  let identifier = "";
  for (const word of words) {
    const [first, ...rest] = word === word.toUpperCase() ? word.toLowerCase() : word;
    if (/\d$/.test(identifier) && /\d/.test(first)) identifier += "_";
    identifier += (identifier === "" ? first.toLowerCase() : first.toUpperCase()) + rest.join("");
  }
  if (!/^\p{ID_Start}/u.test(identifier)) return `_${identifier}`;
  return RESERVED.has(identifier) || taken.includes(identifier) ? `${identifier}_` : identifier;
}

/** Any text as the name of a type or of an enum's member: `big slime` is `BigSlime`. No reserved word has a capital. */
export function toTypeName(text: string): string {
  const [first, ...rest] = toIdentifier(text).replace(/(?<=.)_$/, "");
  return first.toUpperCase() + rest.join("");
}

/** A key as a class or an object literal writes it. */
export function toPropertyName(key: string): string {
  return /^[\p{ID_Start}_][\p{ID_Continue}]*$/u.test(key) ? key : JSON.stringify(key);
}

/** The type that has just these strings. */
export function unionOfTexts(texts: Iterable<string>): string {
  return Array.from(texts, (text) => JSON.stringify(text)).join(" | ");
}
