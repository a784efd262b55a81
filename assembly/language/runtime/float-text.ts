// Floats as JavaScript writes them.
import { Decimal } from "./decimal";

export function floatText(value: f64): string {
  const small = i32(value);
  if (f64(small) == value) return small.toString();
  if (isNaN(value)) return "NaN";
  if (value < 0) return "-" + floatText(-value);
  if (!isFinite(value)) return "Infinity";
  const decimal = new Decimal(value);
  const digits = decimal.shortest();
  return decimal.point > 21 || decimal.point < -5
    ? withExponent(digits, decimal.point)
    : withPoint(digits, decimal.point);
}

/** The log alone tells the two zeros apart. */
export function loggedFloatText(value: f64): string {
  return reinterpret<u64>(value) == 0x8000000000000000 ? "-0" : floatText(value);
}

/** `toFixed`. */
export function fixedText(value: f64, places: i32): string {
  if (<u32>places > 100) throw new RangeError("toFixed() takes 0 to 100 digits");
  if (!(abs(value) < 1e21)) return floatText(value);
  if (value < 0) return "-" + fixedText(-value, places);
  let digits = "";
  if (value != 0) {
    const decimal = new Decimal(value);
    digits = decimal.rounded(decimal.point + places);
  }
  digits = digits.padStart(places + 1, "0");
  return withPoint(digits, digits.length - places);
}

/** `toPrecision`, or `toExponential` with one digit more than it is asked for. A `count` of 0 means as many as it takes. */
export function significantText(value: f64, count: i32, hasExponent: boolean): string {
  if (<u32>count > 101) throw new RangeError("A number can be written with 1 to 100 digits");
  if (!isFinite(value)) return floatText(value);
  if (value < 0) return "-" + significantText(-value, count, hasExponent);
  let digits = "0".repeat(max(count, 1));
  let point = 1;
  if (value != 0) {
    const decimal = new Decimal(value);
    digits = count == 0 ? decimal.shortest() : decimal.rounded(count).slice(0, count);
    point = decimal.point;
  }
  return hasExponent || point > count || point < -5 ? withExponent(digits, point) : withPoint(digits, point);
}

/** `toString` in a base other than ten, with as many digits as the float's precision gives. */
export function radixText(value: f64, radix: i32): string {
  if (radix == 10 || !isFinite(value)) return floatText(value);
  if (value < 0) return "-" + radixText(-value, radix);
  let fraction = value - floor(value);
  let margin = (reinterpret<f64>(reinterpret<u64>(value) + 1) - value) / 2;
  let text = u64(value).toString(radix) + (fraction > 0 ? "." : "");
  while (fraction > 0) {
    fraction *= radix;
    margin *= radix;
    const digit = i32(fraction);
    fraction -= digit;
    const roundsUp = fraction > 0.5 && fraction + margin > 1 && digit + 1 < radix;
    text += (digit + i32(roundsUp)).toString(radix);
    if (roundsUp || fraction < margin) break;
  }
  return text;
}

function withPoint(digits: string, point: i32): string {
  if (point <= 0) return "0." + "0".repeat(-point) + digits;
  return point >= digits.length ? digits.padEnd(point, "0") : digits.slice(0, point) + "." + digits.slice(point);
}

function withExponent(digits: string, point: i32): string {
  return withPoint(digits, 1) + (point > 0 ? "e+" : "e") + (point - 1).toString();
}
