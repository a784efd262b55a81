export function forEach<T>(this: Set<T>, visit: (item: T, again: T, set: Set<T>) => void): void {
  for (const item of this) visit(item, item, this);
}

export function* entries<T>(this: Set<T>): Generator<[T, T]> {
  for (const item of this) yield [item, item];
}

export function* values<T>(this: Set<T>): Generator<T> {
  for (const item of this) yield item;
}

export { values as iterator, values as keys };
