import path from "node:path";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { reportFailure } from "./attempt.ts";
import type { ImportMemory } from "./cache/import-memory.ts";
import type { AssetFolder } from "./files/asset-folder.ts";
import { bitmapLevelImporter } from "./importers/bitmap-level.ts";
import type { Importer, Source } from "./importers/importer.ts";
import { importers } from "./importers/registry.ts";
import { limits } from "./limits.ts";
import type { Kind, NamedAsset } from "./models/asset.ts";
import { toIdentifier } from "./module/identifiers.ts";
import type { AssetOptions } from "./settings.ts";

type Report = (diagnostic: Diagnostic) => void;

interface Entry {
  file: string;
  source: string;
  /** The folder directly inside `assets`, in lower case, or "". */
  top: string;
  extension: string;
}

/** What has come of one file. */
export interface Outcome {
  file: string;
  importer?: Importer;
  assets: NamedAsset[];
  diagnostics: Diagnostic[];
  failed: boolean;
}

/** Holds images for levels to draw with; they are not assets themselves. */
const TILESETS = "tilesets";
const NOTES = /(^|\/)(readme|licen[cs]e|copying|credits)[^/]*$|\.(md|txt|licen[cs]e)$|(^|\/)objecttypes\.xml$/i;

/** Imports the files of the wanted kinds, a file without an importer being of none. Errors are reported, not thrown. */
export async function importAssets(
  folder: AssetFolder,
  options: ReadonlyMap<string, AssetOptions>,
  report: Report,
  { memory, ...context }: Pick<Source, "cache" | "progress" | "usedCharacters"> & { memory?: ImportMemory<Outcome> },
  isWanted: (kind: Kind | undefined) => boolean,
): Promise<NamedAsset[]> {
  const outcomes: Outcome[] = [];
  const companions = folder.files.filter((file) => !options.get(folder.nameOf(file))?.ignore);
  memory?.startBuild(folder.files, companions);
  for (const entry of folder.files.map((file) => describe(folder, file))) {
    const own = options.get(entry.source) ?? {};
    const importer = importers.find(
      (candidate) => candidate.isAskedFor?.(entry.extension, own) || accepts(candidate, entry),
    );
    if (own.ignore || !isWanted(importer?.kind)) continue;
    const read = (): Promise<Outcome> => {
      context.progress?.("Reading", entry.file);
      return importFile(entry, importer, {
        ...context,
        folder,
        options: own,
        companions,
        framePixels: limits.framePixels,
      });
    };
    outcomes.push(await (memory?.recall(folder, entry.file, own, read) ?? read()));
  }

  // Only now is it known which files are parts of others, such as a tileset that lies beside its map. A map that
  // failed may not have said, so nothing that could be a part is blamed until the maps are sound.
  const couldBePart = ({ importer }: Outcome): boolean => importer === undefined || importer === bitmapLevelImporter;
  const hasBrokenMap = outcomes.some(
    (outcome) => outcome.failed && outcome.importer?.kind === "levels" && !couldBePart(outcome),
  );
  const kept = outcomes.filter((outcome) => !couldBePart(outcome) || !(hasBrokenMap || folder.isClaimed(outcome.file)));
  for (const { diagnostics } of kept) diagnostics.forEach((diagnostic) => report(diagnostic));
  return withoutClashes(
    kept.flatMap(({ assets }) => assets),
    report,
  );
}

async function importFile(
  entry: Entry,
  importer: Importer | undefined,
  context: Omit<Source, "file" | "report">,
): Promise<Outcome> {
  const { file, source } = entry;
  const outcome: Outcome = { file, importer, assets: [], diagnostics: [], failed: false };
  const report: Report = (diagnostic) => void outcome.diagnostics.push(diagnostic);
  if (!importer) {
    reportUnused(entry, report);
    return outcome;
  }
  try {
    for (const { name, model } of await importer.read({ ...context, file, report })) {
      const names = [...namesOf(entry), ...[name ?? []].flat()];
      outcome.assets.push({
        path: [importer.kind, ...names.map((text) => toIdentifier(text))],
        file,
        source,
        options: context.options,
        model,
      });
    }
  } catch (error) {
    outcome.failed = true;
    reportFailure(error, report);
  }
  return outcome;
}

function describe(folder: AssetFolder, file: string): Entry {
  const source = folder.nameOf(file);
  const top = source.includes("/") ? source.split("/")[0].toLowerCase() : "";
  return { file, source, top, extension: path.extname(file).toLowerCase() };
}

function accepts(importer: Importer, { top, extension }: Entry): boolean {
  return ((top === importer.kind ? importer.extensions : importer.anywhere) ?? []).includes(extension);
}

/** The folders below the kind's, then the file's name without its extension. */
function namesOf({ source, top, extension }: Entry): string[] {
  return source
    .slice(0, -extension.length)
    .split("/")
    .slice(top === "" ? 0 : 1);
}

function reportUnused({ file, source, top, extension }: Entry, report: Report): void {
  if (top === TILESETS || NOTES.test(source) || importers.some(({ companions }) => companions?.includes(extension)))
    return;
  const homes = new Set(
    importers.filter(({ extensions }) => extensions.includes(extension)).map(({ kind }) => `assets/${kind}`),
  );
  const formats = importers.filter(({ kind }) => kind === top).flatMap(({ extensions }) => extensions);
  const [reason, fix] =
    homes.size > 0
      ? ["its folder does not say what it is", `Move it to ${[...homes].join(" or ")}`]
      : [
          "its format is not supported",
          formats.length > 0 ? `Export it as ${[...new Set(formats)].join(" or ")}` : "Move it out of assets",
        ];
  report({
    severity: "warning",
    message: `This file is not imported, as ${reason}.`,
    location: { file },
    fix: `${fix}, or set "ignore" for it in cartwright.json.`,
  });
}

/** Drops, with an error, each asset whose name another asset or a folder already has. */
function withoutClashes(assets: NamedAsset[], report: Report): NamedAsset[] {
  const owners = new Map<string, { asset: NamedAsset; isFolder: boolean }>();
  return assets
    .sort((a, b) => Number(a.source > b.source) - Number(a.source < b.source))
    .filter((asset) =>
      asset.path.every((_, index) => {
        const name = asset.path.slice(0, index + 1).join(".");
        const isFolder = index < asset.path.length - 1;
        const owner = owners.get(name);
        if (!owner) owners.set(name, { asset, isFolder });
        if (!owner || (owner.isFolder && isFolder)) return true;
        report({
          severity: "error",
          message: `assets/${owner.asset.source} and assets/${asset.source} both need the name ${name}.`,
          location: { file: asset.file },
          fix: 'Rename one, or set "ignore" for it in cartwright.json.',
        });
        return false;
      }),
    );
}
