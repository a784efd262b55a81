// What every object has.
export function hasOwnProperty<T extends object, K extends PropertyKey>(this: T, key: K): boolean {
  return Object.hasOwn(this, key);
}

export function toString<T>(this: T): string {
  return "[object Object]";
}
