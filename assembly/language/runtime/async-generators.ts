import { Signal } from "./coroutines";
import { caught, siteOf, siteOfCaught } from "./exceptions";
import { Future, Task } from "./promises";
import { UNDEFINED, Value } from "./value";

/** A call of `next`, `return` or `throw` that has not been answered. */
class Request {
  constructor(
    readonly signal: Signal,
    readonly value: Value | null,
    readonly site: u32,
    readonly promise: Future<Value | null>,
    readonly fulfil: () => void,
  ) {}
}

/**
 * An async generator, as the library sees it. `fulfil` is called when there is a result to resolve the promise with.
 * @erased
 */
export class AsyncCoroutine<Yielded, Returned, Sent> extends Task {
  requests: Request[] | null = null;

  send<Result>(value: Sent, promise: Future<Result>, fulfil: () => void): void {
    this.ask(Signal.Next, changetype<Value | null>(value), changetype<Future<Value | null>>(promise), fulfil);
  }

  finish<Result>(value: Returned, promise: Future<Result>, fulfil: () => void): void {
    this.ask(Signal.Return, changetype<Value | null>(value), changetype<Future<Value | null>>(promise), fulfil);
  }

  interrupt<Result>(error: Value | null, promise: Future<Result>, fulfil: () => void): void {
    this.ask(Signal.Throw, error, changetype<Future<Value | null>>(promise), fulfil);
  }

  get hasEnded(): boolean {
    return this.state == 0;
  }

  get yielded(): Yielded {
    return changetype<Yielded>(this.value);
  }

  get returned(): Returned {
    return changetype<Returned>(this.value);
  }

  private ask(signal: Signal, value: Value | null, promise: Future<Value | null>, fulfil: () => void): void {
    if (!this.requests) this.requests = [];
    if (this.requests!.push(new Request(signal, value, siteOf(value), promise, fulfil)) == 1) this.serve();
  }

  serve(): void {
    if (this.requests!.length == 0) return;
    const request = this.requests![0];
    this.signal = request.signal;
    this.value = request.value;
    this.site = request.site;
    if (this.state != 0) return this.resume();
    if (request.signal == Signal.Next) this.value = changetype<Value>(UNDEFINED);
    this.answer(request.signal == Signal.Throw);
  }

  answer(hasThrown: boolean): void {
    const request = this.requests!.shift() as Request;
    if (hasThrown) request.promise.settle(Signal.Throw, this.value, this.site);
    else request.fulfil();
    this.serve();
  }
}

type Erased = AsyncCoroutine<Value | null, Value | null, Value | null>;

/** The generator has yielded or returned its `value`. */
export function answer(task: Task): void {
  changetype<Erased>(task).answer(false);
}

export function answerWithThrown(task: Task): void {
  task.value = caught();
  task.site = siteOfCaught();
  changetype<Erased>(task).answer(true);
}
