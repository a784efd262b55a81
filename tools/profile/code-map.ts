import { tagIn } from "../compiler/backend/inlining-tags.ts";
import { type MappedRoutine, type ProgramMap, readProgramMap } from "../compiler/backend/program-map.ts";
import { BIOS_END } from "../emulator/profile.ts";
import {
  type Extent,
  extentAt,
  extentsOf,
  owningSymbol,
  readSourceLines,
  readSymbols,
  runtimeName,
} from "../rom/symbols.ts";
import type { Toolchain } from "../toolchain/arm-compiler.ts";
import type { ProfiledFunction } from "./profile.ts";

/** What an instruction is a part of. */
export interface Code {
  /** The name of its function in the ELF file. */
  symbol: string;
  /** Where that function lies, which the stub for a far call to it need not. */
  isInIwram: boolean;
  /** Set if it was compiled from AssemblyScript. */
  routine?: MappedRoutine;
  /** The source function, then those inlined into it. There are none for mere glue, which counts as its caller. */
  functions: ProfiledFunction[];
}

const IWRAM_REGION = 3;

/** The ways into a game and into its interrupt handlers. */
const GLUE = /^cw_(cartridge_header|header|start|boot|main|interrupt)$/;

/** Tells which source functions each instruction of a build belongs to. */
export class CodeMap {
  readonly routines: ReadonlyMap<string, MappedRoutine>;

  private readonly starts: ReadonlyMap<string, number>;
  private readonly known = new Map<number, Code>();
  private readonly runtime = new Map<string, ProfiledFunction>();
  private readonly bios: Code = {
    symbol: "(BIOS)",
    isInIwram: false,
    functions: [{ name: "(BIOS)", origin: "console" }],
  };
  private lines = new Map<number, string[]>();

  private constructor(
    private readonly program: ProgramMap,
    private readonly extents: readonly Extent[],
  ) {
    this.starts = new Map(extents.map(({ name, start }) => [name, start]));
    this.routines = new Map(program.routines.map((routine) => [routine.symbol, routine]));
  }

  static async read(elfPath: string, toolchain: Toolchain): Promise<CodeMap> {
    const [program, { symbols }] = await Promise.all([readProgramMap(elfPath), readSymbols(elfPath, toolchain)]);
    const map = new CodeMap(program, extentsOf(symbols));
    const data = new Set(program.data.map(({ symbol }) => symbol));
    const addresses = map.extents.flatMap(({ name, start, end }) => {
      if (!map.routines.has(name)) return data.has(name) ? [] : [start];
      return Array.from({ length: (end - start) / 2 }, (_, index) => start + 2 * index);
    });
    map.lines = await readSourceLines(addresses, elfPath, toolchain);
    return map;
  }

  /** Where a symbol is, if the build has it. */
  addressOf(symbol: string): number | undefined {
    return this.starts.get(symbol);
  }

  at(address: number): Code {
    if (address < BIOS_END) return this.bios;
    if (!this.known.has(address)) this.known.set(address, this.find(address));
    return this.known.get(address)!;
  }

  /** Where GCC has inlined a helper of the runtime, it is the line of the call. */
  private lineAt(address: number): string {
    return this.lines.get(address)?.at(-1) ?? "";
  }

  private find(address: number): Code {
    const symbol = owningSymbol(extentAt(this.extents, address)?.name ?? "(unknown)");
    const routine = this.routines.get(symbol);
    const isInIwram = (this.starts.get(symbol) ?? address) >>> 24 === IWRAM_REGION;
    if (!routine) return { symbol, isInIwram, functions: GLUE.test(symbol) ? [] : [this.runtimeFunction(symbol)] };
    const tag = tagIn(this.lineAt(address));
    const indices = [routine.function ?? [], tag ? this.program.inlinings[tag] : []].flat();
    return { symbol, isInIwram, routine, functions: indices.map((index) => this.program.functions[index]) };
  }

  private runtimeFunction(symbol: string): ProfiledFunction {
    const name = runtimeName(symbol);
    const [, file, line] =
      /[\\/]runtime[\\/]([\w-]+\.[chs]):(\d+)/.exec(this.lineAt(this.starts.get(symbol) ?? 0)) ?? [];
    const source = file && !name.startsWith("(") ? { file: `cartwright/runtime/${file}`, line: Number(line) } : {};
    if (!this.runtime.has(name)) this.runtime.set(name, { name, origin: "runtime", ...source });
    return this.runtime.get(name)!;
  }
}
