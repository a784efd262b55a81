import {
  type Access,
  type Address,
  type Operand,
  type Program,
  type StaticObject,
  type Value,
  addressOf,
  integerValue,
} from "./ir.ts";

/** The static bytes that an operand points to, if that is known. */
export function locate(program: Program, operand: Operand, offset: number): Address | undefined {
  if (operand.kind === "address") return addressOf(operand.object, operand.offset + offset);
  const absolute = integerValue(operand);
  if (absolute === undefined) return undefined;
  const within = absolute + offset - program.constantsAddress;
  return within >= 0 && within <= program.constants.bytes.length ? addressOf(program.constants, within) : undefined;
}

export function contains({ object, offset }: Address, length: number): boolean {
  return offset >= 0 && length >= 0 && offset + length <= object.bytes.length;
}

/** The offsets of the pointers that overlap a range. */
export function pointersWithin({ object, offset }: Address, length: number): number[] {
  const found: number[] = [];
  if (object.pointers.size === 0) return found;
  for (let at = offset - 3; at < offset + length; at++) if (object.pointers.has(at)) found.push(at);
  return found;
}

function viewOf({ bytes }: StaticObject): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** Undefined when the bytes are out of range, part of a pointer, or a NaN, whose payload JavaScript would lose. */
export function readStatic(at: Address, { type, bytes, signed }: Access): Value | undefined {
  if (!contains(at, bytes)) return undefined;
  const { object, offset } = at;
  if (object.pointers.size > 0 && pointersWithin(at, bytes).length > 0)
    return bytes === 4 && type === "i32" ? object.pointers.get(offset) : undefined;
  const view = viewOf(object);
  let value: number | bigint;
  if (type === "f32") value = view.getFloat32(offset, true);
  else if (type === "f64") value = view.getFloat64(offset, true);
  else if (bytes === 8) value = view.getBigInt64(offset, true);
  else if (bytes === 4) value = signed || type === "i32" ? view.getInt32(offset, true) : view.getUint32(offset, true);
  else if (bytes === 2) value = signed ? view.getInt16(offset, true) : view.getUint16(offset, true);
  else value = signed ? view.getInt8(offset) : view.getUint8(offset);
  return Number.isNaN(value) ? undefined : { kind: "constant", type, value: type === "i64" ? BigInt(value) : value };
}

/** Forgets the pointers and floats in a range that is about to be overwritten. False if the range cuts one in two. */
export function clearPointers(at: Address, length: number): boolean {
  const overlapping = pointersWithin(at, length);
  for (const offset of overlapping) at.object.pointers.delete(offset);
  const { floats } = at.object;
  if (floats?.size) for (let offset = at.offset - 7; offset < at.offset + length; offset++) floats.delete(offset);
  return overlapping.every((offset) => offset >= at.offset && offset + 4 <= at.offset + length);
}

/** False when the store cannot be represented. */
export function writeStatic(at: Address, { type, bytes, family }: Access, value: Value): boolean {
  if (!contains(at, bytes) || !clearPointers(at, bytes)) return false;
  const { object, offset } = at;
  const view = viewOf(object);
  if (type === "f64" && family) (object.floats ??= new Map()).set(offset, family);
  if (value.kind !== "constant") {
    if (bytes !== 4 || offset % 4 !== 0) return false;
    view.setUint32(offset, 0);
    object.pointers.set(offset, value);
  } else if (type === "f32") view.setFloat32(offset, Number(value.value), true);
  else if (type === "f64") view.setFloat64(offset, Number(value.value), true);
  else if (bytes === 8) view.setBigInt64(offset, BigInt(value.value), true);
  else {
    const low = typeof value.value === "bigint" ? Number(BigInt.asIntN(32, value.value)) : value.value;
    for (let index = 0; index < bytes; index++) object.bytes[offset + index] = low >> (8 * index);
  }
  return true;
}

/** The words of an object that lie in the same 32 MiB as an address, and so may be absolute addresses too. */
export function wordsNear(object: StaticObject, address: number): number[] {
  const { bytes } = object;
  const found: number[] = [];
  for (let at = 0; at + 4 <= bytes.length; at += 4)
    if (bytes[at + 3] >> 1 === address >>> 25) found.push(viewOf(object).getInt32(at, true));
  return found;
}
