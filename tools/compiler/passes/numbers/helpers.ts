import type { Routine } from "../../ir/ir.ts";

/** What each of the library's functions on floats comes to for integers. `seldom` gives a fraction that need not be expected. */
export type Shortcut = "integer" | "same" | "remainder" | "true" | "seldom";

const LANGUAGE = "~lib/cartwright/assembly/language/runtime";

const SHORTCUTS = new Map<string, Shortcut>([
  [`${LANGUAGE}/numbers/toInt32`, "integer"],
  [`${LANGUAGE}/numbers/whole`, "integer"],
  [`${LANGUAGE}/numbers/wholeInRange`, "integer"],
  [`${LANGUAGE}/numbers/isInt32`, "true"],
  [`${LANGUAGE}/numbers/floatOfFixed`, "seldom"],
  ["~lib/math/NativeMath.round", "same"],
  ["~lib/math/NativeMath.mod", "remainder"],
]);

export function shortcutOf({ name }: Routine): Shortcut | undefined {
  return SHORTCUTS.get(name);
}

/** It gives the low 32 bits of any whole number. */
export function wraps({ name }: Routine): boolean {
  return name === `${LANGUAGE}/numbers/toInt32` || name === `${LANGUAGE}/numbers/whole`;
}

/** It gives saves the float in eight bytes of an object, however that is held. */
export function isFloatReader({ name }: Routine): boolean {
  return name === `${LANGUAGE}/numbers/floatBitsOf`;
}

export function isHypotenuse({ name, parameters }: Routine): boolean {
  return name === "~lib/math/NativeMath.hypot" && parameters.length === 2;
}

/** Such a function is not inlined, so that it can still be told by its name. */
export function isNumberHelper(routine: Routine): boolean {
  return !!shortcutOf(routine) || isFloatReader(routine) || isHypotenuse(routine);
}
