import { accessSync, constants, readFileSync, statSync } from "node:fs";
import { isMultiboot } from "../cartridge/boot.ts";
import { fail } from "../diagnostics/diagnostic.ts";
import { chooseHost } from "../emulator/choose-host.ts";
import { Emulator, type EmulatorOptions } from "../emulator/emulator.ts";
import { FaultError } from "../emulator/fault.ts";
import { LARGEST_ROM } from "../rom/header.ts";

/** The largest chip, a 128 KiB flash. mGBA adds the state of a clock to the end of its file. */
export const LARGEST_SAVE = 128 * 1024 + 16;

export function checkSaveFile(file: string): void {
  const stats = statSync(file, { throwIfNoEntry: false });
  const fix = "Name a .sav file, such as the one that mGBA writes beside a ROM.";
  if (!stats?.isFile()) fail(`The save ${file} ${stats ? "is not a file" : "does not exist"}`, { fix });
  if (stats.size > LARGEST_SAVE) fail(`The save ${file} has ${stats.size} bytes, and a chip holds 128 KiB`, { fix });
  accessSync(file, constants.R_OK);
}

/** `Emulator.start`, for a user's ROM, which may be a multiboot image, or no ROM at all. */
export async function powerOn(romPath: string, options: EmulatorOptions): Promise<Emulator> {
  const isImage = statSync(romPath).size <= LARGEST_ROM && isMultiboot(readFileSync(romPath));
  const host = options.host ?? (await chooseHost());
  try {
    return await Emulator.start(romPath, { ...options, host, multiboot: isImage ? "cable" : undefined });
  } catch (error) {
    if (!(error instanceof FaultError)) throw error;
    return fail(`The ROM would not boot: ${error.fault.detail}`, {
      location: { file: romPath },
      fix: "`cartwright check` lists all that is wrong with it.",
    });
  }
}
