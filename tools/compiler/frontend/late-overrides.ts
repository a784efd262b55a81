import * as asc from "assemblyscript";

/** asc leaves overriding methods until last, which is too late for whatever must know all of a game's classes. */
export function compileOverrides(compiler: asc.Compiler): void {
  const { resolver, overrideStubs, functionTable } = compiler;
  do {
    resolver.discoveredOverride = false;
    for (const value of functionTable) if (value.is(asc.CommonFlags.Overridden)) compiler.ensureOverrideStub(value);
    for (const method of overrideStubs) {
      for (const override of resolver.resolveOverrides(method) ?? []) compiler.compileFunction(override);
    }
  } while (resolver.discoveredOverride);
}
