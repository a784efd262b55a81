import ts from "../../../system/typescript.cts";
import type { Body, Call } from "../body.ts";
import { unavailable } from "../checking/advice.ts";
import { isValue, takeArguments } from "../operations/arguments.ts";
import { callNative } from "../operations/native-calls.ts";
import { noteFloat } from "../operations/numbers.ts";
import { globalBindings } from "../operations/statics.ts";
import type { Value, Want } from "../value.ts";

/** Translates a call to one global function. Giving undefined leaves it to the library, or to asc's. */
export type Builtin = (body: Body, call: Call, path: string) => Value | undefined;
export type Builtins = Record<string, Builtin>;

export function argumentsOf(body: Body, call: Call, want: Want = { allowsMissing: false }): Value[] {
  return takeArguments(body, call, [], () => want);
}

/** The first argument, for a function that has no use for more, as when it is given to `map`. */
export function soleArgument(body: Body, call: Call, want?: Want): Value {
  const args = argumentsOf(body, call, want);
  return args.slice(1).every(({ isStable }) => isStable) ? args[0] : args.map((each) => body.hold(each))[0];
}

export function hasSoleArgument({ args }: Call): boolean {
  return args.length === 1 && args.every((each) => (isValue(each) ? !each.isSpread : !ts.isSpreadElement(each)));
}

export function named(names: string, builtin: Builtin): Builtins {
  return Object.fromEntries(names.split(" ").map((name) => [name, builtin]));
}

/** Calls a function of asc's library as its typings declare it. */
export function callStandard(body: Body, call: Call, path: string): Value {
  const nodes = body.checked.standardSymbol(path)?.declarations?.filter(ts.isFunctionLike) ?? [];
  if (nodes.length === 0) body.refuse(unavailable(path));
  if (path.includes("Math")) noteFloat(body);
  return callNative(
    body,
    { nodes, bindings: globalBindings(body, path), write: (types, args) => `${path}${types}(${args})` },
    call,
  );
}
