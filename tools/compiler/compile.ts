import { mkdir } from "node:fs/promises";
import path from "node:path";
import { type Diagnostic, fail } from "../diagnostics/diagnostic.ts";
import { assembleAssets } from "../rom/asset-object.ts";
import { type HeaderFields, writeHeader } from "../rom/header.ts";
import { type LinkOptions, type Linked, link } from "../rom/link.ts";
import type { NativeCode } from "../rom/native/native-code.ts";
import { ObjectCache } from "../rom/object-cache.ts";
import type { RomSymbol } from "../rom/rom-symbol.ts";
import { runtimeLibrary } from "../rom/runtime-library.ts";
import { DEFAULT_SAVE_CHIP, type SaveChip } from "../rom/save-chip.ts";
import { writeGameId } from "../rom/save-label.ts";
import type { Toolchain } from "../toolchain/arm-compiler.ts";
import type { Game } from "./backend/c-source.ts";
import { UnitCompiler } from "./backend/compile-units.ts";
import { compileWhole, gameFlags } from "./backend/compile-whole.ts";
import { Names } from "./backend/names.ts";
import { checkNativeCalls } from "./backend/native-calls.ts";
import { planPlacement } from "./backend/placement.ts";
import { writeProgramMap } from "./backend/program-map.ts";
import type { RecordedWork } from "./backend/recorded-work.ts";
import { guessStackSize, stackSize } from "./backend/stack.ts";
import { compileSource } from "./frontend/compile-source.ts";
import { Reachable } from "./ir/reachable.ts";
import { summaryOf } from "./ir/summary.ts";
import { staticRoots } from "./passes/collector-support.ts";
import { optimise } from "./passes/optimise.ts";
import { dropResumeCalls, keptClassIds } from "./passes/resume.ts";

export interface CompileOptions {
  entry: string;
  /** The folder that file names in crash reports are relative to. */
  root: string;
  workDirectory: string;
  toolchain: Toolchain;
  header: HeaderFields;
  symbols: readonly RomSymbol[];
  /** The game's own C and assembly. */
  native?: NativeCode;
  debug: boolean;
  /** Collects at every allocation, and overwrites what is freed. */
  stress?: boolean;
  /** For the dev page, which answers `resume`. The code is not told what its assets hold, so they can be replaced. */
  dev?: boolean;
  /** Links the game to run from RAM. */
  multiboot?: boolean;
  saveChip?: SaveChip;
  /** What a web page keeps its saves under. */
  gameId?: string;
  /** The stack that recursion may use. */
  stackKiB?: number;
  /** What `profile --record` measured, which guides placement. */
  recording?: RecordedWork;
  /** Compiles the game's C in units, and only those that the cache lacks. The ELF file is then no use to `profile` or a debugger. */
  objectCache?: ObjectCache;
  /** The most ARM instructions that are compiled as one C file. */
  largestWhole?: number;
}

export interface CompiledRom {
  rom: Uint8Array;
  elfPath: string;
  /** The source files that were read. */
  inputs: string[];
  diagnostics: Diagnostic[];
  /** In a `dev` build: links the same code with other assets of the same names, until the folder is used again. */
  relink?: (symbols: readonly RomSymbol[]) => Promise<Linked>;
}

type Image = Linked & Pick<CompiledRom, "relink">;

/** IWRAM without the BIOS's part, and the runtime's code that every game has. */
const IWRAM_BUDGET = 30_300;
/** Sizes are estimates until GCC has run. If they were too low, the budget shrinks by this, then by twice that, and so on. */
const FIRST_CUT = 1536;
/** One C file gives slightly better code, but several are compiled side by side, and in less memory. */
const LARGEST_WHOLE = 30_000;

type Identity = Pick<CompileOptions, "header" | "gameId">;

function writeIdentity(image: Uint8Array, { header, gameId }: Identity): void {
  if (gameId) writeGameId(image, gameId);
  writeHeader(image, header);
}

/** It holds none of the program, which can then be collected. */
function relinker(
  linking: LinkOptions,
  labels: ReadonlyMap<string, string>,
  identity: Identity,
): CompiledRom["relink"] {
  return async (symbols) => {
    if (labels.size > 0) await assembleAssets(symbols, labels, linking.toolchain.gcc, linking.directory);
    // Assets take no IWRAM, so what fitted there still does.
    const linked = (await link(linking))!;
    writeIdentity(linked.image, identity);
    return linked;
  };
}

/** Places, compiles and links a game, with less in IWRAM each time until it fits. */
async function buildImage(game: Game, runtime: Promise<string>, options: CompileOptions): Promise<Image> {
  const { header, gameId, toolchain, workDirectory: directory, debug, objectCache, multiboot = false } = options;
  const flags = gameFlags(multiboot ? "no_save_chip" : (options.saveChip ?? DEFAULT_SAVE_CHIP));
  const job = { game, gcc: toolchain.gcc, flags, directory };
  const size = game.reachable.routines.reduce((sum, routine) => sum + summaryOf(routine).size, 0);
  const isLarge = !debug && size > (options.largestWhole ?? LARGEST_WHOLE);
  const cache = objectCache ?? (isLarge ? new ObjectCache(path.join(directory, "objects")) : undefined);
  // The runtime's archive is named for the compiler and for the content of its folder.
  const units = cache && new UnitCompiler(job, cache, await runtime, objectCache ? "rebuild" : "release");

  const available = IWRAM_BUDGET - 4 * game.reachable.globals.size - guessStackSize(game).total;
  const place = planPlacement(game.program, game.reachable, options.recording);
  const labels = new Map([...game.linkedAssets].map((object) => [object.name, game.names.of(object)]));
  const assets = labels.size > 0 ? [await assembleAssets(options.symbols, labels, toolchain.gcc, directory)] : [];
  for (let budget = available, cut = FIRST_CUT; ; budget -= cut, cut *= 2) {
    const placement = place(budget);
    const { files, stackReport } = await (units ? units.compile(placement) : compileWhole(job, placement, debug));
    const linking = {
      toolchain,
      directory,
      inputs: [...files, ...assets],
      runtime: await runtime,
      native: game.native,
      iwramPatterns: placement.libraries,
      stack: stackSize(game, stackReport),
      multiboot,
      scratchBytes: game.program.scratch.bytes.length,
    };
    const linked = await link(linking);
    if (linked) return { ...linked, relink: options.dev ? relinker(linking, labels, { header, gameId }) : undefined };
    if (budget <= 0) {
      fail("The game's global variables and its stack do not fit in the console's 32 KiB of fast RAM", {
        fix: game.native
          ? 'In C, move large variables to EWRAM with `__attribute__((section(".sbss")))`. Or lower "stackKiB".'
          : 'Keep large sets of values in arrays rather than in separate variables, or lower "stackKiB".',
      });
    }
  }
}

/** Takes a game from AssemblyScript to a cartridge image: asc, our lowering, wasm2c, GCC, link and header. */
export async function compileRom(options: CompileOptions): Promise<CompiledRom> {
  const runtime = runtimeLibrary(options.toolchain, options.stress ?? false);
  const runtimeEnded = Promise.allSettled([runtime]);
  // The passes can read nothing from an empty object.
  const symbols = options.dev
    ? options.symbols.map(({ name }) => ({ name, bytes: new Uint8Array(), pointers: [] }))
    : options.symbols;
  const linkedNames = new Set(options.dev ? symbols.map(({ name }) => name) : []);
  try {
    const { program, inputs, diagnostics } = await compileSource({ ...options, symbols });
    if (!options.dev) dropResumeCalls(program);
    const places = optimise(program, options.debug);
    const roots = staticRoots(program, new Reachable(program));
    const reachable = new Reachable(program, roots);
    const game = {
      program,
      reachable,
      linkedAssets: new Set([...reachable.objects].filter(({ name, group }) => !group && linkedNames.has(name))),
      keptClassIds: keptClassIds(reachable),
      roots,
      places,
      names: new Names(),
      stackKiB: options.stackKiB,
      native: options.native,
    };
    checkNativeCalls(game);

    // A debugger ends its backtraces at the function of this name.
    if (options.debug) game.names.give(program.start, "main");

    await mkdir(options.workDirectory, { recursive: true });
    const { image, elfPath, relink } = await buildImage(game, runtime, options);
    if (!options.objectCache) await writeProgramMap(game, options.workDirectory);
    writeIdentity(image, options);
    return { rom: image, elfPath, inputs, diagnostics, relink };
  } finally {
    // Leave no compiler running behind an error.
    await runtimeEnded;
  }
}
