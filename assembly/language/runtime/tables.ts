// Walks a Map or a Set in order while it changes, which the standard library has no way to do.

/** An object whose keys are not known when the game is built. */
export class Dictionary<V> extends Map<string, V> {}

/** The compiler sorts the keys of a large object by this. */
export function hashOfKey(key: string): i32 {
  let hash = 0;
  const start = changetype<usize>(key);
  for (let at = start; at < start + <usize>key.length * 2; at += 2) hash = hash * 31 + <i32>load<u16>(at);
  return hash & 0xffff;
}

// The standard library's entries. The lowest bit of `link` marks one that was deleted.
@unmanaged
class MapEntry<K, V> {
  constructor(
    public key: K,
    public value: V,
    public link: usize,
  ) {}
}

@unmanaged
class SetEntry<K> {
  constructor(
    public key: K,
    public link: usize,
  ) {}
}

// A Set's V is void.
function linkOffset<K, V>(): usize {
  if (isVoid<V>()) return offsetof<SetEntry<K>>("link");
  else return offsetof<MapEntry<K, V>>("link");
}

function entryAt<K, V>(entries: ArrayBuffer, index: i32): usize {
  let widest = max<usize>(sizeof<K>(), 4);
  if (!isVoid<V>()) widest = max<usize>(widest, sizeof<V>());
  return changetype<usize>(entries) + <usize>index * ((linkOffset<K, V>() + 4 + widest - 1) & ~(widest - 1));
}

function isDeleted<K, V>(entries: ArrayBuffer, index: i32): boolean {
  return (load<usize>(entryAt<K, V>(entries, index) + linkOffset<K, V>()) & 1) != 0;
}

export function entriesOf<Table>(table: Table): ArrayBuffer {
  return load<ArrayBuffer>(changetype<usize>(table), offsetof<Table>("entries"));
}

export function keyAt<K, V>(entries: ArrayBuffer, index: i32): K {
  return changetype<SetEntry<K>>(entryAt<K, V>(entries, index)).key;
}

export function valueAt<K, V>(entries: ArrayBuffer, index: i32): V {
  return changetype<MapEntry<K, V>>(entryAt<K, V>(entries, index)).value;
}

export function clearsOf<Table>(table: Table): i32 {
  return load<i32>(changetype<usize>(table), offsetof<Table>("clears"));
}

/** The first entry in use from `index` on, or -1. `seen` and `clears` are the table's as they were when it was counted. */
export function nextEntry<Table, K, V>(table: Table, seen: ArrayBuffer, index: i32, clears: i32): i32 {
  const entries = entriesOf(table);
  const count = load<i32>(changetype<usize>(table), offsetof<Table>("entriesOffset"));
  if (clears != clearsOf(table)) index = 0;
  else if (seen != entries) index = stillThere<K, V>(seen, index, entries, count);
  for (; <u32>index < <u32>count; index++) if (!isDeleted<K, V>(entries, index)) return index;
  return -1;
}

/**
 * After the table is rebuilt, the entries that were visited still come first and in order, so this counts those that are
 * left. Their keys may have been collected, and are compared as addresses.
 */
function stillThere<K, V>(seen: ArrayBuffer, visited: i32, entries: ArrayBuffer, count: i32): i32 {
  let kept = 0;
  for (let index = 0; index < visited && kept < count; index++) {
    if (isDeleted<K, V>(seen, index)) continue;
    kept += i32(memory.compare(entryAt<K, V>(seen, index), entryAt<K, V>(entries, kept), sizeof<K>()) == 0);
  }
  return kept;
}
