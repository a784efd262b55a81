import { readFileSync } from "node:fs";
import path from "node:path";
import { digest } from "../../system/fingerprint.ts";
import type { ObjectCache, SourceFiles } from "../../rom/object-cache.ts";
import type { Routine } from "../ir/ir.ts";
import { isReplaceable } from "../ir/sources.ts";
import { macroDefinition } from "./c-source.ts";
import type { CompileJob, GameObjects } from "./compile-whole.ts";
import { LineSymbols } from "./line-symbols.ts";
import { lower } from "./lower.ts";
import { partition } from "./partition.ts";
import type { Placement } from "./placement.ts";
import { nameCrashMessages, nameStably } from "./stable-names.ts";
import { DATA_FLAGS, staticData } from "./static-data.ts";
import { outlineOf } from "./unit-outline.ts";
import { Structures, UnitNames, tablesSource } from "./unit-source.ts";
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
  readonly lines: LineSymbols;
  /** The latest first, since the linker takes the first of the routines that have one name. */
  private units: Unit[] = [];
  private readonly structures = new Structures();
  private readonly stackReports = new Map<string, string>();
  private messageSymbols = "";

  /** `version` stands for the compiler and the runtime's headers. A release has source lines, so its cache must be new. */
  constructor(
    private readonly job: CompileJob,
    private readonly cache: ObjectCache,
    private readonly version: string,
    private readonly purpose: keyof typeof LARGEST_UNIT,
  ) {
    this.lines = new LineSymbols(job.game);
    this.add(job.game.reachable.routines);
  }

  /** Takes routines that are new, or have new code. */
  add(routines: readonly Routine[]): void {
    const { game } = this.job;
    if (this.purpose === "rebuild") {
      nameStably(game);
      this.lines.add(routines);
      this.messageSymbols += nameCrashMessages(game, routines);
    }
    const added = new Set(routines);
    for (const unit of this.units) unit.routines = unit.routines.filter((routine) => !added.has(routine));
    const parts = partition(routines, LARGEST_UNIT[this.purpose]).map((part) => ({ routines: part }));
    this.units = [...parts, ...this.units.filter((unit) => unit.routines.length > 0)];
    this.structures.add(game.reachable.globals);
  }

  async compile(placement: Placement): Promise<GameObjects> {
    const { game, flags, directory } = this.job;
    const folders: string[] = [];
    const dataFolders: string[] = [];
    try {
      for (const [index, unit] of this.units.entries())
        folders.push(await this.requestUnit(unit, placement, this.units.length - index - 1));
      const tables = tablesSource(game, this.structures);
      folders.push(await this.request(flags, [tables], async () => ({ "unit.c": tables })));
      const { assembly, binary } = staticData(game, placement.objects);
      const symbols = this.messageSymbols + this.lines.assembly();
      const sources: SourceFiles[] = [
        { "data.s": assembly, "data.bin": binary },
        ...(symbols ? [{ "data.s": symbols }] : []),
      ];
      for (const files of sources)
        dataFolders.push(await this.request(DATA_FLAGS, Object.values(files), async () => files));
    } finally {
      await this.cache.finish();
    }

    for (const folder of folders)
      if (!this.stackReports.has(folder))
        this.stackReports.set(folder, readFileSync(path.join(folder, "unit.su"), "utf8"));
    const files = [
      ...folders.map((folder) => path.join(folder, "unit.o")),
      ...dataFolders.map((folder) => path.join(folder, "data.o")),
    ];
    return {
      files: files.map((file) => path.relative(directory, file)),
      stackReport: folders
        .toReversed()
        .map((folder) => this.stackReports.get(folder))
        .join(""),
    };
  }

  private async requestUnit(unit: Unit, placement: Placement, following: number): Promise<string> {
    const { game, flags, directory } = this.job;
    const { routines, compiled } = unit;
    const fast = new Set(routines.filter((routine) => placement.routines.has(routine)));
    // A second try, with less in IWRAM, leaves most units as they were.
    if (compiled && routines.every((routine) => fast.has(routine) === compiled.fast.has(routine)))
      return compiled.folder;

    const names = new UnitNames(game.names, this.structures);
    const hasLines = this.purpose === "release";
    const outline = outlineOf(routines, names);
    const declarations = names.declarations(fast, new Set(routines.filter(isReplaceable)));
    const folder = await this.request(
      hasLines ? [...flags, "-g1"] : flags,
      [outline, declarations.join("\n")],
      async () => {
        const module = lower(routines, names, fast, hasLines ? "tagged" : "none");
        const head = [...declarations, ...module.declarations, ...module.macros.map(macroDefinition)];
        return { "unit.c": [...head, ...(await translateToC(module, names, directory)), ""].join("\n") };
      },
      following,
    );
    unit.compiled = { folder, fast };
    return folder;
  }

  /** `content` decides the sources, which are only made if the cache lacks them. */
  private request(
    flags: readonly string[],
    content: readonly (string | Uint8Array)[],
    sources: () => Promise<SourceFiles>,
    following = 0,
  ): Promise<string> {
    const key = digest(JSON.stringify([this.version, flags, content.map(digest)])).slice(0, 20);
    return this.cache.request(key, this.job.gcc, flags, sources, following);
  }
}
