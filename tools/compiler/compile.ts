import { mkdir } from "node:fs/promises";
import { type Diagnostic, fail } from "../diagnostics/diagnostic.ts";
import { type HeaderFields, writeHeader } from "../rom/header.ts";
import { type Linked, link } from "../rom/link.ts";
import type { NativeCode } from "../rom/native/native-code.ts";
import type { ObjectCache } from "../rom/object-cache.ts";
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
import { place } from "./backend/placement.ts";
import { writeProgramMap } from "./backend/program-map.ts";
import type { RecordedWork } from "./backend/recorded-work.ts";
import { recursionBytes, stackSize } from "./backend/stack.ts";
import { compileSource } from "./frontend/compile-source.ts";
import { Reachable } from "./ir/reachable.ts";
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
  /** For the dev page, which answers the SDK's `resume`. */
  resumable?: boolean;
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
}

export interface CompiledRom {
  rom: Uint8Array;
  elfPath: string;
  /** The source files that were read. */
  inputs: string[];
  diagnostics: Diagnostic[];
}

/** IWRAM without the BIOS's part, the usual stack and the runtime's own code. */
const IWRAM_BUDGET = 27_500;
/** Sizes are estimates until GCC has run. If they were too low, the budget shrinks by this and it runs again. */
const BUDGET_STEP = 0.8;

/** Places, compiles and links a game, with less in IWRAM each time until it fits. */
async function buildImage(game: Game, runtime: Promise<string>, options: CompileOptions): Promise<Linked> {
  const { toolchain, workDirectory: directory, debug, objectCache, multiboot = false } = options;
  const flags = gameFlags(multiboot ? "no_save_chip" : (options.saveChip ?? DEFAULT_SAVE_CHIP));
  const job = { game, gcc: toolchain.gcc, flags, directory };
  // The runtime's archive is named for the compiler and for the content of its folder.
  const units = objectCache && new UnitCompiler(job, objectCache, await runtime);

  const available = IWRAM_BUDGET - 4 * game.reachable.globals.size - recursionBytes(game);
  for (let budget = available; ; budget = budget < 4096 ? 0 : budget * BUDGET_STEP) {
    const placement = place(game.program, game.reachable, budget, options.recording);
    const { files, stackReport } = await (units ? units.compile(placement) : compileWhole(job, placement, debug));
    const linked = await link({
      toolchain,
      directory,
      inputs: files,
      runtime: await runtime,
      native: game.native,
      iwramPatterns: placement.libraries,
      stack: stackSize(game, stackReport),
      multiboot,
      scratchBytes: game.program.scratch.bytes.length,
    });
    if (linked) return linked;
    if (budget === 0) {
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
  try {
    const { program, inputs, diagnostics } = await compileSource(options);
    if (!options.resumable) dropResumeCalls(program);
    const places = optimise(program, options.debug);
    const roots = staticRoots(program, new Reachable(program));
    const reachable = new Reachable(program, roots);
    const game = {
      program,
      reachable,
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
    const { image, elfPath } = await buildImage(game, runtime, options);
    if (!options.objectCache) await writeProgramMap(game, options.workDirectory);
    if (options.gameId) writeGameId(image, options.gameId);
    writeHeader(image, options.header);
    return { rom: image, elfPath, inputs, diagnostics };
  } finally {
    // Leave no compiler running behind an error.
    await runtimeEnded;
  }
}
