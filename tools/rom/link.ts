import { copyFile, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { DiagnosticError, fail } from "../diagnostics/diagnostic.ts";
import { packageRoot } from "../package-root.ts";
import type { Toolchain } from "../toolchain/arm-compiler.ts";
import { imageOf } from "./elf-image.ts";
import { linkerDiagnostics } from "./native/gcc-messages.ts";
import type { NativeCode } from "./native/native-code.ts";
import { ToolError, runTool } from "./run-tool.ts";

export interface LinkOptions {
  toolchain: Toolchain;
  directory: string;
  /** Object files, relative to `directory`. */
  inputs: readonly string[];
  /** The runtime's archive. */
  runtime: string;
  native?: NativeCode;
  /** Linker patterns for library code that goes in IWRAM. */
  iwramPatterns: readonly string[];
  stack: { total: number; margin: number };
  multiboot: boolean;
  /** What `memory.data` takes: at the start of EWRAM, or at its end in a multiboot image. */
  scratchBytes: number;
}

export interface Linked {
  image: Uint8Array;
  elfPath: string;
}

const LIMITS = {
  rom: { what: "The ROM is", limit: "a cartridge's 32 MiB", fix: "Remove or shrink the largest assets." },
  ewram: {
    what: "The arrays that the game writes to are",
    limit: "the console's 256 KiB of RAM",
    fix: "Make them smaller, or leave them unchanged so that they stay in ROM.",
  },
  multiboot: {
    what: "The multiboot image and the arrays that it writes to are",
    limit: "the console's 256 KiB of RAM allows",
    fix: "Remove, shrink or compress the largest assets, or build for a cartridge, without --multiboot.",
  },
};

/** A crash report is put together at the end of the heap, which must not reach into a multiboot image. */
const SMALLEST_HEAP_BYTES = 2048;

/** What linker.ld needs to know about the kind of image. */
function imageScript({ multiboot, scratchBytes }: LinkOptions): string {
  const scratch = (scratchBytes + 3) & ~3;
  return [
    `ENTRY(cw_${multiboot ? "multiboot" : "cartridge"}_header)`,
    `REGION_ALIAS("image", ${multiboot ? "ewram" : "rom"});`,
    `cw_is_multiboot = ${Number(multiboot)};`,
    `cw_scratch_bytes = ${scratch};`,
    `cw_smallest_heap = ${SMALLEST_HEAP_BYTES};`,
    "",
  ].join("\n");
}

const TARGET = ["-mcpu=arm7tdmi", "-mthumb"];

/** A downloaded compiler lies under the user's name, where the linker may be unable to open its library. */
async function reachLibgcc({ gcc }: Toolchain, directory: string): Promise<string> {
  if (/^[ -~]*$/.test(gcc)) return "-lgcc";
  const library = await runTool(gcc, [...TARGET, "-print-libgcc-file-name"], directory);
  await copyFile(library.trim(), path.join(directory, "libgcc.a"));
  return "libgcc.a";
}

/** Links an image, still without its header. Gives undefined if too much was put in IWRAM. */
export async function link(options: LinkOptions): Promise<Linked | undefined> {
  const { toolchain, directory, inputs, iwramPatterns, stack, multiboot, native } = options;
  await copyFile(path.join(packageRoot, "linker.ld"), path.join(directory, "linker.ld"));
  await copyFile(options.runtime, path.join(directory, "runtime.a"));
  await writeFile(path.join(directory, "image.ld"), imageScript(options));
  await writeFile(path.join(directory, "placement.ld"), `${iwramPatterns.join("\n")}\n`);
  const libgcc = await reachLibgcc(toolchain, directory);
  for (const [name, bytes] of native?.objects ?? []) await writeFile(path.join(directory, name), bytes);
  // Where the C library has a function that the runtime has too, the runtime's comes first.
  const libraries = native ? [...native.objects.keys(), "runtime.a", libgcc, "-lm", "-lc"] : ["runtime.a", libgcc];
  const linkerOptions = [
    "--gc-sections",
    "-Map=game.map",
    `--defsym=cw_stack_size=${stack.total}`,
    `--defsym=cw_stack_limit=cw_stack_top-${stack.total - stack.margin}`,
    // The runtime's division must be found before libgcc's.
    "--undefined=__aeabi_idiv",
    // Likewise its weak definitions, before the files that replace them for a game that needs that.
    "--undefined=cw_boot",
  ];
  const args = [...TARGET, "-nostdlib", "-fno-use-linker-plugin", `-Wl,${linkerOptions.join()}`, "-T", "linker.ld"];
  try {
    await runTool(
      toolchain.gcc,
      [...args, "-Wl,--start-group", ...inputs, ...libraries, "-Wl,--end-group", "-o", "game.elf"],
      directory,
    );
  } catch (error) {
    if (!(error instanceof ToolError)) throw error;
    const [, region, excess] = /region `(rom|ewram)' overflowed by (\d+)/.exec(error.output) ?? [];
    if (region) {
      const { what, limit, fix } = LIMITS[multiboot ? "multiboot" : (region as "rom" | "ewram")];
      fail(`${what} ${excess} bytes larger than ${limit}`, { fix });
    }
    if (error.output.includes("region `iwram'")) return undefined;
    throw native ? new DiagnosticError(linkerDiagnostics(error.output, native.folder)) : error;
  }
  const elfPath = path.join(directory, "game.elf");
  return { image: imageOf(await readFile(elfPath)), elfPath };
}
