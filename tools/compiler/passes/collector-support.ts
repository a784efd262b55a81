// The collector finds objects by the pointers on the stack and in registers. These passes see that they are there.
import type { Local, Operand, Program, Routine, Statement, StaticObject } from "../ir/ir.ts";
import { rewriteBackwards } from "../ir/liveness.ts";
import type { Reachable } from "../ir/reachable.ts";
import { runtimeEffects } from "../ir/runtime-functions.ts";
import { forEachStatement, placeOf, rewrite, statementsInLoops } from "../ir/statements.ts";
import { summaryOf } from "../ir/summary.ts";

const CONTAINER_METHOD = /^~lib\/(array\/Array|map\/Map|set\/Set)<.*>#(?!push$|__set$|constructor$)/;

function keepAlive(operand: Operand, near: Statement): Statement {
  return { kind: "runtime", name: "keepAlive", operands: [operand], ...placeOf(near) };
}

function collecting(reachable: Reachable): Set<Routine> {
  return reachable.routinesReaching((statement) => runtimeEffects(statement).collects === true);
}

/** A container's elements are traced through it, so it must outlive a method that has got down to its buffer. */
export function keepContainerAlive(routine: Routine): void {
  if (!CONTAINER_METHOD.test(routine.name)) return;
  const [self] = routine.parameters;
  routine.body = rewrite(routine.body, (statement) =>
    statement.kind === "return" ? [keepAlive(self, statement), statement] : undefined,
  );
}

/** Gives the methods that need it. */
export function keepContainersAlive(reachable: Reachable): Set<Routine> {
  const methods = [...collecting(reachable)].filter(({ name }) => CONTAINER_METHOD.test(name));
  methods.forEach(keepContainerAlive);
  return new Set(methods);
}

/** The locals that addresses are computed from. */
function addressBases({ body }: Routine): Set<Operand> {
  const bases = new Set<Operand>();
  const sums = new Map<Operand, Operand[]>();
  forEachStatement(body, (statement) => {
    if (statement.kind === "load" || statement.kind === "store") bases.add(statement.operands[0]);
    if (statement.kind === "operate" && statement.operator === "AddInt32")
      sums.set(statement.target, [statement.operands[0]]);
  });
  for (const base of bases) for (const term of sums.get(base) ?? []) bases.add(term);
  return bases;
}

/** In a loop GCC may keep only the difference of two pointers, which no collector could follow. */
export function keepPointersVisible(reachable: Reachable): void {
  const collectors = collecting(reachable);
  const collects = (statement: Statement): boolean =>
    runtimeEffects(statement).collects === true ||
    reachable.calleesOf(statement).some((callee) => collectors.has(callee));
  for (const routine of collectors) {
    if (!summaryOf(routine).hasLoop) continue;
    const inLoops = statementsInLoops(routine.body);
    const bases = addressBases(routine);
    rewriteBackwards(routine, (statement, liveAfter) => {
      if (!inLoops.has(statement) || !collects(statement)) return undefined;
      const held = [...liveAfter].filter((variable: Local) => bases.has(variable) && variable !== statement.target);
      return [statement, ...held.map((variable) => keepAlive(variable, statement))];
    });
  }
}

/** The objects made at build time through which the heap may be reached. */
export function staticRoots(program: Program, { objects }: Reachable): StaticObject[] {
  const isWritten = (object: StaticObject): boolean => object.writable && objects.has(object);
  return program.statics.filter((object) => {
    const layout = program.layouts[object.classId!];
    if (layout.kind === "fields") return layout.offsets.length > 0 && isWritten(object);
    if (isWritten(object)) return true;
    // A container whose own fields never change may have been folded away, leaving only its buffer in use.
    return (
      layout.kind !== "staticArray" &&
      [...object.pointers.values()].some((to) => to.kind === "address" && isWritten(to.object))
    );
  });
}
