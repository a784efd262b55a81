// Reading and writing a member by its name, on whatever kinds of object a value can be.
import ts from "../../../system/typescript.cts";
import type { Body } from "../body.ts";
import { ADVICE, unavailable } from "../checking/advice.ts";
import { memberName } from "../output/class-text.ts";
import { isProbingCast } from "../source/missing.ts";
import { accessedBy, nameOfFunction, parametersOf, withoutCasts } from "../source/names.ts";
import { soleObjectOf } from "../source/sole-objects.ts";
import {
  type Atom,
  type Field,
  type FunctionAtom,
  type GameClass,
  NULL,
  type Native,
  type Shape,
  type Static,
  UNDEFINED,
  atomsOf,
  builtInName,
  isArrayLike,
  isCallable,
  isCollection,
  isNullish,
  isUnmanaged,
  nativeOf,
  some,
  typeOf,
  where,
} from "../types/atoms.ts";
import { type Member, commonForm } from "../types/classes.ts";
import { type Form, NO_BINDINGS, UNKNOWN, ifKnown, propertyForm } from "../types/forms.ts";
import { VALUE } from "../types/layout.ts";
import { type Reference, UNDEFINED_VALUE, type Value, type Want, booleanConstant, effectValue } from "../value.ts";
import { lengthOf, rawTextIn } from "./arrays.ts";
import { dispatch, groupsOf } from "./choose.ts";
import { classOf } from "./class-closures.ts";
import { staticFunction } from "./closures.ts";
import { conform, load, seenAs, store } from "./convert.ts";
import { functionAtom } from "./copies.ts";
import { readEntry, writeEntry } from "./dictionaries.ts";
import { inheritsField, readInherited, writeInherited } from "./inheritance.ts";
import { invoke, libraryFunction } from "./invoke.ts";
import { inRange } from "./library-errors.ts";
import { narrowed, narrowedToSubclass, partsOf, reassignmentOf } from "./narrow.ts";
import { ownersOf } from "./native-calls.ts";
import { fromNative, toNative } from "./native-values.ts";
import { constantValue, numberValue } from "./numbers.ts";
import { isMarked, markFor } from "./presence.ts";
import { addProperty, readProperty, writeProperty } from "./properties.ts";
import { cast } from "./recode.ts";
import { replaceMethod, replacedOr } from "./replacements.ts";
import { classValue, enumEntries, globalValue, readStatic, referenceTo, staticMember } from "./statics.ts";
import { present, restrict } from "./tests.ts";
import { stringConstant } from "./text.ts";
import { testOf } from "./truth.ts";

/** What one atom has under a name. Atoms with the same `key` are handled by one piece of code. */
export type Found = { key: unknown } & (
  | { kind: "class"; member: Member }
  | { kind: "field"; field: Field }
  | {
      kind:
        | "accessor"
        | "entry"
        | "length"
        | "static"
        | "constructor"
        | "address"
        | "cause"
        | "property"
        | "inherited"
        | "name"
        | "arity";
    }
  | { kind: "library"; module: string }
);

const LIBRARY_MODULES: Record<string, string[]> = {
  Array: ["array"],
  StaticArray: ["array"],
  List: ["array"],
  Date: ["date"],
  Map: ["map"],
  Set: ["set"],
  Future: ["promise"],
  Coroutine: ["generator"],
  AsyncCoroutine: ["async-generator"],
};

/** The library spells `[Symbol.iterator]` as `iterator`. */
export function libraryName(name: string): string {
  return name.replace(/^@@/, "");
}

function libraryModule(body: Body, atom: Atom, name: string): string | undefined {
  const own =
    isArrayLike(atom) && !LIBRARY_MODULES[builtInName(atom)!]
      ? ["typed-array", "array"]
      : LIBRARY_MODULES[builtInName(atom) ?? ""];
  const modules = own ?? (isCallable(atom) ? ["function"] : atom.kind === "boolean" ? ["number"] : [atom.kind]);
  // An array's own `slice` is quicker, and keeps its class.
  if (name === "slice" && builtInName(atom) !== "List") return undefined;
  return modules
    .map((module) => `methods/${module}`)
    .find((module) => body.checked.libraryExport(module, libraryName(name)));
}

function memberOfClass(body: Body, atom: Atom, name: string): Found | undefined {
  const { classes, layout } = body.world;
  const member = classes.member(
    atom.kind === "string"
      ? classes.builtIn("String")
      : atom.kind === "instance" || atom.kind === "native"
        ? atom
        : undefined,
    name,
  );
  if (!member) return undefined;
  if (member.kind !== "native")
    return { kind: "class", member, key: member.kind === "field" ? member.field : `${member.owner.name} ${name}` };
  // asc picks among a plain class's overrides by itself.
  const first = classes
    .lineage(member.owner)
    .findLast(({ declaration }) => classes.ownMembers(declaration).has(name)) as Native;
  return {
    kind: "class",
    member,
    key:
      first.name === "TypedArray"
        ? nativeOf(atom)
        : first.declaration.typeParameters
          ? layout.keyOfNative(first)
          : first,
  };
}

export function lookUp(body: Body, atom: Atom, name: string, isStock = false): Found | undefined {
  if (atom.kind === "instance") {
    const own = body.world.memo(atom.fields, name, () => memberOfClass(body, atom, name));
    if (own?.kind === "class" && own.member.kind !== "native") return own;
    body.read(body.world.classes.lateFields(name));
  }
  if (
    atom.kind === "static" &&
    (atom.path !== undefined ||
      staticMember(body, atom, name) ||
      name === "name" ||
      name === "index" ||
      (/^-?\d/.test(name) && enumEntries(body, atom).has(name)))
  ) {
    if (!/^(call|apply|bind)$/.test(name))
      return { kind: inheritsField(body, atom, name) ? "inherited" : "static", key: atom };
  }
  if (atom.kind === "shape") {
    body.read(atom.changes);
    const field = atom.fields.get(name);
    if (atom.accessors.has(name)) return { kind: "accessor", key: atom };
    if (atom.table && accessedBy(name) === undefined && (field || !body.checked.libraryExport("methods/object", name)))
      return { kind: "entry", key: body.world.isWriting && body.layout.className(atom) };
    if (field)
      return {
        kind: "field",
        field,
        key: body.world.isWriting ? body.world.shapes.classOf(atom).slots.get(name) : "field",
      };
  }
  if (atom.kind === "function" && body.read(atom.identity) && atom.properties.has(name))
    return { kind: "property", key: atom };
  if (atom.kind === "function") {
    if (["get", "set"].some((kind) => atom.properties.has(accessorKey(name, kind as "get"))))
      return { kind: "accessor", key: atom };
    if (name === "name" || name === "length") return { kind: name === "name" ? name : "arity", key: atom };
    const inherited = atom.base && lookUp(body, atom.base, name);
    if (inherited && inherited.kind !== "library")
      return { kind: inherited.kind === "accessor" ? "accessor" : "inherited", key: atom };
  }
  if (name === "index" && atom.kind === "function") return { kind: "address", key: "address" };
  const own = memberOfClass(body, atom, name);
  if (own?.kind === "class" && own.member.kind !== "native") return own;
  if (name === "cause" && builtInName(atom)?.endsWith("Error")) return { kind: "cause", key: "cause" };
  if (name === "length" && (atom.kind === "string" || isArrayLike(atom))) return { kind: "length", key: "length" };
  const module = isStock ? undefined : libraryModule(body, atom, name);
  if (module) return { kind: "library", module, key: module };
  if (name === "constructor" && (atom.kind === "instance" || atom.kind === "native"))
    return { kind: "constructor", key: atom };
  if (own || isNullish(atom) || !body.checked.libraryExport("methods/object", name)) return own;
  return { kind: "library", module: "methods/object", key: "object" };
}

/** Objects of many classes that all inherit a field are, to code that uses it, objects of the class that declares it. */
function asDeclarer(body: Body, given: Value, name: string): Value | undefined {
  if (given.type.size < 2) return undefined;
  const owner = body.world.memo(given.type, name, () => {
    const [field, ...others] = new Set(
      [...given.type].map((atom) =>
        atom.kind === "instance" && !atom.isUnmanaged ? lookUp(body, atom, name)?.key : undefined,
      ),
    );
    const found = others.length === 0 && field ? lookUp(body, [...given.type][0], name) : undefined;
    return found?.kind === "class" && found.member.kind === "field" ? found.member.owner : undefined;
  });
  return (
    owner && { type: typeOf(owner), code: cast(given.code, owner.name), isStable: given.isStable, form: given.form }
  );
}

/** The value as what has members. The checker is asked only if its atoms differ in where they keep this one. */
export function receiverFor(body: Body, given: Value, name: string): Value {
  const find = (atom: Atom): Found | undefined => lookUp(body, atom, name, given.isStock);
  const differs = ({ type }: Value): boolean =>
    some(type, (atom) => !find(atom)) || groupsOf(type, (atom) => identityOf(find(atom)!)).length > 1;
  let value = given;
  if (differs(value)) value = present(body, isProbingCast(value.node) ? value : narrowed(body, value));
  if (some(value.type, (atom) => !find(atom))) value = narrowedToSubclass(body, { ...value, node: given.node });
  body.world.shapes.readTogether(atomsOf(value.type, "shape"), name);
  return { ...value, isStock: given.isStock };
}

/** Like its key, but the same before and after the layout is known. */
function identityOf(found: Found): unknown {
  if (found.kind === "class") return found.member.kind === "native" ? found.member.nodes[0] : found.key;
  return found.kind === "field" ? found.field : found.kind === "entry" ? "entry" : found.key;
}

/** Whether the checker allows for the member being absent. */
function mayBeAbsent(body: Body, want: Want): boolean {
  if (want.allowsMissing) return true;
  const flags = ts.TypeFlags.Undefined | ts.TypeFlags.Unknown | ts.TypeFlags.Void;
  const type = body.checked.typeAt(body.at!);
  return type === body.checked.checker.getAnyType() || partsOf(type).some((part) => part.flags & flags);
}

/** Refuses a member that the checker promises and the console lacks. For a literal, it may yet be assigned. */
export function checkPresence(body: Body, receiver: Value, name: string): void {
  const lacking = [...where(receiver.type, (atom) => !lookUp(body, atom, name, receiver.isStock))];
  if (lacking.length < receiver.type.size || lacking.some(({ kind }) => kind === "shape")) return;
  const callee = body.at && ts.isCallExpression(body.at) ? withoutCasts(body.at.expression) : undefined;
  if (callee && (body.checked.symbolAt(callee)?.flags ?? 0) & ts.SymbolFlags.Optional) return;
  const [atom] = lacking;
  body.refuse(
    unavailable(
      `${"name" in atom && atom.kind !== "number" ? atom.name.replace(/\$g\d+/, "") : atom.kind}.${libraryName(name)}`,
    ),
  );
}

/** A member of a plain class, and its form. */
function nativeAccess(body: Body, receiver: Value, name: string, isWrite: boolean): { code: string; form: Form } {
  const { classes, forms } = body.world;
  const owners = ownersOf(body, receiver, name);
  const { nodes } = classes.member(owners[0], name) as Member & { kind: "native" };
  const node = (nodes.find(isWrite ? ts.isSetAccessor : ts.isGetAccessor) ?? nodes[0]) as
    ts.PropertyDeclaration | ts.SetAccessorDeclaration;
  const alike = owners.filter(({ declaration }) => declaration === owners[0].declaration);
  const form = forms.read(ts.isSetAccessor(node) ? node.parameters[0].type : node.type, classes.bindingsOf(alike));
  return { code: `${nativeCode(body, receiver, name)}.${name}`, form: form ?? UNKNOWN };
}

/** The receiver as the plain class that declares a member. */
export function nativeCode(body: Body, receiver: Value, name: string): string {
  const { classes, layout, isWriting } = body.world;
  if (!isWriting || some(receiver.type, ({ kind }) => kind === "string")) return receiver.code;
  const declarers = [...receiver.type].map((atom) => {
    const lineage = classes.lineage(nativeOf(atom)!) as Native[];
    const first = lineage.findLast(({ declaration }) => classes.ownMembers(declaration).has(name))!;
    return first.name === "TypedArray"
      ? lineage[0]
      : receiver.type.size === 1
        ? (classes.member(lineage[0], name)!.owner as Native)
        : first;
  });
  const className = layout.classNameOfAll([...new Set(declarers)]);
  return layout.of(receiver.type).type === className ? receiver.code : cast(receiver.code, className);
}

function fieldAccess(
  body: Body,
  receiver: Value,
  name: string,
  found: Found,
): { code: string; fields: Field[]; slot?: Field["place"][] } {
  const as = (className: string): string =>
    body.layout.of(receiver.type).type === className ? receiver.code : cast(receiver.code, className);
  if (found.kind === "class" && found.member.kind === "field") {
    const { owner, field } = found.member;
    return { code: `${as(owner.name)}.${memberName(body.world, owner, name)}`, fields: [field] };
  }
  const shapes = atomsOf(receiver.type, "shape");
  const slot = body.world.isWriting ? body.world.shapes.classOf(shapes[0]).slots.get(name) : undefined;
  return {
    code: slot ? `${as(slot.className)}.${slot.name}` : "",
    fields: shapes.map(({ fields }) => fields.get(name)!),
    slot: slot?.places,
  };
}

/** A literal's getter or setter is a function in a field that no key names. */
export function accessorKey(name: string, kind: "get" | "set"): string {
  return `@@${kind} ${name}`;
}

function callAccessor(body: Body, receiver: Value, name: string, kind: "get" | "set", args: Value[]): Value {
  if (!lookUp(body, [...receiver.type][0], accessorKey(name, kind))) return UNDEFINED_VALUE;
  return body.lowering.callMethod(body, receiver, accessorKey(name, kind), { site: body.at!, args, want: {} });
}

/** AssemblyScript's `index` of a function. Whatever is given that may call it with all that its parameters declare. */
function addressOf(body: Body, callee: Value): Value {
  for (const { copies } of atomsOf(callee.type, "function")) {
    const procedure = copies.get(undefined)!;
    for (const input of procedure.inputs) body.world.classes.fill(input, input.form);
    body.world.reach(procedure);
  }
  return numberValue("u32", `${callee.code}.code`);
}

function readFound(body: Body, receiver: Value, name: string, found: Found, want: Want): Value {
  const [atom] = receiver.type;
  if (found.kind === "static") return readStatic(body, receiver, name) ?? UNDEFINED_VALUE;
  if (found.kind === "cause") {
    body.world.flows.put(UNDEFINED, body.world.causes);
    return load(body, cast(`${cast(receiver.code, "Error")}.cause`, VALUE.type), [body.world.causes]);
  }
  if (found.kind === "address") return addressOf(body, receiver);
  if (found.kind === "property") return readProperty(body, receiver, name);
  if (found.kind === "inherited") return readInherited(body, receiver, name, want);
  if (found.kind === "constructor" && atom.kind === "instance" && atom.closure) return classOf(body, receiver, atom);
  if (found.kind === "length") return lengthOf(body, receiver);
  if (found.kind === "entry")
    return readEntry(body, receiver, stringConstant(body, name), { allowsMissing: mayBeAbsent(body, want) });
  if (found.kind === "accessor") return callAccessor(body, receiver, name, "get", []);
  const member = found.kind === "class" ? found.member : undefined;
  if (found.kind === "field" || member?.kind === "field") {
    const { code, fields, slot } = fieldAccess(body, receiver, name, found);
    const places = fields.map(({ place }) => place);
    const mayBeUnset = fields[0].isUsedEarly && !body.read(places[0]).has(NULL);
    return load(
      body,
      mayBeUnset ? cast(`$$holeAsUndefined(${cast(code, "usize")})`, body.layout.ofPlaces(places).type) : code,
      places,
      slot,
    );
  }
  if (member?.kind === "accessor") {
    const getter = member.get && functionAtom(body.world, member.get, { owner: member.owner });
    return getter ? invoke(body, getter.copies.get(undefined)!, [], { self: receiver }) : UNDEFINED_VALUE;
  }
  if (member?.kind === "native" && !ts.isMethodDeclaration(member.nodes[0])) {
    const { code, form } = nativeAccess(body, receiver, name, false);
    return fromNative(body, code, form);
  }
  if (member?.kind === "method") {
    const original = (self: Value): Value => {
      body.discard(self);
      return staticFunction(functionAtom(body.world, member.node, { owner: member.owner }));
    };
    return replacedOr(body, receiver, { owner: member.owner, name }, (_, replacement) => replacement, original);
  }
  body.discard(receiver);
  if (found.kind === "arity") {
    const parameters = parametersOf((atom as FunctionAtom).node);
    const end = parameters.findIndex((each) => each.initializer ?? each.dotDotDotToken);
    return constantValue(end < 0 ? parameters.length : end, "whole");
  }
  if (found.kind === "name") return stringConstant(body, nameOfFunction(body.checked, (atom as FunctionAtom).node));
  if (found.kind === "constructor")
    return atom.kind === "native" && atom.isStandard
      ? globalValue(body, atom.name)
      : classValue(body, (atom as Native).declaration);
  if (found.kind === "library") return staticFunction(libraryFunction(body, found.module, libraryName(name))!);
  const unbound = isCollection(atom) && libraryFunction(body, "methods/unbound", name);
  if (unbound) return staticFunction(unbound);
  // A plain class's method can be asked after, but is no value.
  return globalValue(body, `The method ${name}, apart from its object,`);
}

/** What the type that a member is reached through declares of it. The object's own field may be of another kind. */
function declaredForm(body: Body, receiver: Value, name: string): Form | undefined {
  const own = ifKnown(propertyForm(receiver.form, name));
  if (own || !body.at || !ts.isPropertyAccessExpression(body.at) || body.at.name.text !== name) return own;
  const declarations = body.checked.symbolAt(body.at.name)?.declarations ?? [];
  const isGames =
    declarations.length === 1 && body.checked.isGame(declarations[0]) && !ts.isFunctionLike(declarations[0]);
  return isGames ? ifKnown(body.world.forms.declared(declarations[0], NO_BINDINGS)) : undefined;
}

function checkAssets(body: Body, receiver: Value, keyOf: (atom: Atom) => unknown): void {
  const rootOf = (atom: Atom): unknown => body.world.classes.lineage(atom as Native).at(-1);
  const all = where(receiver.type, isUnmanaged);
  // Among assets of one family, one that is alone in its class is known by its address.
  const isOneFamily =
    groupsOf(all, rootOf).length === 1 && !some(receiver.type, (atom) => !all.has(atom) && !isNullish(atom));
  const assets = where(all, (atom) => !isOneFamily || !soleObjectOf(atom));
  if (groupsOf(assets, keyOf).length > groupsOf(assets, rootOf).length) body.refuse(ADVICE.mixedAssets);
}

export function readMember(body: Body, given: Value, name: string, want: Want = {}): Value {
  if (name === "raw" && some(given.type, isArrayLike)) body.world.flows.raise(rawTextIn(body));
  const receiver = asDeclarer(body, given, name) ?? receiverFor(body, given, name);
  const find = (atom: Atom): Found | undefined => lookUp(body, atom, name, given.isStock);
  const isOptional = some(receiver.type, (atom) => !find(atom)) && mayBeAbsent(body, want);
  if (!isOptional) checkPresence(body, receiver, name);
  const keyOf = (atom: Atom): unknown => find(atom)?.key ?? (isOptional ? UNDEFINED : undefined);
  checkAssets(body, receiver, keyOf);
  const apply = (inner: Body, each: Value): Value => {
    const found = find([...each.type][0]);
    if (found) return readFound(inner, each, name, found, want);
    inner.discard(each);
    return UNDEFINED_VALUE;
  };
  const value = dispatch(body, receiver, [], { title: name, keyOf, apply });
  return some(receiver.type, ({ kind }) => kind === "shape" || kind === "instance" || kind === "native")
    ? seenAs(body, value, declaredForm(body, given, name))
    : value;
}

function writeFound(body: Body, receiver: Value, name: string, found: Found, value: Value): Value {
  const member = found.kind === "class" ? found.member : undefined;
  if (found.kind === "entry") return writeEntry(body, receiver, stringConstant(body, name), value);
  if (found.kind === "cause")
    return effectValue(`(${cast(receiver.code, "Error")}.cause = ${store(body, value, [body.world.causes])})`);
  if (found.kind === "property") return writeProperty(body, receiver, name, value);
  if (found.kind === "inherited") return writeInherited(body, receiver, name, value);
  if (found.kind === "accessor") return callAccessor(body, receiver, name, "set", [value]);
  if (found.kind === "field" || member?.kind === "field") {
    const { code, fields, slot } = fieldAccess(body, receiver, name, found);
    for (const field of member ? [] : fields) body.world.flows.raise(reassignmentOf(body, field));
    return effectValue(
      `(${code} = ${store(
        body,
        value,
        fields.map(({ place }) => place),
        slot,
      )})`,
    );
  }
  if (member?.kind === "accessor" && member.set)
    return invoke(body, functionAtom(body.world, member.set, { owner: member.owner }).copies.get(undefined)!, [value], {
      self: receiver,
    });
  if (member?.kind === "method") return replaceMethod(body, receiver, member.owner, name, value);
  const statics = found.kind === "static" ? staticMember(body, [...receiver.type][0] as Static, name) : undefined;
  if (statics) {
    referenceTo(body, statics.declarations, receiver).set(value);
    return UNDEFINED_VALUE;
  }
  if (found.kind === "length") {
    for (const atom of value.constant !== 0 && body.checked.isGame(body.at!) ? receiver.type : []) {
      const native = nativeOf(atom)!;
      (native.viewed ?? native).isDense = false;
      for (const each of [native, native.viewed ?? native]) if (each.holes !== "written") each.holes = "sized";
    }
    const apply = (inner: Body, each: Value, [length]: Value[]): Value =>
      writeNative(inner, each, name, inRange(inner, "Array", length));
    return dispatch(body, receiver, [value], {
      title: name,
      keyOf: (atom) => body.layout.keyOfNative(nativeOf(atom)!),
      apply,
    });
  }
  return member?.kind === "native" && !ts.isMethodDeclaration(member.nodes[0])
    ? writeNative(body, receiver, name, value)
    : body.refuse(found.kind === "static" ? ADVICE.changedGlobal : ADVICE.newField);
}

function writeNative(body: Body, receiver: Value, name: string, value: Value): Value {
  const { code, form } = nativeAccess(body, receiver, name, true);
  return effectValue(`(${code} = ${toNative(body, value, form)})`);
}

function canGain(body: Body, atom: GameClass, name: string): boolean {
  return !atom.isUnmanaged && body.checked.isGame(atom.declaration) && !body.world.classes.member(atom, name);
}

/** An object that lacks a member gains it, if its type has that as optional or it was cast to one that has it. */
function addMissingFields(body: Body, receiver: Value, name: string): void {
  const lacking = [
    ...where(receiver.type, (atom) => !lookUp(body, atom, name) || lookUp(body, atom, name)!.kind === "library"),
  ];
  for (const atom of lacking) {
    if (atom.kind === "shape") body.world.shapes.addLateKey(atom, name);
    else if (atom.kind === "function") addProperty(body, atom, name);
    else if (atom.kind === "instance" && canGain(body, atom, name))
      body.world.classes.addLateField(atom, name, declaredForm(body, receiver, name));
    else if (lacking.length === receiver.type.size) body.refuse(ADVICE.newField);
  }
}

/** After undefined is stored under a key, or the key is deleted. `object` is stable. */
function setMark(body: Body, object: Value, name: string, isThere: boolean): void {
  const marked = where(object.type, (atom) => isMarked(body, atom, name));
  if (marked.size === 0) return;
  const write = (): void =>
    writeMember(
      body,
      { ...restrict(body, object, marked, false), node: undefined },
      markFor(name),
      booleanConstant(isThere),
    );
  if (marked.size === object.type.size) write();
  else body.when(testOf(body, object, marked).code, write);
}

export function writeMember(body: Body, given: Value, name: string, value: Value, isDeletion = false): void {
  let receiver = receiverFor(body, given, name);
  addMissingFields(body, receiver, name);
  const hasMark =
    value.type.has(UNDEFINED) &&
    where(receiver.type, (atom) => isMarked(body, atom, name, isDeletion ? undefined : "cleared")).size > 0;
  if (hasMark) receiver = body.hold(receiver);
  const find = (atom: Atom): Found | undefined => lookUp(body, atom, name);
  const apply = (inner: Body, each: Value, [operand]: Value[]): Value =>
    writeFound(inner, each, name, find([...each.type][0])!, operand);
  body.discard(
    dispatch(body, receiver, [value], {
      title: name,
      keyOf: (atom) => find(atom)?.key,
      apply,
      want: { isUnused: true },
    }),
  );
  if (hasMark) setMark(body, receiver, name, !isDeletion);
}

/** What a member expects to be given. */
function expectedBy(body: Body, receiver: Value, name: string): Form | undefined {
  const [first] = receiver.type;
  const found = lookUp(body, first, name);
  const member = found?.kind === "class" ? found.member : undefined;
  if (member?.kind === "native")
    return receiver.type.size === 1 || !some(receiver.type, ({ kind }) => kind === "shape")
      ? nativeAccess(body, { ...receiver, type: new Set([first]) }, name, true).form
      : undefined;
  if (member?.kind === "accessor")
    return (
      member.set && functionAtom(body.world, member.set, { owner: member.owner }).copies.get(undefined)!.inputs[0].form
    );
  const statics = first.kind === "static" ? staticMember(body, first, name) : undefined;
  if (statics) return referenceTo(body, statics.declarations, receiver).form;
  const places = [...receiver.type].flatMap((atom) => {
    const each = lookUp(body, atom, name);
    if (each?.kind === "property") return [(atom as FunctionAtom).properties.get(name)!];
    if (each?.kind === "entry") return [(atom as Shape).table!.args[1]];
    return each?.kind === "field"
      ? [each.field.place]
      : each?.kind === "class" && each.member.kind === "field"
        ? [each.member.field.place]
        : [];
  });
  return places.length > 0 ? commonForm(places) : undefined;
}

export function memberReference(body: Body, given: Value, name: string): Reference {
  const receiver = { ...body.hold(asDeclarer(body, given, name) ?? receiverFor(body, given, name)), form: given.form };
  const { at } = body;
  const declared = declaredForm(body, receiver, name);
  return {
    form: declared ?? expectedBy(body, receiver, name),
    get: (want) => body.within(at!, () => readMember(body, receiver, name, want)),
    set: (value) => body.within(at!, () => writeMember(body, receiver, name, conform(body, value, declared))),
  };
}
