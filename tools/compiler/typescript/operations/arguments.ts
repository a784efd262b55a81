import ts from "../../../system/typescript.cts";
import type { Body, Call } from "../body.ts";
import { atomsOf } from "../types/atoms.ts";
import { type Form, ifKnown, summaryOf } from "../types/forms.ts";
import type { Value, Want } from "../value.ts";
import { readIndex } from "./arrays.ts";
import { constantValue } from "./numbers.ts";

/** What a place of this form expects. A missing element may go there only if it can hold undefined. */
export function wantFor(form: Form | undefined): Want {
  const { kinds, isOpen } = summaryOf(form);
  return { form: ifKnown(form), allowsMissing: kinds.has("undefined") ? true : isOpen ? undefined : false };
}

export function isValue(argument: ts.Expression | Value): argument is Value {
  return "code" in argument;
}

/** The length of a value that can only be a tuple. */
function tupleLength({ type }: Value): number | undefined {
  const lengths = new Set(atomsOf(type, "native").map(({ positions }) => positions?.length));
  return lengths.size === 1 && atomsOf(type, "native").length === type.size ? [...lengths][0] : undefined;
}

/** Adds one element or argument to those before it. A tuple that is spread adds each of its own. */
export function addItem(body: Body, items: Value[], item: ts.Expression | Value, want: Want): void {
  if (isValue(item)) return void items.push(item);
  if (!ts.isSpreadElement(item)) return void body.inOrder(items, () => body.expression(item, want));
  const spread = body.inOrder(items, () => body.hold(body.expression(item.expression, { allowsMissing: false })));
  const length = tupleLength(spread);
  items.pop();
  if (length === undefined) items.push({ ...spread, isSpread: true });
  for (let index = 0; index < (length ?? 0); index++)
    body.inOrder(items, () => readIndex(body, spread, constantValue(index)));
}

/** Translates a call's arguments in order, after `leading`, which are the callee and the like. Gives them all. */
export function takeArguments(
  body: Body,
  call: Call,
  leading: readonly Value[],
  wantAt: (index: number) => Want,
): Value[] {
  const values = [...leading];
  for (const argument of call.args) addItem(body, values, argument, wantAt(values.length - leading.length));
  return values;
}

/** The first `count` of some values, once all have been worked out. */
export function onlyFirst(body: Body, values: readonly Value[], count: number): Value[] {
  const hasEffects = values.slice(count).some(({ isStable }) => !isStable);
  return (hasEffects ? values.map((value) => body.hold(value)) : values).slice(0, count);
}
