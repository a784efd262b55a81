import { fail } from "../diagnostics/diagnostic.ts";
import { printable } from "../diagnostics/render.ts";
import type { LogLine } from "../emulator/emulator.ts";
import { listRuns } from "../profile/profile.ts";
import type { HeadlessResult } from "../run/headless.ts";
import type { OpenedRom } from "../run/open-rom.ts";
import { type Arguments, type Command, GAME_OR_ROM_OPERAND, JSON_OPTION, firstGiven } from "./command.ts";
import { describeEmulator } from "./emulator-note.ts";
import { readOutputOption } from "./options.ts";
import { PLAYTHROUGH_OPTIONS, readPlaythrough } from "./playthrough-options.ts";
import {
  formatCount,
  formatPath,
  formatPathArgument,
  formatSize,
  printDiagnostics,
  printJson,
  withProgress,
} from "./terminal.ts";

const OUTPUTS = [
  ["screenshot", ".png"],
  ["gif", ".gif"],
  ["wav", ".wav"],
] as const;
const HEADLESS_ONLY = ["frames", "input", "save", "screenshot", "gif", "wav", "json"];

export const runCommand: Command = {
  name: "run",
  operand: GAME_OR_ROM_OPERAND,
  summary: "Build a game and play it in mGBA, or run it with no window",
  details: [
    "The game's log is printed. With --headless, a crash, or anything that would go wrong on a console, is an error.",
    "A script holds buttons for a number of frames, or waits for a log line:",
    "",
    '  cartwright run --headless --input "until ready, 60 Right+A, 30" --gif jump.gif',
  ].join("\n"),
  options: {
    debug: { description: "Make a debug build, whose crashes have backtraces" },
    gdb: { description: "As --debug, and have mGBA wait for GDB on port 2345" },
    headless: { description: "Open no window, and run as fast as possible. The options below need it" },
    ...PLAYTHROUGH_OPTIONS,
    save: { description: "Start from this save, which is only read", value: "FILE.sav" },
    screenshot: { description: "Write the last frame", value: "FILE.png" },
    gif: { description: "Record the picture", value: "FILE.gif" },
    wav: { description: "Record the sound", value: "FILE.wav" },
    json: JSON_OPTION,
  },
  run: (args) => (args.switches.has("headless") ? runWithoutWindow(args) : runInWindow(args)),
};

async function buildRom({ operands: [input = "."], switches }: Arguments): Promise<OpenedRom> {
  const { openRom } = await import("../run/open-rom.ts");
  const debug = switches.has("debug") || switches.has("gdb");
  const rom = await withProgress("Building", (onProgress) => openRom(input, { debug, onProgress }));
  printDiagnostics(rom.diagnostics);
  return rom;
}

async function runInWindow(args: Arguments): Promise<number> {
  const misplaced = firstGiven(args, HEADLESS_ONLY);
  if (misplaced) fail(`--${misplaced} is for a run with no window`, { fix: "Add --headless." });
  const { playOnDesktop, requireDesktopMgba } = await import("../run/desktop.ts");
  const { GDB_PORT } = await import("../run/gdb-stub.ts");
  const mgba = requireDesktopMgba();
  const { romPath, elfPath } = await buildRom(args);
  const gdb = args.switches.has("gdb");
  const onStart = (): void => {
    console.log(`Playing ${formatPath(romPath)} in ${formatPath(mgba.program)}`);
    if (!gdb) return;
    const symbols = elfPath === undefined ? "" : ` ${formatPathArgument(elfPath)}`;
    console.log(`Waiting for a debugger on port ${GDB_PORT}, from this computer only. Attach with gdb-multiarch, or:`);
    console.log(`  arm-none-eabi-gdb${symbols} -ex "target remote 127.0.0.1:${GDB_PORT}"`);
  };
  await playOnDesktop(mgba, romPath, { gdb, onStart });
  return 0;
}

async function runWithoutWindow(args: Arguments): Promise<number> {
  const { values, switches } = args;
  if (switches.has("gdb")) fail("--gdb needs mGBA's window", { fix: "Leave out --headless." });
  const { checkRecordingLength, runHeadless } = await import("../run/headless.ts");
  const { checkSaveFile } = await import("../run/power-on.ts");
  const { replaceFile } = await import("../system/replace-file.ts");
  const outputs = OUTPUTS.flatMap(([kind, extension]) => {
    const file = readOutputOption(values, kind, extension);
    return file === undefined ? [] : [{ kind, file }];
  });
  const saveFile = values.get("save");
  if (saveFile !== undefined) checkSaveFile(saveFile);
  const options = {
    ...readPlaythrough(values),
    saveFile,
    ...Object.fromEntries(outputs.map(({ kind }) => [kind, true])),
  };
  checkRecordingLength(options);

  const json = switches.has("json");
  const rom = await buildRom(args);
  const emulator = await (await import("../emulator/choose-host.ts")).chooseHost();
  if (!json) console.error(describeEmulator(emulator));
  const { files, ...result } = await withProgress("Running", (onStep, status) => {
    const onProgress = (frames: number, lines: LogLine[]): void => {
      if (!json && lines.length > 0) {
        status.clear();
        console.log(lines.map(formatLogLine).join("\n"));
      }
      onStep(`Running: ${Math.floor(frames / 60)} s of play`);
    };
    return runHeadless(rom, { ...options, onProgress });
  });
  const ok = result.diagnostics.length === 0;
  printDiagnostics(result.diagnostics);
  for (const { kind, file } of outputs) {
    replaceFile(file, files[kind]!);
    if (!json) console.error(`Wrote ${formatPath(file)} (${formatSize(files[kind]!.length)})`);
  }
  const paths = Object.fromEntries(outputs.map(({ kind, file }) => [`${kind}Path`, file]));
  if (json) printJson({ ok, emulator, ...paths, ...result, diagnostics: [...rom.diagnostics, ...result.diagnostics] });
  else if (ok) console.error(summarise(result));
  return ok ? 0 : 1;
}

function formatLogLine({ level, text }: LogLine): string {
  return (level === "info" ? "" : `${level}: `) + printable(text);
}

function summarise({ frames, missedFrames: missed }: Pick<HeadlessResult, "frames" | "missedFrames">): string {
  const ran = `Ran ${formatCount(frames, "frame")}`;
  if (missed.length === frames) return `${ran}; the game did not wait for any of them`;
  const late = missed.length > 0 ? `${missed.length} (${listRuns(missed, 8)})` : "none";
  return `${ran}; after starting up, the game missed ${late}`;
}
