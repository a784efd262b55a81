// Tells which operands of a routine hold the same value, as GCC will find, to one who walks its statements in order.
import type { Access, Global, Operand, Statement, StatementOf } from "../ir/ir.ts";
import { runtimeEffects } from "../ir/runtime-functions.ts";
import { forEachStatement } from "../ir/statements.ts";

export interface Numbered {
  id: number;
  /** How many loops lie round the place where it is settled. It is the same in each trip of any further in. */
  depth: number;
}

const WRITES_NO_OBJECT = /^(keepAlive|touch|setSite|hasWidened|widenIf)$/;

function writesAnything(statement: Statement): boolean {
  if (statement.kind === "store") return !statement.access.family;
  if (statement.kind === "runtime")
    return !runtimeEffects(statement).noReturn && !WRITES_NO_OBJECT.test(statement.name);
  return statement.kind === "call" || statement.kind === "callIndirect";
}

export class ValueNumbers {
  /** Counts the statements so far. */
  time = 0;
  depth = 0;

  private readonly values = new Map<unknown, Numbered>();
  /** The last write of each family or global, and under `undefined` of anything. */
  private readonly writes = new Map<string | Global | undefined, { time: number; depth: number }>();
  private count = 0;

  of(operand: Operand): Numbered {
    if (operand.kind === "constant") return this.named(`${operand.type} ${operand.value}`, 0);
    if (operand.kind === "address") return this.named(`${this.named(operand.object, 0).id}+${operand.offset}`, 0);
    return this.named(operand, 0);
  }

  /** What a load gives, or what one would give just after a store. */
  inMemory({ operands, offset, access }: StatementOf<"load" | "store">): Numbered {
    const [base, write] = [this.of(operands[0]), this.lastWrite(access.family)];
    const name = `[${base.id}+${offset}] ${access.family} ${access.bytes} ${access.bytes < 4 && access.signed} ${write.time}`;
    return this.named(name, Math.max(base.depth, Math.min(write.depth, this.depth)));
  }

  isUnchangedSince(time: number, { family }: Access): boolean {
    return this.lastWrite(family).time < time;
  }

  /** Takes in a statement that has no others within it. */
  step(statement: Statement): void {
    this.time++;
    this.noteWrites(statement);
    if (statement.target) this.values.set(statement.target, this.resultOf(statement));
  }

  /** For statements that may have been skipped, or that are about to be repeated. */
  forget(body: readonly Statement[], isAhead: boolean): void {
    this.time++;
    forEachStatement(body, (statement) => {
      if (isAhead) this.noteWrites(statement);
      if (statement.target) this.values.set(statement.target, this.unknown());
    });
  }

  private noteWrites(statement: Statement): void {
    const now = { time: this.time, depth: this.depth };
    if (writesAnything(statement)) this.writes.set(undefined, now);
    else if (statement.kind === "store") this.writes.set(statement.access.family, now);
    else if (statement.kind === "setGlobal") this.writes.set(statement.global, now);
  }

  private lastWrite(of: string | Global | undefined): { time: number; depth: number } {
    const [own, any] = [of, undefined].map((key) => this.writes.get(key) ?? { time: -1, depth: 0 });
    return own.time > any.time ? own : any;
  }

  private resultOf(statement: Statement): Numbered {
    if (statement.kind === "copy") return this.of(statement.operands[0]);
    if (statement.kind === "load" && statement.access.family && !statement.access.volatile)
      return this.inMemory(statement);
    if (statement.kind === "getGlobal" && !statement.global.volatile) {
      const { time, depth } = this.lastWrite(statement.global);
      return this.named(`${this.named(statement.global, 0).id} at ${time}`, Math.min(depth, this.depth));
    }
    if (statement.kind !== "operate") return this.unknown();
    const inputs = statement.operands.map((operand) => this.of(operand));
    const name = `${statement.operator}(${inputs.map(({ id }) => id).join()})`;
    return this.named(name, Math.max(...inputs.map(({ depth }) => depth)));
  }

  private named(name: unknown, depth: number): Numbered {
    if (!this.values.has(name)) this.values.set(name, { id: this.count++, depth });
    return this.values.get(name)!;
  }

  private unknown(): Numbered {
    return { id: this.count++, depth: this.depth };
  }
}
