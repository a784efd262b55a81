// Narrowing is the checker's. It says what type an expression has where it stands, and this keeps the atoms that fit.
import ts from "../../../system/typescript.cts";
import type { Body } from "../body.ts";
import { isHiddenKey } from "../source/names.ts";
import {
  type Atom,
  type Field,
  type Native,
  type Type,
  builtInName,
  isArrayLike,
  isCallable,
  isOnly,
  isPrimitive,
  where,
} from "../types/atoms.ts";
import type { ClassAtom } from "../types/classes.ts";
import { Place } from "../types/place.ts";
import type { Value } from "../value.ts";
import { cast } from "./recode.ts";
import { restrict } from "./tests.ts";

const { TypeFlags } = ts;

const PRIMITIVE_FLAGS: Record<string, ts.TypeFlags> = {
  number: TypeFlags.NumberLike,
  boolean: TypeFlags.BooleanLike,
  string: TypeFlags.StringLike,
  null: TypeFlags.Null,
  undefined: TypeFlags.Undefined | TypeFlags.Void,
};

export function partsOf(type: ts.Type): readonly ts.Type[] {
  return type.isUnion() ? type.types : [type];
}

/** The values of a type that lists them all, such as `"heal" | "flee"`. */
export function literalsOf(body: Body, type: ts.Type): unknown[] | undefined {
  const parts = partsOf(type);
  if (!parts.every(({ flags }) => flags & TypeFlags.Unit)) return undefined;
  return parts.map((part) => (part.isLiteral() ? part.value : body.checked.checker.typeToString(part)));
}

function hasKey(body: Body, atom: Atom, key: string): boolean {
  if (atom.kind === "shape") {
    body.read(atom.changes);
    return !!atom.table || atom.isOpen || atom.fields.has(key) || atom.accessors.has(key);
  }
  // What JavaScript's own classes have is not on record, and nor is what a function may have.
  return (
    (atom.kind !== "instance" && atom.kind !== "native") ||
    !!body.world.classes.member(atom, key) ||
    (!!builtInName(atom) && key !== "kind")
  );
}

/** Raised once a literal's field is assigned to, after which the value that it was written with says nothing. */
export function reassignmentOf({ world }: Body, field: Field): Place {
  return world.memo(field, "reassigned", () => new Place());
}

/** Whether a field that tells variants apart has another value in this one. */
function contradicts(body: Body, atom: Atom, property: ts.Symbol): boolean {
  const { checked } = body;
  const node = atom.kind === "shape" ? atom.node : atom.kind === "instance" ? atom.declaration : undefined;
  const allowed = node && literalsOf(body, checked.checker.getTypeOfSymbol(property));
  if (!allowed) return false;
  const field = atom.kind === "shape" ? atom.fields.get(property.name) : undefined;
  if (field && body.read(reassignmentOf(body, field)).size > 0) return false;
  body.read(body.world.typesIn(node.getSourceFile()));
  // One that an edit has deleted keeps its last answer.
  const known = body.world.memo(node, `values of ${property.name}`, (): { values?: unknown[] } => ({}));
  if (!checked.removed.has(node)) {
    const own = checked.typeAt(node).getProperty(property.name);
    known.values = own && literalsOf(body, checked.checker.getTypeOfSymbol(own));
  }
  return !!known.values && !known.values.some((each) => allowed.includes(each));
}

function fitsObject(body: Body, atom: Atom, type: ts.Type, isNominal: boolean): boolean {
  const { checked, world } = body;
  const { checker } = checked;
  if (isPrimitive(atom)) {
    const own =
      atom.kind === "string"
        ? checker.getStringType()
        : atom.kind === "number"
          ? checker.getNumberType()
          : checker.getBooleanType();
    return atom.kind !== "null" && atom.kind !== "undefined" && checker.isTypeAssignableTo(own, type);
  }
  const takesCalls =
    type.getCallSignatures().length + type.getConstructSignatures().length > 0 || type.getSymbol()?.name === "Function";
  if (atom.kind === "function") body.read(atom.identity);
  if (takesCalls || isCallable(atom))
    return (
      isCallable(atom) &&
      (takesCalls ||
        atom.kind === "static" ||
        type.getProperties().every(({ name }) => atom.kind === "function" && atom.properties.has(name)))
    );
  if (checker.isArrayType(type) || checker.isTupleType(type)) return isArrayLike(atom);
  const symbol = type.getSymbol();
  const declaration = symbol?.declarations?.[0];
  const isGlobal = !!declaration && checked.isAmbientGlobal(declaration);
  const named = isGlobal
    ? checked.globalClass(symbol!.name.replace(/^Readonly/, ""))
    : symbol?.declarations?.find(ts.isClassLike);
  if (named && symbol!.name !== "Object") {
    if (
      world.classes.derives(atom, named) ||
      (atom.kind === "native" && world.classes.extends(named, atom.declaration))
    )
      return true;
    if (isGlobal && isArrayLike(atom)) return symbol!.name.endsWith("Array");
    if ((isNominal || isGlobal) && atom.kind !== "shape") return false;
  }
  if (isGlobal && builtInName(atom)) return true;
  return type.getProperties().every((property) => {
    const key = property.name;
    if (
      key.startsWith("__") ||
      isHiddenKey(key) ||
      key.startsWith("#") ||
      /^(toString|valueOf|constructor|hasOwnProperty)$/.test(key)
    )
      return true;
    if (!hasKey(body, atom, key))
      return (property.flags & ts.SymbolFlags.Optional) !== 0 || (isGlobal && symbol!.name === "Object");
    return !contradicts(body, atom, property);
  });
}

export function fits(body: Body, atom: Atom, type: ts.Type, isNominal: boolean): boolean {
  if (type.flags & (TypeFlags.Any | TypeFlags.Unknown | TypeFlags.Never)) return true;
  if (type.isUnion()) return type.types.some((part) => fits(body, atom, part, isNominal));
  if (type.isIntersection()) {
    // A brand such as `number & { unit: "px" }` is not there at run time.
    const primitives = type.types.filter(({ flags }) => flags & (TypeFlags.NumberLike | TypeFlags.StringLike));
    return (primitives.length > 0 ? primitives : type.types).every((part) => fits(body, atom, part, isNominal));
  }
  if (type.flags & TypeFlags.Instantiable) {
    const constraint = body.checked.checker.getBaseConstraintOfType(type);
    return !constraint || constraint === type || fits(body, atom, constraint, false);
  }
  if (type.flags & TypeFlags.ESSymbolLike) return body.world.classes.isSymbol(atom);
  if (type.flags & TypeFlags.NonPrimitive) return !isPrimitive(atom);
  return type.flags & TypeFlags.Object
    ? fitsObject(body, atom, type, isNominal)
    : (type.flags & (PRIMITIVE_FLAGS[atom.kind] ?? 0)) !== 0;
}

function fitting(body: Body, value: Value, isNominal: boolean): Type {
  const type = body.checked.typeAt(value.node!);
  // The checker takes `let found = null` for null still, though a callback has set it since.
  if (partsOf(type).every(({ flags }) => flags & (TypeFlags.Null | TypeFlags.Undefined | TypeFlags.Void)))
    return value.type;
  // In AssemblyScript a boolean is a number too, as is an object that overloads arithmetic.
  const isScalar = partsOf(type).every(({ flags }) => flags & (TypeFlags.NumberLike | TypeFlags.BooleanLike));
  if (
    isScalar &&
    !ts.isIdentifier(value.node!) &&
    !ts.isPropertyAccessExpression(value.node!) &&
    ![...value.type].some(isPrimitive)
  )
    return value.type;
  const fit = (): Type => where(value.type, (atom) => fits(body, atom, type, isNominal));
  const { classes } = body.world;
  body.read(classes.lateFields());
  // A class seldom gains a member, so a large family of them need be sorted only once.
  if (!isOnly(value.type, "instance")) return fit();
  const answers = body.world.memo(
    value.type,
    ` ${isNominal} ${classes.lateFieldCount}`,
    () => new WeakMap<ts.Type, Type>(),
  );
  return answers.get(type) ?? answers.set(type, fit()).get(type)!;
}

export function isUniform(type: Type): boolean {
  return type.size === 1 || isOnly(type, "number") || isOnly(type, "string");
}

/** For code that needs the value to be what the checker says. It may be wrong about a field, so that is checked. */
export function narrowed(body: Body, value: Value): Value {
  return !value.node || isUniform(value.type) ? value : restrict(body, value, fitting(body, value, false), true);
}

/** For a variable that the checker has narrowed by a test, and that nothing else can have assigned since. */
export function narrowedByTests(body: Body, value: Value): Value {
  return restrict(body, value, fitting(body, value, true), false);
}

/** All that objects of a plain class can be, if they are of this subclass of it. */
function subclassesOf(body: Body, declaration: ts.ClassLikeDeclaration): Atom[] {
  const { classes } = body.world;
  const [named] = declaration.typeParameters
    ? []
    : classes.atomsOfClass({ kind: "class", declaration, args: () => [] });
  if (named?.kind === "instance" && named.isUnmanaged) classes.fillFields(named);
  return named && (named.kind === "native" || named.isUnmanaged)
    ? [named]
    : [...body.read(classes.instancesOf(declaration))];
}

/** An atom for a plain class stands for its subclasses too. This names them, where the code takes it for one of those. */
export function asSubclass(body: Body, value: Value, declarations: readonly ts.ClassLikeDeclaration[]): Value {
  const { classes } = body.world;
  const below = (atom: Atom): ts.ClassLikeDeclaration[] => {
    const standsForMore = atom.kind === "native" || (atom.kind === "instance" && atom.isUnmanaged);
    if (!standsForMore || declarations.some((each) => classes.derives(atom, each))) return [];
    return declarations.filter((each) => classes.extends(each, (atom as ClassAtom).declaration));
  };
  const families = where(value.type, (atom) => below(atom).length > 0);
  if (families.size === 0) return value;
  const named = [...families].flatMap((atom) => below(atom).flatMap((declaration) => subclassesOf(body, declaration)));
  const wider = new Set([...value.type, ...named]);
  const type = where(wider, (atom) => !families.has(atom));
  const isAsset = ([...families][0] as Native).isUnmanaged;
  return restrict(body, { ...value, type: wider, code: cast(value.code, body.layout.of(wider).type) }, type, !isAsset);
}

/** The same, for whichever subclasses the checker takes the value for. */
export function narrowedToSubclass(body: Body, value: Value): Value {
  const parts = value.node
    ? partsOf(body.checked.typeAt(value.node)).flatMap((part) => (part.isIntersection() ? part.types : [part]))
    : [];
  const classOf = (symbol?: ts.Symbol): ts.ClassLikeDeclaration | undefined =>
    symbol?.declarations?.find(ts.isClassLike) ??
    (symbol?.declarations && body.checked.isAmbientGlobal(symbol.declarations[0])
      ? body.checked.globalClass(symbol.name)
      : undefined);
  return asSubclass(
    body,
    value,
    parts.flatMap((part) => classOf(part.getSymbol()) ?? []),
  );
}
