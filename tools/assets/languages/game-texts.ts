import type { Diagnostic } from "../../diagnostics/diagnostic.ts";
import { textsOf, textsToTranslate } from "./asset-texts.ts";
import { messagesOf, type Message } from "./messages.ts";
import type { SourceWords } from "./source-words.ts";
import type { NamedAsset } from "../models/asset.ts";

export interface GameTexts {
  /** What is to be translated, by key. */
  messages: Map<string, Message>;
  catalogs: NamedAsset<"languages">[];
  /** Between them, these have every character that the source and the assets' own texts do. */
  all: string[];
}

/** Gathers the texts of a game's source and of its assets. */
export function gameTexts(
  words: SourceWords,
  assets: readonly NamedAsset[],
  report: (diagnostic: Diagnostic) => void,
): GameTexts {
  words.diagnostics.forEach((diagnostic) => report(diagnostic));
  const texts = textsOf(assets);
  return {
    messages: messagesOf([...words.occurrences, ...textsToTranslate(texts, words, report)], report),
    catalogs: assets.filter((asset): asset is NamedAsset<"languages"> => asset.path[0] === "languages"),
    all: [words.characters, ...texts.map(({ text }) => text)],
  };
}
