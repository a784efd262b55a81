// Where a trial fails in a region, the code with words goes on from that stretch to the region's end. All of its
// stretches share one copy of that code, which is told where to start.
import {
  type Label,
  type Local,
  type Program,
  type Routine,
  type Statement,
  integer,
  local,
  zero,
} from "../../ir/ir.ts";
import { type Live, liveBefore } from "../../ir/liveness.ts";
import {
  block,
  branch,
  childLists,
  cloneInPlace,
  copyOf,
  forEachStatement,
  someStatement,
  uniform,
} from "../../ir/statements.ts";
import { exitsOf, setAside } from "../loops/set-aside.ts";

function inOrder(body: readonly Statement[]): Statement[] {
  const all: Statement[] = [];
  forEachStatement(body, (statement) => all.push(statement));
  return all;
}

function when(condition: Local, whenTrue: Statement[]): Statement {
  return uniform({ kind: "if", operands: [condition], whenTrue, whenFalse: [] });
}

export class SlowWay {
  /** After the region. */
  readonly end: Label = { kind: "label" };

  private readonly body: Statement[];
  private readonly copies: Map<Statement, Statement>;
  private readonly exits: Statement[];
  /** The statements at which it can be entered, in order. */
  private readonly starts = new Set<Statement>();
  /** The number of the start to enter at, from 1. */
  private readonly chosen = local("i32");
  private passed = 0;
  private call?: Statement[];

  /** `region` has no loop. It may be changed afterwards. */
  constructor(region: readonly Statement[]) {
    this.body = [...cloneInPlace(region), branch(this.end)];
    const copies = inOrder(this.body);
    this.copies = new Map(inOrder(region).map((statement, index) => [statement, copies[index]]));
    this.exits = exitsOf(block({ kind: "label" }, this.body));
  }

  /**
   * Adds a way in at a statement of the region, from which on the code reads `inputs`. It gives a stand-in that reads and
   * leaves as the code does, and the way to make what takes its place.
   */
  enterAt(
    first: Statement,
    inputs: ReadonlySet<Local>,
  ): [standIn: Statement, make: (program: Program, routine: Routine, live: Live) => Statement[]] {
    const number = this.starts.add(this.copies.get(first)!).size;
    const labels = new Set(this.exits.flatMap((exit) => (exit.kind === "branch" ? exit.label : [])));
    const standIn = block({ kind: "label" }, [
      uniform({ kind: "runtime", name: "keepAlive", operands: [...inputs] }),
      ...[...labels].map((label) =>
        uniform({ kind: "if", operands: [integer(0)], whenTrue: [branch(label)], whenFalse: [] }),
      ),
      branch(this.end),
    ]);
    const make = (program: Program, routine: Routine, [, liveAt]: Live): Statement[] => {
      const aside = (body: Statement[]): Statement[] =>
        setAside(program, routine, block({ kind: "label" }, body), new Set(), liveAt);
      const choice = copyOf(this.chosen, integer(number), first);
      if (this.starts.size === 1) return aside([choice, ...this.resumable(this.body)]);
      this.call ??= aside(this.resumable(this.body));
      const isNeeded = (variable: Local): boolean =>
        inputs.has(variable) || [...labels].some((label) => liveAt(label).has(variable));
      const unused = [...liveBefore(this.call)].filter((variable) => !isNeeded(variable));
      // Passing those is work for ROM too.
      return aside([...unused.map((each) => copyOf(each, zero(each.type), first)), choice, ...cloneInPlace(this.call)]);
    };
    return [standIn, make];
  }

  /** Has all that comes before the chosen start skipped. */
  private resumable(list: readonly Statement[]): Statement[] {
    const output: Statement[] = [];
    let run: Statement[] = [];
    const hasBegun = (): Local => this.operate(output, "LeSInt32", this.chosen, integer(this.passed));
    const endRun = (): void => {
      if (this.passed === this.starts.size) output.push(...run);
      else if (this.passed > 0 && run.length > 0) output.push(when(hasBegun(), run));
      run = [];
    };
    for (const statement of list) {
      const hasStarts = childLists(statement).some((inner) => someStatement(inner, (each) => this.starts.has(each)));
      if (hasStarts || this.starts.has(statement)) endRun();
      if (this.starts.has(statement)) this.passed++;
      if (!hasStarts) {
        run.push(statement);
        continue;
      }
      if (statement.kind === "if") {
        const isUsual = hasBegun();
        statement.whenTrue = this.resumable(statement.whenTrue);
        statement.operands = [this.operate(output, "Select", statement.operands[0], hasBegun(), isUsual)];
        statement.whenFalse = this.resumable(statement.whenFalse);
      } else if (statement.kind === "block") {
        statement.body = this.resumable(statement.body);
      }
      run.push(statement);
    }
    endRun();
    return output;
  }

  private operate(output: Statement[], operator: string, ...operands: Statement["operands"]): Local {
    const target = local("i32");
    output.push(uniform({ kind: "operate", operator, target, operands }));
    return target;
  }
}
