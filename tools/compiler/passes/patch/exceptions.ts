// A patch keeps to the program's choice of which routines a throw leaves, and which calls test for that.
import { requireForPatch } from "../../cannot-patch.ts";
import type { Routine, Statement } from "../../ir/ir.ts";
import { callsOf } from "../../ir/summary.ts";
import { type Exceptions, isUnwind, withHandlers } from "../exceptions.ts";

const NEW_THROW = "an exception can take a new way";

export class PatchExceptions {
  /** The routines that have been called for since the whole build, and whether all is known of each yet. */
  private readonly added = new Map<Routine, "open" | "called while open" | "done">();

  /** `learn` has a routine put through `propagate`. */
  constructor(
    private readonly exceptions: Exceptions | undefined,
    private readonly learn: (original: Routine) => void,
  ) {}

  propagate(routine: Routine): void {
    const { exceptions, added } = this;
    if (!exceptions) return requireForPatch(!callsOf(routine).some(isUnwind), NEW_THROW);
    const { guarded, leaving, throwing } = exceptions;
    const original = routine.original!;
    const isNew = !this.isKnown(original);
    if (isNew) added.set(original, "open");
    if (isNew) guarded.add(original);
    let escapes = false;
    withHandlers(routine.body, (statement, handler) => {
      const callees = this.calleesOf(statement).filter((callee) => throwing.has(callee));
      const mayBeCaught = !!handler || guarded.has(original);
      requireForPatch(!mayBeCaught || callees.every((callee) => leaving.has(callee)), NEW_THROW);
      escapes ||= !handler && (isUnwind(statement) || callees.length > 0);
    });
    requireForPatch(!escapes || throwing.has(original) || added.get(original) === "open", NEW_THROW);
    if (isNew && escapes) for (const routines of [throwing, leaving]) routines.add(original);
    if (isNew) added.set(original, "done");
    exceptions.rewrite(routine, leaving.has(original));
  }

  /** Calls through pointers test for a throw only if some function of their type could already make one. */
  requireCallable(original: Routine): void {
    const { exceptions } = this;
    if (!exceptions?.throwing.has(original) || exceptions.lifted.indirect.has(original)) return;
    const isTested = exceptions.lifted.indirectLike(original).some((other) => exceptions.leaving.has(other));
    requireForPatch(isTested && exceptions.leaving.has(original), NEW_THROW);
  }

  private isKnown(original: Routine): boolean {
    return this.exceptions!.lifted.has(original) || this.added.has(original);
  }

  private calleesOf(statement: Statement): readonly Routine[] {
    if (statement.kind === "call") {
      const { callee } = statement;
      if (this.added.get(callee) === "open") this.added.set(callee, "called while open");
      if (!this.isKnown(callee)) this.learn(callee);
    }
    return this.exceptions!.calleesOf(statement);
  }
}
