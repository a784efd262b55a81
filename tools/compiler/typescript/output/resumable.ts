// Turns the statements of a generator or an async function into ones that can be entered again where they paused.
// On the way back in, each statement before the pause is skipped, and each that holds it is entered untested. Loops and
// `try` blocks thus keep their shape, and variables stay ordinary locals between pauses.
import { withoutMarks } from "./positions.ts";
import { type Statement, childrenOf } from "./statements.ts";

const LOCAL = /[\p{ID_Continue}]*\$\d+/gu;
const ASSIGNMENT = /^([\p{ID_Continue}]*\$\d+) = /u;

type Pause = Extract<Statement, { kind: "pause" }>;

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
        return this.through(statement.afterSaving, live);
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

function assignedIn(list: readonly Statement[], found = new Set<string>()): Set<string> {
  for (const statement of list) {
    const name = typeof statement === "string" ? ASSIGNMENT.exec(withoutMarks(statement))?.[1] : undefined;
    if (name) found.add(name);
    for (const inner of childrenOf(statement)) assignedIn(inner, found);
  }
  return found;
}

export interface Resumable {
  /** The locals that the frame must have room for. */
  kept: string[];
  /** Those among them that must be stored before it first runs. */
  initial: string[];
  statements: Statement[];
}

/** The frame is called `$frame`, and has a field for each local. It first runs from state 1. */
export function makeResumable(list: readonly Statement[], locals: ReadonlyMap<string, string>): Resumable {
  const start: Pause = { kind: "pause", afterSaving: "" };
  const liveness = new Liveness();
  liveness.before([start, ...list], new Set());
  const liveAfter = (pause: Pause): string[] =>
    [...liveness.afterPauses.get(pause)!].filter((name) => locals.has(name));
  const assigned = assignedIn(list);
  let count = 0;

  const resumable = (statements: readonly Statement[]): Statement[] => {
    const output: Statement[] = [];
    let skipped: Statement[] = [];
    let guarded: Extract<Statement, { kind: "if" }> | undefined;
    for (const statement of statements) {
      const first = count;
      const entered = enter(statement);
      if (count === first) {
        skipped.push(statement);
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
    if (typeof statement === "string" || statement.kind === "stop" || statement.kind === "jump") return [statement];
    if (statement.kind === "if") {
      const ifTrue = resumable(statement.ifTrue);
      const test = `$at == 0 ? ${statement.test} : $at <= ${count}`;
      return [{ kind: "if", test, ifTrue, ifFalse: resumable(statement.ifFalse) }];
    }
    if (statement.kind !== "pause") return [{ ...statement, body: resumable(statement.body) }];
    count++;
    const live = liveAfter(statement);
    const restore = ["$at = 0", ...live.map((name) => `${name} = $frame.${name}`)];
    if (statement === start) return restore;
    const save = live.filter((name) => assigned.has(name)).map((name) => `$frame.${name} = ${name}`);
    const leave: Statement[] = [
      ...save,
      `$frame.state = ${count}`,
      ...[statement.afterSaving].filter(Boolean),
      { kind: "stop", code: "return" },
    ];
    return [{ kind: "if", test: "$at == 0", ifTrue: leave, ifFalse: [] }, ...restore];
  };

  const statements = resumable([start, ...list]);
  const kept = [...new Set([...liveness.afterPauses.keys()].flatMap(liveAfter))];
  return { kept, initial: liveAfter(start), statements };
}
