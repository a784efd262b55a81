import { readFileSync } from "node:fs";
import path from "node:path";
import type { Diagnostic } from "./diagnostics/diagnostic.ts";
import { explainSystemError } from "./diagnostics/system-error.ts";
import { BuildCache, type Compilation } from "./project/build-cache.ts";
import { type ProjectOptions, compileProject, packProjectAssets } from "./project/compile-project.ts";
import { cartwrightFingerprint } from "./system/fingerprint.ts";
import { checkRomPath } from "./project/output-files.ts";
import { packWhileLoading } from "./project/pack-apart.ts";
import { replaceFile } from "./system/replace-file.ts";
import { type Project, openProject } from "./project/project.ts";
import { withTemporaryFolder } from "./system/temporary-folder.ts";
import { type Toolchain, findToolchain } from "./toolchain/arm-compiler.ts";

/** What to build, and how. */
export interface BuildOptions {
  /** A project's folder, or a `.ts` file. */
  input: string;
  /** Where the ROM goes. By default `build/NAME.gba` in a project, and `NAME.gba` in the current folder for a file. */
  out?: string;
  /** Builds for a debugger, and writes the ELF file beside the ROM. */
  debug?: boolean;
  /** Collects garbage at every allocation, which is slow, and makes a mistake with raw pointers show at once. */
  stress?: boolean;
  /** Makes an image of at most 256 KiB that runs from RAM, so that it can be sent to a console with no cartridge. */
  multiboot?: boolean;
  /** Told of each slow step as it begins, as in "Packing levels/cave.tmx". */
  onProgress?: (step: string) => void;
}

/** A finished build. */
export interface BuildResult {
  romPath: string;
  /** The linked program with its symbols. Unless `debug` is set it is an intermediate file: copy it to keep it. */
  elfPath: string;
  /** The ROM's size in bytes. */
  size: number;
  /** Whether nothing had changed, so that nothing was compiled. */
  cached: boolean;
  /** Warnings and notes. */
  diagnostics: Diagnostic[];
}

type OwnBuildOptions = Omit<BuildOptions, "input"> & Pick<ProjectOptions, "ignoreRecording" | "isOnlyBuild">;

/** Builds a ROM. A mistake in the game rejects with a `DiagnosticError`, and leaves the last ROM as it was. */
export async function build({ input, ...options }: BuildOptions): Promise<BuildResult> {
  try {
    return await buildProject(openProject(input), options);
  } catch (error) {
    throw explainSystemError(error);
  }
}

/** `build`, for our own commands, which may give an open project another `entry`. */
export async function buildProject(
  project: Project,
  {
    out,
    debug = false,
    stress = false,
    multiboot = false,
    ignoreRecording = false,
    isOnlyBuild = false,
    onProgress,
  }: OwnBuildOptions = {},
): Promise<BuildResult> {
  const romPath = path.resolve(out ?? project.defaultRomPath);
  checkRomPath(romPath);
  const toolchain = findToolchain({ setting: project.config.compiler });

  const mode = { debug, stress, multiboot, ignoreRecording };
  const settings = [project.entry, project.config, project.header, mode, toolchain, cartwrightFingerprint()];
  const cache = new BuildCache(project.buildDirectory, settings);
  const compile = async (): Promise<Compilation> => {
    // A second process pays only while this one has the compiler to load.
    const assets = await (isOnlyBuild && !project.isLoneFile ? packWhileLoading : packProjectAssets)(
      project,
      onProgress,
    );
    const workDirectory = cache.createWorkDirectory();
    const compiled = await compileProject(project, assets, {
      toolchain,
      workDirectory,
      onProgress,
      isOnlyBuild,
      ...mode,
    });
    cache.store(workDirectory, compiled, compiled.inputs);
    return compiled;
  };
  const earlier = cache.find();
  const { rom, elfPath, diagnostics } = earlier ?? (await compile());

  const debugElfPath = `${romPath.replace(/\.gba$/i, "")}.elf`;
  if (debug) replaceFile(debugElfPath, readFileSync(elfPath));
  replaceFile(romPath, rom);
  return { romPath, elfPath: debug ? debugElfPath : elfPath, size: rom.length, cached: !!earlier, diagnostics };
}

/** Builds as `build` does, for a command that only looks at the result, and so leaves the user's ROM file alone. */
export function withBuild<Result>(
  project: Project,
  options: Pick<OwnBuildOptions, "ignoreRecording" | "onProgress">,
  inspect: (built: BuildResult, toolchain: Toolchain) => Promise<Result>,
): Promise<Result> {
  return withTemporaryFolder(async (folder) => {
    const built = await buildProject(project, { ...options, out: path.join(folder, "game.gba") });
    return inspect(built, findToolchain({ setting: project.config.compiler }));
  });
}
