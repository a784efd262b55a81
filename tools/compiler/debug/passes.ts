import type { Local, Position, Program, Routine, Statement } from "../ir/ir.ts";
import { Reachable } from "../ir/reachable.ts";
import { childLists, forEachStatement, placeOf, rewrite } from "../ir/statements.ts";
import type { Variable } from "./variable.ts";

function gameRoutines(program: Program): Routine[] {
  return new Reachable(program).routines.filter(({ origin, accessor }) => origin === "game" && !accessor);
}

/** Copies each value of a named local to where a debugger will look, so that the local can be optimised like any other. */
export function showVariables(program: Program): void {
  const show = (value: Local | undefined, near?: Statement): Statement[] =>
    value?.variable
      ? [{ kind: "runtime", name: "show", variable: value.variable, operands: [value], ...(near && placeOf(near)) }]
      : [];
  program.shownGlobals = [...new Reachable(program).globals].filter(({ variable }) => variable);
  for (const routine of gameRoutines(program)) {
    const body = rewrite(routine.body, (statement) =>
      // The zeros that locals start with are on no line.
      statement.position ? [statement, ...show(statement.target, statement)] : undefined,
    );
    routine.body = [...routine.parameters.flatMap((parameter) => show(parameter)), ...body];
  }
}

function markLines(body: Statement[], enclosing: Position | undefined): void {
  let current = enclosing;
  for (const statement of body.splice(0)) {
    // Library code that was inlined counts as the line that called it.
    const line = (statement.position = statement.site);
    const isWrapper = statement.kind === "block" || statement.kind === "loop";
    if (line && !isWrapper && (line.line !== current?.line || line.file !== current.file)) {
      body.push({ kind: "runtime", name: "beginLine", operands: [], ...placeOf(statement) });
      current = line;
    }
    body.push(statement);
    for (const list of childLists(statement)) markLines(list, isWrapper ? undefined : current);
  }
}

/** Gives each of the game's lines an instruction that GCC keeps in order, so that a debugger can stop at it. */
export function separateLines(program: Program): void {
  const numbers = new Map<Variable, number>();
  for (const routine of gameRoutines(program)) {
    const body = [...routine.body];
    markLines(body, undefined);
    routine.body = body;
    // Each variable is then stored by a macro of its own.
    forEachStatement(routine.body, (statement) => {
      if (statement.kind !== "runtime" || !statement.variable) return;
      if (!numbers.has(statement.variable)) numbers.set(statement.variable, numbers.size);
      statement.name = `show${numbers.get(statement.variable)}`;
    });
  }
  // The entry file's code is the last that the program runs.
  const entry = program.start.body.findLast((statement) => statement.kind === "call");
  program.start.position ??= entry?.callee.position;
}
