import { writeFile } from "node:fs/promises";
import path from "node:path";
import type { RomSymbol } from "./rom-symbol.ts";
import { runTool } from "./run-tool.ts";

/**
 * Assembles the assets that a game names, and all that those point to, apart from its code. `labels` has the code's
 * name for each that it names. Gives the object's path from `directory`.
 */
export async function assembleAssets(
  symbols: readonly RomSymbol[],
  labels: ReadonlyMap<string, string>,
  gcc: string,
  directory: string,
): Promise<string> {
  const byName = new Map(symbols.map((symbol) => [symbol.name, symbol]));
  const used = new Set(labels.keys());
  const starts = new Map<string, number>();
  let size = 0;
  for (const name of used) {
    const { bytes, pointers } = byName.get(name)!;
    starts.set(name, size);
    size += (bytes.length + 3) & ~3;
    for (const { target } of pointers) used.add(target);
  }

  const binary = Buffer.alloc(size);
  const lines = [".section .rodata", ".balign 4", "cw_assets:", '.incbin "assets.bin"'];
  for (const [name, start] of starts) {
    const { bytes, pointers } = byName.get(name)!;
    binary.set(bytes, start);
    for (const { offset, target, addend = 0 } of pointers) {
      // The linker adds the address of the whole to what the word holds.
      binary.writeUInt32LE(starts.get(target)! + addend, start + offset);
      lines.push(`.reloc ${start + offset}, R_ARM_ABS32, cw_assets`);
    }
  }
  for (const [name, label] of labels) lines.push(`.global ${label}`, `.set ${label}, cw_assets + ${starts.get(name)}`);
  await writeFile(path.join(directory, "assets.bin"), binary);
  await writeFile(path.join(directory, "assets.s"), `.global cw_assets\n${lines.join("\n")}\n`);
  await runTool(gcc, ["-mcpu=arm7tdmi", "-c", "assets.s"], directory);
  return "assets.o";
}
