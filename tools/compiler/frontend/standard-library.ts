import { libraryFiles } from "assemblyscript/asc";
import { ARRAY_PATCHES } from "./array-patches.ts";
import type { Patch } from "./library-patch.ts";
import { NUMBER_PATCHES } from "./number-patches.ts";
import { TABLE_PATCHES } from "./table-patches.ts";

const PATCHES: readonly Patch[] = [
  // The cause is a Value of the language's runtime, and starts as undefined.
  { files: ["error"], find: /stack: string = "";/g, replace: "$& cause: Object | null = changetype<Object>(1);" },
  // An index out of range is reported with its numbers.
  {
    files: ["array", "staticarray", "typedarray", "string", "dataview"],
    find: /if \(<u32>(\w+) >= <u32>(.+)\) throw new RangeError\(E_INDEXOUTOFRANGE\);/g,
    replace: "if (<u32>$1 >= <u32>$2) __failIndex($1, $2);",
  },
  {
    files: ["dataview"],
    find: /(byteOffset \+ \d > this\.byteLength\)\s+\)) throw new RangeError\(E_INDEXOUTOFRANGE\);/g,
    replace: "$1 __failIndex(byteOffset, this.byteLength);",
  },
  ...ARRAY_PATCHES,
  ...TABLE_PATCHES,
  ...NUMBER_PATCHES,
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
