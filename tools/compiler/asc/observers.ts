// Moments in asc's work that a subclass of its compiler cannot see, since the methods are private.
import * as asc from "assemblyscript";
import { type Code, hook } from "./internals.ts";

export interface Observer {
  builtinCalled(name: string, call: asc.CallExpression, result: Code): void;
  /** All that the entry file reaches is compiled, and more may still be added. */
  programCompiled(): void;
}

const observers = new WeakMap<asc.Compiler, Observer>();

export function observe(compiler: asc.Compiler, observer: Observer): void {
  observers.set(compiler, observer);
}

export function hookObservers(): void {
  hook<asc.Compiler, [asc.FunctionPrototype, asc.CallExpression, asc.Type], Code>(
    asc.Compiler.prototype,
    "compileCallExpressionBuiltin",
    (compiler, original, prototype, call, type) => {
      const result = original(prototype, call, type);
      observers.get(compiler)?.builtinCalled(prototype.name, call, result);
      return result;
    },
  );
  hook<asc.Compiler, [asc.File], void>(asc.Compiler.prototype, "compileModuleExports", (compiler, original, file) => {
    original(file);
    if (file.source.sourceKind === asc.SourceKind.UserEntry) observers.get(compiler)?.programCompiled();
  });
}
