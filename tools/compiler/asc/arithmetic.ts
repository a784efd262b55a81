import { Node, Type } from "assemblyscript";
import type { BinaryExpression, Compiler, Expression } from "assemblyscript";
import { cast, rawConstant } from "./conversions.ts";
import { FIXED, FRACTION_BITS, ONE, callSupport } from "./fixed-type.ts";
import { describe, isConstant, isScaled, mayOverflow, numberOf, originOf, remember } from "./formulas.ts";
import type { Operand, Operation } from "./formulas.ts";
import { BinaryOp, Token, asNode, constantOf, withoutParentheses } from "./internals.ts";
import type { Code, Value } from "./internals.ts";
import { PRODUCT_BITS, WideArithmetic } from "./wide.ts";

/** asc's own handling of a binary expression. */
export type StockBinary = (node: BinaryExpression) => Value;

const FOLDS = new Map<number, (left: number, right: number) => number>([
  [Token.Plus, (left, right): number => left + right],
  [Token.Minus, (left, right): number => left - right],
  [Token.Asterisk, (left, right): number => left * right],
  [Token.Slash, (left, right): number => left / right],
  [Token.Percent, (left, right): number => left % right],
  [Token.Asterisk_Asterisk, (left, right): number => left ** right],
]);

const KINDS = new Map<number, Operation["kind"]>([
  [Token.Plus, "sum"],
  [Token.Minus, "difference"],
  [Token.Asterisk, "product"],
  [Token.Slash, "quotient"],
]);

export function isArithmetic(operator: number): boolean {
  return FOLDS.has(operator);
}

/** Converts an operand to Fixed, to a float, or from a whole number to i32. */
export function convert(compiler: Compiler, operand: Operand, type: Type, place: Node): Value {
  const { module } = compiler;
  if (!isConstant(operand)) return { code: cast(compiler, operand, type, place), type };
  if (type === FIXED) return { code: module.i32(rawConstant(compiler, operand.number, place)), type };
  if (type === Type.i32) return { code: module.i32(operand.number), type };
  return { code: type === Type.f32 ? module.f32(operand.number) : module.f64(operand.number), type };
}

/** Applies an arithmetic or comparison operator where Fixed is an operand or the wanted result. */
export function combine(
  compiler: Compiler,
  node: BinaryExpression,
  left: Operand,
  right: Operand,
  stock: StockBinary,
): Operand {
  const inType = (type?: Type): Value => {
    const side = (operand: Operand, place: Node): Node => {
      const value = !type && !isConstant(operand) ? operand : convert(compiler, operand, type ?? Type.i32, place);
      return asNode(value, place);
    };
    return stock(
      Node.createBinaryExpression(node.operator, side(left, node.left), side(right, node.right), node.range),
    );
  };
  const types = [left, right].flatMap((operand) => (isConstant(operand) ? [] : [operand.type]));
  if (types.some((type) => !type.isNumericValue)) return inType();
  if (types.some((type) => type.isFloatValue)) return inType(types.includes(Type.f64) ? Type.f64 : Type.f32);

  if (!types.includes(FIXED)) {
    // As with floats, a literal dividend makes a true quotient: 1 / 16 is not 0.
    const integers = isInteger(left) && isInteger(right) && !(node.operator === Token.Slash && isConstant(left));
    if (integers && types.length > 0) return inType();
    const [first, second] = [left, right].map((each) => (isConstant(each) ? each.number : constantOf(compiler, each)));
    const fold = FOLDS.get(node.operator);
    if (fold && first !== undefined && second !== undefined) {
      return { number: fold(first, second), integral: isInteger(left) && isInteger(right) };
    }
  }

  const kind = KINDS.get(node.operator);
  if (kind) return calculate(compiler, node, { kind, left, right }, () => inType(FIXED).code);
  if (node.operator === Token.Asterisk_Asterisk) {
    const exponent = wholeNumber(compiler, right, node.right);
    if (!exponent) return convert(compiler, inType(Type.f64), FIXED, node);
    const power = callSupport(compiler, "power", [convert(compiler, left, FIXED, node.left).code, exponent], node);
    if (numberOf(compiler, right) !== 2) return power;
    return remember(compiler, power.code, describe(compiler, { kind: "square", left }));
  }
  const fits = !mayOverflow(compiler, left) && !mayOverflow(compiler, right);
  if (fits || node.operator === Token.Percent) return inType(FIXED);

  // A product that is compared with a stored Fixed is truncated as that was, so that it can equal it.
  const rounds = hasStoredTerm(compiler, left) || hasStoredTerm(compiler, right);
  const wide = new WideArithmetic(compiler, node, rounds ? FRACTION_BITS : PRODUCT_BITS);
  const [first, second] = [left, right].map((side) => asNode({ code: wide.long(side), type: Type.i64 }, node));
  return stock(Node.createBinaryExpression(node.operator, first, second, node.range));
}

function calculate(compiler: Compiler, node: BinaryExpression, formula: Operation, stockSum: () => Code): Value {
  const { kind, left, right } = formula;
  const origin = describe(compiler, formula);
  const wide = new WideArithmetic(compiler, node);
  if (kind === "sum" || kind === "difference") {
    // A squared distance is often kept in a variable before it is compared, so it must not wrap round to a small one.
    return remember(compiler, origin.squared ? wide.saturated(formula) : stockSum(), origin);
  }
  origin.squared = kind === "product" && textOf(node.left) === textOf(node.right);
  if (isScaled(compiler, left) || isScaled(compiler, right)) return remember(compiler, wide.fixed(formula), origin);
  return remember(compiler, (kind === "product" ? multiply : divide)(compiler, node, left, right), origin);
}

function textOf(node: Expression): string {
  return withoutParentheses(node).range.toString();
}

function hasStoredTerm(compiler: Compiler, operand: Operand): boolean {
  if (isConstant(operand) || operand.type !== FIXED) return false;
  const formula = originOf(compiler, operand)?.formula;
  if (formula?.kind !== "sum" && formula?.kind !== "difference") return !formula;
  return hasStoredTerm(compiler, formula.left) || hasStoredTerm(compiler, formula.right);
}

function isInteger(operand: Operand): boolean {
  if (isConstant(operand)) return operand.integral && operand.number === (operand.number | 0);
  return operand.type !== FIXED && operand.type.isIntegerValue;
}

/** The operand as an i32, if it is certain to have no fraction. */
function wholeNumber(compiler: Compiler, operand: Operand, place: Node): Code | undefined {
  if (!isConstant(operand) && operand.type !== FIXED) return cast(compiler, operand, Type.i32, place);
  const number = isConstant(operand) ? operand.number : (constantOf(compiler, operand) ?? NaN) / ONE;
  return number === (number | 0) ? compiler.module.i32(number) : undefined;
}

function multiply(compiler: Compiler, node: BinaryExpression, left: Operand, right: Operand): Code {
  const { module } = compiler;
  const wholeRight = wholeNumber(compiler, right, node.right);
  if (wholeRight) return module.binary(BinaryOp.MulI32, convert(compiler, left, FIXED, node.left).code, wholeRight);
  const second = convert(compiler, right, FIXED, node.right);
  const wholeLeft = wholeNumber(compiler, left, node.left);
  if (wholeLeft) return module.binary(BinaryOp.MulI32, wholeLeft, second.code);
  const first = convert(compiler, left, FIXED, node.left);
  return new WideArithmetic(compiler, node).storedProduct(first, second);
}

function divide(compiler: Compiler, node: BinaryExpression, left: Operand, right: Operand): Code {
  const { module } = compiler;
  const dividend = convert(compiler, left, FIXED, node.left);
  const whole = wholeNumber(compiler, right, node.right);
  if (whole) return module.binary(BinaryOp.DivI32, dividend.code, whole);
  const divisor = convert(compiler, right, FIXED, node.right);

  const [rawDividend, rawDivisor] = [constantOf(compiler, dividend), constantOf(compiler, divisor)];
  if (rawDividend !== undefined && rawDivisor) return module.i32(rawConstant(compiler, rawDividend / rawDivisor, node));
  if (rawDivisor && ONE % rawDivisor === 0)
    return module.binary(BinaryOp.MulI32, dividend.code, module.i32(ONE / rawDivisor));
  return callSupport(compiler, "divide", [dividend.code, divisor.code], node).code;
}
