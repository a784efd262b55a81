// `break`, `continue`, `return`, `throw` and `try`.
import ts from "../../../system/typescript.cts";
import type { Body } from "../body.ts";
import { ADVICE } from "../checking/advice.ts";
import { equals } from "../operations/compare.ts";
import { catchesAnything, leave, throwValue, tryCatch, tryFinally } from "../operations/control.ts";
import { load } from "../operations/convert.ts";
import { isConstructor } from "../operations/copies.ts";
import { awaitValue, resultWant, returnValue } from "../operations/coroutines.ts";
import { returnsNothing } from "../operations/invoke.ts";
import { noteHandler } from "../operations/library-errors.ts";
import { cast, represent } from "../operations/recode.ts";
import { present, restrict } from "../operations/tests.ts";
import { concatenate, stringConstant, textOf } from "../operations/text.ts";
import { withoutWrapping } from "../source/names.ts";
import { UNDEFINED, every, where } from "../types/atoms.ts";
import { UNDEFINED_VALUE, type Value } from "../value.ts";
import { declaredTargets, enterScope } from "./declarations.ts";
import { assignPattern } from "./patterns.ts";

export function breakOrContinue(body: Body, node: ts.BreakOrContinueStatement): void {
  const isBreak = ts.isBreakStatement(node);
  const target = body.controls.findLast(({ labels, breakTo, continueTo }) => {
    if (node.label) return labels?.includes(node.label.text);
    return isBreak ? breakTo !== undefined && !labels?.includes("") : continueTo !== undefined;
  })!;
  leave(body, target, () => body.jump((isBreak ? target.breakTo : target.continueTo)!));
}

/** Translates what a function gives. */
export function returned(body: Body, node: ts.Expression): Value {
  const { isResultUsed } = body.procedure;
  if (isResultUsed && body.read(isResultUsed).size === 0) {
    body.discard(body.expression(node, { isUnused: true }));
    return UNDEFINED_VALUE;
  }
  const want = resultWant(body);
  const { isAskedAfter, result, signature, coroutine } = body.procedure;
  const mayBeMissing = !result.form || ts.isElementAccessExpression(withoutWrapping(node));
  if (coroutine || want.allowsMissing || !mayBeMissing || body.read(isAskedAfter).size === 0)
    return body.expression(node, want);
  const given = body.expression(node, { ...want, allowsMissing: true });
  if (!result.form || !given.type.has(UNDEFINED)) return given;

  // The declared type has no undefined, yet a caller looks for it.
  const value = body.hold(given);
  body.world.flows.put(UNDEFINED, result);
  const missing = represent(body, UNDEFINED_VALUE, body.layout.ofPlaces(signature.results));
  body.when(equals(body, value, UNDEFINED_VALUE).code, () =>
    leave(body, undefined, () => body.stop(returnsNothing(body.procedure) ? "return" : `return ${missing}`)),
  );
  return restrict(
    body,
    value,
    where(value.type, (atom) => atom !== UNDEFINED),
    false,
  );
}

/** A constructor may give another object of its class, as a singleton's does. */
function returnInstead(body: Body, given: Value): void {
  const { owner, result } = body.procedure;
  const value = body.hold(present(body, given));
  if (!every(value.type, (atom) => body.world.classes.derives(atom, owner!.declaration)))
    body.refuse(ADVICE.constructorResult);
  body.world.flows.write(value.type, result);
  leave(body, undefined, () => body.stop(`return ${cast(value.code, owner!.name)}`));
}

export function returnStatement(body: Body, { expression }: ts.ReturnStatement): void {
  if (
    expression &&
    isConstructor(body.procedure.node) &&
    withoutWrapping(expression).kind !== ts.SyntaxKind.ThisKeyword
  )
    return returnInstead(body, body.expression(expression));
  const value = expression ? returned(body, expression) : UNDEFINED_VALUE;
  const { coroutine } = body.procedure;
  returnValue(body, expression && coroutine?.isAsync && coroutine.yielded ? awaitValue(body, value) : value);
}

export function throwStatement(body: Body, { expression }: ts.ThrowStatement): void {
  const node = withoutWrapping(expression);
  const made =
    ts.isNewExpression(node) && (node.arguments?.length ?? 0) <= 1 ? body.checked.classAt(node.expression) : undefined;
  if (!made || !body.checked.isAmbientGlobal(made) || catchesAnything(body))
    return throwValue(body, body.expression(expression));
  // Nothing can catch it, so no error need be made.
  const [message] = (node as ts.NewExpression).arguments ?? [];
  const text = message && textOf(body, body.expression(message));
  const name = body.checked.nameOfClass(made);
  if (name === "Error") return body.stop(`throw new Error(${text?.code ?? ""})`);
  const parts = text ? [stringConstant(body, `${name}: `), text] : [stringConstant(body, name)];
  body.emit(`$$failAt(${concatenate(body, parts).code}, $$currentSite())`);
  body.stop("unreachable()");
}

export function tryStatement(body: Body, { tryBlock, catchClause, finallyBlock }: ts.TryStatement): void {
  const { flows, catches, thrown } = body.world;
  flows.raise(catches);
  if (catchClause) noteHandler(body);
  const handle = (): void => {
    const { variableDeclaration, block } = catchClause!;
    enterScope(body, catchClause!);
    if (variableDeclaration)
      assignPattern(body, variableDeclaration.name, load(body, "$$caught()", [thrown]), declaredTargets(body));
    body.statement(block);
  };
  const attempt = (): void => void body.statement(tryBlock);
  const guarded = catchClause ? (): void => tryCatch(body, attempt, () => body.within(catchClause, handle)) : attempt;
  if (finallyBlock) tryFinally(body, guarded, () => body.statement(finallyBlock));
  else guarded();
}
