import { isTypedArray } from "../intrinsics";

const ESCAPED = '"\\\b\f\n\r\t';
const ESCAPES = '"\\bfnrt';

function quote(text: string): string {
  let quoted = '"';
  let from = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code >= 0x20 && code !== 0x22 && code !== 0x5c) continue;
    const known = ESCAPED.indexOf(text[index]);
    quoted += `${text.slice(from, index)}\\${known < 0 ? `u${code.toString(16).padStart(4, "0")}` : ESCAPES[known]}`;
    from = index + 1;
  }
  return `${quoted}${text.slice(from)}"`;
}

type Replacer = ((key: string, value: unknown) => unknown) | string[] | null | undefined;

type Field = NonNullable<unknown> | null | undefined;

interface Convertible {
  toJSON?: (key: string) => unknown;
}

function enclose(brackets: string, parts: string[], step: string, indent: string): string {
  if (parts.length === 0 || step === "") return brackets[0] + parts.join() + brackets[1];
  return `${brackets[0]}\n${indent}${step}${parts.join(`,\n${indent}${step}`)}\n${indent}${brackets[1]}`;
}

function write<T>(name: string, given: T, replacer: Replacer, step: string, indent: string): string | undefined {
  const own =
    typeof given === "object" && given !== null && "toJSON" in given ? (given as Convertible).toJSON!(name) : given;
  const value = typeof replacer === "function" ? replacer(name, own) : own;
  if (value === undefined || typeof value === "function" || typeof value === "symbol") return undefined;
  if (value === null) return "null";
  if (typeof value === "string") return quote(value);
  if (typeof value === "number") return Number.isFinite(value) ? `${value}` : "null";
  if (typeof value === "boolean") return `${value}`;
  const parts: string[] = [];
  if (Array.isArray(value)) {
    for (const item of value)
      parts.push(
        write(`${parts.length}`, item === undefined ? undefined : item, replacer, step, indent + step) ?? "null",
      );
    return enclose("[]", parts, step, indent);
  }
  const colon = step === "" ? ":" : ": ";
  if (isTypedArray(value)) {
    for (const [index, item] of value.entries()) parts.push(`"${index}"${colon}${item}`);
    return enclose("{}", parts, step, indent);
  }
  for (const key of Array.isArray(replacer) ? replacer : Object.keys(value as object)) {
    const field: Field = (value as Record<string, Field>)[key];
    const text = write(key, field, replacer, step, indent + step);
    if (text !== undefined) parts.push(quote(key) + colon + text);
  }
  return enclose("{}", parts, step, indent);
}

export function stringify<T, R extends Replacer, Space>(value: T, replacer?: R, space?: Space): string | undefined {
  const step = typeof space === "number" ? " ".repeat(Math.max(space, 0)) : typeof space === "string" ? space : "";
  return write("", value, replacer, step.slice(0, 10), "");
}
