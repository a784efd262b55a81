import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { copyFile, mkdir, mkdtemp, readFile, readdir, realpath, rename, rm } from "node:fs/promises";
import path from "node:path";
import { packageRoot } from "../package-root.ts";
import type { Toolchain } from "../toolchain/arm-compiler.ts";
import { cacheDirectory } from "../toolchain/machine.ts";
import { runTool } from "./run-tool.ts";

export const RUNTIME_FOLDER: string = path.join(packageRoot, "runtime");

/** For all C in a ROM. It needs no C library, so every ARM GCC gives the same program. */
export const C_FLAGS: readonly string[] = [
  "-mcpu=arm7tdmi",
  "-std=gnu11",
  "-O2",
  "-ffreestanding",
  "-ffunction-sections",
  "-fno-tree-loop-distribute-patterns",
  "-fno-delete-null-pointer-checks",
  "-ffp-contract=off",
  // The assembler may be unable to open a file in the user's temporary folder.
  "-pipe",
];

/** Compiles runtime/, once for each compiler and version of it, and returns the path of the archive. */
export async function runtimeLibrary(toolchain: Toolchain, stress: boolean): Promise<string> {
  const flags = [
    ...C_FLAGS,
    "-mthumb",
    "-g1",
    "-fdata-sections",
    "-fno-strict-aliasing",
    `-DCW_STRESS=${Number(stress)}`,
  ];
  const names = (await readdir(RUNTIME_FOLDER)).sort();
  const files = names.map((name) => path.join(RUNTIME_FOLDER, name));
  const hash = createHash("sha256").update(JSON.stringify([toolchain.gcc, toolchain.version, flags, files]));
  for (const file of files) hash.update(await readFile(file));
  const folder = path.join(cacheDirectory(), "runtime");
  const archive = path.join(folder, `${hash.digest("hex").slice(0, 24)}.a`);
  if (existsSync(archive)) return archive;

  await mkdir(folder, { recursive: true });
  const scratch = await mkdtemp(path.join(folder, "building-"));
  try {
    for (const name of names) await copyFile(path.join(RUNTIME_FOLDER, name), path.join(scratch, name));
    const sources = names.filter((name) => /\.[cs]$/.test(name));
    // A debugger is to find the originals.
    const origin = `-fdebug-prefix-map=${await realpath(scratch)}=${RUNTIME_FOLDER}`;
    await runTool(toolchain.gcc, [...flags, origin, "-c", ...sources], scratch);
    const objects = sources.map((file) => `${path.parse(file).name}.o`);
    await runTool(toolchain.tool("ar"), ["rcs", "runtime.a", ...objects], scratch);
    await rename(path.join(scratch, "runtime.a"), archive);
  } finally {
    await rm(scratch, { recursive: true });
  }
  return archive;
}
