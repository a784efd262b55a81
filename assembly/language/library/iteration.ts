import type { Coroutine } from "../runtime/coroutines";
import { advance } from "./intrinsics";

/** `next()` with nothing in it, for which a generator need not look at how it was resumed. */
export function plainStep<Y, R, N>(generator: Coroutine<Y, R, N>): IteratorResult<Y, R> {
  return advance(generator) ? { value: generator.yielded, done: false } : { value: generator.returned, done: true };
}

/** Makes iterables of different kinds alike, where one loop must take them all. */
export function* walk<T>(items: Iterable<T>): Generator<T> {
  for (const item of items) yield item;
}

/** One step of `for await` over what is not async itself. */
export function awaitedStep<T>(items: Iterator<T>): Promise<IteratorResult<Awaited<T>, undefined>> {
  const step = items.next();
  if (step.done) return Promise.resolve().then(() => ({ value: undefined, done: true }));
  return Promise.resolve(step.value).then((value) => ({ value, done: false }));
}
