// Identifiers, `this` and `super`.
import ts from "../../../system/typescript.cts";
import type { Body } from "../body.ts";
import { ADVICE } from "../checking/advice.ts";
import { isUniform, narrowedByTests } from "../operations/narrow.ts";
import { requireReady } from "../operations/readiness.ts";
import { classValue, valueOfSymbol } from "../operations/statics.ts";
import { readVariable, thisVariable } from "../operations/variables.ts";
import { containerOf, ownerOfThis, scopesOf } from "../source/scopes.ts";
import { isOnly } from "../types/atoms.ts";
import type { Value } from "../value.ts";

/** The checker's narrowing holds for certain only if no other function can assign the variable in between. */
function isSafelyNarrowed(body: Body, node: ts.Identifier, symbol: ts.Symbol): boolean {
  const { checked } = body;
  const declaration = symbol.valueDeclaration;
  if (!declaration || checked.isNative(declaration)) return false;
  const { assignments } = scopesOf(checked, declaration).factsOf(declaration);
  const home = containerOf(declaration);
  return (
    assignments.every((each) => containerOf(each) === home) &&
    checked.typeAt(node) !== checked.checker.getTypeOfSymbol(symbol)
  );
}

export function identifier(body: Body, node: ts.Identifier): Value {
  const symbol = body.checked.symbolAt(node);
  if (!symbol) return body.refuse(ADVICE.unsupported);
  requireReady(body, node);
  const value = valueOfSymbol(body, symbol);
  if (isUniform(value.type) || isOnly(value.type, "instance") || !isSafelyNarrowed(body, node, symbol)) return value;
  return narrowedByTests(body, { ...value, node });
}

export function thisValue(body: Body, node: ts.Node): Value {
  const owner = ownerOfThis(node);
  if (!ts.isFunctionLike(owner) && ts.isClassElement(owner))
    return classValue(body, owner.parent as ts.ClassLikeDeclaration);
  return readVariable(body, thisVariable(body.procedure, owner) ?? body.refuse(ADVICE.unsupported));
}
