import path from "node:path";
import type { Diagnostic, Location } from "../diagnostics/diagnostic.ts";
import type { Emulator } from "../emulator/emulator.ts";
import { type Fault, type FaultKind, describeFault } from "../emulator/fault.ts";
import { ENABLED_INTERRUPTS } from "../mgba/mgba.ts";
import { type RomSources, describeCallers, locateInstructions, locateLine } from "./source-location.ts";

/** As runtime/crash.c writes it: `at src/a.ts:3`, or in a debug build `at Hero.jump (src/a.ts:3)`. */
const CRASH_SITE = /^(?:(.*) )?at (?:([^/()]+) \((.+\.ts):(\d+)\)|(.+\.ts):(\d+))$/;
const BACKTRACE_LINES = 12;

const FIXES: Readonly<Partial<Record<FaultKind, string>>> = {
  misaligned: "A console would rotate the bytes, or round the address down. Align it, or use single bytes.",
  "video-byte-store": "A console would write the byte twice, or not at all. Write 16 or 32 bits at a time.",
  tearing: "A console would show the change partway down the screen. Make it in VBlank, or with the display off.",
  "sprite-overflow":
    "A console would leave sprites off that line. Each costs its width, or 10 and twice its width if turned or scaled.",
  "interrupt-race": "Read IME back after clearing it, as `IME.write(false)` does.",
};

export interface Subject {
  /** What was running, as in "The game crashed". */
  name: string;
  /** Which of a backtrace's lines, innermost first, are worth showing. */
  trim(callers: Location[]): Location[];
}

const GAME: Subject = { name: "game", trim: (callers) => callers };

/**
 * Turns the fault that ended a run into a diagnostic with the game's own line. It runs on to hear a crash's
 * backtrace, so take any screenshot first.
 */
export async function explainFault(
  gba: Emulator,
  fault: Fault,
  sources: RomSources,
  subject: Subject = GAME,
): Promise<Diagnostic> {
  if (fault.kind === "crash") return explainCrash(gba, fault, sources.root, subject);
  const { kind, pc, frame } = fault;
  return {
    severity: "error",
    message: `The ${subject.name} made ${/^[aeiou]/.test(kind) ? "an" : "a"} ${kind} fault in frame ${frame}: ${describeFault(fault)}`,
    // No one instruction fills a line.
    location: kind === "sprite-overflow" ? undefined : await locateInstructions([pc], sources),
    fix: FIXES[kind],
  };
}

async function explainCrash(
  gba: Emulator,
  { detail, frame }: Fault,
  root: string,
  subject: Subject,
): Promise<Diagnostic> {
  // A crash first turns every interrupt off. The text of a `console.error` may look just like one.
  const site = (await gba.read16(ENABLED_INTERRUPTS)) === 0 ? parseSite(detail, root) : undefined;
  if (!site) return { severity: "error", message: `The ${subject.name} logged an error in frame ${frame}: ${detail}` };
  const callers = (await readBacktrace(gba)).flatMap((line) => parseSite(line, root)?.location ?? []);
  return {
    severity: "error",
    message: `The ${subject.name} crashed in frame ${frame}: ${site.cause}`,
    location: site.location,
    fix: describeCallers(subject.trim(callers), root),
  };
}

async function readBacktrace(gba: Emulator): Promise<string[]> {
  const first = gba.log.length;
  // Each line stops the host, as may the end of a frame between two lines.
  for (let quietRuns = 0; quietRuns < 2 && gba.log.length < first + BACKTRACE_LINES;) {
    const heard = gba.log.length;
    await gba.runPastFault();
    quietRuns = gba.log.length > heard ? 0 : quietRuns + 1;
  }
  return gba.log.slice(first).map(({ text }) => text);
}

function parseSite(text: string, root: string): { cause: string; location: Location } | undefined {
  const match = CRASH_SITE.exec(text);
  if (!match) return undefined;
  const [, cause = "", name, file = match[5], line = match[6]] = match as (string | undefined)[];
  const location = locateLine(path.resolve(root, file), Number(line));
  // A callback's name is made up by the compiler.
  if (name && !/callback|top level/.test(name)) location.detail = name;
  return { cause, location };
}
