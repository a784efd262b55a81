// `if` and `switch`. Long ones come out as a row of tests, since nesting as deep as they are long would be too much.
import ts from "../../../system/typescript.cts";
import type { Body } from "../body.ts";
import { refine } from "../operations/choose.ts";
import { equals } from "../operations/compare.ts";
import { withControl } from "../operations/control.ts";
import { completes } from "../output/statements.ts";
import { isAskedAfter } from "../source/missing.ts";
import { I32 } from "../types/layout.ts";
import { type Value, booleanConstant } from "../value.ts";
import { enterScope, statementList } from "./declarations.ts";
import { condition, shortCircuit } from "./logic.ts";

const LONGEST_NESTED_CHAIN = 6;

/** Runs `then` if the test holds, and says whether it can fail. What follows then knows that it did. */
function guarded(body: Body, test: Value, then: () => void): boolean {
  if (test.constant === true) then();
  else if (test.constant !== false) {
    body.when(test.code, () => {
      refine(body, test.shows?.ifTrue);
      then();
    });
    refine(body, test.shows?.ifFalse);
  }
  return test.constant !== true;
}

function ifChain(body: Body, links: ts.IfStatement[]): void {
  body.labelled("block", (done) => {
    for (const link of links) {
      const then = (): void => {
        body.statement(link.thenStatement);
        if (completes(body.statements)) body.jump(done);
      };
      if (!body.within(link, () => guarded(body, condition(body, link.expression), then))) return;
    }
    const last = links.at(-1)!.elseStatement;
    if (last) body.statement(last);
  });
}

export function ifStatement(body: Body, node: ts.IfStatement): void {
  const links = [node];
  for (let next = node.elseStatement; next && ts.isIfStatement(next); next = next.elseStatement) links.push(next);
  if (links.length > LONGEST_NESTED_CHAIN) return ifChain(body, links);
  const test = condition(body, node.expression);
  const taken = test.constant ? node.thenStatement : node.elseStatement;
  if (test.constant !== undefined && taken) body.statement(taken);
  if (test.constant !== undefined) return;
  const [ifTrue, ifFalse] = [node.thenStatement, node.elseStatement].map((statement, index) =>
    body.nested(() => {
      refine(body, index === 0 ? test.shows?.ifTrue : test.shows?.ifFalse);
      if (statement) body.statement(statement);
    }),
  );
  body.emit({ kind: "if", test: body.placed(test.code), ifTrue, ifFalse });
  if (!completes(ifTrue)) refine(body, test.shows?.ifFalse);
  else if (!completes(ifFalse)) refine(body, test.shows?.ifTrue);
}

function endsInJump(statement: ts.Statement | undefined): boolean {
  if (statement && ts.isBlock(statement)) return endsInJump(statement.statements.at(-1));
  return (
    !!statement &&
    (ts.isBreakOrContinueStatement(statement) || ts.isReturnStatement(statement) || ts.isThrowStatement(statement))
  );
}

/** Clauses that share one list of statements, which is the last one's. */
function groupsOf({ clauses }: ts.CaseBlock): ts.CaseOrDefaultClause[][] {
  const groups: ts.CaseOrDefaultClause[][] = [[]];
  for (const clause of clauses) {
    groups.at(-1)!.push(clause);
    if (clause.statements.length > 0) groups.push([]);
  }
  return groups.filter(({ length }) => length > 0);
}

function matches(body: Body, subject: Value, clauses: readonly ts.CaseClause[]): Value {
  if (clauses.length === 0) return booleanConstant(false);
  if (clauses.length === 1)
    return body.within(clauses[0], () => equals(body, subject, body.expression(clauses[0].expression)));
  const half = clauses.length >> 1;
  return shortCircuit(
    body,
    "||",
    matches(body, subject, clauses.slice(0, half)),
    () => matches(body, subject, clauses.slice(half)),
    { isCondition: true },
  );
}

export function switchStatement(body: Body, node: ts.SwitchStatement, labels: string[] = []): void {
  const subject = body.settle(
    body.expression(node.expression, {
      allowsMissing: isAskedAfter(node.expression, () => true) || undefined,
    }),
  );
  const groups = groupsOf(node.caseBlock);
  const fallback = groups.find((group) => group.some(ts.isDefaultClause));
  const testOf = (group: ts.CaseOrDefaultClause[]): Value => matches(body, subject, group.filter(ts.isCaseClause));
  const run = (group: ts.CaseOrDefaultClause[]): void => statementList(body, group.at(-1)!.statements);

  /** Where no clause runs on into the next, each is under its own test. */
  const apart = (done: number): void => {
    let isOpen = true;
    body.labelled("block", (toFallback) => {
      for (const group of groups) {
        const then = (): void => {
          if (group !== fallback) run(group);
          if (completes(body.statements)) body.jump(group === fallback ? toFallback : done);
        };
        if (!guarded(body, testOf(group), then)) return void (isOpen = group === fallback);
      }
    });
    if (fallback && (isOpen || completes(body.statements))) run(fallback);
  };

  /** Otherwise the tests only find the first clause to run. */
  const inRow = (): void => {
    const first = body.local(I32);
    body.labelled("block", (found) => {
      const note = (index: number) => (): void => {
        body.emit(`${first} = ${index}`);
        body.jump(found);
      };
      if (groups.every((group, index) => guarded(body, testOf(group), note(index))))
        note(fallback ? groups.indexOf(fallback) : groups.length)();
    });
    groups.forEach((group, index) => body.when(`${first} <= ${index}`, () => run(group)));
  };

  enterScope(body, node.caseBlock);
  const fallsThrough = groups.slice(0, -1).some((group) => !endsInJump(group.at(-1)!.statements.at(-1)));
  body.labelled("block", (breakTo) =>
    withControl(body, { labels, breakTo }, () => (fallsThrough ? inRow() : apart(breakTo))),
  );
}
