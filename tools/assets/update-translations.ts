import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { DiagnosticError, fail, type Diagnostic } from "../diagnostics/diagnostic.ts";
import { replaceFile } from "../system/replace-file.ts";
import { openAssets } from "./build-assets.ts";
import { importAssets } from "./import-assets.ts";
import { gameTexts } from "./languages/game-texts.ts";
import { toLanguageCode } from "./languages/language-codes.ts";
import { readSourceWords } from "./languages/source-words.ts";
import { updateCatalog } from "./languages/update-catalog.ts";
import type { AssetSettings } from "./settings.ts";

export interface UpdatedTranslations {
  textCount: number;
  template: string;
  files: { file: string; unfinished: number }[];
  diagnostics: Diagnostic[];
}

/** Writes the game's texts into each of its PO files, into a new one for each of `added`, and into their template. */
export async function updateTranslations(
  root: string,
  settings: AssetSettings,
  added: readonly string[],
): Promise<UpdatedTranslations> {
  const codes = added.map(
    (written) =>
      toLanguageCode(written) ??
      fail(`${JSON.stringify(written)} is not the code of a language`, {
        fix: "Write a code such as fr, ja or pt-BR.",
      }),
  );
  const { folder, options, report, diagnostics } = openAssets(root, settings);
  const assets = await importAssets(
    folder,
    options,
    report,
    {},
    (kind) => kind === "data" || kind === "levels" || kind === "languages",
  );
  const { messages, catalogs } = gameTexts(await readSourceWords(root), assets, report);
  // The texts of a file that cannot be read would seem to have gone.
  if (diagnostics().some(({ severity }) => severity === "error")) throw new DiagnosticError(diagnostics());

  const home = catalogs.length > 0 ? path.dirname(catalogs[0].file) : path.join(folder.directory, "languages");
  const fresh = [...new Set(codes)]
    .filter((language) => !catalogs.some(({ model }) => model.language === language))
    .map((language) => ({
      file: path.join(home, `${language.replaceAll("-", "_")}.po`),
      model: { language, headers: {}, entries: [] },
    }));
  const ignored = fresh.find(({ file }) => existsSync(file));
  if (ignored)
    fail("This file exists, and is ignored", {
      location: { file: ignored.file },
      fix: 'Take its "ignore" out of cartwright.json.',
    });

  const write = (file: string, content: Buffer): void => {
    if (!existsSync(file) || !content.equals(readFileSync(file))) replaceFile(file, content);
  };
  const files = [...catalogs, ...fresh].map(({ file, model }) => {
    const { content, unfinished } = updateCatalog(messages, root, model);
    write(file, content);
    return { file, unfinished };
  });
  const template = path.join(home, "messages.pot");
  write(template, updateCatalog(messages, root).content);
  return { textCount: messages.size, template, files, diagnostics: diagnostics() };
}
