// JavaScript's globals that go by what kind of object a value is, and the library's means of doing the same.
import ts from "../../../system/typescript.cts";
import type { Body } from "../body.ts";
import { arrayAtom, buildArray, mayHaveHoles, noteDense } from "../operations/arrays.ts";
import { dispatch } from "../operations/choose.ts";
import { construct, typedArrayOf } from "../operations/construct.ts";
import { asDeclared, numeric, store } from "../operations/convert.ts";
import { callLibrary } from "../operations/invoke.ts";
import { isIterable } from "../operations/iteration.ts";
import { keysOf } from "../operations/keys.ts";
import { inRange } from "../operations/library-errors.ts";
import { lookUp, readMember, writeMember } from "../operations/members.ts";
import { constantValue, kindOf } from "../operations/numbers.ts";
import { hasField, isOptionalKey } from "../operations/presence.ts";
import { hasOwnMember } from "../operations/protocols.ts";
import { advanceCode } from "../operations/resumers.ts";
import { cast } from "../operations/recode.ts";
import { globalValue } from "../operations/statics.ts";
import { stringConstant, textOf } from "../operations/text.ts";
import { decided, testOf, truthOf } from "../operations/truth.ts";
import { accessedBy, hasModifier, nameOfFunction } from "../source/names.ts";
import { buildObject, ifThere, spreadEntries } from "../syntax/objects.ts";
import {
  type Atom,
  type Shape,
  atomsOf,
  builtInName,
  isArrayLike,
  isCollection,
  isPrimitive,
  isTypedArray,
  typeOf,
  where,
} from "../types/atoms.ts";
import { isFloat } from "../types/numbers.ts";
import { UNDEFINED_VALUE, type Value, booleanConstant, booleanValue } from "../value.ts";
import {
  type Builtin,
  type Builtins,
  argumentsOf,
  callStandard,
  hasSoleArgument,
  named,
  soleArgument,
} from "./builtin.ts";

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
      const has = hasField(inner, held, name);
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

function classNameOf({ checked }: Body, atom: Atom): string {
  const name =
    atom.kind === "instance" ? checked.nameOfClass(atom.declaration) : atom.kind === "native" ? atom.name : "";
  return name.replace(/^Future$/, "Promise");
}

function describeCallable({ world, checked }: Body, atom: Atom): string {
  const declaration = world.classes.classIn(atom);
  if (declaration && !checked.isAmbientGlobal(declaration)) {
    const base = world.classes.baseDeclaration(declaration);
    return `[class ${checked.nameOfClass(declaration)}${base ? ` extends ${checked.nameOfClass(base)}` : ""}]`;
  }
  const node = atom.kind === "function" ? (atom.node as ts.FunctionLikeDeclaration) : undefined;
  const name = node ? nameOfFunction(checked, node) : atom.kind === "static" ? atom.name : "";
  const kind = `${node && hasModifier(node, ts.ModifierFlags.Async) ? "Async" : ""}${node?.asteriskToken ? "Generator" : ""}`;
  return `[${kind}Function${name ? `: ${name}` : " (anonymous)"}]`;
}

/** Gives a text that depends only on which atom the argument is. */
function textFor(
  title: string,
  describe: (body: Body, atom: Atom) => string,
  keyOf: (body: Body, atom: Atom) => unknown = describe,
): Builtin {
  return (body, call) => {
    const apply = (inner: Body, each: Value): Value => {
      inner.discard(each);
      return stringConstant(inner, describe(inner, [...each.type][0]));
    };
    return dispatch(body, soleArgument(body, call), [], { title, keyOf: (atom) => keyOf(body, atom), apply });
  };
}

/** Node shows the fields of a game's object, whatever its `toString` says. */
function hasOwnText(body: Body, atom: Atom): boolean {
  const found = lookUp(body, atom, "toString");
  if (found?.kind !== "class" || isCollection(atom)) return false;
  return found.member.kind === "native" || !!builtInName(atom) || body.world.classes.isSymbol(atom);
}

function accessorKeys(body: Body, atom: Atom): string {
  if (atom.kind !== "shape") return "";
  body.read(atom.changes);
  return [...atom.fields.keys()]
    .filter((key) => accessedBy(key) !== undefined)
    .map((key) => `${key}\n`)
    .join("");
}

const assign: Builtin = (body, call) => {
  const [target, ...sources] = argumentsOf(body, call, {}).map((value) => ({ ...body.hold(value), node: undefined }));
  for (const [index, source] of sources.entries()) {
    for (const entry of spreadEntries(body, source)) {
      const { name } = entry;
      const write = (given: Value): Value => {
        writeMember(body, target, name!, given);
        return UNDEFINED_VALUE;
      };
      if (name === undefined)
        body.discard(callLibrary(body, "globals/object", "assignKeys", [target, source], String(index)));
      else body.discard(ifThere(body, entry, write));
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
  Number: (_, call) => (call.args.length === 0 ? constantValue(0) : undefined),
  Boolean: (body, call) =>
    call.args.length === 0 ? booleanConstant(false) : truthOf(body, soleArgument(body, call, { allowsMissing: true })),
  ...named("Array Error RangeError TypeError SyntaxError", (body, call, path) =>
    construct(body, globalValue(body, path), call),
  ),
  "Array.isArray": test((_, atom) => isArrayLike(atom) && !isTypedArray(atom)),
  "ArrayBuffer.isView": test((_, atom) => isTypedArray(atom) || builtInName(atom) === "DataView"),
  "Object.assign": assign,
  "String.fromCodePoint": (body, call, path) =>
    hasSoleArgument(call)
      ? callStandard(body, { ...call, args: [inRange(body, "fromCodePoint", soleArgument(body, call))] }, path)
      : undefined,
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
  mayHaveHoles: (body, call) => {
    const array = soleArgument(body, call);
    return decided(body, mayHaveHoles(body, array), array);
  },
  advance: (body, call) => booleanValue(advanceCode(body, soleArgument(body, call))),
  classNameOf: textFor("name", classNameOf, classKey),
  ownKeys: (body, call) => ownKeys(body, soleArgument(body, call)),
  fieldTexts: (body, call) => fieldTexts(body, soleArgument(body, call)),
  hasOwnText: test(hasOwnText),
  describeFunction: textFor("function", describeCallable),
  accessorKeys: textFor("accessors", accessorKeys),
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
