// For any number of arguments but one, which AssemblyScript takes itself.
export function fromCharCode<T extends number>(...codes: T[]): string {
  return codes.map((code) => String.fromCharCode(code)).join("");
}

export function fromCodePoint<T extends number>(...codes: T[]): string {
  return codes.map((code) => String.fromCodePoint(code)).join("");
}
