// Turns the statements of a generator or an async function into ones that can be entered again where they paused.
// On the way back in, each statement before the pause is skipped, and each that holds it is entered untested. Loops and
// `try` blocks thus keep their shape. A variable that outlives a pause is read from the frame.
import { withoutMarks } from "./positions.ts";
import { type Pause, type Statement } from "./statements.ts";

export const LOCAL = /(?<![.\p{ID_Continue}])[\p{ID_Continue}]*\$\d+/gu;
const ASSIGNMENT = /^([\p{ID_Continue}]*\$\d+) = /u;

const RETURN: Statement = { kind: "stop", code: "return" };

/** Finds the locals whose values are still needed after each pause. */
class Liveness {
  readonly afterPauses = new Map<Pause, Set<string>>();
  private readonly atLabels = new Map<number, Set<string>>();
  private readonly atHandlers: Set<string>[] = [];

  before(list: readonly Statement[], after: ReadonlySet<string>): Set<string> {
    let live = new Set(after);
    for (const statement of list.toReversed()) live = this.step(statement, live);
    return live;
  }

  private step(statement: Statement, live: Set<string>): Set<string> {
    if (typeof statement === "string") return this.through(statement, live);
    switch (statement.kind) {
      case "stop":
        return this.through(statement.code, new Set());
      case "jump":
        return new Set(this.atLabels.get(statement.label));
      case "if":
        return this.through(
          statement.test,
          new Set([...this.before(statement.ifTrue, live), ...this.before(statement.ifFalse, live)]),
        );
      case "pause":
        this.afterPauses.set(statement, new Set(live));
        return this.through(`(${statement.yields?.boxed ?? ""}) ${statement.afterSaving}`, live);
      case "loop":
        // What is live at a loop's top is live at the jumps back to it, so one more turn settles it.
        this.atLabels.set(statement.label, this.before(statement.body, live));
        return this.before(statement.body, live);
      default: {
        this.atLabels.set(statement.label, live);
        if (statement.kind === "try") this.atHandlers.push(live);
        const found = this.before(statement.body, live);
        if (statement.kind === "try") this.atHandlers.pop();
        return found;
      }
    }
  }

  private through(marked: string, live: Set<string>): Set<string> {
    const code = withoutMarks(marked);
    const [assignment = "", assigned] = ASSIGNMENT.exec(code) ?? [];
    if (assigned) live.delete(assigned);
    for (const [name] of code.slice(assignment.length).matchAll(LOCAL)) live.add(name);
    for (const name of this.atHandlers.at(-1) ?? []) live.add(name);
    return live;
  }
}

/** Whether a turn of the loop with these statements is all but sure to pause. Its own test is its last statement. */
function pausesEachTurn(list: readonly Statement[], isTurn = true): boolean {
  return list.some((statement) => {
    if (typeof statement === "string") return false;
    if (statement.kind === "if") return isTurn && statement === list.at(-1) && pausesEachTurn(statement.ifTrue, false);
    return (
      statement.kind === "pause" || ("body" in statement && pausesEachTurn(statement.body, statement.kind === "loop"))
    );
  });
}

export interface Resumable {
  /** The locals that the frame must have room for. */
  kept: string[];
  /** Those among them that must be stored before it first runs. */
  initial: string[];
  statements: Statement[];
}

/** The frame is called `$frame`, and has a field for each local. It first runs from state 1, and then begins with `opening`. */
export function makeResumable(
  list: readonly Statement[],
  locals: ReadonlyMap<string, string>,
  opening: Statement[],
): Resumable {
  const start: Pause = { kind: "pause", afterSaving: "" };
  const liveness = new Liveness();
  liveness.before([start, ...list], new Set());
  const liveAfter = (pause: Pause): string[] =>
    [...liveness.afterPauses.get(pause)!].filter((name) => locals.has(name));
  const kept = new Set([...liveness.afterPauses.keys()].flatMap(liveAfter));
  const read = (code: string): string => code.replaceAll(LOCAL, (name) => (kept.has(name) ? `$frame.${name}` : name));
  // The local is still given each value, for a debugger to show.
  const perform = (code: string): Statement[] => {
    const name = ASSIGNMENT.exec(withoutMarks(code))?.[1];
    return name && kept.has(name) ? [read(code).replace("$frame.", ""), `$frame.${name} = ${name}`] : [read(code)];
  };
  let count = 0;

  const resumable = (statements: readonly Statement[]): Statement[] => {
    const output: Statement[] = [];
    let skipped: Statement[] = [];
    let guarded: Extract<Statement, { kind: "if" }> | undefined;
    for (const statement of statements) {
      const first = count;
      const entered = enter(statement);
      if (count === first) {
        skipped.push(...entered);
        continue;
      }
      if (skipped.length > 0) output.push({ kind: "if", test: "$at == 0", ifTrue: skipped, ifFalse: [] });
      output.push((guarded = { kind: "if", test: `$at <= ${count}`, ifTrue: entered, ifFalse: [] }));
      skipped = [];
    }
    // Control comes into the list only for one of its pauses, so the last needs no test.
    return [...output.flatMap((each) => (each === guarded ? guarded!.ifTrue : [each])), ...skipped];
  };

  const enter = (statement: Statement): Statement[] => {
    if (typeof statement === "string") return perform(statement);
    switch (statement.kind) {
      case "jump":
        return [statement];
      case "stop": {
        if (!statement.isResult) return [{ ...statement, code: read(statement.code) }];
        const result = (statement.mark ?? String)(`$frame.value = ${read(statement.code)}`);
        return [result, "$frame.state = 0", RETURN];
      }
      case "if": {
        const before = count;
        const ifTrue = resumable(statement.ifTrue);
        const middle = count;
        const ifFalse = resumable(statement.ifFalse);
        const resumesHere = middle === before ? "false" : middle === count ? "true" : `$at <= ${middle}`;
        const test = `$at == 0 ? ${read(statement.test)} : ${resumesHere}`;
        return [
          count === before
            ? { ...statement, test: read(statement.test), ifTrue, ifFalse }
            : { kind: "if", test, ifTrue, ifFalse },
        ];
      }
      case "pause": {
        count++;
        const goOn = ["$at = 0", ...liveAfter(statement).map((name) => `${name} = $frame.${name}`)];
        const { yields, mark = String } = statement;
        const given = yields?.boxed ? [mark(`$frame.value = ${read(yields.boxed)}`)] : [];
        const leave = [...given, `$frame.state = ${count}`, ...[read(statement.afterSaving)].filter(Boolean), RETURN];
        return statement === start
          ? [...opening, ...goOn]
          : [{ kind: "if", test: "$at == 0", ifTrue: leave, ifFalse: [] }, ...goOn];
      }
      default: {
        const pauses = statement.kind === "loop" && pausesEachTurn(statement.body);
        return [{ ...statement, pauses, body: resumable(statement.body) }];
      }
    }
  };

  return { kept: [...kept], initial: liveAfter(start), statements: resumable([start, ...list]) };
}
