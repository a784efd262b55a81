// What a stretch of code may write, calls included.
import { holdsNoGameData } from "../../ir/game-data.ts";
import { type Global, HEADER_FAMILY, type Routine, type Statement } from "../../ir/ir.ts";
import { runtimeEffects } from "../../ir/runtime-functions.ts";
import { childLists } from "../../ir/statements.ts";

export class Writes {
  /** It may do anything, such as run the collector. */
  isUnknown = false;
  private readonly written = new Set<Global | string>();
  /** Stores with no family may reach anything, unless they are the SDK's stores of its own numbers. */
  private reachesNumbers = false;
  private reachesAll = false;

  /** `known` has what the routines that have been looked at so far write. `isLeftOut` statements do not count. */
  constructor(
    body: readonly Statement[],
    known: Map<Routine, Writes | undefined>,
    isLeftOut?: (statement: Statement) => boolean,
  ) {
    const add = (statement: Statement): void => {
      if (this.isUnknown || isLeftOut?.(statement)) return;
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
      this.reachesNumbers = true;
      this.reachesAll ||= !holdsNoGameData(statement.position?.file);
    } else if (
      statement.kind === "callIndirect" ||
      (statement.kind === "runtime" && !runtimeEffects(statement).noReturn)
    ) {
      this.isUnknown = true;
    }
  }

  private include(other: Writes | undefined): void {
    this.isUnknown ||= !other || other.isUnknown;
    if (!other || this.isUnknown) return;
    for (const each of other.written) this.written.add(each);
    this.reachesNumbers ||= other.reachesNumbers;
    this.reachesAll ||= other.reachesAll;
  }
}

/** Undefined within a recursion. */
function writesOf(routine: Routine, known: Map<Routine, Writes | undefined>): Writes | undefined {
  if (!known.has(routine)) {
    known.set(routine, undefined);
    known.set(routine, new Writes(routine.body, known));
  }
  return known.get(routine);
}
