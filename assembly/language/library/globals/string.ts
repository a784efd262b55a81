export function raw<Strings extends { raw: readonly string[] }, T>(strings: Strings, ...values: T[]): string {
  return strings.raw.reduce(
    (text, part, index) => text + (index > values.length ? "" : String(values[index - 1])) + part,
  );
}

// These two are for any number of arguments but one, which AssemblyScript takes itself.
export function fromCharCode<T extends number>(...codes: T[]): string {
  return codes.map((code) => String.fromCharCode(code)).join("");
}

export function fromCodePoint<T extends number>(...codes: T[]): string {
  return codes.map((code) => String.fromCodePoint(code)).join("");
}
