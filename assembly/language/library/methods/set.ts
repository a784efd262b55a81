export function forEach<T>(this: Set<T>, visit: (item: T, again: T, set: Set<T>) => void): void {
  for (const item of this) visit(item, item, this);
}

export function keys<T>(this: Set<T>): SetIterator<T> {
  return this.values();
}

export function* entries<T>(this: Set<T>): Generator<[T, T]> {
  for (const item of this) yield [item, item];
}

export function* iterator<T>(this: Set<T>): Generator<T> {
  for (const item of this) yield item;
}
