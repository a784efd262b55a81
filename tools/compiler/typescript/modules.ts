// The top-level code of the game's files, in the order in which JavaScript would run it.
import ts from "../../system/typescript.cts";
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

/** A game that names what it takes from the SDK runs the plain part of it, and of the rest only what it uses. */
function filesRunBy(checked: Checked, node: ts.Statement): (ts.SourceFile | undefined)[] {
  if (!runsItsFile(checked, node)) return [];
  const file = checked.importedFile(node.moduleSpecifier);
  const names = ts.isImportDeclaration(node) ? node.importClause?.namedBindings : node.exportClause;
  if (!file || !checked.isGame(node) || checked.roleOf(file) !== "library" || !names || !("elements" in names))
    return [file];
  const { usedImports } = scopesOf(checked, node);
  const used = [...names.elements].filter((each) => ts.isExportSpecifier(each) || usedImports.has(each));
  const homes = used.flatMap(({ name }) => checked.symbolAt(name)?.valueDeclaration?.getSourceFile() ?? []);
  const plain = file.statements
    .flatMap((each) => filesRunBy(checked, each))
    .filter((each) => each && checked.isNative(each));
  return [...plain, ...homes.filter((each) => !checked.isNative(each))];
}

/** Each file after those that it imports. */
export function filesInOrder(checked: Checked): ts.SourceFile[] {
  const seen = new Set<ts.SourceFile>();
  const ordered: ts.SourceFile[] = [];
  const visit = (file: ts.SourceFile | undefined): void => {
    if (!file || seen.has(file)) return;
    seen.add(file);
    for (const node of checked.isNative(file) ? [] : file.statements) filesRunBy(checked, node).forEach(visit);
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

/** Reaches a file's top-level code, and gives the way to write the statement that runs it. */
export function reachTopLevel(world: World, file: ts.SourceFile): () => string {
  const { definitions, isRevisable } = world;
  const title = `start:${world.checked.keyOf(file)}`;
  const lower = (body: Body): string => {
    statementList(body, file.statements);
    if (isRevisable) return body.placed(`function ${body.text(procedure.name, "void")}`, file);
    return world.isWriting ? `{\n${body.declarations()}${print(body.statements)}\n}` : "";
  };
  const procedure = Object.assign(new Procedure(file, lower), { title });
  const write = (): string => world.write(procedure);
  if (isRevisable) procedure.name = definitions.add("start", { section: "function", title, write });
  world.reach(procedure);
  return isRevisable ? () => `${procedure.name}();` : write;
}
