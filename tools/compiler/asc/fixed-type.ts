import { ClassPrototype, FunctionPrototype, Signature, Type } from "assemblyscript";
import type { Class, Compiler, Function as Callable, Node, Program } from "assemblyscript";
import { hook } from "./internals.ts";
import type { Code, Value } from "./internals.ts";

export const FRACTION_BITS = 8;
export const ONE = 1 << FRACTION_BITS;

/** An i32 in every respect but identity, so asc stores, passes, negates and compares it correctly by itself. */
export const FIXED = new Type(Type.i32.kind, Type.i32.flags, Type.i32.size);
FIXED.kindToString = (): string => "Fixed";

/** For each program that has Fixed, the SDK class that holds its methods and the routines behind its operators. */
const supportClasses = new WeakMap<Program, Class>();

/** Gives the SDK's `type Fixed = i32` its own identity, if the program imports it. */
export function declareFixed(program: Program): void {
  for (const [path, file] of program.filesByName) {
    if (!/(^|\/)assembly\/math\/fixed$/.test(path)) continue;
    const alias = file.getMember("Fixed")?.shadowType;
    const support = file.getMember("FixedSupport");
    if (!alias || !(support instanceof ClassPrototype)) continue;
    alias.setType(FIXED);
    const wrapper = program.resolver.resolveClass(support, null);
    if (!wrapper) continue;
    wrapper.wrappedType = FIXED;
    program.wrapperClasses.set(FIXED, wrapper);
    supportClasses.set(program, wrapper);
  }
}

/**
 * Whether Fixed has its own rules at this place. The standard library's sorting, hashing and filling cast integers
 * to get at their bits, so there it is a plain i32.
 */
export function appliesAt(program: Program, node: Node): boolean {
  return supportClasses.has(program) && !node.range.source.internalPath.startsWith("~lib/util/");
}

/** Finds a function of the SDK's `Fixed` namespace, or a static method of `FixedSupport`. */
export function supportFunction(program: Program, name: string): Callable {
  const support = supportClasses.get(program)?.prototype;
  const prototype = support?.getMember(name) ?? support?.file.getMember("Fixed")?.getMember(name);
  const instance = prototype instanceof FunctionPrototype && program.resolver.resolveFunction(prototype, null);
  if (!instance) throw new Error(`assembly/math/fixed.ts does not define ${name}.`);
  return instance;
}

export function callSupport(compiler: Compiler, name: string, operands: Code[], place: Node): Value {
  const instance = supportFunction(compiler.program, name);
  return { code: compiler.makeCallDirect(instance, operands, place), type: instance.signature.returnType };
}

/** Any number is assignable to Fixed and Fixed to no other, which makes it the common type of a mixture. */
export function hookTypeRelations(): void {
  for (const name of ["equals", "isStrictlyAssignableTo"]) {
    hook<Type, [Type, boolean?], boolean>(Type.prototype, name, (self, original, other, signedness) =>
      self === FIXED || other === FIXED ? self === other : original(other, signedness),
    );
  }
  hook<Type, [Type, boolean?], boolean>(Type.prototype, "isAssignableTo", (self, original, target, signedness) => {
    if (target === FIXED) return self.isNumericValue;
    return self !== FIXED && original(target, signedness);
  });
  // Nothing converts the result of a callback or an override, so there Fixed matches only itself.
  hook<Signature, [Signature, boolean?], boolean>(
    Signature.prototype,
    "isAssignableTo",
    (self, original, target, override) =>
      (self.returnType === FIXED) === (target.returnType === FIXED) && original(target, override),
  );
}
