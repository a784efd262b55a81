// Where a typed array differs from other arrays: its results are of its own class, and it sorts as numbers.
import { isTypedArray, stock, toIndex } from "../intrinsics";
import { sortInPlace } from "../sort";

type Visitor<T, Result> = (item: T, index: i32, array: T[]) => Result;

export function map<T, U extends T>(this: T[], change: Visitor<T, U>): T[] {
  const changed = this.slice();
  for (let index = 0; index < this.length; index++) changed[index] = change(this[index], index, this);
  return changed;
}

export function filter<T>(this: T[], test: Visitor<T, unknown>): T[] {
  const kept = this.slice();
  let count = 0;
  for (let index = 0; index < this.length; index++) if (test(this[index], index, this)) kept[count++] = this[index];
  return kept.slice(0, count);
}

export function sort<T, R extends number>(this: T[], compare?: (first: T, second: T) => R): T[] {
  if (compare) sortInPlace(this, compare);
  else stock(this).sort();
  return this;
}

export function set<T, Item extends T, N extends number>(this: T[], source: Item[], offset?: N): void {
  const start = offset === undefined ? 0 : toIndex(offset);
  if (start < 0 || start + source.length > this.length) throw new RangeError("offset is out of bounds");
  const sharesBytes = isTypedArray(source) && isTypedArray(this) && source.buffer === this.buffer;
  const items: Item[] = sharesBytes ? (source as Item[]).slice() : source;
  for (let index = 0; index < items.length; index++) this[start + index] = items[index];
}
