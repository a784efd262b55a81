import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { compileRom } from "../../tools/compiler/compile.ts";
import { Emulator } from "../../tools/emulator/emulator.ts";
import type { RomSymbol } from "../../tools/rom/rom-symbol.ts";
import type { SaveChip } from "../../tools/rom/save-chip.ts";
import { findToolchain } from "../../tools/toolchain/arm-compiler.ts";
import { scratchFolders } from "./scratch.ts";

export interface ProgramOptions {
  /** Further files, by path from the program's folder. */
  files?: Record<string, string>;
  symbols?: readonly RomSymbol[];
  debug?: boolean;
  stress?: boolean;
  multiboot?: boolean;
  dev?: boolean;
  largestWhole?: number;
  saveChip?: SaveChip;
  stackKiB?: number;
}

const scratch = scratchFolders();

/** Compiles `source` as `main.ts`. */
export async function buildProgram(
  source: string,
  { files, symbols = [], debug = false, stress, multiboot, dev, largestWhole, saveChip, stackKiB }: ProgramOptions = {},
) {
  const root = scratch({ "main.ts": source, ...files });
  const compiled = await compileRom({
    entry: path.join(root, "main.ts"),
    root,
    workDirectory: path.join(root, "build"),
    toolchain: findToolchain(),
    header: { title: "TEST", gameCode: "2TST" },
    symbols,
    debug,
    stress,
    multiboot,
    dev,
    largestWhole,
    saveChip,
    stackKiB,
  });
  const romPath = path.join(root, "main.gba");
  writeFileSync(romPath, compiled.rom);
  return { ...compiled, romPath };
}

const END = "<end of program>";

/** Runs `source` to its end under the strict host, and returns what it logged. */
export async function runProgram(source: string, options: ProgramOptions & { maxFrames?: number } = {}) {
  const { romPath } = await buildProgram(`${source}\nconsole.log("${END}");`, options);
  const gba = await Emulator.start(romPath, { picture: false });
  try {
    await gba.runUntilLog(END, options.maxFrames ?? 6000);
    return gba.log.slice(0, -1).map((line) => line.text);
  } finally {
    await gba.close();
  }
}

/** Runs programs one after another in one ROM, since building is what takes the time. Gives each one's log by its name. */
export async function runPrograms(sources: Record<string, string>, options: ProgramOptions = {}) {
  const files = { ...options.files };
  for (const [name, source] of Object.entries(sources)) {
    files[`${name}.ts`] = source;
    files[`${name}-end.ts`] = `import { screen } from "cartwright"; screen.commit(); console.log("# ${name}");`;
  }
  const main = Object.keys(sources).map((name) => `import "./${name}"; import "./${name}-end";`);
  const logs: Record<string, string[]> = {};
  let lines: string[] = [];
  for (const line of await runProgram(main.join("\n"), { ...options, files, maxFrames: 60_000 })) {
    if (line.startsWith("# ")) [logs[line.slice(2)], lines] = [lines, []];
    else lines.push(line);
  }
  return logs;
}

/** The programs in a folder, by name. */
export function programsIn(folder: string) {
  const names = readdirSync(folder).filter((file) => file.endsWith(".ts"));
  return Object.fromEntries(names.map((file) => [file.slice(0, -3), readFileSync(path.join(folder, file), "utf8")]));
}
