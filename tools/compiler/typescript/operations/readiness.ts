// A variable that may be used before its declaration has run gets a flag, which just those uses test.
import ts from "../../../system/typescript.cts";
import type { Body } from "../body.ts";
import { type EarlyUses, findEarlyUses } from "../source/early-uses.ts";
import { isAmbient } from "../source/names.ts";
import { isGlobal, scopeOf, scopesOf } from "../source/scopes.ts";
import type { Variable } from "../value.ts";
import type { World } from "../world.ts";
import { stringConstant } from "./text.ts";
import { holderOf, makeCell, variableFor } from "./variables.ts";

function isBlockScoped(declaration: ts.Node): boolean {
  if (isAmbient(declaration) || ts.isFunctionDeclaration(declaration) || ts.isClassExpression(declaration))
    return false;
  return ts.isClassDeclaration(declaration)
    ? !!declaration.name
    : !!(ts.getCombinedNodeFlags(declaration) & ts.NodeFlags.BlockScoped);
}

function earlyUsesIn(world: World, scope: ts.Node): EarlyUses | undefined {
  const { checked } = world;
  if (ts.isSourceFile(scope)) {
    return world.memo("early uses", "", () => {
      const files = world.filesInOrder.filter((file) => checked.isGame(file));
      const declarations = files.flatMap((file) => scopesOf(checked, file).globals.filter(isBlockScoped));
      return findEarlyUses(
        checked,
        files.flatMap((file) => [...file.statements]),
        declarations,
      );
    });
  }
  if (!ts.isBlock(scope)) return undefined;
  return world.memo(scope, "early uses", () => {
    const scopes = scopesOf(checked, scope);
    const shared = scopes
      .declaredIn(scope)
      .filter((each) => isBlockScoped(each) && !isGlobal(each) && scopes.needsCell(each));
    return findEarlyUses(checked, scope.statements, shared);
  });
}

function earlyUsesOf({ world, checked }: Body, declaration: ts.Node): Set<ts.Node> | undefined {
  const isVariable =
    ts.isVariableDeclaration(declaration) || ts.isBindingElement(declaration) || ts.isClassDeclaration(declaration);
  if (!isVariable || !checked.isGame(declaration)) return undefined;
  return earlyUsesIn(world, isGlobal(declaration) ? declaration.getSourceFile() : scopeOf(declaration))?.get(
    declaration,
  );
}

function flagOf(body: Body, declaration: ts.Node): string {
  const { world } = body;
  if (!isGlobal(declaration)) return `${holderOf(body, variableFor(body, declaration).readiness!)}.value`;
  return world.memo(declaration, "readiness", () =>
    world.definitions.add("isReady", { section: "global", write: (name) => `let ${name}: bool = false;` }),
  );
}

/** At the start of a block. Closures share a local's flag as they do the local. */
export function makeFlag(body: Body, variable: Variable): void {
  const { declaration, cell } = variable;
  if (!earlyUsesOf(body, declaration)) return;
  variable.readiness ??= {
    name: "",
    declaration,
    place: body.world.classes.placeFor({ kind: "boolean" }),
    cell,
    isReassigned: true,
  };
  makeCell(body, variable.readiness);
}

/** Where a declaration has just run. */
export function markReady(body: Body, declaration: ts.Node): void {
  const { name } = declaration as ts.VariableDeclaration;
  if (name && !ts.isIdentifier(name)) for (const element of name.elements) markReady(body, element);
  else if (earlyUsesOf(body, declaration)) body.emit(`${flagOf(body, declaration)} = true`);
}

export function requireReady(body: Body, use: ts.Identifier): void {
  const declaration = body.checked.symbolAt(use)?.valueDeclaration;
  if (!declaration || !earlyUsesOf(body, declaration)?.has(use)) return;
  body.when(`!${flagOf(body, declaration)}`, () =>
    body.discard(body.lowering.callLibrary(body, "checks", "failUninitialised", [stringConstant(body, use.text)])),
  );
}
