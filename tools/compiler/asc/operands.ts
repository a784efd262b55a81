import {
  BinaryExpression,
  FloatLiteralExpression,
  IntegerLiteralExpression,
  Node,
  TernaryExpression,
  Type,
  UnaryPrefixExpression,
} from "assemblyscript";
import type { Compiler, Expression } from "assemblyscript";
import { combine, convert, isArithmetic } from "./arithmetic.ts";
import type { StockBinary } from "./arithmetic.ts";
import { FIXED, ONE } from "./fixed-type.ts";
import { describe, isConstant, originOf, remember } from "./formulas.ts";
import type { Operand } from "./formulas.ts";
import { Token, asNode, compile, constantOf, withoutParentheses } from "./internals.ts";
import type { Value } from "./internals.ts";

/** The precision of a choice between constants. More would leave too little of 64 bits for what it multiplies. */
const CHOICE_BITS = 23;

export function isSigned(node: Expression): node is UnaryPrefixExpression {
  return node instanceof UnaryPrefixExpression && (node.operator === Token.Minus || node.operator === Token.Plus);
}

/**
 * Compiles an expression whose result will meet a Fixed. Fractional constants in its arithmetic become Fixed instead
 * of floats. Everything else (calls, indices, shifts, comparisons) means what it would mean anywhere.
 */
export function compileOperand(compiler: Compiler, expression: Expression, stock: StockBinary): Operand {
  const node = withoutParentheses(expression);
  if (node instanceof FloatLiteralExpression) return { number: node.value, integral: false };
  if (node instanceof IntegerLiteralExpression) {
    return { number: constantOf(compiler, compile(compiler, node, Type.f64)) ?? NaN, integral: true };
  }
  if (isSigned(node)) {
    const operand = compileOperand(compiler, node.operand, stock);
    if (isConstant(operand)) return node.operator === Token.Plus ? operand : { ...operand, number: -operand.number };
    const signed = Node.createUnaryPrefixExpression(node.operator, asNode(operand, node.operand), node.range);
    const value = compile(compiler, signed, Type.auto);
    if (!originOf(compiler, operand)) return value;
    const sign = { number: node.operator === Token.Plus ? 1 : -1, integral: true };
    return remember(compiler, value.code, describe(compiler, { kind: "product", left: operand, right: sign }));
  }
  if (node instanceof BinaryExpression && isArithmetic(node.operator)) {
    return compileOperation(compiler, node, compileOperand(compiler, node.left, stock), stock);
  }
  if (node instanceof TernaryExpression) {
    // `left ? -1 : 1` is cheaper to multiply by as an integer.
    const value = hasQuotient(node) ? undefined : compile(compiler, node, Type.auto);
    if (value && !value.type.isFloatValue) return classify(compiler, value, node);
    return compileChoice(compiler, node, stock) ?? compile(compiler, node, FIXED);
  }
  return classify(compiler, compile(compiler, node, Type.auto), node);
}

/** Finishes a binary expression whose left operand is compiled. */
export function compileOperation(
  compiler: Compiler,
  node: BinaryExpression,
  left: Operand,
  stock: StockBinary,
): Operand {
  if (!isConstant(left) && !left.type.isNumericValue) {
    // The class's own operator decides how its argument is compiled.
    return stock(Node.createBinaryExpression(node.operator, asNode(left, node.left), node.right, node.range));
  }
  return combine(compiler, node, left, compileOperand(compiler, node.right, stock), stock);
}

/** Keeps the precision of `onIce ? 0.99 : 0.8`, in case it is a factor. */
function compileChoice(compiler: Compiler, node: TernaryExpression, stock: StockBinary): Value | undefined {
  const numbers = new Map<Expression, number>();
  for (const branch of branchesOf(node)) {
    const operand = compileOperand(compiler, branch, stock);
    if (!isConstant(operand) || !(Math.abs(operand.number) < 2 ** CHOICE_BITS)) return undefined;
    numbers.set(branch, operand.number);
  }
  if ([...numbers.values()].every((number) => Number.isInteger(number * ONE))) return undefined;
  const counted = (expression: Expression, count: (number: number) => number): Expression => {
    const inner = withoutParentheses(expression);
    if (!(inner instanceof TernaryExpression)) {
      return asNode({ code: compiler.module.i32(count(numbers.get(inner)!)), type: Type.i32 }, inner);
    }
    return Node.createTernaryExpression(
      inner.condition,
      counted(inner.ifThen, count),
      counted(inner.ifElse, count),
      inner.range,
    );
  };
  const unit = 2 ** (Math.ceil(Math.log2(Math.max(...[...numbers.values()].map(Math.abs)))) - CHOICE_BITS);
  const count = compile(
    compiler,
    counted(node, (number) => Math.sign(number) * Math.ceil(Math.abs(number) / unit)),
    Type.i32,
  ).code;
  const raw = compile(
    compiler,
    counted(node, (number) => Math.trunc(number * ONE)),
    Type.i32,
  ).code;
  return remember(compiler, raw, describe(compiler, { kind: "choice", count, unit }));
}

function branchesOf(expression: Expression): Expression[] {
  const node = withoutParentheses(expression);
  return node instanceof TernaryExpression ? [node.ifThen, node.ifElse].flatMap(branchesOf) : [node];
}

function classify(compiler: Compiler, value: Value, place: Node): Operand {
  if (value.type.isShortIntegerValue) return convert(compiler, value, Type.i32, place);
  const number = value.type.isFloatValue ? constantOf(compiler, value) : undefined;
  return number === undefined ? value : { number, integral: false };
}

/** Whether arithmetic holds a division, which as integers could lose a fraction. */
function hasQuotient(expression: Expression): boolean {
  const node = withoutParentheses(expression);
  if (node instanceof TernaryExpression) return hasQuotient(node.ifThen) || hasQuotient(node.ifElse);
  if (isSigned(node)) return hasQuotient(node.operand);
  if (!(node instanceof BinaryExpression)) return false;
  return node.operator === Token.Slash || hasQuotient(node.left) || hasQuotient(node.right);
}
