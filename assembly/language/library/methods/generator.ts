import type { Coroutine } from "../../runtime/coroutines";
import { asThrown } from "../intrinsics";

function resultOf<Y, R, N>(generator: Coroutine<Y, R, N>, isPaused: boolean): IteratorResult<Y, R> {
  return isPaused ? { value: generator.yielded, done: false } : { value: generator.returned, done: true };
}

export function next<Y, R, N>(this: Coroutine<Y, R, N>, value: N): IteratorResult<Y, R> {
  return resultOf(this, this.send(value));
}

function finish<Y, R, N>(this: Coroutine<Y, R, N>, value: R): IteratorResult<Y, R> {
  return resultOf(this, this.finish(value));
}

function interrupt<Y, R, N, E>(this: Coroutine<Y, R, N>, error: E): IteratorResult<Y, R> {
  if (this.state === 0) throw error;
  return resultOf(this, this.interrupt(asThrown(error)));
}

export function iterator<T>(this: T): T {
  return this;
}

export { finish as return, interrupt as throw };
