import type { RecordedWork } from "../compiler/backend/recorded-work.ts";
import type { MappedRoutine } from "../compiler/backend/program-map.ts";
import { type Diagnostic, DiagnosticError } from "../diagnostics/diagnostic.ts";
import type { Charge } from "../emulator/call-paths.ts";
import type { Emulator } from "../emulator/emulator.ts";
import { FaultError } from "../emulator/fault.ts";
import { countStartUpFrames } from "../emulator/timing.ts";
import { overflowIn } from "../mgba/overflow.ts";
import { explainFault } from "../run/explain-fault.ts";
import { type Playthrough, playThrough } from "../run/playthrough.ts";
import { powerOn } from "../run/power-on.ts";
import type { Toolchain } from "../toolchain/arm-compiler.ts";
import { CallTree } from "./call-tree.ts";
import { CodeMap } from "./code-map.ts";
import type { Profile } from "./profile.ts";

/** Ten minutes of play, whose report a browser still opens with ease. */
export const MAX_PROFILED_FRAMES = 36_000;
const FRAMES_PER_PROGRESS = 60;
const LOG_LINES_KEPT = 5000;

export interface Play extends Playthrough {
  onFrames?: (count: number) => void;
}

export interface Measurement {
  profile: Profile;
  work: RecordedWork;
  /** What ended the run early: a crash, or a log line that the script waited for in vain. */
  errors: readonly Diagnostic[];
}

/** The instructions run at one place. Lists of them are indexed by its id, and so have holes. */
interface Tally {
  address: number;
  instructions: number;
}

/** Two digits are all that placement needs, and keep a small change in a game from changing every line of the file. */
function meanWork(codeMap: CodeMap, tallies: readonly Tally[], frames: number): RecordedWork {
  const totals = new Map<MappedRoutine | undefined, number>();
  for (const { address, instructions } of Object.values(tallies)) {
    const { routine } = codeMap.at(address);
    totals.set(routine, (totals.get(routine) ?? 0) + instructions);
  }
  const work = new Map<string, Map<string, number[]>>();
  const mean = (routine: MappedRoutine): number =>
    Math.round(Number(((totals.get(routine) ?? 0) / frames).toPrecision(2)));
  for (const routine of codeMap.routines.values()) {
    const [file, name] = routine.recordedAs;
    const functions = work.get(file) ?? new Map<string, number[]>();
    work.set(file, functions.set(name, [...(functions.get(name) ?? []), mean(routine)]));
  }
  for (const [file, functions] of work) {
    for (const [name, counts] of functions) if (!counts.some(Boolean)) functions.delete(name);
    if (functions.size === 0) work.delete(file);
  }
  return work;
}

/** runtime/overflow.c keeps its counts in the order of its warnings. */
async function countOverflows(gba: Emulator, codeMap: CodeMap): Promise<Profile["overflows"]> {
  const address = codeMap.addressOf("cw_overflow_counts");
  // A game that restarts warns again, and counts from there.
  const kindOf = ({ text }: { text: string }): string => text.split(":")[0];
  const lines = gba.log.filter(overflowIn);
  const repeat = lines.findLastIndex((line, index) =>
    lines.slice(index + 1).some((later) => kindOf(later) === kindOf(line)),
  );
  const overflows: Profile["overflows"] = [];
  for (const { text, frame } of address === undefined ? [] : lines.slice(repeat + 1)) {
    overflows.push({ warning: text, firstFrame: frame, pictures: await gba.read32(address! + 4 * overflows.length) });
  }
  return overflows;
}

/** Plays a build from power-on, and accounts for every busy cycle. */
export async function measure(
  { romPath, elfPath, root }: { romPath: string; elfPath: string; root: string },
  toolchain: Toolchain,
  options: Play,
): Promise<Measurement> {
  const codeMap = await CodeMap.read(elfPath, toolchain);
  const tree = new CallTree(codeMap);
  const spent: number[][] = [];
  const atStartUp: Tally[] = [];
  const inPlay: Tally[] = [];
  let hasWaited = false;
  let errors: readonly Diagnostic[] = [];

  // These would spoil the picture or a value on a console, which is `run`'s business, but they leave timing alone.
  const allow = ["tearing", "misaligned", "video-byte-store"] as const;
  const gba = await powerOn(romPath, { host: "strict", picture: false, allow });
  const onCharges = (charges: Charge[]): void => {
    spent.push(tree.add(charges));
    hasWaited ||= gba.frames.at(-1)?.missed === false;
    const tallies = hasWaited ? inPlay : atStartUp;
    for (const { place, instructions } of charges) {
      (tallies[place.id] ??= { address: place.address, instructions: 0 }).instructions += instructions;
    }
  };
  const advance = async (most: number): Promise<void> => {
    await gba.runFrames(Math.min(most, FRAMES_PER_PROGRESS));
    options.onFrames?.(gba.frame);
  };
  let frames: Profile["frames"];
  let overflows: Profile["overflows"];
  try {
    const ending = await gba
      .profileCalls(() => playThrough(gba, options, advance, MAX_PROFILED_FRAMES), onCharges)
      .catch((error: unknown) => {
        if (error instanceof FaultError || error instanceof DiagnosticError) return error;
        throw error;
      });
    // Explaining a crash runs further frames.
    frames = gba.frames.map((timing, index) => ({ ...timing, spent: spent[index] }));
    overflows = await countOverflows(gba, codeMap);
    if (ending instanceof FaultError) errors = [await explainFault(gba, ending.fault, { elfPath, root })];
    else if (ending) errors = ending.diagnostics;
  } finally {
    await gba.close();
  }

  const afterFirstWait = countStartUpFrames(frames);
  const startUpFrames = afterFirstWait < frames.length ? afterFirstWait : 0;
  const log = gba.log.slice(0, LOG_LINES_KEPT).map(({ frame, text }) => ({ frame, text }));
  return {
    profile: { functions: tree.functions, nodes: tree.nodes, frames, startUpFrames, log, overflows },
    work: meanWork(codeMap, startUpFrames > 0 ? inPlay : atStartUp, frames.length - startUpFrames),
    errors,
  };
}
