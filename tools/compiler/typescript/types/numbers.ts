/**
 * The kinds of number, from narrowest to widest. TypeScript sees them all as `number`. Those that no one can write are:
 *
 * - `whole`: what `Math` gives for integers. It is held as an i32, but divides as in JavaScript.
 * - `natural`: an integer constant that is not negative, and so fits an unsigned type too.
 * - `unsigned`: what `>>>` gives. It is held as a u32, but does not wrap in arithmetic.
 * - `fraction`: a fractional constant, or arithmetic on those and integers. It becomes what it meets, or else an f64.
 */
export const KINDS = [
  "whole",
  "natural",
  "i32",
  "unsigned",
  "u32",
  "i64",
  "u64",
  "fraction",
  "Fixed",
  "f32",
  "f64",
] as const;
export type Kind = (typeof KINDS)[number];

/** What arithmetic is done in. */
export type Held = "i32" | "u32" | "i64" | "u64" | "Fixed" | "f32" | "f64";

/** Types that are only a way to store a 32-bit number. */
const STORED_AS = { i8: "i32", u8: "i32", i16: "i32", u16: "i32", isize: "i32", usize: "u32" } as const;
export type Storage = Kind | keyof typeof STORED_AS;

const HELD_AS: Partial<Record<Kind, Held>> = { whole: "i32", natural: "i32", unsigned: "u32", fraction: "f64" };

/** The number types that AssemblyScript names. */
export function isNumberType(name: string): name is Storage {
  return /^(?:[iu](?:8|16|32|64|size)|f32|f64)$/.test(name);
}

export function isOnlyStorage(storage: Storage): storage is keyof typeof STORED_AS {
  return storage in STORED_AS;
}

/** The kind of what is read from such storage. */
export function widened(storage: Storage): Kind {
  return isOnlyStorage(storage) ? STORED_AS[storage] : storage;
}

export function heldAs(storage: Storage): Held {
  const kind = widened(storage);
  return HELD_AS[kind] ?? (kind as Held);
}

/** The name of the type in AssemblyScript. */
export function numberTypeName(storage: Storage): string {
  return isOnlyStorage(storage) ? storage : heldAs(storage);
}

export function isIntegral(storage: Storage): boolean {
  return KINDS.indexOf(widened(storage)) < KINDS.indexOf("fraction");
}

export function isFloat(kind: Storage): boolean {
  return kind === "f32" || kind === "f64";
}

export function isLong(kind: Storage): boolean {
  return kind === "i64" || kind === "u64";
}

export function wider(first: Kind, second: Kind): Kind {
  return KINDS.indexOf(first) > KINDS.indexOf(second) ? first : second;
}

/** The kind that can hold all of these. */
export function joinKinds(kinds: readonly Kind[]): Kind {
  const widest = kinds.reduce(wider);
  if (!kinds.includes("i32") && !kinds.includes("whole")) return widest;
  return widest === "unsigned" ? "f64" : widest === "u32" ? "i64" : widest;
}

export function kindOfConstant(value: number): Kind {
  if (Object.is(value, value | 0)) return value < 0 ? "i32" : "natural";
  if (Object.is(value, value >>> 0)) return "unsigned";
  return Math.abs(value) < 2 ** 23 && value !== 0 ? "fraction" : "f64";
}
