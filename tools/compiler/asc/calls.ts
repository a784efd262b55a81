import { Compiler, IdentifierExpression, PropertyAccessExpression, Resolver, Type } from "assemblyscript";
import type { CallExpression, Expression, Flow, Function as Callable } from "assemblyscript";
import { FIXED, appliesAt, callSupport, supportFunction } from "./fixed-type.ts";
import { mayOverflow } from "./formulas.ts";
import { Constraints, ReportMode, finish, hook } from "./internals.ts";
import type { Code } from "./internals.ts";
import { WideArithmetic } from "./wide.ts";

/** Functions of `Math`, and asc's built-ins of the same names, that `Fixed` has an integer version of. */
const COUNTERPARTS = new Set(["floor", "ceil", "round", "nearest", "trunc", "sign", "abs", "min", "max", "sqrt"]);
const STANDARD_FUNCTION = /^~lib\/(builtins\/|math\/NativeMathf?\.)\w+$/;
/** Casts that are compiled in place, so that `Fixed.fromRaw(1)` is a constant. */
const RAW_CASTS = new Map([
  ["fromRaw", { from: Type.i32, to: FIXED }],
  ["raw", { from: FIXED, to: Type.i32 }],
]);

function calleeName({ expression }: CallExpression): string {
  if (expression instanceof PropertyAccessExpression) return expression.property.text;
  return expression instanceof IdentifierExpression ? expression.text : "";
}

function typeArgumentOf(resolver: Resolver, node: CallExpression, flow: Flow): Type | null {
  const argument = node.typeArguments?.[0];
  if (!argument) return null;
  return resolver.resolveType(argument, flow, flow.sourceFunction, flow.contextualTypeArguments, ReportMode.Swallow);
}

/** The function to call instead, when this is `Math.floor` or the like applied to a Fixed. */
function counterpart(resolver: Resolver, node: CallExpression, flow: Flow): Callable | undefined {
  const name = calleeName(node);
  if (!COUNTERPARTS.has(name) || !appliesAt(resolver.program, node)) return undefined;
  const callee = resolver.lookupExpression(node.expression, flow, Type.auto, ReportMode.Swallow);
  if (!callee || !STANDARD_FUNCTION.test(callee.internalName)) return undefined;
  const types = node.typeArguments
    ? [typeArgumentOf(resolver, node, flow)]
    : node.args.map((argument) => resolver.resolveExpression(argument, flow, Type.auto, ReportMode.Swallow));
  return types.includes(FIXED) ? supportFunction(resolver.program, name) : undefined;
}

/** The root of a squared distance is a Fixed even where the square is too large to be one. */
function compileSquareRoot(compiler: Compiler, node: CallExpression): Code {
  const square = { code: compiler.compileExpression(node.args[0], FIXED, Constraints.ConvImplicit), type: FIXED };
  if (!mayOverflow(compiler, square)) return finish(compiler, callSupport(compiler, "sqrt", [square.code], node));
  return finish(compiler, callSupport(compiler, "sqrtLong", [new WideArithmetic(compiler, node).long(square)], node));
}

function compileRawCast(compiler: Compiler, node: CallExpression): Code | undefined {
  const name = calleeName(node);
  const types = RAW_CASTS.get(name);
  if (!types || node.args.length !== 1 || !appliesAt(compiler.program, node)) return undefined;
  const callee = compiler.resolver.lookupExpression(
    node.expression,
    compiler.currentFlow,
    Type.auto,
    ReportMode.Swallow,
  );
  if (callee !== supportFunction(compiler.program, name).prototype) return undefined;
  const code = compiler.compileExpression(node.args[0], types.from, Constraints.ConvImplicit);
  return finish(compiler, { code, type: types.to });
}

/** store<T>() takes any integer without converting it, and would write a Fixed's raw bits. */
function checkStore(compiler: Compiler, node: CallExpression): void {
  if (calleeName(node) !== "store" || node.args.length < 2 || !appliesAt(compiler.program, node)) return;
  const { resolver, currentFlow } = compiler;
  const stored = typeArgumentOf(resolver, node, currentFlow);
  if (!stored?.isIntegerValue || !(node.expression instanceof IdentifierExpression)) return;
  const given = resolver.resolveExpression(node.args[1], currentFlow, Type.auto, ReportMode.Swallow);
  if (given === FIXED) compiler.convertExpression(compiler.module.i32(0), FIXED, stored, false, node.args[1]);
}

export function hookCalls(): void {
  hook<Compiler, [CallExpression, Type, number], Code>(
    Compiler.prototype,
    "compileCallExpression",
    (compiler, original, node, context, constraints) => {
      const instead = counterpart(compiler.resolver, node, compiler.currentFlow);
      if (instead?.name === "sqrt" && node.args.length === 1) return compileSquareRoot(compiler, node);
      if (instead) return compiler.compileCallDirect(instead, node.args, node);
      checkStore(compiler, node);
      // Where an i64 is wanted, load<T>() would widen the bits itself and skip the conversion.
      const widens = context.isLongIntegerValue && calleeName(node) === "load";
      const loadsFixed = widens && typeArgumentOf(compiler.resolver, node, compiler.currentFlow) === FIXED;
      return compileRawCast(compiler, node) ?? original(node, loadsFixed ? Type.auto : context, constraints);
    },
  );

  hook<Resolver, [CallExpression, Flow, Type, number], Type | null>(
    Resolver.prototype,
    "resolveCallExpression",
    (resolver, original, node, flow, context, mode) =>
      counterpart(resolver, node, flow)?.signature.returnType ?? original(node, flow, context, mode),
  );

  // An array's join() and toString() would print the raw integers.
  hook<Compiler, [Callable, Expression[], ...unknown[]], Code>(
    Compiler.prototype,
    "compileCallDirect",
    (compiler, original, callee, ...rest) => {
      const joinsFixed =
        callee.typeArguments?.[0] === FIXED && callee.prototype.internalName === "~lib/util/string/joinIntegerArray";
      return original(joinsFixed ? supportFunction(compiler.program, "join") : callee, ...rest);
    },
  );
}
