// AssemblyScript's methods are no values. These stand for them, as in `seen.has.bind(seen)`.

export function has<K>(this: Set<K>, key: K): boolean {
  return this.has(key);
}

export function add<K>(this: Set<K>, key: K): Set<K> {
  return this.add(key);
}

export function get<K, V>(this: Map<K, V>, key: K): V | undefined {
  return this.get(key);
}

export function set<K, V>(this: Map<K, V>, key: K, value: V): Map<K, V> {
  return this.set(key, value);
}

function remove<K>(this: Set<K>, key: K): boolean {
  return this.delete(key);
}

export function clear<K>(this: Set<K>): void {
  this.clear();
}

export function pop<T>(this: T[]): T | undefined {
  return this.pop();
}

export function shift<T>(this: T[]): T | undefined {
  return this.shift();
}

export { remove as delete };
