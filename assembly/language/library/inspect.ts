// What `console.log` writes for an object: Node's form, on one line.
import { classNameOf, hasOwnText, isTypedArray } from "./intrinsics";

/** Objects within objects are shown to this depth. */
const DEPTH = 2;

function isName(key: string): boolean {
  for (let index = 0; index < key.length; index++) {
    const code = key.charCodeAt(index);
    const isLetter = ((code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a) || code === 0x5f;
    if (!isLetter && !(index > 0 && code >= 0x30 && code <= 0x39)) return false;
  }
  return key !== "";
}

function quote(text: string): string {
  const mark = !text.includes("'") ? "'" : !text.includes('"') ? '"' : "`";
  return mark + text.replaceAll("\\", "\\\\").replaceAll("\n", "\\n") + mark;
}

function enclose(prefix: string, brackets: string, parts: string[]): string {
  const inside = parts.length === 0 ? "" : ` ${parts.join(", ")} `;
  return `${prefix}${prefix === "" ? "" : " "}${brackets[0]}${inside}${brackets[1]}`;
}

function describe<T>(value: T, depth: i32): string {
  if (typeof value === "string") return depth === 0 ? value : quote(value);
  if (typeof value === "function") return "[Function]";
  if (typeof value !== "object" || value === null) return String(value);
  const parts: string[] = [];
  if (Array.isArray(value) || isTypedArray(value)) {
    if (depth > DEPTH) return "[Array]";
    for (const item of value) parts.push(describe(item, depth + 1));
    return enclose(isTypedArray(value) ? `${classNameOf(value)}(${parts.length})` : "", "[]", parts);
  }
  if (hasOwnText(value)) return String(value);
  const name = classNameOf(value);
  if (depth > DEPTH) return `[${name || "Object"}]`;
  if (value instanceof Map) {
    for (const [key, item] of value) parts.push(`${describe(key, depth + 1)} => ${describe(item, depth + 1)}`);
    return enclose(`${name}(${parts.length})`, "{}", parts);
  }
  if (value instanceof Set) {
    for (const item of value) parts.push(describe(item, depth + 1));
    return enclose(`${name}(${parts.length})`, "{}", parts);
  }
  for (const [key, field] of Object.entries(value))
    parts.push(`${isName(key) ? key : quote(key)}: ${describe(field, depth + 1)}`);
  return enclose(name, "{}", parts);
}

export function inspect<T>(value: T): string {
  return describe(value, 0);
}

/** For `console.log(...values)`. */
export function inspectAll<T>(...values: T[]): string {
  return values.map((value) => inspect(value)).join(" ");
}
