import { readFileSync } from "node:fs";
import path from "node:path";
import ts from "../../system/typescript.cts";

const { SyntaxKind } = ts;

/**
 * Sorts test files into as few ROMs as keeps them apart. All top-level code in a ROM runs before or between its
 * tests, so a file whose top level could change anything gets a ROM to itself.
 */
export function groupTestFiles(root: string, files: readonly string[]): string[][] {
  const shared = files.filter((file) => onlyDeclares(new TextDecoder().decode(readFileSync(path.join(root, file)))));
  const alone = files.filter((file) => !shared.includes(file)).map((file) => [file]);
  return shared.length > 0 ? [shared, ...alone] : alone;
}

/** Whether running this file's top level does nothing but declare. One that cannot be parsed does not count. */
export function onlyDeclares(text: string): boolean {
  const { diagnostics = [] } = ts.transpileModule(text, { reportDiagnostics: true });
  return (
    diagnostics.length === 0 && !mayChangeState(ts.createSourceFile("test.ts", text, ts.ScriptTarget.Latest, true))
  );
}

function mayChangeState(node: ts.Node): boolean {
  const { parent } = node;
  // A loop that declares tests may count them.
  if (parent && ts.isForStatement(parent) && node === parent.incrementor && parent.initializer) return false;
  const isInstanceField =
    ts.isPropertyDeclaration(node) && !(ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Static);
  // These run later, if at all.
  if (ts.isFunctionLike(node) || isInstanceField) return false;
  return changesState(node) || !!ts.forEachChild(node, mayChangeState);
}

function changesState(node: ts.Node): boolean {
  if (ts.isCallExpression(node)) return node.expression.getText() !== "test";
  if (ts.isImportDeclaration(node)) return !node.importClause;
  if (ts.isBinaryExpression(node))
    return (
      node.operatorToken.kind >= SyntaxKind.FirstAssignment && node.operatorToken.kind <= SyntaxKind.LastAssignment
    );
  if (ts.isPrefixUnaryExpression(node))
    return node.operator === SyntaxKind.PlusPlusToken || node.operator === SyntaxKind.MinusMinusToken;
  return [ts.isNewExpression, ts.isPostfixUnaryExpression, ts.isDeleteExpression, ts.isTaggedTemplateExpression].some(
    (is) => is(node),
  );
}
