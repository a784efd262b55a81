// What `console.log` writes for an object: Node's form, on one line.
import { Coroutine } from "../runtime/coroutines";
import { loggedFloatText } from "../runtime/float-text";
import { accessorKeys, classNameOf, describeFunction, hasOwnText, isFloating, isTypedArray } from "./intrinsics";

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

/** A getter is not run just to be shown. */
function describeAccessor(accessors: string, key: string): string {
  if (accessors === "") return "";
  const [gets, sets] = [accessors.includes(`@@get ${key}\n`), accessors.includes(`@@set ${key}\n`)];
  return gets && sets ? "[Getter/Setter]" : gets ? "[Getter]" : sets ? "[Setter]" : "";
}

function describe<T>(value: T, depth: i32): string {
  if (typeof value === "string") return depth === 0 ? value : quote(value);
  if (typeof value === "function") return describeFunction(value);
  if (typeof value === "number" && isFloating(value)) return loggedFloatText(value);
  if (typeof value !== "object" || value === null) return String(value);
  const parts: string[] = [];
  if (Array.isArray(value) || isTypedArray(value)) {
    if (depth > DEPTH && value.length > 0) return `[${isTypedArray(value) ? classNameOf(value) : "Array"}]`;
    for (const item of value) parts.push(describe(item, depth + 1));
    return enclose(isTypedArray(value) ? `${classNameOf(value)}(${parts.length})` : "", "[]", parts);
  }
  if (value instanceof Coroutine) return "Object [Generator] {}";
  if (value instanceof Date) return value.toISOString();
  if (hasOwnText(value)) return String(value);
  const name = classNameOf(value);
  const keys = Object.keys(value);
  const size = value instanceof Map || value instanceof Set ? value.size : keys.length;
  if (depth > DEPTH && size > 0) return `[${name || "Object"}]`;
  if (value instanceof Map) {
    for (const [key, item] of value) parts.push(`${describe(key, depth + 1)} => ${describe(item, depth + 1)}`);
    return enclose(`${name}(${parts.length})`, "{}", parts);
  }
  if (value instanceof Set) {
    for (const item of value) parts.push(describe(item, depth + 1));
    return enclose(`${name}(${parts.length})`, "{}", parts);
  }
  for (const key of keys) {
    const text =
      describeAccessor(accessorKeys(value), key) || describe((value as Record<string, unknown>)[key], depth + 1);
    parts.push(`${isName(key) ? key : quote(key)}: ${text}`);
  }
  return enclose(name, "{}", parts);
}

export function inspect<T>(value: T): string {
  return describe(value, 0);
}

/** For `console.log(...values)`. */
export function inspectAll<T>(...values: T[]): string {
  return values.map((value) => inspect(value)).join(" ");
}
