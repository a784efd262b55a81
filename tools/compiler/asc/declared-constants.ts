import { Compiler } from "assemblyscript";
import type { Global } from "assemblyscript";
import { CommonFlags, hook } from "./internals.ts";

/**
 * Lets `declare const` have a class type, as every asset does. asc wants a `!` there, which its parser then refuses. The
 * mark is taken off again, since it would add a null check to each use.
 */
export function hookDeclaredConstants(): void {
  hook<Compiler, [Global], boolean>(Compiler.prototype, "compileGlobal", (_compiler, original, global) => {
    if (!global.is(CommonFlags.Ambient | CommonFlags.Const)) return original(global);
    global.set(CommonFlags.DefinitelyAssigned);
    const compiled = original(global);
    global.unset(CommonFlags.DefinitelyAssigned);
    return compiled;
  });
}
