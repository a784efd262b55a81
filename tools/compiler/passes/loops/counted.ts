// Recognises a loop that counts towards a limit.
import { type Local, type Statement, type StatementOf, integerValue } from "../../ir/ir.ts";
import { branchesTo, childLists, crashes, terminates } from "../../ir/statements.ts";

export interface Shape {
  /** What runs before the test. */
  head: Statement[];
  test: StatementOf<"if">;
  /** Whether the loop goes on when the test's operand is true, or when it is false. */
  goesOnIf: boolean;
  /** What runs when it goes on. */
  trip: Statement[];
}

export function shapeOf({ body, label }: StatementOf<"loop">): Shape | undefined {
  const at = body.findIndex((each) => each.kind === "block" || (each.kind === "if" && !crashes(each.whenTrue)));
  const test = body[at];
  if (test?.kind !== "if" || test.whenFalse.length > 0 || !terminates(test.whenTrue)) return undefined;
  const [head, rest] = [body.slice(0, at), body.slice(at + 1)];
  if (!branchesTo(rest, label)) return { head, test, goesOnIf: true, trip: test.whenTrue };
  return branchesTo(test.whenTrue, label) ? undefined : { head, test, goesOnIf: false, trip: rest };
}

/** The variables that a body changes in one place only, by adding a constant, with that constant. */
export function stepsOf(body: readonly Statement[]): Map<Local, number> {
  const assignments = new Map<Local, { statement: Statement; previous?: Statement }[]>();
  const gather = (list: readonly Statement[]): void =>
    list.forEach((statement, index) => {
      const { target } = statement;
      if (target)
        assignments.set(target, [
          ...(assignments.get(target)?.slice(0, 1) ?? []),
          { statement, previous: list[index - 1] },
        ]);
      childLists(statement).forEach(gather);
    });
  gather(body);
  const steps = new Map<Local, number>();
  for (const [variable, [{ statement, previous: before }, another]] of assignments) {
    const [source] = statement.operands;
    const copiesSum = statement.kind === "copy" && before?.target === source;
    const sum = copiesSum ? before : statement;
    if (another || sum.kind !== "operate" || sum.operands[0] !== variable) continue;
    const amount = /^(Add|Sub)Int32$/.test(sum.operator) && integerValue(sum.operands[1]);
    if (amount && Math.abs(amount) < 0x8000) steps.set(variable, sum.operator === "AddInt32" ? amount : -amount);
  }
  return steps;
}
