// GCC will not take a load out of a loop if a condition guards it, as in `x < this.width && this.rows[y][x]`, for fear of
// a bad address. This reads the busiest of such fields once, before the loop.
import type { Operand, Statement, StatementOf } from "../../ir/ir.ts";
import { childLists, copyOf, crashes, forEachStatement, rewrite, someStatement } from "../../ir/statements.ts";
import { Guard, type Steady } from "./guard.ts";
import { type KnownWrites, Writes } from "./writes.ts";

/** Each takes a register, which it repays if it is read more than once in a trip. */
const MOST_HELD = 4;
const INNER_TRIPS = 4;
const BRANCH_TAKEN = 0.7;

interface Read {
  loads: Statement[];
  /** In a trip, roughly. */
  times: number;
  /** GCC sees to one that no condition guards. */
  isSure: boolean;
}

class Survey {
  readonly reads = new Map<Steady, Read>();
  /** Those that serve for more than to reach a further field. */
  readonly used = new Set<Steady>();

  private readonly assignments = new Map<Operand | undefined, number>();

  constructor(
    body: readonly Statement[],
    private readonly guard: Guard,
    private readonly writes: Writes,
  ) {
    forEachStatement(body, ({ target }) => this.assignments.set(target, (this.assignments.get(target) ?? 0) + 1));
    this.walk(body, new Map(), 1, true);
  }

  private walk(body: readonly Statement[], steady: Map<Operand, Steady>, times: number, isSure: boolean): void {
    for (const statement of body) {
      const inputs = statement.operands.map((each) =>
        this.assignments.has(each) ? steady.get(each) : this.guard.of(each),
      );
      const isField =
        statement.kind === "load" && statement.target.type === "i32" && statement.access.family?.includes("#");
      if (isField && inputs[0] && this.writes.leavesAlone(statement)) {
        const value = this.guard.computed(statement, [inputs[0]]);
        const read = this.reads.get(value) ?? { loads: [], times: 0, isSure: false };
        read.loads.push(statement);
        this.reads.set(value, { ...read, times: read.times + times, isSure: read.isSure || isSure });
        if (this.assignments.get(statement.target) === 1) steady.set(statement.target, value);
        else this.used.add(value);
        continue;
      }
      for (const input of inputs) if (input) this.used.add(input);
      for (const list of childLists(statement)) {
        const isTrip = statement === body.at(-1) && list.at(-1)?.kind === "branch";
        const isArm = statement.kind === "if" && !isTrip;
        const share = crashes(list) ? 0 : statement.kind === "loop" ? INNER_TRIPS : isArm ? BRANCH_TAKEN : 1;
        this.walk(list, new Map(steady), times * share, isSure && !isArm);
      }
    }
  }
}

/** Gives what takes the loop's place, if it has any field worth reading ahead. */
export function hoistFields(loop: StatementOf<"loop">, known: KnownWrites): Statement[] | undefined {
  // A call leaves too few registers.
  if (someStatement(loop.body, ({ kind }) => kind === "call")) return undefined;
  const writes = new Writes(loop.body, known);
  if (writes.isUnknown || writes.allocates) return undefined;
  const guard = new Guard(loop);
  const { reads, used } = new Survey(loop.body, guard, writes);
  const held = [...reads]
    .filter(([value, { times, isSure }]) => used.has(value) && !isSure && times > 1)
    .sort(([, a], [, b]) => b.times - a.times)
    .slice(0, MOST_HELD);
  if (held.length === 0) return undefined;
  const copies = new Map<Statement, Statement[]>();
  for (const [value, { loads }] of held)
    for (const load of loads) copies.set(load, [copyOf(load.target!, guard.readAhead(value), load)]);
  loop.body = rewrite(loop.body, (load) => copies.get(load));
  return [...guard.statements, loop];
}
