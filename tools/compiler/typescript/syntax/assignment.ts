// `=`, `+=` and their like, `++` and `--`.
import ts from "../../../system/typescript.cts";
import type { Body } from "../body.ts";
import { ADVICE } from "../checking/advice.ts";
import { wantFor } from "../operations/arguments.ts";
import { conform, numeric } from "../operations/convert.ts";
import { functionAtom } from "../operations/copies.ts";
import { invoke } from "../operations/invoke.ts";
import { itemValue } from "../operations/iteration.ts";
import { elementReference } from "../operations/keys.ts";
import { memberReference } from "../operations/members.ts";
import { constantValue } from "../operations/numbers.ts";
import { requireReady } from "../operations/readiness.ts";
import { referenceTo } from "../operations/statics.ts";
import { withoutWrapping } from "../source/names.ts";
import { isOnly } from "../types/atoms.ts";
import { type Reference, UNDEFINED_VALUE, type Value, type Want } from "../value.ts";
import { keyOf, superOwner } from "./access.ts";
import { type LogicalOperator, shortCircuit } from "./logic.ts";
import { thisValue } from "./names.ts";
import { operate, overloaded } from "./operators.ts";
import { type Targets, assignPattern, isPattern, sourceFor } from "./patterns.ts";

function superReference(body: Body, node: ts.Expression, name: string): Reference {
  const found = body.world.classes.member(superOwner(body)?.base, name);
  if (found?.kind !== "accessor" || !found.set) return body.refuse(ADVICE.unsupported);
  const setter = functionAtom(body.world, found.set, { owner: found.owner }).copies.get(undefined)!;
  const set = (value: Value): void => body.discard(invoke(body, setter, [value], { self: thisValue(body, node) }));
  return { form: setter.inputs[0].form, get: () => body.expression(node.parent as ts.Expression), set };
}

export function referenceFor(body: Body, wrapped: ts.Expression): Reference {
  const node = withoutWrapping(wrapped);
  if (ts.isAssertionExpression(node)) return referenceFor(body, node.expression);
  if (ts.isIdentifier(node)) {
    const reference = referenceTo(body, [body.checked.symbolAt(node)!.valueDeclaration!]);
    const set = (value: Value): void => {
      requireReady(body, node);
      reference.set(value);
    };
    return { form: reference.form, get: () => body.expression(node), set };
  }
  if (!ts.isPropertyAccessExpression(node) && !ts.isElementAccessExpression(node))
    return body.refuse(ADVICE.unsupported);
  const name = keyOf(body, node);
  if (node.expression.kind === ts.SyntaxKind.SuperKeyword) return superReference(body, node.expression, name ?? "");
  const object = body.expression(node.expression, { allowsMissing: false });
  return body.within(node, () => {
    if (name !== undefined) return memberReference(body, object, name);
    const held = { ...body.hold(object), form: object.form };
    return elementReference(
      body,
      held,
      body.expression((node as ts.ElementAccessExpression).argumentExpression, { allowsMissing: false }),
    );
  });
}

/** Assigns, and gives the value if that is wanted. */
function assign(body: Body, reference: Reference, given: Value, want: Want): Value {
  if (want.isUnused) {
    reference.set(given);
    return UNDEFINED_VALUE;
  }
  const value = body.hold(isOnly(given.type, "number") ? conform(body, given, reference.form) : given);
  reference.set(value);
  return value;
}

export function assignedTargets(body: Body): Targets {
  const formOf = (target: ts.Node): Want => (ts.isIdentifier(target) ? wantFor(referenceFor(body, target).form) : {});
  return {
    want: formOf,
    put: (target, value) => {
      const held = body.hold(value);
      referenceFor(body, target as ts.Expression).set(held);
    },
  };
}

export function assignment(body: Body, node: ts.BinaryExpression, want: Want): Value {
  const operator = ts.tokenToString(node.operatorToken.kind)!.slice(0, -1);
  if (isPattern(node.left)) {
    const source = sourceFor(body, node.left, node.right, {});
    const value = Array.isArray(source) && want.isUnused ? source : body.hold(itemValue(body, source));
    assignPattern(body, node.left, value, assignedTargets(body));
    return Array.isArray(value) ? UNDEFINED_VALUE : value;
  }
  const reference = referenceFor(body, node.left);
  const right = (): Value => body.expression(node.right, wantFor(reference.form));
  if (operator === "") return assign(body, reference, right(), want);
  if (/^(&&|\|\||\?\?)$/.test(operator)) {
    if (operator === "??") reference.allowHoles?.();
    return shortCircuit(
      body,
      operator as LogicalOperator,
      reference.get({ allowsMissing: true }),
      () => assign(body, reference, right(), want),
      { isUnused: want.isUnused },
    );
  }
  const operands: Value[] = [{ ...reference.get({ allowsMissing: false }), node: node.left }];
  body.inOrder(operands, () =>
    body.expression(node.right, isOnly(operands[0].type, "string") ? {} : { allowsMissing: false }),
  );
  return assign(body, reference, operate(body, operator, operands[0], operands[1]), want);
}

export function step(body: Body, node: ts.PrefixUnaryExpression | ts.PostfixUnaryExpression, want: Want): Value {
  const operator = ts.tokenToString(node.operator)!;
  const isPostfix = ts.isPostfixUnaryExpression(node);
  const reference = referenceFor(body, node.operand);
  const current = { ...reference.get({ allowsMissing: false }), node: node.operand };
  const before = isPostfix && !want.isUnused ? body.hold({ ...current, isStable: false }) : current;
  const own = overloaded(body, `${isPostfix ? "postfix" : "prefix"} ${operator}`, [before]);
  const after = own ?? operate(body, operator[0], numeric(body, before), constantValue(1));
  const value = assign(body, reference, after, isPostfix ? { isUnused: true } : want);
  return isPostfix && !want.isUnused ? (own ? before : numeric(body, before)) : value;
}
