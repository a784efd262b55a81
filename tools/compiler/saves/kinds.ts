// What a save makes of each of asc's types, and which it cannot keep.
import * as asc from "assemblyscript";
import { FIXED } from "../asc/fixed-type.ts";
import { isEndless } from "./decorators.ts";

/** In the order of `Kind` in assembly/save/values/types.ts. */
export const KINDS = [
  "boolean",
  "signed",
  "unsigned",
  "fixed",
  "float",
  "text",
  "array",
  "staticArray",
  "typedArray",
  "set",
  "map",
  "object",
  "union",
] as const;

export interface Form {
  kind: (typeof KINDS)[number];
  /** Of a list's elements or a map's values. */
  item?: asc.Type;
  key?: asc.Type;
  /** A union's, apart from null and undefined. */
  alternatives?: asc.Type[];
  canBeUndefined?: boolean;
}

const RUNTIME = "~lib/cartwright/assembly/language/runtime/";

/** One that says no more than `Value` is taken to hold no objects. */
function unionOf(instance: asc.Class): Form | undefined {
  const name = instance.prototype.internalName.replace(`${RUNTIME}value/`, "");
  if (name === "Undefined") return { kind: "union", alternatives: [], canBeUndefined: true };
  const scalars = [asc.Type.f64, asc.Type.bool, instance.program.stringInstance.type];
  if (name === "Value") return { kind: "union", alternatives: scalars, canBeUndefined: true };
  if (name !== "Either") return undefined;
  const parts = instance.typeArguments!.map(
    (part) => (part.getClass() && unionOf(part.getClass()!)) ?? { alternatives: [part], canBeUndefined: false },
  );
  const alternatives = [...new Set(parts.flatMap((part) => part.alternatives!))];
  return { kind: "union", alternatives, canBeUndefined: parts.some((part) => part.canBeUndefined) };
}

function isStandard(instance: asc.Class): boolean {
  return instance.internalName.startsWith("~lib/") && instance.file.source.sourceKind === asc.SourceKind.LibraryEntry;
}

export function formOf(type: asc.Type): Form | undefined {
  if (type === FIXED) return { kind: "fixed" };
  if (type.isBooleanValue) return { kind: "boolean" };
  if (type.isIntegerValue) return { kind: type.isSignedIntegerValue ? "signed" : "unsigned" };
  if (type.isFloatValue) return { kind: "float" };
  const instance = type.getClass();
  if (!instance?.type.isManaged) return undefined;
  const union = unionOf(instance);
  if (union) return union;
  // A subclass that adds only methods is still a map or a set.
  const root = lineage(instance).at(-1)!;
  const isTable = [root.program.mapPrototype, root.program.setPrototype].includes(root.prototype);
  const { program, prototype, typeArguments } =
    isTable && root.nextMemoryOffset === instance.nextMemoryOffset ? root : instance;
  const [first, second] = typeArguments ?? [];
  if (instance === program.stringInstance) return { kind: "text" };
  if (prototype === program.arrayPrototype) return { kind: "array", item: first };
  if (prototype === program.staticArrayPrototype) return { kind: "staticArray", item: first };
  if (prototype === program.setPrototype) return { kind: "set", item: first };
  if (prototype === program.mapPrototype) return { kind: "map", key: first, item: second };
  if (instance.base === program.arrayBufferViewInstance && instance.isArrayLike) {
    return { kind: "typedArray", item: instance.getArrayValueType() };
  }
  // The language's own classes stand for functions, promises and the like.
  const isOwn = lineage(instance).every((owner) => !isStandard(owner) && !owner.internalName.startsWith(RUNTIME));
  return isOwn && instance !== program.objectInstance ? { kind: "object" } : undefined;
}

/** A class and its bases, without the `Object` that every class extends. */
export function lineage(instance: asc.Class): asc.Class[] {
  const { base, program } = instance;
  return [instance, ...(base && base !== program.objectInstance ? lineage(base) : [])];
}

export function canBeMade(instance: asc.Class): boolean {
  return !instance.isInterface && !instance.is(asc.CommonFlags.Abstract);
}

/** One that the front end has made for object literals. */
export function isLiteralClass(instance: asc.Class): boolean {
  return /^Object\$g\d+$/.test(instance.name);
}

export function fieldsOf(instance: asc.Class): asc.Property[] {
  const members = [...(instance.members?.values() ?? [])];
  return members.flatMap((member) =>
    member instanceof asc.PropertyPrototype && member.instance?.isField ? [member.instance] : [],
  );
}

/** The type of something that cannot be saved, and the fields that lead to it, outermost first. */
export interface Obstacle {
  type: asc.Type;
  fields: asc.Property[];
}

/** Goes by declared types alone. Subclasses are looked at when all are known. */
export function obstaclesIn(type: asc.Type, seen = new Set<asc.Class>()): Obstacle[] {
  const form = formOf(type);
  if (!form) return [{ type, fields: [] }];
  if (form.kind !== "object")
    return [form.key, form.item, ...(form.alternatives ?? [])].flatMap((part) => (part ? obstaclesIn(part, seen) : []));
  const instance = type.getClass()!;
  if (seen.has(instance) || instance.isInterface) return [];
  seen.add(instance);
  return fieldsOf(instance).flatMap((field) =>
    (isEndless(field) ? [{ type: field.type, fields: [] }] : obstaclesIn(field.type, seen)).map((obstacle) => ({
      ...obstacle,
      fields: [field, ...obstacle.fields],
    })),
  );
}

function descendsFrom(prototype: asc.ClassPrototype, ancestor: asc.ClassPrototype): boolean {
  const parents = [prototype.basePrototype, ...(prototype.interfacePrototypes ?? [])];
  return parents.some((parent) => parent === ancestor || (parent && descendsFrom(parent, ancestor)));
}

/** The classes below one. That takes in those that this build never constructs, since an earlier one may have. */
export function subclassesOf(base: asc.Class): asc.Class[] {
  const { program } = base;
  for (const element of program.elementsByName.values()) {
    if (!(element instanceof asc.ClassPrototype) || element.is(asc.CommonFlags.Generic)) continue;
    if (descendsFrom(element, base.prototype)) program.resolver.resolveClass(element, null);
  }
  return [...program.managedClasses.values()].filter(
    (instance) => instance !== base && instance.isAssignableTo(base) && canBeMade(instance),
  );
}

/** As its author knows it, with no file's name or generated number in it. */
export function nameOf(type: asc.Type): string {
  return type.toString().replaceAll(/[^<>(), ]*\/|\$g\d+/g, "");
}
