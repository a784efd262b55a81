// Where the code allows for an element or a key that is not there, other than in the expression that reads it.
import ts from "../../../system/typescript.cts";
import type { Checked } from "../checking/checked.ts";
import { parentOf, withoutWrapping } from "./names.ts";
import { scopesOf } from "./scopes.ts";

const { SyntaxKind, TypeFlags } = ts;

function flagsOf(type: ts.Type): ts.TypeFlags[] {
  return (type.isUnion() ? type.types : [type]).map(({ flags }) => flags);
}

export function namesUndefined(type: ts.Type): boolean {
  return flagsOf(type).some((flags) => flags & TypeFlags.Undefined);
}

function isScalarType(type: ts.Type): boolean {
  return flagsOf(type).every((flags) => flags & (TypeFlags.NumberLike | TypeFlags.BooleanLike));
}

function isRecordType({ checker }: Checked, type: ts.Type): boolean {
  return checker.getIndexInfosOfType(type).length > 0 && !type.getProperty("length");
}

/** Whether the game passes, returns or stores an expression as a type of its own that has undefined. */
export function goesWhereUndefinedCan(checked: Checked, node: ts.Expression): boolean {
  const { parent, child } = parentOf(node);
  const isPassed = ts.isCallOrNewExpression(parent) && parent.expression !== child;
  const isAssigned =
    ts.isBinaryExpression(parent) && parent.right === child && parent.operatorToken.kind === SyntaxKind.EqualsToken;
  const isKept =
    ts.isReturnStatement(parent) ||
    ts.isArrowFunction(parent) ||
    ts.isObjectLiteralElement(parent) ||
    ts.isVariableDeclaration(parent);
  if (!(isPassed || isAssigned || isKept) || !checked.isGame(node)) return false;
  // What the SDK and the library take is no sign that the game expects a gap.
  const callee = isPassed ? checked.checker.getResolvedSignature(parent)?.declaration : undefined;
  if (isPassed && !(callee && checked.isGame(callee))) return false;
  const expected = checked.checker.getContextualType(node);
  if (!expected) return false;
  // A generic callback's result is unknown only because it has yet to be inferred.
  return namesUndefined(expected) || (isPassed && !!(expected.flags & TypeFlags.Unknown));
}

/** Whether the code round an expression asks if it has a value. */
export function isAskedAfter(node: ts.Node, isScalar: () => boolean): boolean {
  const { parent, child } = parentOf(node);
  if (ts.isOptionalChain(parent) && (parent as ts.PropertyAccessChain).questionDotToken)
    return parent.expression === child;
  if (ts.isSwitchStatement(parent))
    return parent.caseBlock.clauses.some((each) => ts.isCaseClause(each) && each.expression.getText() === "undefined");
  if (ts.isTypeOfExpression(parent)) return !isScalar() || parent.parent.getText().includes("undefined");
  const operator = ts.isBinaryExpression(parent) ? ts.tokenToString(parent.operatorToken.kind)! : "";
  if (/^[=!]==?$/.test(operator)) return /\b(undefined|null)\b/.test(parent.getText());
  if (operator === "??" || operator === "??=") return (parent as ts.BinaryExpression).left === child;
  const isTested =
    /^(&&|\|\|)$/.test(operator) ||
    ts.isIfStatement(parent) ||
    ts.isWhileStatement(parent) ||
    ts.isDoStatement(parent) ||
    ((ts.isConditionalExpression(parent) || ts.isForStatement(parent)) && parent.condition === child) ||
    (ts.isPrefixUnaryExpression(parent) && parent.operator === SyntaxKind.ExclamationToken);
  // A number that is tested is most often tested for zero, and is quicker kept as a number.
  return isTested && !isScalar();
}

export function isVariableAskedAfter(checked: Checked, declaration: ts.Node): boolean {
  const { name, initializer } = declaration as ts.VariableDeclaration;
  const mayBeElement =
    ts.isArrayBindingPattern(declaration.parent) || (!!initializer && ts.isElementAccessExpression(initializer));
  // A record's keys come and go, and a search among them costs more than a box does.
  const isOfRecord = (): boolean =>
    !!initializer &&
    (ts.isElementAccessExpression(initializer) || ts.isPropertyAccessExpression(initializer)) &&
    isRecordType(checked, checked.typeAt(initializer.expression));
  const isScalar = (): boolean => isScalarType(checked.typeAt(name)) && !isOfRecord();
  const asks = (use: ts.Node): boolean =>
    isAskedAfter(use, isScalar) || (mayBeElement && goesWhereUndefinedCan(checked, use as ts.Expression));
  return scopesOf(checked, declaration).factsOf(declaration).references.some(asks);
}

/** Whether the game asks if a call has given anything, at once or through a variable. */
export function isResultAskedAfter(checked: Checked, call: ts.Node): boolean {
  if (!ts.isCallExpression(call) || !checked.isGame(call)) return false;
  const { parent } = parentOf(call);
  const isKept = ts.isVariableDeclaration(parent) && ts.isIdentifier(parent.name);
  return isKept ? isVariableAskedAfter(checked, parent) : isAskedAfter(call, () => isScalarType(checked.typeAt(call)));
}

/** Whether an expression is a cast that only serves to ask after a member, as in `if ((actor as Boss).phase)`. */
export function isProbingCast(node: ts.Node | undefined): boolean {
  if (!node || !ts.isExpression(node) || !ts.isAssertionExpression(withoutWrapping(node))) return false;
  const { parent } = parentOf(node);
  return ts.isPropertyAccessExpression(parent) && isAskedAfter(parent, () => false);
}
