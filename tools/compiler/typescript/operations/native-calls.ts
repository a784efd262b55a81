// Calls to plain AssemblyScript: the SDK, packages, and asc's library and built-ins.
import ts from "../../../system/typescript.cts";
import type { Body, Call } from "../body.ts";
import { ADVICE, sdkNeeds } from "../checking/advice.ts";
import { fieldIdentifier } from "../output/class-text.ts";
import { hasTag, parametersOf } from "../source/names.ts";
import { type Native, UNDEFINED, atomsOf, builtInName, isOnly, nativeOf, where } from "../types/atoms.ts";
import { commonForm } from "../types/classes.ts";
import {
  type Binding,
  type Bindings,
  type Form,
  type ObjectForm,
  UNKNOWN,
  describeForm,
  elementForm,
  idOf,
  ifKnown,
  summaryOf,
} from "../types/forms.ts";
import { referenceRep } from "../types/layout.ts";
import type { Place } from "../types/place.ts";
import { NULL_VALUE, type Value, type Want } from "../value.ts";
import { onlyFirst, takeArguments, wantFor } from "./arguments.ts";
import { choose } from "./choose.ts";
import { exposeText } from "./instances.ts";
import { narrowed } from "./narrow.ts";
import { fromNative, onlyCalls, toNative } from "./native-values.ts";
import { constantValue } from "./numbers.ts";
import { Restorer, make } from "./restore.ts";
import { present, restrict } from "./tests.ts";
import { stringConstant } from "./text.ts";
import { testOf } from "./truth.ts";
import { allocate } from "./variables.ts";

export interface NativeCallee {
  /** Its overloads. */
  nodes: readonly ts.Node[];
  /** Of the class that it is a member of. */
  bindings: Bindings;
  /** `types` is the list of type arguments with its brackets, or empty. */
  write(types: string, args: string): string;
  /** What it gives, where that is `this` or what is being made. */
  result?: (code: string) => Value;
}

function overloadFor(nodes: readonly ts.Node[], call: Call): ts.SignatureDeclaration | undefined {
  const signatures = nodes.filter(ts.isFunctionLike);
  const fitsCall = (node: ts.SignatureDeclaration): boolean => {
    const parameters = parametersOf(node);
    const required = parameters.filter(
      (each) => !each.initializer && !each.questionToken && !each.dotDotDotToken,
    ).length;
    const takesTypes = !call.typeArguments || call.typeArguments.length === node.typeParameters?.length;
    return (
      takesTypes &&
      required <= call.args.length &&
      (call.args.length <= parameters.length || !!parameters.at(-1)?.dotDotDotToken)
    );
  };
  return signatures.find(fitsCall) ?? signatures[0];
}

function formAt(body: Body, node: ts.SignatureDeclaration | undefined, bindings: Bindings, index: number): Form {
  const parameters = parametersOf(node);
  const parameter = parameters[index] ?? (parameters.at(-1)?.dotDotDotToken && parameters.at(-1));
  const form = parameter && body.world.forms.read(parameter.type, bindings);
  return (parameter?.dotDotDotToken ? elementForm(form) : form) ?? UNKNOWN;
}

/** Translates the arguments, after `leading`. */
export function takeNativeArguments(
  body: Body,
  { nodes, bindings }: Pick<NativeCallee, "nodes" | "bindings">,
  call: Call,
  leading: readonly Value[],
): Value[] {
  const node = overloadFor(nodes, call);
  const written = (node?.typeParameters ?? []).map((each, index): [ts.Node, Binding] => [
    each,
    { form: call.typeArguments?.[index] },
  ]);
  const known =
    written.length > 0
      ? body.memo(
          `written ${idOf(bindings)} ${call.typeArguments?.map((each) => describeForm(each)).join()}`,
          () => new Map([...bindings, ...written]),
        )
      : bindings;
  const wantAt = (index: number): Want => {
    const parameter = parametersOf(node)[index];
    const want = wantFor(formAt(body, node, known, index));
    return parameter?.initializer || parameter?.questionToken
      ? want
      : {
          ...want,
          allowsMissing: want.allowsMissing ?? (body.checked.isAmbientGlobal(node ?? body.at!) ? undefined : false),
        };
  };
  return takeArguments(body, call, leading, wantAt);
}

/** Gives a type argument of the SDK's or a package's all that such code may come up with. */
export function fillTypeArgument(body: Body, declaration: ts.Node, place: Place, form: Form | undefined): void {
  if (body.checked.isAmbientGlobal(declaration) && ts.isClassLike(declaration)) return;
  if (form && hasTag(declaration, "makes")) make(body, form);
  if (hasTag(declaration, "restores")) new Restorer(body).restore(place, form);
  else if (form) body.world.flows.follow(body.world.classes.valuesOf(form), place);
}

/** The elements of the arrays that are given for `items: T[]`, which must be held as T is. */
function elementsGivenFor(body: Body, node: ts.SignatureDeclaration, name: string, args: readonly Value[]): Place[] {
  const places = parametersOf(node).flatMap(({ type }, index) => {
    const element =
      type && ts.isArrayTypeNode(type)
        ? type.elementType
        : type && ts.isTypeReferenceNode(type) && type.typeArguments?.length === 1
          ? type.typeArguments[0]
          : undefined;
    const atoms = element?.getText() === name && args[index] ? [...args[index].type] : [];
    return atoms.flatMap((atom) => (builtInName(atom) ? (nativeOf(atom)!.args[0] ?? []) : []));
  });
  if (new Set(places.map((place) => body.layout.machineOf(place))).size > 1)
    body.refuse(sdkNeeds("an array of one kind of element"));
  return [...new Set(places)];
}

/** Whether generic code can read these members from the objects themselves. */
function hasMembers(body: Body, value: Value, form: ObjectForm): boolean {
  const { classes } = body.world;
  return form.keys().every((key) => {
    const members = [...value.type].map((atom) =>
      atom.kind === "instance" || atom.kind === "native" ? classes.member(atom, key) : undefined,
    );
    const owners = new Set(
      members.map((member) =>
        member?.kind === "native"
          ? member.nodes[0]
          : member?.kind === "field" && isOnly(body.read(member.field.place), "number")
            ? member.field
            : undefined,
      ),
    );
    return owners.size === 1 && !owners.has(undefined);
  });
}

/** Anything else with the right members, such as `{ x, y }` for a position, lends them to an object on the stack. */
function copyMembers(body: Body, value: Value, form: ObjectForm): { type: string; code: string } {
  const keys = form.keys();
  const fields = keys.map((key) => `${fieldIdentifier(key)}: ${body.layout.ofForm(form.property(key)!).type};`);
  const type = body.world.definitions.shared(
    "Copy",
    "class",
    `class $self extends $$TemporaryCopy { ${fields.join(" ")} }`,
    "object",
  );
  const code = body.local(referenceRep(type));
  body.emit(`${code} = ${allocate(type)}`);
  for (const key of keys)
    body.emit(
      `${code}.${fieldIdentifier(key)} = ${toNative(body, body.lowering.readMember(body, value, key), form.property(key)!)}`,
    );
  return { type, code };
}

/** What asc's library does without an argument. Its typings do not say. */
function standardDefault(body: Body, { name }: ts.ParameterDeclaration, form: Form): Value {
  const { kinds } = summaryOf(form);
  if (kinds.has("null")) return NULL_VALUE;
  if (kinds.has("string")) return stringConstant(body, name.getText() === "padString" ? " " : "");
  return constantValue(/^(end|to$|length|limit|deleteCount)/.test(name.getText()) ? 2 ** 31 - 1 : 0);
}

function withDefault(body: Body, value: Value, parameter: ts.ParameterDeclaration | undefined, form: Form): Value {
  if (!parameter || !value.type.has(UNDEFINED) || !(parameter.initializer || parameter.questionToken)) return value;
  const fallback = (): Value =>
    parameter.initializer
      ? body.expression(parameter.initializer, wantFor(form))
      : standardDefault(body, parameter, form);
  if (value.type.size === 1) return fallback();
  const held = body.hold(value);
  const given = where(held.type, (atom) => atom !== UNDEFINED);
  return body.hold(
    choose(body, [
      { test: testOf(body, held, given).code, lower: () => restrict(body, held, given, false) },
      { lower: fallback },
    ]),
  );
}

/** Makes a call whose arguments are translated. */
export function finishNativeCall(body: Body, callee: NativeCallee, call: Call, given: readonly Value[]): Value {
  const { world, layout, checked } = body;
  const node = overloadFor(callee.nodes, { ...call, args: given });
  const parameters = parametersOf(node);
  if (given.some(({ isSpread }) => isSpread)) body.refuse(ADVICE.spreadArguments);
  let args = parameters.at(-1)?.dotDotDotToken ? [...given] : onlyFirst(body, given, parameters.length);
  const isLeftOut = (index: number): boolean =>
    isOnly(args[index].type, "undefined") &&
    !!args[index].isStable &&
    !!(parameters[index]?.initializer ?? parameters[index]?.questionToken);
  while (args.length > 0 && isLeftOut(args.length - 1)) args.pop();

  const own = node?.typeParameters ?? [];
  const shapes = own.map(({ constraint }) => world.forms.read(constraint, callee.bindings));
  const needsStatements =
    args.some(({ type }, index) => type.has(UNDEFINED) && parameters[index]) ||
    shapes.some((form) => form?.kind === "object");
  const copies = new Map<ts.Node | number, { type: string; code: string }>();
  if (needsStatements) {
    const lends = (value: Value, index: number): number =>
      own.findIndex(
        ({ name }, at) => shapes[at]?.kind === "object" && parameters[index]?.type?.getText() === name.text && !!value,
      );
    args = args.map((value, index) => (lends(value, index) >= 0 ? present(body, narrowed(body, value)) : value));
    const isCopied = (value: Value, index: number): boolean =>
      lends(value, index) >= 0 && !hasMembers(body, value, shapes[lends(value, index)] as ObjectForm);
    if (args.some((value, index) => isCopied(value, index) || value.type.has(UNDEFINED)))
      args = args.map((value) => body.hold(value));
    args.forEach((value, index) => {
      if (!isCopied(value, index)) return;
      const copy = copyMembers(body, value, shapes[lends(value, index)] as ObjectForm);
      copies.set(index, copy).set(own[lends(value, index)], copy);
    });
  }

  const bound = own.map((parameter, index): [ts.Node, Binding] => {
    const form = call.typeArguments?.[index];
    const elements = elementsGivenFor(body, node!, parameter.name.text, args);
    if (elements.length > 0 && form?.kind !== "parameter")
      return [parameter, { places: elements, form: commonForm(elements) }];
    if (form?.kind === "parameter") return [parameter, form.binding];
    if (form && checked.isAmbientGlobal(parameter)) return [parameter, { form }];
    const place = body.procedure.memo(call.site, `type ${call.key} ${idOf(parameter)} ${describeForm(form)}`, () =>
      world.classes.placeFor(form),
    );
    fillTypeArgument(body, node!, place, form);
    return [parameter, { places: [place], form: ifKnown(form) }];
  });
  const key = bound.map(([, binding]) => describeForm({ kind: "parameter", binding })).join(" ");
  const bindings =
    own.length > 0
      ? world.memo(node, `bound ${idOf(callee.bindings)} ${key}`, () => new Map([...callee.bindings, ...bound]))
      : callee.bindings;

  const isStandard = !!node && checked.isAmbientGlobal(node);
  args = args.map((value, index) => withDefault(body, value, parameters[index], formAt(body, node, bindings, index)));
  const codes = args.map((value, index) => {
    const isBorrowed =
      !!parameters[index] &&
      summaryOf(formAt(body, node, bindings, index)).kinds.has("function") &&
      onlyCalls(body, parameters[index]);
    return (
      copies.get(index)?.code ??
      toNative(body, value, formAt(body, node, bindings, index), {
        rounding: isStandard ? "cast" : "refuse",
        isBorrowed,
      })
    );
  });
  for (const { places = [] } of isStandard ? [] : bindings.values()) {
    for (const atom of places.flatMap((place) => atomsOf(body.read(place), "instance"))) exposeText(body, atom);
  }
  const types = bound.map(
    ([parameter, { places, form }]) =>
      (copies.get(parameter) ?? (places ? layout.ofPlaces(places) : layout.ofForm(form!))).type,
  );
  const code = callee.write(types.length > 0 ? `<${types.join(", ")}>` : "", codes.join(", "));
  const givesItself = !node?.type || ts.isThisTypeNode(node.type) || node.type.getText().startsWith("TypedArray");
  if (givesItself && callee.result) return callee.result(code);
  return fromNative(body, code, world.forms.read(node?.type, bindings) ?? { kind: "void" });
}

export function callNative(body: Body, callee: NativeCallee, call: Call): Value {
  return finishNativeCall(body, callee, call, takeNativeArguments(body, callee, call, []));
}

/** The plain objects that declare a member, for each of some atoms that have it. */
export function ownersOf(body: Body, value: Value, name: string): Native[] {
  const { classes } = body.world;
  const owners = [...value.type].map(
    (atom) =>
      classes.member(atom.kind === "string" ? classes.builtIn("String") : nativeOf(atom), name)!.owner as Native,
  );
  return [...new Set(owners)];
}
