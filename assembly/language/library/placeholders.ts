// Fills the placeholders of a translated text, for the `t` and `plural` of the generated assets.ts.
import { fieldTexts, isDictionary } from "./intrinsics";

/** Each key of an object, followed by its value as text. */
export function namedTexts<Values extends object>(values: Values | undefined): string[] {
  if (values === undefined) return [];
  return isDictionary(values)
    ? Object.entries(values).flatMap(([name, value]) => [name, `${value}`])
    : fieldTexts(values);
}

export function textNamed(name: string, named: readonly string[]): string | null {
  for (let index = 0; index < named.length; index += 2) if (named[index] === name) return named[index + 1];
  return null;
}

/** Braces round anything that has no value stay as they are. */
export function filled(text: string, named: readonly string[]): string {
  let result = "";
  let from: i32 = 0;
  for (let open = text.indexOf("{"); open >= 0; open = text.indexOf("{", open + 1)) {
    const close = text.indexOf("}", open);
    const value = close < 0 ? null : textNamed(text.substring(open + 1, close), named);
    if (value === null) continue;
    result += text.substring(from, open) + value;
    from = close + 1;
  }
  return from === 0 ? text : result + text.substring(from);
}
