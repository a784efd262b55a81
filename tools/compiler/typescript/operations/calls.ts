// Calling a value. With one function that it can be, the call is direct.
import type { Body, Call } from "../body.ts";
import { type Atom, type FunctionAtom, type Type, atomsOf, isCallable, some, where } from "../types/atoms.ts";
import { type FunctionForm, ifKnown, soleMember } from "../types/forms.ts";
import { UNDEFINED_VALUE, type Value, type Want } from "../value.ts";
import { takeArguments, wantFor } from "./arguments.ts";
import { dispatch, groupsOf } from "./choose.ts";
import { conform } from "./convert.ts";
import { callFunction, invoke, parameterNodes, passArguments, resultOf, resultType, wantAt } from "./invoke.ts";
import { narrowed } from "./narrow.ts";
import { fromNative, toNative } from "./native-values.ts";
import { cast } from "./recode.ts";
import { restrict } from "./tests.ts";

/** The object that a function is called on, and which of its atoms hold a given function. */
export interface Receiver {
  value: Value;
  holdersOf?(atom: FunctionAtom): Type;
}

/** A test and a direct call cost about what a call through a pointer does, and the function can then be inlined. */
const MOST_CALLED_DIRECTLY = 2;

function callThroughPointer(body: Body, callee: Value, args: Value[]): Value {
  const targets = atomsOf(callee.type, "function").map(({ copies }) => copies.get(undefined)!);
  body.world.flows.isDisturbed ||= targets.some((target) => target.signature !== targets[0].signature);
  for (const target of targets) targets[0].signature.absorb(target.signature);
  const { signature } = targets[0];
  const held = body.hold(callee);
  const codes = passArguments(body, targets, args);
  const parameters = codes.map((_, index) => `p${index}: ${body.layout.ofPlaces(signature.slot(index)).type}`);
  return resultOf(
    body,
    targets,
    `${cast(held.code, `(${parameters.join(", ")}) => ${resultType(body, targets[0])}`)}(${codes.join(", ")})`,
  );
}

function callForeign(body: Body, callee: Value, form: FunctionForm, args: Value[]): Value {
  const codes = form.parameters().map((each, index) => toNative(body, args[index] ?? UNDEFINED_VALUE, each));
  return fromNative(
    body,
    `${cast(body.hold(callee).code, body.layout.ofForm(form).type)}(${codes.join(", ")})`,
    form.result(),
  );
}

export function callValue(body: Body, given: Value, call: Call, receiver?: Receiver): Value {
  const known = some(given.type, (atom) => !isCallable(atom)) ? narrowed(body, given) : given;
  const callee = restrict(body, known, where(known.type, isCallable), true);
  const [first] = callee.type;
  const selfFor = (inner: Body, value: Value, atom: FunctionAtom): Value | undefined =>
    receiver &&
    (receiver.holdersOf
      ? restrict(
          inner,
          value,
          where(value.type, (each) => receiver.holdersOf!(atom).has(each)),
          false,
        )
      : value);
  // What the caller declares of the function may ask for other numbers than the function itself does.
  const declared = soleMember(given.form, "function");
  const isPlain = callee.type.size === 1 && !call.isThroughPointer;
  if (isPlain && first.kind === "static") return body.lowering.callStatic(body, callee, call);
  if (isPlain && first.kind === "function" && !declared)
    return callFunction(body, first, call, { closure: callee, self: receiver && selfFor(body, receiver.value, first) });

  const wantFrom = (index: number): Want => {
    const form =
      ifKnown(declared?.parameters()[index]) ?? (first.kind === "foreign" ? first.form.parameters()[index] : undefined);
    return form || first.kind !== "function" ? wantFor(form) : wantAt(body, first.copies.get(undefined)!, index);
  };
  const [held, self, ...taken] = takeArguments(body, call, [callee, receiver?.value ?? UNDEFINED_VALUE], wantFrom);
  const args = taken.map((value, index) =>
    declared && !value.isSpread && value.type.size === 1
      ? { ...conform(body, value, declared.parameters()[index]), node: value.node }
      : value,
  );

  // A function that needs more than a row of arguments is told by its address, and called directly. So is one of a few.
  const isSpecial = (atom: FunctionAtom): boolean => {
    const copy = atom.copies.get(undefined)!;
    return (
      callee.type.size <= MOST_CALLED_DIRECTLY ||
      !!copy.self ||
      parameterNodes(body, copy).some(({ dotDotDotToken }) => dotDotDotToken) ||
      args.some(({ isSpread }) => isSpread)
    );
  };
  const keyOf = (atom: Atom): unknown =>
    atom.kind === "function" && !isSpecial(atom) ? "pointer" : atom.kind === "foreign" ? "foreign" : atom;
  const apply = (inner: Body, each: Value, [object, ...values]: Value[]): Value => {
    const [atom] = each.type;
    if (atom.kind === "foreign") return callForeign(inner, each, atom.form, values);
    if (atom.kind !== "function") return inner.lowering.callStatic(inner, each, { ...call, args: values });
    if (each.type.size > 1) return callThroughPointer(inner, each, values);
    const parts = { closure: each, self: selfFor(inner, object, atom) };
    return call.isThroughPointer
      ? invoke(inner, atom.copies.get(undefined)!, values, parts)
      : callFunction(inner, atom, { ...call, args: values }, parts);
  };
  const operands =
    groupsOf(held.type, keyOf).length > 1
      ? args.map((value, index) => (value.isSpread ? value : conform(body, value, wantFrom(index).form)))
      : args;
  return dispatch(body, held, [self, ...operands], { title: "call", keyOf, apply, want: call.want });
}
