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

/** Makes a generator of any other iterator, for `yield*`. */
export function* relay<Y, R, N>(iterator: Iterator<Y, R, N | undefined>): Generator<Y, R, N> {
  let step = iterator.next();
  while (!step.done) {
    let sent: N | undefined;
    let isLeaving = true;
    try {
      sent = yield step.value;
      isLeaving = false;
    } catch (error) {
      if (!iterator.throw) throw new TypeError("The iterator does not provide a 'throw' method");
      isLeaving = false;
      step = iterator.throw(error);
      continue;
    } finally {
      if (isLeaving) iterator.return?.();
    }
    step = iterator.next(sent);
  }
  return step.value;
}

/** One step of `for await` over what is not async itself. */
export function awaitedStep<T>(items: Iterator<T>): Promise<IteratorResult<Awaited<T>, undefined>> {
  const step = items.next();
  if (step.done) return Promise.resolve().then(() => ({ value: undefined, done: true }));
  return Promise.resolve(step.value).then((value) => ({ value, done: false }));
}
