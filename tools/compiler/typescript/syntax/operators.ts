// Binary and unary operators, other than those that assign or may skip an operand.
import ts from "../../../system/typescript.cts";
import type { Body } from "../body.ts";
import { ADVICE } from "../checking/advice.ts";
import { type ArithmeticOperator, arithmetic, negate } from "../operations/arithmetic.ts";
import { type BitOperator, bitwise, complement } from "../operations/bits.ts";
import { dispatch } from "../operations/choose.ts";
import { type Comparison, equals, order } from "../operations/compare.ts";
import { asDeclared, numeric } from "../operations/convert.ts";
import { functionAtom } from "../operations/copies.ts";
import { callFunction, callLibrary } from "../operations/invoke.ts";
import { deleteKey, hasKey } from "../operations/keys.ts";
import { callMethod } from "../operations/methods.ts";
import { narrowed } from "../operations/narrow.ts";
import { callNative } from "../operations/native-calls.ts";
import { primitiveOf } from "../operations/protocols.ts";
import { present } from "../operations/tests.ts";
import { concatenate, stringConstant, textOf } from "../operations/text.ts";
import { not, truthOf } from "../operations/truth.ts";
import { constantKey, isHiddenKey, propertyName, withoutWrapping } from "../source/names.ts";
import { type Atom, every, isNullish, isOnly, isPrimitive, some } from "../types/atoms.ts";
import { NO_BINDINGS } from "../types/forms.ts";
import { UNDEFINED_VALUE, type Value, type Want } from "../value.ts";
import { keyOf } from "./access.ts";
import { instanceOf, typeofTest } from "./type-tests.ts";

const { SyntaxKind } = ts;

/** Calls the method that a class has for an operator, which may be static and then takes every operand. */
export function overloaded(
  body: Body,
  operator: string,
  operands: readonly (Value | ts.Expression)[],
): Value | undefined {
  const { classes, checked, nativeNames } = body.world;
  const first = operands[0] as Value;
  const atom = [...first.type].find((each) => !isNullish(each));
  if (atom?.kind !== "instance" && atom?.kind !== "native") return undefined;
  const key = `operator ${operator}`;
  const call = { site: body.at!, key, args: operands, want: {} };
  if (classes.member(atom, key))
    return callMethod(body, { ...first, node: undefined }, key, { ...call, args: operands.slice(1) });
  const [method] = classes
    .lineage(atom)
    .flatMap(({ declaration }) => classes.ownMembers(declaration, true).get(key) ?? []) as ts.MethodDeclaration[];
  if (!method) return undefined;
  if (!checked.isNative(method)) return callFunction(body, functionAtom(body.world, method), call);
  return callNative(
    body,
    { nodes: [method], bindings: NO_BINDINGS, write: (types, args) => `${nativeNames.of(method)}${types}(${args})` },
    call,
  );
}

function add(body: Body, left: Value, right: Value): Value {
  const isText = (value: Value): boolean => every(value.type, (atom) => atom.kind === "string" || !isPrimitive(atom));
  const mayBeText = (value: Value): boolean => some(value.type, (atom) => atom.kind === "string" || !isPrimitive(atom));
  if (isText(left) || isText(right)) {
    // An object is asked for its text only once both operands are worked out.
    const operands =
      isOnly(left.type, "string") || isOnly(left.type, "number")
        ? [left, right]
        : [left, right].map((each) => body.hold(each));
    const parts: Value[] = [];
    for (const operand of operands) body.inOrder(parts, () => textOf(body, primitiveOf(body, operand, "default")));
    return concatenate(body, parts);
  }
  if (!mayBeText(left) && !mayBeText(right)) return arithmetic(body, "+", numeric(body, left), numeric(body, right));
  const [first, second] = [left, right].map((each) => ({ ...narrowed(body, each), node: undefined }));
  const keyOfAtom = (atom: Atom): boolean => atom.kind === "string" || !isPrimitive(atom);
  if (isText(first) || isText(second) || (!mayBeText(first) && !mayBeText(second))) return add(body, first, second);
  if (mayBeText(first))
    return dispatch(body, first, [second], {
      title: "sum",
      keyOf: keyOfAtom,
      apply: (inner, each, [other]) => add(inner, each, other),
    });
  return dispatch(body, second, [body.hold(first)], {
    title: "sum",
    keyOf: keyOfAtom,
    apply: (inner, each, [other]) => add(inner, other, each),
  });
}

/** An arithmetic or bit operator on operands that are translated. */
export function operate(body: Body, operator: string, left: Value, right: Value): Value {
  const own = overloaded(body, operator, [left, right]);
  if (own) return own;
  if (operator === "+") return add(body, left, right);
  const [first, second] = [left, right].map((each) => numeric(body, each));
  return /^([-*/%]|\*\*)$/.test(operator)
    ? arithmetic(body, operator as ArithmeticOperator, first, second)
    : bitwise(body, operator as BitOperator, first, second);
}

function isNullishLiteral(node: ts.Expression): boolean {
  return /^(null|undefined|void 0)$/.test(withoutWrapping(node).getText());
}

function equality(body: Body, node: ts.BinaryExpression, operator: string): Value {
  const byType = typeofTest(body, node);
  const isNegated = operator.startsWith("!");
  if (byType) return isNegated ? not(byType) : byType;
  const seeksUndefined = isNullishLiteral(node.left) || isNullishLiteral(node.right);
  const operands: Value[] = [];
  for (const side of [node.left, node.right])
    body.inOrder(operands, () => body.expression(side, seeksUndefined ? { allowsMissing: true, seeksUndefined } : {}));
  const [left, right] = operands;
  const hasObjects = !seeksUndefined && !some(left.type, isPrimitive) && !some(right.type, isNullish);
  const unequal = hasObjects && isNegated ? overloaded(body, "!=", operands) : undefined;
  if (unequal) return unequal;
  const own = hasObjects ? overloaded(body, "==", operands) : undefined;
  // TypeScript refuses `flag === 1`, so that is AssemblyScript, where it holds.
  const isPlain = (side: ts.Expression): boolean =>
    !!(body.checked.typeAt(side).flags & (ts.TypeFlags.NumberLike | ts.TypeFlags.BooleanLike));
  const isMixed =
    isOnly(left.type, "boolean") !== isOnly(right.type, "boolean") && isPlain(node.left) && isPlain(node.right);
  const equal = own ? truthOf(body, own) : equals(body, left, right, operator.length === 2 || isMixed);
  return isNegated ? not(equal) : equal;
}

/** Past this many operators in a row, the compiler's own stack is at risk. */
const LONGEST_NESTED_CHAIN = 32;

function linksOf(node: ts.Expression, most = Infinity): ts.BinaryExpression[] {
  const links: ts.BinaryExpression[] = [];
  for (let link = node; links.length < most && ts.isBinaryExpression(link); link = link.left) {
    if (!/^([-+*/%&|^]|<<|>>>?)$/.test(ts.tokenToString(link.operatorToken.kind)!)) break;
    links.push(link);
  }
  return links;
}

function isLongChain(node: ts.Expression): boolean {
  return linksOf(node, LONGEST_NESTED_CHAIN + 1).length > LONGEST_NESTED_CHAIN;
}

function longChain(body: Body, node: ts.BinaryExpression): Value {
  const links = linksOf(node).slice(0, -LONGEST_NESTED_CHAIN).toReversed();
  let value = body.expression(links[0].left);
  for (const link of links) {
    const left = body.hold(value);
    const right = body.expression(link.right, isOnly(left.type, "string") ? {} : { allowsMissing: false });
    value = body.within(link, () => body.hold(operate(body, ts.tokenToString(link.operatorToken.kind)!, left, right)));
  }
  return value;
}

export function binary(body: Body, node: ts.BinaryExpression, want: Want): Value {
  const operator = ts.tokenToString(node.operatorToken.kind)!;
  if (operator === ",") {
    body.discard(body.expression(node.left, { isUnused: true }));
    return body.expression(node.right, want);
  }
  if (/^[=!]==?$/.test(operator)) return equality(body, node, operator);
  const key =
    operator === "in" &&
    (ts.isPrivateIdentifier(node.left) ? propertyName(body.checked, node.left) : constantKey(body.checked, node.left));
  if (key && isHiddenKey(key)) return hasKey(body, body.expression(node.right), stringConstant(body, key));
  if (isLongChain(node)) return longChain(body, node);
  // Text can show undefined. Any other operator needs a value.
  const isText =
    operator === "+" &&
    [node.left, node.right].some((side) => ts.isStringLiteralLike(side) || ts.isTemplateExpression(side));
  const operands: Value[] = [];
  for (const side of [node.left, node.right])
    body.inOrder(operands, () =>
      body.expression(side, isText || operator === "instanceof" ? {} : { allowsMissing: false }),
    );
  const [left, right] = operands;
  if (operator === "instanceof") return instanceOf(body, left, right);
  if (operator === "in") return hasKey(body, right, body.hold(left));
  if (/^[<>]=?$/.test(operator))
    return overloaded(body, operator, operands) ?? order(body, operator as Comparison, left, right);
  return operate(body, operator, left, right);
}

export function prefix(body: Body, node: ts.PrefixUnaryExpression): Value {
  const operator = ts.tokenToString(node.operator)!;
  const operand = body.expression(
    node.operand,
    operator === "!" ? { allowsMissing: true, isCondition: true } : { allowsMissing: false },
  );
  const own =
    operator === "!" && some(operand.type, isNullish) ? undefined : overloaded(body, `prefix ${operator}`, [operand]);
  if (own) return own;
  if (node.operator === SyntaxKind.ExclamationToken) return not(truthOf(body, operand));
  const isScalar = !some(operand.type, (atom) => atom.kind === "string");
  const number = isScalar
    ? numeric(body, present(body, operand))
    : callLibrary(body, "globals/functions", "Number", [operand]);
  if (node.operator === SyntaxKind.PlusToken)
    return isOnly(number.type, "boolean") ? asDeclared(body, number, "i32") : number;
  return node.operator === SyntaxKind.MinusToken ? negate(body, number) : complement(body, number);
}

export function voidExpression(body: Body, node: ts.VoidExpression): Value {
  body.discard(body.expression(node.expression, { isUnused: true }));
  return UNDEFINED_VALUE;
}

export function deleteExpression(body: Body, node: ts.DeleteExpression): Value {
  const access = withoutWrapping(node.expression);
  if (!ts.isPropertyAccessExpression(access) && !ts.isElementAccessExpression(access))
    return body.refuse(ADVICE.unsupported);
  const name = keyOf(body, access);
  const object = body.hold(body.expression(access.expression, { allowsMissing: false }));
  return deleteKey(
    body,
    object,
    name === undefined
      ? body.expression((access as ts.ElementAccessExpression).argumentExpression)
      : stringConstant(body, name),
  );
}
