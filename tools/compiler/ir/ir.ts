// The form in which Cartwright lowers a WASM module: WASM's structured control flow around three-address statements,
// with what the binary format forgets (source positions, what each access touches, which numbers are addresses).

import type { ShownType, Variable } from "../debug/variable.ts";

export type ValueType = "i32" | "i64" | "f32" | "f64";

/** Who wrote a file. Crashes are blamed on the innermost `game` position. */
export type Origin = "game" | "package" | "sdk" | "standard";

export interface SourceFile {
  /** Where it is on disk, for debuggers. */
  path: string;
  /** What messages call it: the same wherever the project lies. */
  name: string;
  origin: Origin;
}

export interface Position {
  file: SourceFile;
  line: number;
  /** The functions that were inlined on the way from the routine to this line, outermost first. */
  inlined?: readonly SourceFunction[];
}

/** A function as its author wrote it, whatever has become of its code. */
export type SourceFunction = Pick<Routine, "name" | "position">;

export interface Local {
  kind: "local";
  type: ValueType;
  variable?: Variable;
}

/** An i32 is held signed, and an i64 as a signed bigint. */
export interface Constant {
  kind: "constant";
  type: ValueType;
  value: number | bigint;
}

export interface Address {
  kind: "address";
  type: "i32";
  object: StaticObject;
  offset: number;
}

/** A function value's `index`, which on the console is the address of its code. */
export interface CodeAddress {
  kind: "code";
  type: "i32";
  routine: Routine;
}

export type Pointer = Address | CodeAddress;
export type Value = Constant | Pointer;
export type Operand = Local | Value;

/** Data whose address is known at link time. */
export interface StaticObject {
  name: string;
  bytes: Uint8Array;
  pointers: Map<number, Pointer>;
  /** The family of each `f64` that it is known to hold, by offset. */
  floats?: Map<number, string>;
  /** Whether the game may write to it. If not, it stays in ROM and loads from it are folded. */
  writable: boolean;
  /** The access families that are stored to, when all stores are known. */
  writtenFamilies?: Set<string>;
  /** Set when `bytes` begins with an object header. */
  classId?: number;
  /** Objects of a group are alike enough to be analysed as one. */
  group?: string;
  /** Tells apart the objects whose contents an edit can change, in a program that can be patched. */
  editId?: number;
}

export interface Global {
  name: string;
  type: ValueType;
  initial: Value;
  mutable: boolean;
  /** Holds a collected object, so it is a root. */
  managed: boolean;
  /** The objects that it holds are never replaced. */
  isFrozen?: boolean;
  /** Shared with an interrupt handler. */
  volatile?: boolean;
  variable?: Variable;
  /** A constant whose value an edit can change, in a program that can be patched. */
  isEditable?: boolean;
}

export interface Access {
  type: ValueType;
  bytes: number;
  signed: boolean;
  /** Accesses of different families never touch the same bytes. One with no family may touch any. */
  family?: string;
  /** The ARM7 silently misreads a misaligned address, so an `unknown` one is tested first. */
  alignment: "natural" | "unknown" | "promised";
  volatile?: boolean;
  /** Known never to be a reference to a collected object. */
  plain?: boolean;
}

export interface Label {
  kind: "label";
  /** Its block is a `try`: what is thrown within it leaves it. */
  catches?: boolean;
  /** Its loop is a coroutine's, and makes about one trip for each call. */
  pauses?: boolean;
}

interface Common {
  operands: Operand[];
  target?: Local;
  position?: Position;
  /** The game's line on whose behalf this runs. Library code has none until it is inlined into the game. */
  site?: Position;
}

export type Statement = Common &
  (
    | { kind: "copy"; target: Local }
    /** `operator` is Binaryen's name for a unary or binary operation, or `Select`. */
    | { kind: "operate"; target: Local; operator: string }
    | { kind: "load"; target: Local; offset: number; access: Access }
    /** The operands are the address and the value. */
    | { kind: "store"; offset: number; access: Access }
    | { kind: "getGlobal"; target: Local; global: Global }
    | { kind: "setGlobal"; global: Global }
    | { kind: "call"; callee: Routine }
    /** The first operand is the code's address. */
    | { kind: "callIndirect" }
    /** A call to the C runtime; see runtime-functions.ts. */
    | { kind: "runtime"; name: string; variable?: Variable }
    | { kind: "if"; whenTrue: Statement[]; whenFalse: Statement[] }
    /** A branch to a block's label leaves it; a branch to a loop's label repeats it. */
    | { kind: "block"; label: Label; body: Statement[] }
    | { kind: "loop"; label: Label; body: Statement[] }
    | { kind: "branch"; label: Label }
    | { kind: "return" }
  );

export type StatementOf<Kind extends Statement["kind"]> = Extract<Statement, { kind: Kind }>;

/** What is known of one body. `summaryOf` gives it. */
export interface Summary {
  readonly body: readonly Statement[];
  /** Roughly, in ARM instructions. */
  readonly size: number;
  readonly hasLoop: boolean;
  readonly hasFloat: boolean;
  /** Direct, indirect and to the runtime, in order. */
  readonly calls: readonly Statement[];
  /** The calls, and whatever else names a global or may have an address for an operand, in order. */
  readonly references: readonly Statement[];
  isSimplified: boolean;
  /** Kept if the routine never waits, since its loops then depend on nothing else. */
  workload: Workload | undefined;
}

/** What one call of a routine is guessed to do, before the costs of its own calls are known. */
export interface Workload {
  /** Instructions, other than those that make calls. */
  work: number;
  /** `isSure` says that every trip of the nearest loop, or else every call, gets this far. */
  calls: [call: Statement, times: number, isSure: boolean][];
  loops: { loop: StatementOf<"loop">; times: number }[];
}

export interface Routine {
  name: string;
  parameters: Local[];
  result?: ValueType;
  /** Replaced whenever a statement is added, removed or moved at any depth, which outdates the summary. */
  body: readonly Statement[];
  summary?: Summary;
  hasRareName?: boolean;
  position?: Position;
  origin: Origin;
  /** The author's choice of where the code runs from. */
  placement?: "iwram" | "rom";
  /** The SDK says, by `@usual`, that a call to it is no cache miss, though it is costly and behind a condition. */
  isUsual?: boolean;
  /** Holds a field access or an indexer, or has the SDK's `@inline` tag, and so is always inlined. */
  accessor?: boolean;
  /** Set on a routine that returns the first value of a `const` global. */
  initialises?: Global;
  /** The constants that have taken the place of parameters, by the index that each had at first. */
  bound?: readonly (Operand | undefined)[];

  // The rest is for a program that can be patched.
  /** The routine that the lifter made for its function, which may be itself. A part that is moved out has none. */
  original?: Routine;
  /** On an original: its result before any pass changed that. */
  liftedResult?: ValueType;
  /** On an original: the translator wrote it, so an edit can change it. */
  isEditable?: boolean;
  /** The originals whose code it has, and the constants that have been folded into it. */
  sources?: Set<Source>;
  /** It is no part of the patch that is being made. */
  isFinished?: boolean;
}

/** A text stands for words of an object. */
export type Source = Routine | Global | string;

/** Where a class's objects hold references, for the collector. */
export type Layout = { isTemporary?: boolean } &
  /** A typed array keeps its first buffer for life. */
  (
    | { kind: "fields"; offsets: number[]; typedArray?: boolean }
    | { kind: "array" }
    | { kind: "staticArray" }
    | { kind: "visitor"; routine: Routine }
  );

export interface Program {
  start: Routine;
  /** Whether an indirect call passes the function value last. Only a closure's code takes it. */
  hasClosures: boolean;
  /** The game may work with floats so small that their high word is zero, as only an integer's may be in runtime/numbers.h. */
  hasTinyFloats: boolean;
  /** The slow ways of runtime/numbers.h may be busy. */
  hasFractionalWords?: boolean;
  /** By class id. */
  layouts: Layout[];
  /** Strings, function values and library tables. */
  constants: StaticObject;
  constantsAddress: number;
  /** What `memory.data` reserves. */
  scratch: StaticObject;
  scratchAddress: number;
  /** The objects that were made at build time. */
  statics: StaticObject[];
  /** In a debug build, the globals that a debugger shows. */
  shownGlobals?: Global[];
  /** The entry file's exported variables, by name. A play test may read them, so they always hold their values. */
  exports?: ReadonlyMap<string, Global>;
  /** By class id. */
  classes: ShownType[];
  isPatchable?: boolean;
  /** It is only the new part of a program, and ends at the routines that are finished. */
  isPatch?: boolean;
  /** Stands for the unknown routines that a call through a pointer may reach. */
  stranger?: Routine;
}

/** A collected object follows its class id and its size. */
export const HEADER_BYTES = 8;
export const HEADER_FAMILY = "header";

export function local(type: ValueType, variable?: Variable): Local {
  return { kind: "local", type, variable };
}

export function integer(value: number): Constant {
  return { kind: "constant", type: "i32", value: value | 0 };
}

export function zero(type: ValueType): Constant {
  return { kind: "constant", type, value: type === "i64" ? 0n : 0 };
}

export function addressOf(object: StaticObject, offset: number): Address {
  return { kind: "address", type: "i32", object, offset };
}

/** The operand's value, if it is an i32 constant. */
export function integerValue(operand: Operand): number | undefined {
  return operand.kind === "constant" && operand.type === "i32" ? Number(operand.value) : undefined;
}

export function sameOperand(a: Operand, b: Operand): boolean {
  if (a.kind === "constant" && b.kind === "constant") return a.type === b.type && Object.is(a.value, b.value);
  if (a.kind === "address" && b.kind === "address") return a.object === b.object && a.offset === b.offset;
  if (a.kind === "code" && b.kind === "code") return a.routine === b.routine;
  return a === b;
}
