// A generator that nothing else holds, and that has not been started, need not be closed, and its code can take the place
// of a loop over it. One that is passed straight from its call to a parameter that is used once is such a generator too.
import ts from "../../../system/typescript.cts";
import type { Body } from "../body.ts";
import { parametersOf } from "../source/names.ts";
import { containerOf, scopesOf } from "../source/scopes.ts";
import { builtInName, some } from "../types/atoms.ts";
import { Place } from "../types/place.ts";
import type { Value } from "../value.ts";

function staleFlagOf({ world }: Body, input: Place): Place {
  return world.memo(input, "given a used generator", () => new Place());
}

/** The place of the parameter that a name reads, if nothing else does, and this only once for each call. */
function soleUseOf({ checked, procedure }: Body, name: ts.Identifier): Place | undefined {
  const parameter = checked.symbolAt(name)?.valueDeclaration;
  if (!parameter || !ts.isParameter(parameter) || parameter.initializer || parameter.dotDotDotToken) return undefined;
  const owner = parameter.parent;
  if (owner !== procedure.node || containerOf(name) !== owner || ts.isConstructorDeclaration(owner)) return undefined;
  const repeats = (at: ts.Node): boolean | "quit" =>
    at === owner ? "quit" : ts.isIterationStatement(at, false) && !(ts.isForOfStatement(at) && at.expression === name);
  if (ts.findAncestor(name, repeats) || scopesOf(checked, owner).factsOf(parameter).references.length !== 1)
    return undefined;
  return procedure.inputs[parametersOf(owner).indexOf(parameter)];
}

export function isFresh(body: Body, { isNewGenerator, node, type }: Value): boolean {
  if (!node || !some(type, (atom) => builtInName(atom) === "Coroutine")) return false;
  if (!ts.isIdentifier(node)) return !!isNewGenerator && ts.isCallExpression(node);
  const input = soleUseOf(body, node);
  return !!input && body.read(staleFlagOf(body, input)).size === 0;
}

export function noteArgument(body: Body, value: Value, inputs: readonly Place[]): void {
  if (!some(value.type, (atom) => builtInName(atom) === "Coroutine") || isFresh(body, value)) return;
  for (const input of inputs) body.world.flows.raise(staleFlagOf(body, input));
}
