import * as asc from "assemblyscript";
import type { Layout, Routine } from "../ir/ir.ts";

/** The collector describes a class by a mask with a bit for each word. */
const MASKED_BYTES = 31 * 4;

const TEMPORARY = /\/language\/runtime\/closures\/Temporary/;

function referenceOffsets(instance: asc.Class): number[] {
  const offsets = new Set<number>();
  for (let owner: asc.Class | null = instance; owner; owner = owner.base) {
    for (const member of owner.members?.values() ?? []) {
      const property = member instanceof asc.PropertyPrototype ? member.instance : null;
      if (property?.isField && property.type.isManaged) offsets.add(property.memoryOffset);
    }
  }
  return [...offsets];
}

/** Where a class's objects hold references. `visitorOf` gives the routine that asc wrote to find them. */
export function layoutOf(instance: asc.Class, visitorOf: (name: string) => Routine): Layout {
  const isTemporary = [instance, instance.base].some((each) => each && TEMPORARY.test(each.prototype.internalName));
  return { ...referencesOf(instance, visitorOf), isTemporary };
}

function referencesOf(instance: asc.Class, visitorOf: (name: string) => Routine): Layout {
  const { program, prototype } = instance;
  if (instance.isPointerfree || prototype === program.functionPrototype) return { kind: "fields", offsets: [] };
  const holdsReferences = instance.typeArguments?.some((type) => type.isManaged) ?? false;
  if (prototype === program.arrayPrototype && holdsReferences) return { kind: "array" };
  if (prototype === program.staticArrayPrototype && holdsReferences) return { kind: "staticArray" };
  const containers = [program.arrayPrototype, program.staticArrayPrototype, program.mapPrototype, program.setPrototype];
  const onlyFields = !instance.getMember("__visit") || (containers.includes(prototype) && !holdsReferences);
  const offsets = referenceOffsets(instance);
  return onlyFields && offsets.every((offset) => offset < MASKED_BYTES)
    ? { kind: "fields", offsets, typedArray: instance.base === program.arrayBufferViewInstance }
    : { kind: "visitor", routine: visitorOf(`${instance.internalName}~visit`) };
}
