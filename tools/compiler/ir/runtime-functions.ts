import type { Statement } from "./ir.ts";

/** What the passes must know about a function of the C runtime. `name` is `cw_name` in runtime/. */
export interface RuntimeFunction {
  /** It may crash the game, so it needs to know the line to blame. */
  fails?: boolean;
  noReturn?: boolean;
  /** It may run the collector. */
  collects?: boolean;
  /** It waits for a frame, so the collector may mark some objects and leave the rest for later. */
  waits?: boolean;
  /** Operands that it neither writes through nor keeps. Any other pointer escapes. */
  readOnly?: readonly number[];
  /** It runs the code that an operand points to: while it waits, or at any moment from then on. */
  callback?: { operand: number; when: "waiting" | "anytime" };
  /** It stands for code that the passes cannot see, and is never compiled. */
  isUnknown?: boolean;
  /** Rough size of a call in ARM instructions, where that is not the usual. */
  size?: number;
  /** IWRAM that linking it takes, where that is enough to matter. */
  iwramBytes?: number;
  /** Stack that it takes from then on, in interrupts that come on top of the usual ones. */
  stackBytes?: number;
}

const NO_EFFECTS: RuntimeFunction = {};
const FAILURE: RuntimeFunction = { fails: true, noReturn: true, readOnly: [0, 1, 2, 3] };
const READS_FIRST: RuntimeFunction = { readOnly: [0] };
const COPY: RuntimeFunction = { readOnly: [1] };

const FUNCTIONS: Record<string, RuntimeFunction> = {
  allocate: { fails: true, collects: true, size: 12 },
  allocatePinned: { fails: true, collects: true },
  allocateOnStack: { size: 2 },
  collect: { collects: true },
  mark: READS_FIRST,
  markSlot: READS_FIRST,
  visitLinked: READS_FIRST,
  useCards: { size: 0, iwramBytes: 100 },
  touch: { readOnly: [0], size: 4 },
  touchRange: READS_FIRST,
  pin: { fails: true, collects: true },
  keepAlive: { readOnly: [0], size: 0 },
  setSite: { size: 3 },
  show: READS_FIRST,
  beginLine: { size: 2 },
  checkStack: { fails: true },
  copyMemory: COPY,
  copyWords: COPY,
  copyHalfwords: COPY,
  decompress: COPY,
  log: READS_FIRST,
  waitForVBlank: { collects: true, waits: true, callback: { operand: 0, when: "waiting" } },
  sleepUntil: { collects: true, waits: true },
  setInterruptHandler: { callback: { operand: 1, when: "anytime" } },
  startMixer: { iwramBytes: 10_500 },
  adpcmDecoder: { iwramBytes: 300 },
  setSequencer: { callback: { operand: 0, when: "anytime" } },
  openLink: { iwramBytes: 1400, stackBytes: 192 },
  resumeKeep: { fails: true },
  noteOverflowSite: { fails: true },
  countOverflow: { fails: true, readOnly: [2] },
  currentSite: { fails: true, size: 1 },
  doAnything: { isUnknown: true, collects: true, size: 0 },
  doAnythingOrFail: { isUnknown: true, collects: true, fails: true, size: 0 },
  failAt: { noReturn: true, readOnly: [0] },
  crash: FAILURE,
  failAssertion: FAILURE,
  failThrow: FAILURE,
  failCheck: FAILURE,
  failIndex: FAILURE,
  failDivision: FAILURE,
  failUnreachable: FAILURE,
  failMisaligned: FAILURE,
};

const BY_NAME = new Map(Object.entries(FUNCTIONS));

export function runtimeFunction(name: string): RuntimeFunction {
  return BY_NAME.get(name) ?? NO_EFFECTS;
}

/** The properties of the runtime function that a statement calls; none for any other statement. */
export function runtimeEffects(statement: Statement): RuntimeFunction {
  return statement.kind === "runtime" ? runtimeFunction(statement.name) : NO_EFFECTS;
}

/** Marks a call to a function that the runtime lacks, and that a game's own C or assembly must define. */
export const NATIVE_PREFIX = "native:";

export function nativeCallee(statement: Statement): string | undefined {
  const isNative = statement.kind === "runtime" && statement.name.startsWith(NATIVE_PREFIX);
  return isNative ? statement.name.slice(NATIVE_PREFIX.length) : undefined;
}
