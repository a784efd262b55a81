import { BinaryExpression, Compiler, Node, TernaryExpression, Type } from "assemblyscript";
import type { Expression } from "assemblyscript";
import { combine, convert, isArithmetic } from "./arithmetic.ts";
import type { StockBinary } from "./arithmetic.ts";
import { FIXED, appliesAt } from "./fixed-type.ts";
import { isConstant } from "./formulas.ts";
import type { Operand } from "./formulas.ts";
import { BinaryOp, Constraints, Token, asNode, compile, finish, hook, withoutParentheses } from "./internals.ts";
import type { Code, Value } from "./internals.ts";
import { compileOperand, compileOperation, isSigned } from "./operands.ts";
import { report } from "./report.ts";

type Compiling<Syntax> = [node: Syntax, context: Type, constraints: number];

const COMPARISONS = new Set<number>([
  Token.LessThan,
  Token.LessThan_Equals,
  Token.GreaterThan,
  Token.GreaterThan_Equals,
  Token.Equals_Equals,
  Token.Equals_Equals_Equals,
  Token.Exclamation_Equals,
  Token.Exclamation_Equals_Equals,
]);
const SHIFTS = new Map<number, number>([
  [Token.LessThan_LessThan, BinaryOp.ShlI32],
  [Token.GreaterThan_GreaterThan, BinaryOp.ShrI32],
]);
const BITWISE = new Set<number>([Token.Ampersand, Token.Bar, Token.Caret, Token.GreaterThan_GreaterThan_GreaterThan]);

/** Nodes that we have rewritten and that asc must now compile its own way. */
const settled = new WeakSet<Node>();
/** Right-hand sides of `&&` and `||` in a condition, which asc compiles with the left's type as their context. */
const conditions = new WeakSet<Node>();

function stockBinary(compiler: Compiler): StockBinary {
  return (node) => {
    settled.add(node);
    return compile(compiler, node, Type.auto);
  };
}

function asValue(compiler: Compiler, operand: Operand, place: Node): Value {
  return isConstant(operand) ? convert(compiler, operand, FIXED, place) : operand;
}

function compileAsFixed(compiler: Compiler, node: Expression): Value {
  const value = asValue(compiler, compileOperand(compiler, node, stockBinary(compiler)), node);
  return value.type.isNumericValue ? convert(compiler, value, FIXED, node) : value;
}

/** asc's own minus sign would hide how a Fixed was made. */
function compileSide(compiler: Compiler, node: Expression, context: Type): Value {
  const value = compile(compiler, node, context);
  const negates = value.type === FIXED && context !== FIXED && isSigned(withoutParentheses(node));
  return negates ? compileAsFixed(compiler, node) : value;
}

function compileBinary(
  compiler: Compiler,
  original: (...rest: Compiling<BinaryExpression>) => Code,
  ...[node, context, constraints]: Compiling<BinaryExpression>
): Code {
  const { operator } = node;
  const resume = (left: Value, right: Expression): Code =>
    original(Node.createBinaryExpression(operator, asNode(left, node.left), right, node.range), context, constraints);

  if (isArithmetic(operator) || COMPARISONS.has(operator)) {
    const stock = stockBinary(compiler);
    const left = compileSide(compiler, node.left, context);
    if (left.type === FIXED)
      return finish(compiler, asValue(compiler, compileOperation(compiler, node, left, stock), node));
    if (!left.type.isNumericValue) return resume(left, node.right);
    const right = compileSide(compiler, node.right, left.type);
    if (right.type !== FIXED) return resume(left, asNode(right, node.right));
    // Only now is it known that the 0.5 in `0.5 * speed` was no float: compile that side again.
    const result = combine(compiler, node, compileOperand(compiler, node.left, stock), right, stock);
    return finish(compiler, asValue(compiler, result, node));
  }

  const shift = SHIFTS.get(operator);
  if (shift !== undefined) {
    const left = compile(compiler, node.left, context.intType);
    if (left.type !== FIXED) return resume(left, node.right);
    const count = compiler.compileExpression(node.right, Type.i32, Constraints.ConvImplicit);
    return finish(compiler, { code: compiler.module.binary(shift, left.code, count), type: FIXED });
  }

  const logical = operator === Token.Ampersand_Ampersand || operator === Token.Bar_Bar;
  if (logical && (context === Type.bool || context === Type.void)) conditions.add(node.right);
  const code = original(node, context, constraints);
  if (BITWISE.has(operator)) refuseBits(compiler, node);
  return code;
}

function refuseBits(compiler: Compiler, node: Node): void {
  if (compiler.currentType !== FIXED) return;
  const fix = "Use Fixed.floor(value) or i32(value) for its whole part, or Fixed.raw(value) for its bits.";
  report(compiler, "Error", node, "This operator needs integers, not Fixed", fix);
  compiler.currentType = Type.i32;
}

export function hookOperators(): void {
  const { prototype } = Compiler;

  hook<Compiler, Compiling<Expression>, Code>(prototype, "compileExpression", (compiler, original, ...rest) => {
    const [expression, context, constraints] = rest;
    if (context !== FIXED || !appliesAt(compiler.program, expression)) return original(...rest);
    if (conditions.has(expression)) return original(expression, Type.bool, constraints);
    const node = withoutParentheses(expression);
    // A ternary passes its context on to its branches.
    if (node instanceof TernaryExpression) return original(...rest);
    return original(asNode(compileAsFixed(compiler, node), node), context, constraints);
  });

  hook<Compiler, Compiling<BinaryExpression>, Code>(
    prototype,
    "compileBinaryExpression",
    (compiler, original, ...rest) =>
      appliesAt(compiler.program, rest[0]) && !settled.has(rest[0])
        ? compileBinary(compiler, original, ...rest)
        : original(...rest),
  );

  hook<Compiler, Compiling<TernaryExpression>, Code>(
    prototype,
    "compileTernaryExpression",
    (compiler, original, node, context, constraints) => {
      const code = original(node, context, constraints);
      // One branch proved to be Fixed, so the other should not have been computed in floats.
      return compiler.currentType === FIXED && context !== FIXED ? original(node, FIXED, constraints) : code;
    },
  );
}
