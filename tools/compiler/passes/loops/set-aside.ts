import {
  type Access,
  type Label,
  type Local,
  type Program,
  type Routine,
  type Statement,
  integer,
  local,
} from "../../ir/ir.ts";
import { liveBefore } from "../../ir/liveness.ts";
import { assignedLocals, clone, forEachStatement, placeOf, rewrite, terminates, uniform } from "../../ir/statements.ts";
import { simplify } from "../simplify.ts";

const SLOT_BYTES = 8;

function slotOf({ type }: Local, index: number): { offset: number; access: Access } {
  const bytes = type.endsWith("64") ? 8 : 4;
  return {
    offset: SLOT_BYTES * index,
    access: { type, bytes, signed: false, alignment: "natural", family: "set aside", plain: true },
  };
}

/** The branches and returns that leave a statement. */
export function exitsOf(region: Statement): Statement[] {
  const inner = new Set<Label>();
  const exits: Statement[] = [];
  forEachStatement([region], (statement) => {
    if (statement.kind === "block" || statement.kind === "loop") inner.add(statement.label);
    if (statement.kind === "return" || (statement.kind === "branch" && !inner.has(statement.label)))
      exits.push(statement);
  });
  return exits;
}

/**
 * Moves code that seldom runs to a routine in ROM, and gives what stands in its place. The routine leaves the locals
 * that it has changed on the caller's stack, and returns the number of the exit that it took.
 */
export function setAside(
  program: Program,
  routine: Routine,
  region: Statement,
  liveAfter: ReadonlySet<Local>,
  liveAt: (label: Label) => ReadonlySet<Local>,
): Statement[] {
  const assigned = [...assignedLocals([region])];
  const [slots, taken] = [local("i32"), local("i32")];
  // The first way out is to run off the end.
  const ways = exitsOf(region);
  const exitFor = (way: Statement): Statement =>
    ways.find(
      (other) => other === way || (other.kind === "branch" && way.kind === "branch" && other.label === way.label),
    )!;
  const exits = [undefined, ...new Set(ways.map(exitFor))];
  const runsOffEnd = !terminates([region]);
  const results = exits.map((exit) => {
    const live = !exit
      ? runsOffEnd
        ? liveAfter
        : new Set()
      : exit.kind === "branch"
        ? liveAt(exit.label)
        : new Set(exit.operands);
    return assigned.filter((variable) => live.has(variable));
  });
  const leave = (exit: number): Statement[] => [
    ...results[exit].map((result, index): Statement => ({
      kind: "store",
      ...slotOf(result, index),
      operands: [slots, result],
    })),
    { kind: "return", operands: [integer(exit)] },
  ];
  const arrive = (exit: number): Statement[] =>
    results[exit].map((target, index) => ({ kind: "load", target, ...slotOf(target, index), operands: [slots] }));

  const body = [
    ...rewrite([region], (each) => (ways.includes(each) ? leave(exits.indexOf(exitFor(each))) : undefined)),
    ...leave(0),
  ];
  const operands = [...liveBefore(body)];
  const locals = new Map(operands.map((operand) => [operand, local(operand.type)]));
  const callee: Routine = {
    name: `${routine.name}:checked`,
    parameters: [...locals.values()],
    result: "i32",
    body: clone(body, locals),
    position: region.position ?? routine.position,
    origin: routine.origin,
    sources: routine.sources,
    placement: "rom",
  };
  simplify(program, callee);
  const bytes = SLOT_BYTES * Math.max(...results.map(({ length }) => length));
  const statements: Statement[] = [
    ...(bytes > 0
      ? [
          {
            kind: "runtime",
            name: "allocateOnStack",
            target: slots,
            operands: [integer(bytes), integer(0)],
          } satisfies Statement,
        ]
      : []),
    { kind: "call", callee, target: taken, operands },
    ...exits.flatMap((exit, index): Statement[] => {
      if (!exit) return [];
      if (!runsOffEnd && index === exits.length - 1) return [...arrive(index), exit];
      const target = local("i32");
      return [
        { kind: "operate", operator: "EqInt32", target, operands: [taken, integer(index)] },
        { kind: "if", operands: [target], whenTrue: [...arrive(index), exit], whenFalse: [] },
      ];
    }),
    ...arrive(0),
  ];
  return statements.map((statement) => uniform({ ...statement, ...placeOf(region) }));
}
