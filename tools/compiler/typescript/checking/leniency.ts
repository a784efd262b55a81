// The checker's errors are the game's errors, except where AssemblyScript is valid and TypeScript is not.
import ts from "../../../system/typescript.cts";
import { overloadedOperator, withoutWrapping } from "../source/names.ts";
import type { Checked } from "./checked.ts";

const { TypeFlags } = ts;

type Rule = (node: ts.Node, checked: Checked) => boolean;

function partsOf(type: ts.Type): readonly ts.Type[] {
  return type.isUnion() ? type.types : [type];
}

function has(type: ts.Type | undefined, flags: ts.TypeFlags): boolean {
  return !!type && partsOf(type).every((part) => part.flags & flags);
}

/** AssemblyScript has one family of numbers, enums and booleans. */
function isScalar(type: ts.Type | undefined): boolean {
  const constraint = type?.isTypeParameter() ? type.getConstraint() : undefined;
  return has(constraint ?? type, TypeFlags.NumberLike | TypeFlags.BooleanLike);
}

/** asc checks a generic function for the types that it is given, so it needs no constraint. */
function isUnconstrained(type: ts.Type | undefined): boolean {
  const parts = type?.isIntersection() ? type.types : type ? partsOf(type) : [];
  return parts.some((part) => part.isTypeParameter() && !part.getConstraint());
}

function overloadsOperators(type: ts.Type, checked: Checked): boolean {
  const symbol = type.getNonNullableType().getSymbol();
  const members = [
    ...type.getNonNullableType().getProperties(),
    ...(symbol ? checked.checker.getTypeOfSymbol(symbol).getProperties() : []),
  ];
  return members.some(({ declarations = [] }) => declarations.some(overloadedOperator));
}

/** The checker takes a variable to be still what it was last given, though a call may have changed it. */
function isNarrowed(node: ts.Expression, checked: Checked): boolean {
  const symbol = checked.symbolAt(withoutWrapping(node));
  return !!symbol && checked.checker.getTypeOfSymbol(symbol) !== checked.typeAt(node);
}

function operandsAround(node: ts.Node): ts.Expression[] {
  const own = ts.isBinaryExpression(node) ? [node.left, node.right] : [];
  const { parent } = node;
  return [...own, ...(ts.isBinaryExpression(parent) ? [parent.left, parent.right] : [node as ts.Expression])];
}

/** The value that an error about assigning is about. The checker puts the error at the name that it goes to. */
function assignedAt(node: ts.Node): ts.Expression | undefined {
  const { parent } = node;
  if (ts.isReturnStatement(node)) return node.expression;
  if (ts.isBinaryExpression(parent) && parent.left === node && parent.operatorToken.getText().endsWith("="))
    return parent.right;
  const { name, initializer } = parent as Partial<ts.VariableDeclaration>;
  return name === node && initializer ? initializer : ts.isExpression(node) ? node : undefined;
}

const isAssignable: Rule = (node, checked) => {
  const value = assignedAt(node);
  if (!value) return false;
  const { parent } = node;
  const source = checked.typeAt(value);
  const isCompound =
    ts.isBinaryExpression(parent) && parent.left === node && parent.operatorToken.kind !== ts.SyntaxKind.EqualsToken;
  const target = isCompound ? checked.typeAt(node) : checked.checker.getContextualType(value);
  if (isCompound && overloadsOperators(target!, checked)) return true;
  const isLiteralType = has(target, TypeFlags.Literal) && !has(target, TypeFlags.EnumLike | TypeFlags.BooleanLike);
  const keepsItsKind =
    has(source, TypeFlags.BooleanLike) ||
    !has(target, TypeFlags.BooleanLike) ||
    ts.isNumericLiteral(value) ||
    ts.isBinaryExpression(value);
  if (isScalar(source) && isScalar(target?.getNonNullableType()) && !isLiteralType && keepsItsKind) return true;
  if (isUnconstrained(source) || (isUnconstrained(target) && (isScalar(source) || ts.isBinaryExpression(value))))
    return true;
  // The checker takes the result of any arithmetic for a number, whatever the operator's method gives.
  if (ts.isBinaryExpression(withoutWrapping(value)) || ts.isPrefixUnaryExpression(value))
    return !!target && overloadsOperators(target, checked);
  return false;
};

/** A literal that stands for a class leaves out the fields that are to keep their first values. */
const leavesOutFields: Rule = (node, checked) => {
  const value = assignedAt(node);
  return (
    !!value &&
    ts.isObjectLiteralExpression(value) &&
    !!checked.checker.getContextualType(value)?.getNonNullableType().isClass()
  );
};

const hasOperator: Rule = (node, checked) => {
  const types = operandsAround(node).map((operand) => checked.typeAt(operand));
  return types.every(isScalar) || types.some((type) => isUnconstrained(type) || overloadsOperators(type, checked));
};

const canCompare: Rule = (node, checked) => {
  const subject = ts.isCaseClause(node.parent) ? [node.parent.parent.parent.expression] : [];
  const operands = [...subject, ...(ts.isBinaryExpression(node) ? [node.left, node.right] : [node as ts.Expression])];
  const isVariable = (operand: ts.Expression): boolean =>
    isNarrowed(operand, checked) && !has(checked.typeAt(operand), TypeFlags.StringLike);
  return (
    hasOperator(node, checked) ||
    operands.every((operand) => isScalar(checked.typeAt(operand))) ||
    operands.some(isVariable)
  );
};

const hasMember: Rule = (node, checked) => {
  const access = ts.isElementAccessExpression(node) ? node : node.parent;
  const owner =
    ts.isPropertyAccessExpression(access) || ts.isElementAccessExpression(access)
      ? access.expression
      : (node as ts.Expression);
  const type = checked.typeAt(owner);
  const inner = withoutWrapping(owner);
  if (ts.isBinaryExpression(inner) && overloadsOperators(checked.typeAt(inner.left), checked)) return true;
  return (
    isUnconstrained(type) ||
    (has(type, TypeFlags.Never) && isNarrowed(owner, checked)) ||
    (access === node && overloadsOperators(type, checked))
  );
};

/** Numbers and booleans start as zero. */
const startsAsZero: Rule = (node, checked) => {
  const type = checked.typeAt(node);
  return isScalar(type) || isUnconstrained(type) || partsOf(type).some((part) => part.flags & TypeFlags.Null);
};

const isDecorator: Rule = (node) =>
  !!ts.findAncestor(node, ts.isDecorator) || !!(node as ts.HasModifiers).modifiers?.some(ts.isDecorator);

const RULES: [codes: number[], rule: Rule][] = [
  [[1206, 1238, 1239, 1240, 1241, 1249, 1270, 1271, 1329, 2304, 2552], isDecorator],
  [[2322, 2345], isAssignable],
  [[2345, 2739, 2740, 2741], leavesOutFields],
  [[2356, 2362, 2363, 2365, 2447, 2469], hasOperator],
  [[2367, 2678], canCompare],
  [[2339, 2349, 7052, 7053], hasMember],
  [[2454, 2564], startsAsZero],
  [
    [2488],
    (node, checked) => isUnconstrained(checked.typeAt(node)) || overloadsOperators(checked.typeAt(node), checked),
  ],
  [[2358], (node, checked) => isScalar(checked.typeAt(node))],
  [
    [2352],
    (node, checked) =>
      ts.isAssertionExpression(node) &&
      [node, node.expression].some((each) => isScalar(checked.typeAt(each)) || isUnconstrained(checked.typeAt(each))),
  ],
  [[2344], (node, checked) => isUnconstrained(checked.typeAt(node))],
  // The type of what refers to itself is inferred from its values.
  // So is that of a variable in a function which is too long for the checker to follow.
  [[2563, 7022, 7023, 7024], (): boolean => true],
];

/** The outermost node that a span covers, or else the innermost that holds it. */
export function nodeAt(file: ts.SourceFile, start: number, length: number): ts.Node {
  let node: ts.Node = file;
  for (;;) {
    const inner: ts.Node | undefined = ts.forEachChild(node, (child) =>
      child.getStart(file) <= start && start + length <= child.end ? child : undefined,
    );
    if (!inner) return node;
    if (ts.isExpression(inner) && inner.getStart(file) === start && inner.end === start + length) return inner;
    node = inner;
  }
}

export function isValidAssemblyScript({ code, file, start = 0, length = 0 }: ts.Diagnostic, checked: Checked): boolean {
  const rules = RULES.filter(([codes]) => codes.includes(code));
  return !!file && rules.some(([, rule]) => rule(nodeAt(file, start, length), checked));
}
