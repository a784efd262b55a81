// JavaScript's global functions.
import { ownPrimitiveOf } from "../protocols";
import { Token } from "./symbol";

const DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz";

function hasOnlyDigits(text: string, radix: i32): boolean {
  for (const character of text) {
    const digit = DIGITS.indexOf(character);
    if (digit < 0 || digit >= radix) return false;
  }
  return true;
}

function withoutSign(text: string): string {
  return text.startsWith("-") || text.startsWith("+") ? text.slice(1) : text;
}

/** Unlike `parseFloat`, this takes the whole text or nothing. */
function parseNumber(source: string): number {
  const trimmed = source.trim();
  if (withoutSign(trimmed) === "Infinity") return trimmed.startsWith("-") ? -Infinity : Infinity;
  if (trimmed === "") return 0;
  const text = trimmed.replace("E", "e");
  const prefix = text.length > 2 && text.startsWith("0") ? "bBoOxX".indexOf(text[1]) : -1;
  if (prefix >= 0) {
    const radix = prefix < 2 ? 2 : prefix < 4 ? 8 : 16;
    return hasOnlyDigits(text.slice(2).toLowerCase(), radix) ? parseInt(text.slice(2), radix) : NaN;
  }
  const parts = withoutSign(text).split("e");
  const digits = parts[0].replace(".", "");
  const exponent = withoutSign(parts[1] ?? "0");
  const isValid = parts.length <= 2 && digits !== "" && exponent !== "" && hasOnlyDigits(digits + exponent, 10);
  return isValid ? parseFloat(text) : NaN;
}

function toNumber<T>(value: T): unknown {
  if (typeof value === "number") return value;
  if (typeof value === "boolean") return value ? 1 : 0;
  if (value === null) return 0;
  if (value === undefined) return NaN;
  if (value instanceof Date) return value.getTime();
  const own = ownPrimitiveOf(value, "number");
  return typeof own === "number" ? own : parseNumber("" + own);
}

export function isNaN<T>(value: T): boolean {
  return Number.isNaN(Number(value));
}

export function isFinite<T>(value: T): boolean {
  return Number.isFinite(Number(value));
}

function newSymbol(description?: string | i32): Token {
  return new Token(description === undefined ? undefined : `${description}`);
}

export { newSymbol as Symbol, toNumber as Number };

export function queueMicrotask<F extends () => void>(job: F): void {
  void Promise.resolve().then(() => job());
}
