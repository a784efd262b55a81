// Loops, jumps, and what must happen on the way out of a statement.
import type { Body, Control } from "../body.ts";
import { completes } from "../output/statements.ts";
import { I32, VALUE, numberRep } from "../types/layout.ts";
import type { Value } from "../value.ts";
import { refine } from "./choose.ts";
import { store } from "./convert.ts";

export interface Loop {
  labels?: string[];
  /** Whether there is another turn. */
  test?: () => Value;
  turn: () => void;
  /** Where `continue` leads. It is given a way to end the loop. */
  step?: (end: () => void) => void;
}

export function withControl(body: Body, control: Control, run: () => void): void {
  body.controls.push(control);
  try {
    run();
  } finally {
    body.controls.pop();
  }
}

export function runLoop(body: Body, { labels, test, turn, step }: Loop): void {
  const outer = body.loop;
  body.loop = body.at;
  body.labelled("block", (breakTo) =>
    body.labelled("loop", (top) => {
      const rest = (): void => {
        body.labelled("block", (continueTo) => withControl(body, { labels, breakTo, continueTo }, turn));
        step?.(() => body.jump(breakTo));
        body.jump(top);
      };
      const condition = test?.();
      if (!condition || condition.constant === true) rest();
      else if (condition.constant !== false) {
        body.when(condition.code, () => {
          refine(body, condition.shows?.ifTrue);
          rest();
        });
      }
    }),
  );
  body.loop = outer;
}

/** Leaves every statement within `target`, or with none the function, and then runs `arrive`. */
export function leave(body: Body, target: Control | undefined, arrive: () => void): void {
  const passed = body.controls.slice(target ? body.controls.indexOf(target) + 1 : 0);
  const interceptor = passed.findLast(({ intercept }) => intercept);
  if (interceptor) interceptor.intercept!(() => leave(body, target, arrive));
  else arrive();
}

export function isIntercepted(body: Body): boolean {
  return body.controls.some(({ intercept }) => intercept);
}

export function catchesAnything(body: Body): boolean {
  return body.read(body.world.catches).size > 0;
}

/** Goes on with what has just been raised: to a handler if one is open, and otherwise to the crash screen. */
export function unwind(body: Body): void {
  body.emit("$$unwind()", "$$failUncaught()");
  body.stop("unreachable()");
}

export function throwValue(body: Body, value: Value): void {
  body.emit(`$$raise(${store(body, value, [body.world.thrown])})`);
  unwind(body);
}

/** `handle` runs if `run` throws. What was thrown is then in `$$caught()`. */
export function tryCatch(body: Body, run: () => void, handle: () => void): void {
  body.labelled("block", (done) => {
    body.labelled("try", () => {
      run();
      if (completes(body.statements)) body.jump(done);
    });
    if (body.read(body.world.thrown).size > 0) handle();
    else body.stop("unreachable()");
  });
}

/** `finalize` runs however `run` is left. */
export function tryFinally(body: Body, run: () => void, finalize: () => void): void {
  const how = body.local(I32);
  const [error, site] = [body.local(VALUE), body.local(numberRep("u32"))];
  const exits: (() => void)[] = [];
  const mayThrow = catchesAnything(body) && body.read(body.world.thrown).size > 0;
  let endsNormally = false;
  body.emit(`${how} = 0`);
  body.labelled("block", (done) => {
    const intercept = (goOn: () => void): void => {
      body.emit(`${how} = ${exits.push(goOn)}`);
      body.jump(done);
    };
    const guarded = (): void => {
      withControl(body, { intercept }, () => body.attempt(run));
      endsNormally = completes(body.statements);
    };
    if (!mayThrow) return guarded();
    tryCatch(body, guarded, () => body.emit(`${how} = -1`, `${error} = $$caught()`, `${site} = $$siteOfCaught()`));
  });
  finalize();
  if (!completes(body.statements)) return;
  if (mayThrow) {
    body.when(`${how} < 0`, () => {
      body.emit(`$$rethrow(${error}, ${site})`);
      unwind(body);
    });
  }
  exits.forEach((goOn, index) => body.when(`${how} == ${index + 1}`, goOn));
  if (!endsNormally) body.stop("unreachable()");
}
