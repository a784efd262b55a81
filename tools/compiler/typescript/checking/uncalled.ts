// Mistakes with kinds of number show only when code is translated, so the functions that nothing calls are translated too.
import ts from "../../../system/typescript.cts";
import { functionAtom } from "../operations/copies.ts";
import type { Procedure } from "../procedure.ts";
import { isStatic } from "../source/names.ts";
import type { World } from "../world.ts";

function functionsIn(world: World, node: ts.Node): Procedure[] {
  if (ts.isSourceFile(node) || ts.isModuleBlock(node))
    return node.statements.flatMap((each) => functionsIn(world, each));
  if (ts.isModuleDeclaration(node)) return node.body ? functionsIn(world, node.body) : [];
  if (ts.isClassDeclaration(node))
    return node.typeParameters || world.classes.isMadeAtRunTime(node)
      ? []
      : node.members.flatMap((each) => functionsIn(world, each));
  if (
    !(ts.isFunctionDeclaration(node) || ts.isMethodDeclaration(node) || ts.isAccessor(node)) ||
    !node.body ||
    node.typeParameters
  )
    return [];
  const owner = ts.isClassLike(node.parent) && !isStatic(node) ? world.classes.gameClass(node.parent) : undefined;
  return [functionAtom(world, node, { owner }).copies.get(undefined)!];
}

/** Adds their errors to the world's. Says whether there were any such functions, which leave it of no use for writing. */
export function checkUncalled(world: World): boolean {
  const { checked, classes, flows } = world;
  const uncalled = checked.gameFiles.flatMap((file) => functionsIn(world, file)).filter(({ isCalled }) => !isCalled);
  if (uncalled.length === 0) return false;
  const known = new Map(world.errors);
  world.isWriting = false;
  for (const procedure of uncalled) {
    for (const input of procedure.inputs) classes.fill(input, input.form);
    if (procedure.self && procedure.owner) flows.put(procedure.owner, procedure.self);
    world.reach(procedure);
  }
  world.solve();
  world.isWriting = true;
  world.layout.start();
  for (const procedure of uncalled) world.write(procedure);
  // Any other refusal may be only for want of a real caller.
  for (const [node, advice] of world.errors) if (!known.has(node) && !advice.isAboutKinds) world.errors.delete(node);
  return true;
}
