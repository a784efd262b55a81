// What a stretch of code may write, calls included.
import { holdsNoGameData } from "../../ir/game-data.ts";
import { type Global, HEADER_FAMILY, type Operand, type Routine, type Statement } from "../../ir/ir.ts";
import { runtimeEffects } from "../../ir/runtime-functions.ts";
import { assignedLocals, childLists, placeOf, rewrite } from "../../ir/statements.ts";

export type KnownWrites = Map<Routine, Writes | undefined>;

/** Their stores with no family are to their own buckets and entries. */
const TABLE_FILES = /^~lib\/(map|set)\.ts$/;
const WRITES_NOTHING = new Set(["keepAlive", "allocateOnStack"]);

function isAllocation(statement: Statement): boolean {
  return statement.kind === "runtime" && statement.name === "allocate";
}

/** The stores into objects that have just been made, which change nothing that could be read before. */
export function initialisingStores(body: readonly Statement[]): Set<Statement> {
  const found = new Set<Statement>();
  const walk = (list: readonly Statement[], fresh: Set<Operand>): void => {
    for (const statement of list) {
      if (fresh.size > 0) for (const variable of assignedLocals([statement])) fresh.delete(variable);
      if (statement.kind === "store" && fresh.has(statement.operands[0])) found.add(statement);
      if (isAllocation(statement) && statement.target) fresh.add(statement.target);
      for (const inner of childLists(statement)) walk(inner, new Set(fresh));
    }
  };
  walk(body, new Set());
  return found;
}

export class Writes {
  /** It may do anything, such as wait for a frame. */
  isUnknown = false;
  /** It may run the collector. */
  allocates = false;
  private readonly written = new Set<Global | string>();
  /** Stores with no family may reach anything, unless they are the SDK's stores of its own numbers. */
  private reachesNumbers = false;
  private reachesAll = false;

  /** `known` has what the routines that have been looked at so far write. `isLeftOut` statements do not count. */
  constructor(body: readonly Statement[], known: KnownWrites, isLeftOut?: (statement: Statement) => boolean) {
    const fresh = initialisingStores(body);
    const add = (statement: Statement): void => {
      if (this.isUnknown || isLeftOut?.(statement) || fresh.has(statement)) return;
      if (statement.kind === "call") this.include(writesOf(statement.callee, known));
      else this.addOwn(statement);
      for (const list of childLists(statement)) list.forEach(add);
    };
    body.forEach(add);
  }

  /** Whether a read of memory or of a global gives the same value all along. */
  leavesAlone(read: Statement): boolean {
    if (read.kind === "getGlobal") return !read.global.volatile && !this.written.has(read.global);
    if (read.kind !== "load" || read.access.volatile) return false;
    const { family, plain } = read.access;
    if (family === HEADER_FAMILY) return true;
    if (!family || this.reachesAll || this.written.has(family)) return false;
    return !this.reachesNumbers || !plain || family.startsWith("view#");
  }

  private addOwn(statement: Statement): void {
    const isBulk = statement.kind === "runtime" && /^(copy|fill)Memory$/.test(statement.name);
    if (statement.kind === "setGlobal") {
      this.written.add(statement.global);
    } else if (statement.kind === "store" && statement.access.family) {
      this.written.add(statement.access.family);
    } else if (statement.kind === "store" || isBulk) {
      if (TABLE_FILES.test(statement.position?.file.name ?? "")) return;
      this.reachesNumbers = true;
      this.reachesAll ||= !holdsNoGameData(statement.position?.file);
    } else if (isAllocation(statement)) {
      this.allocates = true;
    } else if (
      statement.kind === "callIndirect" ||
      (statement.kind === "runtime" && !runtimeEffects(statement).noReturn && !WRITES_NOTHING.has(statement.name))
    ) {
      this.isUnknown = true;
    }
  }

  private include(other: Writes | undefined): void {
    this.isUnknown ||= !other || other.isUnknown;
    if (!other || this.isUnknown) return;
    for (const each of other.written) this.written.add(each);
    this.allocates ||= other.allocates;
    this.reachesNumbers ||= other.reachesNumbers;
    this.reachesAll ||= other.reachesAll;
  }
}

/** Undefined within a recursion. */
function writesOf(routine: Routine, known: KnownWrites): Writes | undefined {
  if (!known.has(routine)) {
    known.set(routine, undefined);
    known.set(routine, new Writes(routine.body, known));
  }
  return known.get(routine);
}

/** Elements are traced through their array, so a loop that holds only its buffer must keep it in sight of the collector. */
export function keepingAlive(body: Statement[], arrays: ReadonlySet<Operand>, known: KnownWrites): Statement[] {
  const held = [...arrays].filter(({ kind }) => kind === "local");
  if (held.length === 0) return body;
  return rewrite(body, (statement) => {
    if (!/^(call|runtime)$/.test(statement.kind) || !new Writes([statement], known).allocates) return undefined;
    const keep = (array: Operand): Statement => ({
      kind: "runtime",
      name: "keepAlive",
      operands: [array],
      ...placeOf(statement),
    });
    return [statement, ...held.map(keep)];
  });
}
