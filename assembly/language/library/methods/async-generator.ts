import type { AsyncCoroutine } from "../../runtime/async-generators";
import { Future } from "../../runtime/promises";
import { asThrown } from "../intrinsics";

type Step<Y, R> = Future<IteratorResult<Y, R>>;

function fulfil<Y, R, N>(generator: AsyncCoroutine<Y, R, N>, promise: Step<Y, R>): void {
  if (generator.hasEnded) promise.resolve({ value: generator.returned, done: true });
  else promise.resolve({ value: generator.yielded, done: false });
}

export function next<Y, R, N>(this: AsyncCoroutine<Y, R, N>, value: N): Step<Y, R> {
  const promise: Step<Y, R> = new Future();
  this.send(value, promise, () => fulfil(this, promise));
  return promise;
}

function finish<Y, R, N>(this: AsyncCoroutine<Y, R, N>, value: R): Step<Y, R> {
  const promise: Step<Y, R> = new Future();
  this.finish(value, promise, () => fulfil(this, promise));
  return promise;
}

function interrupt<Y, R, N, E>(this: AsyncCoroutine<Y, R, N>, error: E): Step<Y, R> {
  const promise: Step<Y, R> = new Future();
  this.interrupt(asThrown(error), promise, () => fulfil(this, promise));
  return promise;
}

export function asyncIterator<T>(this: T): T {
  return this;
}

export { finish as return, interrupt as throw };
