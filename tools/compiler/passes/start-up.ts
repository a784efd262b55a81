import {
  type Global,
  type Program,
  type Routine,
  type Source,
  type Statement,
  type StaticObject,
  type Value,
} from "../ir/ir.ts";
import { Reachable } from "../ir/reachable.ts";
import { placeOf, rewrite } from "../ir/statements.ts";
import { summaryOf } from "../ir/summary.ts";
import { Interpreter, NeedsConsole } from "./interpreter.ts";

/** Bounds what evaluation adds to a build's time: about a second. */
export const STEPS_PER_CONSTANT = 1_500_000;
const STEPS_IN_ALL = 4_000_000;
/** An object made at build time is never freed, so few may be of the kind that a game can let go of. */
const REPLACEABLE_BYTES = 8 << 10;
/** Past this, arrays are left to the heap, which reports a lack of memory with a line number. */
const COMPUTED_BYTES = 160 << 10;

/** The standard library passes extra results in these, and never reads one that it has not just written. */
const SCRATCH_GLOBALS = /^~argumentsLength$|^~lib\/(math\/(rempio2|res128)|util\/math\/log_tail)/;

/** A file's top-level code. A function expression within it has the same name, a bar and a number. */
export function isTopLevel({ name }: Routine): boolean {
  return /^start:[^|]*$/.test(name);
}

/** How a constant was worked out. */
export interface Evaluation {
  constant: Global;
  objects: StaticObject[];
  sources: ReadonlySet<Source>;
  nothingHadRun: boolean;
  usesFirstValues: boolean;
  hasEffects: boolean;
}

export class Evaluations extends Map<Global, Evaluation> {
  /** The files' top-level code, in the order in which each ends, with the constants of each. */
  readonly byTopLevel = new Map<Routine, Evaluation[]>();
  /** The variables that have been given other first values. */
  readonly assigned = new Set<Global>();
}

export function effectsOf({ assigned }: Interpreter): [Global, Value][] {
  return [...assigned].filter(([global]) => !SCRATCH_GLOBALS.test(global.name));
}

function objectsBelow(values: readonly Value[], among: ReadonlySet<StaticObject>): StaticObject[] {
  const found = new Set<StaticObject>();
  const add = (value: Value): void => {
    if (value.kind === "address" && among.has(value.object)) found.add(value.object);
  };
  values.forEach(add);
  for (const object of found) object.pointers.forEach(add);
  return [...found];
}

class StartUp {
  readonly evaluations = new Evaluations();
  private nothingHasRun = true;
  private stepsLeft = STEPS_IN_ALL;
  private computedBytes = 0;

  constructor(private readonly program: Program) {}

  /** Goes through top-level code in the order in which it runs. */
  walk(routine: Routine): void {
    const own: Evaluation[] = [];
    routine.body = routine.body.flatMap((statement): Statement[] => {
      if (statement.kind === "setGlobal" && !statement.global.mutable) return [];
      if (statement.kind === "call" && isTopLevel(statement.callee)) {
        this.walk(statement.callee);
      } else if (
        statement.kind === "call" &&
        statement.callee.initialises &&
        this.evaluate(statement.callee, routine)
      ) {
        own.push(this.evaluations.get(statement.callee.initialises)!);
        const operands = [statement.callee.initialises.initial];
        return [{ kind: "copy", target: statement.target!, operands, ...placeOf(statement) }];
      } else if (statement.kind !== "copy" && statement.kind !== "return") {
        this.nothingHasRun = false;
      }
      return [statement];
    });
    this.evaluations.byTopLevel.set(routine, own);
  }

  private evaluate(initialiser: Routine, topLevel: Routine): boolean {
    // The SDK's constants must cost nothing however many steps the game's have taken.
    const steps = initialiser.origin === "sdk" ? STEPS_PER_CONSTANT : Math.min(this.stepsLeft, STEPS_PER_CONSTANT);
    const interpreter = new Interpreter(this.program, this.nothingHasRun, steps);
    try {
      return this.keep(initialiser.initialises!, interpreter.call(initialiser, [])!, interpreter, topLevel);
    } catch (error) {
      if (error instanceof NeedsConsole) return false;
      throw error;
    } finally {
      this.stepsLeft -= steps - interpreter.stepsLeft;
    }
  }

  private keep(constant: Global, value: Value, interpreter: Interpreter, topLevel: Routine): boolean {
    const { made, literals, sources, usesFirstValues } = interpreter;
    const effects = effectsOf(interpreter);
    if (effects.length > 0 && !this.nothingHasRun) return false;

    const objects = objectsBelow([value, ...effects.map(([, stored]) => stored)], made);
    const sizeOf = (list: StaticObject[]): number =>
      list.reduce((sum, object) => sum + (literals.has(object) ? 0 : object.bytes.length), 0);
    const lasting = value.kind === "address" ? [value.object, ...this.fixedBufferOf(value.object)] : [];
    const replaceable = constant.isFrozen ? [] : objects.filter((object) => !lasting.includes(object));
    if (sizeOf(replaceable) > REPLACEABLE_BYTES) return false;
    if (this.computedBytes + sizeOf(objects) > COMPUTED_BYTES) return false;
    this.computedBytes += sizeOf(objects);

    for (const object of objects) {
      object.name = constant.name;
      // A number that is read from a buffer of numbers is then not taken for a pointer that another buffer has.
      object.group = `${constant.name}:${object.classId}${object.pointers.size > 0 ? "" : " plain"}`;
      const count = this.program.statics.push(object);
      if (topLevel.isEditable) object.editId = count;
    }
    for (const [global, stored] of effects) {
      global.initial = stored;
      this.evaluations.assigned.add(global);
    }
    const [nothingHadRun, hasEffects] = [this.nothingHasRun, effects.length > 0];
    this.evaluations.set(constant, {
      constant,
      objects,
      sources,
      nothingHadRun,
      usesFirstValues: usesFirstValues || hasEffects,
      hasEffects,
    });
    constant.isEditable = topLevel.isEditable;
    constant.initial = value;
    constant.mutable = false;
    return true;
  }

  private fixedBufferOf(object: StaticObject): StaticObject[] {
    const layout = this.program.layouts[object.classId ?? 0];
    const [buffer] = object.pointers.values();
    return layout.kind === "fields" && layout.typedArray && buffer?.kind === "address" ? [buffer.object] : [];
  }
}

/** Runs the initialisers of `const` globals at build time, where they can be, which gives their objects fixed addresses. */
export function evaluateConstants(program: Program): Evaluations {
  const startUp = new StartUp(program);
  startUp.walk(program.start);
  return startUp.evaluations;
}

/** Makes constants of the globals that are never assigned, and forgets those that are never read, which it adds to `unread`. */
export function settleGlobals(program: Program, unread: Set<Global>): void {
  const { routines, globals } = new Reachable(program);
  const read = new Set<Global>(program.exports?.values());
  const written = new Set<Global>();
  for (const routine of routines) {
    for (const statement of summaryOf(routine).references) {
      if (statement.kind === "getGlobal") read.add(statement.global);
      if (statement.kind === "setGlobal") written.add(statement.global);
    }
  }
  for (const global of globals) global.mutable &&= written.has(global);
  // One that holds an object stays, for the game that assigns it means the object to live.
  const isPointless = (global: Global): boolean =>
    !read.has(global) && !global.managed && !program.shownGlobals?.includes(global);
  for (const global of written) if (isPointless(global)) unread.add(global);
  dropStores(routines, unread);
}

export function dropStores(routines: readonly Routine[], globals: ReadonlySet<Global>): void {
  const isDropped = (statement: Statement): boolean => statement.kind === "setGlobal" && globals.has(statement.global);
  for (const routine of routines.filter((each) => summaryOf(each).references.some(isDropped)))
    routine.body = rewrite(routine.body, (statement) => (isDropped(statement) ? [] : undefined));
}
