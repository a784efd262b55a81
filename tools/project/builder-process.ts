// The process behind a `Builder`. It is given one request at a time.
import path from "node:path";
import { inspect, isDeepStrictEqual } from "node:util";
import { NO_WORDS, essenceOf, readSourceWords } from "../assets/languages/source-words.ts";
import { CannotPatch } from "../compiler/cannot-patch.ts";
import { DiagnosticError } from "../diagnostics/diagnostic.ts";
import { ObjectCache } from "../rom/object-cache.ts";
import { type Toolchain, findToolchain } from "../toolchain/arm-compiler.ts";
import { AssetStore } from "./asset-store.ts";
import type { BuilderRequest, Rebuilt } from "./builder.ts";
import { type CompiledProject, type PackedAssets, compileProject, packProjectAssets } from "./compile-project.ts";
import { CONFIG_FILE } from "./config.ts";
import { fingerprint } from "../system/fingerprint.ts";
import { type Project, openProject } from "./project.ts";
import { serveParent, tellProgress } from "./replies.ts";

const [input, workDirectory] = process.argv.slice(2);
const objectCache = new ObjectCache(path.join(workDirectory, "objects"));
const store = new AssetStore();
// GCC may be killed with no chance to remove its temporary files.
for (const name of ["TMPDIR", "TMP", "TEMP"]) process.env[name] = workDirectory;

let found: { setting: string | undefined; toolchain: Toolchain } | undefined;
let packed: { project: Project; essence: string; assets: PackedAssets } | undefined;
let last: { setup: unknown; built: CompiledProject } | undefined;

function currentToolchain({ config: { compiler: setting } }: Project): Toolchain {
  if (!found || found.setting !== setting) found = { setting, toolchain: findToolchain({ setting }) };
  return found.toolchain;
}

async function currentAssets(project: Project): Promise<PackedAssets> {
  const words = project.isLoneFile ? NO_WORDS : await readSourceWords(project.root);
  const essence = essenceOf(words);
  const isCurrent =
    packed?.essence === essence &&
    isDeepStrictEqual(packed.project, project) &&
    Object.entries(packed.assets.inputs).every(([file, print]) => fingerprint(file) === print);
  if (!isCurrent)
    packed = { project, essence, assets: await packProjectAssets(project, tellProgress, { words, store }) };
  return packed!.assets;
}

/** Gives the build, or else what stood in the way. A whole build is right whatever went wrong here. */
async function patch(
  { withEdits }: CompiledProject,
  assets: PackedAssets,
): Promise<CompiledProject | string | undefined> {
  try {
    return await withEdits?.(assets);
  } catch (error) {
    if (error instanceof DiagnosticError) throw error;
    return error instanceof CannotPatch ? error.message : inspect(error);
  }
}

async function serve({ debug, patches }: BuilderRequest): Promise<Rebuilt> {
  const project = openProject(input);
  const toolchain = currentToolchain(project);
  const assets = await currentAssets(project);
  const setup = [project, toolchain, debug];
  let built =
    last && isDeepStrictEqual(last.setup, setup)
      ? ((await last.built.withAssets?.(assets)) ?? (await patch(last.built, assets)))
      : undefined;
  const obstacle = typeof built === "string" ? built : undefined;
  if (!built || typeof built === "string") {
    // From here on, the last build's files may be overwritten.
    last?.built.dispose();
    last = undefined;
    objectCache.startBuild();
    const options = {
      toolchain,
      workDirectory,
      debug,
      dev: true,
      objectCache: debug ? undefined : objectCache,
      keepsWork: patches,
      onProgress: tellProgress,
    };
    built = await compileProject(project, assets, options);
    last = { setup, built };
  }
  const { rom, elfPath, inputs, diagnostics, isPatched } = built;
  const settings = project.isLoneFile ? [] : [CONFIG_FILE, "package.json"].map((name) => path.join(project.root, name));
  return { rom, elfPath, inputs: [...settings, ...Object.keys(inputs)], diagnostics, isQuick: isPatched, obstacle };
}

serveParent(serve);
