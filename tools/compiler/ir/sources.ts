// In a program that can be patched, each routine notes what has been built into it, so that an edit can find it.
import type { Address, Routine, Source, StaticObject } from "./ir.ts";

/** What stands for the words that a read touches. */
export function wordsAt({ object, offset }: Address, bytes: number): Source[] {
  if (object.editId === undefined) return [];
  return [offset, offset + bytes - 1].map((at) => `${object.editId}+${at >> 2}`);
}

/** What stands for every word of an object. */
export function anyWordOf({ editId }: StaticObject): Source[] {
  return editId === undefined ? [] : [`${editId}`];
}

/** Notes that a routine's code has been copied or run. */
export function addCodeOf(routine: Routine, sources: Set<Source> | undefined): void {
  if (sources && routine.sources) for (const source of routine.sources) sources.add(source);
}

/** Whether an edit could make a routine out of date. One that is a part of another goes when that does. */
export function isReplaceable({ original, sources }: Routine): boolean {
  return !!original && [...sources!].some((source) => typeof source === "string" || source.isEditable);
}

export function dependsOn({ sources }: { sources?: ReadonlySet<Source> }, changed: ReadonlySet<Source>): boolean {
  if (!sources) return false;
  const [few, many] = sources.size < changed.size ? [sources, changed] : [changed, sources];
  for (const source of few) if (many.has(source)) return true;
  return false;
}
