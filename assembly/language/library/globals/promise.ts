import { Future } from "../../runtime/promises";
import { AggregateError } from "../constructors";
import { asThrown } from "../intrinsics";

export function resolve<T>(value: T): unknown {
  if (value instanceof Promise) return value;
  const promise = new Future();
  promise.resolve(value);
  return promise;
}

export function reject<E>(reason: E): unknown {
  const promise = new Future();
  promise.reject(asThrown(reason));
  return promise;
}

/** Calls `ended` with what `fulfilled` or `rejected` made of each promise, in their order, once all have an outcome. */
function gather<T, A, B>(
  promises: Iterable<T>,
  fulfilled: (value: Awaited<T>, keep: (outcome: A) => void) => void,
  rejected: (reason: unknown, keep: (outcome: B) => void) => void,
  ended: (outcomes: unknown[]) => void,
): void {
  const listed = [...promises];
  const outcomes = new Array<unknown>(listed.length);
  let missing = listed.length;
  for (const [index, promise] of listed.entries()) {
    const keep = (outcome: unknown): void => {
      outcomes[index] = outcome;
      if (--missing === 0) ended(outcomes);
    };
    void Promise.resolve(promise).then(
      (value) => fulfilled(value, keep),
      (reason: unknown) => rejected(reason, keep),
    );
  }
  if (listed.length === 0) ended(outcomes);
}

export function all<T>(promises: Iterable<T>): Promise<unknown> {
  return new Promise((fulfil, fail) => gather(promises, (value, keep) => keep(value), fail, fulfil));
}

export function allSettled<T>(promises: Iterable<T>): Promise<unknown> {
  return new Promise((fulfil) =>
    gather(
      promises,
      (value, keep) => keep({ status: "fulfilled" as const, value }),
      (reason, keep) => keep({ status: "rejected" as const, reason }),
      fulfil,
    ),
  );
}

export function any<T>(promises: Iterable<T>): Promise<unknown> {
  return new Promise((fulfil, fail) =>
    gather(
      promises,
      fulfil,
      (reason, keep) => keep(reason),
      (errors) => fail(new AggregateError(errors, "All promises were rejected")),
    ),
  );
}

export function race<T>(promises: Iterable<T>): Promise<unknown> {
  return new Promise((fulfil, fail) => {
    for (const promise of promises) void Promise.resolve(promise).then(fulfil, fail);
  });
}
