// From an optimised program to a linked image.
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { fail } from "../diagnostics/diagnostic.ts";
import { assembleAssets } from "../rom/asset-object.ts";
import { writeHeader } from "../rom/header.ts";
import { type LinkOptions, type Linked, link } from "../rom/link.ts";
import { ObjectCache } from "../rom/object-cache.ts";
import type { RomSymbol } from "../rom/rom-symbol.ts";
import { DEFAULT_SAVE_CHIP } from "../rom/save-chip.ts";
import { writeGameId } from "../rom/save-label.ts";
import type { Game } from "./backend/c-source.ts";
import { UnitCompiler } from "./backend/compile-units.ts";
import { type CompileJob, type GameObjects, compileWhole, gameFlags } from "./backend/compile-whole.ts";
import { type Placement, planPlacement } from "./backend/placement.ts";
import { guessStackSize, stackSize } from "./backend/stack.ts";
import { CannotPatch } from "./cannot-patch.ts";
import type { Routine } from "./ir/ir.ts";
import { summaryOf } from "./ir/summary.ts";
import type { CompileOptions } from "./options.ts";

/** IWRAM without the BIOS's part, and the runtime's code that every game has. */
const IWRAM_BUDGET = 30_300;
/** Sizes are estimates until GCC has run. If they were too low, the budget shrinks by this, then by twice that, and so on. */
const FIRST_CUT = 1536;
/** One C file gives slightly better code, but several are compiled side by side, and in less memory. */
const LARGEST_WHOLE = 30_000;

export class ImageBuilder {
  readonly units: UnitCompiler | undefined;
  private readonly job: CompileJob;
  private placement!: Placement;
  private linking!: LinkOptions;
  private assembled?: { symbols: readonly RomSymbol[]; labels: Map<string, string>; files: string[] };

  /** `runtime` is the path of its archive, which is named for the compiler and for the content of its folder. */
  constructor(
    private readonly game: Game,
    private readonly runtime: string,
    private readonly options: CompileOptions,
  ) {
    const { toolchain, workDirectory: directory, debug, objectCache, multiboot } = options;
    const flags = gameFlags(multiboot ? "no_save_chip" : (options.saveChip ?? DEFAULT_SAVE_CHIP));
    this.job = { game, gcc: toolchain.gcc, flags, directory };
    const size = game.reachable.routines.reduce((sum, routine) => sum + summaryOf(routine).size, 0);
    const isLarge = !debug && size > (options.largestWhole ?? LARGEST_WHOLE);
    const cache = objectCache ?? (isLarge ? new ObjectCache(path.join(directory, "objects")) : undefined);
    this.units = cache && new UnitCompiler(this.job, cache, runtime, objectCache ? "rebuild" : "release");
  }

  /** Places, compiles and links the game, with less in IWRAM each time until it fits. */
  async build(): Promise<Linked> {
    const { game, job, units, options } = this;
    const available = IWRAM_BUDGET - 4 * game.reachable.globals.size - guessStackSize(game).total;
    const place = planPlacement(game.program, game.reachable, options.recording);
    for (let budget = available, cut = FIRST_CUT; ; budget -= cut, cut *= 2) {
      this.placement = place(budget);
      const objects = await (units ? units.compile(this.placement) : compileWhole(job, this.placement, options.debug));
      const linked = await this.link(objects, options.symbols);
      if (linked) return linked;
      if (budget <= 0) {
        fail("The game's global variables and its stack do not fit in the console's 32 KiB of fast RAM", {
          fix: game.native
            ? 'In C, move large variables to EWRAM with `__attribute__((section(".sbss")))`. Or lower "stackKiB".'
            : 'Keep large sets of values in arrays rather than in separate variables, or lower "stackKiB".',
        });
      }
    }
  }

  isFast(routine: Routine): boolean {
    return this.placement.routines.has(routine);
  }

  /** Links the game with routines that are new or have new code. Each runs from IWRAM if one of its name did, and there is room. */
  async patch(routines: readonly Routine[], symbols: readonly RomSymbol[]): Promise<Linked> {
    const { units, placement } = this;
    const fastNames = new Set([...placement.routines].map(({ name }) => name));
    const fast = routines.filter(({ name, placement: chosen }) => (chosen ? chosen === "iwram" : fastNames.has(name)));
    units!.add(routines);
    for (const wanted of [fast, fast.filter((routine) => this.isFast(routine) || routine.placement)]) {
      for (const routine of routines) placement.routines.delete(routine);
      for (const routine of wanted) placement.routines.add(routine);
      const linked = await this.link(await units!.compile(placement), symbols);
      if (linked) return linked;
    }
    throw new CannotPatch("IWRAM is full");
  }

  /** Links the same code with other assets of the same names. They take no IWRAM, so what fitted there still does. */
  async relink(symbols: readonly RomSymbol[]): Promise<Linked> {
    return (await this.linkWithAssets(symbols))!;
  }

  private link({ files, stackReport }: GameObjects, symbols: readonly RomSymbol[]): Promise<Linked | undefined> {
    const { game, runtime, options } = this;
    this.linking = {
      toolchain: options.toolchain,
      directory: options.workDirectory,
      inputs: files,
      runtime,
      native: game.native,
      iwramPatterns: this.placement.libraries,
      stack: stackSize(game, stackReport),
      multiboot: options.multiboot ?? false,
      scratchBytes: game.program.scratch.bytes.length,
    };
    return this.linkWithAssets(symbols);
  }

  private async linkWithAssets(symbols: readonly RomSymbol[]): Promise<Linked | undefined> {
    const { game, linking, options } = this;
    const labels = new Map([...game.linkedAssets].map((object) => [object.name, game.names.of(object)]));
    if (this.assembled?.symbols !== symbols || !isDeepStrictEqual(this.assembled.labels, labels)) {
      const files = labels.size > 0 ? [await assembleAssets(symbols, labels, this.job.gcc, linking.directory)] : [];
      this.assembled = { symbols, labels, files };
    }
    const linked = await link({ ...linking, inputs: [...linking.inputs, ...this.assembled.files] });
    if (linked && options.gameId) writeGameId(linked.image, options.gameId);
    if (linked) writeHeader(linked.image, options.header);
    return linked;
  }
}
