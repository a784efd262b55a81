// JavaScript's hidden conversions. The compiler passes a value through these only if it may need one.
import { hasOwnMember } from "./intrinsics";

export function primitiveOf<T>(value: T): unknown {
  return hasOwnMember(value, "valueOf") ? (value as object).valueOf() : value;
}

export function ownPrimitiveOf<T>(value: T, hint: string): unknown {
  if (!hasOwnMember(value, "@@toPrimitive")) return value;
  const result = (value as { [Symbol.toPrimitive](hint: string): unknown })[Symbol.toPrimitive](hint);
  if (typeof result === "object" && result !== null) throw new TypeError("Cannot convert object to primitive value");
  return result;
}

export function counted<T>(value: T): unknown {
  return typeof value === "boolean" ? i32(value) : value;
}

export function timeOf<T>(value: T): unknown {
  return value instanceof Date ? value.getTime() : value;
}

export function promiseFor<T>(value: T): unknown {
  if (!hasOwnMember(value, "then")) return value;
  return new Promise((resolve, reject) => {
    const follow = (): void => void (value as PromiseLike<unknown>).then(resolve, reject);
    void Promise.resolve().then(follow).catch(reject);
  });
}

function isScalar<T>(value: T): value is T & (string | number | boolean) {
  return typeof value === "string" || typeof value === "number" || typeof value === "boolean";
}

export function looselyEqual<A, B>(first: A, second: B): boolean {
  if (first === null || first === undefined) return second === null || second === undefined;
  if (typeof first === typeof second || !isScalar(first) || !isScalar(second)) return (first as unknown) === second;
  return Number(first) === Number(second);
}
