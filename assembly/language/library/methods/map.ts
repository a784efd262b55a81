export function forEach<K, V>(this: Map<K, V>, visit: (value: V, key: K, map: Map<K, V>) => void): void {
  for (const [key, value] of this) visit(value, key, this);
}

export function* keys<K, V>(this: Map<K, V>): Generator<K> {
  for (const [key] of this) yield key;
}

export function* values<K, V>(this: Map<K, V>): Generator<V> {
  for (const [, value] of this) yield value;
}

export function* entries<K, V>(this: Map<K, V>): Generator<[K, V]> {
  for (const entry of this) yield entry;
}

export { entries as iterator };
