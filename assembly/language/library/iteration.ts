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
