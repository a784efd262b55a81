// The type of an expression is the set of the things that it can be in this program. Each such thing is an atom.
import type ts from "typescript";
import type { Procedure } from "../procedure.ts";
import type { Bindings, Form } from "./forms.ts";
import { KINDS, type Kind, isIntegral, joinKinds } from "./numbers.ts";
import { knownKinds, sharedType } from "./large-types.ts";
import type { Place } from "./place.ts";

export interface NumberAtom {
  kind: "number";
  name: Kind;
}

export interface StringAtom {
  kind: "string";
  /** It is spelt in the source, so equal texts have one address. */
  isLiteral: boolean;
  /** Kept for a literal that is the name of a field, since it may pick that field. */
  text?: string;
}

export interface SimpleAtom {
  kind: "boolean" | "null" | "undefined";
}

export interface Field {
  name: string;
  place: Place;
  /** The object has this key only while its value is not undefined. */
  isOptional: boolean;
  /** One expression reads it from several kinds of literal, which is quick if they agree on where it lies. */
  isShared?: boolean;
  /** Its class does not declare it. */
  isLate?: boolean;
  /** It may be used before its declaration has run, while it is still zero bits. */
  isUsedEarly?: boolean;
}

/** An object of exactly this class of the game's. A generic class has one for each set of types that it is given. */
export interface GameClass {
  kind: "instance";
  declaration: ts.ClassLikeDeclaration;
  /** In the generated code. */
  name: string;
  bindings: Bindings;
  base?: GameClass | Native;
  /** Those that no base class has. */
  fields: Map<string, Field>;
  /** It has no header, as an asset has none. */
  isUnmanaged: boolean;
  /** Of a class that is made at run time: that class as a value. */
  closure?: FunctionAtom;
  /** The `new` that gave a generic class its types, and the code in which that stands. */
  origin?: { site: ts.Node; within: Procedure };
  /** Methods that AssemblyScript must see as members, each as a function that gives its text. */
  members: Map<unknown, () => string>;
  /** The collector must trace it after all, since a literal makes one at run time. */
  hasLiterals?: boolean;
  /** Its constructor may return another object, which asc allows only if nothing extends it. */
  isFinal?: boolean;
  /** A save may hold it. */
  isRestored?: boolean;
  /** Plain AssemblyScript makes objects of it, by calling its constructor with nothing. */
  isMadeElsewhere?: boolean;
}

/** The objects that one object literal makes. */
export interface Shape {
  kind: "shape";
  node?: ts.Node;
  /** In the order of their keys. */
  fields: Map<string, Field>;
  /** The keys that have a getter or a setter. Those are functions in fields whose names no key can have. */
  accessors: Set<string>;
  form?: Form;
  /** It was cast to a type whose fields it may lack so far. */
  isOpen: boolean;
  /** Its objects may get their keys in different orders, which only a table can remember. */
  isOrderUncertain?: boolean;
  /** The keys that are added by assignment. */
  lateKeys?: Set<string>;
  /** A save may hold it, so it must keep the layout that its type has. */
  isRestored?: boolean;
  /** Set once it turns out to take any key. Its fields are then entries of this Map. */
  table?: Native;
  /** Raised whenever it gains a field or its table. */
  changes: Place;
  /** A save may hold it, and must be able to tell which variant of a union it is. */
  isSaved?: boolean;
  /** Leads to the one that stands for all literals that are read together. */
  partner?: Shape;
}

/** An object of a class that is plain AssemblyScript, or of any subclass: the SDK's, a package's or an array. */
export interface Native {
  kind: "native";
  declaration: ts.ClassDeclaration;
  name: string;
  /** What its type parameters stand for. */
  args: Place[];
  isStandard: boolean;
  isUnmanaged: boolean;
  /** A tuple's elements, each of which is also among its array's. */
  positions?: Place[];
  /** What this is a view of, with other kinds of number. */
  viewed?: Native;
  /** An array that may have holes: it was made with a length, or empty and then written by index. */
  holes?: "sized" | "empty" | "written";
  /** An array that was made with no holes, until the game writes to it by index or sets its length. */
  isDense?: boolean;
}

/** The closures that one function of the source makes, within one copy of the code around it. */
export interface FunctionAtom {
  kind: "function";
  /** A class stands for the constructor that it does not spell out, or if there is no `owner`, for itself. */
  node: ts.FunctionLikeDeclaration | ts.ClassLikeDeclaration;
  parent?: Procedure;
  owner?: GameClass;
  /** What a class that is made at run time extends. */
  base?: FunctionAtom | Static;
  /** The type that its context expects, which gives its parameters their kinds. */
  expected?: Form;
  /** Raised once it may outlive the function that made it. */
  escapes: Place;
  /** Raised once the game compares it or gives it a property, and so can tell one closure of it from another. */
  identity: Place;
  properties: Map<string, Place>;
  /** As it was last found to be. */
  closureClass?: string;
  copies: Map<unknown, Procedure>;
}

/** A function that plain AssemblyScript has handed out. */
export interface ForeignFunction {
  kind: "foreign";
  form: Form & { kind: "function" };
}

/** A class, enum, namespace or plain AssemblyScript function, as a value. */
export interface Static {
  kind: "static";
  name: string;
  symbol?: ts.Symbol;
  /** For JavaScript's and AssemblyScript's globals, such as `Math.floor`. */
  path?: string;
  properties: Map<string, Place>;
}

export type Atom =
  NumberAtom | StringAtom | SimpleAtom | GameClass | Shape | Native | FunctionAtom | ForeignFunction | Static;
export type Type = ReadonlySet<Atom>;

export const NUMBERS = Object.fromEntries(KINDS.map((name) => [name, { kind: "number", name }])) as Record<
  Kind,
  NumberAtom
>;
export const BOOLEAN: SimpleAtom = { kind: "boolean" };
export const NULL: SimpleAtom = { kind: "null" };
export const UNDEFINED: SimpleAtom = { kind: "undefined" };
export const STRING: StringAtom = { kind: "string", isLiteral: false };
export const LITERAL: StringAtom = { kind: "string", isLiteral: true };

export function typeOf(...atoms: Atom[]): Type {
  return new Set(atoms);
}

export function union(types: readonly Type[]): Type {
  if (types.length > 0 && types.every((type) => type === types[0])) return types[0];
  const all = new Set<Atom>();
  for (const type of new Set(types)) for (const atom of type) all.add(atom);
  return sharedType([...all]);
}

export function where(type: Type, test: (atom: Atom) => boolean): Type {
  const kept = [...type].filter(test);
  return kept.length === type.size ? type : sharedType(kept);
}

export function some(type: Type, test: (atom: Atom) => boolean): boolean {
  for (const atom of type) if (test(atom)) return true;
  return false;
}

export function every(type: Type, test: (atom: Atom) => boolean): boolean {
  return !some(type, (atom) => !test(atom));
}

export function atomsOf<K extends Atom["kind"]>(type: Type, kind: K): (Atom & { kind: K })[] {
  if (knownKinds(type)?.has(kind) === false) return [];
  return [...type].filter((atom): atom is Atom & { kind: K } => atom.kind === kind);
}

export function isOnly(type: Type, kind: Atom["kind"]): boolean {
  const kinds = knownKinds(type);
  if (kinds) return kinds.size === 1 && kinds.has(kind);
  return type.size > 0 && every(type, (atom) => atom.kind === kind);
}

export function isNullish(atom: Atom): boolean {
  return atom === NULL || atom === UNDEFINED;
}

export function isPrimitive(atom: Atom): boolean {
  return atom.kind === "number" || atom.kind === "string" || atom === BOOLEAN || isNullish(atom);
}

export function isCallable(atom: Atom): atom is FunctionAtom | ForeignFunction | Static {
  return atom.kind === "function" || atom.kind === "foreign" || atom.kind === "static";
}

/** The kind of the numbers in a type, if it has any. */
export function kindIn(type: Type): Kind | undefined {
  const kinds = atomsOf(type, "number").map(({ name }) => name);
  return kinds.length > 0 ? joinKinds(kinds) : undefined;
}

/** Whether only a float can hold all of a type's numbers, since a Fixed has no room for a large integer. */
export function mixesFixed(type: Type): boolean {
  return kindIn(type) === "Fixed" && atomsOf(type, "number").some(({ name }) => isIntegral(name));
}

/** The plain AssemblyScript object that an atom is or extends. */
export function nativeOf(atom: Atom | undefined): Native | undefined {
  while (atom?.kind === "instance") atom = atom.base;
  return atom?.kind === "native" ? atom : undefined;
}

/** The name of the standard library's or the language runtime's class that an atom is or extends. */
export function builtInName(atom: Atom): string | undefined {
  const native = nativeOf(atom);
  return native?.isStandard ? native.name : undefined;
}

/** Only the game's own code calls what its subclasses of these override. */
export function isCollection(atom: Atom): boolean {
  return /^(Array|Map|Set)$/.test(builtInName(atom) ?? "");
}

export function isTypedArray(atom: Atom): boolean {
  return /^(Int|Uint|Float)\d+(Clamped)?Array$/.test(builtInName(atom) ?? "");
}

/** Whether it has a length, and elements that the compiler reaches by itself. */
export function isArrayLike(atom: Atom): boolean {
  return /^(Array|StaticArray|List)$/.test(builtInName(atom) ?? "") || isTypedArray(atom);
}

export function isUnmanaged(atom: Atom): boolean {
  return (atom.kind === "instance" || atom.kind === "native") && atom.isUnmanaged;
}
