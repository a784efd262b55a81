import { once } from "node:events";
import { stripVTControlCharacters } from "node:util";
import { fail } from "../diagnostics/diagnostic.ts";
import { startProcess } from "../system/processes.ts";

export interface CartridgeOptions {
  /** The writer's serial port, and FlashGBX's name for the cartridge. It finds both by itself. */
  serialPort?: string;
  cartridgeType?: string;
  /** The cartridge holds no valid header now. */
  blank?: boolean;
  /** Lets a person answer FlashGBX's questions. Otherwise it gets no answer, and stops. */
  interactive: boolean;
  onOutput: (text: string) => void;
}

export interface FlashGbx {
  program: string;
  /** From version 5 on, its messages follow the system's language unless it is told otherwise. */
  isTranslated: boolean;
}

const WRITE_ROM = ["--cli", "--mode", "agb", "--action", "flash-rom"];

/** FlashGBX 4 exits with 0 whatever happened, so only this text means success. */
const SUCCESS = "written and verified successfully";

/** What FlashGBX prints, what that means, and the fix. The first that matches is the cause. */
const FAILURES: readonly (readonly [RegExp, string, string])[] = [
  [
    /No devices found/,
    "FlashGBX found no cartridge writer",
    "Plug in a GBxCart RW, GBFlash or Joey Jr, or name its port with --serial-port. For a flash cart with an SD card, use --sd DIR.",
  ],
  [
    /Couldn.t connect to the device/,
    "FlashGBX could not connect to the cartridge writer",
    "Close any program that uses it, and check that you may use its serial port.",
  ],
  [
    /Invalid data was detected/,
    "FlashGBX read no valid header from the cartridge",
    "Clean its contacts and put it back. If it is blank, or an earlier write was cut short, add --blank.",
  ],
  [
    /Auto-detection failed|Couldn.t find the selected flash ?cart/i,
    "FlashGBX does not know what cartridge this is",
    "Check that it is a rewritable one, and give FlashGBX's name for it with --cartridge-type.",
  ],
  [
    // Version 4 says "ROM writing complete!" even then, and prints its state.
    /verification of \w+ data failed|'verified': False/,
    "The cartridge does not hold what was written to it",
    "Clean its contacts, and try again with --blank. If that fails too, the cartridge is faulty.",
  ],
  [/smaller than 1 Ki?B/, "FlashGBX writes no ROM of less than 1 KiB", "Pad the ROM with zeros."],
  [
    /ROM writing complete/,
    "FlashGBX wrote the cartridge, but did not verify it",
    "Write it again, with verification turned on in FlashGBX's settings. It also skips that if nothing has changed.",
  ],
  [
    /seems to support ROMs that are up to[^]*(Canceled|EOFError)/,
    "The ROM is larger than the cartridge",
    "Use a larger cartridge, or shrink the largest assets.",
  ],
  [/EOFError/, "FlashGBX asked a question, and there is no terminal to answer it", "Run the command in a terminal."],
];

async function run(
  program: string,
  args: string[],
  interactive: boolean,
  onOutput?: (text: string) => void,
): Promise<{ output: string; status: number | null }> {
  // Through a pipe, Python would hold its progress back, and on Windows would fail to encode it.
  const env = { ...process.env, PYTHONUNBUFFERED: "1", PYTHONIOENCODING: "utf-8" };
  const child = startProcess(program, args, { env, stdio: [interactive ? "inherit" : "ignore", "pipe", "pipe"] });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text: string) => {
      output += text;
      onOutput?.(text);
    });
  }
  const [status] = (await once(child, "close")) as [number | null];
  return { output: stripVTControlCharacters(output), status };
}

/** Asks FlashGBX for its help, which touches no device. */
export async function findFlashGbx(): Promise<FlashGbx> {
  const setting = process.env.CARTWRIGHT_FLASHGBX;
  const program = setting || "flashgbx";
  const help = await run(program, ["--help"], false).catch(() => undefined);
  if (!help) {
    fail(
      setting
        ? `CARTWRIGHT_FLASHGBX names ${setting}, which cannot be run`
        : "FlashGBX, which writes cartridges, is not installed",
      {
        fix: "Install it with `pipx install FlashGBX`, or set CARTWRIGHT_FLASHGBX to its program.\nFor a flash cart with an SD card, use --sd DIR instead.",
      },
    );
  }
  return { program, isTranslated: help.output.includes("--language") };
}

/** Writes a ROM, given by its absolute path, to a rewritable cartridge, and has it verified. */
export async function writeCartridge(
  { program, isTranslated }: FlashGbx,
  romPath: string,
  options: CartridgeOptions,
): Promise<void> {
  const { serialPort, cartridgeType, blank, interactive, onOutput } = options;
  const args = [
    ...WRITE_ROM,
    ...(isTranslated ? ["--language", "en"] : []),
    ...(serialPort ? [`--device-port=${serialPort}`] : []),
    ...(cartridgeType ? [`--flashcart-type=${cartridgeType}`] : []),
    ...(blank ? ["--ignore-bad-header"] : []),
    romPath,
  ];
  const { output, status } = await run(program, args, interactive, onOutput);
  // It repeats the ROM's path, which might hold any words.
  const said = output.replaceAll(romPath, "");
  if (status === 0 && said.includes(SUCCESS)) return;
  const [, message, fix] = FAILURES.find(([pattern]) => pattern.test(said)) ?? [];
  fail(message ?? "FlashGBX stopped without saying that the cartridge was written and verified", {
    fix: fix ?? "Its own messages are above. The cartridge may be partly written: try again with --blank.",
  });
}
