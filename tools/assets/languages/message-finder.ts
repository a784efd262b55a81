// Finds the texts that reach `t`, `plural` and `translatable`, by following their arguments back through the source.
import path from "node:path";
import ts from "../../system/typescript.cts";
import type { Diagnostic, Location } from "../../diagnostics/diagnostic.ts";
import { placeholdersOf, quote, type Occurrence } from "./messages.ts";
import type { SourceWords, TranslatedMember } from "./source-words.ts";

type Call = ts.CallExpression | ts.NewExpression;

/** What a call says of all the texts that reach it. */
interface Use {
  call: Call;
  context?: string;
  /** The placeholders that it fills, if that can be told. */
  values?: Set<string>;
  seen: Set<ts.Node>;
}

function locate(node: ts.Node): Location {
  const file = node.getSourceFile();
  const { line, character } = file.getLineAndCharacterOfPosition(node.getStart());
  const lineText = file.text.slice(node.getStart() - character, file.getLineEndOfPosition(node.getStart()));
  const length = Math.min(node.getWidth(), lineText.length - character);
  return { file: path.resolve(file.fileName), line: line + 1, column: character + 1, length, lineText };
}

function unwrapped(node: ts.Expression): ts.Expression {
  const isWrapper =
    ts.isParenthesizedExpression(node) ||
    ts.isAssertionExpression(node) ||
    ts.isSatisfiesExpression(node) ||
    ts.isNonNullExpression(node);
  return isWrapper ? unwrapped(node.expression) : node;
}

function isSum(node: ts.Node): node is ts.BinaryExpression {
  return ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.PlusToken;
}

/** gettext's convention: a comment that starts with "Translators:", before the text or anything that it is part of. */
function commentFor(node: ts.Node): string | undefined {
  const { text } = node.getSourceFile();
  for (let holder = node; !ts.isSourceFile(holder); holder = holder.parent) {
    const comments = text.slice(holder.pos, holder.getStart()).replace(/^\s*(\/\/|\/\*+|\*(?!\/))|\*\//gm, "");
    const found = /^\s*translators:(.*)/ims.exec(comments);
    if (found) return found[1].trim().replace(/\s+/g, " ");
    if (ts.isStatement(holder)) break;
  }
  return undefined;
}

export class MessageFinder {
  private readonly checker: ts.TypeChecker;
  private readonly calls: readonly Call[];
  private readonly occurrences: Occurrence[] = [];
  private readonly members: TranslatedMember[] = [];
  private readonly diagnostics: Diagnostic[] = [];
  private readonly callsByTarget = new Map<ts.Node, Call[]>();

  constructor(checker: ts.TypeChecker, calls: readonly Call[]) {
    this.checker = checker;
    this.calls = calls;
  }

  declarationOf(node: ts.Node): ts.Declaration | undefined {
    const isShorthand = ts.isShorthandPropertyAssignment(node.parent);
    const symbol = isShorthand
      ? this.checker.getShorthandAssignmentValueSymbol(node.parent)
      : this.checker.getSymbolAtLocation(node);
    return (symbol && symbol.flags & ts.SymbolFlags.Alias ? this.checker.getAliasedSymbol(symbol) : symbol)
      ?.valueDeclaration;
  }

  /** `module` declares the three functions. */
  find(module: ts.SourceFile): Pick<SourceWords, "occurrences" | "members" | "hasMarks" | "diagnostics"> {
    const own = this.calls.flatMap((call) => {
      const target = this.declarationOf(call.expression);
      if (!target) return [];
      if (!this.callsByTarget.has(target)) this.callsByTarget.set(target, []);
      this.callsByTarget.get(target)!.push(call);
      return target.getSourceFile() === module ? [{ call, name: ts.getNameOfDeclaration(target)?.getText() }] : [];
    });
    for (const { call, name } of own) {
      const [first, second, third, fourth] = call.arguments ?? [];
      if (name === "t" && first) this.follow(first, this.useOf(call, second));
      if (name === "translatable" && first)
        this.follow(first, { call, context: second && this.contextIn(second), seen: new Set() });
      if (name === "plural" && third) this.addPlural(second, third, this.useOf(call, fourth));
    }
    const hasMarks = own.some(({ name }) => name === "translatable");
    return { occurrences: this.occurrences, members: this.members, hasMarks, diagnostics: this.diagnostics };
  }

  private useOf(call: Call, argument: ts.Expression | undefined): Use {
    const use: Use = { call, values: new Set(), seen: new Set() };
    const values = argument && unwrapped(argument);
    if (!values) return use;
    if (!ts.isObjectLiteralExpression(values)) return { ...use, values: undefined };
    for (const property of values.properties) {
      const name = property.name && "text" in property.name ? property.name.text : undefined;
      if (name === undefined) use.values = undefined;
      else use.values?.add(name);
      if (name === "context")
        use.context = this.contextIn(
          ts.isPropertyAssignment(property) ? property.initializer : (property.name as ts.Identifier),
        );
    }
    return use;
  }

  private contextIn(node: ts.Expression): string | undefined {
    const context = this.constantText(node);
    if (context === undefined) {
      this.report(
        "error",
        "A context must be known when the game is built.",
        node,
        'Write it out, as in { context: "shop" }.',
      );
    }
    return context || undefined;
  }

  private constantText(given: ts.Expression, depth = 0): string | undefined {
    const node = unwrapped(given);
    if (ts.isStringLiteralLike(node)) return node.text;
    if (isSum(node)) {
      const parts = [node.left, node.right].map((side) => this.constantText(side, depth));
      return parts.includes(undefined) ? undefined : parts.join("");
    }
    const declaration = ts.isIdentifier(node) && depth < 8 ? this.declarationOf(node) : undefined;
    const isConstant =
      declaration && ts.isVariableDeclaration(declaration) && declaration.parent.flags & ts.NodeFlags.Const;
    return isConstant && declaration.initializer ? this.constantText(declaration.initializer, depth + 1) : undefined;
  }

  private addPlural(one: ts.Expression, other: ts.Expression, use: Use): void {
    const [text, plural] = [one, other].map((node) => this.constantText(node));
    use.values?.add("count");
    if (text !== undefined && plural !== undefined) return this.add(one, use, text, plural);
    const fix = 'Write them out, as in plural(coins, "{count} coin", "{count} coins").';
    this.report(
      "warning",
      "These texts are not known when the game is built, so translators never see them.",
      use.call,
      fix,
    );
  }

  private add(node: ts.Node, { call, context, values }: Use, text: string, plural?: string): void {
    this.occurrences.push({
      text,
      plural,
      context,
      comment: commentFor(node) ?? commentFor(call),
      location: locate(node),
    });
    const [unfilled] = values ? [...placeholdersOf(text, plural)].filter((name) => !values.has(name)) : [];
    if (unfilled === undefined) return;
    const message = `${quote(text)} has the placeholder {${unfilled}}, and is given no value for it.`;
    this.report("error", message, call, `Give it one after the text, as in { ${unfilled}: 3 }.`);
  }

  /** Adds every text that an expression can be, or can hold. */
  private follow(given: ts.Expression, use: Use): void {
    const node = unwrapped(given);
    if (use.seen.has(node)) return;
    use.seen.add(node);
    const followAll = (nodes: readonly ts.Expression[]): void => nodes.forEach((each) => this.follow(each, use));
    const text = ts.isIdentifier(node) ? undefined : this.constantText(node);
    if (text !== undefined) this.add(node, use, text);
    else if (ts.isTemplateExpression(node) || isSum(node)) {
      const message = "This text is put together as the game runs, so translators never see it.";
      this.report("warning", message, node, 'Use a placeholder, as in t("Hello, {name}!", { name }).');
    } else if (ts.isConditionalExpression(node)) followAll([node.whenTrue, node.whenFalse]);
    else if (ts.isBinaryExpression(node))
      followAll(/^(\?\?|\|\|)$/.test(node.operatorToken.getText()) ? [node.left, node.right] : []);
    else if (ts.isArrayLiteralExpression(node)) followAll(node.elements);
    else if (ts.isObjectLiteralExpression(node))
      followAll(node.properties.filter(ts.isPropertyAssignment).map(({ initializer }) => initializer));
    else if (ts.isElementAccessExpression(node) || ts.isSpreadElement(node)) this.follow(node.expression, use);
    else if (ts.isPropertyAccessExpression(node)) this.followMember(node.name, this.declarationOf(node.name), use);
    else if (ts.isIdentifier(node)) this.followDeclaration(this.declarationOf(node), use);
  }

  /** A member that the source does not declare with its value may be one of an asset's. */
  private followMember(name: ts.MemberName, declaration: ts.Declaration | undefined, use: Use): void {
    const before = this.occurrences.length;
    this.followDeclaration(declaration, use);
    if (this.occurrences.length === before)
      this.members.push({ name: name.text, context: use.context, location: locate(name) });
  }

  private followDeclaration(node: ts.Declaration | undefined, use: Use): void {
    if (!node || use.seen.has(node)) return;
    use.seen.add(node);
    if (ts.isParameter(node)) this.followParameter(node, use);
    if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent)) {
      const name = node.propertyName ?? node.name;
      if (ts.isIdentifier(name)) this.followMember(name, undefined, use);
    }
    const loop = node.parent?.parent;
    if (ts.isVariableDeclaration(node) && ts.isForOfStatement(loop)) this.follow(loop.expression, use);
    const { initializer } = node as { initializer?: ts.Expression };
    if (initializer) this.follow(initializer, use);
  }

  /** A function that translates what it is given, or a callback that is given each item of a list. */
  private followParameter(parameter: ts.ParameterDeclaration, use: Use): void {
    const owner = parameter.parent;
    const index = owner.parameters.indexOf(parameter);
    const { parent } = owner;
    if (ts.isCallExpression(parent) && ts.isPropertyAccessExpression(parent.expression)) {
      if (index === 0 && /^(map|flatMap|forEach)$/.test(parent.expression.name.text))
        this.follow(parent.expression.expression, use);
      return;
    }
    const isNamedByParent =
      ts.isConstructorDeclaration(owner) || ts.isArrowFunction(owner) || ts.isFunctionExpression(owner);
    for (const call of this.callsByTarget.get(isNamedByParent ? parent : owner) ?? []) {
      for (const argument of call.arguments?.slice(index, parameter.dotDotDotToken ? undefined : index + 1) ?? [])
        this.follow(argument, use);
    }
  }

  private report(severity: Diagnostic["severity"], message: string, node: ts.Node, fix: string): void {
    this.diagnostics.push({ severity, message, location: locate(node), fix });
  }
}
