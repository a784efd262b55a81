// GCC knows nothing of the inlining that we did, so its line table is made to carry it: an inlined line's file is
// spelt `folder/~TAG/../file.ts`, which is still the same file. The program map says what each tag stands for.
import { createHash } from "node:crypto";
import path from "node:path";
import type { Position, SourceFile, SourceFunction } from "../ir/ir.ts";

/** For code that the compiler made up, which would otherwise carry on the line and the tag before it. */
export const GENERATED: Position = { file: { path: "generated", name: "generated", origin: "standard" }, line: 1 };

/** By the names in the chain. Each call that is inlined has chains of its own, but most are alike. */
const tags = new Map<string, string>();
const tagged = new WeakMap<readonly SourceFunction[], Map<SourceFile, SourceFile>>();
const spellings = new WeakMap<SourceFile, Map<string, SourceFile>>();

/** It depends on nothing but the names, so an edit elsewhere leaves a routine's C as it was. */
export function tagOf(inlined: readonly SourceFunction[]): string {
  const names = inlined.map(({ name }) => name).join("\n");
  if (!tags.has(names)) tags.set(names, createHash("sha1").update(names).digest("hex").slice(0, 12));
  return tags.get(names)!;
}

function withTag(file: SourceFile, tag: string): SourceFile {
  if (!spellings.has(file)) spellings.set(file, new Map());
  const files = spellings.get(file)!;
  if (!files.has(tag))
    files.set(tag, { ...file, path: `${path.dirname(file.path)}/~${tag}/../${path.basename(file.path)}` });
  return files.get(tag)!;
}

export function tagInlining(file: SourceFile, inlined: readonly SourceFunction[] = []): SourceFile {
  if (inlined.length === 0) return file;
  if (!tagged.has(inlined)) tagged.set(inlined, new Map());
  const files = tagged.get(inlined)!;
  if (!files.has(file)) files.set(file, withTag(file, tagOf(inlined)));
  return files.get(file)!;
}

/** The tag in a path from the line table. */
export function tagIn(file: string): string | undefined {
  return /~([0-9a-f]{12})[\\/]\.\.[\\/][^\\/]*$/.exec(file)?.[1];
}
