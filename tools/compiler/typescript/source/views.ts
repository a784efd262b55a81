// A Map's `keys()` and `values()`, and a Set's `values()`, give an iterator in JavaScript and an array in AssemblyScript.
import ts from "../../../system/typescript.cts";
import type { Checked } from "../checking/checked.ts";
import { isShown, parametersOf, parentOf } from "./names.ts";
import { scopesOf } from "./scopes.ts";

/** Only an array can stand here. So can one for what is not the game's, and so knows no iterators. */
function needsArray(checked: Checked, node: ts.Node): boolean {
  const { parent, child } = parentOf(node);
  if (isShown(node)) return true;
  if (ts.isPropertyAccessExpression(parent)) return parent.name.text !== "next";
  if (ts.isElementAccessExpression(parent)) return !parent.argumentExpression.getText().startsWith("Symbol.");
  if (ts.isCallExpression(parent) || ts.isNewExpression(parent)) {
    const callee = checked.checker.getResolvedSignature(parent)?.declaration;
    if (callee && checked.roleOf(callee) === "native") return true;
    const declared = parametersOf(callee)[parent.arguments!.indexOf(child as ts.Expression)]?.type;
    // AssemblyScript's generic code may take it for an array without saying so.
    if (declared && checked.typeAt(declared).isTypeParameter() && !checked.typeAt(declared).getConstraint())
      return true;
  }
  const expected = checked.checker.getContextualType(child as ts.Expression);
  if (expected) return checked.checker.isArrayType(expected.getNonNullableType());
  if (!ts.isVariableDeclaration(parent)) return checked.usesIteratorsAsArrays && !ts.isForOfStatement(parent);
  const { references } = scopesOf(checked, parent).factsOf(parent);
  return references.some((use) => use.pos > parent.pos && needsArray(checked, use));
}

/** All its items are taken at once, so no one can tell which it is. */
function isDrained(node: ts.Node): boolean {
  const { parent } = parentOf(node);
  if (ts.isSpreadElement(parent)) return true;
  const takesAll = ts.isCallExpression(parent) || ts.isNewExpression(parent);
  return takesAll && parent.arguments?.length === 1 && /^(Array\.from|Set|Map)$/.test(parent.expression.getText());
}

export function isTakenAsArray(checked: Checked, call: ts.Node): boolean {
  return ts.isCallExpression(call) && (isDrained(call) || needsArray(checked, call));
}
