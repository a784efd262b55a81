import path from "node:path";
import type { Location } from "../../diagnostics/diagnostic.ts";
import type { Emulator } from "../../emulator/emulator.ts";
import { FaultError } from "../../emulator/fault.ts";
import { explainFault } from "../../run/explain-fault.ts";
import type { OpenedRom } from "../../run/open-rom.ts";
import { powerOn } from "../../run/power-on.ts";
import { locateInstructions } from "../../run/source-location.ts";
import { LOG_LINES_KEPT, type Outcome, failedCheck, failure } from "../test-result.ts";
import { END_MARK, type Message, START_MARK, readMessages } from "./messages.ts";

/** Where assembly/test/runner.ts looks for the number of the test to run. */
const CHOSEN_TEST = 0x080000b6;
const FINISHED = `${START_MARK}finished ${END_MARK}`;
const FRAMES_PER_STEP = 4;

/** Boots a ROM of unit tests and runs one, counted from 1. With 0 it runs none, and the messages list them all. */
export async function runTestRom(
  rom: OpenedRom,
  number: number,
  seconds: number,
): Promise<{ outcome: Outcome; messages: Message[] }> {
  const gba = await powerOn(rom.romPath, { picture: false });
  try {
    await gba.write16(CHOSEN_TEST, number);
    const outcome = await runToEnd(gba, rom, seconds).catch((error: unknown) => {
      if (error instanceof FaultError) return explainFailure(gba, error, rom);
      throw error;
    });
    const messages = readMessages(gba.log);
    const log = messages.filter(({ kind }) => kind === "log").map(({ text }) => text);
    return { outcome: outcome.ok ? outcome : { ...outcome, log: log.slice(-LOG_LINES_KEPT) }, messages };
  } finally {
    await gba.close();
  }
}

async function runToEnd(gba: Emulator, rom: OpenedRom, seconds: number): Promise<Outcome> {
  const frames = Math.ceil(seconds * 60);
  while (gba.frame < frames) {
    const seen = gba.log.length;
    await gba.runFrames(Math.min(FRAMES_PER_STEP, frames - gba.frame));
    if (gba.log.slice(seen).some(({ text }) => text === FINISHED)) return { ok: true, diagnostics: [] };
  }
  const hasStarted = readMessages(gba.log).some(({ kind }) => kind === "started");
  const limit = `${frames} frames (${seconds} s on the console)`;
  const location = await locateBusiestLine(gba, rom);
  if (hasStarted) {
    return failure(`The test did not finish in ${limit}`, { location, fix: "If it is only slow, raise --timeout." });
  }
  return failure(`The top-level code did not finish in ${limit}`, {
    location,
    fix: "A test cannot import a file that runs the game's loop, such as main.ts. Move what it needs to another file.",
  });
}

async function locateBusiestLine(gba: Emulator, rom: OpenedRom): Promise<Location | undefined> {
  const cycles = await gba.profile(() => gba.runFrames(2));
  const busiestFirst = [...cycles.keys()].sort((first, second) => cycles.get(second)! - cycles.get(first)!);
  return locateInstructions(busiestFirst, rom);
}

async function explainFailure(gba: Emulator, { fault }: FaultError, rom: OpenedRom): Promise<Outcome> {
  const sent = new Map(readMessages(gba.log).map(({ kind, text }) => [kind, text]));
  // The outermost calls are the generated entry's, and the one to `test`.
  const trim = (callers: Location[]): Location[] =>
    callers
      .filter(({ file }) => path.dirname(file) !== path.dirname(rom.romPath))
      .slice(0, sent.has("started") ? -1 : undefined);
  const diagnostic = await explainFault(gba, fault, rom, { name: "test", trim });
  const [check, expected, actual, difference] = ["check", "expected", "actual", "difference"].map((kind) =>
    sent.get(kind),
  );
  if (check === undefined || expected === undefined || actual === undefined) {
    return { ok: false, diagnostics: [diagnostic] };
  }
  const outcome = failedCheck(check, expected, actual, diagnostic.location);
  const notes = [difference && `They first differ at ${difference}.`, diagnostic.fix];
  outcome.diagnostics[0].fix = notes.filter(Boolean).join("\n") || undefined;
  return outcome;
}
