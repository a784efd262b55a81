// An async function takes just as many turns of the queue as these methods do in JavaScript.
type Handler<Given, Result> = ((value: Given) => Result) | null | undefined;

async function onSettled<T, A, B>(
  this: Promise<T>,
  fulfilled: Handler<T, A>,
  rejected?: Handler<unknown, B>,
): Promise<unknown> {
  let value: T;
  try {
    value = await this;
  } catch (error) {
    if (rejected) return rejected(error);
    throw error;
  }
  return fulfilled ? fulfilled(value) : value;
}

async function onRejected<T, B>(this: Promise<T>, rejected: Handler<unknown, B>): Promise<unknown> {
  try {
    return await this;
  } catch (error) {
    if (rejected) return rejected(error);
    throw error;
  }
}

function onEither<T, R>(this: Promise<T>, settled: () => R): Promise<T> {
  return this.then(
    (value) => Promise.resolve(settled()).then(() => value),
    (error: unknown) =>
      Promise.resolve(settled()).then(() => {
        throw error;
      }),
  );
}

// oxlint-disable-next-line unicorn/no-thenable -- this is the method of a promise
export { onRejected as catch, onEither as finally, onSettled as then };
