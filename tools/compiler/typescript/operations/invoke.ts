// Calls to the game's own functions, and the library's.
import ts from "../../../system/typescript.cts";
import type { Body, Call } from "../body.ts";
import type { Procedure } from "../procedure.ts";
import { isResultAskedAfter } from "../source/missing.ts";
import { isConst, parentOf, withoutWrapping } from "../source/names.ts";
import { isGlobal } from "../source/scopes.ts";
import { type FunctionAtom, type Type, UNDEFINED, every, isArrayLike, nativeOf, where } from "../types/atoms.ts";
import { type Form, elementForm, summaryOf } from "../types/forms.ts";
import { zeroOf } from "../types/layout.ts";
import type { Place } from "../types/place.ts";
import { UNDEFINED_VALUE, type Value, type Want, effectValue } from "../value.ts";
import { onlyFirst, takeArguments, wantFor } from "./arguments.ts";
import { arrayAtom, buildArray, elementsOf, readIndex } from "./arrays.ts";
import { closureClass } from "./closures.ts";
import { load, store, typeIn } from "./convert.ts";
import { copyFor, declaredParameters, functionAtom } from "./copies.ts";
import { noteArgument } from "./freshness.ts";
import { constantValue } from "./numbers.ts";
import { cast } from "./recode.ts";

export function parameterNodes(body: Body, procedure: Procedure): ts.ParameterDeclaration[] {
  return declaredParameters(body.world, procedure.atom!, procedure.bindings).nodes;
}

export function wantAt(body: Body, procedure: Procedure, index: number): Want {
  const nodes = parameterNodes(body, procedure);
  const rest = nodes.findIndex(({ dotDotDotToken }) => dotDotDotToken);
  if (rest >= 0 && index >= rest) return wantFor(elementForm(procedure.inputs[rest].form));
  const want = wantFor(procedure.inputs[index]?.form);
  return nodes[index]?.initializer || nodes[index]?.questionToken ? { ...want, allowsMissing: true } : want;
}

/** Whether an expression means the same anywhere, so that a caller can pass it in place of a default. */
function isFixedExpression(body: Body, wrapped: ts.Expression): boolean {
  const node = withoutWrapping(wrapped);
  if (ts.isPrefixUnaryExpression(node))
    return node.operator === ts.SyntaxKind.MinusToken && isFixedExpression(body, node.operand);
  if (ts.isLiteralExpression(node) || /^(true|false|null)$/.test(node.getText())) return true;
  const declaration =
    ts.isIdentifier(node) || ts.isPropertyAccessExpression(node)
      ? body.checked.symbolAt(node)?.valueDeclaration
      : undefined;
  return (
    !!declaration &&
    (ts.isEnumMember(declaration) ||
      (ts.isVariableDeclaration(declaration) && isConst(declaration) && isGlobal(declaration)))
  );
}

/** One value for each parameter. */
function arrange(
  body: Body,
  procedure: Procedure,
  given: readonly Value[],
  key: string | undefined,
  fillsDefaults: boolean,
): Value[] {
  const nodes = parameterNodes(body, procedure);
  const rest = nodes.findIndex(({ dotDotDotToken }) => dotDotDotToken);
  const count = rest < 0 ? nodes.length : rest;
  const spread = given.findIndex(({ isSpread }) => isSpread);
  let values = rest >= 0 || spread >= 0 ? given.map((value) => body.hold(value)) : onlyFirst(body, given, count);
  if (spread >= 0 && spread < count) {
    const all = body.hold(buildArray(body, arrayAtom(body, undefined, `spread ${key}`), values.slice(spread)));
    const take = (): Value =>
      body.hold(
        body.lowering.callMethod(body, all, "shift", { site: body.at!, args: [], want: { allowsMissing: true } }),
      );
    const taken = nodes
      .slice(spread, count)
      .map((_, index) =>
        rest < 0 ? body.hold(readIndex(body, all, constantValue(index), { allowsMissing: true })) : take(),
      );
    values = [...values.slice(0, spread), ...taken, { ...all, isSpread: true }];
  }
  return nodes.map(({ initializer }, index) => {
    const { form } = procedure.inputs[index];
    if (index === rest)
      return buildArray(body, arrayAtom(body, elementForm(form), `rest ${key} ${procedure.name}`), values.slice(rest));
    if (values[index]) return values[index];
    return fillsDefaults && initializer && isFixedExpression(body, initializer)
      ? body.expression(initializer, wantFor(form))
      : UNDEFINED_VALUE;
  });
}

/** Tells a type parameter what it stands for, for the sake of `sizeof<T>()` and the like. */
function feed(body: Body, form: Form | undefined, type: Type): void {
  if (form?.kind === "parameter") {
    for (const place of form.binding.places ?? [])
      body.world.flows.write(
        where(type, ({ kind }) => kind !== "function"),
        place,
      );
  } else if (form?.kind === "class" && form.args()[0]?.kind === "parameter") {
    const arrays = [...type].filter((atom) => isArrayLike(atom) && nativeOf(atom));
    if (arrays.length > 0)
      feed(
        body,
        form.args()[0],
        typeIn(
          body,
          arrays.map((atom) => elementsOf(body, atom)),
        ),
      );
  }
}

/** The arguments' code, for any of some functions that have one signature. */
export function passArguments(
  body: Body,
  targets: readonly Procedure[],
  given: readonly Value[],
  key?: string,
): string[] {
  const [first] = targets;
  const { signature } = first;
  const count = Math.max(...targets.map(({ inputs }) => inputs.length));
  const values = targets.length === 1 ? arrange(body, first, given, key, true) : onlyFirst(body, given, count);
  if (targets.length === 1 && first.bindings.size > 0) {
    parameterNodes(body, first).forEach(({ type }, index) =>
      feed(body, body.world.forms.read(type, first.bindings), values[index].type),
    );
  }
  return Array.from({ length: signature.arity }, (_, index) => {
    const inputs = targets.flatMap((target) => target.inputs[index] ?? []);
    if (inputs.length === 0) return zeroOf(body.layout.ofPlaces(signature.slot(index)).type);
    if (values[index]) noteArgument(body, values[index], inputs);
    return store(body, values[index] ?? UNDEFINED_VALUE, inputs, signature.slot(index));
  });
}

/** Whether the functions of a signature give nothing but undefined. */
export function returnsNothing({ signature }: Procedure): boolean {
  return signature.results.every(({ type }) => every(type, (atom) => atom === UNDEFINED));
}

export function resultType(body: Body, procedure: Procedure): string {
  return returnsNothing(procedure) ? "void" : body.layout.ofPlaces(procedure.signature.results).type;
}

export function reach(body: Body, procedure: Procedure): void {
  const { world } = body;
  world.reach(procedure);
  if (world.isWriting) world.floatNotes.noteCall(body.procedure, body.loop, procedure);
}

/** Whether the call that is being translated is awaited, kept or passed on, whatever its type says. */
function usesResult(body: Body): boolean {
  const { at, procedure } = body;
  if (!at || !ts.isCallExpression(at) || !body.checked.isGame(at)) return false;
  const { parent } = parentOf(ts.isAssertionExpression(at.parent) ? at.parent : at);
  if (ts.isReturnStatement(parent) || ts.isArrowFunction(parent))
    return !!procedure.isResultUsed && body.read(procedure.isResultUsed).size > 0;
  return (
    ts.isAwaitExpression(parent) ||
    ts.isVariableDeclaration(parent) ||
    ts.isCallExpression(parent) ||
    ts.isArrayLiteralExpression(parent)
  );
}

export function resultOf(body: Body, targets: readonly Procedure[], code: string): Value {
  const silent = targets.flatMap(({ isResultUsed }) => isResultUsed ?? []);
  if (silent.length > 0 && usesResult(body)) for (const flag of silent) body.world.flows.raise(flag);
  const isScalar = ({ form }: Place): boolean =>
    summaryOf(form).kinds.has("number") || summaryOf(form).kinds.has("boolean");
  const askable = targets.filter(({ result, node }) => !isScalar(result) && node && body.checked.isGame(node));
  if (askable.length > 0 && body.at && isResultAskedAfter(body.checked, body.at))
    for (const { isAskedAfter } of askable) body.world.flows.raise(isAskedAfter);
  for (const target of targets) reach(body, target);
  const places = targets.map(({ result }) => result);
  const { type } = body.value(typeIn(body, places), code);
  return every(type, (atom) => atom === UNDEFINED)
    ? effectValue(code)
    : load(body, code, places, targets[0].signature.results);
}

export interface Parts {
  self?: Value;
  closure?: Value;
}

/** Calls one function directly. The operands are in the order in which they are worked out: callee, `this`, arguments. */
export function invoke(body: Body, procedure: Procedure, given: readonly Value[], parts: Parts, key?: string): Value {
  const className = closureClass(body.world, procedure.atom!);
  const nodes = parameterNodes(body, procedure);
  const hasStatements =
    nodes.some(({ dotDotDotToken }) => dotDotDotToken) ||
    given.some(({ isSpread }) => isSpread) ||
    given.slice(nodes.length).some(({ isStable }) => !isStable);
  const closure = parts.closure && body.hold(parts.closure);
  const self = parts.self && (hasStatements || !procedure.self ? body.hold(parts.self) : parts.self);
  const leading = procedure.self ? [store(body, self ?? UNDEFINED_VALUE, [procedure.self])] : [];
  const { node } = procedure;
  if (self && node && ts.isFunctionLike(node) && node.parameters.length > nodes.length)
    feed(body, body.world.forms.read(node.parameters[0].type, procedure.bindings), self.type);
  const args = passArguments(body, [procedure], given, key);
  const trailing = className ? [cast(closure!.code, className)] : [];
  const result = resultOf(body, [procedure], `${procedure.name}(${[...leading, ...args, ...trailing].join(", ")})`);
  return procedure.coroutine?.yielded ? { ...result, isNewGenerator: true } : result;
}

/** Translates a call's arguments, and makes the call. */
export function callFunction(body: Body, atom: FunctionAtom, call: Call, { self, closure }: Parts = {}): Value {
  const procedure = copyFor(body, atom, call, self?.type);
  const values = takeArguments(body, call, [closure ?? UNDEFINED_VALUE, self ?? UNDEFINED_VALUE], (index) =>
    wantAt(body, procedure, index),
  );
  return invoke(body, procedure, values.slice(2), { closure: closure && values[0], self: self && values[1] }, call.key);
}

export function libraryFunction(body: Body, module: string, name: string): FunctionAtom | undefined {
  const declaration = body.checked.libraryExport(module, name);
  return declaration && ts.isFunctionDeclaration(declaration) ? functionAtom(body.world, declaration) : undefined;
}

/** Calls a function of assembly/language/library. */
export function callLibrary(body: Body, module: string, name: string, args: readonly Value[], key = ""): Value {
  return callFunction(body, libraryFunction(body, module, name)!, { site: body.at!, key, args, want: {} });
}
