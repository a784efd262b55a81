import type { HeaderFields } from "../rom/header.ts";
import type { NativeCode } from "../rom/native/native-code.ts";
import type { ObjectCache } from "../rom/object-cache.ts";
import type { RomSymbol } from "../rom/rom-symbol.ts";
import type { SaveChip } from "../rom/save-chip.ts";
import type { Toolchain } from "../toolchain/arm-compiler.ts";
import type { RecordedWork } from "./backend/recorded-work.ts";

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
  /** With `objectCache`: keeps the compiler's work, so that the result can be patched. */
  keepsWork?: boolean;
  /** The process is ours and builds nothing else, so nothing is kept for another build. */
  isOnlyBuild?: boolean;
  /** The most ARM instructions that are compiled as one C file. */
  largestWhole?: number;
}
