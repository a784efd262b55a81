import { siteOf } from "./exceptions";
import { UNDEFINED, Value } from "./value";

/** How a paused function is to go on. */
export const enum Signal {
  Next,
  Throw,
  Return,
}

/** A paused generator or async function. Its variables are the fields of a subclass. */
export class Frame {
  /** The address of the function that takes it further. It comes first, as in a function value. */
  code: u32 = 0;
  /** Which `yield` or `await` it is at, from 1, or 0 once it has ended. */
  state: i32 = 0;
  signal: Signal = Signal.Next;
  /** What goes in when it is resumed, and comes out when it pauses or ends. */
  value: Value | null = null;
  /** Where `value` was thrown, if it was. */
  site: u32 = 0;

  resume(): void {
    changetype<(frame: Frame) => void>(this)(this);
  }

  /** Says whether it has paused again. What is thrown at one that has ended is left to the caller. */
  step(signal: Signal, value: Value | null): boolean {
    this.signal = signal;
    this.value = value;
    if (this.state != 0) this.resume();
    else if (signal == Signal.Next) this.value = changetype<Value>(UNDEFINED);
    return this.state != 0;
  }
}

/**
 * A generator, as the library sees it.
 * @erased
 */
export class Coroutine<Yielded, Returned, Sent> extends Frame {
  send(value: Sent): boolean {
    return this.step(Signal.Next, changetype<Value | null>(value));
  }

  finish(value: Returned): boolean {
    return this.step(Signal.Return, changetype<Value | null>(value));
  }

  interrupt(error: Value | null): boolean {
    this.site = siteOf(error);
    return this.step(Signal.Throw, error);
  }

  get yielded(): Yielded {
    return changetype<Yielded>(this.value);
  }

  get returned(): Returned {
    return changetype<Returned>(this.value);
  }
}

/** For a loop that is left early. */
export function close(frame: Frame): void {
  frame.step(Signal.Return, changetype<Value>(UNDEFINED));
}

/** One step of `yield*`: hands on what the outer generator was given, and takes what the inner one gives. */
export function delegate(outer: Frame, inner: Frame): boolean {
  inner.site = outer.site;
  const isPaused = inner.step(outer.signal, outer.value);
  outer.value = inner.value;
  return isPaused;
}
