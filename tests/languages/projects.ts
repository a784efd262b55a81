// Makes games with PO files.
import path from "node:path";
import { buildAssets } from "../../tools/assets/build-assets.ts";
import { assetSettingsSchema, type AssetSettings } from "../../tools/assets/settings.ts";
import { DiagnosticError, type Diagnostic } from "../../tools/diagnostics/diagnostic.ts";
import type { Files } from "../assets/art.ts";
import { scratchFolders } from "../support/scratch.ts";

export const IMPORTS = 'import { language, plural, t, translatable } from "./assets";\n';

/** By "text", "context|text" or "one//other". */
export function po(entries: Record<string, string | string[]>, pluralForms?: string) {
  const header = `Content-Type: text/plain; charset=UTF-8\n${pluralForms ? `Plural-Forms: ${pluralForms}\n` : ""}`;
  const blocks = Object.entries({ "": header, ...entries }).map(([key, texts]) => {
    const [, context, one, other] = /^(?:(\w+)\|)?(.*?)(?:\/\/(.*))?$/s.exec(key)!;
    const forms = Array.isArray(texts) ? texts.map((text, form) => [`msgstr[${form}]`, text]) : [["msgstr", texts]];
    return [["msgctxt", context], ["msgid", one], ["msgid_plural", other], ...forms]
      .filter(([, text]) => text !== undefined)
      .map(([keyword, text]) => `${keyword} ${JSON.stringify(text)}\n`)
      .join("");
  });
  return blocks.join("\n");
}

export function languageProjects() {
  const project = scratchFolders();
  const build = (files: Files, settings: AssetSettings = {}, sourceLanguage?: string) =>
    buildAssets({ root: project(files), settings: assetSettingsSchema.parse(settings), sourceLanguage });

  /** What a build says, whether or not it fails, as "severity file:line message". */
  async function said(files: Files, settings: AssetSettings = {}) {
    const diagnostics: readonly Diagnostic[] = await build(files, settings).then(
      (built) => built.diagnostics,
      (error: unknown) => (error instanceof DiagnosticError ? error.diagnostics : Promise.reject(error)),
    );
    return diagnostics.map(({ severity, location, message }) => {
      const line = location?.line ? `:${location.line}` : "";
      return `${severity} ${path.basename(location?.file ?? "")}${line} ${message}`;
    });
  }
  return { project, build, said };
}
