import { readFileSync } from "node:fs";
import path from "node:path";
import { digest } from "../../system/fingerprint.ts";
import type { ObjectCache, SourceFiles } from "../../rom/object-cache.ts";
import type { Routine } from "../ir/ir.ts";
import { macroDefinition } from "./c-source.ts";
import type { CompileJob, GameObjects } from "./compile-whole.ts";
import { lower } from "./lower.ts";
import { partition } from "./partition.ts";
import type { Placement } from "./placement.ts";
import { nameCrashMessages, nameStably } from "./stable-names.ts";
import { DATA_FLAGS, staticData } from "./static-data.ts";
import { outlineOf } from "./unit-outline.ts";
import { type Structures, UnitNames, globalStructures, tablesSource } from "./unit-source.ts";
import { translateToC } from "./wasm2c.ts";

/** In ARM instructions. GCC takes about as long to start as to compile a fifth of a rebuild's unit. */
const LARGEST_UNIT = { rebuild: 900, release: 12_000 };

interface Unit {
  routines: Routine[];
  /** Where its object is, and which of its routines are in IWRAM there. */
  compiled?: { folder: string; fast: ReadonlySet<Routine> };
}

/**
 * Compiles a game's code as many C files: for a rebuild, small ones, of which an edit changes few. The routines, their places and GCC's
 * options are those of `compileWhole`; GCC only knows less of what a call may change.
 */
export class UnitCompiler {
  private readonly units: Unit[];
  private readonly structures: Structures;
  private readonly messageSymbols: string = "";

  /** `version` stands for the compiler and the runtime's headers. A release has source lines, so its cache must be new. */
  constructor(
    private readonly job: CompileJob,
    private readonly cache: ObjectCache,
    private readonly version: string,
    private readonly purpose: keyof typeof LARGEST_UNIT,
  ) {
    if (purpose === "rebuild") {
      nameStably(job.game);
      this.messageSymbols = nameCrashMessages(job.game);
    }
    this.units = partition(job.game.reachable.routines, LARGEST_UNIT[purpose]).map((routines) => ({ routines }));
    this.structures = globalStructures(job.game);
  }

  async compile(placement: Placement): Promise<GameObjects> {
    const { game, flags, directory } = this.job;
    const folders: string[] = [];
    let dataFolder: string;
    try {
      for (const unit of this.units) folders.push(await this.requestUnit(unit, placement));
      const tables = tablesSource(game, this.structures);
      folders.push(await this.request(flags, [tables], async () => ({ "unit.c": tables })));
      const { assembly, binary } = staticData(game, placement.objects);
      const data = { "data.s": this.messageSymbols + assembly, "data.bin": binary };
      dataFolder = await this.request(DATA_FLAGS, Object.values(data), async () => data);
    } finally {
      await this.cache.finish();
    }

    const files = [...folders.map((folder) => path.join(folder, "unit.o")), path.join(dataFolder, "data.o")];
    return {
      files: files.map((file) => path.relative(directory, file)),
      stackReport: folders.map((folder) => readFileSync(path.join(folder, "unit.su"), "utf8")).join(""),
    };
  }

  private async requestUnit(unit: Unit, placement: Placement): Promise<string> {
    const { game, flags, directory } = this.job;
    const { routines, compiled } = unit;
    const fast = new Set(routines.filter((routine) => placement.routines.has(routine)));
    // A second try, with less in IWRAM, leaves most units as they were.
    if (compiled && routines.every((routine) => fast.has(routine) === compiled.fast.has(routine)))
      return compiled.folder;

    const names = new UnitNames(game.names, this.structures);
    const hasLines = this.purpose === "release";
    const outline = outlineOf(routines, names);
    const declarations = names.declarations(fast);
    const folder = await this.request(
      hasLines ? [...flags, "-g1"] : flags,
      [outline, declarations.join("\n")],
      async () => {
        const module = lower(routines, names, fast, hasLines ? "tagged" : "none");
        const head = [...declarations, ...module.declarations, ...module.macros.map(macroDefinition)];
        return { "unit.c": [...head, ...(await translateToC(module, names, directory)), ""].join("\n") };
      },
    );
    unit.compiled = { folder, fast };
    return folder;
  }

  /** `content` decides the sources, which are only made if the cache lacks them. */
  private request(
    flags: readonly string[],
    content: readonly (string | Uint8Array)[],
    sources: () => Promise<SourceFiles>,
  ): Promise<string> {
    const key = digest(JSON.stringify([this.version, flags, content.map(digest)])).slice(0, 20);
    return this.cache.request(key, this.job.gcc, flags, sources);
  }
}
