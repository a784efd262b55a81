// The text of a function: its parameters, its code, and for a coroutine the frame that it pauses in.
import ts from "../../../system/typescript.cts";
import { Body } from "../body.ts";
import { wantFor } from "../operations/arguments.ts";
import { openClass } from "../operations/class-closures.ts";
import { makeClosure, openClosure } from "../operations/closures.ts";
import { catchesAnything, tryCatch } from "../operations/control.ts";
import { load } from "../operations/convert.ts";
import { functionAtom, isConstructor } from "../operations/copies.ts";
import { obeySignal, passesNoValues, returnValue } from "../operations/coroutines.ts";
import { parameterNodes, passArguments, resultType } from "../operations/invoke.ts";
import { partsOf } from "../operations/narrow.ts";
import { cast } from "../operations/recode.ts";
import { resumerOf } from "../operations/resumers.ts";
import { allocate, holderRep, makeCell, ownVariable, thisVariable, writeVariable } from "../operations/variables.ts";
import { makeResumable } from "../output/resumable.ts";
import { type Statement, completes } from "../output/statements.ts";
import { hasDecorator, hasTag } from "../source/names.ts";
import { UNDEFINED } from "../types/atoms.ts";
import { type Form, membersOf, unionForm } from "../types/forms.ts";
import { referenceRep } from "../types/layout.ts";
import { UNDEFINED_VALUE, type Value, type Want } from "../value.ts";
import { initialiseFields, superCall } from "./constructors.ts";
import { block, declaredTargets, enterScope } from "./declarations.ts";
import { returned } from "./jumps.ts";
import { assignPattern, withFallback } from "./patterns.ts";

export function functionExpression(body: Body, node: ts.ArrowFunction | ts.FunctionExpression, want: Want): Value {
  return makeClosure(body, functionAtom(body.world, node, { parent: body.procedure, expected: want.form }));
}

/** What a parameter is once its default has stood in for undefined. */
function withoutUndefined(form: Form | undefined): Form | undefined {
  return form?.kind === "union"
    ? unionForm(form.members.filter(({ kind }) => kind !== "undefined"))
    : form && membersOf(form).length > 0
      ? form
      : undefined;
}

/** Declares the parameters, and gives a function that binds them once the closure is open. */
function declareParameters(body: Body): () => Value[] {
  const { world, procedure, layout } = body;
  const { signature, inputs, node } = procedure;
  const nodes = parameterNodes(body, procedure);
  const binders = Array.from({ length: signature.arity }, (_, index): (() => Value) | undefined => {
    const rep = layout.ofPlaces(signature.slot(index));
    const parameter = nodes[index];
    const isOwn = parameter && !ts.isClassLike(node!);
    const form = parameter?.initializer ? withoutUndefined(inputs[index].form) : inputs[index]?.form;
    const variable =
      isOwn && ts.isIdentifier(parameter.name) ? ownVariable(world, procedure, parameter, form) : undefined;
    const takesDefault = !!parameter?.initializer && body.read(inputs[index]).has(UNDEFINED);
    const isItself = variable && !variable.cell && !takesDefault && holderRep(world, variable).type === rep.type;
    const name = body.parameter(rep, isItself ? variable.name : "");
    if (isItself) body.names.set(variable, name);
    if (!parameter) return undefined;
    return () =>
      body.within(isOwn ? parameter : node!, () => {
        const given = { ...load(body, name, [inputs[index]], signature.slot(index)), isStable: true };
        if (!isOwn) return { ...given, isSpread: !!parameter.dotDotDotToken };
        const value = withFallback(body, given, parameter.initializer, wantFor(form));
        if (variable?.cell) makeCell(body, variable);
        if (!variable) assignPattern(body, parameter.name, { ...value, form }, declaredTargets(body));
        else if (isItself) world.flows.write(value.type, variable.place);
        else writeVariable(body, variable, value);
        return value;
      });
  });
  return () => binders.flatMap((bind) => bind?.() ?? []);
}

/** Whether running off the end gives undefined, or is something that the checker has ruled out, as after a full `switch`. */
function mayRunOff(body: Body, node: ts.FunctionLikeDeclaration): boolean {
  if (
    body.procedure.coroutine ||
    isConstructor(node) ||
    body.read(body.procedure.result).size === 0 ||
    body.procedure.result.type.has(UNDEFINED)
  )
    return true;
  const { checker } = body.checked;
  const flags = ts.TypeFlags.Undefined | ts.TypeFlags.Void | ts.TypeFlags.Any | ts.TypeFlags.Unknown;
  return partsOf(checker.getReturnTypeOfSignature(checker.getSignatureFromDeclaration(node)!)).some(
    (part) => part.flags & flags,
  );
}

function runCode(body: Body, node: ts.FunctionLikeDeclaration): void {
  const code = node.body!;
  if (!ts.isBlock(code)) return body.within(code, () => returnValue(body, returned(body, code)));
  block(body, code);
  if (!completes(body.statements) || isConstructor(node)) return;
  if (mayRunOff(body, node)) body.within(code, () => returnValue(body, UNDEFINED_VALUE));
}

/** The function itself only makes a frame. Its code is in another, which takes the frame further each time it is called. */
function pauseAtStart(body: Body, node: ts.FunctionLikeDeclaration): void {
  const { world, procedure, layout } = body;
  const { isAsync, yielded, object } = procedure.coroutine!;
  const run = (): void => {
    if (yielded) obeySignal(body);
    runCode(body, node);
  };
  const reject = (): void => {
    body.emit(yielded ? "$$answerWithThrown($frame)" : "$$rejectWithCaught($frame)");
    body.stop("return");
  };
  if (isAsync) world.flows.raise(world.catches);
  const code = body.nested(isAsync ? () => tryCatch(body, () => body.attempt(run), reject) : run);
  if (!world.isWriting) return;

  const locals = new Map([...body.parameters, ...body.locals]);
  // A generator that has ended is at state 0. That is tested on the way to state 1, where it costs the others nothing.
  const ended: Statement[] = [`$frame.value = ${UNDEFINED_VALUE.code}`, { kind: "stop", code: "return" }];
  const opening: Statement[] = isAsync ? [] : [{ kind: "if", test: "$at == 0", ifTrue: ended, ifFalse: [] }];
  const { kept, initial, statements } = makeResumable(code, locals, opening);
  const fields = kept.map((name) => `${name}: ${locals.get(name)};`).join("\n");
  const frameClass = world.definitions.shared(
    "Frame",
    "class",
    `class $self extends ${yielded ? layout.className(object) : "$$Task"} {\n${fields}\n}`,
    "frame",
  );
  const resume = resumerOf(world, procedure);
  const resumer = new Body(world, procedure);
  resumer.parameters.set("$given", "$$Frame");
  for (const [name, type] of [...locals, ["$at", "i32"], ["$frame", frameClass]]) resumer.locals.set(name, type);
  const entry: Statement[] = [
    `$frame = ${cast("$given", frameClass)}`,
    "$at = $frame.state",
    ...(catchesAnything(body) ? ["$frame.state = 0"] : []),
  ];
  const text =
    placementOf(node) + body.placed(`function ${resumer.text(resume, "void", [...entry, ...statements])}`, node);
  const isPlaced = placementOf(node) !== "";
  world.coroutines.get(procedure)!.form = { resumer: text, frameClass, statements: code, locals, initial, isPlaced };

  const frame = body.local(referenceRep(frameClass));
  body.emit(
    `${frame} = ${allocate(frameClass)}`,
    `${frame}.code = ${resume}.index`,
    `${frame}.state = 1`,
    ...(yielded && passesNoValues(body) ? [`${frame}.value = ${UNDEFINED_VALUE.code}`] : []),
    ...initial.map((name) => `${frame}.${name} = ${name}`),
  );
  body.stop(`return ${cast(yielded ? frame : `$$startTask(${frame})`, resultType(body, procedure))}`);
}

function placementOf(node: ts.Node): string {
  const holder = ts.isVariableDeclaration(node.parent) ? node.parent : node;
  const place = ["iwram", "rom"].find((tag) => hasTag(holder, tag));
  return place ? `/** @${place} */ ` : "";
}

/** Plain AssemblyScript calls such a constructor with nothing, so each parameter says what it is then. */
function addDefaults(body: Body): void {
  const codes = passArguments(
    Object.assign(new Body(body.world, body.procedure), { isPlaced: false }),
    [body.procedure],
    [],
  );
  [...body.parameters].forEach(([name, type], index) => body.parameters.set(name, `${type} = ${codes[index]}`));
}

export function functionText(body: Body): string {
  const { world, procedure, layout } = body;
  const { owner, self, name } = procedure;
  const node = procedure.atom!.node;
  const constructs = !!owner && isConstructor(node);
  if (!procedure.isCalled) return constructs ? "" : `function ${name}(): void { unreachable(); }`;
  if (self && !constructs)
    body.names.set(thisVariable(procedure, node)!, body.parameter(layout.ofPlaces([self]), "this"));
  const bindParameters = declareParameters(body);
  openClosure(body);
  body.attempt(() => {
    openClass(body);
    if (!ts.isClassLike(node)) enterScope(body, node);
    const args = bindParameters();
    if (constructs && !owner!.base) initialiseFields(body);
    else if (ts.isClassLike(node)) superCall(body, { site: node, args, want: {} });
    if (!ts.isClassLike(node)) (procedure.coroutine ? pauseAtStart : runCode)(body, node);
  });
  if (!world.isWriting) return "";
  if (constructs && owner!.isMadeElsewhere) addDefaults(body);
  const isInline = hasDecorator(node, "inline") && !procedure.coroutine;
  const text = constructs
    ? body.text("constructor", undefined)
    : `${isInline ? "@inline " : ""}function ${body.text(name, resultType(body, procedure))}`;
  return placementOf(node) + body.placed(text, node);
}
