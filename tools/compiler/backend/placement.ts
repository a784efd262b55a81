import { Frequencies, HOT } from "../ir/frequency.ts";
import { drivesHardware } from "../ir/game-data.ts";
import type { Program, Routine, Statement, StaticObject } from "../ir/ir.ts";
import type { Reachable } from "../ir/reachable.ts";
import { runtimeEffects } from "../ir/runtime-functions.ts";
import { ownSize } from "../ir/statements.ts";
import { callsOf, summaryOf } from "../ir/summary.ts";
import { type Group, PointsTo } from "../passes/points-to.ts";
import { allocatesForGame } from "../passes/write-barrier.ts";
import { type RecordedWork, recordedEntries } from "./recorded-work.ts";

/** What goes in IWRAM. */
export interface Placement {
  routines: Set<Routine>;
  objects: Set<StaticObject>;
  /** Linker patterns for float routines. */
  libraries: string[];
}

interface Candidate {
  bytes: number;
  /** Estimated cycles saved: over the whole run for a guess, and in a frame for a recording. */
  saving: number;
  take(placement: Placement): void;
}

/** By what they would place. */
type Candidates = Map<Routine | Group | Library | number, Candidate>;

const BYTES_PER_INSTRUCTION = 4.4;
const ROUTINE_OVERHEAD_BYTES = 24;
const COLLECTOR_BYTES = 3780;
/** A table that is only read could stay in ROM, and a large one is seldom busy throughout. */
const LARGEST_COPIED_TABLE = 512;
const SAVED_PER_INSTRUCTION = 2;
const SAVED_PER_ACCESS = 4;
/** Not all of a slice holds busy objects. */
const SAVED_PER_HEAP_ACCESS = 3;
const SAVED_PER_FLOAT_OPERATION = 100;
/** Of the operations on words, where those may be fractions. */
const FRACTION_SHARE = 0.1;

/** A loop in a game's frame loop is all but sure to run, while most of what the guess counts in the SDK lies behind its caches. */
const FRAME_LOOP_WEIGHT = 4;

/** What a byte must be known to save in a frame to go before a guess. All of IWRAM at this rate is 1% of a frame. */
const PROVEN_SAVING = 0.1;

/** The heap competes for IWRAM in slices, each of less use than the one before. */
const HEAP_SLICES = 8;
const HEAP_SLICE_BYTES = 2240;
const HEAP_SLICE_DECAY = 0.7;
/** Most games' busy objects fit in this many slices, or in one more if the game makes them in a loop. */
const LIKELY_HEAP_SLICES = 2;
/** What the SDK's drivers use of the heap, such as a map or a table of scanlines, is made early and seldom goes past the first slice. */
const DRIVERS_LATER_SHARE = 1 / 64;
const UNLIKELY_SLICE_SHARE = 0.002;

interface Library {
  operators: RegExp;
  pattern: string;
  bytes: number;
}

const libgcc = (operators: RegExp, member: string, bytes: number): Library => ({
  operators,
  pattern: `*libgcc.a:_arm_${member}.o(.text*)`,
  bytes,
});

const LIBRARIES: readonly Library[] = [
  libgcc(/^(Add|Sub)Float32$|ToFloat32$/, "addsubsf3", 680),
  libgcc(/^(Mul|Div)Float32$/, "mul*sf3", 1200),
  libgcc(/^(Eq|Ne|Lt|Le|Gt|Ge)Float32$/, "cmpsf2", 300),
  libgcc(/Float32ToInt32$/, "fix*sfsi", 180),
  { operators: /^FloatOf$/, pattern: "*(.text.cw_FloatOf)", bytes: 180 },
  { operators: /^NumberOf$/, pattern: "*(.text.cw_NumberOf)", bytes: 150 },
  {
    operators: /^Number(Add|Sub|Mul|Half|Eq|Ne|Lt|Le|Gt|Ge|Min|Max)/,
    pattern: "*runtime.a:numbers.o(.text*)",
    bytes: 1500,
  },
  libgcc(/^(Add|Sub)Float64$|ToFloat64$|^Promote/, "addsubdf3", 1080),
  { operators: /^(Add|Sub)Float64$/, pattern: "*(.text.cw_AddFloat64)", bytes: 100 },
  libgcc(/^(Mul|Div)Float64$/, "mul*df3", 1840),
  libgcc(/^(Eq|Ne|Lt|Le|Gt|Ge)Float64$/, "cmpdf2", 340),
  libgcc(/Float64ToInt32$/, "fix*dfsi", 180),
  libgcc(/^Demote/, "truncdfsf2", 220),
  ...["Floor", "Ceil", "Trunc", "Sqrt", "Min", "Max"].flatMap((operation) =>
    [32, 64].map((width) => ({
      operators: new RegExp(`^${operation}Float${width}$`),
      pattern: `*(.text.cw_${operation}Float${width})`,
      bytes: 5 * width,
    })),
  ),
];

function add<Key>(totals: Map<Key, number>, key: Key, amount: number): void {
  totals.set(key, (totals.get(key) ?? 0) + amount);
}

/** What the larger parts of the runtime that the game calls will take. */
function runtimeBytes({ routines, allocates }: Reachable): number {
  const called = new Set(routines.flatMap(callsOf).map(runtimeEffects));
  return [...called].reduce((sum, { iwramBytes = 0 }) => sum + iwramBytes, allocates ? COLLECTOR_BYTES : 0);
}

interface Analysis {
  program: Program;
  reachable: Reachable;
  frequencies: Frequencies;
  pointsTo: PointsTo;
}

/** What is worth a place, if each routine is entered so many times and code is busy from `busyRuns` runs on. */
function findCandidates(
  { program, reachable, frequencies, pointsTo }: Analysis,
  entriesOf: (routine: Routine) => number,
  busyRuns: number,
): Candidates {
  const candidates: Candidates = new Map();
  const accessesByList = new Map<readonly Group[], number>();
  const floatOperations = new Map<Library, number>();
  const heapAccesses = { drivers: 0, others: 0 };
  let likelySlices = LIKELY_HEAP_SLICES;
  const allocates = allocatesForGame(reachable);

  const noteUse = (statement: Statement, runs: number): void => {
    if (statement.site && allocates(statement)) likelySlices = LIKELY_HEAP_SLICES + 1;
    const operator = statement.kind === "operate" ? statement.operator : "";
    if (/Float|^NumberOf$/.test(operator)) {
      for (const library of LIBRARIES) if (library.operators.test(operator)) add(floatOperations, library, runs);
    } else if (operator.startsWith("Number") && program.hasFractionalWords) {
      const onFloats = `${operator.replace(/^Number|Signless$/g, "").replace("Half", "Mul")}Float64`;
      for (const library of LIBRARIES)
        if (library.operators.test(operator) || library.operators.test(onFloats))
          add(floatOperations, library, runs * FRACTION_SHARE);
    } else if (statement.kind === "load" || statement.kind === "store" || statement.kind === "runtime") {
      const pointers = statement.kind === "runtime" ? statement.operands : [statement.operands[0]];
      const lists = pointers.map((pointer) => pointsTo.targetsOf(pointer));
      const targets = lists.reduce((sum, { length }) => sum + length, 0);
      if (targets > 0) for (const list of lists) add(accessesByList, list, runs / targets);
      if (statement.kind !== "runtime" && statement.access.family && pointers[0].kind === "local")
        heapAccesses[drivesHardware(statement.position?.file) ? "drivers" : "others"] += runs / (targets + 1) ** 2;
    }
  };

  for (const routine of reachable.routines) {
    const entries = entriesOf(routine);
    if (entries < busyRuns && !summaryOf(routine).hasLoop && routine.placement !== "iwram") continue;
    let saving = 0;
    let mostRuns = 0;
    frequencies.forEach(routine, (statement, times) => {
      const runs = times * entries;
      saving += runs * ownSize(statement) * SAVED_PER_INSTRUCTION;
      mostRuns = Math.max(mostRuns, runs);
      if (runs >= busyRuns) noteUse(statement, runs);
    });
    if (routine.placement === "rom" || (mostRuns < busyRuns && routine.placement !== "iwram")) continue;
    const bytes = summaryOf(routine).size * BYTES_PER_INSTRUCTION + ROUTINE_OVERHEAD_BYTES;
    candidates.set(routine, {
      bytes,
      saving: routine.placement ? Number.MAX_VALUE : saving,
      take: (placement) => placement.routines.add(routine),
    });
  }
  const accesses = new Map<Group, number>();
  for (const [list, count] of accessesByList) for (const group of list) add(accesses, group, count);
  for (const [group, count] of accesses) {
    const objects = group.objects.filter((object) => reachable.objects.has(object));
    const bytes = objects.reduce((sum, object) => sum + object.bytes.length, 0);
    if (bytes > 0 && (bytes <= LARGEST_COPIED_TABLE || objects.some(({ writable }) => writable)))
      candidates.set(group, {
        bytes,
        saving: count * SAVED_PER_ACCESS,
        take: (placement) => objects.forEach((object) => placement.objects.add(object)),
      });
  }
  for (const [library, count] of floatOperations) {
    candidates.set(library, {
      bytes: library.bytes,
      saving: count * SAVED_PER_FLOAT_OPERATION,
      take: (placement) => placement.libraries.push(library.pattern),
    });
  }
  if (reachable.allocates) {
    for (let slice = 0; slice < HEAP_SLICES; slice++) {
      const share =
        (1 - HEAP_SLICE_DECAY) * HEAP_SLICE_DECAY ** slice * (slice < likelySlices ? 1 : UNLIKELY_SLICE_SHARE);
      const uses = heapAccesses.others + heapAccesses.drivers * (slice === 0 ? 1 : DRIVERS_LATER_SHARE);
      const saving = uses * SAVED_PER_HEAP_ACCESS * share;
      // The heap gets whatever is left, so its share need only be kept from the others.
      candidates.set(slice, { bytes: HEAP_SLICE_BYTES, saving, take: () => undefined });
    }
  }
  return candidates;
}

const density = ({ saving, bytes }: Candidate): number => saving / bytes;

function bestFirst(candidates: Candidates): Candidates {
  return new Map([...candidates].sort(([, a], [, b]) => density(b) - density(a)));
}

/**
 * What the recording proves to be busy goes first. Then the guess has its turn, so code that the recording never
 * reached, or that is newer than it, loses its place only to a real gain.
 */
function rank(analysis: Analysis, recording: RecordedWork | undefined): Iterable<Candidate> {
  const { reachable, frequencies } = analysis;
  const guesses = findCandidates(analysis, (routine) => frequencies.ofEntry(routine), HOT);
  for (const routine of reachable.routines) {
    const guess = guesses.get(routine);
    if (guess && !routine.placement && frequencies.loopsInEachFrame(routine)) guess.saving *= FRAME_LOOP_WEIGHT;
  }
  const guessed = bestFirst(guesses);
  if (!recording) return guessed.values();
  const entries = recordedEntries(recording, reachable.routines, frequencies);
  const measured = bestFirst(findCandidates(analysis, (routine) => entries.get(routine) ?? 0, Number.MIN_VALUE));
  const proven = [...measured].filter(([, candidate]) => density(candidate) >= PROVEN_SAVING);
  // A key keeps the place in the order that it first had.
  return new Map([...proven, ...guessed]).values();
}

/** Gives the way to share `budget` bytes of IWRAM among code, data and heap, by the cycles that each byte should save. */
export function planPlacement(
  program: Program,
  reachable: Reachable,
  recording?: RecordedWork,
): (budget: number) => Placement {
  const frequencies = new Frequencies(reachable, program.start);
  const pointsTo = new PointsTo(program, reachable);
  const candidates = [...rank({ program, reachable, frequencies, pointsTo }, recording)];
  const taken = runtimeBytes(reachable);
  return (budget) => {
    const placement: Placement = { routines: new Set(), objects: new Set(), libraries: [] };
    let left = budget - taken;
    for (const candidate of candidates) {
      if (candidate.bytes > left) continue;
      left -= candidate.bytes;
      candidate.take(placement);
    }
    return placement;
  };
}
