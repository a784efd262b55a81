// The functions of Math whose arguments are spread from an array.
export function max<T extends number>(values: T[]): number {
  if (values.length === 0) return -Infinity;
  return values.reduce((most, value) => Math.max(most, value) as T);
}

export function min<T extends number>(values: T[]): number {
  if (values.length === 0) return Infinity;
  return values.reduce((least, value) => Math.min(least, value) as T);
}

export function hypot<T extends number>(...values: T[]): number {
  return Math.sqrt(values.reduce((sum: number, value) => sum + f64(value) * value, 0));
}
