// The uses of a `let`, a `const` or a class that may run before its declaration does. The checker refuses those that it can
// see, which leaves the ones in a function that is called too soon, and in files that import each other.
import ts from "../../../system/typescript.cts";
import type { Checked } from "../checking/checked.ts";
import { constructorOf, extendsClause, isStatic, withoutWrapping } from "./names.ts";
import { isReference } from "./scopes.ts";
import { walkInOrder } from "./walk.ts";

/** By declaration. */
export type EarlyUses = Map<ts.Node, Set<ts.Node>>;

/** The code that a call, a `new` or a getter runs at once, as far as names tell. */
function codeRunBy(checked: Checked, node: ts.Node): ts.Node[] {
  if (ts.isNewExpression(node)) {
    const code: ts.Node[] = [];
    for (let made = checked.classAt(node.expression); made && checked.isGame(made);) {
      const fields = made.members.filter(ts.isPropertyDeclaration).filter((each) => !isStatic(each));
      code.push(...fields.flatMap(({ initializer }) => initializer ?? []), ...[constructorOf(made)?.body ?? []].flat());
      const clause = extendsClause(made);
      made = clause && checked.classAt(clause.expression);
    }
    return code;
  }
  if (!ts.isCallExpression(node) && !ts.isPropertyAccessExpression(node)) return [];
  const callee = ts.isCallExpression(node) ? withoutWrapping(node.expression) : node;
  const symbol = checked.symbolAt(callee);
  const declared = ts.isFunctionLike(callee) ? callee : symbol && checked.declarationOf(symbol);
  if (!declared || (callee === node && !ts.isGetAccessor(declared))) return [];
  const isListMethod =
    ts.isInterfaceDeclaration(declared.parent) && /^(Readonly)?(Array|Map|Set)/.test(declared.parent.name.text);
  const targets = isListMethod
    ? (node as ts.CallExpression).arguments
    : [(declared as ts.VariableDeclaration).initializer ?? declared];
  return targets.flatMap((each) => {
    const { body, asteriskToken } = each as ts.FunctionLikeDeclaration;
    return ts.isFunctionLike(each) && body && !asteriskToken && checked.isGame(each) ? [body] : [];
  });
}

/** `statements` run in order, and are where `declarations` stand. */
export function findEarlyUses(
  checked: Checked,
  statements: readonly ts.Node[],
  declarations: readonly ts.Node[],
): EarlyUses {
  const pending = new Set(declarations);
  const names = new Set(declarations.map((each) => (each as ts.NamedDeclaration).name!.getText()));
  const found: EarlyUses = new Map();
  const entered = new Set<ts.Node>();
  const waiting: ts.Node[] = [];

  const declare = (node: ts.Node): void => {
    if (!pending.has(node)) return;
    for (let code = waiting.pop(); code; code = waiting.pop()) walk(code, true);
    pending.delete(node);
  };
  const walk = (root: ts.Node, isCalled: boolean): void =>
    walkInOrder(root, {
      enter: (node) => {
        if (pending.size === 0 || ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) return false;
        const isSuspect = ts.isIdentifier(node) && names.has(node.text) && isReference(node);
        const declaration = isSuspect ? checked.symbolAt(node)?.valueDeclaration : undefined;
        if (declaration && pending.has(declaration))
          found.set(declaration, (found.get(declaration) ?? new Set<ts.Node>()).add(node));
        if (ts.isClassDeclaration(node) && !isCalled) declare(node);
        return !ts.isPropertyDeclaration(node) || isStatic(node);
      },
      leave: (node) => {
        for (const code of codeRunBy(checked, node)) if (!entered.has(code) && entered.add(code)) waiting.push(code);
        if (!isCalled) declare(node);
        // The rest of an async function runs later.
        return isCalled && ts.isAwaitExpression(node);
      },
    });

  for (const statement of statements) walk(statement, false);
  return found;
}
