// What `new` does with JavaScript's classes, where that is more than AssemblyScript's constructor.
import type { Future } from "../runtime/promises";
import { asThrown } from "./intrinsics";

type Executor = (resolve: (value: unknown) => void, reject: (reason: unknown) => void) => void;

export function startPromise<T>(promise: Future<T>, executor: Executor): void {
  try {
    executor(
      (value) => promise.resolve(value as T),
      (reason) => promise.reject(asThrown(reason)),
    );
  } catch (error) {
    promise.reject(asThrown(error));
  }
}

export function fillMap<K, V>(map: Map<K, V>, entries?: Iterable<[K, V]> | null): void {
  if (entries) for (const [key, value] of entries) map.set(key, value);
}

export function fillSet<T>(set: Set<T>, items?: Iterable<T> | null): void {
  if (items) for (const item of items) set.add(item);
}

export function takeCause<E extends Error, Options extends ErrorOptions | undefined>(
  error: E,
  options?: Options,
): void {
  if (options && "cause" in options) error.cause = options.cause;
}

export class AggregateError extends Error {
  constructor(
    readonly errors: unknown[],
    message: string = "",
  ) {
    super(message);
    this.name = "AggregateError";
  }
}

export class EvalError extends Error {
  constructor(message: string = "", options?: ErrorOptions) {
    super(message, options);
    this.name = "EvalError";
  }
}

/** What it refers to is kept, as JavaScript allows. */
export class WeakRef<T> {
  readonly #target: T;

  constructor(target: T) {
    this.#target = target;
  }

  deref(): T {
    return this.#target;
  }
}

export class ReferenceError extends Error {
  constructor(message: string = "", options?: ErrorOptions) {
    super(message, options);
    this.name = "ReferenceError";
  }
}

class TemplateStrings extends Array<string> {
  constructor(readonly raw: string[]) {
    super();
  }
}

/** What a tag is given, in a game that reads `raw`. */
export function withRawText(cooked: string[], raw: string[]): string[] {
  const strings = new TemplateStrings(raw);
  for (const text of cooked) strings.push(text);
  return strings;
}
