import { requireForPatch } from "../../cannot-patch.ts";
import type { Routine } from "../../ir/ir.ts";
import { rewrite } from "../../ir/statements.ts";
import { isFiller, passCountsIn } from "../argument-counts.ts";
import { keepContainerAlive } from "../collector-support.ts";
import { expand } from "../inline.ts";
import type { Findings } from "../optimise.ts";
import { PatchExceptions } from "./exceptions.ts";

/** Gives any routine as it would be after the passes that come before the first inlining. */
export class Originals {
  readonly exceptions: PatchExceptions;
  private readonly known = new Map<Routine, Routine>();

  constructor(
    readonly lift: (original: Routine) => Routine,
    private readonly findings: Findings,
  ) {
    this.exceptions = new PatchExceptions(findings.exceptions, (original) => this.codeOf(original));
  }

  /** An edit may change the game's routines, or move their lines. */
  forgetEditable(): void {
    for (const original of this.known.keys()) if (original.isEditable) this.known.delete(original);
  }

  /** The result is shared, and must not be changed. */
  codeOf(original: Routine): Routine {
    const known = this.known.get(original);
    if (known) return known;
    const { lifted, containerMethods, evaluations } = this.findings;
    requireForPatch(![...lifted.indirect].some(isFiller), "a function with defaults is used as a value");
    const routine = this.lift(original);
    this.known.set(original, routine);
    // A constant that was not worked out before is left to the console.
    routine.body = rewrite(routine.body, (statement) => {
      if (statement.kind === "setGlobal") return evaluations.has(statement.global) ? [] : undefined;
      if (statement.kind !== "call" || !statement.callee.initialises) return undefined;
      return evaluations.has(statement.callee.initialises) ? [] : expand(statement);
    });
    passCountsIn(routine, isFiller, false);
    this.exceptions.propagate(routine);
    if (containerMethods.has(original) || !lifted.has(original)) keepContainerAlive(routine);
    return routine;
  }
}
