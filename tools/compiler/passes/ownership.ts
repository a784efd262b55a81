// Finds where a field or a global is the only way to reach its object, given that it was so when that was stored.
import { type Global, type Operand, type Routine, type Statement, integerValue } from "../ir/ir.ts";
import { rewriteBackwards } from "../ir/liveness.ts";
import type { Reachable } from "../ir/reachable.ts";
import { nativeCallee, runtimeEffects } from "../ir/runtime-functions.ts";
import { forEachStatement, isAccess, someStatement } from "../ir/statements.ts";
import { routinesOfHandlers } from "./interrupts.ts";

/** A text is a family of fields. */
export type Holder = Global | string;

/** While these run, a local has an object that came from the holder. */
interface Loans {
  statements: Set<Statement>;
  routines: Set<Routine>;
}

/** The libraries reach their own fields in other ways too. */
const LIBRARY_FIELD = /^(~lib\/|view#)|\/language\/runtime\/(?!closures)/;

export function holderOf(statement: Statement): Holder | undefined {
  if (statement.kind === "getGlobal" || statement.kind === "setGlobal") return statement.global;
  const family = isAccess(statement) ? statement.access.family : undefined;
  return family?.includes("#") && !LIBRARY_FIELD.test(family) ? family : undefined;
}

/** Whether it may read a field other than by its name. */
function readsBlindly(statement: Statement): boolean {
  const origin = statement.position?.file.origin;
  if (nativeCallee(statement)) return true;
  if (origin !== "game" && origin !== "package") return false;
  if (statement.kind === "runtime") return statement.name === "copyMemory";
  return statement.kind === "load" && !statement.access.family && integerValue(statement.operands[0]) === undefined;
}

function onlyLooks(statement: Statement, index: number): boolean {
  if (isAccess(statement)) return index === 0;
  if (statement.kind === "operate") return /^(Eq|Ne|EqZ|[GL][te]U)Int32$/.test(statement.operator);
  return statement.kind === "if" || !!runtimeEffects(statement).noReturn;
}

export class Ownership {
  private readonly readers = new Map<Holder, Map<Routine, Set<Operand>>>();
  private readonly loans = new Map<Holder, Loans | undefined>();
  private readonly ofHandlers: ReadonlySet<Routine>;
  private isBlind = false;

  constructor(private readonly reachable: Reachable) {
    this.ofHandlers = routinesOfHandlers(reachable);
    for (const routine of reachable.routines) {
      this.isBlind ||= someStatement(routine.body, readsBlindly);
      forEachStatement(routine.body, (statement) => {
        const holder = statement.target && holderOf(statement);
        if (!holder) return;
        const routines = this.readers.get(holder) ?? new Map<Routine, Set<Operand>>();
        this.readers.set(holder, routines.set(routine, (routines.get(routine) ?? new Set()).add(statement.target!)));
      });
    }
  }

  isSoleAt(holder: Holder, routine: Routine, statement: Statement): boolean {
    if (this.isBlind || this.ofHandlers.has(routine)) return false;
    if (!this.loans.has(holder)) this.loans.set(holder, this.loansOf(holder));
    const loans = this.loans.get(holder);
    return !!loans && !loans.routines.has(routine) && !loans.statements.has(statement);
  }

  /** Undefined if what is read from the holder may be kept. */
  private loansOf(holder: Holder): Loans | undefined {
    const borrowers = new Map([...(this.readers.get(holder) ?? [])].map(([routine, own]) => [routine, new Set(own)]));
    const pending = new Set(borrowers.keys());
    for (const routine of pending) {
      pending.delete(routine);
      if (this.ofHandlers.has(routine)) return undefined;
      const lend = (to: Routine, variable: Operand): void => {
        const known = borrowers.get(to) ?? new Set();
        if (!known.has(variable)) pending.add(to);
        borrowers.set(to, known.add(variable));
      };
      const keeps = (statement: Statement): boolean =>
        statement.operands.some((operand, index) => {
          if (!borrowers.get(routine)!.has(operand) || onlyLooks(statement, index)) return false;
          if (statement.kind === "copy") lend(routine, statement.target);
          else if (statement.kind === "call") lend(statement.callee, statement.callee.parameters[index]);
          else return true;
          return false;
        });
      if (someStatement(routine.body, keeps)) return undefined;
    }
    const statements = new Set<Statement>();
    for (const [routine, variables] of borrowers) {
      rewriteBackwards(routine, (statement, liveAfter) => {
        const isLent = (each: Operand): boolean =>
          each.kind === "local" && each !== statement.target && liveAfter.has(each);
        if ([...variables].some(isLent)) statements.add(statement);
        return undefined;
      });
    }
    const { reachable } = this;
    return { statements, routines: reachable.calledFrom([...statements].flatMap((each) => reachable.calleesOf(each))) };
  }
}
