// Map and Set, for a processor on which multiplying is slow and every word that is read counts.
// assembly/language/runtime/tables.ts walks their entries.
import { type Patch, replaceBody } from "./library-patch.ts";

const TABLES = ["map", "set"];

// The lowest bits choose the bucket, so the highest are folded into them before the multiplication and after it.
// Each factor takes one cycle. These spread rows, grids, addresses and floats about as well as chance would.
const HASHES: readonly Patch[] = [
  replaceBody(
    ["util/hash"],
    "function hash32(",
    `function hash32(key: u32, len: u32 = 4): u32 {
      let product = (key ^ (key >> 15)) * (9 * 127 * 4097);
      return product ^ (product >> 16);
    }`,
  ),
  replaceBody(
    ["util/hash"],
    "function hash64(",
    "function hash64(key: u64): u32 { return hash32(<u32>key * XXH32_P3 + <u32>(key >> 32)); }",
  ),
  replaceBody(
    ["util/hash"],
    "function hashStr(",
    `function hashStr(key: string): u32 {
      let at = changetype<usize>(key);
      if (!at) return 0;
      let sum = <u32>key.length;
      for (let end = at + ((sum >> 1) << 2); at < end; at += 4) sum = rotl(sum * 33, 2) + load<u32>(at);
      return hash32(key.length & 1 ? sum * 33 + load<u16>(at) : sum);
    }`,
  ),
  // A whole number is likely to be held as an integer. Zero has two signs, and NaN many forms.
  {
    files: ["util/hash"],
    find: /else if \(isFloat<T>\(\)\) \{/g,
    replace: "$& let whole = <i32>key; if (<T>whole == key || key != key) return hash32(whole);",
  },
  { files: ["map"], find: /set\(key: K, value: V\): this \{/g, replace: "$& if (isFloat<K>()) if (key == 0) key = 0;" },
  { files: ["set"], find: /add\(key: T\): this \{/g, replace: "$& if (isFloat<T>()) if (key == 0) key = 0;" },
  // A union's values are equal in more cases than their bits are.
  {
    files: ["util/hash"],
    find: /\} else if \(isReference<T>\(\)\) \{/g,
    replace:
      "$& if (isDefined(changetype<nonnull<T>>(key).__hash)) return hash32(changetype<nonnull<T>>(key).__hash());",
  },
];

/** A deleted entry leaves its bucket's chain, so a search need not look out for one. */
function searching(file: string, key: string, entry: string): Patch[] {
  const bucket = "changetype<usize>(this.buckets) + <usize>(hashCode & this.bucketsMask) * BUCKET_SIZE";
  // As in JavaScript, NaN is a key like any other.
  const mayBeNaN = `isFloat<${key}>() || (isReference<${key}>() && isDefined(changetype<nonnull<${key}>>(key).__hash))`;
  const matches = (held: string): string => `(${held} == key || ((${mayBeNaN}) && key != key && ${held} != ${held}))`;
  const find = `private find(key: ${key}, hashCode: u32): ${entry} | null {
    let entry = load<usize>(${bucket});
    while (entry) {
      if ${matches(`changetype<${entry}>(entry).key`)} break;
      entry = changetype<${entry}>(entry).taggedNext;
    }
    return changetype<${entry} | null>(entry);
  }`;
  const remove = `delete(key: ${key}): bool {
    let hashCode = HASH<${key}>(key);
    for (let link = ${bucket}; load<usize>(link); link = load<usize>(link) + offsetof<${entry}>("taggedNext")) {
      let entry = load<${entry}>(link);
      if (!${matches("entry.key")}) continue;
      store<usize>(link, entry.taggedNext);
      entry.taggedNext = EMPTY;
      ${file === "map" ? "if (isManaged<V>()) entry.value = changetype<V>(0);" : ""}
      if (4 * --this.entriesCount < this.entriesCapacity && this.bucketsMask > 15) this.rehash(this.bucketsMask >> 1);
      return true;
    }
    return false;
  }`;
  return [replaceBody([file], "  private find(", find), replaceBody([file], "  delete(", remove)];
}

export const TABLE_PATCHES: readonly Patch[] = [
  ...HASHES,
  ...searching("map", "K", "MapEntry<K,V>"),
  ...searching("set", "T", "SetEntry<T>"),
  // Chains are less than half as long, and a small table grows fourfold.
  { files: TABLES, find: /FILL_FACTOR_N = 8;/g, replace: "FILL_FACTOR_N = 3;" },
  {
    files: TABLES,
    find: /\(this\.bucketsMask << 1\) \| 1/g,
    replace: "this.bucketsMask < 63 ? (this.bucketsMask << 2) | 3 : $&",
  },
  // A table that only sheds its deleted entries keeps its buckets.
  {
    files: TABLES,
    find: /let newBuckets = (new ArrayBuffer\(.*\));/g,
    replace: `let newBuckets = newBucketsMask == this.bucketsMask ? this.buckets : $1;
      if (newBucketsMask == this.bucketsMask) memory.fill(changetype<usize>(newBuckets), 0, newBuckets.byteLength);`,
  },
  // The table's fields are read before an entry is written, which for all that GCC knows may change them.
  {
    files: TABLES,
    find: /(\/\/ append new entry[^]*?)(\+\+this\.entriesCount;[^]*?let bucketPtrBase = .*)/g,
    replace: "$2\n$1",
  },
  // A table that is cleared is usually filled again, so it keeps its memory unless that is a lot.
  { files: TABLES, find: /private entriesCount: i32 = 0;/g, replace: "$& private clears: i32 = 0;" },
  {
    files: TABLES,
    find: /clear\(\): void \{(?=[^}]*(ENTRY_SIZE<.*>\(\))\))/g,
    replace: `$&
      ++this.clears;
      if (this.entries.byteLength <= 4096) {
        memory.fill(changetype<usize>(this.buckets), 0, <usize>this.buckets.byteLength);
        if (this.__holdsObjects()) memory.fill(changetype<usize>(this.entries), 0, <usize>this.entriesOffset * $1);
        this.entriesOffset = this.entriesCount = 0;
        return;
      }`,
  },
  { files: ["map"], find: /this\.__holdsObjects\(\)/g, replace: "isManaged<K>() || isManaged<V>()" },
  { files: ["set"], find: /this\.__holdsObjects\(\)/g, replace: "isManaged<T>()" },
  // For a `get` that may give undefined.
  {
    files: ["map"],
    find: /has\(key: K\): bool \{/g,
    replace: `__find(key: K): usize { return changetype<usize>(this.find(key, HASH<K>(key))); }
      __valueIn(entry: usize): V { return changetype<MapEntry<K,V>>(entry).value; }
      $&`,
  },
  // The collector takes a large table a few entries at a time, and may move its buffers and a Map's values.
  {
    files: TABLES,
    find: /(let cur = entries);\s+let end = cur \+ <usize>this\.entriesOffset \* (ENTRY_SIZE<.*>\(\));/g,
    replace: `$1 + <usize>cookie * $2;
      let last = min(<u32>this.entriesOffset, cookie + 16);
      if (last < <u32>this.entriesOffset) __visitLater(last);
      else {
        __visitLinked(changetype<usize>(this) + offsetof<this>("buckets"), 0, BUCKET_SIZE);
        __visitLinked(changetype<usize>(this) + offsetof<this>("entries"), __LINK_OFFSET, $2);
      }
      let end = entries + <usize>last * $2;`,
  },
  { files: ["map"], find: /__LINK_OFFSET/g, replace: 'offsetof<MapEntry<K,V>>("taggedNext")' },
  { files: ["set"], find: /__LINK_OFFSET/g, replace: 'offsetof<SetEntry<T>>("taggedNext")' },
  {
    files: ["map"],
    find: /let val = changetype<usize>\(entry\.value\);[^]*?else __visit\(val, cookie\);/g,
    replace: '__visitSlot(cur + offsetof<MapEntry<K,V>>("value"));',
  },
];
