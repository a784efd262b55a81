import { type Label, type Local, type Operand, type Statement, type StatementOf, local } from "./ir.ts";
import { runtimeEffects } from "./runtime-functions.ts";

type Members<Union> = Union extends unknown ? keyof Union : never;

/**
 * A copy of a statement, with every kind's members in one order. The passes walk statements of one shape several times
 * as fast as those of many, so whatever makes them in bulk goes through this.
 */
export function uniform<Made extends Statement>(statement: Made): Made {
  const from = statement as Partial<Record<Members<Statement>, unknown>>;
  return {
    kind: from.kind,
    operands: from.operands,
    target: from.target,
    position: from.position,
    site: from.site,
    operator: from.operator,
    offset: from.offset,
    access: from.access,
    global: from.global,
    callee: from.callee,
    name: from.name,
    variable: from.variable,
    whenTrue: from.whenTrue,
    whenFalse: from.whenFalse,
    label: from.label,
    body: from.body,
  } satisfies Required<typeof from> as unknown as Made;
}

/** An assignment, made in place of `near`. */
export function copyOf(target: Local, value: Operand, near?: Statement): Statement {
  return uniform({ kind: "copy", target, operands: [value], position: near?.position, site: near?.site });
}

export function block(label: Label, body: Statement[], near: Statement | undefined = body.at(0)): Statement {
  return uniform({ kind: "block", label, body, operands: [], ...(near && placeOf(near)) });
}

export function branch(label: Label): Statement {
  return uniform({ kind: "branch", label, operands: [] });
}

export function isAccess(statement: Statement): statement is StatementOf<"load" | "store"> {
  return statement.kind === "load" || statement.kind === "store";
}

export function childLists(statement: Statement): Statement[][] {
  if (statement.kind === "if") return [statement.whenTrue, statement.whenFalse];
  return statement.kind === "block" || statement.kind === "loop" ? [statement.body] : [];
}

/** Visits every statement, outer ones first. */
export function forEachStatement(body: readonly Statement[], visit: (statement: Statement) => void): void {
  for (const statement of body) {
    visit(statement);
    if (statement.kind === "if") {
      forEachStatement(statement.whenTrue, visit);
      forEachStatement(statement.whenFalse, visit);
    } else if (statement.kind === "block" || statement.kind === "loop") {
      forEachStatement(statement.body, visit);
    }
  }
}

export function someStatement(body: readonly Statement[], test: (statement: Statement) => boolean): boolean {
  for (const statement of body) {
    if (test(statement)) return true;
    if (statement.kind === "if") {
      if (someStatement(statement.whenTrue, test) || someStatement(statement.whenFalse, test)) return true;
    } else if (statement.kind === "block" || statement.kind === "loop") {
      if (someStatement(statement.body, test)) return true;
    }
  }
  return false;
}

/** Replaces each statement for which `replace` returns a list, inner ones first. The list is new if any was replaced. */
export function rewrite<List extends readonly Statement[]>(
  body: List,
  replace: (statement: Statement) => Statement[] | undefined,
): List | Statement[] {
  let result: Statement[] | undefined;
  for (let index = 0; index < body.length; index++) {
    const statement = body[index];
    let hasChanged = false;
    if (statement.kind === "if") {
      const { whenTrue, whenFalse } = statement;
      statement.whenTrue = rewrite(whenTrue, replace);
      statement.whenFalse = rewrite(whenFalse, replace);
      hasChanged = statement.whenTrue !== whenTrue || statement.whenFalse !== whenFalse;
    } else if (statement.kind === "block" || statement.kind === "loop") {
      const inner = statement.body;
      statement.body = rewrite(inner, replace);
      hasChanged = statement.body !== inner;
    }
    const replacements = replace(statement);
    if (hasChanged || replacements) result ??= body.slice(0, index);
    if (!replacements) result?.push(statement);
    else for (const replacement of replacements) result!.push(replacement);
  }
  return result ?? body;
}

export function branchesTo(body: readonly Statement[], label: Label): boolean {
  return someStatement(body, (statement) => statement.kind === "branch" && statement.label === label);
}

/** Whether there is a way out of a statement other than off its end, or a crash. */
export function leaves(region: Statement): boolean {
  const inner = new Set<Label>();
  return someStatement([region], (statement) => {
    if (statement.kind === "block" || statement.kind === "loop") inner.add(statement.label);
    return statement.kind === "return" || (statement.kind === "branch" && !inner.has(statement.label));
  });
}

/** Whether control never runs off the end of the list. */
export function terminates(body: readonly Statement[]): boolean {
  const last = body.at(-1);
  switch (last?.kind) {
    case "branch":
    case "return":
      return true;
    case "runtime":
      return runtimeEffects(last).noReturn === true;
    case "if":
      return terminates(last.whenTrue) && terminates(last.whenFalse);
    case "loop":
      return terminates(last.body);
    case "block":
      return terminates(last.body) && !branchesTo(last.body, last.label);
    default:
      return false;
  }
}

/** Whether the list ends in a crash. */
export function crashes(body: readonly Statement[]): boolean {
  const last = body.at(-1);
  return last !== undefined && runtimeEffects(last).noReturn === true;
}

export function assignedLocals(body: readonly Statement[]): Set<Local> {
  const assigned = new Set<Local>();
  forEachStatement(body, ({ target }) => target && assigned.add(target));
  return assigned;
}

/** The statements that lie inside a loop. */
export function statementsInLoops(body: readonly Statement[]): Set<Statement> {
  const found = new Set<Statement>();
  forEachStatement(body, (loop) => {
    if (loop.kind === "loop" && !found.has(loop)) forEachStatement(loop.body, (inner) => found.add(inner));
  });
  return found;
}

/** Copies statements with fresh locals and labels. `locals` is filled with the renaming. */
export function clone(body: readonly Statement[], locals: Map<Local, Local>): Statement[] {
  const labels = new Map<Label, Label>();
  const rename = (original: Local): Local => {
    let renamed = locals.get(original);
    if (!renamed) locals.set(original, (renamed = local(original.type)));
    return renamed;
  };
  const renameOperand = (operand: Operand): Operand => (operand.kind === "local" ? rename(operand) : operand);
  const cloneStatement = (statement: Statement): Statement => {
    const copy = uniform(statement);
    copy.operands = copy.operands.map(renameOperand);
    if (copy.target) copy.target = rename(copy.target);
    if (copy.kind === "if") {
      copy.whenTrue = copy.whenTrue.map(cloneStatement);
      copy.whenFalse = copy.whenFalse.map(cloneStatement);
    } else if (copy.kind === "block" || copy.kind === "loop") {
      const label = { ...copy.label };
      labels.set(copy.label, label);
      copy.label = label;
      copy.body = copy.body.map(cloneStatement);
    } else if (copy.kind === "branch") {
      copy.label = labels.get(copy.label) ?? copy.label;
    }
    return copy;
  };
  return body.map(cloneStatement);
}

/** Copies statements with fresh labels, but the same locals: all of them, or those that are shared with other code. */
export function cloneInPlace(body: readonly Statement[], shared?: Iterable<Local>): Statement[] {
  if (shared) return clone(body, new Map([...shared].map((each) => [each, each])));
  const same = new Map<Local, Local>();
  forEachStatement(body, ({ operands, target }) => {
    for (const operand of [...operands, target]) if (operand?.kind === "local") same.set(operand, operand);
  });
  return clone(body, same);
}

/** The source positions of a statement, for those made in its place. */
export function placeOf({ position, site }: Statement): Pick<Statement, "position" | "site"> {
  return { position, site };
}

/** Rough size in ARM instructions, not counting nested statements. */
export function ownSize(statement: Statement): number {
  switch (statement.kind) {
    case "copy":
    case "block":
    case "loop":
      return 0;
    case "operate": {
      if (statement.operands[0].type === "i64" && /^Number(Add|Sub|Mul|Neg|Abs|M|Eq|Ne|L|G)/.test(statement.operator))
        return 9;
      const widest = statement.operands[0].type === "i32" ? statement.target.type : statement.operands[0].type;
      return { i32: 1, i64: 3, f32: 3, f64: 5 }[widest];
    }
    case "load":
    case "store":
      return statement.access.alignment === "natural" ? 1 : 6;
    case "getGlobal":
    case "setGlobal":
      return 2;
    case "call":
    case "callIndirect":
    case "runtime":
      return runtimeEffects(statement).size ?? 2 + statement.operands.length;
    default:
      return 1;
  }
}

export function sizeOf(body: readonly Statement[]): number {
  let size = 0;
  forEachStatement(body, (statement) => (size += ownSize(statement)));
  return size;
}
