// Chooses the floats that are likely to be whole. A wrong guess costs time, and never changes a result.
import { requireForPatch } from "../../cannot-patch.ts";
import type { Global, Local, Operand, Program, Routine, SourceFile, Statement, StatementOf } from "../../ir/ir.ts";
import type { Reachable } from "../../ir/reachable.ts";
import { nativeCallee } from "../../ir/runtime-functions.ts";
import { forEachStatement, isAccess, someStatement } from "../../ir/statements.ts";
import { shortcutOf } from "./helpers.ts";
import { Oddities } from "./oddities.ts";
import { findSeenSigns } from "./seen-signs.ts";
import { ENTRIES, floatAt } from "./static-floats.ts";

/** Where a float is kept. A routine stands for its result, and a text for a family of memory or for indirect calls. */
export type Holder = Local | Global | Routine | string;

/** As many as one ARM instruction can test. */
const NARROW_BITS = 8;
const ELEMENTS = "elements";
/** The holders that values share though they never meet. */
const POOLS = new RegExp(`^(${ELEMENTS}|${ENTRIES}|result|argument \\d+)$`);
const BOXES = /\/runtime\/value\/Float#value$/;
const ARRAY_FILES = /^~lib\/(array|staticarray|util\/(sort|string|bytes))\.ts$/;
const TABLE_FILES = /^~lib\/(map|set|util\/hash)\.ts$|^cartwright\/assembly\/language\/runtime\/tables\.ts$/;
const KEEPS_WHOLE = /^(Select|(Add|Sub|Mul|Neg|Abs|Min|Max)Float64)$/;
export const ROUNDS = /^(Floor|Ceil|Trunc|Nearest)Float64$/;

export function isHalving(statement: Statement): boolean {
  const [, by] = statement.operands;
  if (statement.kind !== "operate" || by?.kind !== "constant") return false;
  return by.value === { DivFloat64: 2, MulFloat64: 0.5 }[statement.operator];
}

function isUnsigned(value: number): boolean {
  return Number.isInteger(value) && value >= 2 ** 31 && value <= 2 ** 32;
}

/** The rest of the standard library and the SDK have floats only where they need them. */
function servesGame(file: SourceFile | undefined): boolean {
  if (!file || file.origin === "game" || ARRAY_FILES.test(file.name) || TABLE_FILES.test(file.name)) return true;
  return /^cartwright\/assembly\/language\/(library\/|runtime\/(closures|value))/.test(file.name);
}

/** Whether something may read a field or an element other than by its name. */
function readsMemoryBlindly(statement: Statement): boolean {
  const origin = statement.position?.file.origin;
  if (origin === "package") return true;
  if (isAccess(statement))
    return (
      origin === "game" &&
      statement.kind === "load" &&
      statement.access.family === undefined &&
      statement.access.bytes === 8
    );
  return statement.kind === "runtime" && (!!nativeCallee(statement) || statement.name === "resumeKeep");
}

/** Whether something may put a float's bits in a field or an element other than by its name. */
function writesMemoryBlindly(statement: Statement): boolean {
  const file = statement.position?.file;
  if (file?.origin !== "game" && !file?.name.startsWith("cartwright/assembly/save/values/")) return false;
  if (statement.kind === "store") return statement.access.family === undefined && statement.access.bytes === 8;
  return statement.kind === "runtime" && statement.name === "copyMemory" && file.origin === "game";
}

export class Holders {
  /** Whether some words may well be fractions. */
  expectsFractions = false;

  private readonly floats = new Set<Holder>();
  /** Those that may be given a fraction now and then, or a constant that 32 bits cannot hold, as the least distance so far often is at first. */
  private readonly unbounded = new Set<Holder>();
  /** Those that may be given a u32, as the state of a random generator is. */
  private readonly unsigned = new Set<Holder>();
  /** The remainders of each, which are whole if it is, and as small as their divisors. */
  private readonly remainders = new Map<Holder, Holder[]>();
  private readonly followers = new Map<Holder, Holder[]>();
  private readonly givenWhole = new Set<Holder>();
  private readonly halves = new Set<Holder>();
  private readonly indirect: ReadonlySet<Routine>;
  private readonly slots = new Map<Local, string>();
  private isMemoryPrivate: boolean;
  private readonly hasTypedFloats: boolean;
  private readonly narrowBits = new Map<Holder | undefined, number>();
  private readonly isWrittenBlindly: boolean;
  /** Unknown in a program that can be patched, since an edit could come to look at any. */
  private readonly seenSigns?: ReadonlySet<Holder>;
  private whole?: Holders;

  constructor(program: Program, reachable: Reachable) {
    const { routines, indirect, globals, objects } = reachable;
    const exported = [...(program.exports?.values() ?? [])];
    this.indirect = indirect;
    this.hasTypedFloats = program.classes.some((each) => each.kind === "class" && each.name === "Float64Array");
    this.isMemoryPrivate =
      !exported.some(({ managed }) => managed) && !routines.some(({ body }) => someStatement(body, readsMemoryBlindly));
    for (const { parameters } of indirect)
      parameters.forEach((parameter, index) => this.slots.set(parameter, `argument ${index}`));
    for (const global of globals) {
      if (exported.includes(global)) this.floats.add(global);
      else if (global.type === "f64") this.flow(global.initial, global);
    }
    for (const object of objects)
      for (const [offset, family] of object.floats ?? []) this.flow(floatAt(object, offset), this.ofFamily(family));
    for (const routine of routines) {
      const isPlain = !servesGame(routine.position?.file);
      if (isPlain && routine.result === "f64") this.floats.add(this.resultOf(routine));
      for (const parameter of routine.parameters)
        if (isPlain && parameter.type === "f64") this.floats.add(this.of(parameter));
      forEachStatement(routine.body, (statement) => {
        if (isPlain && statement.target?.type === "f64") this.floats.add(this.of(statement.target));
        this.note(statement, routine);
      });
    }
    this.spread();
    if (!program.isPatchable)
      this.seenSigns = findSeenSigns(program, reachable, this, this.hasTypedFloats ? [ELEMENTS] : []);
    this.isWrittenBlindly = routines.some(({ body }) => someStatement(body, writesMemoryBlindly));
    if (!this.isWrittenBlindly && !program.isPatch) this.chooseNarrow(reachable);
  }

  /**
   * A narrow family is one that should only ever hold integers, so that busy code need not touch its upper words. This is
   * its bit in `cw_widened`, which whatever stores anything else in it must set. It is 0 for any other holder.
   */
  narrowBitOf(holder: Holder | undefined): number {
    return (this.whole ?? this).narrowBits.get(holder) ?? 0;
  }

  /** Has a patch hold floats as the whole program does, wherever the two meet. */
  keepTo(whole: Holders, ends: ReadonlyMap<Routine, Routine>): void {
    const agrees = (this.isMemoryPrivate || !whole.isMemoryPrivate) && this.hasTypedFloats === whole.hasTypedFloats;
    requireForPatch(agrees && !(this.isWrittenBlindly && whole.narrowBits.size > 0), "floats are reached in a new way");
    this.whole = whole;
    this.isMemoryPrivate = whole.isMemoryPrivate;
    const settle = (holder: Holder, type: string | undefined): unknown =>
      type === "f64" ? this.floats.add(holder) : this.floats.delete(holder);
    for (const [routine, finished] of ends) {
      settle(routine, finished.result);
      routine.parameters.forEach((parameter, index) => settle(parameter, finished.parameters[index].type));
    }
  }

  /** Whether 0 will do in it for -0. */
  ignoresSign(variable: Local): boolean {
    return this.seenSigns?.has(this.of(variable)) === false;
  }

  mayBeUnbounded(holder: Holder | undefined): boolean {
    return holder !== undefined && (this.unbounded.has(holder) || this.unsigned.has(holder));
  }

  /** Whether it is no worse than a u32. */
  mayBeUnsigned(holder: Holder): boolean {
    return this.unsigned.has(holder) && !this.unbounded.has(holder);
  }

  isWhole(holder: Holder | undefined): boolean {
    if (holder === undefined) return false;
    const isShared = typeof holder === "string" || "initial" in holder;
    return isShared && this.whole ? this.whole.isWhole(holder) : !this.floats.has(holder);
  }

  of(local: Local): Holder {
    return this.slots.get(local) ?? local;
  }

  resultOf(routine: Routine | undefined): Holder {
    return !routine || this.indirect.has(routine) ? "result" : routine;
  }

  /** Where a call's operand goes. The first of an indirect call is the code. */
  inputOf(call: StatementOf<"call" | "callIndirect">, index: number): Holder {
    return call.kind === "call" ? this.of(call.callee.parameters[index]) : `argument ${index - 1}`;
  }

  memoryOf({ kind, access, position }: StatementOf<"load" | "store">): Holder | undefined {
    if (!this.isMemoryPrivate) return undefined;
    const { family } = access;
    if (family === undefined && TABLE_FILES.test(position?.file.name ?? "")) return ENTRIES;
    // Where the same code may serve a typed array, it stores floats. Their bits are words too.
    if (family === undefined)
      return (kind === "load" || !this.hasTypedFloats) && ARRAY_FILES.test(position?.file.name ?? "")
        ? ELEMENTS
        : undefined;
    return this.ofFamily(family);
  }

  ofFamily(family: string): Holder | undefined {
    if (!this.isMemoryPrivate) return undefined;
    return /^(Static)?Array</.test(family) ? ELEMENTS : family.includes("#") || family === ENTRIES ? family : undefined;
  }

  private spread(): void {
    const { floats, unbounded } = this;
    const mixed = this.findMixed();
    for (const holder of mixed) {
      floats.delete(holder);
      unbounded.add(holder);
    }
    this.expectsFractions = mixed.size > 0 || this.halves.size > 0;
    // Half of a size is likely to be whole, but not a speed that is halved again and again.
    for (const half of this.halves)
      (this.withFollowers(new Set(this.followers.get(half))).has(half) ? floats : unbounded).add(half);
    for (const found of [unbounded, this.unsigned]) this.withFollowers(found);
    for (const [dividend, results] of this.remainders) for (const result of results) this.follow(dividend, result);
    this.withFollowers(floats, mixed);
  }

  /** One list of fractions is no reason to take every other list for one, unless the game keeps working on those. */
  private findMixed(): Set<Holder> {
    const reached = this.withFollowers(new Set(this.floats));
    for (const [holder, followers] of this.followers)
      if (!reached.has(holder)) for (const follower of followers) this.givenWhole.add(follower);
    const isMixed = (pool: string): boolean => {
      if (!POOLS.test(pool) || !this.givenWhole.has(pool)) return BOXES.test(pool);
      const fractions = this.withFollowers(new Set([...this.floats].filter((each) => each !== pool)), new Set([pool]));
      const worked = [...this.withFollowers(new Set([pool]))].filter((each) => fractions.has(each));
      return !this.withFollowers(new Set(worked)).has(pool);
    };
    return new Set([...reached].filter((each) => typeof each === "string" && isMixed(each)));
  }

  private withFollowers(found: Set<Holder>, barred?: ReadonlySet<Holder>): Set<Holder> {
    for (const holder of found)
      for (const follower of this.followers.get(holder) ?? []) if (!barred?.has(follower)) found.add(follower);
    return found;
  }

  private chooseNarrow(reachable: Reachable): void {
    const families = new Set<Holder | undefined>();
    const excluded = new Set<Holder | undefined>([ENTRIES, this.hasTypedFloats ? ELEMENTS : undefined]);
    for (const { body } of reachable.routines) {
      forEachStatement(body, (statement) => {
        if (isAccess(statement) && statement.access.type === "f64")
          (statement.access.volatile ? excluded : families).add(this.memoryOf(statement));
      });
    }
    const whole = [...families].filter(
      (family) => this.isWhole(family) && !this.mayBeUnbounded(family) && !excluded.has(family),
    );
    if (whole.length === 0) return;
    const oddities = new Oddities(this, reachable);
    for (const family of whole)
      if (!oddities.mayBeOdd(family!)) this.narrowBits.set(family, 1 << (this.narrowBits.size % NARROW_BITS));
  }

  private note(statement: Statement, routine: Routine): void {
    const { operands, target } = statement;
    const own = target?.type === "f64" ? this.of(target) : undefined;
    if (statement.kind === "call" || statement.kind === "callIndirect") {
      const shortcut = statement.kind === "call" ? shortcutOf(statement.callee) : undefined;
      if (shortcut === "remainder" && own) this.noteRemainder(operands, own);
      if (shortcut) return;
      operands.forEach(
        (operand, index) => operand.type === "f64" && this.flow(operand, this.inputOf(statement, index)),
      );
      this.follow(this.resultOf(statement.kind === "call" ? statement.callee : undefined), own);
    } else if (statement.kind === "return") {
      if (routine.result === "f64") this.flow(operands[0], this.resultOf(routine));
    } else if (statement.kind === "setGlobal") {
      this.flow(operands[0], statement.global);
    } else if (statement.kind === "store") {
      if (statement.access.type === "f64") this.flow(operands[1], this.memoryOf(statement));
    } else if (!own) {
      return;
    } else if (statement.kind === "getGlobal") {
      this.follow(statement.global, own);
    } else if (statement.kind === "load") {
      this.follow(this.memoryOf(statement), own);
    } else if (statement.kind === "copy" || (statement.kind === "operate" && KEEPS_WHOLE.test(statement.operator))) {
      for (const operand of operands) this.flow(operand, own);
    } else if (statement.kind === "operate" && statement.operator === "ConvertUInt32ToFloat64") {
      this.unsigned.add(own);
    } else if (isHalving(statement)) {
      this.flow(operands[0], own);
      this.halves.add(own);
    } else if (
      statement.kind !== "operate" ||
      !(ROUNDS.test(statement.operator) || statement.operator.startsWith("Convert"))
    ) {
      this.floats.add(own);
    }
  }

  private noteRemainder([dividend, divisor]: Operand[], result: Holder): void {
    if (dividend.kind !== "local") this.flow(dividend, result);
    else this.remainders.set(this.of(dividend), [...(this.remainders.get(this.of(dividend)) ?? []), result]);
    if (divisor.kind !== "constant" || divisor.value !== 2 ** 31) this.flow(divisor, result);
  }

  private flow(operand: Operand, to: Holder | undefined): void {
    if (operand.type !== "f64" || to === undefined) return;
    if (operand.kind === "local") this.follow(this.of(operand), to);
    else if (isUnsigned(Number(operand.value))) this.unsigned.add(to);
    else if (!(operand.value >= -(2 ** 31) && operand.value < 2 ** 31)) this.unbounded.add(to);
    else if (!Number.isInteger(operand.value)) this.floats.add(to);
    else if (operand.value !== 0) this.givenWhole.add(to);
  }

  private follow(from: Holder | undefined, to: Holder | undefined): void {
    if (from === undefined || to === undefined) return;
    if (this.followers.has(from)) this.followers.get(from)!.push(to);
    else this.followers.set(from, [to]);
  }
}
