// `new`, for the game's classes and for plain ones.
import ts from "../../../system/typescript.cts";
import type { Body, Call } from "../body.ts";
import { ADVICE, unavailable } from "../checking/advice.ts";
import type { Procedure } from "../procedure.ts";
import { constructorOf, parametersOf } from "../source/names.ts";
import {
  type Atom,
  type GameClass,
  type Native,
  type Static,
  type Type,
  UNDEFINED,
  every,
  isOnly,
  isTypedArray,
  typeOf,
  union,
  where,
} from "../types/atoms.ts";
import {
  type Bindings,
  type Form,
  UNKNOWN,
  argumentsFor,
  describeForm,
  idOf,
  ifKnown,
  summaryOf,
} from "../types/forms.ts";
import type { Value } from "../value.ts";
import { takeArguments } from "./arguments.ts";
import { arrayAtom, buildArray, indexCode, lengthOf } from "./arrays.ts";
import { dispatch } from "./choose.ts";
import { baseOf, isClassClosure, isOneOfSeveral, ownClass } from "./class-closures.ts";
import { constructorAtom, finisherOf } from "./copies.ts";
import { noteInstance } from "./instances.ts";
import { callLibrary, passArguments, reach, wantAt } from "./invoke.ts";
import { inRange } from "./library-errors.ts";
import { callMethod } from "./methods.ts";
import { narrowed } from "./narrow.ts";
import { callNative, fillTypeArgument, finishNativeCall, takeNativeArguments } from "./native-calls.ts";
import { cast } from "./recode.ts";
import { restrict } from "./tests.ts";

/** What a generic class's type parameters are said to be: at the `new`, by where its result goes, or by the checker. */
function typeArgumentsFor(body: Body, declaration: ts.ClassLikeDeclaration, call: Call): (Form | undefined)[] {
  const expected = argumentsFor(call.want.form, declaration);
  return (declaration.typeParameters ?? []).map((_, index) => {
    const form = call.typeArguments?.[index] ?? expected[index];
    if (form?.kind === "parameter" || ifKnown(form) || !ts.isNewExpression(call.site)) return form;
    const type = body.checked.typeAt(call.site);
    const inferred = type.getSymbol()?.declarations?.includes(declaration)
      ? body.checked.checker.getTypeArguments(type as ts.TypeReference)[index]
      : undefined;
    return inferred && body.world.forms.ofChecked(inferred, body.procedure.bindings);
  });
}

function gameClassFor(body: Body, declaration: ts.ClassLikeDeclaration, call: Call, made: Atom): GameClass {
  const { classes } = body.world;
  const closure = made.kind === "function" ? made : undefined;
  if (!declaration.typeParameters) return classes.gameClass(declaration, [], { closure });
  // A class whose method makes another of itself, with other types, must not go on for ever.
  for (
    let within: Procedure | undefined = body.procedure;
    within;
    within = within.creator ?? within.owner?.origin?.within
  ) {
    if (within.owner?.origin?.site === call.site && within.owner.closure === closure) return within.owner;
  }
  const forms = typeArgumentsFor(body, declaration, call);
  const bindings = body.procedure.memo(
    call.site,
    `bindings ${idOf(declaration)} ${forms.map((form) => describeForm(form)).join()}`,
    () => forms.map((form) => classes.bindingFor(form)),
  );
  return classes.gameClass(declaration, bindings, { origin: { site: call.site, within: body.procedure }, closure });
}

/** The arguments' code for a constructor of the game's, once it is known to run on `self`. */
function constructorArguments(
  body: Body,
  owner: GameClass,
  self: Value["type"],
  call: Call,
  made: () => Value,
): string {
  const constructor = constructorAtom(body.world, owner).copies.get(undefined)!;
  const codes = passArguments(
    body,
    [constructor],
    takeArguments(body, call, [], (index) => wantAt(body, constructor, index)),
  );
  body.world.flows.write(self, constructor.self!);
  reach(body, constructor);
  return [...codes, ...(isOneOfSeveral(owner) ? [made().code] : [])].join(", ");
}

/** The objects that a constructor returns in place of its own. */
function givenInstead(body: Body, atom: GameClass): Type {
  return where(
    body.read(constructorAtom(body.world, atom).copies.get(undefined)!.result),
    ({ kind }) => kind === "instance",
  );
}

function constructOwn(body: Body, declaration: ts.ClassLikeDeclaration, call: Call, made: Value): Value {
  const atom = gameClassFor(body, declaration, call, [...made.type][0]);
  const args = constructorArguments(body, atom, typeOf(atom), call, () => made);
  noteInstance(body, atom);
  const code = `(new ${atom.name}(${args}))`;
  atom.isFinal = givenInstead(body, atom).size > 0;
  const type = union([typeOf(atom), givenInstead(body, atom)]);
  return { type, code: type.size === 1 ? code : cast(code, body.layout.of(type).type) };
}

export function nativeConstructors(body: Body, atom: Native): { nodes: ts.Node[]; bindings: Bindings } {
  const { classes } = body.world;
  const owner = (classes.lineage(atom).find(({ declaration }) => constructorOf(declaration)) ?? atom) as Native;
  return {
    nodes: owner.declaration.members.filter(ts.isConstructorDeclaration),
    bindings: classes.bindingsOf([owner]),
  };
}

function nativeFor(body: Body, declaration: ts.ClassDeclaration, call: Call): Native {
  const { classes } = body.world;
  const forms = typeArgumentsFor(body, declaration, call);
  const atom = body.procedure.memo(
    call.site,
    `native ${call.key} ${idOf(declaration)} ${forms.map((form) => describeForm(form)).join()}`,
    () =>
      classes.native(
        declaration,
        forms.map((form) => classes.placeFor(form)),
      ),
  );
  if (!atom.isStandard) forms.forEach((form, index) => fillTypeArgument(body, declaration, atom.args[index], form));
  return atom;
}

function constructPlain(body: Body, atom: Native, call: Call): Value {
  const callee = {
    ...nativeConstructors(body, atom),
    write: (_: string, args: string) => `(new ${body.layout.classNameOfAll([atom])}(${args}))`,
    result: (code: string) => ({ type: typeOf(atom), code }),
  };
  return callNative(body, callee, { ...call, typeArguments: undefined });
}

/** `new Array(length)` holds zeros, or holes if its elements are not numbers. */
function constructArray(body: Body, declaration: ts.ClassDeclaration, call: Call): Value {
  const [element] = typeArgumentsFor(body, declaration, call);
  const atom = arrayAtom(body, element, call.key, declaration.name!.text);
  const args = takeArguments(body, call, [], () => ({
    form: call.args.length > 1 ? element : undefined,
    allowsMissing: false,
  }));
  if (args.length !== 1 || !isOnly(args[0].type, "number")) return buildArray(body, atom, args);
  if (body.checked.isGame(call.site)) atom.isDense = false;
  const { flows } = body.world;
  const [place] = atom.args;
  const isFilled = ts.isPropertyAccessExpression(call.site.parent) && call.site.parent.name.text === "fill";
  if (!isFilled && body.checked.isGame(call.site)) {
    atom.holes = "sized";
    if (summaryOf(element).kinds.has("undefined")) flows.put(UNDEFINED, place);
    if (element?.kind === "parameter") body.world.classes.fill(place, element);
    // If nothing is ever stored there, as in `[...Array(3)]`, what is read is undefined.
    flows.asLastResort(place, () => {
      if (place.atoms.size > 0 || place.readers.size === 0 || ifKnown(element)) return false;
      flows.put(UNDEFINED, place);
      return true;
    });
  }
  return {
    type: typeOf(atom),
    code: `(new ${body.layout.classNameOfAll([atom])}(${indexCode(body, inRange(body, "Array", args[0]))}))`,
  };
}

function constructTypedArray(body: Body, atom: Native, call: Call): Value {
  const [given, ...rest] = takeArguments(body, call, [], () => ({ allowsMissing: false }));
  const className = body.layout.classNameOfAll([atom]);
  const ofLength = (length: string): Value => ({ type: typeOf(atom), code: `(new ${className}(${length}))` });
  if (!given) return ofLength("0");
  const keyOf = (each: Atom): unknown =>
    each.kind === "number" ? "length" : each.kind === "native" && each.name === "ArrayBuffer" ? "buffer" : "items";
  const apply = (inner: Body, source: Value, others: Value[]): Value => {
    const kind = keyOf([...source.type][0]);
    if (kind === "length") return ofLength(indexCode(inner, inRange(inner, "TypedArray", source)));
    if (kind === "buffer")
      return {
        type: typeOf(atom),
        code: `${className}.wrap(${[source.code, ...others.map((each) => indexCode(inner, each))].join(", ")})`,
      };
    return typedArrayOf(inner, atom, callLibrary(inner, "globals/array", "from", [source]));
  };
  return dispatch(body, narrowed(body, given), rest, { title: className, keyOf, apply });
}

/** A typed array with the items of an array. */
export function typedArrayOf(body: Body, atom: Native, items: Value): Value {
  const source = body.hold(items);
  const made = body.hold({
    type: typeOf(atom),
    code: `(new ${body.layout.classNameOfAll([atom])}(${lengthOf(body, source).code}))`,
  });
  body.discard(callMethod(body, made, "set", { site: body.at!, args: [source], want: { isUnused: true } }));
  return made;
}

/** Makes an empty object, and has the library finish it with what the constructor was given. */
function constructWith(body: Body, atom: Native, call: Call, finisher: string, form: Form): Value {
  const args = takeArguments(body, call, [], () => ({ form })).map((value) => body.hold(value));
  const made = { type: typeOf(atom), code: `(new ${body.layout.classNameOfAll([atom])}())` };
  if (args.length === 0) return made;
  const held = body.hold(made);
  body.discard(callLibrary(body, "constructors", finisher, [held, args[0]]));
  return held;
}

function constructNative(body: Body, declaration: ts.ClassDeclaration, call: Call): Value {
  const isStandard = body.checked.builtInClass(declaration.name!.text) === declaration;
  const name = isStandard ? declaration.name!.text : "";
  if (name === "Array" || name === "StaticArray") return constructArray(body, declaration, call);
  const atom = nativeFor(body, declaration, call);
  const forms = atom.args.map(({ form }) => form ?? UNKNOWN);
  const listOf = (element: Form): Form => ({ kind: "class", args: () => [element] });
  if (isTypedArray(atom)) return constructTypedArray(body, atom, call);
  if (name === "Map")
    return constructWith(body, atom, call, "fillMap", listOf({ kind: "tuple", elements: () => forms }));
  if (name === "Set") return constructWith(body, atom, call, "fillSet", listOf(forms[0]));
  if (name === "Future") return constructWith(body, atom, call, "startPromise", UNKNOWN);
  if (name.endsWith("Error") && call.args.length > 1) {
    const [message, options] = takeArguments(body, call, [], () => ({})).map((value) => body.hold(value));
    const made = body.hold(constructPlain(body, atom, { ...call, args: [message] }));
    body.discard(callLibrary(body, "constructors", "takeCause", [made, options]));
    return made;
  }
  if (name === "Date" && call.args.length !== 1)
    body.refuse({
      message: "A Date is made from a count of milliseconds",
      fix: 'For the time of day, import { clock } from "cartwright".',
    });
  return constructPlain(body, atom, call);
}

export function construct(body: Body, given: Value, call: Call): Value {
  const { classes } = body.world;
  const isClass = (atom: Atom): boolean => atom.kind === "static" || isClassClosure(body, atom);
  const known = every(given.type, isClass) ? given : narrowed(body, given);
  if (every(known.type, (atom) => atom.kind === "function" && !isClass(atom))) body.refuse(ADVICE.reflection);
  const callee = restrict(body, known, where(known.type, isClass), true);
  const make = (inner: Body, made: Value, own: Call): Value => {
    const [atom] = made.type;
    const declaration = classes.classIn(atom);
    if (!declaration || (atom.kind === "static" && /^(Object|String|Boolean)$/.test(atom.path ?? "")))
      return inner.refuse(unavailable(`new ${(atom as Static).name}`));
    return inner.checked.isNative(declaration)
      ? constructNative(inner, declaration as ts.ClassDeclaration, own)
      : constructOwn(inner, declaration, own, made);
  };
  const [first] = callee.type;
  if (callee.type.size === 1) return make(body, body.hold(callee), call);
  const declaration = classes.classIn(first);
  const expected =
    declaration && !body.checked.isNative(declaration)
      ? constructorAtom(body.world, gameClassFor(body, declaration, call, first)).copies.get(undefined)
      : undefined;
  const [held, ...args] = takeArguments(body, call, [callee], (index) =>
    expected ? wantAt(body, expected, index) : {},
  );
  return dispatch(body, held, args, {
    title: "new",
    keyOf: (atom) => atom,
    apply: (inner, each, values) => make(inner, each, { ...call, args: values }),
  });
}

/** `super(...)`. */
export function constructBase(body: Body, base: GameClass | Native, self: Value["type"], call: Call): void {
  if (base.kind === "instance" && givenInstead(body, base).size > 0) body.refuse(ADVICE.constructorResult);
  if (base.kind === "instance")
    return body.emit(`super(${constructorArguments(body, base, self, call, () => baseOf(body, ownClass(body)))})`);
  const expected = nativeConstructors(body, base);
  const taken = takeNativeArguments(body, expected, call, []);
  const count = parametersOf(expected.nodes[0]).length;
  const finisher = taken.length > count && finisherOf(base);
  const args = finisher ? taken.map((value) => body.hold(value)) : taken;
  const callee = { ...expected, write: (_: string, codes: string) => `super(${codes})` };
  body.discard(finishNativeCall(body, callee, call, args));
  const made = { type: self, code: cast("this", body.layout.of(self).type) };
  if (finisher) body.discard(callLibrary(body, "constructors", finisher, [made, args[count]]));
}
