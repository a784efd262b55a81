// Each operation on words has a slow way that comes back, so after it nothing is known, and few values stay in
// registers. A stretch of busy code that changes nothing but locals can be run again from its start. So it is first
// tried on plain integers, and the code with words runs, from ROM, only if a value turns out to be no integer.
import { type Label, type Program, type Routine, type Statement, type StatementOf, local } from "../../ir/ir.ts";
import { type Live, liveBefore, rewriteBackwards } from "../../ir/liveness.ts";
import { runtimeEffects } from "../../ir/runtime-functions.ts";
import {
  assignedLocals,
  block,
  branch,
  childLists,
  cloneInPlace,
  copyOf,
  crashes,
  leaves,
  sizeOf,
  someStatement,
  uniform,
} from "../../ir/statements.ts";
import { setAside } from "../loops/set-aside.ts";
import { simplify } from "../simplify.ts";
import { NarrowFamilies } from "./narrow.ts";
import { SlowWay } from "./slow-way.ts";
import { Trial, type Words } from "./trial.ts";
import { signlessWords } from "./zero-signs.ts";

/** In instructions. */
const LARGEST_REGION = 2000;
/** A test of whether the families are still narrow costs about as much as this many accesses to upper words. */
const ACCESSES_WORTH_A_TEST = 3;

/** How often a routine is called. Where that is seldom, only its loops count. */
export type Busyness = "seldom" | "often" | "most";

/**
 * In a region, which is a loop's trip or a whole routine with no loop in it, a failed trial goes on with words to the end.
 * What one stretch has learnt then still holds in the next.
 */
interface Rest {
  way: SlowWay;
  /** Gives code that runs some statements and then what is left of the region. */
  after: (first: Statement[]) => Statement[];
}

function restAfter(rest: Rest | undefined, extend: (first: Statement[]) => Statement[]): Rest | undefined {
  return rest && { way: rest.way, after: (first) => rest.after(extend(first)) };
}

function isRepeatable(statement: Statement, words: Words): boolean {
  const all = (list: Statement[]): boolean =>
    (crashes(list) && !list.some(leaves)) || list.every((each) => isRepeatable(each, words));
  switch (statement.kind) {
    case "if":
      return all(statement.whenTrue) && (words.choices.has(statement) || all(statement.whenFalse));
    case "block":
    case "loop":
      return all(statement.body);
    case "load":
      return !statement.access.volatile;
    case "getGlobal":
      return !statement.global.volatile;
    case "operate":
      // A float's arithmetic would outweigh all that is saved.
      return statement.target.type !== "f64";
    default:
      return /^(copy|branch|return)$/.test(statement.kind) || !!runtimeEffects(statement).noReturn;
  }
}

function hasLoop(body: readonly Statement[]): boolean {
  return someStatement(body, ({ kind }) => kind === "loop");
}

function hasWordWork(body: readonly Statement[]): boolean {
  return someStatement(body, (each) => each.kind === "operate" && each.operator.startsWith("Number"));
}

class Speculation {
  /** The blocks that are left for floats, each with what takes its place unless it is only set aside. */
  readonly fallbacks = new Map<
    Statement,
    ((program: Program, routine: Routine, live: Live) => Statement[]) | undefined
  >();

  /** `narrowBits` are those of the families that the routine touches. */
  constructor(
    private readonly words: Words,
    private readonly narrowBits: number,
  ) {}

  region(body: readonly Statement[]): Statement[] {
    if (!this.isRegion(body)) return this.list(body, true);
    const way = new SlowWay(body);
    return [block(way.end, this.list(body, true, { way, after: (first) => first }))];
  }

  list(body: readonly Statement[], isBusy: boolean, rest?: Rest): Statement[] {
    const output: Statement[] = [];
    const restFrom = (index: number): Rest | undefined => restAfter(rest, (first) => [...first, ...body.slice(index)]);
    let start = 0;
    for (const [index, statement] of body.entries()) {
      if ((isBusy || hasLoop([statement])) && isRepeatable(statement, this.words)) continue;
      output.push(...this.stretch(body.slice(start, index), restFrom(index), body.slice(index)), statement);
      start = index + 1;
      if (!this.words.choices.has(statement)) this.within(statement, isBusy, restFrom(start));
    }
    return [...output, ...this.stretch(body.slice(start), rest, [])];
  }

  private isRegion(body: readonly Statement[]): boolean {
    const hasWork = hasWordWork(body) || this.words.narrow.bitsIn(body) !== 0;
    const isOneStretch = body.every((statement) => isRepeatable(statement, this.words));
    return hasWork && !isOneStretch && !hasLoop(body) && sizeOf(body) <= LARGEST_REGION;
  }

  /** What all trips rely on is tested before the first, and again only after one has failed. */
  private loop(loop: StatementOf<"loop">): void {
    const { body, label } = loop;
    if (!this.isRegion(body)) return void (loop.body = this.list(body, true));
    const { narrow } = this.words;
    const wholeTrip = block({ kind: "label" }, cloneInPlace(body));
    const { entry, failed } = new Trial(this.words, liveBefore([loop]), new Set(), loop);
    if (narrow.bitsIn(body) && !someStatement(body, (each) => narrow.mayWiden(each)))
      entry.push(...NarrowFamilies.test(this.narrowBits, failed, loop));
    loop.body = this.region(body);
    if (entry.length === 0) return;
    const [again, done]: Label[] = [{ ...label }, { kind: "label" }];
    const redirect = (list: Statement[]): void => {
      for (const statement of list) {
        if (statement.kind === "branch" && statement.label === label) statement.label = again;
        if (!this.fallbacks.has(statement)) childLists(statement).forEach(redirect);
      }
    };
    redirect(loop.body);
    this.fallbacks.set(wholeTrip, undefined);
    const trips = uniform({ ...loop, label: again });
    // The outer loop seldom goes round.
    label.pauses = true;
    loop.body = [block(done, [block(failed, [...entry, trips, branch(done)]), wholeTrip])];
  }

  private isWorthTesting(statements: readonly Statement[], following: readonly Statement[]): boolean {
    const { narrow } = this.words;
    if (hasLoop(statements) && narrow.bitsIn(statements)) return true;
    let accesses = 0;
    someStatement([...statements, ...following], (statement) => {
      if (narrow.bitOf(statement)) accesses++;
      return narrow.mayWiden(statement);
    });
    return accesses >= ACCESSES_WORTH_A_TEST;
  }

  private within(statement: Statement, isBusy: boolean, after: Rest | undefined): void {
    if (statement.kind === "loop") this.loop(statement);
    else if (statement.kind === "block")
      statement.body = this.list(
        statement.body,
        isBusy,
        restAfter(after, (first) => [block(statement.label, first)]),
      );
    else for (const arm of childLists(statement)) arm.splice(0, Infinity, ...this.list(arm, isBusy, after));
  }

  private stretch(statements: Statement[], rest: Rest | undefined, following: Statement[]): Statement[] {
    if (!hasWordWork(statements)) return statements;
    const inputs = liveBefore(statements);
    const trial = new Trial(this.words, inputs, signlessWords(statements, this.words, inputs), statements[0]);
    const tried = cloneInPlace(trial.list(statements));
    if (trial.savings < (rest ? 1 : 2)) return statements;
    if (this.isWorthTesting(statements, rest ? following : []))
      trial.entry.push(...NarrowFamilies.test(this.narrowBits, trial.failed, statements[0]));
    // The second run assigns again all that the trial has, but must start from the same values.
    const saved = [...assignedLocals(statements)]
      .filter((variable) => inputs.has(variable))
      .map((variable) => [variable, local(variable.type)]);
    const [fallback, make] = rest
      ? rest.way.enterAt(statements[0], liveBefore(rest.after(statements)))
      : [block({ kind: "label" }, statements)];
    this.fallbacks.set(fallback, make);
    const done: Label = { kind: "label" };
    return [
      ...saved.map(([variable, copy]) => copyOf(copy, variable)),
      block(done, [
        block(trial.failed, [...trial.entry, ...tried, branch(done)]),
        ...saved.map(([variable, copy]) => copyOf(variable, copy)),
        fallback,
      ]),
    ];
  }
}

export function speculate(program: Program, routine: Routine, words: Words, busyness: Busyness): void {
  const speculation = new Speculation(words, words.narrow.bitsIn(routine.body));
  const { fallbacks } = speculation;
  routine.body =
    busyness === "most" ? speculation.region(routine.body) : speculation.list(routine.body, busyness === "often");
  if (fallbacks.size === 0) return;
  rewriteBackwards(routine, (statement, ...live) => {
    if (!fallbacks.has(statement)) return undefined;
    return fallbacks.get(statement)?.(program, routine, live) ?? setAside(program, routine, statement, ...live);
  });
  simplify(program, routine);
}
