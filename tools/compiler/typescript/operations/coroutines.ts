// Returning, and pausing at a `yield` or an `await`. A coroutine's state is in `$frame`.
import type { Body } from "../body.ts";
import { ADVICE } from "../checking/advice.ts";
import type { Yielded } from "../output/statements.ts";
import { type Native, UNDEFINED, atomsOf, isOnly } from "../types/atoms.ts";
import { type Form, isVoid, summaryOf } from "../types/forms.ts";
import { VALUE, referenceRep } from "../types/layout.ts";
import { Place } from "../types/place.ts";
import { UNDEFINED_VALUE, type Value, type Want } from "../value.ts";
import { wantFor } from "./arguments.ts";
import { isIntercepted, leave, unwind } from "./control.ts";
import { conform, load, store } from "./convert.ts";
import { isConstructor } from "./copies.ts";
import { isFresh } from "./freshness.ts";
import { returnsNothing } from "./invoke.ts";
import { cast, recode, represent } from "./recode.ts";
import { advanceCode, spliceIntoGenerator } from "./resumers.ts";
import { markAs, mayBe } from "./steering.ts";

// As in assembly/language/runtime/coroutines.ts.
const THROW = 1;
const RETURN = 2;

export function resultForm({ procedure }: Body): Form | undefined {
  return (procedure.coroutine?.returned ?? procedure.result).form;
}

export function resultWant(body: Body): Want {
  const form = resultForm(body);
  return isVoid(form) && !body.procedure.coroutine ? { isUnused: true } : wantFor(form);
}

function endWith(body: Body, value: Value): void {
  const { procedure } = body;
  const { coroutine } = procedure;
  if (isConstructor(procedure.node)) return body.stop("return this");
  if (!coroutine) {
    const code = store(body, value, [procedure.result], procedure.signature.results);
    if (!returnsNothing(procedure)) return body.stop(`return ${code}`);
    body.discard(value);
  } else if (coroutine.yielded) {
    const code = store(body, value, [coroutine.returned]);
    if (!coroutine.isAsync) return body.emit({ kind: "stop", code, isResult: true });
    body.emit(`$frame.value = ${code}`, "$frame.state = 0", "$$answer($frame)");
  } else {
    body.emit(
      `${cast("$frame.promise", `$$Future<${VALUE.type}>`)}.resolve(${store(body, value, [coroutine.returned])})`,
    );
  }
  body.stop("return");
}

export function returnValue(body: Body, given: Value): void {
  const { coroutine } = body.procedure;
  const form = resultForm(body);
  let value = given;
  // A function whose result no one may use gives none, whatever its last expression does.
  if (isConstructor(body.procedure.node) || (isVoid(form) && !coroutine)) {
    body.discard(value);
    value = UNDEFINED_VALUE;
  }
  if (isIntercepted(body))
    value = body.hold(summaryOf(form).number && isOnly(value.type, "number") ? conform(body, value, form) : value);
  const held = value;
  leave(body, undefined, () => endWith(body, held));
}

function rethrowSignal(body: Body, frame: string): void {
  if (body.read(body.world.thrown).size === 0) return;
  body.when(`${frame}.signal == ${THROW}`, () => {
    body.emit(`$$rethrow(${frame}.value, ${frame}.site)`);
    unwind(body);
  });
}

function isSteered(body: Body): boolean {
  const { object, isAsync } = body.procedure.coroutine!;
  return isAsync || mayBe(body, [object], "steered");
}

/** Its frame then holds undefined from start to end. */
export function passesNoValues(body: Body): boolean {
  return !isSteered(body) && isOnly(body.read(body.procedure.coroutine!.yielded!), "undefined");
}

function pause(body: Body, afterSaving = "", yields?: Yielded): void {
  if (isIntercepted(body)) markAs(body, [body.procedure.coroutine!.object], "guarded");
  body.emit({ kind: "pause", afterSaving, yields });
}

function pauseWith(body: Body, given: Value): void {
  const { yielded, isAsync } = body.procedure.coroutine!;
  const value = conform(body, given, yielded!.form);
  const boxed = store(body, value, [yielded!]);
  if (passesNoValues(body)) {
    body.discard(value);
    return pause(body, "", { type: UNDEFINED_VALUE.type, plain: UNDEFINED_VALUE.code });
  }
  const { type } = yielded!;
  pause(body, isAsync ? "$$answer($frame)" : "", {
    type,
    plain: represent(body, value, body.layout.of(type), type),
    boxed,
  });
}

/** A generator may be resumed in order to throw or to return. */
export function obeySignal(body: Body): void {
  if (!isSteered(body)) return;
  body.when("$frame.signal != 0", () => {
    rethrowSignal(body, "$frame");
    returnValue(body, load(body, "$frame.value", [body.procedure.coroutine!.returned]));
  });
}

export function awaitValue(body: Body, value: Value, key = ""): Value {
  const outcome = body.memo(`await ${key}`, () => Object.assign(new Place(), { isAwaiting: true, isErased: true }));
  const awaited = body.local(VALUE);
  body.emit(`${awaited} = ${store(body, value, [outcome])}`);
  body.world.flows.raise(body.world.catches);
  let frame = "$frame";
  // A script that is ended here must still run its `finally`.
  const isGuarded = !!body.procedure.coroutine && !body.procedure.coroutine.yielded && isIntercepted(body);
  const wait = isGuarded ? "$$awaitGuarded" : "$$awaitValue";
  if (body.procedure.coroutine) body.emit({ kind: "pause", afterSaving: body.placed(`${wait}($frame, ${awaited})`) });
  else if (body.procedure.atom) body.refuse(ADVICE.unsupported);
  else body.emit(`${(frame = body.local(referenceRep("$$Frame")))} = $$awaitAtTopLevel(${awaited})`);
  if (isGuarded) body.when(`$frame.signal == ${RETURN}`, () => leave(body, undefined, () => body.stop("return")));
  rethrowSignal(body, frame);
  return body.hold(load(body, `${frame}.value`, [outcome]));
}

export function yieldValue(body: Body, given: Value, want: Want = {}): Value {
  const { yielded, isAsync } = body.procedure.coroutine!;
  const value = isAsync
    ? awaitValue(body, conform(body, given, isOnly(given.type, "number") ? yielded!.form : undefined), "yield")
    : given;
  return yieldSettled(body, value, want);
}

/** Yields what an async generator need not wait for, as it has come from another. */
export function yieldSettled(body: Body, value: Value, want: Want): Value {
  const { sent } = body.procedure.coroutine!;
  pauseWith(body, value);
  obeySignal(body);
  return want.isUnused || !isSteered(body) ? UNDEFINED_VALUE : body.hold(load(body, "$frame.value", [sent!]));
}

/** Gives the code of the result. */
function delegateSteered(body: Body, inner: string): string {
  const { sent, returned } = body.procedure.coroutine!;
  body.emit("$frame.signal = 0", `$frame.value = ${store(body, UNDEFINED_VALUE, [sent!])}`);
  body.labelled("loop", (top) => {
    // One that has ended cannot take what is thrown at it.
    if (body.read(body.world.thrown).size > 0) body.when(`${inner}.state == 0`, () => rethrowSignal(body, "$frame"));
    body.when(`$$delegate($frame, ${inner})`, () => {
      pause(body);
      body.jump(top);
    });
  });
  body.when(`$frame.signal == ${RETURN}`, () => returnValue(body, load(body, "$frame.value", [returned])));
  return `${inner}.value`;
}

/** Gives the code of the result. */
function delegatePlainly(body: Body, generator: Value): string {
  const result = spliceIntoGenerator(body, generator, !passesNoValues(body));
  if (result) return result;
  const inner = body.hold(generator);
  body.labelled("loop", (top) =>
    body.when(advanceCode(body, inner), () => {
      const { type } = body.procedure.coroutine!.yielded!;
      const boxed = `${inner.code}.value`;
      const plain = recode(body, boxed, VALUE, body.layout.of(type), type);
      pause(body, "", { type, plain, boxed: passesNoValues(body) ? undefined : boxed });
      body.jump(top);
    }),
  );
  return `${inner.code}.value`;
}

/** `yield*` of generators, which get whatever this one is sent. */
export function delegateTo(body: Body, generator: Value, want: Want): Value {
  const { flows } = body.world;
  const { yielded, sent, object } = body.procedure.coroutine!;
  const inners = atomsOf(generator.type, "native") as Native[];
  for (const { args } of inners) {
    flows.write(body.read(args[0]), yielded!);
    flows.write(body.read(sent!), args[2]);
  }
  // One that was not made for the purpose may be looked at afterwards, and must have been closed with this one.
  if (mayBe(body, inners, "guarded") || !isFresh(body, generator)) markAs(body, [object], "guarded");
  if (isSteered(body)) markAs(body, inners, "steered");
  const result = isSteered(body) ? delegateSteered(body, body.hold(generator).code) : delegatePlainly(body, generator);
  const results = inners.map(({ args }) => args[1]);
  if (want.isUnused || results.every((place) => body.read(place).size === 1 && place.type.has(UNDEFINED)))
    return UNDEFINED_VALUE;
  return body.hold(load(body, result, results));
}
