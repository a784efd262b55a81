import {
  type Local,
  type Operand,
  type Program,
  type Routine,
  type Statement,
  type StatementOf,
  integerValue,
  local,
  sameOperand,
} from "../ir/ir.ts";
import { Reachable } from "../ir/reachable.ts";
import { clone } from "../ir/statements.ts";
import { callsOf, summaryOf } from "../ir/summary.ts";
import { isNumberHelper } from "./numbers/helpers.ts";
import { simplify } from "./simplify.ts";

type Call = StatementOf<"call">;

const CLONE_LIMIT = 800;

/** Turns the parameters that `known` has values for into variables, and takes them out of the calls. */
export function bind(
  program: Program,
  routine: Routine,
  known: readonly (Operand | undefined)[],
  calls: readonly Call[],
): void {
  const bindings = routine.parameters.flatMap((target, index): Statement[] =>
    known[index] ? [{ kind: "copy", target, operands: [known[index]] }] : [],
  );
  let next = 0;
  routine.bound = (routine.bound ?? routine.parameters.map(() => undefined)).map((value) => value ?? known[next++]);
  routine.parameters = routine.parameters.filter((_, index) => !known[index]);
  routine.body = [...bindings, ...routine.body];
  for (const call of calls) {
    call.callee = routine;
    call.operands = call.operands.filter((_, index) => !known[index]);
  }
  simplify(program, routine);
}

export function copyOf(routine: Routine): Routine {
  const locals = new Map<Local, Local>(routine.parameters.map((parameter) => [parameter, local(parameter.type)]));
  const parameters = [...locals.values()];
  return {
    ...routine,
    parameters,
    body: clone(routine.body, locals),
    sources: routine.sources && new Set(routine.sources),
  };
}

export function isFunctionValue({ constants, constantsAddress }: Program, operand: Operand): boolean {
  return constants.pointers.has((integerValue(operand) ?? 0) - constantsAddress);
}

function callsByCallee(reachable: Reachable): Map<Routine, Call[]> {
  const calls = new Map<Routine, Call[]>(reachable.routines.map((routine) => [routine, []]));
  for (const call of reachable.routines.flatMap(callsOf)) if (call.kind === "call") calls.get(call.callee)!.push(call);
  return calls;
}

/** Drops each parameter that is always given the same value, such as the `this` of an object made at build time. */
export function bindConstantParameters(program: Program): void {
  const reachable = new Reachable(program);
  const calls = callsByCallee(reachable);
  for (const routine of reachable.routines.toReversed()) {
    const [first, ...others] = calls.get(routine)!;
    if (!first || reachable.indirect.has(routine) || routine.name.endsWith("~visit") || isNumberHelper(routine))
      continue;
    const known = first.operands.map((operand, index) =>
      operand.kind !== "local" && others.every((call) => sameOperand(call.operands[index], operand))
        ? operand
        : undefined,
    );
    if (known.some(Boolean)) bind(program, routine, known, [first, ...others]);
  }
}

/** Gives `sort`, `forEach` and their like a copy for each function that they are handed, so that the call is direct. */
export function specialiseForCallbacks(program: Program): void {
  const isFunction = (operand: Operand): boolean => isFunctionValue(program, operand);
  const copies = new Map<Routine, Map<string, Routine>>();
  const pending = [...new Reachable(program).routines];
  for (const routine of pending) {
    for (const call of callsOf(routine)) {
      if (call.kind !== "call" || !call.operands.some(isFunction) || summaryOf(call.callee).size > CLONE_LIMIT)
        continue;
      const known = call.operands.map((operand) => (isFunction(operand) ? operand : undefined));
      const key = known.map((operand) => operand && integerValue(operand)).join();
      const byKey = copies.get(call.callee) ?? new Map<string, Routine>();
      copies.set(call.callee, byKey);
      let copy = byKey.get(key);
      if (!copy) {
        byKey.set(key, (copy = copyOf(call.callee)));
        bind(program, copy, known, []);
        pending.push(copy);
      }
      call.callee = copy;
      call.operands = call.operands.filter((_, index) => !known[index]);
    }
  }
}
