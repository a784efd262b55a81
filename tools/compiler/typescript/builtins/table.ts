// Calls to what is not the game's: a global, or a function of plain AssemblyScript.
import ts from "../../../system/typescript.cts";
import type { Body, Call } from "../body.ts";
import { unavailable } from "../checking/advice.ts";
import { nativeNameOf } from "../operations/declared-names.ts";
import { callFunction, libraryFunction } from "../operations/invoke.ts";
import { callNative } from "../operations/native-calls.ts";
import type { Static } from "../types/atoms.ts";
import { NO_BINDINGS } from "../types/forms.ts";
import type { Value } from "../value.ts";
import { ASSEMBLYSCRIPT } from "./assemblyscript.ts";
import { callStandard, hasSoleArgument } from "./builtin.ts";
import { CONSOLE } from "./console.ts";
import { MATH } from "./math.ts";
import { INTRINSICS, OBJECTS } from "./objects.ts";

const GLOBALS = new Map(Object.entries({ ...ASSEMBLYSCRIPT, ...CONSOLE, ...MATH, ...OBJECTS }));

/** `Array.from` is `from` in the library's globals/array.ts. */
function callLibraryGlobal(body: Body, path: string, call: Call): Value | undefined {
  const [first, member] = path.split(".");
  const hasOneCode = path === "String.fromCharCode" && hasSoleArgument(call);
  const target = member
    ? libraryFunction(body, `globals/${first.toLowerCase()}`, member)
    : libraryFunction(body, "globals/functions", first);
  return target && !hasOneCode ? callFunction(body, target, call) : undefined;
}

function callGlobal(body: Body, path: string, call: Call): Value {
  return GLOBALS.get(path)?.(body, call, path) ?? callLibraryGlobal(body, path, call) ?? callStandard(body, call, path);
}

export function callStatic(body: Body, callee: Value, call: Call): Value {
  const [{ path, symbol, name }] = callee.type as Set<Static>;
  body.discard(callee);
  if (path !== undefined) return callGlobal(body, path, call);
  const nodes = symbol!.declarations!.filter(ts.isFunctionLike) as ts.FunctionDeclaration[];
  if (nodes.length === 0) body.refuse(unavailable(`Calling ${name}`));
  if (body.checked.roleOf(nodes[0]) === "library") return INTRINSICS[name](body, call, name)!;
  return callNative(
    body,
    { nodes, bindings: NO_BINDINGS, write: (types, args) => `${nativeNameOf(body, nodes[0])}${types}(${args})` },
    call,
  );
}
