// The floats in the data that was made at build time.
import type { ShownField, ShownType } from "../../debug/variable.ts";
import { type Constant, HEADER_BYTES, type Program, type StaticObject } from "../../ir/ir.ts";

/** Stands for the keys and values of all Maps and Sets, which have no family. */
export const ENTRIES = "entries";
const ARRAY_FAMILY = "Array<f64>[]";

export function floatAt({ bytes }: StaticObject, offset: number): Constant {
  return {
    kind: "constant",
    type: "f64",
    value: new DataView(bytes.buffer, bytes.byteOffset).getFloat64(offset, true),
  };
}

type Class = Extract<ShownType, { kind: "class" }>;

function fieldOf({ fields }: Class, name: string): ShownField | undefined {
  return fields.find((field) => field.name === name);
}

function bufferIn(object: StaticObject, field: ShownField | undefined): StaticObject | undefined {
  const pointer = field && object.pointers.get(HEADER_BYTES + field.offset);
  return pointer?.kind === "address" ? pointer.object : undefined;
}

function note(holder: StaticObject | undefined, family: string, first: number, stride: number): void {
  for (let at = HEADER_BYTES + first; holder && at + 8 <= holder.bytes.length; at += stride)
    (holder.floats ??= new Map()).set(at, family);
}

function noteElements(array: StaticObject, type: Class): void {
  if (type.name === "StaticArray<f64>") return note(array, ARRAY_FAMILY, 0, 8);
  const start = fieldOf(type, "dataStart")?.type;
  const holdsFloats = start?.kind === "pointer" && start.to.kind === "number" && start.to.name === "f64";
  // A typed array has no length of its own.
  if (holdsFloats && fieldOf(type, "length_")) note(bufferIn(array, fieldOf(type, "buffer")), ARRAY_FAMILY, 0, 8);
}

function noteEntries(table: StaticObject, type: Class): void {
  const [entries, capacity] = [bufferIn(table, fieldOf(type, "entries")), fieldOf(type, "entriesCapacity")];
  if (!entries || !capacity) return;
  const count = new DataView(table.bytes.buffer, table.bytes.byteOffset).getInt32(HEADER_BYTES + capacity.offset, true);
  const stride = (entries.bytes.length - HEADER_BYTES) / count;
  if (/^(Set|Map)<f64[,>]/.test(type.name)) note(entries, ENTRIES, 0, stride);
  if (/^(Map<.*,|Dictionary<)f64>$/.test(type.name)) note(entries, ENTRIES, 8, stride);
}

/** Tables, and methods such as `fill` and `sort`, store floats with no family, so only a container's class tells of those. */
export function noteContainedFloats({ statics, classes }: Program): void {
  for (const object of statics) {
    const type = classes[object.classId!];
    if (type?.kind !== "class") continue;
    noteElements(object, type);
    if (/^(Set|Map|Dictionary)</.test(type.name)) noteEntries(object, type);
  }
}
