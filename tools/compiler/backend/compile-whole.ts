import { readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { runTool } from "../../rom/run-tool.ts";
import { C_FLAGS, RUNTIME_FOLDER } from "../../rom/runtime-library.ts";
import type { SaveChip } from "../../rom/save-chip.ts";
import { type Game, gameSource } from "./c-source.ts";
import { lower } from "./lower.ts";
import type { Placement } from "./placement.ts";
import { DATA_FLAGS, nearAddresses, staticData } from "./static-data.ts";
import { translateToC } from "./wasm2c.ts";

export interface CompileJob {
  game: Game;
  gcc: string;
  flags: readonly string[];
  directory: string;
}

export interface GameObjects {
  /** By path from the job's folder. */
  files: string[];
  /** What `-fstack-usage` wrote. */
  stackReport: string;
}

const GAME_FLAGS = [
  "-marm",
  // It unrolls short loops early enough to keep globals in registers round them. What it would copy besides is too large.
  "-O3",
  "-fno-unswitch-loops",
  "-fno-split-loops",
  "-fno-split-paths",
  "-fno-tree-vectorize",
  "-w",
  "-fstack-usage",
  // Endless recursion must overflow the stack, not turn into an endless loop.
  "-fno-optimize-sibling-calls",
  // Two routines with the same code may belong in different memories.
  "-fno-ipa-icf",
  // Unroll short loops of known length, within what IWRAM can spare.
  "-fpeel-loops",
  "--param=max-completely-peeled-insns=120",
  "--param=max-completely-peel-times=8",
  "--param=max-peel-times=0",
];

export function gameFlags(saveChip: SaveChip | "no_save_chip"): string[] {
  return [...C_FLAGS, ...GAME_FLAGS, `-DSAVE_CHIP=cw_${saveChip}`, "-I", RUNTIME_FOLDER];
}

/** Compiles a game's code as one C file, which gives the best code, and assembles its data. */
export async function compileWhole(
  { game, gcc, flags, directory }: CompileJob,
  placement: Placement,
  debug: boolean,
): Promise<GameObjects> {
  const write = (name: string, contents: string | Uint8Array): Promise<void> =>
    writeFile(path.join(directory, name), contents);

  const module = lower(game.reachable.routines, game.names, placement.routines, debug ? "plain" : "tagged");
  const functions = await translateToC(module, game.names, directory);
  const near = nearAddresses(debug ? new Set() : placement.objects);
  const data = staticData(game, placement.objects, near);
  await write("game.c", gameSource(game, module, functions, placement.routines, near));
  await write("data.s", data.assembly);
  await write("data.bin", data.binary);
  await Promise.all([
    runTool(gcc, [...flags, debug ? "-g" : "-g1", "-c", "game.c"], directory),
    runTool(gcc, [...DATA_FLAGS, "-c", "data.s"], directory),
  ]);
  return { files: ["game.o", "data.o"], stackReport: await readFile(path.join(directory, "game.su"), "utf8") };
}
