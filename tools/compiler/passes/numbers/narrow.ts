// The upper words of a narrow family are all zero until something that is no integer is stored in it, which sets its
// bit in `cw_widened`. Code that has seen the bit clear loads and stores only the lower words.
import {
  type Access,
  type Label,
  type Local,
  type Operand,
  type Routine,
  type Statement,
  type StatementOf,
  type ValueType,
  integer,
  local,
} from "../../ir/ir.ts";
import type { Reachable } from "../../ir/reachable.ts";
import { runtimeEffects } from "../../ir/runtime-functions.ts";
import { branch, forEachStatement, isAccess, placeOf, rewrite, someStatement, uniform } from "../../ir/statements.ts";

/** What holds at a point of a routine. Undefined where control cannot come. */
type Facts = { isNarrow: boolean; integers: Set<Operand> } | undefined;

function isTest(statement: Statement | undefined): boolean {
  return statement?.kind === "runtime" && statement.name === "hasWidened";
}

export class NarrowFamilies {
  private readonly bits = new WeakMap<Access, number>();
  /** The routines that are known to store in no narrow family. */
  private harmless = new Set<Routine>();

  constructor(private readonly reachable: Reachable) {}

  add(access: Access, bit: number): void {
    if (bit) this.bits.set(access, bit);
  }

  /** Call it once all accesses have been added. */
  findHarmlessCalls(): void {
    const { reachable } = this;
    const stores = (statement: Statement): boolean =>
      (statement.kind === "store" && this.bitOf(statement) !== 0) || !!runtimeEffects(statement).isUnknown;
    const storing = new Set(reachable.routines.filter(({ body }) => someStatement(body, stores)));
    const calling = reachable.routinesReaching((call) => reachable.calleesOf(call).some((each) => storing.has(each)));
    this.harmless = new Set(reachable.routines.filter((routine) => !storing.has(routine) && !calling.has(routine)));
  }

  bitOf(statement: Statement): number {
    return isAccess(statement) ? (this.bits.get(statement.access) ?? 0) : 0;
  }

  bitsIn(body: readonly Statement[]): number {
    let bits = 0;
    forEachStatement(body, (statement) => (bits |= this.bitOf(statement)));
    return bits;
  }

  mayWiden(call: Statement): boolean {
    return this.reachable.calleesOf(call).some((callee) => !this.harmless.has(callee));
  }

  /** Leaves for `label` if a family has widened. `bits` must be those of all that the routine touches. */
  static test(bits: number, label: Label, near: Statement): Statement[] {
    const target = local("i32");
    const whenTrue: Statement[] = [branch(label)];
    return [
      uniform({ kind: "runtime", name: "hasWidened", target, operands: [integer(bits)], ...placeOf(near) }),
      uniform({ kind: "if", operands: [target], whenTrue, whenFalse: [], ...placeOf(near) }),
    ];
  }

  /** Writes a routine's accesses to narrow families as accesses to their halves, and drops the tests that are needless. */
  lower(routine: Routine): boolean {
    if (!this.bitsIn(routine.body)) return false;
    const survey = new Survey(this);
    survey.list(routine.body, { isNarrow: false, integers: new Set() });
    routine.body = rewrite(routine.body, (statement) => {
      const isSure = !survey.unsure.has(statement);
      if (isTest(statement) && isSure)
        return [uniform({ kind: "copy", target: statement.target!, operands: [integer(0)] })];
      if (!isAccess(statement) || !this.bitOf(statement)) return undefined;
      return inHalves(statement, this.bitOf(statement), isSure, !survey.mayStoreFloat.has(statement));
    });
    return true;
  }
}

function joined(first: Facts, second: Facts): Facts {
  if (!first || !second) return first ?? second;
  const integers = new Set([...first.integers].filter((word) => second.integers.has(word)));
  return { isNarrow: first.isNarrow && second.isNarrow, integers };
}

/** Follows a routine to find where its families are known to be narrow still, and which words are integers there. */
class Survey {
  /** The statements that may be reached with a family widened. */
  readonly unsure = new Set<Statement>();
  readonly mayStoreFloat = new Set<Statement>();

  private readonly atLabels = new Map<Label, Facts>();

  constructor(private readonly families: NarrowFamilies) {}

  /** `before` is consumed. */
  list(body: readonly Statement[], before: Facts): Facts {
    let facts = before;
    for (const [index, statement] of body.entries()) {
      if (!facts) return undefined;
      if (statement.kind === "if") {
        const previous = body[index - 1];
        const tests = isTest(previous) && previous.target === statement.operands[0];
        // The arm of a needless test is about to go.
        const whenTrue = tests && facts.isNarrow ? undefined : this.list(statement.whenTrue, joined(facts, facts));
        facts.isNarrow ||= tests;
        facts = joined(whenTrue, this.list(statement.whenFalse, facts));
      } else if (statement.kind === "block") {
        this.atLabels.delete(statement.label);
        facts = joined(this.list(statement.body, facts), this.atLabels.get(statement.label));
      } else if (statement.kind === "loop") {
        facts = this.loop(statement, facts);
      } else if (statement.kind === "branch") {
        this.atLabels.set(statement.label, joined(this.atLabels.get(statement.label), facts));
        facts = undefined;
      } else {
        this.step(statement, facts);
        if (statement.kind === "return" || runtimeEffects(statement).noReturn) facts = undefined;
      }
    }
    return facts;
  }

  /** What came round in an earlier pass is kept, so that loops within loops do not take ever more passes. */
  private loop({ label, body }: StatementOf<"loop">, entry: NonNullable<Facts>): Facts {
    for (;;) {
      const top = joined(joined(entry, entry), this.atLabels.get(label))!;
      const {
        isNarrow,
        integers: { size },
      } = top;
      const after = this.list(body, top);
      const next = joined(entry, this.atLabels.get(label))!;
      if (next.isNarrow === isNarrow && next.integers.size === size) return after;
    }
  }

  private step(statement: Statement, facts: NonNullable<Facts>): void {
    const { target, operands } = statement;
    const isInteger = (word: Operand): boolean =>
      word.kind === "constant" ? word.type === "i64" && BigInt(word.value) >> 32n === 0n : facts.integers.has(word);
    const isNarrowAccess = this.families.bitOf(statement) !== 0;
    if (!facts.isNarrow) this.unsure.add(statement);
    if (isNarrowAccess && statement.kind === "store" && !isInteger(operands[1])) {
      this.mayStoreFloat.add(statement);
      facts.isNarrow = false;
    }
    if (this.families.mayWiden(statement)) facts.isNarrow = false;
    if (target?.type !== "i64") return;
    const givesInteger =
      statement.kind === "operate"
        ? statement.operator === "ExtendUInt32"
        : statement.kind === "copy"
          ? isInteger(operands[0])
          : isNarrowAccess && facts.isNarrow;
    if (givesInteger) facts.integers.add(target);
    else facts.integers.delete(target);
  }
}

/** Accesses of two widths would be taken by GCC never to overlap, so even a whole word goes in halves. */
function inHalves(
  original: StatementOf<"load" | "store">,
  bit: number,
  isNarrow: boolean,
  isInteger: boolean,
): Statement[] {
  const [address, word] = original.operands;
  const access: Access = { ...original.access, type: "i32", bytes: 4, plain: true };
  const output: Statement[] = [];
  const emit = (statement: Statement): void => void output.push(uniform({ ...statement, ...placeOf(original) }));
  const operate = (operator: string, to: ValueType | Local, ...operands: Operand[]): Local => {
    const target = typeof to === "string" ? local(to) : to;
    emit({ kind: "operate", operator, target, operands });
    return target;
  };
  const load = (offset: number): Local => {
    const target = local("i32");
    emit({ kind: "load", target, access, offset: original.offset + offset, operands: [address] });
    return target;
  };
  const store = (offset: number, value: Operand): void =>
    emit({ kind: "store", access, offset: original.offset + offset, operands: [address, value] });

  if (original.kind === "load") {
    if (isNarrow) operate("ExtendUInt32", original.target, load(0));
    else operate("WordOfHalves", original.target, load(0), load(4));
    return output;
  }
  store(0, operate("WrapInt64", "i32", word));
  if (isNarrow && isInteger && access.family) return output;
  const upper = isInteger ? integer(0) : operate("NumberIsFloat", "i32", word);
  store(4, upper);
  if (!isInteger) emit({ kind: "runtime", name: "widenIf", operands: [upper, integer(bit)] });
  return output;
}
