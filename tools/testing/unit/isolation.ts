import { readFileSync } from "node:fs";
import path from "node:path";
import * as asc from "assemblyscript";
import { extendProgram } from "../../compiler/typescript/extensions.ts";
import { isStep, walk } from "../../compiler/typescript/syntax-tree.ts";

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
  const program = new asc.Program(new asc.Options());
  try {
    extendProgram(program);
    program.parser.parseFile(text, "test.ts", true);
    return program.diagnostics.length === 0 && program.sources.at(-1)!.statements.every(isHarmless);
  } finally {
    program.module.dispose();
  }
}

function isHarmless(statement: asc.Node): boolean {
  let harmless = true;
  walk(statement, (node, parent) => {
    // A loop that declares tests may count them.
    if (parent instanceof asc.ForStatement && node === parent.incrementor && parent.initializer) return false;
    const isInstanceField = node instanceof asc.FieldDeclaration && !node.is(asc.CommonFlags.Static);
    // These run later, if at all.
    if (node instanceof asc.FunctionDeclaration || isInstanceField) return false;
    if (mayChangeState(node)) harmless = false;
    return harmless;
  });
  return harmless;
}

function mayChangeState(node: asc.Node): boolean {
  if (node instanceof asc.CallExpression) return node.expression.range.toString() !== "test";
  if (node instanceof asc.ImportStatement) return !node.declarations && !node.namespaceName;
  if (node instanceof asc.BinaryExpression) {
    const between = node.range.source.text.slice(node.left.range.end, node.right.range.start);
    return /(?<![=!<>])=(?!=)|<<=|>>=/.test(between);
  }
  return node instanceof asc.NewExpression || isStep(node);
}
