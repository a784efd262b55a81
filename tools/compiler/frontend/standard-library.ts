import { libraryFiles } from "assemblyscript/asc";

interface Patch {
  files: readonly string[];
  find: RegExp;
  replace: string;
}

const PATCHES: readonly Patch[] = [
  // The cause is a Value of the language's runtime, and starts as undefined.
  { files: ["error"], find: /stack: string = "";/g, replace: "$& cause: Object | null = changetype<Object>(1);" },
  // An index out of range is reported with its numbers.
  {
    files: ["array", "staticarray", "typedarray", "string", "dataview"],
    find: /if \(<u32>(\w+) >= <u32>(.+)\) throw new RangeError\(E_INDEXOUTOFRANGE\);/g,
    replace: "if (<u32>$1 >= <u32>$2) __failIndex($1, $2);",
  },
  // Storing past an array's end is rare, so it is kept out of the code that every store expands to.
  {
    files: ["array"],
    find: /if \(index < 0\) throw new RangeError\(E_INDEXOUTOFRANGE\);[^}]*(\}[^]*?)(?= {2}at\(index)/g,
    replace: `this.__extend(index); $1 private __extend(index: i32): void {
      if (index < 0) __failIndex(index, this.length_);
      ensureCapacity(changetype<usize>(this), index + 1, alignof<T>());
      this.length_ = index + 1;
    }\n`,
  },
  {
    files: ["dataview"],
    find: /(byteOffset \+ \d > this\.byteLength\)\s+\)) throw new RangeError\(E_INDEXOUTOFRANGE\);/g,
    replace: "$1 __failIndex(byteOffset, this.byteLength);",
  },
  // Adding to an array that has room takes no call.
  {
    files: ["array"],
    find: /ensureCapacity\(changetype<usize>\(this\), (len|index \+ 1), alignof<T>\(\)\);/g,
    replace: "if (<u32>($1) > <u32>this.byteLength >>> alignof<T>()) $&",
  },
  // An array that shrank and grows again must not bring back references that have been collected since.
  {
    files: ["array"],
    find: /(?<=(?:<T>\(\), false\)|index \+ 1, alignof<T>\(\)\));\s+)this\.length_ = (newLength|index \+ 1);/g,
    replace:
      "if (isManaged<T>()) for (let at = this.length_; at < $1; ++at) store<usize>(this.dataStart + (<usize>at << 2), 0); $&",
  },
  // Growing from nothing leaves a trail of buffers for the collector.
  {
    files: ["array"],
    find: /let result = changetype<Array<T>>\(__newArray\(0, (alignof<T>\(\), idof<Array<T>>\(\))\)\);/g,
    replace: "let result = changetype<Array<T>>(__newArray(min(this.length_, 256), $1)); result.length_ = 0;",
  },
  // The collector takes a large table a few entries at a time, and may move a Map's values, which are not hashed.
  {
    files: ["map", "set"],
    find: /(let cur = entries);\s+let end = cur \+ <usize>this\.entriesOffset \* (ENTRY_SIZE<.*>\(\));/g,
    replace: `$1 + <usize>cookie * $2;
      let last = min(<u32>this.entriesOffset, cookie + 16);
      if (last < <u32>this.entriesOffset) __visitLater(last);
      let end = entries + <usize>last * $2;`,
  },
  {
    files: ["map"],
    find: /let val = changetype<usize>\(entry\.value\);[^]*?else __visit\(val, cookie\);/g,
    replace: '__visitSlot(cur + offsetof<MapEntry<K,V>>("value"));',
  },
  // A deleted value would hold its object in place.
  {
    files: ["map"],
    find: /entry\.taggedNext \|= EMPTY;/g,
    replace: "$& if (isManaged<V>()) entry.value = changetype<V>(0);",
  },
  // A union's values are equal in more cases than their bits are.
  {
    files: ["util/hash"],
    find: /\} else if \(isReference<T>\(\)\) \{/g,
    replace:
      "$& if (isDefined(changetype<nonnull<T>>(key).__hash)) return hash32(changetype<nonnull<T>>(key).__hash());",
  },
  { files: ["date"], find: /Date_binding\.now\(\)/g, replace: "__now()" },
  { files: ["performance"], find: /binding\.now\(\)/g, replace: "__now()" },
];

function patchedLibrary(): Map<string, string> {
  const files = new Map(Object.entries(libraryFiles));
  for (const { files: names, find, replace } of PATCHES) {
    for (const name of names) {
      const original = files.get(name) ?? "";
      const patched = original.replace(find, replace);
      if (patched === original) throw new Error(`The standard library's ${name}.ts no longer matches ${find}`);
      files.set(name, patched);
    }
  }
  return files;
}

/** AssemblyScript's standard library, fitted to the console, by path without `~lib/` or `.ts`. */
export const standardLibrary: ReadonlyMap<string, string> = patchedLibrary();
