import * as assemblyscript from "assemblyscript";
import type { Compiler, Expression, Node, Type } from "assemblyscript";

// asc types its enums as `const`, which a file-by-file compiler cannot inline, but exports them at run time too.
export const {
  BinaryOp,
  CommonFlags,
  Constraints,
  DiagnosticCategory,
  DiagnosticCode,
  ElementKind,
  ReportMode,
  Token,
  UnaryOp,
} = assemblyscript;

/** `ExpressionRunnerFlags.PreserveSideeffects`: code that does anything besides giving a value is not constant. */
const PRESERVE_SIDE_EFFECTS = 1;

/** A Binaryen expression. */
export type Code = assemblyscript.ExpressionRef;

/** Compiled code with the type of its result. */
export interface Value {
  code: Code;
  type: Type;
}

/** Replaces a method of one of asc's classes, private or not. The hook gets the object and the method it replaced. */
export function hook<Self extends object, Arguments extends unknown[], Result>(
  prototype: Self,
  name: string,
  replacement: (self: Self, original: (...rest: Arguments) => Result, ...rest: Arguments) => Result,
): void {
  const original: unknown = Reflect.get(prototype, name);
  if (typeof original !== "function") throw new Error(`This version of AssemblyScript has no method ${name} to hook.`);
  Reflect.set(prototype, name, function (this: Self, ...rest: Arguments): Result {
    return replacement(this, original.bind(this), ...rest);
  });
}

/** Compiles an expression. The context is a hint: nothing is converted to it. */
export function compile(compiler: Compiler, node: Expression, context: Type): Value {
  const code = compiler.compileExpression(node, context);
  return { code, type: compiler.currentType };
}

/** Hands a value back to asc, which takes the type from `currentType`. */
export function finish(compiler: Compiler, value: Value): Code {
  compiler.currentType = value.type;
  return value.code;
}

/** A syntax node that stands for code already compiled. */
export function asNode(value: Value, place: Node): Expression {
  return assemblyscript.Node.createCompiledExpression(value.code, value.type, place.range);
}

export function withoutParentheses(node: Expression): Expression {
  return node instanceof assemblyscript.ParenthesizedExpression ? withoutParentheses(node.expression) : node;
}

/** The value of 32-bit or floating-point code, if it is known at compile time. */
export function constantOf(compiler: Compiler, { code, type }: Value): number | undefined {
  if (!type.isNumericValue || type.isLongIntegerValue) return undefined;
  const constant = compiler.module.runExpression(code, PRESERVE_SIDE_EFFECTS);
  if (!constant || assemblyscript.getExpressionType(constant) !== type.toRef()) return undefined;
  if (type === assemblyscript.Type.f64) return assemblyscript.getConstValueF64(constant);
  if (type === assemblyscript.Type.f32) return assemblyscript.getConstValueF32(constant);
  const bits = assemblyscript.getConstValueI32(constant);
  return type.isUnsignedIntegerValue ? bits >>> 0 : bits;
}

/** Calls a method that asc keeps private. */
export function callPrivate(self: object, name: string, ...rest: unknown[]): void {
  const method: unknown = Reflect.get(self, name);
  if (typeof method !== "function") throw new Error(`This version of AssemblyScript has no method ${name} to call.`);
  method.apply(self, rest);
}
