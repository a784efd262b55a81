// What a ROM says of its own variables, for play tests and the dev page. The page runs this folder too.

/** A number's type, such as `i32` or `Fixed`; `string`; the index of a class; or a pointer to elements. */
export type ValueType = string | number | { elements: ValueType };

export interface ReflectedClass {
  name: string;
  fields: { name: string; type: ValueType; offset: number }[];
}

export interface Description {
  classes: ReflectedClass[];
  /** What the entry file exports. */
  variables: { name: string; type: ValueType }[];
  /** For each class that `resume.keep` is given, its index in `classes` by its id. */
  kept: Record<number, number>;
}

export interface Reflection extends Description {
  /** Of each variable. */
  addresses: number[];
}

/** In the ROM it is followed by the description as JSON, a zero, and from the next whole word the addresses. */
export const REFLECTION_MARK = "\x01Cartwright variables 1\x01";

/** Undefined for a game that exports no variable and keeps nothing. */
export function findReflection(rom: Uint8Array): Reflection | undefined {
  const mark = new TextEncoder().encode(REFLECTION_MARK);
  for (let at = 0; at < rom.length; at += 4) {
    if (rom[at] !== mark[0] || !mark.every((byte, index) => rom[at + index] === byte)) continue;
    const end = rom.indexOf(0, at);
    const description = JSON.parse(new TextDecoder().decode(rom.subarray(at + mark.length, end))) as Description;
    const words = new DataView(rom.buffer, rom.byteOffset + (end | 3) + 1);
    return { ...description, addresses: description.variables.map((_, index) => words.getUint32(4 * index, true)) };
  }
  return undefined;
}
