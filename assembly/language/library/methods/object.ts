// What every object has.
import { hasOwnMember } from "../intrinsics";
export function hasOwnProperty<T extends object, K extends PropertyKey>(this: T, key: K): boolean {
  return Object.hasOwn(this, key);
}

export function toString<T>(this: T): string {
  if (!hasOwnMember(this, "@@toStringTag")) return "[object Object]";
  return `[object ${(this as { [Symbol.toStringTag]: string })[Symbol.toStringTag]}]`;
}

export function valueOf<T>(this: T): T {
  return this;
}

export { hasOwnProperty as propertyIsEnumerable };
