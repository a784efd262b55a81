// Works out again the constants whose code has changed. One that comes out with objects of the same form keeps its old
// ones, with new contents. Any other is left to the console.
import { requireForPatch } from "../../cannot-patch.ts";
import {
  type Program,
  type Routine,
  type Source,
  type StaticObject,
  type Value,
  addressOf,
  sameOperand,
  zero,
} from "../../ir/ir.ts";
import { anyWordOf, dependsOn, wordsAt } from "../../ir/sources.ts";
import { callsOf } from "../../ir/summary.ts";
import { Interpreter, NeedsConsole } from "../interpreter.ts";
import { type Evaluation, type Evaluations, STEPS_PER_CONSTANT, effectsOf } from "../start-up.ts";
import type { Originals } from "./originals.ts";

/** The code that is run here has not been simplified. */
const STEPS = 3 * STEPS_PER_CONSTANT;
/** A patch makes on the heap what a whole build may leave in ROM. */
export const MOST_HEAP_BYTES = 16 << 10;

/** The earlier object for each that has just been made, if the two values have the same form. */
function pairObjects(
  before: Value,
  after: Value,
  made: ReadonlySet<StaticObject>,
  own: ReadonlySet<StaticObject>,
): Map<StaticObject, StaticObject> | undefined {
  const pairs = new Map<StaticObject, StaticObject>();
  const pair = (old: Value | undefined, next: Value): boolean => {
    if (next.kind !== "address" || !made.has(next.object)) return !!old && sameOperand(old, next);
    if (old?.kind !== "address" || old.offset !== next.offset || !own.has(old.object)) return false;
    if (!pairs.has(next.object)) pairs.set(next.object, old.object);
    return pairs.get(next.object) === old.object;
  };
  const formOf = ({ bytes, pointers, classId }: StaticObject): string => `${bytes.length} ${pointers.size} ${classId}`;
  if ((before.kind !== "constant" || after.kind !== "constant") && !pair(before, after)) return undefined;
  for (const [next, old] of pairs) {
    if (formOf(next) !== formOf(old)) return undefined;
    if (![...next.pointers].every(([offset, pointer]) => pair(old.pointers.get(offset), pointer))) return undefined;
  }
  return new Set(pairs.values()).size === pairs.size ? pairs : undefined;
}

export class ConstantUpdater {
  /** The objects whose bytes have changed. */
  readonly objects = new Set<StaticObject>();
  private hasRun = false;
  private heapBytes = 0;

  /** What it changes is added to `changed`. */
  constructor(
    private readonly program: Program,
    private readonly evaluations: Evaluations,
    private readonly originals: Originals,
    private readonly changed: Set<Source>,
  ) {}

  update(): void {
    const { changed } = this;
    for (const [topLevel, own] of this.evaluations.byTopLevel) {
      if (changed.has(topLevel) || own.some((each) => dependsOn(each, changed))) this.walk(topLevel);
      else if (this.hasRun) for (const each of own) this.noteRun(each, topLevel);
    }
  }

  private walk(topLevel: Routine): void {
    const { evaluations, changed } = this;
    const missing = new Set(evaluations.byTopLevel.get(topLevel));
    for (const statement of this.originals.lift(topLevel).body) {
      const initialiser = statement.kind === "call" && statement.callee.initialises ? statement.callee : undefined;
      const evaluation = initialiser && evaluations.get(initialiser.initialises!);
      if (evaluation) {
        missing.delete(evaluation);
        if (this.hasRun) this.noteRun(evaluation, topLevel);
        if (!evaluations.has(evaluation.constant)) continue;
        const isRewritten = callsOf(initialiser).some(
          (call) => call.kind !== "call" || !evaluation.sources.has(call.callee),
        );
        if ((isRewritten || dependsOn(evaluation, changed)) && !this.evaluate(initialiser, evaluation))
          this.giveUp(evaluation, topLevel);
      } else if (
        statement.kind === "setGlobal" ? !evaluations.has(statement.global) : !/^(copy|return)$/.test(statement.kind)
      ) {
        this.hasRun ||= changed.has(topLevel);
      }
    }
    requireForPatch(![...missing].some(({ hasEffects }) => hasEffects), "a constant that changed a variable has gone");
  }

  /** For a constant that code now runs before. */
  private noteRun(evaluation: Evaluation, topLevel: Routine): void {
    evaluation.nothingHadRun = false;
    if (evaluation.usesFirstValues) this.giveUp(evaluation, topLevel);
  }

  private giveUp({ constant, objects, hasEffects }: Evaluation, topLevel: Routine): void {
    const { evaluations, changed } = this;
    requireForPatch(!hasEffects && topLevel.isEditable, "constants share a variable");
    this.heapBytes += objects.reduce((sum, { bytes }) => sum + bytes.length, 0);
    requireForPatch(this.heapBytes <= MOST_HEAP_BYTES, "a large constant has changed");
    evaluations.delete(constant);
    evaluations.byTopLevel.set(
      topLevel,
      evaluations.byTopLevel.get(topLevel)!.filter((each) => each.constant !== constant),
    );
    Object.assign(constant, { mutable: true, initial: zero(constant.type) });
    changed.add(constant).add(topLevel);
    this.hasRun = true;
  }

  /** Says whether it could. */
  private evaluate(initialiser: Routine, evaluation: Evaluation): boolean {
    const { originals, evaluations, changed } = this;
    const { constant, objects, nothingHadRun, hasEffects } = evaluation;
    const interpreter = new Interpreter(this.program, nothingHadRun, STEPS, (callee) =>
      originals.codeOf(callee.original!),
    );
    let value: Value;
    try {
      value = interpreter.call(initialiser, [])!;
    } catch (error) {
      if (error instanceof NeedsConsole) return false;
      throw error;
    }
    const { sources, usesFirstValues, made } = interpreter;
    requireForPatch(!dependsOn(interpreter, evaluations.assigned), "constants share a variable");
    const pairs = pairObjects(constant.initial, value, made, new Set(objects));
    if (!pairs || hasEffects || effectsOf(interpreter).length > 0) return false;

    Object.assign(evaluation, { sources, usesFirstValues });
    for (const [next, old] of pairs) this.copy(next, old);
    if (value.kind === "constant" && !sameOperand(value, constant.initial)) {
      constant.initial = value;
      changed.add(constant);
    }
    return true;
  }

  private copy({ bytes, floats }: StaticObject, old: StaticObject): void {
    bytes.forEach((byte, offset) => {
      if (byte === old.bytes[offset]) return;
      for (const source of [...wordsAt(addressOf(old, offset), 1), ...anyWordOf(old)]) this.changed.add(source);
      this.objects.add(old);
    });
    old.bytes = bytes;
    for (const [offset, family] of floats ?? []) (old.floats ??= new Map()).set(offset, family);
  }
}
