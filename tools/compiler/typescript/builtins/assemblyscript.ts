// AssemblyScript's built-ins whose typings do not say all that they do. The others are called as they are declared.
import ts from "../../../system/typescript.cts";
import type { Body, Call } from "../body.ts";
import { ADVICE } from "../checking/advice.ts";
import { isValue } from "../operations/arguments.ts";
import { construct } from "../operations/construct.ts";
import { asDeclared, numeric } from "../operations/convert.ts";
import { fromNative } from "../operations/native-values.ts";
import { asNumber, constantValue, kindOf, numberValue } from "../operations/numbers.ts";
import { classValue } from "../operations/statics.ts";
import { restrict } from "../operations/tests.ts";
import { stringConstant, textOf } from "../operations/text.ts";
import { truthOf } from "../operations/truth.ts";
import { hasModifier } from "../source/names.ts";
import {
  NULL,
  type Type,
  UNDEFINED,
  atomsOf,
  builtInName,
  every,
  isArrayLike,
  isCallable,
  isNullish,
  isOnly,
  isUnmanaged,
  kindIn,
  some,
  where,
} from "../types/atoms.ts";
import { type Form, isVoid, numberForm, soleMember, summaryOf } from "../types/forms.ts";
import { type Storage, heldAs, isFloat, isIntegral, isNumberType, numberTypeName } from "../types/numbers.ts";
import { UNDEFINED_VALUE, booleanConstant } from "../value.ts";
import { type Builtin, type Builtins, argumentsOf, callStandard, named, soleArgument } from "./builtin.ts";

interface Subject {
  type: Type;
  /** If it is a number. */
  storage?: string;
}

/** What `isString<T>()` or `isString(value)` asks about. */
function subjectOf(body: Body, call: Call): Subject {
  const [form] = call.typeArguments ?? [];
  const value = call.args.length > 0 ? soleArgument(body, call) : undefined;
  if (value) body.discard(value);
  const all = form ? body.read(body.world.classes.valuesOf(form)) : value!.type;
  // Code that asks this is AssemblyScript, where `map.get(key)` is never undefined.
  const type = all.size > 1 ? where(all, (atom) => atom !== UNDEFINED) : all;
  const declared = summaryOf(form).number;
  if (type.size === 0 && form?.kind === "parameter" && !summaryOf(form).objects.length) body.deadEnd();
  return { type, storage: isOnly(type, "number") ? numberTypeName(declared ?? kindIn(type)!) : undefined };
}

function asks(holds: (subject: Subject, present: Type) => boolean): Builtin {
  return (body, call) => {
    const subject = subjectOf(body, call);
    return booleanConstant(
      holds(
        subject,
        where(subject.type, (atom) => !isNullish(atom)),
      ),
    );
  };
}

function isReference({ type, storage }: Subject): boolean {
  return !storage && !isOnly(type, "boolean");
}

function sizeOf({ type, storage }: Subject): number {
  return isOnly(type, "boolean") ? 1 : Number(/\d+/.exec(storage ?? "")?.[0] ?? 32) / 8;
}

const conversion: Builtin = (body, call, path) => {
  const value = soleArgument(body, call);
  return path === "bool" ? truthOf(body, value) : asDeclared(body, numeric(body, value), path as Storage, "cast");
};

const assert: Builtin = (body, call) => {
  const [given, message] = argumentsOf(body, call, { allowsMissing: true });
  const value = call.want.isUnused ? given : body.hold(given);
  const text = message && textOf(body, message);
  body.emit(`assert(${truthOf(body, value).code}${text ? `, ${text.code}` : ""})`);
  return call.want.isUnused
    ? UNDEFINED_VALUE
    : restrict(
        body,
        value,
        where(value.type, (atom) => !isNullish(atom)),
        false,
      );
};

/** These give an integer for a Fixed, as Math's do. */
const rounding: Builtin = (body, call, path) => {
  const declared = summaryOf(call.typeArguments?.[0]).number;
  const given = numeric(body, soleArgument(body, call));
  const value = declared ? asDeclared(body, given, declared) : given;
  const kind = heldAs(kindOf(value));
  return numberValue(kind === "Fixed" ? "i32" : kind, `${path}<${kind}>(${asNumber(body, value, kind)})`);
};

/** The fields of an object that is reached as raw memory may hold whatever they declare. */
const changetype: Builtin = (body, call, path) => {
  const { classes, flows } = body.world;
  const value = soleArgument(body, call);
  const named = soleMember(call.typeArguments?.[0], "class");
  const targets = named?.declaration && body.checked.isGame(named.declaration) ? classes.atomsOfClass(named) : [];
  for (const atom of atomsOf(new Set([...value.type, ...targets]), "instance")) {
    classes.fillFields(atom);
    if (!atom.isUnmanaged && !hasModifier(atom.declaration, ts.ModifierFlags.Abstract))
      flows.put(atom, classes.instancesOf(atom.declaration));
  }
  return callStandard(body, { ...call, args: [value] }, path);
};

/** Their typings say `number` for every size. */
const parseInteger: Builtin = (body, call, path) => {
  const [text, radix = constantValue(0)] = argumentsOf(body, call);
  const storage = path.split(".")[0].toLowerCase() as Storage;
  return fromNative(body, `${path}(${textOf(body, text).code}, ${asNumber(body, radix, "i32")})`, numberForm(storage));
};

function typeArgument(body: Body, call: Call): Form {
  return (
    call.typeArguments?.[0] ??
    body.refuse({ message: "This needs a type argument", fix: "Write it in angle brackets after the name." })
  );
}

export const ASSEMBLYSCRIPT: Builtins = {
  ...named("i8 u8 i16 u16 i32 u32 i64 u64 isize usize f32 f64 bool", conversion),
  ...named("floor ceil trunc nearest", rounding),
  ...named("I8 U8 I16 U16 I32 U32 I64 U64".replaceAll(/\w+/g, "$&.parseInt"), parseInteger),
  assert,
  changetype,
  unchecked: (body, call) => {
    const outer = body.isUnchecked;
    body.isUnchecked = true;
    try {
      return soleArgument(body, call, call.want);
    } finally {
      body.isUnchecked = outer;
    }
  },
  "inline.always": (body, call) => soleArgument(body, call, call.want),
  reinterpret: (body, call) => {
    const form = typeArgument(body, call);
    const value = numeric(body, soleArgument(body, call));
    const to = body.layout.ofForm(form).type;
    const from =
      summaryOf(form).number === "f32"
        ? "u32"
        : summaryOf(form).number === "f64"
          ? "u64"
          : /64/.test(summaryOf(form).number ?? "")
            ? "f64"
            : heldAs(kindOf(value)) === "f64"
              ? "f32"
              : heldAs(kindOf(value));
    return fromNative(body, `reinterpret<${to}>(${asNumber(body, value, from, "cast")})`, form);
  },
  instantiate: (body, call) => {
    const named = soleMember(typeArgument(body, call), "class");
    return named?.declaration
      ? construct(body, classValue(body, named.declaration), { ...call, typeArguments: named.args() })
      : body.refuse(ADVICE.unsupported);
  },
  "memory.data": (body, call) => {
    const [values, alignment] = call.args;
    const storage = summaryOf(call.typeArguments?.[0]).number;
    if (!storage || isValue(values) || !ts.isArrayLiteralExpression(values)) return undefined;
    const numbers = values.elements.map((each) => asNumber(body, body.expression(each), storage));
    const aligned = alignment && !isValue(alignment) ? `, ${body.expression(alignment).code}` : "";
    return numberValue("u32", `(<u32>memory.data<${numberTypeName(storage)}>([${numbers.join(", ")}]${aligned}))`);
  },
  sizeof: (body, call) => constantValue(sizeOf(subjectOf(body, call))),
  alignof: (body, call) => constantValue(Math.log2(sizeOf(subjectOf(body, call)))),
  nameof: (body, call) => {
    const { type, storage } = subjectOf(body, call);
    const [atom] = where(type, (each) => !isNullish(each));
    const declaration =
      soleMember(call.typeArguments?.[0], "class")?.declaration ??
      (atom?.kind === "instance" || atom?.kind === "native" ? atom.declaration : undefined);
    return stringConstant(
      body,
      storage ??
        (declaration
          ? body.checked.nameOfClass(declaration)
          : atom?.kind === "string"
            ? "String"
            : atom?.kind === "boolean"
              ? "bool"
              : "Function"),
    );
  },
  isInteger: asks(
    ({ type, storage }) =>
      isOnly(type, "boolean") || (!!storage && (storage === "Fixed" || (isNumberType(storage) && isIntegral(storage)))),
  ),
  isFloat: asks(({ storage }) => !!storage && isFloat(storage as Storage)),
  isSigned: asks(({ storage }) => !!storage && !storage.startsWith("u") && !isFloat(storage as Storage)),
  isBoolean: asks(({ type }) => isOnly(type, "boolean")),
  isReference: asks(isReference),
  isManaged: asks((subject) => isReference(subject) && !some(subject.type, isUnmanaged)),
  isNullable: asks(({ type }) => type.has(NULL)),
  isString: asks((_, present) => isOnly(present, "string")),
  isArray: asks((_, present) => present.size > 0 && every(present, (atom) => builtInName(atom) === "Array")),
  isArrayLike: asks(
    (_, present) => present.size > 0 && every(present, (atom) => isArrayLike(atom) || atom.kind === "string"),
  ),
  isFunction: asks((_, present) => present.size > 0 && every(present, isCallable)),
  isVoid: (_, call) => booleanConstant(isVoid(call.typeArguments?.[0])),
  isConstant: (body, call) => booleanConstant(soleArgument(body, call).constant !== undefined),
};
