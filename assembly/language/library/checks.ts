// Errors that JavaScript throws by itself.

/** A fraction is cut off first. */
export function requireWithin<T>(value: T, least: number, most: number, message: string, isShown: boolean): void {
  if (typeof value !== "number") return;
  const whole = Number.isNaN(value) ? 0 : Math.trunc(value);
  if (whole < least || whole > most) throw new RangeError(isShown ? message + value : message);
}

export function requireWholeWithin<T>(value: T, least: number, most: number, message: string, isShown: boolean): void {
  if (typeof value === "number" && !(Number.isInteger(value) && value >= least && value <= most))
    throw new RangeError(isShown ? message + value : message);
}

export function failUninitialised(name: string): never {
  throw new ReferenceError(`Cannot access '${name}' before initialization`);
}
