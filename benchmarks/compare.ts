// Builds a workload as C or as a game, and times it.
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { build } from "../tools/build.ts";
import { Emulator } from "../tools/emulator/emulator.ts";
import { writeHeader } from "../tools/rom/header.ts";
import { findToolchain } from "../tools/toolchain/arm-compiler.ts";

const FOLDER = path.join(import.meta.dirname, "workloads");
const BASELINE = path.join(import.meta.dirname, "baseline");

export const WORKLOADS: string[] = readdirSync(FOLDER).flatMap((file) =>
  file.endsWith(".c") ? [path.parse(file).name] : [],
);

export interface Timing {
  cycles: number;
  checksum: number;
}

async function time(romPath: string, dirty: boolean): Promise<Timing> {
  const gba = await Emulator.start(romPath, { dirty, picture: false });
  try {
    const start = await gba.runUntilLog("start");
    const stop = await gba.runUntilLog("stop");
    const { text } = await gba.runUntilLog("checksum");
    return { cycles: stop.cycle - start.cycle, checksum: Number(text.split(" ")[1]) };
  } finally {
    await gba.close();
  }
}

export function timeC(name: string, style: "plain" | "tuned", folder: string): Promise<Timing> {
  const toolchain = findToolchain();
  const run = (program: string, ...args: string[]): unknown => execFileSync(program, args, { cwd: folder });
  const gcc = (...args: string[]): unknown => run(toolchain.gcc, "-mcpu=arm7tdmi", "-O2", "-std=gnu11", ...args);
  gcc(style === "tuned" ? "-marm" : "-mthumb", "-c", path.join(FOLDER, `${name}.c`), "-o", `${style}.o`);
  const [script, start, main] = ["link.ld", "start.s", "main.c"].map((file) => path.join(BASELINE, file));
  gcc("-mthumb", "-Wl,--no-warn-rwx-segments", "-nostartfiles", "-T", script, start, main, `${style}.o`, "-o", "c.elf");
  run(toolchain.tool("objcopy"), "-O", "binary", "--pad-to", "0x08080000", "c.elf", "c.gba");
  const romPath = path.join(folder, "c.gba");
  const rom = readFileSync(romPath);
  writeHeader(rom, { title: "BASELINE", gameCode: "2CWE" });
  writeFileSync(romPath, rom);
  // The baselines' start-up code does not clear memory.
  return time(romPath, false);
}

export async function timeGame(name: string, folder: string): Promise<Timing> {
  const { romPath } = await build({ input: path.join(FOLDER, `${name}.ts`), out: path.join(folder, `${name}.gba`) });
  return time(romPath, true);
}
