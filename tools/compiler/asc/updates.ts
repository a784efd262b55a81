import { Compiler, Node, Type } from "assemblyscript";
import type { BinaryExpression, Expression, UnaryExpression } from "assemblyscript";
import { FIXED, ONE, appliesAt } from "./fixed-type.ts";
import { BinaryOp, ReportMode, Token, asNode, compile, finish, hook } from "./internals.ts";
import type { Code } from "./internals.ts";

const COMPOUNDS = new Map<number, number>([
  [Token.Plus_Equals, Token.Plus],
  [Token.Minus_Equals, Token.Minus],
  [Token.Asterisk_Equals, Token.Asterisk],
  [Token.Slash_Equals, Token.Slash],
  [Token.Percent_Equals, Token.Percent],
  [Token.Asterisk_Asterisk_Equals, Token.Asterisk_Asterisk],
  [Token.LessThan_LessThan_Equals, Token.LessThan_LessThan],
  [Token.GreaterThan_GreaterThan_Equals, Token.GreaterThan_GreaterThan],
  [Token.GreaterThan_GreaterThan_GreaterThan_Equals, Token.GreaterThan_GreaterThan_GreaterThan],
  [Token.Ampersand_Equals, Token.Ampersand],
  [Token.Bar_Equals, Token.Bar],
  [Token.Caret_Equals, Token.Caret],
]);
const STEPS = new Map<number, number>([
  [Token.Plus_Plus, ONE],
  [Token.Minus_Minus, -ONE],
]);

function isFixed(compiler: Compiler, target: Expression): boolean {
  if (!appliesAt(compiler.program, target)) return false;
  return compiler.resolver.resolveExpression(target, compiler.currentFlow, Type.auto, ReportMode.Swallow) === FIXED;
}

function step(compiler: Compiler, target: Expression, before: Code, amount: number, context: Type): Code {
  const code = compiler.module.binary(BinaryOp.AddI32, before, compiler.module.i32(amount));
  return compiler["compileAssignment"](target, asNode({ code, type: FIXED }, target), context);
}

/** Compound assignment, `++` and `--` on a Fixed. */
export function hookUpdates(): void {
  hook<Compiler, [BinaryExpression, Type, number], Code>(
    Compiler.prototype,
    "compileBinaryExpression",
    (compiler, original, node, context, constraints) => {
      const operator = COMPOUNDS.get(node.operator);
      if (operator === undefined || !isFixed(compiler, node.left)) return original(node, context, constraints);
      const value = Node.createBinaryExpression(operator, node.left, node.right, node.range);
      return compiler["compileAssignment"](node.left, value, context);
    },
  );

  for (const name of ["compileUnaryPrefixExpression", "compileUnaryPostfixExpression"]) {
    hook<Compiler, [UnaryExpression, Type, number], Code>(
      Compiler.prototype,
      name,
      (compiler, original, node, context, constraints) => {
        const amount = STEPS.get(node.operator);
        if (amount === undefined || !isFixed(compiler, node.operand)) return original(node, context, constraints);
        const before = compile(compiler, node.operand, Type.auto).code;
        const yieldsOld = name === "compileUnaryPostfixExpression" && context !== Type.void;
        if (!yieldsOld) return step(compiler, node.operand, before, amount, context);
        const { module } = compiler;
        const { index } = compiler.currentFlow.getTempLocal(FIXED);
        const update = step(compiler, node.operand, module.local_tee(index, before, false), amount, Type.void);
        const code = module.block(null, [update, module.local_get(index, FIXED.toRef())], FIXED.toRef());
        return finish(compiler, { code, type: FIXED });
      },
    );
  }
}
