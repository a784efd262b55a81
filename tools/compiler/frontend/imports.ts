import { type Operand, type Origin, integer, integerValue } from "../ir/ir.ts";
import { NATIVE_PREFIX } from "../ir/runtime-functions.ts";
import { ABORT_REASONS } from "./console-compiler.ts";

export interface Import {
  name: string;
  /** Who declared it. */
  origin: Origin | undefined;
}

export interface RuntimeCall {
  name: string;
  operands: Operand[];
}

/** mGBA's log levels. */
const LOG_LEVELS = new Map([
  ["console.error", 1],
  ["console.warn", 2],
  ["console.log", 3],
  ["console.info", 3],
  ["console.debug", 4],
]);

/** The call to the C runtime that stands for a call to a WASM import, or else one to the game's own C. */
export function runtimeCallFor({ name, origin }: Import, operands: Operand[]): RuntimeCall {
  if (origin === "sdk") return { name, operands };
  const native = { name: NATIVE_PREFIX + name, operands };
  if (origin !== "standard") return native;
  if (name === "abort") {
    // A game that calls abort() itself passes a file name or null here.
    return { name: ABORT_REASONS[integerValue(operands[1]) ?? 0] ?? "failCheck", operands: [operands[0]] };
  }
  if (name === "console.assert") return { name: "logUnless", operands };
  const level = LOG_LEVELS.get(name);
  return level === undefined ? native : { name: "log", operands: [operands[0], integer(level)] };
}
