import { isIterable, toIndex } from "../intrinsics";

export function from<Source, U, Self>(source: Source, change?: (item: unknown, index: i32) => U, self?: Self): U[] {
  const items: U[] = [];
  if (isIterable(source)) {
    for (const item of source) items.push(change ? change.call(self, item, items.length) : (item as U));
    return items;
  }
  const listed = source as ArrayLike<unknown>;
  for (let index = 0, count = toIndex(listed.length); index < count; index++) {
    const item = listed[index] ?? undefined;
    items.push(change ? change.call(self, item, index) : (item as U));
  }
  return items;
}

export function of<T>(...items: T[]): T[] {
  return items;
}
