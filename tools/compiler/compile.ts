import { mkdir } from "node:fs/promises";
import { type Diagnostic, DiagnosticError } from "../diagnostics/diagnostic.ts";
import type { Linked } from "../rom/link.ts";
import type { RomSymbol } from "../rom/rom-symbol.ts";
import { runtimeLibrary } from "../rom/runtime-library.ts";
import { collectIfLarge } from "../system/v8-settings.ts";
import type { Game } from "./backend/c-source.ts";
import { Names } from "./backend/names.ts";
import { checkNativeCalls } from "./backend/native-calls.ts";
import { writeProgramMap } from "./backend/program-map.ts";
import { CannotPatch } from "./cannot-patch.ts";
import { type CompiledSource, compileSource, forgetSources } from "./frontend/compile-source.ts";
import { ImageBuilder } from "./image.ts";
import { Reachable } from "./ir/reachable.ts";
import type { CompileOptions } from "./options.ts";
import { staticRoots } from "./passes/collector-support.ts";
import { type Findings, optimise } from "./passes/optimise.ts";
import { Patcher } from "./passes/patch/patcher.ts";
import { dropResumeCalls, keptClassIds } from "./passes/resume.ts";

export { readAhead } from "./frontend/compile-source.ts";
export type { CompileOptions };

export interface CompiledRom {
  rom: Uint8Array;
  elfPath: string;
  /** The source files that were read. */
  inputs: string[];
  diagnostics: Diagnostic[];
  /** In a `dev` build: links the same code with other assets of the same names, until the folder is used again. */
  relink?: (symbols: readonly RomSymbol[]) => Promise<Linked>;
  /** If the work was kept. */
  work?: KeptWork;
}

export interface KeptWork {
  /**
   * Takes the new texts of some of the game's files, by path. After a `DiagnosticError` it can be given those again with
   * others. After any other error, such as `CannotPatch`, it is of no more use.
   */
  patch(texts: ReadonlyMap<string, string>, symbols: readonly RomSymbol[]): Promise<Linked>;
  dispose(): void;
}

/** The parts of a game that follow from what can be reached. */
function reachedBy(reachable: Reachable, options: CompileOptions): Pick<Game, "linkedAssets" | "keptClassIds"> {
  const linkedNames = new Set(options.dev ? options.symbols.map(({ name }) => name) : []);
  return {
    linkedAssets: new Set([...reachable.objects].filter(({ name, group }) => !group && linkedNames.has(name))),
    keptClassIds: keptClassIds(reachable),
  };
}

function keepWork(
  { revise, amendments }: NonNullable<CompiledSource["editing"]>,
  findings: Findings,
  game: Game,
  image: ImageBuilder,
  options: CompileOptions,
): KeptWork {
  const { program, reachable } = game;
  const patcher = new Patcher(program, reachable, findings, (original) => amendments.lift(original));
  return {
    async patch(texts, symbols) {
      const revision = revise(texts);
      try {
        for (const { fileKey, lines } of revision.moves) image.units!.lines.move(`${fileKey}.ts`, lines);
        const routines = patcher.patch(amendments.apply(revision), (routine) => image.isFast(routine));
        Object.assign(game, { roots: staticRoots(program, reachable) }, reachedBy(reachable, options));
        checkNativeCalls(game);
        return await image.patch(routines, symbols);
      } catch (error) {
        // It may come of something that the edit has taken away.
        throw error instanceof DiagnosticError ? new CannotPatch(error.message) : error;
      }
    },
    dispose: () => amendments.dispose(),
  };
}

/** Takes a game from AssemblyScript to a cartridge image: asc, our lowering, wasm2c, GCC, link and header. */
export async function compileRom(options: CompileOptions): Promise<CompiledRom> {
  const runtime = runtimeLibrary(options.toolchain, options.stress ?? false);
  const runtimeEnded = Promise.allSettled([runtime]);
  // The passes can read nothing from an empty object.
  const symbols = options.dev
    ? options.symbols.map(({ name }) => ({ name, bytes: new Uint8Array(), pointers: [] }))
    : options.symbols;
  let editing: CompiledSource["editing"];
  try {
    const source = await compileSource({ ...options, symbols, isPatchable: !!options.objectCache });
    const { program, inputs, diagnostics } = source;
    editing = source.editing;
    if (options.isOnlyBuild) {
      forgetSources();
      collectIfLarge();
    }
    if (!options.dev) dropResumeCalls(program);
    let findings: Findings | undefined = optimise(program, options.debug);
    const { places } = findings.sites;
    // They hold on to much that is no longer needed.
    if (!editing) findings = undefined;
    const roots = staticRoots(program, new Reachable(program));
    const reachable = new Reachable(program, roots);
    const { stackKiB, native } = options;
    const game = {
      program,
      reachable,
      ...reachedBy(reachable, options),
      roots,
      places,
      names: new Names(),
      stackKiB,
      native,
    };
    checkNativeCalls(game);

    // A debugger ends its backtraces at the function of this name.
    if (options.debug) game.names.give(program.start, "main");

    await mkdir(options.workDirectory, { recursive: true });
    const builder = new ImageBuilder(game, await runtime, options);
    const { image, elfPath } = await builder.build();
    if (!options.objectCache) await writeProgramMap(game, options.workDirectory);
    const relink = options.dev ? (assets: readonly RomSymbol[]) => builder.relink(assets) : undefined;
    const work = editing && keepWork(editing, findings!, game, builder, options);
    return { rom: image, elfPath, inputs, diagnostics, relink, work };
  } catch (error) {
    editing?.amendments.dispose();
    throw error;
  } finally {
    // Leave no compiler running behind an error.
    await runtimeEnded;
  }
}
