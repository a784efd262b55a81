// The floats in the data that was made at build time.
import type { ShownType } from "../../debug/variable.ts";
import { type Constant, HEADER_BYTES, type Program, type StaticObject } from "../../ir/ir.ts";

export function floatAt({ bytes }: StaticObject, offset: number): Constant {
  return {
    kind: "constant",
    type: "f64",
    value: new DataView(bytes.buffer, bytes.byteOffset).getFloat64(offset, true),
  };
}

function floatHolderOf(array: StaticObject, type: ShownType | undefined): StaticObject | undefined {
  if (type?.kind !== "class") return undefined;
  if (type.name === "StaticArray<f64>") return array;
  const start = type.fields.find(({ name }) => name === "dataStart");
  const element = start?.type.kind === "pointer" ? start.type.to : undefined;
  // A typed array has no length of its own.
  if (element?.kind !== "number" || element.name !== "f64" || !type.fields.some(({ name }) => name === "length_"))
    return undefined;
  const buffer = array.pointers.get(HEADER_BYTES);
  return buffer?.kind === "address" ? buffer.object : undefined;
}

/** Methods such as `fill` and `sort` store elements without naming their family, so only an array's class tells of those. */
export function noteFloatElements({ statics, classes }: Program): void {
  for (const array of statics) {
    const holder = floatHolderOf(array, classes[array.classId!]);
    if (!holder) continue;
    holder.floats ??= new Map();
    for (let at = HEADER_BYTES; at + 8 <= holder.bytes.length; at += 8) holder.floats.set(at, "Array<f64>[]");
  }
}
