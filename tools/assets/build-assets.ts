import path from "node:path";
import { DiagnosticError, type Diagnostic } from "../diagnostics/diagnostic.ts";
import type { RomSymbol } from "../rom/rom-symbol.ts";
import type { ImportMemory } from "./cache/import-memory.ts";
import { PackCache } from "./cache/pack-cache.ts";
import { AssetFolder } from "./files/asset-folder.ts";
import { matchSettings } from "./files/match-settings.ts";
import { importAssets, type Outcome } from "./import-assets.ts";
import { gameTexts } from "./languages/game-texts.ts";
import { UsedCharacters } from "./languages/glyphs.ts";
import { DEFAULT_SOURCE_LANGUAGE } from "./languages/language-codes.ts";
import { readSourceWords, type SourceWords } from "./languages/source-words.ts";
import { matchTranslations } from "./languages/translations.ts";
import type { NamedAsset } from "./models/asset.ts";
import { packAssets } from "./pack-assets.ts";
import type { AssetOptions, AssetSettings } from "./settings.ts";

export interface BuiltAssets {
  /** The text of `src/assets.ts`. */
  source: string;
  symbols: RomSymbol[];
  /** The absolute paths of the files that were read. */
  inputs: string[];
  /** Warnings and notes. Errors are thrown. */
  diagnostics: Diagnostic[];
}

export interface AssetBuildOptions {
  root: string;
  settings: AssetSettings;
  /** The language of the game's own texts. */
  sourceLanguage?: string;
  /** What the source holds, if it has been read already. */
  words?: SourceWords;
  /** Has only the assets that change packed again. The caller saves it. */
  cache?: PackCache;
  /** Has only the files that change read again. */
  memory?: ImportMemory<Outcome>;
  /** Told of each slow step as it begins, as in "Packing levels/cave.tmx". */
  onProgress?: (step: string) => void;
}

export interface OpenAssets {
  folder: AssetFolder;
  /** By each file's name in the folder. */
  options: Map<string, AssetOptions>;
  report: (diagnostic: Diagnostic) => void;
  /** All that has been reported so far. */
  diagnostics: () => Diagnostic[];
}

export function openAssets(root: string, settings: AssetSettings): OpenAssets {
  // Maps share tilesets, so one mistake is often found several times.
  const found = new Map<string, Diagnostic>();
  const report = (diagnostic: Diagnostic): void => void found.set(JSON.stringify(diagnostic), diagnostic);
  const folder = new AssetFolder(path.join(root, "assets"), report);
  const names = folder.files.map((file) => folder.nameOf(file));
  const matched = matchSettings(settings, names, path.resolve(root, "cartwright.json"));
  matched.diagnostics.forEach(report);
  return { folder, options: matched.options, report, diagnostics: () => [...found.values()] };
}

/** Turns a project's `assets/` folder into ROM data and the typed module that names it. */
export async function buildAssets(build: AssetBuildOptions): Promise<BuiltAssets> {
  const { folder, options, report, diagnostics } = openAssets(build.root, build.settings);
  const { sourceLanguage = DEFAULT_SOURCE_LANGUAGE, words = await readSourceWords(build.root) } = build;
  const progress = (action: string, file: string): void => build.onProgress?.(`${action} ${folder.nameOf(file)}`);
  const { cache = new PackCache(), memory } = build;
  const assets = await importAssets(folder, options, report, { cache, memory, progress }, (kind) => kind !== "fonts");

  const { messages, catalogs, all } = gameTexts(words, assets, report);
  const translations =
    words.usesLanguages || catalogs.length > 0
      ? matchTranslations(messages, catalogs, sourceLanguage, report)
      : undefined;
  // Fonts come last, as they pack what the texts use.
  const characters = new UsedCharacters(all, translations);
  const usedCharacters = (own: AssetOptions): Set<number> => characters.forFont(own);
  const fonts = (await importAssets(
    folder,
    options,
    report,
    { cache, progress, usedCharacters },
    (kind) => kind === "fonts",
  )) as NamedAsset<"fonts">[];
  const borrowed = translations && characters.borrowed(fonts);
  const named = fonts.filter((font) => words.fontNames?.includes(font.path[1]) ?? true);
  if (translations) characters.reportMissing(named, borrowed, report);
  const packed = packAssets([...assets, ...fonts], report, {
    cache,
    progress,
    lookedInto: words.lookedInto,
    words: translations && { ...translations, borrowed },
  });

  const failed = diagnostics().some(({ severity }) => severity === "error");
  cache.endBuild(!failed);
  if (failed) throw new DiagnosticError(diagnostics());
  return { ...packed, inputs: [...folder.inputs].sort(), diagnostics: diagnostics() };
}
