// `object[key]` and `key in object`, for every kind of object and key.
import ts from "../../../system/typescript.cts";
import type { Body } from "../body.ts";
import { ADVICE } from "../checking/advice.ts";
import { accessedBy, isHiddenKey } from "../source/names.ts";
import {
  type Atom,
  type Shape,
  atomsOf,
  every,
  isArrayLike,
  isOnly,
  isPrimitive,
  isUnmanaged,
  kindIn,
  nativeOf,
  some,
  where,
} from "../types/atoms.ts";
import { commonForm } from "../types/classes.ts";
import { type Form, elementForm, ifKnown, propertyForm } from "../types/forms.ts";
import { type Reference, UNDEFINED_VALUE, type Value, type Want, booleanConstant, booleanValue } from "../value.ts";
import { allowHoles, deleteIndex, elementsOf, indexCode, lengthOf, readIndex, writeIndex } from "./arrays.ts";
import { type Case, choose, dispatch, outline } from "./choose.ts";
import { equals } from "./compare.ts";
import { conform, seenAs } from "./convert.ts";
import { deleteEntry, hasEntry, readEntry, writeEntry } from "./dictionaries.ts";
import { callLibrary } from "./invoke.ts";
import { lookUp, memberReference, readMember, writeMember } from "./members.ts";
import { callMethod, characterAt } from "./methods.ts";
import { literalsOf, narrowed } from "./narrow.ts";
import { constantValue, numberValue } from "./numbers.ts";
import { hasField, isOptionalKey } from "./presence.ts";
import { enumEntries, exportedNames, staticFieldsOf } from "./statics.ts";
import { present } from "./tests.ts";
import { stringConstant, textOf } from "./text.ts";
import { decided } from "./truth.ts";

/** A choice among more keys than this is shared between the places that need it. */
const MOST_IN_LINE = 3;
/** Past this many, the keys are halved by their hashes before any text is compared. */
const MOST_IN_TURN = 6;

/** An object's own keys in JavaScript's order, in which whole numbers come first. */
export function keysOf(body: Body, atom: Atom): string[] {
  if (atom.kind === "shape") body.read(atom.changes);
  if (atom.kind === "instance") body.read(body.world.classes.lateFields());
  const own = (): string[] => {
    if (atom.kind === "static")
      return [...enumEntries(body, atom).keys(), ...staticFieldsOf(body, atom), ...exportedNames(body, atom)];
    if (atom.kind === "instance" || atom.kind === "native") return body.world.classes.keysOf(atom);
    return atom.kind === "shape" ? [...atom.fields.keys()].map((key) => accessedBy(key) ?? key) : [];
  };
  return Object.keys(
    Object.fromEntries(
      own()
        .filter((key) => !isHiddenKey(key))
        .map((key) => [key, 0]),
    ),
  );
}

/** All that a key can be, if that is known. */
function possibleKeys(body: Body, key: Value): string[] | undefined {
  if (key.constant !== undefined) return [String(key.constant)];
  const texts = atomsOf(key.type, "string").map(({ text }) => text);
  if (texts.length === key.type.size && !texts.includes(undefined)) return texts as string[];
  const type = key.node && body.checked.typeAt(key.node);
  return type && literalsOf(body, body.checked.checker.getBaseConstraintOfType(type) ?? type)?.map(String);
}

/** Whether a key's type promises that the object has it, as `keyof T` does. */
function isOwnKey(body: Body, key: Value): boolean {
  const isKeyof = (type: ts.Type | undefined): boolean => {
    if (!type || type.isIndexType() || type.flags & ts.TypeFlags.Conditional) return !!type;
    const constraint = type.getSymbol()?.declarations?.find(ts.isTypeParameterDeclaration)?.constraint;
    return type.isIntersection()
      ? type.types.some(isKeyof)
      : !!constraint && isKeyof(body.checked.checker.getTypeFromTypeNode(constraint));
  };
  return isKeyof(key.node && body.checked.typeAt(key.node));
}

/** As in assembly/language/runtime/tables.ts. */
function hashOfKey(key: string): number {
  let hash = 0;
  for (let index = 0; index < key.length; index++) hash = (Math.imul(hash, 31) + key.charCodeAt(index)) & 0xffff;
  return hash;
}

/** Goes one way for each of these names that the key may be, and another if it is none. */
function byKey(
  body: Body,
  object: Value,
  key: Value,
  names: readonly string[],
  operands: Value[],
  lower: (inner: Body, values: Value[], name?: string) => Value,
  want?: Want,
): Value {
  const possible = possibleKeys(body, key);
  const isNumber = isOnly(key.type, "number");
  const candidates = names.filter(
    (name) => (possible?.includes(name) ?? true) && (!isNumber || String(Number(name)) === name),
  );
  // The name of an asset may come from an old save, whatever its type says.
  const isTrusted = !some(object.type, (atom) => atom.kind === "static" || isUnmanaged(atom));
  const isCovered = isTrusted && !!possible && possible.every((name) => candidates.includes(name));
  const run = (inner: Body, values: Value[]): Value => {
    const [held, given, ...rest] = values.map((value) => inner.hold(value));
    const subject = isNumber ? given : inner.hold(textOf(inner, given));
    const inTurn = (left: readonly string[]): Value => {
      const cases = left.map((name): Case => {
        const test = equals(
          inner,
          subject,
          isNumber ? constantValue(Number(name)) : stringConstant(inner, name, true),
        ).code;
        return { test, lower: () => lower(inner, [held, subject, ...rest], name) };
      });
      return choose(
        inner,
        isCovered
          ? cases.with(-1, { ...cases.at(-1)!, test: undefined })
          : [...cases, { lower: () => lower(inner, [held, subject, ...rest]) }],
        want,
      );
    };
    if (isNumber || candidates.length <= MOST_IN_TURN) return inTurn(candidates);
    const hash = inner.hold(numberValue("i32", `$$hashOfKey(${subject.code})`));
    const halved = (left: readonly string[]): Value => {
      const hashes = [...new Set(left.map(hashOfKey))].sort((a, b) => a - b);
      if (hashes.length <= 2) return inTurn(left);
      const middle = hashes[hashes.length >> 1];
      const [below, above] = [true, false].map((isBelow) =>
        left.filter((name) => hashOfKey(name) < middle === isBelow),
      );
      return choose(
        inner,
        [{ test: `(${hash.code} >= ${middle})`, lower: () => halved(above) }, { lower: () => halved(below) }],
        want,
      );
    };
    return halved(candidates);
  };
  const values = [object, key, ...operands];
  return candidates.length > MOST_IN_LINE ? outline(body, "key", values, run) : run(body, values);
}

/** The same, among the getters and setters of dictionaries of one class. */
function byAccessor(
  body: Body,
  given: Value,
  key: Value,
  operands: Value[],
  lower: (inner: Body, values: Value[], name?: string) => Value,
): Value {
  const names = [...atomsOf(given.type, "shape")[0].accessors];
  if (names.length === 0) return lower(body, [given, key, ...operands]);
  return byKey(body, { ...given, node: undefined }, key, names, operands, lower);
}

function failAbsent(body: Body, key: Value): never {
  body.emit(`$$failAbsent(${textOf(body, key).code})`);
  return body.deadEnd();
}

function hasOperator(body: Body, atom: Atom, operator: string): boolean {
  return (
    (atom.kind === "instance" || atom.kind === "native") &&
    !isArrayLike(atom) &&
    !!body.world.classes.member(atom, `operator ${operator}`)
  );
}

/** `items["2"]`, as code does that goes through `Object.keys` of whatever it is given. */
function asIndex(body: Body, key: Value): Value {
  return some(key.type, ({ kind }) => kind === "string") ? callLibrary(body, "globals/object", "indexFor", [key]) : key;
}

function spellsIndex(body: Body, key: Value): boolean {
  return isOnly(key.type, "string") && (possibleKeys(body, key)?.every((name) => /^\d+$/.test(name)) ?? true);
}

type Access = "array" | "string" | "operator" | "map" | "dictionary" | "keyed";

function accessFor(body: Body, atom: Atom, key: Value): Access {
  if (atom.kind === "shape") body.read(atom.changes);
  if (atom.kind === "shape") return atom.table ? "dictionary" : "keyed";
  if (hasOperator(body, atom, "[]")) return "operator";
  if (isArrayLike(atom) && spellsIndex(body, key)) return "array";
  if (!kindIn(key.type) && !isOnly(key.type, "boolean")) return "keyed";
  return isArrayLike(atom)
    ? "array"
    : atom.kind === "string"
      ? "string"
      : nativeOf(atom)?.name === "Map"
        ? "map"
        : "keyed";
}

function overAccesses(
  body: Body,
  object: Value,
  operands: Value[],
  apply: (inner: Body, access: Access, each: Value, values: Value[]) => Value,
  want?: Want,
): Value {
  const keyOf = (atom: Atom): unknown => {
    const access = accessFor(body, atom, operands[0]);
    if (access !== "dictionary" && access !== "keyed") return access;
    return atom.kind === "shape" && body.world.isWriting
      ? body.layout.className(atom)
      : isPrimitive(atom)
        ? atom.kind
        : isArrayLike(atom)
          ? "list"
          : atom;
  };
  return dispatch(body, object, operands, {
    title: "element",
    keyOf,
    apply: (inner, each, values) => {
      const access = accessFor(inner, [...each.type][0], values[0]);
      return apply(inner, access, each, access === "array" ? values.with(0, asIndex(inner, values[0])) : values);
    },
    want,
  });
}

/** The accessors and methods that a key which the game works out may name, as in `this["on" + event]`. */
function computedMembers({ world, checked, at }: Body, atom: Atom, isWrite: boolean): string[] {
  if (atom.kind !== "instance" || atom.isUnmanaged || !checked.isGame(at!)) return [];
  const reaches = (node: ts.Node): boolean =>
    isWrite ? ts.isSetAccessor(node) : ts.isGetAccessor(node) || ts.isMethodDeclaration(node);
  return world.classes
    .lineage(atom)
    .flatMap(({ kind, declaration }) => (kind === "instance" ? [...world.classes.ownMembers(declaration)] : []))
    .filter(([name, nodes]) => !isHiddenKey(name) && nodes.some(reaches))
    .map(([name]) => name);
}

function namesIn(body: Body, object: Value, key: Value, isWrite = false): string[] {
  const [atom] = object.type;
  const members = (possibleKeys(body, key) ?? computedMembers(body, atom, isWrite)).filter((name) =>
    lookUp(body, atom, name),
  );
  return [...new Set([...keysOf(body, atom), ...members])];
}

function objectFor(body: Body, given: Value): Value {
  return { ...present(body, every(given.type, isArrayLike) ? given : narrowed(body, given)), form: given.form };
}

function keyFor(body: Body, given: Value): Value {
  if (some(given.type, (atom) => body.world.classes.isSymbol(atom))) body.refuse(ADVICE.symbolKey);
  return given.type.size === 1 ? given : present(body, narrowed(body, given));
}

function declaredAt(object: Value, key: Value): Form | undefined {
  const byName = key.constant === undefined ? undefined : propertyForm(object.form, String(key.constant));
  return ifKnown(byName ?? elementForm(object.form));
}

export function readElement(body: Body, given: Value, givenKey: Value, want: Want = {}): Value {
  const [object, key] = [objectFor(body, given), keyFor(body, givenKey)];
  if (typeof key.constant === "string" && !/^\d+$/.test(key.constant))
    return readMember(body, object, key.constant, want);
  const value = overAccesses(body, object, [key], (inner, access, each, [at]) => {
    const call = { site: inner.at!, args: [at], want };
    if (access === "array") return readIndex(inner, each, at, want);
    if (access === "string") return characterAt(inner, each, at, want);
    if (access === "dictionary")
      return byAccessor(inner, each, at, [], (deepest, [held, text], name) =>
        name === undefined ? readEntry(deepest, held, text, want) : readMember(deepest, held, name),
      );
    if (access === "map") return callMethod(inner, each, "get", call);
    if (access === "operator") return readOverloaded(inner, each, at, want);
    return byKey(
      inner,
      each,
      at,
      namesIn(inner, each, at),
      [],
      (deepest, [held, text], name) => {
        if (name !== undefined)
          return readMember(deepest, { ...held, node: undefined }, name, { allowsMissing: false });
        return want.allowsMissing ? UNDEFINED_VALUE : failAbsent(deepest, text);
      },
      { keepsValues: true },
    );
  });
  return every(object.type, (atom) => isArrayLike(atom) && !nativeOf(atom)!.positions && key.constant === undefined)
    ? value
    : seenAs(body, value, declaredAt(object, key));
}

/** A class with `[]` and a `length` has nothing at an index past that. */
function readOverloaded(body: Body, object: Value, key: Value, want: Want): Value {
  const [atom] = object.type;
  const operator = body.isUnchecked && hasOperator(body, atom, "{}") ? "operator {}" : "operator []";
  const read = (held: Value, at: Value): Value =>
    callMethod(body, held, operator, { site: body.at!, args: [at], want: {} });
  if (!want.allowsMissing || !lookUp(body, atom, "length") || !isOnly(key.type, "number")) return read(object, key);
  const [held, at] = [body.hold(object), body.settle(key)];
  const test = `(<u32>${indexCode(body, at)} < <u32>${indexCode(body, readMember(body, held, "length"))})`;
  return choose(body, [{ test, lower: () => read(held, at) }, { lower: () => UNDEFINED_VALUE }]);
}

/** A literal that is given keys that it was not written with becomes a dictionary. */
function allowKeys(body: Body, object: Value, key: Value): void {
  const possible = possibleKeys(body, key);
  for (const shape of atomsOf(object.type, "shape")) {
    const hasAll = possible
      ? possible.every((name) => shape.fields.has(name) || shape.accessors.has(name))
      : isOwnKey(body, key) && !shape.isOpen && shape.fields.size > 0;
    if (!hasAll) body.world.shapes.makeDictionary(shape);
  }
}

function writeElement(body: Body, object: Value, key: Value, value: Value): void {
  allowKeys(body, object, key);
  const write = (inner: Body, access: Access, each: Value, [at, given]: Value[]): Value => {
    const call = { site: inner.at!, args: [at, given], want: { isUnused: true } };
    if (access === "dictionary") {
      return byAccessor(inner, each, at, [given], (deepest, [held, text, stored], name) => {
        if (name === undefined) return writeEntry(deepest, held, text, stored);
        writeMember(deepest, held, name, stored);
        return UNDEFINED_VALUE;
      });
    }
    if (access === "map") return callMethod(inner, each, "set", call);
    if (access === "operator")
      return callMethod(
        inner,
        each,
        inner.isUnchecked && hasOperator(inner, [...each.type][0], "{}=") ? "operator {}=" : "operator []=",
        call,
      );
    if (access === "string") inner.refuse(ADVICE.changedString);
    if (access !== "keyed") writeIndex(inner, each, at, given);
    else {
      const names = namesIn(inner, each, at, true);
      const lower = (deepest: Body, [held, text, stored]: Value[], name?: string): Value => {
        if (name === undefined) failAbsent(deepest, text);
        writeMember(deepest, { ...held, node: undefined }, name, stored);
        return UNDEFINED_VALUE;
      };
      inner.discard(byKey(inner, each, at, names, [given], lower, call.want));
    }
    return UNDEFINED_VALUE;
  };
  body.discard(overAccesses(body, object, [key, value], write, { isUnused: true }));
}

export function elementReference(body: Body, given: Value, givenKey: Value): Reference {
  const object = { ...body.hold(objectFor(body, given)), form: given.form };
  const key = body.settle(keyFor(body, givenKey));
  if (
    typeof key.constant === "string" &&
    !some(object.type, (atom) => atom.kind === "shape" && !atom.fields.has(key.constant as string))
  )
    return memberReference(body, object, key.constant);
  const arrays = [...where(object.type, isArrayLike)];
  const places = arrays.map((atom) => nativeOf(atom)!.positions?.[key.constant as number] ?? elementsOf(body, atom));
  const declared = arrays.length > 0 ? undefined : declaredAt(object, key);
  const own =
    arrays.length > 0
      ? commonForm(places)
      : (atomsOf(object.type, "shape")[0] as Shape | undefined)?.form &&
        elementForm(atomsOf(object.type, "shape")[0].form);
  const { at } = body;
  for (const atom of at && body.checked.isGame(at) ? arrays : []) {
    const root = nativeOf(atom)!.viewed ?? nativeOf(atom)!;
    root.isDense = false;
    if (root.holes !== "empty") continue;
    root.holes = "written";
    body.world.flows.touch(root.args[0]);
  }
  return {
    // A typed array cuts a fraction off, where its element's type would refuse one.
    form: places.some(({ cutsFractions }) => cutsFractions) ? undefined : (declared ?? own),
    get: (want) => body.within(at!, () => readElement(body, object, key, want)),
    set: (value) => body.within(at!, () => writeElement(body, object, key, conform(body, value, declared))),
    allowHoles: () => allowHoles(body, object, ["written", "sized"]),
  };
}

/** `key in object`. */
export function hasKey(body: Body, given: Value, key: Value): Value {
  const has = (inner: Body, access: Access, each: Value, [at]: Value[]): Value => {
    if (access === "dictionary") return hasEntry(inner, each, at);
    if (access === "array") return booleanValue(`(<u32>${indexCode(inner, at)} < <u32>${lengthOf(inner, each).code})`);
    const lower = (deepest: Body, [held]: Value[], name?: string): Value =>
      name === undefined ? decided(deepest, false, held) : hasField(deepest, held, name);
    const names = namesIn(inner, each, at);
    return at.constant === undefined
      ? byKey(inner, each, at, names, [], lower)
      : lower(
          inner,
          [each],
          names.find((name) => name === String(at.constant)),
        );
  };
  return overAccesses(body, present(body, given), [keyFor(body, key)], has);
}

/** `delete object[key]`. */
export function deleteKey(body: Body, given: Value, givenKey: Value): Value {
  const [object, key] = [objectFor(body, given), keyFor(body, givenKey)];
  for (const shape of atomsOf(object.type, "shape")) {
    // A dictionary remembers the order in which its keys came back.
    if (key.constant === undefined || elementForm(shape.form)) body.world.shapes.makeDictionary(shape);
    else if (shape.fields.has(String(key.constant))) {
      body.world.shapes.makeOptional(shape, String(key.constant));
      shape.isOrderUncertain = true;
    }
  }
  const remove = (inner: Body, access: Access, each: Value, [at]: Value[]): Value => {
    if (access === "dictionary") return deleteEntry(inner, each, at);
    const [atom] = each.type;
    const name = String(at.constant);
    if (access === "array") return deleteIndex(inner, each, at);
    if (atom.kind !== "shape" && !isOptionalKey(inner, atom, name)) inner.refuse(ADVICE.newField);
    if (lookUp(inner, atom, name)) writeMember(inner, { ...each, node: undefined }, name, UNDEFINED_VALUE, true);
    return UNDEFINED_VALUE;
  };
  body.discard(overAccesses(body, object, [key], remove, { isUnused: true }));
  return booleanConstant(true);
}
