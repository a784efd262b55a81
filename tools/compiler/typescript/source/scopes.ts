// What a file's text alone says of its variables: who assigns them, and which closures use them.
import ts from "../../../system/typescript.cts";
import type { Checked } from "../checking/checked.ts";
import { constructorOf, extendsClause, isConst, isStatic, parentOf } from "./names.ts";

const { SyntaxKind } = ts;

export interface VariableFacts {
  references: ts.Node[];
  assignments: ts.Node[];
  /** The functions that use it, other than the one that declares it. */
  capturers: Set<ts.Node>;
}

/** The function whose code a node is part of, or else its file. A field's first value belongs to the constructor. */
export function containerOf(node: ts.Node): ts.Node {
  for (let child = node, at = node.parent; ; child = at, at = at.parent) {
    if (ts.isSourceFile(at)) return at;
    if (ts.isComputedPropertyName(child)) continue;
    if (ts.isPropertyDeclaration(at) && !isStatic(at)) return constructorOf(at.parent) ?? at.parent;
    if (ts.isFunctionLike(at) && "body" in at) return at;
  }
}

/** The function or the static member that a `this` belongs to. */
export function ownerOfThis(node: ts.Node): ts.Node {
  const limit = ts.findAncestor(node.parent, (at) => ts.isClassElement(at) && isStatic(at) && !ts.isFunctionLike(at));
  let container = containerOf(node);
  while (ts.isArrowFunction(container)) container = containerOf(container);
  return limit && limit.pos >= container.pos && limit.end <= container.end ? limit : container;
}

/** Whether there is only ever one of a variable, since it is in no function and no loop. */
export function isGlobal(declaration: ts.Node): boolean {
  if (ts.isClassElement(declaration) || ts.isEnumMember(declaration) || ts.isExportAssignment(declaration)) return true;
  if (!ts.isSourceFile(containerOf(declaration))) return false;
  const isVar =
    !ts.isFunctionDeclaration(declaration) && !(ts.getCombinedNodeFlags(declaration) & ts.NodeFlags.BlockScoped);
  return (isVar && !ts.isCatchClause(declaration.parent)) || isMadeOnce(declaration);
}

export function isMadeOnce(node: ts.Node): boolean {
  return ts.isSourceFile(containerOf(node)) && !ts.findAncestor(node, (at) => ts.isIterationStatement(at, false));
}

/** A class in a function or a loop is made anew each time, and one that extends a mixin only once that has run. */
export function isMadeAtRunTime(checked: Checked, node: ts.Node): boolean {
  if (!ts.isClassLike(node) || checked.isNative(node)) return false;
  if (!isMadeOnce(node)) return true;
  const clause = extendsClause(node);
  const base = clause && checked.classAt(clause.expression);
  return !!clause && (!base || isMadeAtRunTime(checked, base));
}

function isCalled(name: ts.Node): boolean {
  return ts.isCallExpression(name.parent) && name.parent.expression === name;
}

function isAssigned(node: ts.Node): boolean {
  const { parent, child } = parentOf(node);
  if (ts.isBinaryExpression(parent)) {
    const { kind } = parent.operatorToken;
    return parent.left === child && kind >= SyntaxKind.FirstAssignment && kind <= SyntaxKind.LastAssignment;
  }
  if (ts.isPrefixUnaryExpression(parent) || ts.isPostfixUnaryExpression(parent))
    return parent.operator === SyntaxKind.PlusPlusToken || parent.operator === SyntaxKind.MinusMinusToken;
  if (ts.isForOfStatement(parent) || ts.isForInStatement(parent)) return parent.initializer === child;
  if (ts.isArrayLiteralExpression(parent) || ts.isSpreadElement(parent) || ts.isNonNullExpression(parent))
    return isAssigned(parent);
  const isPart = ts.isShorthandPropertyAssignment(parent)
    ? parent.name === child
    : ts.isSpreadAssignment(parent) || (ts.isPropertyAssignment(parent) && parent.initializer === child);
  return isPart && isAssigned(parent.parent);
}

export function isReference(node: ts.Identifier): boolean {
  const { parent } = node;
  if (ts.isShorthandPropertyAssignment(parent)) return true;
  const { name, propertyName, label } = parent as { name?: ts.Node; propertyName?: ts.Node; label?: ts.Node };
  if (ts.isExportSpecifier(parent)) return !parent.isTypeOnly && !parent.parent.parent.isTypeOnly;
  return name !== node && propertyName !== node && label !== node;
}

/** The facts of one file. They depend on nothing outside it, so they last as long as its syntax tree. */
export class Scopes {
  /** Imports that are used as values. TypeScript drops the others, and does not run their files. */
  readonly usedImports = new Set<ts.Node>();
  /** The keys of its classes and literals. */
  readonly keys = new Set<string>();

  private readonly variables = new Map<ts.Node, VariableFacts>();
  private readonly thisFacts = new Map<ts.Node, VariableFacts>();
  private readonly captures = new Map<ts.Node, Set<ts.Node>>();
  private readonly capturedThis = new Map<ts.Node, ts.Node>();
  private readonly usedAsValues = new Set<ts.Node>();
  private readonly locals = new Map<ts.Node, ts.Node[]>();
  private staticFunctions?: Set<ts.Node>;

  constructor(checked: Checked, file: ts.SourceFile) {
    const visit = (node: ts.Node): void => {
      const isHeritage = ts.isExpressionWithTypeArguments(node) && !ts.isPartOfTypeNode(node);
      if ((ts.isTypeNode(node) && !isHeritage) || ts.isImportDeclaration(node) || ts.isInterfaceDeclaration(node))
        return;
      if (ts.isIdentifier(node) && isReference(node)) this.noteReference(checked, node);
      else if (node.kind === SyntaxKind.ThisKeyword || node.kind === SyntaxKind.SuperKeyword || ts.isMetaProperty(node))
        this.noteThis(node);
      else if ((ts.isVariableDeclaration(node) || ts.isBindingElement(node)) && ts.isIdentifier(node.name))
        this.noteLocal(node);
      else if (ts.isFunctionDeclaration(node) ? node.body : ts.isClassLike(node)) this.noteLocal(node);
      const isMember =
        ts.isObjectLiteralElement(node) || ts.isClassElement(node) || ts.isEnumMember(node) || ts.isParameter(node);
      if (isMember && node.name && "text" in node.name) this.keys.add(node.name.text);
      ts.forEachChild(node, visit);
    };
    visit(file);
  }

  factsOf(declaration: ts.Node): VariableFacts {
    return this.factsIn(this.variables, declaration);
  }

  /** Whether a function, or an arrow function within it, says `this`. */
  usesThis(node: ts.Node): boolean {
    return this.thisFacts.has(node);
  }

  /** The function whose `this` an arrow function uses. */
  thisCapturedBy(node: ts.Node): ts.Node | undefined {
    return this.capturedThis.get(node);
  }

  /** The variables that a closure must hold. A function that holds nothing is found by its name. */
  capturesOf(node: ts.Node): ts.Node[] {
    return [...(this.captures.get(node) ?? [])].filter((declaration) => !this.namesStaticFunction(declaration));
  }

  isStaticFunction(node: ts.Node): boolean {
    return !this.isObject(node) && this.capturesOf(node).length === 0;
  }

  isFoundByName(node: ts.Node): boolean {
    return this.namesStaticFunction(ts.isFunctionDeclaration(node) ? node : node.parent);
  }

  /** The variables and functions that a block, a loop or a function itself declares. */
  declaredIn(scope: ts.Node): ts.Node[] {
    return this.locals.get(scope) ?? [];
  }

  /** The variables, functions and classes that there is only ever one of. */
  get globals(): ts.Node[] {
    return [...this.locals.values()].flat().filter(isGlobal);
  }

  /** Whether a block's functions must exist from its start, because one is used before it is written. */
  hoistsFunctions(scope: ts.Node): boolean {
    return this.declaredIn(scope).some(
      (each) => ts.isFunctionDeclaration(each) && this.factsOf(each).references.some(({ pos }) => pos < each.pos),
    );
  }

  /** Whether closures must share a variable, since a copy that one took when it was made could go stale. */
  needsCell(declaration: ts.Node): boolean {
    const { capturers, assignments } = this.factsOf(declaration);
    if (capturers.size === 0 || this.namesStaticFunction(declaration)) return false;
    const scope = scopeOf(declaration);
    // Each turn of a loop has a binding of its own, which the incrementor does not change.
    const step = ts.isForStatement(scope) ? scope.incrementor : undefined;
    if (assignments.some(({ pos }) => !step || pos < step.pos || pos >= step.end)) return true;
    if (ts.isVariableDeclaration(declaration) && ts.isFunctionLike(scope)) return true;
    const isHoisted = (node: ts.Node): boolean => ts.isFunctionDeclaration(node) && this.hoistsFunctions(node.parent);
    const madeAt = (node: ts.Node): number => (isHoisted(node) ? node.parent.pos : node.pos);
    const holder = ts.findAncestor(
      declaration,
      (at) => !ts.isBindingElement(at) && !ts.isArrayBindingPattern(at) && !ts.isObjectBindingPattern(at),
    )!;
    const setAt = isHoisted(declaration) ? declaration.parent.pos + 1 : holder.end;
    return [...capturers].some((node) => containerOf(node) === containerOf(declaration) && madeAt(node) < setAt);
  }

  /** The function that a variable always holds. */
  functionIn(declaration: ts.Node): ts.FunctionLikeDeclaration | undefined {
    if (ts.isFunctionDeclaration(declaration) || ts.isFunctionExpression(declaration)) return declaration;
    const value = ts.isVariableDeclaration(declaration) && isConst(declaration) ? declaration.initializer : undefined;
    return value && (ts.isArrowFunction(value) || ts.isFunctionExpression(value)) ? value : undefined;
  }

  namesStaticFunction(declaration: ts.Node): boolean {
    const node = this.functionIn(declaration);
    if (!node) return false;
    // Functions that use only each other hold nothing, so all are taken as static until one is shown not to be.
    if (!this.staticFunctions) {
      const candidates = (this.staticFunctions = new Set(
        [...this.captures.keys()].filter((each) => !this.isObject(each)),
      ));
      for (let size = -1; size !== candidates.size;) {
        size = candidates.size;
        for (const each of candidates) if (this.capturesOf(each).length > 0) candidates.delete(each);
      }
    }
    return this.captures.has(node) ? this.staticFunctions.has(node) : !this.isObject(node);
  }

  /** Whether it holds a `this`, or may be compared or given a property. */
  private isObject(node: ts.Node): boolean {
    return this.capturedThis.has(node) || this.usedAsValues.has(node);
  }

  private factsIn(table: Map<ts.Node, VariableFacts>, key: ts.Node): VariableFacts {
    let facts = table.get(key);
    if (!facts) table.set(key, (facts = { references: [], assignments: [], capturers: new Set() }));
    return facts;
  }

  private noteLocal(declaration: ts.Node): void {
    const scope = scopeOf(declaration);
    this.locals.set(scope, [...this.declaredIn(scope), declaration]);
  }

  private noteReference(checked: Checked, node: ts.Identifier): void {
    const declaration = checked.localDeclarationAt(node);
    if (declaration?.getSourceFile() !== node.getSourceFile()) return;
    if (ts.findAncestor(declaration, ts.isImportDeclaration)) return void this.usedImports.add(declaration);
    const facts = this.factsOf(declaration);
    facts.references.push(node);
    if (isAssigned(node)) facts.assignments.push(node);
    if (
      !ts.isEnumDeclaration(declaration) &&
      !ts.isModuleDeclaration(declaration) &&
      !ts.isImportEqualsDeclaration(declaration)
    )
      this.noteUse(node, declaration);
  }

  private noteUse(node: ts.Node, declaration: ts.Node): void {
    if (isGlobal(declaration)) return;
    // A function reaches itself through its own closure.
    const own = this.functionIn(declaration);
    if (own && !isCalled(node)) this.usedAsValues.add(own);
    const home = containerOf(declaration);
    for (
      let user = containerOf(node);
      user !== home && user !== own && !ts.isSourceFile(user);
      user = containerOf(user)
    ) {
      this.factsOf(declaration).capturers.add(user);
      // A class holds the variables of its objects' methods.
      for (const holder of ts.isClassLike(user.parent) && !isStatic(user) ? [user, user.parent] : [user])
        this.captures.set(holder, (this.captures.get(holder) ?? new Set()).add(declaration));
    }
  }

  private noteThis(node: ts.Node): void {
    const owner = ownerOfThis(node);
    this.factsIn(this.thisFacts, owner).references.push(node);
    const isOfClass = isStatic(owner) && (!ts.isFunctionLike(owner) || node.kind === SyntaxKind.SuperKeyword);
    if (isOfClass) this.noteUse(node, owner.parent);
    if (!ts.isFunctionLike(owner) && !ts.isClassLike(owner)) return;
    for (let user = containerOf(node); user !== owner; user = containerOf(user)) this.capturedThis.set(user, owner);
  }
}

/** The block, loop or function at whose start a variable comes to exist. */
export function scopeOf(declaration: ts.Node): ts.Node {
  if (ts.isClassExpression(declaration)) return declaration;
  if (ts.isFunctionDeclaration(declaration) || ts.isClassDeclaration(declaration))
    return !ts.isSourceFile(declaration.parent) && ts.isCaseBlock(declaration.parent.parent)
      ? declaration.parent.parent
      : declaration.parent;
  const holder = ts.findAncestor(declaration, (at) => ts.isVariableDeclaration(at) || ts.isParameter(at))!;
  if (ts.isParameter(holder) || ts.isCatchClause(holder.parent)) return holder.parent;
  if (!(holder.parent.flags & ts.NodeFlags.BlockScoped)) return containerOf(holder);
  const scope = holder.parent.parent;
  if (!ts.isVariableStatement(scope)) return scope;
  return !ts.isSourceFile(scope.parent) && ts.isCaseBlock(scope.parent.parent) ? scope.parent.parent : scope.parent;
}

const known = new WeakMap<ts.SourceFile, Scopes>();

export function scopesOf(checked: Checked, node: ts.Node): Scopes {
  const file = node.getSourceFile();
  let scopes = known.get(file);
  if (!scopes) known.set(file, (scopes = new Scopes(checked, file)));
  return scopes;
}

export function forgetScopes(file: ts.SourceFile): void {
  known.delete(file);
}
