// JavaScript's globals that go by what kind of object a value is, and the library's means of doing the same.
import type { Body } from "../body.ts";
import { arrayAtom, buildArray, noteDense } from "../operations/arrays.ts";
import { dispatch } from "../operations/choose.ts";
import { equals } from "../operations/compare.ts";
import { construct, typedArrayOf } from "../operations/construct.ts";
import { asDeclared, numeric, store } from "../operations/convert.ts";
import { callLibrary } from "../operations/invoke.ts";
import { isIterable } from "../operations/iteration.ts";
import { isOptionalKey, keysOf } from "../operations/keys.ts";
import { lookUp, readMember, writeMember } from "../operations/members.ts";
import { kindOf } from "../operations/numbers.ts";
import { hasOwnMember } from "../operations/protocols.ts";
import { advanceCode } from "../operations/resumers.ts";
import { cast } from "../operations/recode.ts";
import { globalValue } from "../operations/statics.ts";
import { stringConstant, textOf } from "../operations/text.ts";
import { decided, not, testOf, truthOf } from "../operations/truth.ts";
import { buildObject, ifDefined, spreadEntries } from "../syntax/objects.ts";
import {
  type Atom,
  type Shape,
  atomsOf,
  builtInName,
  isArrayLike,
  isPrimitive,
  isTypedArray,
  typeOf,
  where,
} from "../types/atoms.ts";
import { isFloat } from "../types/numbers.ts";
import { UNDEFINED_VALUE, type Value, booleanConstant, booleanValue } from "../value.ts";
import { type Builtin, type Builtins, argumentsOf, named, soleArgument } from "./builtin.ts";

function isDictionary(body: Body, atom: Atom): atom is Shape {
  return atom.kind === "shape" && body.read(atom.changes) && !!atom.table;
}

function test(holds: (body: Body, atom: Atom) => boolean): Builtin {
  return (body, call) => {
    const value = soleArgument(body, call, { allowsMissing: true });
    return testOf(
      body,
      value,
      where(value.type, (atom) => holds(body, atom)),
    );
  };
}

/** Atoms that cannot be told apart at run time, and so must be treated alike. */
function classKey(body: Body, atom: Atom): unknown {
  if (isPrimitive(atom) || atom.kind === "function" || atom.kind === "foreign") return "none";
  return atom.kind !== "static" && body.world.isWriting ? body.layout.className(atom) : atom;
}

function ownKeys(body: Body, value: Value): Value {
  const list = arrayAtom(body, { kind: "string" });
  for (const shape of atomsOf(value.type, "shape")) body.world.shapes.keepOrder(shape);
  const apply = (inner: Body, object: Value): Value => {
    const [atom] = object.type;
    if (isDictionary(inner, atom)) {
      inner.world.flows.write(inner.read(atom.table!.args[0]), list.args[0]);
      return { type: typeOf(list), code: `${object.code}.keys()` };
    }
    const held = { ...inner.hold(object), node: undefined };
    const names = keysOf(inner, atom);
    const optional = names.findIndex((name) => isOptionalKey(inner, atom, name));
    const keys = inner.hold(
      buildArray(
        inner,
        list,
        names.slice(0, optional < 0 ? undefined : optional).map((name) => stringConstant(inner, name, true)),
      ),
    );
    for (const name of optional < 0 ? [] : names.slice(optional)) {
      const has = isOptionalKey(inner, atom, name)
        ? not(equals(inner, readMember(inner, held, name), UNDEFINED_VALUE))
        : booleanConstant(true);
      if (has.constant !== false)
        inner.when(has.code, () =>
          inner.emit(`${keys.code}.push(${store(inner, stringConstant(inner, name, true), list.args)})`),
        );
    }
    return keys;
  };
  return dispatch(body, value, [], { title: "keys", keyOf: (atom) => classKey(body, atom), apply });
}

function fieldTexts(body: Body, value: Value): Value {
  const list = arrayAtom(body, { kind: "string" });
  const apply = (inner: Body, object: Value): Value => {
    const held = { ...inner.hold(object), node: undefined };
    const pairs = keysOf(inner, [...object.type][0]).map((name) => [
      stringConstant(inner, name),
      inner.hold(textOf(inner, readMember(inner, held, name))),
    ]);
    return buildArray(inner, list, pairs.flat());
  };
  return dispatch(body, value, [], { title: "fields", keyOf: (atom) => classKey(body, atom), apply });
}

function classNameOf(body: Body, value: Value): Value {
  const apply = (inner: Body, object: Value): Value => {
    const [atom] = object.type;
    inner.discard(object);
    const name =
      atom.kind === "instance" ? inner.checked.nameOfClass(atom.declaration) : atom.kind === "native" ? atom.name : "";
    return stringConstant(inner, name.replace(/^Future$/, "Promise"));
  };
  return dispatch(body, value, [], { title: "name", keyOf: (atom) => classKey(body, atom), apply });
}

const assign: Builtin = (body, call) => {
  const [target, ...sources] = argumentsOf(body, call, {}).map((value) => ({ ...body.hold(value), node: undefined }));
  for (const [index, source] of sources.entries()) {
    for (const { name, value, isOptional } of spreadEntries(body, source)) {
      const write = (given: Value): Value => {
        writeMember(body, target, name!, given);
        return UNDEFINED_VALUE;
      };
      if (name === undefined)
        body.discard(callLibrary(body, "globals/object", "assignKeys", [target, source], String(index)));
      else body.discard(isOptional ? ifDefined(body, value, write, () => UNDEFINED_VALUE) : write(value));
    }
  }
  return target;
};

const typedArrayFrom: Builtin = (body, call, path) => {
  const [className, name] = path.split(".");
  const items = callLibrary(body, "globals/array", name, argumentsOf(body, call));
  return typedArrayOf(body, body.world.classes.builtIn(className), items);
};

const TYPED_ARRAYS = "Int8 Uint8 Uint8Clamped Int16 Uint16 Int32 Uint32 Int64 Uint64 Float32 Float64".split(" ");

export const OBJECTS: Builtins = {
  String: (body, call) =>
    call.args.length === 0 ? stringConstant(body, "") : textOf(body, soleArgument(body, call, {})),
  Boolean: (body, call) =>
    call.args.length === 0 ? booleanConstant(false) : truthOf(body, soleArgument(body, call, { allowsMissing: true })),
  ...named("Array Error RangeError TypeError SyntaxError", (body, call, path) =>
    construct(body, globalValue(body, path), call),
  ),
  "Array.isArray": test((_, atom) => isArrayLike(atom) && !isTypedArray(atom)),
  "ArrayBuffer.isView": test((_, atom) => isTypedArray(atom) || builtInName(atom) === "DataView"),
  "Object.assign": assign,
  ...named("Object.freeze Object.seal Object.preventExtensions", (body, call) => soleArgument(body, call, call.want)),
  ...named(TYPED_ARRAYS.map((kind) => `${kind}Array.from ${kind}Array.of`).join(" "), typedArrayFrom),
};

/** See assembly/language/library/intrinsics.ts. */
export const INTRINSICS: Builtins = {
  stock: (body, call) => ({ ...soleArgument(body, call), isStock: true }),
  dense: (body, call) => {
    const array = soleArgument(body, call);
    for (const atom of array.type) noteDense(atom);
    return array;
  },
  advance: (body, call) => booleanValue(advanceCode(body, soleArgument(body, call))),
  classNameOf: (body, call) => classNameOf(body, soleArgument(body, call)),
  ownKeys: (body, call) => ownKeys(body, soleArgument(body, call)),
  fieldTexts: (body, call) => fieldTexts(body, soleArgument(body, call)),
  hasOwnText: test(
    (body, atom) =>
      !/^(Map|Set)$/.test(builtInName(atom) ?? "") &&
      /^(class|field)$/.test(lookUp(body, atom, "toString")?.kind ?? ""),
  ),
  hasOwnMember: (body, call) => {
    const [value, name] = argumentsOf(body, call, {});
    return testOf(
      body,
      value,
      where(value.type, (atom) => hasOwnMember(body, atom, String(name.constant))),
    );
  },
  isDictionary: test(isDictionary),
  isIterable: test(isIterable),
  isTypedArray: test((_, atom) => isTypedArray(atom)),
  isFixed: (body, call) => {
    const value = soleArgument(body, call);
    return decided(body, kindOf(value) === "Fixed", value);
  },
  isFloating: (body, call) => {
    const value = soleArgument(body, call);
    return decided(body, isFloat(kindOf(value)) || kindOf(value) === "fraction", value);
  },
  toIndex: (body, call) => asDeclared(body, numeric(body, soleArgument(body, call)), "i32", "cast"),
  newDictionary: (body) => {
    const shape = body.memo("dictionary", () => body.world.shapes.create(undefined));
    body.world.shapes.makeDictionary(shape);
    return buildObject(body, shape, []);
  },
  asThrown: (body, call) => {
    const code = store(body, soleArgument(body, call, {}), [body.world.thrown]);
    const type = typeOf(body.world.classes.builtIn("Value"));
    return { type, code: cast(code, body.layout.of(type).type) };
  },
};
