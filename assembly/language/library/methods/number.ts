// The methods of numbers and booleans.
import { fixedText, radixText, significantText } from "../../runtime/float-text";
import { isFixed, stock, toIndex } from "../intrinsics";

export function toString<T extends number, N extends number>(this: T, radix?: N): string {
  if (radix === undefined) return `${this}`;
  return isInteger<T>() && !isFixed(this) ? stock(this).toString(toIndex(radix)) : radixText(this, toIndex(radix));
}

export function toFixed<T extends number, N extends number>(this: T, digits?: N): string {
  const places = digits === undefined ? 0 : toIndex(digits);
  return isFixed(this) ? stock(this).toFixed(places) : fixedText(this, places);
}

export function toPrecision<T extends number, N extends number>(this: T, digits?: N): string {
  return digits === undefined ? `${this}` : significantText(this, toIndex(digits), false);
}

export function toExponential<T extends number, N extends number>(this: T, digits?: N): string {
  return significantText(this, digits === undefined ? 0 : toIndex(digits) + 1, true);
}

/** As in English: commas between thousands, and at most three decimals. */
export function toLocaleString<T extends number>(this: T): string {
  let text = this.toFixed(3);
  for (let at = text.length - 7; at > (this < 0 ? 1 : 0); at -= 3) text = `${text.slice(0, at)},${text.slice(at)}`;
  while (text.endsWith("0")) text = text.slice(0, -1);
  return text.endsWith(".") ? text.slice(0, -1) : text;
}

export function valueOf<T>(this: T): T {
  return this;
}
