export function forEach<K, V>(this: Map<K, V>, visit: (value: V, key: K, map: Map<K, V>) => void): void {
  for (const [key, value] of this) visit(value, key, this);
}

export function* entries<K, V>(this: Map<K, V>): Generator<[K, V]> {
  for (const entry of this) yield entry;
}

export { entries as iterator };
