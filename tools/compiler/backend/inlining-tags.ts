// GCC knows nothing of the inlining that we did, so its line table is made to carry it: an inlined line's file is
// spelt `folder/~TAG/../file.ts`, which is still the same file. The program map says what each tag stands for.
import { createHash } from "node:crypto";
import path from "node:path";
import type { Position, SourceFile, SourceFunction } from "../ir/ir.ts";

/** For code that the compiler made up, which would otherwise carry on the line and the tag before it. */
export const GENERATED: Position = { file: { path: "generated", name: "generated", origin: "standard" }, line: 1 };

const tags = new WeakMap<readonly SourceFunction[], string>();
const tagged = new WeakMap<readonly SourceFunction[], Map<SourceFile, SourceFile>>();

/** It depends on nothing but the names, so an edit elsewhere leaves a routine's C as it was. */
export function tagOf(inlined: readonly SourceFunction[]): string {
  if (!tags.has(inlined)) {
    const hash = createHash("sha1").update(inlined.map(({ name }) => name).join("\n"));
    tags.set(inlined, hash.digest("hex").slice(0, 12));
  }
  return tags.get(inlined)!;
}

export function tagInlining(file: SourceFile, inlined: readonly SourceFunction[] = []): SourceFile {
  if (inlined.length === 0) return file;
  if (!tagged.has(inlined)) tagged.set(inlined, new Map());
  const files = tagged.get(inlined)!;
  if (!files.has(file))
    files.set(file, { ...file, path: `${path.dirname(file.path)}/~${tagOf(inlined)}/../${path.basename(file.path)}` });
  return files.get(file)!;
}

/** The tag in a path from the line table. */
export function tagIn(file: string): string | undefined {
  return /~([0-9a-f]{12})[\\/]\.\.[\\/][^\\/]*$/.exec(file)?.[1];
}
