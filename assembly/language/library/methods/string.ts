// The methods of strings, where AssemblyScript has none or gives another result.
import { stock, toIndex } from "../intrinsics";

type Replacer = string | ((match: string, position: i32, text: string) => unknown);

export function codePointAt<N extends number>(this: string, position: N): i32 | undefined {
  const index = toIndex(position);
  return index >= 0 && index < this.length ? stock(this).codePointAt(index) : undefined;
}

/** `charCodeAt` where its result may be NaN. Where that must be an integer, it is -1. */
export function charCodeOrNaN<N extends number>(this: string, position: N): number {
  const code = this.charCodeAt(position);
  return code < 0 ? NaN : code;
}

export function concat<T>(this: string, ...parts: T[]): string {
  return this + parts.join("");
}

export function indexOf<N extends number>(this: string, part: string, from?: N): i32 {
  const start = from === undefined ? 0 : min(max(toIndex(from), 0), this.length);
  return part === "" ? start : stock(this).indexOf(part, start);
}

export function lastIndexOf<N extends number>(this: string, part: string, from?: N): i32 {
  const start = min(from === undefined ? this.length : max(toIndex(from), 0), this.length - part.length);
  return part === "" || start < 0 ? max(start, -1) : stock(this).lastIndexOf(part, start);
}

export function includes<N extends number>(this: string, part: string, from?: N): boolean {
  return this.indexOf(part, from) >= 0;
}

export function startsWith<N extends number>(this: string, part: string, from?: N): boolean {
  return stock(from === undefined ? this : this.substring(from)).startsWith(part);
}

export function endsWith<N extends number>(this: string, part: string, end?: N): boolean {
  return stock(end === undefined ? this : this.substring(0, end)).endsWith(part);
}

/** `$&`, `` $` ``, `$'` and `$$` in a replacement. */
function expand(pattern: string, text: string, start: i32, end: i32): string {
  let expanded = "";
  let from = 0;
  for (let at = pattern.indexOf("$"); at >= 0; at = pattern.indexOf("$", from)) {
    const kind = "&`'$".indexOf(pattern[at + 1] ?? " ");
    const meanings = [text.slice(start, end), text.slice(0, start), text.slice(end), "$"];
    expanded += pattern.slice(from, at) + (kind < 0 ? "$" : meanings[kind]);
    from = at + (kind < 0 ? 1 : 2);
  }
  return expanded + pattern.slice(from);
}

function replaceUpTo<R extends Replacer>(text: string, part: string, replacer: R, most: i32): string {
  let replaced = "";
  let from = 0;
  let at = text.indexOf(part);
  for (let count = 0; at >= 0 && count < most; count++) {
    replaced += text.slice(from, at);
    from = at + part.length;
    replaced += typeof replacer === "string" ? expand(replacer, text, at, from) : String(replacer(part, at, text));
    at = at < text.length ? text.indexOf(part, max(from, at + 1)) : -1;
  }
  return replaced + text.slice(from);
}

export function replace<R extends Replacer>(this: string, part: string, replacer: R): string {
  return replaceUpTo(this, part, replacer, 1);
}

export function replaceAll<R extends Replacer>(this: string, part: string, replacer: R): string {
  return replaceUpTo(this, part, replacer, i32.MAX_VALUE);
}

/** The order of an English dictionary: spaces and punctuation, digits, then letters whatever their case or accent. */
const COLLATED = "\t\n _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$0123456789";
const ACCENTED = "áàâåäãçéèêëíìîïñóòôöõøúùûüýÿ";
const UNACCENTED = "aaaaaaceeeeiiiinoooooouuuuyy";

function smallLetter(code: i32): i32 {
  return (code >= 0x41 && code <= 0x5a) || (code >= 0xc0 && code <= 0xde && code !== 0xd7) ? code + 0x20 : code;
}

/** Letters decide first, then accents, and then case, with small letters before capitals. */
function weightOf(code: i32, level: i32): i32 {
  const small = String.fromCharCode(smallLetter(code));
  const accent = ACCENTED.indexOf(small);
  if (level > 0) return level === 1 ? accent : smallLetter(code) - code;
  if (accent >= 0) return UNACCENTED.charCodeAt(accent);
  return COLLATED.includes(small) ? COLLATED.indexOf(small) - COLLATED.length : small.charCodeAt(0);
}

export function localeCompare(this: string, other: string): i32 {
  for (let level = 0; level < 3; level++) {
    for (let index = 0; index < this.length && index < other.length; index++) {
      const difference = weightOf(this.charCodeAt(index), level) - weightOf(other.charCodeAt(index), level);
      if (difference !== 0) return difference < 0 ? -1 : 1;
    }
    if (this.length !== other.length) return this.length < other.length ? -1 : 1;
  }
  return 0;
}

export function toLocaleLowerCase(this: string): string {
  return this.toLowerCase();
}

export function toLocaleUpperCase(this: string): string {
  return this.toUpperCase();
}

export function valueOf(this: string): string {
  return this;
}

export function* iterator(this: string): Generator<string> {
  for (const character of this) yield character;
}
