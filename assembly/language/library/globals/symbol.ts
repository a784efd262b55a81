/** A symbol is an object, which only `typeof` and narrowing treat apart. */
export class Token {
  constructor(readonly description: string | undefined) {}

  toString(): string {
    return `Symbol(${this.description ?? ""})`;
  }
}

/** @lazy */
const registered = new Map<string, Token>();

function forKey(key: string): Token {
  if (!registered.has(key)) registered.set(key, new Token(key));
  return registered.get(key)!;
}
export { forKey as for };

export function keyFor(symbol: Token): string | undefined {
  return registered.get(symbol.description ?? "") === symbol ? symbol.description : undefined;
}
