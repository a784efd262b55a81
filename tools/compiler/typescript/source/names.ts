import ts from "../../../system/typescript.cts";
import type { Checked } from "../checking/checked.ts";
import { idOf } from "../types/forms.ts";

/** The key of `[Symbol.iterator]`, which no text key is likely to be. */
export const ITERATOR = "@@iterator";
export const ASYNC_ITERATOR = "@@asyncIterator";

/** Whether an expression is one of JavaScript's globals, and not the game's own thing of that name. */
export function namesGlobal(checked: Checked, node: ts.Node, name: string): boolean {
  const declaration =
    ts.isIdentifier(node) && node.text === name ? checked.symbolAt(node)?.valueDeclaration : undefined;
  return !!declaration && checked.isAmbientGlobal(declaration);
}

/** The key that an expression always gives. */
export function constantKey(checked: Checked, node: ts.Expression): string | undefined {
  if (ts.isPropertyAccessExpression(node) && namesGlobal(checked, node.expression, "Symbol"))
    return `@@${node.name.text}`;
  if (ts.isStringLiteralLike(node) || ts.isNumericLiteral(node)) return node.text;
  if (!ts.isIdentifier(node) && !ts.isPropertyAccessExpression(node)) return undefined;
  const declaration = checked.symbolAt(node)?.valueDeclaration;
  if (!declaration) return undefined;
  if (ts.isEnumMember(declaration)) return checked.checker.getConstantValue(declaration)?.toString();
  if (!ts.isVariableDeclaration(declaration) || !isConst(declaration) || !declaration.initializer) return undefined;
  const type = checked.typeAt(declaration.name);
  if (type.flags & ts.TypeFlags.UniqueESSymbol) return `@@${declaration.name.getText()}`;
  return type.isStringLiteral() || type.isNumberLiteral() ? String(type.value) : undefined;
}

/** A member's key, if it is known when the game is built. */
export function propertyName(checked: Checked, name: ts.PropertyName | ts.BindingName): string | undefined {
  if (ts.isComputedPropertyName(name)) return constantKey(checked, name.expression);
  if (!ts.isPrivateIdentifier(name)) return "text" in name ? name.text : undefined;
  // A class and its subclass may each have a `#name` of their own.
  const declares = (node: ts.Node): boolean =>
    ts.isClassLike(node) && node.members.some((member) => member.name?.getText() === name.text);
  return `${name.text}@${idOf(ts.findAncestor(name, declares)!)}`;
}

/** Its own name, or else that of the variable or member that it is the value of. */
export function nameOfFunction(checked: Checked, node: ts.FunctionLikeDeclaration | ts.ClassLikeDeclaration): string {
  const { parent } = node;
  if (!node.name && ts.isBinaryExpression(parent) && parent.operatorToken.getText().endsWith("="))
    return ts.isIdentifier(parent.left) ? parent.left.text : "";
  const isHeld =
    ts.isVariableDeclaration(parent) ||
    ts.isPropertyAssignment(parent) ||
    ts.isPropertyDeclaration(parent) ||
    ts.isParameter(parent) ||
    ts.isBindingElement(parent);
  const named = node.name ?? (isHeld ? parent.name : undefined);
  return (named && propertyName(checked, named)?.replace(/^#(.*)@.*|^@@/, "$1")) ?? "";
}

/** The key that a literal's getter or setter serves, if this names the field that holds one. */
export function accessedBy(key: string): string | undefined {
  return /^@@[gs]et (.*)/s.exec(key)?.[1];
}

/** Whether `Object.keys` passes over it. */
export function isHiddenKey(key: string): boolean {
  return /^(@@|#.*@)/.test(key);
}

export function isConst(declaration: ts.Node): boolean {
  return (ts.getCombinedNodeFlags(declaration) & ts.NodeFlags.Const) !== 0;
}

export function hasModifier(node: ts.Node, flag: ts.ModifierFlags): boolean {
  return (ts.getCombinedModifierFlags(node as ts.Declaration) & flag) !== 0;
}

export function isStatic(member: ts.Node): boolean {
  return ts.isClassStaticBlockDeclaration(member) || hasModifier(member, ts.ModifierFlags.Static);
}

/** Whether it is declared only, with its value coming from elsewhere. */
export function isAmbient(node: ts.Node): boolean {
  return !!ts.findAncestor(node, (each) =>
    ts.isSourceFile(each) ? each.isDeclarationFile : hasModifier(each, ts.ModifierFlags.Ambient),
  );
}

/** AssemblyScript puts decorators on functions and variables too, where TypeScript's own accessor does not look. */
export function decoratorsOf(node: ts.Node): ts.Expression[] {
  const holder = ts.isVariableDeclaration(node) ? node.parent.parent : node;
  const modifiers: readonly ts.ModifierLike[] = (holder as ts.HasModifiers).modifiers ?? [];
  return modifiers.filter(ts.isDecorator).map(({ expression }) => expression);
}

export function hasDecorator(node: ts.Node, name: string): boolean {
  return decoratorsOf(node).some((decorator) => ts.isIdentifier(decorator) && decorator.text === name);
}

/** Whether the doc comment or a decorator of a declaration has this tag. */
export function hasTag(node: ts.Node, tag: string): boolean {
  const holder = ts.isVariableDeclaration(node) ? node.parent.parent : node;
  const { text } = node.getSourceFile();
  const comment = ts.getLeadingCommentRanges(text, holder.pos)?.at(-1);
  const words = comment?.kind === ts.SyntaxKind.MultiLineCommentTrivia ? text.slice(comment.pos, comment.end) : "";
  return hasDecorator(node, tag) || (words.includes(`@${tag}`) && new RegExp(`(?<![\\w\`])@${tag}\\b`).test(words));
}

/** The operator that a method overloads, such as `+`, or `prefix -`. */
export function overloadedOperator(member: ts.Node): string | undefined {
  for (const decorator of decoratorsOf(member)) {
    if (!ts.isCallExpression(decorator) || !ts.isStringLiteral(decorator.arguments[0] ?? decorator)) continue;
    const [, placing] = /^operator(?:\.binary)?(?:\.(prefix|postfix))?$/.exec(decorator.expression.getText()) ?? [""];
    if (!decorator.expression.getText().startsWith("operator")) continue;
    return `${placing ? `${placing} ` : ""}${(decorator.arguments[0] as ts.StringLiteral).text}`;
  }
  return undefined;
}

/** The expression within what changes only its type. */
export function withoutWrapping(node: ts.Expression): ts.Expression {
  const isWrapping =
    ts.isParenthesizedExpression(node) || ts.isNonNullExpression(node) || ts.isSatisfiesExpression(node);
  return isWrapping ? withoutWrapping(node.expression) : node;
}

export function withoutCasts(wrapped: ts.Expression): ts.Expression {
  const node = withoutWrapping(wrapped);
  return ts.isAssertionExpression(node) ? withoutCasts(node.expression) : node;
}

/** What an expression stands in, past any parentheses. */
export function parentOf(node: ts.Node): { parent: ts.Node; child: ts.Node } {
  return ts.isParenthesizedExpression(node.parent) ? parentOf(node.parent) : { parent: node.parent, child: node };
}

/** Whether a value goes straight into a template or the log. */
export function isShown(node: ts.Node): boolean {
  const { parent } = parentOf(node);
  return (
    ts.isTemplateSpan(parent) || (ts.isCallExpression(parent) && parent.expression.getText().startsWith("console."))
  );
}

/** The parameters that calls fill, which leaves out `this`. */
export function parametersOf(node: ts.Node | undefined): ts.ParameterDeclaration[] {
  const all = node && ts.isFunctionLike(node) ? node.parameters : [];
  return all.filter(({ name }) => !ts.isIdentifier(name) || name.text !== "this");
}

export function constructorOf(declaration: ts.ClassLikeDeclaration): ts.ConstructorDeclaration | undefined {
  const constructors = declaration.members.filter(ts.isConstructorDeclaration);
  return constructors.find(({ body }) => body) ?? constructors[0];
}

export function extendsClause(declaration: ts.ClassLikeDeclaration): ts.ExpressionWithTypeArguments | undefined {
  return declaration.heritageClauses?.find(({ token }) => token === ts.SyntaxKind.ExtendsKeyword)?.types[0];
}
