// A copy of one generator's statements, to stand in place of a `yield*` or of a loop over it.
import { LOCAL } from "./resumable.ts";
import { type Pause, type Statement, childrenOf } from "./statements.ts";

export interface Surroundings {
  /** The new name of each local. */
  names: ReadonlyMap<string, string>;
  newLabel(): number;
  /** What stands for returning a result. */
  finish?(result: string): Statement[];
  /** What stands for a pause. */
  pause(pause: Pause): Statement[];
}

export function countStatements(list: readonly Statement[]): number {
  return list.flatMap(childrenOf).reduce((sum, inner) => sum + countStatements(inner), list.length);
}

export function countPauses(list: readonly Statement[]): number {
  const own = list.filter((each) => typeof each !== "string" && each.kind === "pause").length;
  return list.flatMap(childrenOf).reduce((sum, inner) => sum + countPauses(inner), own);
}

export function spliced(list: readonly Statement[], surroundings: Surroundings): Statement[] {
  const labels = new Map<number, number>();
  const rename = (code: string): string => code.replaceAll(LOCAL, (name) => surroundings.names.get(name) ?? name);
  const copy = (statement: Statement): Statement | Statement[] => {
    if (typeof statement === "string") return rename(statement);
    switch (statement.kind) {
      case "stop":
        return statement.isResult && surroundings.finish
          ? surroundings.finish(rename(statement.code))
          : { ...statement, code: rename(statement.code) };
      case "jump":
        return { ...statement, label: labels.get(statement.label) ?? statement.label };
      case "if": {
        const { test, ifTrue, ifFalse } = statement;
        return { ...statement, test: rename(test), ifTrue: ifTrue.flatMap(copy), ifFalse: ifFalse.flatMap(copy) };
      }
      case "pause": {
        const { yields } = statement;
        const renamed = yields && {
          ...yields,
          plain: rename(yields.plain),
          boxed: yields.boxed && rename(yields.boxed),
        };
        return surroundings.pause({ ...statement, yields: renamed });
      }
      default: {
        const label = surroundings.newLabel();
        labels.set(statement.label, label);
        return { ...statement, label, body: statement.body.flatMap(copy) };
      }
    }
  };
  return list.flatMap(copy);
}
