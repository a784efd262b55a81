import { fold, isTruthy } from "../ir/fold.ts";
import {
  type Access,
  type Global,
  HEADER_BYTES,
  HEADER_FAMILY,
  type Label,
  type Local,
  type Operand,
  type Program,
  type Routine,
  type Statement,
  type StatementOf,
  type StaticObject,
  type Value,
  integer,
  integerValue,
} from "../ir/ir.ts";
import { rewriteBackwards } from "../ir/liveness.ts";
import { wordsAt } from "../ir/sources.ts";
import { assignedLocals, branchesTo, copyOf, terminates, uniform } from "../ir/statements.ts";
import { summaryOf } from "../ir/summary.ts";
import { locate, readStatic } from "../ir/static-memory.ts";

/** The right operand that leaves the left one as it is. */
const IDENTITIES = new Map(
  Object.entries({ AddInt32: 0, SubInt32: 0, OrInt32: 0, ShlInt32: 0, ShrUInt32: 0, ShrSInt32: 0, MulInt32: 1 }),
);

const MAY_SET_GLOBALS = new Set(["setGlobal", "call", "callIndirect", "runtime"]);

function isValue(operand: Operand): operand is Value {
  return operand.kind !== "local";
}

function neverChanges({ writable, writtenFamilies }: StaticObject, { family }: Access): boolean {
  return !writable || family === HEADER_FAMILY || (family !== undefined && writtenFamilies?.has(family) === false);
}

function constantAt(program: Program, { operands, offset, access }: StatementOf<"load">): Value | undefined {
  const at = access.volatile ? undefined : locate(program, operands[0], offset);
  return at && neverChanges(at.object, access) ? readStatic(at, access) : undefined;
}

/** Drops the branches that only say what running off the end would do. */
function dropFinalBranches(body: Statement[], label: Label): void {
  const last = body.at(-1);
  if (last?.kind === "branch" && last.label === label) body.pop();
  else if (last?.kind === "block") dropFinalBranches(last.body, label);
  else if (last?.kind === "if") for (const branch of [last.whenTrue, last.whenFalse]) dropFinalBranches(branch, label);
}

/** One walk forwards, replacing what is known by its value. GCC does more; this is what the other passes build on. */
class Propagation {
  private clock = 0;
  /** When each local last changed, and the statement that changed it, if that is known. */
  private readonly changes = new Map<Operand, { at: number; statement: Statement | undefined }>();
  private readonly assignments: Local[] = [];
  private readonly justStored = new Map<Global, Value>();

  constructor(
    private readonly program: Program,
    private readonly sources: Routine["sources"],
  ) {}

  list(body: readonly Statement[], output: Statement[] = []): Statement[] {
    for (const statement of body) {
      const { operands } = statement;
      for (let index = 0; index < operands.length; index++) {
        const resolved = this.resolve(operands[index]);
        // Statements may share a list.
        if (resolved !== operands[index]) statement.operands = statement.operands.with(index, resolved);
      }
      this.statement(statement, output);
      if (terminates(output)) break;
    }
    return output;
  }

  /** The statement that gave a local its value, while all that it read still holds too. */
  private definitionOf(operand: Operand): Statement | undefined {
    const change = operand.kind === "local" ? this.changes.get(operand) : undefined;
    if (!change?.statement) return undefined;
    for (const read of change.statement.operands)
      if (read.kind === "local" && (this.changes.get(read)?.at ?? 0) >= change.at) return undefined;
    return change.statement;
  }

  private resolve(operand: Operand): Operand {
    const definition = this.definitionOf(operand);
    return definition?.kind === "copy" ? definition.operands[0] : operand;
  }

  private allocationOf(operand: Operand): Statement | undefined {
    const definition = this.definitionOf(operand);
    return definition?.kind === "runtime" && definition.name === "allocate" ? definition : undefined;
  }

  private forget(locals: Iterable<Local>): void {
    const change = { at: ++this.clock, statement: undefined };
    for (const local of locals) this.changes.set(local, change);
    if (this.justStored.size > 0) this.justStored.clear();
  }

  /** Simplifies statements that may be skipped, so that nothing learnt in them outlives them. */
  private optional(body: readonly Statement[]): Statement[] {
    const first = this.assignments.length;
    const output = this.list(body);
    this.forget(this.assignments.slice(first));
    return output;
  }

  private statement(statement: Statement, output: Statement[]): void {
    if (statement.kind === "if") {
      this.conditional(statement, output);
    } else if (statement.kind === "block" || statement.kind === "loop") {
      const first = this.assignments.length;
      if (statement.kind === "loop") this.forget(assignedLocals(statement.body));
      statement.body = this.list(statement.body);
      if (statement.kind === "block") dropFinalBranches(statement.body, statement.label);
      if (branchesTo(statement.body, statement.label)) {
        this.forget(this.assignments.slice(first));
        output.push(statement);
      } else {
        for (const inner of statement.body) output.push(inner);
      }
    } else {
      const simpler = this.simpler(statement);
      if (simpler.kind === "copy" && simpler.operands[0] === simpler.target) return;
      this.record(simpler);
      output.push(simpler);
    }
  }

  private record(statement: Statement): void {
    const [value] = statement.operands;
    if (statement.kind === "setGlobal" && isValue(value)) this.justStored.set(statement.global, value);
    else if (this.justStored.size > 0 && MAY_SET_GLOBALS.has(statement.kind)) this.justStored.clear();
    if (!statement.target) return;
    this.assignments.push(statement.target);
    this.changes.set(statement.target, { at: ++this.clock, statement });
  }

  private conditional(statement: StatementOf<"if">, output: Statement[]): void {
    const [condition] = statement.operands;
    const known = isValue(condition) ? isTruthy(condition) : this.allocationOf(condition) ? true : undefined;
    if (known !== undefined) {
      this.list(known ? statement.whenTrue : statement.whenFalse, output);
      return;
    }
    // When one arm never comes back, the other is simply what follows.
    let following: Statement[] = [];
    if (terminates(statement.whenTrue)) following = statement.whenFalse.splice(0);
    else if (terminates(statement.whenFalse)) following = statement.whenTrue.splice(0);
    statement.whenTrue = this.optional(statement.whenTrue);
    statement.whenFalse = this.optional(statement.whenFalse);
    output.push(statement);
    if (!terminates(output)) this.list(following, output);
  }

  private simpler(statement: Statement): Statement {
    let value: Operand | undefined;
    if (statement.kind === "operate") {
      value = this.operation(statement);
    } else if (statement.kind === "load" || statement.kind === "store") {
      this.absorbOffset(statement);
      if (statement.kind === "load") value = this.loaded(statement);
    } else if (statement.kind === "getGlobal") {
      value = statement.global.mutable ? this.justStored.get(statement.global) : statement.global.initial;
      if (statement.global.isEditable) this.sources?.add(statement.global);
    } else if (statement.kind === "callIndirect") {
      const [code, ...operands] = statement.operands;
      if (code.kind === "code") {
        const arity = (code.routine.bound ?? code.routine.parameters).length;
        if (this.program.hasClosures && arity < operands.length) operands.pop();
        if (arity === operands.length) return uniform({ ...statement, kind: "call", callee: code.routine, operands });
      }
    }
    return value ? copyOf(statement.target!, value, statement) : statement;
  }

  private operation({ operator, operands, target }: StatementOf<"operate">): Operand | undefined {
    const [left, right, condition] = operands;
    if (operands.every(isValue)) return fold(operator, operands, target.type);
    if (operator === "Select") return isValue(condition) ? (isTruthy(condition) ? left : right) : undefined;
    if (operator === "EqZInt32") return this.allocationOf(left) && integer(0);
    return IDENTITIES.has(operator) && IDENTITIES.get(operator) === integerValue(right) ? left : undefined;
  }

  private absorbOffset(statement: StatementOf<"load" | "store">): void {
    const definition = this.definitionOf(statement.operands[0]);
    if (definition?.kind !== "operate" || (definition.operator !== "AddInt32" && definition.operator !== "SubInt32"))
      return;
    const amount = integerValue(definition.operands[1]);
    if (amount === undefined || Math.abs(amount) > 4095) return;
    statement.operands[0] = definition.operands[0];
    statement.offset += definition.operator === "AddInt32" ? amount : -amount;
  }

  private loaded(load: StatementOf<"load">): Operand | undefined {
    const {
      operands: [base],
      offset,
      access,
    } = load;
    const allocation = access.family === HEADER_FAMILY && !access.volatile ? this.allocationOf(base) : undefined;
    if (allocation) return allocation.operands[offset === -HEADER_BYTES ? 1 : 0];
    const value = constantAt(this.program, load);
    if (value && this.sources)
      for (const word of wordsAt(locate(this.program, base, offset)!, access.bytes)) this.sources.add(word);
    return value;
  }
}

function hasNoEffect(statement: Statement): boolean {
  if (statement.kind === "load") return !statement.access.volatile;
  if (statement.kind === "runtime") return statement.name === "allocate";
  return statement.kind === "copy" || statement.kind === "operate" || statement.kind === "getGlobal";
}

function removeDeadCode(routine: Routine): void {
  rewriteBackwards(routine, (statement, liveAfter) => {
    if (statement.kind === "if") return statement.whenTrue.length + statement.whenFalse.length === 0 ? [] : undefined;
    return statement.target && !liveAfter.has(statement.target) && hasNoEffect(statement) ? [] : undefined;
  });
}

/** Folds constants, follows copies, flattens control flow and removes what is left without effect. */
export function simplify(program: Program, routine: Routine): void {
  routine.body = new Propagation(program, routine.sources).list(routine.body);
  removeDeadCode(routine);
  summaryOf(routine).isSimplified = true;
}

/** Whether nothing has changed in a routine since it was simplified, nor in what is known of the data that it reads. */
export function isSimplified(program: Program, routine: Routine): boolean {
  const folds = (statement: Statement): boolean =>
    statement.kind === "getGlobal"
      ? !statement.global.mutable
      : statement.kind === "load" && !!constantAt(program, statement);
  return summaryOf(routine).isSimplified && !summaryOf(routine).references.some(folds);
}
