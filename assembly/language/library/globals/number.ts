import { isInt32 } from "../../runtime/numbers";
import { isFloating } from "../intrinsics";

export function isNaN<T>(value: T): boolean {
  return typeof value === "number" && isFloating(value) && value !== value;
}

export function isFinite<T>(value: T): boolean {
  return typeof value === "number" && (!isFloating(value) || isInt32(value) || Math.abs(value) < Infinity);
}

export function isInteger<T>(value: T): boolean {
  return typeof value === "number" && isFinite(value) && Math.trunc(value) === value;
}

export function isSafeInteger<T>(value: T): boolean {
  return typeof value === "number" && isInteger(value) && Math.abs(value) <= Number.MAX_SAFE_INTEGER;
}

function parseWhole<N extends number>(text: string, radix?: N): number {
  return parseInt(text, radix);
}

function parseFraction(text: string): number {
  return parseFloat(text);
}

export { parseFraction as parseFloat, parseWhole as parseInt };
