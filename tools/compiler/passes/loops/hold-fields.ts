// A loop with a call in it reads its array's length and start on every trip, though the call is behind a condition and
// seldom made. This holds them in variables, and reads them again only after what may have changed them.
import { type Operand, type Statement, type StatementOf, local, sameOperand } from "../../ir/ir.ts";
import { runtimeEffects } from "../../ir/runtime-functions.ts";
import {
  assignedLocals,
  childLists,
  copyOf,
  crashes,
  leaves,
  rewrite,
  someStatement,
  uniform,
} from "../../ir/statements.ts";
import { type KnownWrites, Writes, initialisingStores, keepingAlive } from "./writes.ts";

const HELD = /^view#(length_|dataStart)$/;
/** Each field takes a register, and each place that may change it a load. */
const MOST_FIELDS = 4;
const MOST_CHANGES = 4;

type Load = StatementOf<"load">;

/** What each trip does first, before anything that can leave. */
function openingOf(body: readonly Statement[]): Statement[] {
  const end = body.findIndex((statement) => !statement.target);
  const next = body[end];
  return [...body.slice(0, end), ...(next?.kind === "block" ? openingOf(next.body) : [])];
}

function isSameField(statement: Statement, field: Load): boolean {
  return (
    statement.kind === "load" &&
    statement.offset === field.offset &&
    statement.access.family === field.access.family &&
    sameOperand(statement.operands[0], field.operands[0])
  );
}

/** The statements outside any inner loop, each with whether only a condition that picks between arms leads to it. */
function stepsOf({ body, label }: StatementOf<"loop">): Map<Statement, { isSeldom: boolean; isInner: boolean }> {
  const steps: ReturnType<typeof stepsOf> = new Map();
  const walk = (list: readonly Statement[], isSeldom: boolean, isInner: boolean): void => {
    if (crashes(list) && !list.some(leaves)) return;
    for (const statement of list) {
      if (childLists(statement).length === 0) steps.set(statement, { isSeldom, isInner });
      for (const inner of childLists(statement)) {
        const last = inner.at(-1);
        const isTrip = last?.kind === "branch" && last.label === label;
        walk(inner, isSeldom || (statement.kind === "if" && !isTrip), isInner || statement.kind === "loop");
      }
    }
  };
  walk(body, false, false);
  return steps;
}

/** Gives what takes the loop's place, if it has any field worth holding. */
export function holdFields(loop: StatementOf<"loop">, known: KnownWrites): Statement[] | undefined {
  if (someStatement(loop.body, (statement) => !!runtimeEffects(statement).waits)) return undefined;
  const steps = stepsOf(loop);
  const varying = assignedLocals(loop.body);
  const opening = openingOf(loop.body);
  const isArray = (base: Operand): boolean =>
    base.kind === "address" ||
    (base.kind === "local" &&
      !varying.has(base) &&
      opening.some((first) => first.kind === "load" && first.operands[0] === base));
  const fields: Load[] = [];
  for (const [load, { isSeldom, isInner }] of steps) {
    if (load.kind !== "load" || isSeldom || isInner || load.access.volatile || !HELD.test(load.access.family ?? ""))
      continue;
    if (isArray(load.operands[0]) && !fields.some((field) => isSameField(load, field)))
      fields.push(uniform({ ...load, target: local("i32") }));
  }
  if (fields.length === 0) return undefined;

  const fresh = initialisingStores(loop.body);
  const effects = [...steps.keys()]
    .filter((step) => /^(store|call|callIndirect|runtime)$/.test(step.kind) && !fresh.has(step))
    .map((step) => ({ step, writes: new Writes([step], known) }));
  const all = fields.map((field) => ({
    field,
    changes: effects.filter(({ writes }) => writes.isUnknown || !writes.leavesAlone(field)).map(({ step }) => step),
  }));
  const restless = all.filter(
    ({ changes }) => changes.length > MOST_CHANGES || changes.some((step) => !steps.get(step)!.isSeldom),
  );
  // While one of an array's fields is read on each trip, the array takes a register too.
  const held = all
    .filter(({ field }) => !restless.some((other) => sameOperand(other.field.operands[0], field.operands[0])))
    .slice(0, MOST_FIELDS);
  if (held.length === 0) return undefined;

  const body = rewrite(loop.body, (statement) => {
    const same = held.find(({ field }) => isSameField(statement, field));
    if (same && steps.has(statement)) return [copyOf(statement.target!, same.field.target, statement)];
    const stale = held.filter(({ changes }) => changes.includes(statement));
    return stale.length > 0 ? [statement, ...stale.map(({ field }) => uniform(field))] : undefined;
  });
  loop.body = keepingAlive(body, new Set(held.map(({ field }) => field.operands[0])), known);
  return [...held.map(({ field }) => field), loop];
}
