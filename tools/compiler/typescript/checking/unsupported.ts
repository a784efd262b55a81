// What TypeScript accepts and a game cannot have. It is found by the text alone, so also in code that nothing calls.
import ts from "../../../system/typescript.cts";
import type { Diagnostic } from "../../../diagnostics/diagnostic.ts";
import { idiomOf } from "../source/idioms.ts";
import { hasTag, namesGlobal, propertyName } from "../source/names.ts";
import { ADVICE, type Advice } from "./advice.ts";
import type { Checked } from "./checked.ts";
import { adviseAt } from "./locations.ts";

const { SyntaxKind } = ts;

const GLOBALS: [RegExp, Advice][] = [
  [/^(RegExp|String\.(match|matchAll|search))$/, ADVICE.regularExpression],
  [/^Big(Int|Uint)(64Array)?$/, ADVICE.bigint],
  [
    /^(eval|Proxy|Reflect|Function|\w+\.prototype|Object\.(create|defineProperty|defineProperties|[gs]etPrototypeOf|getOwnPropertyDescriptors?))$/,
    ADVICE.reflection,
  ],
  [/^JSON\.parse$/, ADVICE.parsing],
  [/^(v128|[if]\d+x\d+|atomic|Atomics|SharedArrayBuffer|i31|\w*ref|ref_\w+|stringview_\w+)$/, ADVICE.feature],
];
const DECORATORS = /^(inline|operator|unmanaged|final|lazy|global|unsafe|external|iwram|rom)\b/;
/** The generated assets.ts and the SDK's own tests reach past the public surface, and say so by such an import. */
const DEEP_IMPORT = 'from "cartwright/assembly/';

/** `any` does no harm within a type that only constrains, such as `(...values: any[]) => void`, or on a `catch`. */
function declaresAny({ parent }: ts.Node): boolean {
  if (ts.isVariableDeclaration(parent)) return !ts.isCatchClause(parent.parent);
  if (ts.isParameter(parent)) return "body" in parent.parent;
  return ts.isPropertyDeclaration(parent) || ts.isPropertySignature(parent) || ts.isAssertionExpression(parent);
}

/** `Math.floor`, or `String.match` for the method of a string. */
function globalName(node: ts.Identifier, symbol: ts.Symbol): string {
  const owner = symbol.declarations![0].parent;
  const isMember = ts.isPropertyAccessExpression(node.parent) && node.parent.name === node;
  return isMember && ts.isInterfaceDeclaration(owner)
    ? `${owner.name.text.replace(/Constructor$/, "")}.${node.text}`
    : node.text;
}

function adviceOnName(node: ts.Identifier, checked: Checked, seesInternals: boolean): Advice | undefined {
  if (node.text === "arguments" && !checked.symbolAt(node)?.declarations) return ADVICE.arguments;
  const { parent } = node;
  const isMember = ts.isPropertyAccessExpression(parent) && parent.name === node;
  const mayBeGlobal = GLOBALS.some(
    ([names]) =>
      names.test(node.text) ||
      (isMember && ["String", "Object", "JSON"].some((owner) => names.test(`${owner}.${node.text}`))),
  );
  if (!mayBeGlobal && (seesInternals || !(isMember || ts.isNewExpression(parent)))) return undefined;
  const symbol = checked.symbolAt(node);
  const declaration = symbol?.declarations?.[0];
  if (!symbol || !declaration) return node.text === "prototype" && symbol ? ADVICE.reflection : undefined;
  if (checked.isAmbientGlobal(declaration)) {
    const isTested = ts.isBinaryExpression(parent) && parent.operatorToken.kind === SyntaxKind.InstanceOfKeyword;
    const isType = node.text === "Function" && (ts.isTypeReferenceNode(parent) || isTested);
    return isType ? undefined : GLOBALS.find(([names]) => names.test(globalName(node, symbol)))?.[1];
  }
  if (seesInternals || !checked.keyOf(declaration.getSourceFile()).startsWith("~lib/cartwright/")) return undefined;
  const fix = "The API reference lists what a game may use.";
  if (isMember && hasTag(declaration, "internal")) return { message: `'${node.text}' is internal to the SDK`, fix };
  const isMade = ts.isNewExpression(isMember ? parent.parent : parent) && ts.isClassLike(declaration);
  const isSdksToMake =
    isMade && declaration.members.some((member) => ts.isConstructorDeclaration(member) && hasTag(member, "internal"));
  return isSdksToMake && (isMember || (parent as ts.NewExpression).expression === node)
    ? { message: `Only the SDK makes a '${node.text}'`, fix }
    : undefined;
}

function adviceOnBase(base: ts.Expression, checked: Checked): Advice | undefined {
  if (base.kind === SyntaxKind.NullKeyword) return ADVICE.reflection;
  const name = ["Promise", "String", "Number", "Boolean"].find((each) => namesGlobal(checked, base, each));
  return name ? { message: `A class cannot extend ${name}`, fix: "Keep one in a field." } : undefined;
}

function adviceOn(node: ts.Node, checked: Checked, seesInternals: boolean): Advice | undefined {
  if (ts.isIdentifier(node)) return adviceOnName(node, checked, seesInternals);
  if (ts.isPropertyAssignment(node) && node.name.getText() === "__proto__") return ADVICE.reflection;
  if (ts.isHeritageClause(node) && node.token === SyntaxKind.ExtendsKeyword && ts.isClassLike(node.parent))
    return adviceOnBase(node.types[0].expression, checked);
  if (node.kind === SyntaxKind.AnyKeyword) return declaresAny(node) ? ADVICE.any : undefined;
  if (node.kind === SyntaxKind.RegularExpressionLiteral) return ADVICE.regularExpression;
  if (node.kind === SyntaxKind.BigIntLiteral || node.kind === SyntaxKind.BigIntKeyword) return ADVICE.bigint;
  if (node.kind === SyntaxKind.ImportKeyword || ts.isExternalModuleReference(node)) return ADVICE.dynamicImport;
  if (ts.isMetaProperty(node)) return node.keywordToken === SyntaxKind.NewKeyword ? undefined : ADVICE.host;
  if (ts.isVariableDeclarationList(node) && node.flags & ts.NodeFlags.Using) return ADVICE.using;
  if (ts.isDecorator(node)) return DECORATORS.test(node.expression.getText()) ? undefined : ADVICE.decorator;
  const isMemberName = ts.isComputedPropertyName(node) && ts.isClassLike(node.parent.parent);
  return isMemberName && propertyName(checked, node) === undefined ? ADVICE.computedMember : undefined;
}

export function findUnsupported(file: ts.SourceFile, checked: Checked): Diagnostic[] {
  const seesInternals = file.text.includes(DEEP_IMPORT);
  const found: Diagnostic[] = [];
  const visit = (node: ts.Node): void => {
    const idiom = idiomOf(checked, node);
    if (idiom) return idiom === "hasOwn" ? (node as ts.CallExpression).arguments.forEach(visit) : undefined;
    const advice = adviceOn(node, checked, seesInternals);
    if (advice) found.push(adviseAt(node, advice));
    else ts.forEachChild(node, visit);
  };
  visit(file);
  return found;
}
