import { BinaryExpression, Resolver, TernaryExpression, Type } from "assemblyscript";
import type { Expression, Flow } from "assemblyscript";
import { isArithmetic } from "./arithmetic.ts";
import { FIXED, appliesAt } from "./fixed-type.ts";
import { CommonFlags, ReportMode, hook, withoutParentheses } from "./internals.ts";
import { isSigned } from "./operands.ts";

/** The type of a float in this arithmetic that is not a constant, and so cannot become Fixed at compile time. */
function variableFloat(resolver: Resolver, expression: Expression, flow: Flow): Type | undefined {
  const node = withoutParentheses(expression);
  if (node.isNumericLiteral || node instanceof TernaryExpression) return undefined;
  if (isSigned(node)) return variableFloat(resolver, node.operand, flow);
  if (node instanceof BinaryExpression && isArithmetic(node.operator)) {
    const types = [node.left, node.right].map((side) => variableFloat(resolver, side, flow));
    return types.includes(Type.f64) ? Type.f64 : (types[0] ?? types[1]);
  }
  const type = resolver.resolveExpression(node, flow, Type.auto, ReportMode.Swallow);
  if (!type?.isFloatValue) return undefined;
  const element = resolver.lookupExpression(node, flow, Type.auto, ReportMode.Swallow);
  const constant = element?.is(CommonFlags.Const) || element?.is(CommonFlags.Static | CommonFlags.Readonly);
  return constant ? undefined : type;
}

/** asc predicts types apart from compiling, for generics and member access. It must agree with our operators. */
export function hookInference(): void {
  hook<Resolver, [BinaryExpression, Flow, Type, number], Type | null>(
    Resolver.prototype,
    "resolveBinaryExpression",
    (resolver, original, node, flow, context, mode) => {
      const type = original(node, flow, context, mode);
      const mayWiden = type === FIXED && isArithmetic(node.operator) && appliesAt(resolver.program, node);
      return (mayWiden && variableFloat(resolver, node, flow)) || type;
    },
  );
}
