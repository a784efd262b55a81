import { isDictionary, newDictionary, ownKeys } from "../intrinsics";

type Fields = Record<string, unknown>;

/** The array index that a key spells, or -1. */
function indexIn(key: string): i32 {
  if (key.length === 0 || key.length > 9 || (key.length > 1 && key.startsWith("0"))) return -1;
  let index = 0;
  for (let at = 0; at < key.length; at++) {
    const digit = key.charCodeAt(at) - 0x30;
    if (digit < 0 || digit > 9) return -1;
    index = index * 10 + digit;
  }
  return index;
}

export function indexFor<Key>(key: Key): i32 {
  return indexIn(String(key));
}

export function keys<T>(object: T): string[] {
  if (typeof object === "string" || Array.isArray(object)) return Array.from(object, (_, index) => `${index}`);
  const added = ownKeys(object);
  if (!isDictionary(object) || added.every((key) => indexIn(key) < 0)) return added;
  // Keys that are whole numbers come first, in their order.
  return added.sort((first, second) => (u32(indexIn(first)) < u32(indexIn(second)) ? -1 : 0));
}

export function getOwnPropertyNames<T>(object: T): string[] {
  return Array.isArray(object) ? [...keys(object), "length"] : keys(object);
}

export function values<T>(object: T): unknown[] {
  return Array.isArray(object) ? [...object] : keys(object).map((key) => (object as Fields)[key]);
}

export function entries<T>(object: T): [string, unknown][] {
  if (Array.isArray(object)) return object.map((item, index) => [`${index}`, item]);
  return keys(object).map((key) => [key, (object as Fields)[key]]);
}

export function fromEntries<V>(pairs: Iterable<[string, V]>): unknown {
  const object = newDictionary();
  for (const pair of pairs) object[pair[0]] = pair[1];
  return object;
}

export function hasOwn<T, K>(object: T, key: K): boolean {
  return isDictionary(object) ? String(key) in (object as Fields) : keys(object).includes(String(key));
}

/** `Object.assign`, where the source's keys are not known when the game is built. */
export function assignKeys<T, Source>(target: T, source: Source): void {
  if (source !== null && source !== undefined)
    for (const key of keys(source)) (target as Fields)[key] = (source as Fields)[key];
}

export function is<A, B>(first: A, second: B): boolean {
  if (typeof first !== "number" || typeof second !== "number") return (first as unknown) === second;
  if (Number.isNaN(first)) return Number.isNaN(second);
  return (first as number) === second && (first !== 0 || 1 / f64(first) === 1 / f64(second));
}
