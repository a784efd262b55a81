import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { type SourceWords, readSourceWords } from "../assets/languages/source-words.ts";
import { requireForPatch } from "../compiler/cannot-patch.ts";
import { type Diagnostic, DiagnosticError } from "../diagnostics/diagnostic.ts";
import { readRecording, recordingPath } from "./recording-file.ts";
import type { ObjectCache } from "../rom/object-cache.ts";
import type { RomSymbol } from "../rom/rom-symbol.ts";
import type { Toolchain } from "../toolchain/arm-compiler.ts";
import { type AssetStore, openPackCache } from "./asset-store.ts";
import { type Compilation, fingerprintInputs } from "./build-cache.ts";
import { fingerprint } from "../system/fingerprint.ts";
import { compileProjectNative } from "./native-folder.ts";
import { assetModulePath, isGenerated, writeAssetModule } from "./output-files.ts";
import type { Project } from "./project.ts";

export interface ProjectOptions {
  toolchain: Toolchain;
  workDirectory: string;
  debug: boolean;
  stress?: boolean;
  multiboot?: boolean;
  dev?: boolean;
  /** Places code as if the project had no recording. */
  ignoreRecording?: boolean;
  objectCache?: ObjectCache;
  keepsWork?: boolean;
  isOnlyBuild?: boolean;
  onProgress?: (step: string) => void;
}

export interface CompiledProject extends Compilation {
  /** The fingerprints of the files and folders that decided the result, by absolute path. */
  inputs: Record<string, string>;
  /** In a `dev` build: the same with other assets, unless the code would have to be compiled again. */
  withAssets?: (assets: PackedAssets) => Promise<CompiledProject | undefined>;
  /** If the work was kept: the same with edits to its code patched in. It rejects as `KeptWork.patch` does. */
  withEdits?: (assets: PackedAssets) => Promise<CompiledProject>;
  /** Frees the work that was kept. */
  dispose(): void;
  isPatched: boolean;
}

export interface PackedAssets {
  symbols: RomSymbol[];
  /** The module that names them, without the comments that tell their sizes and lengths. */
  declarations: string;
  inputs: Record<string, string>;
  diagnostics: Diagnostic[];
}

/** Compiles a project's code, and links it with its packed assets. */
export async function compileProject(
  project: Project,
  assets: PackedAssets,
  { onProgress, ignoreRecording, ...options }: ProjectOptions,
): Promise<CompiledProject> {
  const { entry, root, header, config, isLoneFile } = project;
  onProgress?.("Compiling");
  const native = await compileProjectNative(project, options.toolchain);
  const started = Date.now();
  const recordings = isLoneFile || ignoreRecording ? [] : [recordingPath(root)];
  // Loading asc takes longer than all the rest of an unchanged build.
  const { compileRom } = await import("../compiler/compile.ts");
  const compiled = await compileRom({
    entry,
    root,
    header,
    symbols: assets.symbols,
    native: native.code,
    saveChip: config.save,
    gameId: config.id,
    stackKiB: config.stackKiB,
    recording: recordings.map(readRecording)[0],
    ...options,
  }).catch((error: unknown) => {
    throw afterWarnings(assets, error);
  });

  // A new `enemies.ts` would take the place of `enemies/index.ts`.
  const shadows = compiled.inputs
    .filter((file) => path.basename(file) === "index.ts")
    .map((file) => `${path.dirname(file)}.ts`);
  const codeInputs = {
    ...fingerprintInputs([entry, ...compiled.inputs, ...shadows, ...recordings], started),
    ...native.inputs,
  };
  const { relink, work } = compiled;
  let { diagnostics } = compiled;
  let isPatched = false;
  /** Those whose last text had errors, and has been taken in all the same. */
  const unsettled = new Set<string>();
  const finish = (rom: Uint8Array, elfPath: string, packed: PackedAssets): CompiledProject => ({
    rom,
    elfPath,
    inputs: { ...codeInputs, ...packed.inputs },
    diagnostics: [...packed.diagnostics, ...native.diagnostics, ...diagnostics],
    withAssets,
    withEdits: work && withEdits,
    dispose: () => work?.dispose(),
    isPatched,
  });
  const changedFiles = ({ declarations }: PackedAssets): string[] =>
    Object.keys(codeInputs).filter(
      (file) => !(file === assetModulePath(root) && declarations !== "") && fingerprint(file) !== codeInputs[file],
    );

  async function withAssets(packed: PackedAssets): Promise<CompiledProject | undefined> {
    if (!relink || packed.declarations !== assets.declarations || changedFiles(packed).length > 0) return undefined;
    onProgress?.("Linking");
    const { image, elfPath } = await relink(packed.symbols);
    return finish(image, elfPath, packed);
  }

  async function withEdits(packed: PackedAssets): Promise<CompiledProject> {
    requireForPatch(packed.declarations === assets.declarations, "the assets are declared differently");
    onProgress?.("Compiling");
    for (const file of changedFiles(packed)) unsettled.add(file);
    const files = [...unsettled];
    const isSource = (file: string): boolean =>
      file.endsWith(".ts") && compiled.inputs.includes(file) && existsSync(file);
    requireForPatch(files.every(isSource), "more than code has changed");
    const begun = Date.now();
    const texts = new Map(files.map((file) => [file, new TextDecoder().decode(readFileSync(file))]));
    const prints = fingerprintInputs(files, begun);
    const { image, elfPath } = await work!.patch(texts, packed.symbols).catch((error: unknown) => {
      throw afterWarnings(packed, error);
    });
    Object.assign(codeInputs, prints);
    unsettled.clear();
    // Their lines may have moved.
    diagnostics = diagnostics.filter(({ location }) => !location || !texts.has(location.file));
    isPatched = true;
    return finish(image, elfPath, packed);
  }
  return finish(compiled.rom, compiled.elfPath, assets);
}

/** A warning about an asset often explains why the code cannot find it. */
function afterWarnings({ diagnostics }: PackedAssets, error: unknown): unknown {
  return error instanceof DiagnosticError ? new DiagnosticError([...diagnostics, ...error.diagnostics]) : error;
}

/** Packs a project's assets, and writes the module that names them. */
export async function packProjectAssets(
  project: Project,
  onProgress: ProjectOptions["onProgress"],
  { words: knownWords, store }: { words?: SourceWords; store?: AssetStore } = {},
): Promise<PackedAssets> {
  const { root, config, isLoneFile } = project;
  if (isLoneFile) return { symbols: [], declarations: "", inputs: {}, diagnostics: [] };
  const folder = path.join(root, "assets");
  const module = assetModulePath(root);
  // The whole folder is an input, since a file that is added to it is a new asset.
  const folderInput = { [folder]: fingerprint(folder) };
  const words = knownWords ?? (await readSourceWords(root));
  if (!existsSync(folder) && !isGenerated(module) && !(words.usesLanguages && !existsSync(module)))
    return { symbols: [], declarations: "", inputs: folderInput, diagnostics: [] };

  const started = Date.now();
  const { buildAssets } = await import("../assets/build-assets.ts");
  const { cache, memory } = store?.open(project) ?? { cache: openPackCache(project) };
  const { source, symbols, inputs, diagnostics } = await buildAssets({
    root,
    settings: config.assets ?? {},
    sourceLanguage: config.sourceLanguage,
    words,
    cache,
    memory,
    onProgress,
  }).finally(() => (store ? store.saveSoon() : cache.save()));
  writeAssetModule(root, source);
  const prints = { ...fingerprintInputs(inputs, started), ...folderInput, [module]: fingerprint(module) };
  return { symbols, declarations: source.replaceAll(/^ *\/\*\*.*\*\/$/gm, ""), inputs: prints, diagnostics };
}
