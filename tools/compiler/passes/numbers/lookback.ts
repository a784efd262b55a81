import type { Local, Operand, Statement } from "../../ir/ir.ts";
import { childLists } from "../../ir/statements.ts";

export interface Surroundings {
  isWord(operand: Operand): boolean;
  /** A word that is seldom anything but an integer or a u32. */
  mayBeUnsigned(operand: Operand): boolean;
  /** Whether nothing else reads what it is given. */
  isPrivate(variable: Local): boolean;
}

/** How many statements back a part may be. */
const REACH = 12;

function isPlain(statement: Statement): boolean {
  return childLists(statement).length === 0;
}

/** Reads back from the statement at `end` of a list. Each method takes the index of the statement that has the operand. */
export class Lookback {
  constructor(
    protected readonly list: readonly Statement[],
    private readonly end: number,
    protected readonly around: Surroundings,
  ) {}

  /** The index of the statement that assigns it, if that can be put off until the end, and else -1. */
  protected definitionOf(operand: Operand, index: number): number {
    const { list, end } = this;
    if (operand.kind !== "local" || !this.around.isPrivate(operand)) return -1;
    for (let at = end - 1; at >= Math.max(0, end - REACH) && isPlain(list[at]); at--)
      if (list[at].target === operand) return at < index ? at : -1;
    return -1;
  }

  /** Whether it still has the same value at the end. */
  protected isKept(operand: Operand, index: number): boolean {
    return this.list.slice(index, this.end).every((each) => isPlain(each) && each.target !== operand);
  }
}
