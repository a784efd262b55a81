// `yield` and `await`.
import type ts from "typescript";
import type { Body } from "../body.ts";
import { wantFor } from "../operations/arguments.ts";
import { awaitValue, delegateTo, yieldSettled, yieldValue } from "../operations/coroutines.ts";
import { type Item, delegateFor, itemValue, iterate, iterateAsync } from "../operations/iteration.ts";
import { UNDEFINED_VALUE, type Value, type Want } from "../value.ts";

export function awaitExpression(body: Body, node: ts.AwaitExpression): Value {
  return awaitValue(body, body.expression(node.expression));
}

export function yieldExpression(body: Body, { expression, asteriskToken }: ts.YieldExpression, want: Want): Value {
  const { yielded, isAsync } = body.procedure.coroutine!;
  if (!asteriskToken)
    return yieldValue(body, expression ? body.expression(expression, wantFor(yielded!.form)) : UNDEFINED_VALUE, want);
  const source = body.expression(expression!, { allowsMissing: false });
  const delegate = !isAsync && delegateFor(body, source);
  if (delegate) return delegateTo(body, delegate, want);
  (isAsync ? iterateAsync : iterate)(body, source, {
    each: (item: Item) => yieldSettled(body, itemValue(body, item), { isUnused: true }),
  });
  return UNDEFINED_VALUE;
}
