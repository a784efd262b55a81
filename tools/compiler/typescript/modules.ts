// The top-level code of the game's files, in the order in which JavaScript would run it.
import ts from "typescript";
import type { Body } from "./body.ts";
import type { Checked } from "./checking/checked.ts";
import { print } from "./output/statements.ts";
import { Procedure } from "./procedure.ts";
import { scopesOf } from "./source/scopes.ts";
import { statementList } from "./syntax/declarations.ts";
import type { World } from "./world.ts";

/** TypeScript drops an import whose names are used only as types, and its file then does not run. */
function runsItsFile(
  checked: Checked,
  node: ts.Statement,
): node is (ts.ImportDeclaration | ts.ExportDeclaration) & { moduleSpecifier: ts.Expression } {
  if (ts.isExportDeclaration(node)) return !!node.moduleSpecifier && !node.isTypeOnly;
  if (!ts.isImportDeclaration(node)) return false;
  const { usedImports } = scopesOf(checked, node);
  return !node.importClause || [...usedImports].some((used) => used.pos >= node.pos && used.end <= node.end);
}

/** Each file after those that it imports. */
export function filesInOrder(checked: Checked): ts.SourceFile[] {
  const seen = new Set<ts.SourceFile>();
  const ordered: ts.SourceFile[] = [];
  const visit = (file: ts.SourceFile | undefined): void => {
    if (!file || seen.has(file)) return;
    seen.add(file);
    for (const node of checked.isNative(file) ? [] : file.statements)
      if (runsItsFile(checked, node)) visit(checked.importedFile(node.moduleSpecifier));
    ordered.push(file);
  };
  visit(checked.entry);
  return ordered;
}

/** The entry file's exported variables, which a play test can read. */
export function exportsOf({ checked, globals }: World): string[] {
  return [...checked.exportsOf(checked.entry)].flatMap(([name, { valueDeclaration }]) => {
    const variable =
      valueDeclaration && ts.isVariableDeclaration(valueDeclaration) ? globals.get(valueDeclaration) : undefined;
    return variable && variable.place.atoms.size > 0 ? [`export { ${variable.global} as ${name} };`] : [];
  });
}

export function topLevelOf(checked: Checked, file: ts.SourceFile): Procedure {
  const lower = (body: Body): string => {
    statementList(body, file.statements);
    return body.world.isWriting ? `{\n${body.declarations()}${print(body.statements)}\n}` : "";
  };
  return Object.assign(new Procedure(file, lower), { title: `start:${checked.keyOf(file)}` });
}
