// What a game's source tells the asset stage: the texts to translate, the characters that fonts must have, and
// what is looked up by name.
import { readFileSync } from "node:fs";
import path from "node:path";
import type { Diagnostic, Location } from "../../diagnostics/diagnostic.ts";
import { accessing, listFiles } from "../files/list-files.ts";
import type { Occurrence } from "./messages.ts";

/** A member whose value is translated, as `name` is in `t(item.name)`. */
export interface TranslatedMember {
  name: string;
  context?: string;
  location: Location;
}

export interface SourceWords {
  /** Whether anything of the languages is imported from `assets.ts`. */
  usesLanguages: boolean;
  occurrences: Occurrence[];
  members: TranslatedMember[];
  /** Whether `translatable` marks any text, which any member may then hold. */
  hasMarks: boolean;
  /** Those of its strings that are not ASCII, in order. */
  characters: string;
  /** What follows `fonts.`. Undefined if `fonts` is used in some other way, which may reach any font. */
  fontNames: string[] | undefined;
  /** The last word of all that it indexes or takes the keys of, as `items` in `data.items[id]`, and the types of names that it mentions. */
  lookedInto: string[];
  diagnostics: Diagnostic[];
}

export const NO_WORDS: SourceWords = {
  usesLanguages: false,
  occurrences: [],
  members: [],
  hasMarks: false,
  characters: "",
  fontNames: [],
  lookedInto: [],
  diagnostics: [],
};

/** Reads the files in a project's `src/`, and those outside it that they import. */
export async function readSourceWords(root: string): Promise<SourceWords> {
  const assetModule = path.resolve(root, "src", "assets.ts");
  const files = listFiles(path.dirname(assetModule)).filter(
    (file) => /(?<!\.d|\.test)\.ts$/.test(file) && file !== assetModule,
  );
  if (files.length === 0) return NO_WORDS;
  // TypeScript takes a while to load.
  const { scanSource } = await import("./scan-source.ts");
  return scanSource(files, assetModule, (file) => new TextDecoder().decode(accessing(() => readFileSync(file))));
}

/** Equal for sources that give the same assets. Code that only moves a text does not have them packed again. */
export function essenceOf(words: SourceWords): string {
  const { diagnostics, ...rest } = words;
  return JSON.stringify([
    diagnostics,
    JSON.stringify(rest, (key, value: unknown) => (key === "location" ? undefined : value)),
  ]);
}
