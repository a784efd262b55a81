// The methods of arrays of every kind, where AssemblyScript has none or gives another result.
// `nameGiven1` serves the calls of `name` that have one argument.
import { dense, mayHaveHoles, stock, toIndex } from "../intrinsics";
import { within } from "../positions";
import { sortInPlace } from "../sort";

type Visitor<T, Result> = (item: T, index: i32, array: T[]) => Result;
type Reducer<T, Sum> = (sum: Sum, item: T, index: i32, array: T[]) => Sum;

/** `filter` starts with room for this many, since growing from nothing leaves a trail of buffers. */
const FILTER_ROOM = 256;
/** A list that is weeded is usually added to next. */
const FILTER_SPARE = 8;

/** A callback may shorten its array. This is the bounds check's own test, which a loop's guard can settle. */
function isPast(index: i32, length: i32): boolean {
  return u32(index) >= u32(length);
}

export function push<T>(this: T[], ...items: T[]): i32 {
  for (const item of items) stock(this).push(item);
  return this.length;
}

export function unshift<T>(this: T[], ...items: T[]): i32 {
  for (let index = items.length - 1; index >= 0; index--) stock(this).unshift(items[index]);
  return this.length;
}

export function splice<T, N extends number>(this: T[], position: N, count?: N, ...items: T[]): T[] {
  const start = within(position, this.length);
  const removed = stock(this).splice(start, count === undefined ? this.length : toIndex(count));
  const end = this.length;
  for (const item of items) stock(this).push(item);
  this.copyWithin(start + items.length, start, end);
  for (let index = 0; index < items.length; index++) this[start + index] = items[index];
  return removed;
}

export function concat<T, More>(this: T[], ...parts: More[]): unknown[] {
  const all: unknown[] = [...this];
  for (const part of parts) {
    if (Array.isArray(part)) for (const item of part) all.push(item);
    else all.push(part);
  }
  return all;
}

export function forEach<T>(this: T[], visit: Visitor<T, void>): void {
  for (let index = 0, count = this.length; index < count; index++) {
    if (isPast(index, this.length)) break;
    if (mayHaveHoles(this) && this[index] === undefined) continue;
    visit(this[index], index, this);
  }
}

export function map<T, U>(this: T[], change: Visitor<T, U>): U[] {
  const changed = new Array<U>(this.length);
  for (let index = 0, count = changed.length; index < count; index++) {
    if (isPast(index, this.length)) break;
    if (mayHaveHoles(this) && this[index] === undefined) continue;
    changed[index] = change(this[index], index, this);
  }
  return changed;
}

export function filter<T>(this: T[], test: Visitor<T, unknown>): T[] {
  const count = this.length;
  const kept = new Array<T>(min(count, FILTER_ROOM) + min(count >> 2, FILTER_SPARE));
  let size = 0;
  // The inner loop takes only as many items as there is room for, and so never has to grow the array.
  for (let index = 0; index < min(count, this.length);) {
    if (size === kept.length) kept.length = size + min(size, count - index);
    for (const dropped = index - size; index < min(min(count, this.length), dropped + kept.length); index++) {
      if (mayHaveHoles(this) && this[index] === undefined) continue;
      const item = this[index];
      if (test(item, index, this)) unchecked((kept[size++] = item));
    }
  }
  kept.length = size;
  return dense(kept);
}

export function findIndex<T>(this: T[], test: Visitor<T, unknown>): i32 {
  for (let index = 0, count = this.length; index < count; index++) {
    if (isPast(index, this.length)) break;
    if (test(this[index], index, this)) return index;
  }
  return -1;
}

export function findLastIndex<T>(this: T[], test: Visitor<T, unknown>): i32 {
  for (let index = this.length - 1; index >= 0; index--) if (test(this[index], index, this)) return index;
  return -1;
}

export function find<T>(this: T[], test: Visitor<T, unknown>): T | undefined {
  for (let index = 0, count = this.length; index < count; index++) {
    if (isPast(index, this.length)) break;
    const item = this[index];
    if (test(item, index, this)) return item;
  }
  return undefined;
}

export function findLast<T>(this: T[], test: Visitor<T, unknown>): T | undefined {
  for (let index = this.length - 1; index >= 0; index--) {
    const item = this[index];
    if (test(item, index, this)) return item;
  }
  return undefined;
}

export function some<T>(this: T[], test: Visitor<T, unknown>): boolean {
  if (mayHaveHoles(this)) return !this.every((item, index) => !test(item, index, this));
  return this.findIndex(test) >= 0;
}

export function every<T>(this: T[], test: Visitor<T, unknown>): boolean {
  for (let index = 0, count = this.length; index < count; index++) {
    if (isPast(index, this.length)) break;
    if (mayHaveHoles(this) && this[index] === undefined) continue;
    if (!test(this[index], index, this)) return false;
  }
  return true;
}

function reduceFrom<T, Sum>(items: T[], add: Reducer<T, Sum>, initial: Sum, start: i32): Sum {
  let sum = initial;
  for (let index = start, count = items.length; index < count; index++) {
    if (isPast(index, items.length)) break;
    if (mayHaveHoles(items) && items[index] === undefined) continue;
    sum = add(sum, items[index], index, items);
  }
  return sum;
}

function reduceDownFrom<T, Sum>(items: T[], add: Reducer<T, Sum>, initial: Sum, start: i32): Sum {
  let sum = initial;
  for (let index = start; index >= 0; index--) sum = add(sum, items[index], index, items);
  return sum;
}

function refuseEmpty(length: i32): void {
  if (length === 0) throw new TypeError("Reduce of empty array with no initial value");
}

export function reduce<T, Sum>(this: T[], add: Reducer<T, Sum>, initial: Sum): Sum {
  return reduceFrom(this, add, initial, 0);
}

export function reduceGiven1<T, Sum>(this: T[], add: Reducer<T, Sum>): Sum {
  refuseEmpty(this.length);
  return reduceFrom(this, add, this[0] as unknown as Sum, 1);
}

export function reduceRight<T, Sum>(this: T[], add: Reducer<T, Sum>, initial: Sum): Sum {
  return reduceDownFrom(this, add, initial, this.length - 1);
}

export function reduceRightGiven1<T, Sum>(this: T[], add: Reducer<T, Sum>): Sum {
  refuseEmpty(this.length);
  return reduceDownFrom(this, add, this[this.length - 1] as unknown as Sum, this.length - 2);
}

export function indexOf<T, Sought, N extends number>(this: T[], sought: Sought, from?: N): i32 {
  for (let index = from === undefined ? 0 : within(from, this.length); index < this.length; index++)
    if ((!mayHaveHoles(this) || this[index] !== undefined) && (this[index] as unknown) === sought) return index;
  return -1;
}

export function lastIndexOf<T, Sought, N extends number>(this: T[], sought: Sought, from?: N): i32 {
  const start = from === undefined ? -1 : toIndex(from);
  for (let index = start < 0 ? start + this.length : min(start, this.length - 1); index >= 0; index--)
    if ((this[index] as unknown) === sought) return index;
  return -1;
}

export function includes<T, Sought, N extends number>(this: T[], sought: Sought, from?: N): boolean {
  for (let index = from === undefined ? 0 : within(from, this.length); index < this.length; index++) {
    const item: unknown = mayHaveHoles(this) ? (this[index] ?? undefined) : this[index];
    if (item === sought || (Number.isNaN(item) && Number.isNaN(sought))) return true;
  }
  return false;
}

export function join<T>(this: T[], separator: string = ","): string {
  const parts = new Array<string>(this.length);
  for (let index = 0; index < parts.length; index++) parts[index] = String(this[index] ?? "");
  return stock(parts).join(separator);
}

export function toString<T>(this: T[]): string {
  return this.join();
}

function byText<T>(first: T, second: T): i32 {
  return String(first) < String(second) ? -1 : 0;
}

export function sort<T, R extends number>(this: T[], compare?: (first: T, second: T) => R): T[] {
  if (compare) sortInPlace(this, compare);
  else sortInPlace(this, (first, second) => byText(first, second));
  return this;
}

export function toSorted<T, R extends number>(this: T[], compare?: (first: T, second: T) => R): T[] {
  return this.slice().sort(compare);
}

export function toReversed<T>(this: T[]): T[] {
  return this.slice().reverse();
}

export function toSpliced<T, N extends number>(this: T[], position: N, count?: N, ...items: T[]): T[] {
  const copy = this.slice();
  copy.splice(position, count as N, ...items);
  return copy;
}

function withItem<T, N extends number>(this: T[], position: N, item: T): T[] {
  const index = toIndex(position) + (position < 0 ? this.length : 0);
  if (index < 0 || index >= this.length) throw new RangeError(`Invalid index : ${position}`);
  const copy = this.slice();
  copy[index] = item;
  return copy;
}
export { withItem as with };

/** A `List` is in ROM, and has no methods of its own. */
export function slice<T, N extends number>(this: T[], from?: N, to?: N): T[] {
  const part: T[] = [];
  const end = to === undefined ? this.length : within(to, this.length);
  for (let index = from === undefined ? 0 : within(from, this.length); index < end; index++) part.push(this[index]);
  return part;
}

function flattenInto<T>(all: unknown[], items: T[], depth: i32): void {
  for (const item of items) {
    if (Array.isArray(item) && depth > 0) flattenInto(all, item, depth - 1);
    else all.push(item);
  }
}

export function flat<T, N extends number>(this: T[], depth?: N): unknown[] {
  if (depth === undefined) return this.flatMap((item) => item);
  const all: unknown[] = [];
  flattenInto(all, this, toIndex(depth));
  return all;
}

export function flatMap<T, Part>(this: T[], change: Visitor<T, Part>): unknown[] {
  const all: unknown[] = [];
  for (let index = 0, count = this.length; index < count; index++) {
    if (isPast(index, this.length)) break;
    const part = change(this[index], index, this);
    if (Array.isArray(part)) for (const item of part) all.push(item);
    else all.push(part);
  }
  return all;
}

// A loop goes straight over what these three describe. They run only where the iterator is kept.
export function* keys<T>(this: T[]): Generator<i32> {
  for (let index = 0; index < this.length; index++) yield index;
}

export function* values<T>(this: T[]): Generator<T> {
  for (const item of this) yield item;
}

export function* entries<T>(this: T[]): Generator<[i32, T]> {
  for (let index = 0; index < this.length; index++) yield [index, this[index]];
}

export { values as iterator };
