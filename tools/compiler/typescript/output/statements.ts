// The generated code's statements. Control flow is WebAssembly's: a jump leaves a block or repeats a loop.
import type { Type } from "../types/atoms.ts";

export type Statement = string | (Structure & { mark?: (code: string) => string });

type Structure =
  /** Code after which nothing runs, such as a `return`. With `isResult`, it is the value that a generator ends with. */
  | { kind: "stop"; code: string; isResult?: boolean }
  | { kind: "jump"; label: number }
  | { kind: "if"; test: string; ifTrue: Statement[]; ifFalse: Statement[] }
  /** What is thrown within a `try` leaves it, as a jump would. */
  | {
      kind: "block" | "loop" | "try";
      label: number;
      body: Statement[];
      /** The function whose code a block holds. */
      inlines?: string;
      /** A loop that pauses in each turn. */
      pauses?: boolean;
    }
  /** A `yield` or an `await`. `afterSaving` runs once the function's state is saved, just before it returns. */
  | { kind: "pause"; afterSaving: string; yields?: Yielded };

/** What a generator gives at a pause, in two forms of which one is worked out. */
export interface Yielded {
  type: Type;
  /** Held as its type is. */
  plain: string;
  /** As its frame holds it. A generator that gives only undefined stores nothing. */
  boxed?: string;
}

export type Pause = Extract<Statement, { kind: "pause" }>;

export function childrenOf(statement: Statement): Statement[][] {
  if (typeof statement === "string") return [];
  if (statement.kind === "if") return [statement.ifTrue, statement.ifFalse];
  return "body" in statement ? [statement.body] : [];
}

export function contains(
  list: readonly Statement[],
  test: (statement: Exclude<Statement, string>) => boolean,
): boolean {
  return list.some(
    (statement) =>
      typeof statement !== "string" &&
      (test(statement) || childrenOf(statement).some((inner) => contains(inner, test))),
  );
}

export function jumpsTo(list: readonly Statement[], label: number): boolean {
  return contains(list, (statement) => statement.kind === "jump" && statement.label === label);
}

/** Whether control can run off the end. */
export function completes(list: readonly Statement[]): boolean {
  const last = list.at(-1);
  if (last === undefined || typeof last === "string") return true;
  switch (last.kind) {
    case "stop":
    case "jump":
      return false;
    case "if":
      return completes(last.ifTrue) || completes(last.ifFalse);
    case "loop":
      return completes(last.body);
    case "block":
      return completes(last.body) || jumpsTo(last.body, last.label);
    default:
      return true;
  }
}

/** asc has no labels, so a block names itself by a call that our compiler knows. */
export function print(list: readonly Statement[]): string {
  return list.map((each) => (typeof each === "string" ? `${each};` : (each.mark ?? String)(printOne(each)))).join("\n");
}

function printOne(statement: Structure): string {
  switch (statement.kind) {
    case "stop":
      return `${statement.code};`;
    case "jump":
      return `$jump(${statement.label});`;
    case "if": {
      const otherwise = statement.ifFalse.length > 0 ? ` else {\n${print(statement.ifFalse)}\n}` : "";
      return `if (${statement.test}) {\n${print(statement.ifTrue)}\n}${otherwise}`;
    }
    case "pause":
      throw new Error("A pause is left in a function that is no coroutine");
    default:
      return `{ $${statement.pauses ? "pausing" : statement.kind}(${[statement.label, statement.inlines ?? []].flat().join()});\n${print(statement.body)}\n}`;
  }
}
