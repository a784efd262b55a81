// Makes the routines of a patch. Each is built from the top down: it inlines what its forerunner did, calls the finished
// routines that will serve, and has copies made of the rest.
import { type Operand, type Program, type Routine, type Source, type StatementOf, sameOperand } from "../../ir/ir.ts";
import { callsOf, summaryOf } from "../../ir/summary.ts";
import { CALLER_LIMIT, WARM_LIMIT, inlineWhere } from "../inline.ts";
import { replaceScalars } from "../scalar-replace.ts";
import { simplify } from "../simplify.ts";
import { bind, copyOf, isFunctionValue } from "../specialise.ts";
import type { Originals } from "./originals.ts";
import { standIn } from "./strangers.ts";

type Call = StatementOf<"call">;
type Known = readonly (Operand | undefined)[];

/** Deeper than any chain of inlined calls, so that only a recursion gets this far. */
const MOST_ROUNDS = 24;
const MOST_COPIES = 4;

function serves({ bound = [] }: Routine, operands: Known): boolean {
  return bound.every((value, index) => !value || (!!operands[index] && sameOperand(value, operands[index])));
}

function boundCount({ bound = [] }: Routine): number {
  return bound.filter(Boolean).length;
}

export interface Finished {
  /** The routines that have been compiled from an original. */
  versionsOf(original: Routine): readonly Routine[];
  waiting: ReadonlySet<Routine>;
}

export class Gatherer {
  /** The finished routine that each stand-in is for. */
  readonly standIns = new Map<Routine, Routine>();
  private readonly standInsFor = new Map<Routine, Routine>();
  private readonly copies = new Map<Routine, Routine[]>();

  constructor(
    private readonly program: Program,
    private readonly originals: Originals,
    private readonly finished: Finished,
  ) {}

  /** A routine that can take the place of a finished one. */
  replacementFor(old: Routine): Routine {
    const routine = this.start(old.original!, old.bound ?? []);
    this.complete(routine, old);
    return routine;
  }

  /** A new routine for these constant arguments. */
  copy(original: Routine, known: Known): Routine {
    const routine = this.start(original, known);
    this.copies.set(original, [...(this.copies.get(original) ?? []), routine]);
    this.complete(routine, this.finished.versionsOf(original)[0] ?? original);
    return routine;
  }

  private start(original: Routine, known: Known): Routine {
    const routine = copyOf(this.originals.codeOf(original));
    bind(this.program, routine, known, []);
    return routine;
  }

  private complete(routine: Routine, forerunner: Routine): void {
    const { program } = this;
    const inlined = new Set<Source>(forerunner.sources);
    // A routine may have been inlined only where it was hot.
    for (const call of callsOf(forerunner)) if (call.kind === "call") inlined.delete(call.callee.original!);
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const { body } = routine;
      const hasRoom = summaryOf(routine).size < 2 * CALLER_LIMIT;
      inlineWhere(program, routine, (call) => {
        const original = call.callee.original!;
        if (original === routine.original) return false;
        if (!original.accessor && !(hasRoom && (inlined.has(original) || this.isSmall(original)))) return false;
        call.callee = this.originals.codeOf(original);
        return true;
      });
      if (routine.body !== body) continue;
      if (!replaceScalars(program, routine)) break;
      simplify(program, routine);
    }
    for (const call of callsOf(routine)) if (call.kind === "call") this.resolve(call);
  }

  /** Going by what the passes left of it, if they ever saw it. */
  private isSmall(original: Routine): boolean {
    return summaryOf(original.body.length > 0 ? original : this.originals.codeOf(original)).size <= WARM_LIMIT;
  }

  private resolve(call: Call): void {
    const original = call.callee.original!;
    const best = (routines: readonly Routine[]): Routine | undefined =>
      routines.filter((each) => serves(each, call.operands)).toSorted((a, b) => boundCount(b) - boundCount(a))[0];
    const finished = best(this.finished.versionsOf(original));
    const copies = this.copies.get(original) ?? [];
    const known = copies.length < MOST_COPIES ? this.worthBinding(call) : [];
    const callee = finished ?? best(copies) ?? this.copy(original, known);
    call.operands = call.operands.filter((_, index) => !callee.bound?.[index]);
    call.callee = finished ? this.standInFor(finished, call) : callee;
  }

  /** The finished routines that a copy calls may need such arguments to be constant too. */
  private worthBinding({ callee, operands }: Call): Known {
    const earlier = callee.original!.bound ?? [];
    return operands.map((operand, index) => {
      const isObject = operand.kind === "address" && operand.object.classId !== undefined;
      const wasBound = !!earlier[index] && sameOperand(earlier[index], operand);
      return isObject || wasBound || isFunctionValue(this.program, operand) ? operand : undefined;
    });
  }

  private standInFor(finished: Routine, { operands, callee }: Call): Routine {
    let routine = this.standInsFor.get(finished);
    if (!routine) {
      const types = operands.map(({ type }) => type);
      routine = standIn(finished, types, callee.original!.liftedResult, this.finished.waiting.has(finished));
      this.standInsFor.set(finished, routine);
      this.standIns.set(routine, finished);
    }
    return routine;
  }
}
