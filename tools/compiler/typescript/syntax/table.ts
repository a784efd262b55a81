// Which function translates each kind of syntax. A new kind gets a file in this folder and a line here.
import ts from "../../../system/typescript.cts";
import type { Body, Lowering } from "../body.ts";
import { callStatic } from "../builtins/table.ts";
import { ADVICE } from "../checking/advice.ts";
import { callValue } from "../operations/calls.ts";
import { withControl } from "../operations/control.ts";
import { forEachItem } from "../operations/iteration.ts";
import { readMember } from "../operations/members.ts";
import { callLibrary } from "../operations/invoke.ts";
import { callMethod } from "../operations/methods.ts";
import { stringConstant } from "../operations/text.ts";
import { NULL_VALUE, type Value, type Want, booleanConstant } from "../value.ts";
import { chain, newExpression } from "./access.ts";
import { assertion, nonNull, satisfies } from "./assertions.ts";
import { assignment, step } from "./assignment.ts";
import { ifStatement, switchStatement } from "./branches.ts";
import { classDeclaration, classExpression, enumDeclaration, moduleDeclaration } from "./classes.ts";
import { block, functionDeclaration, initialiseGlobal, variableDeclarations } from "./declarations.ts";
import { functionExpression, functionText } from "./functions.ts";
import { idiomaticCall } from "./idioms.ts";
import { breakOrContinue, returnStatement, throwStatement, tryStatement } from "./jumps.ts";
import { arrayLiteral, numericLiteral, taggedTemplate, template } from "./literals.ts";
import { conditionalExpression, logical } from "./logic.ts";
import { doStatement, forInStatement, forOfStatement, forStatement, whileStatement } from "./loops.ts";
import { identifier, thisValue } from "./names.ts";
import { objectLiteral } from "./objects.ts";
import { binary, deleteExpression, prefix, voidExpression } from "./operators.ts";
import { awaitExpression, yieldExpression } from "./pauses.ts";
import { typeofExpression } from "./type-tests.ts";

const { SyntaxKind } = ts;

// Each function takes its own kind of node.
type Expression = (body: Body, node: never, want: Want) => Value;
type Statement = (body: Body, node: never, labels?: string[]) => void;

function anyBinary(body: Body, node: ts.BinaryExpression, want: Want): Value {
  const { kind } = node.operatorToken;
  if (kind >= SyntaxKind.FirstAssignment && kind <= SyntaxKind.LastAssignment) return assignment(body, node, want);
  const isLogical =
    kind === SyntaxKind.AmpersandAmpersandToken ||
    kind === SyntaxKind.BarBarToken ||
    kind === SyntaxKind.QuestionQuestionToken;
  return isLogical ? logical(body, node, want) : binary(body, node, want);
}

function anyPrefix(body: Body, node: ts.PrefixUnaryExpression, want: Want): Value {
  return node.operator === SyntaxKind.PlusPlusToken || node.operator === SyntaxKind.MinusMinusToken
    ? step(body, node, want)
    : prefix(body, node);
}

const stringLiteral = (body: Body, node: ts.StringLiteralLike): Value => stringConstant(body, node.text);

const EXPRESSIONS: Partial<Record<ts.SyntaxKind, Expression>> = {
  [SyntaxKind.Identifier]: identifier,
  [SyntaxKind.ThisKeyword]: thisValue,
  [SyntaxKind.MetaProperty]: (body, node) => readMember(body, thisValue(body, node), "constructor"),
  [SyntaxKind.NullKeyword]: () => NULL_VALUE,
  [SyntaxKind.TrueKeyword]: () => booleanConstant(true),
  [SyntaxKind.FalseKeyword]: () => booleanConstant(false),
  [SyntaxKind.NumericLiteral]: numericLiteral,
  [SyntaxKind.StringLiteral]: stringLiteral,
  [SyntaxKind.NoSubstitutionTemplateLiteral]: stringLiteral,
  [SyntaxKind.TemplateExpression]: template,
  [SyntaxKind.TaggedTemplateExpression]: taggedTemplate,
  [SyntaxKind.ArrayLiteralExpression]: arrayLiteral,
  [SyntaxKind.ObjectLiteralExpression]: objectLiteral,
  [SyntaxKind.ArrowFunction]: functionExpression,
  [SyntaxKind.FunctionExpression]: functionExpression,
  [SyntaxKind.ClassExpression]: classExpression,
  [SyntaxKind.PropertyAccessExpression]: chain,
  [SyntaxKind.ElementAccessExpression]: chain,
  [SyntaxKind.CallExpression]: (body, node: ts.CallExpression, want) =>
    idiomaticCall(body, node, want) ?? chain(body, node, want),
  [SyntaxKind.NewExpression]: newExpression,
  [SyntaxKind.BinaryExpression]: anyBinary,
  [SyntaxKind.PrefixUnaryExpression]: anyPrefix,
  [SyntaxKind.PostfixUnaryExpression]: step,
  [SyntaxKind.ConditionalExpression]: conditionalExpression,
  [SyntaxKind.TypeOfExpression]: typeofExpression,
  [SyntaxKind.VoidExpression]: voidExpression,
  [SyntaxKind.DeleteExpression]: deleteExpression,
  [SyntaxKind.AwaitExpression]: awaitExpression,
  [SyntaxKind.YieldExpression]: yieldExpression,
  [SyntaxKind.AsExpression]: assertion,
  [SyntaxKind.TypeAssertionExpression]: assertion,
  [SyntaxKind.SatisfiesExpression]: satisfies,
  [SyntaxKind.NonNullExpression]: (body, node: ts.NonNullExpression, want) =>
    (ts.isOptionalChain(node) ? chain : nonNull)(body, node, want),
  [SyntaxKind.ParenthesizedExpression]: (body, node: ts.ParenthesizedExpression, want) =>
    body.expression(node.expression, want),
  [SyntaxKind.ExpressionWithTypeArguments]: (body, node: ts.ExpressionWithTypeArguments, want) =>
    body.expression(node.expression, want),
};

/** A loop or a `switch` takes its labels itself. Any other statement can be left only by name, which "" marks. */
function labelledStatement(body: Body, { label, statement }: ts.LabeledStatement, outer: string[] = []): void {
  const labels = [...outer, label.text];
  if (
    ts.isLabeledStatement(statement) ||
    ts.isIterationStatement(statement, false) ||
    ts.isSwitchStatement(statement)
  ) {
    return body.within(statement, () => STATEMENTS[statement.kind]!(body, statement as never, labels));
  }
  body.labelled("block", (breakTo) =>
    withControl(body, { labels: [...labels, ""], breakTo }, () => body.statement(statement)),
  );
}

const nothing = (): void => {};

const STATEMENTS: Partial<Record<ts.SyntaxKind, Statement>> = {
  [SyntaxKind.Block]: block,
  [SyntaxKind.ExpressionStatement]: (body, { expression }: ts.ExpressionStatement) =>
    body.discard(body.expression(expression, { isUnused: true })),
  [SyntaxKind.VariableStatement]: (body, { declarationList }: ts.VariableStatement) =>
    variableDeclarations(body, declarationList),
  [SyntaxKind.FunctionDeclaration]: functionDeclaration,
  [SyntaxKind.ClassDeclaration]: classDeclaration,
  [SyntaxKind.EnumDeclaration]: enumDeclaration,
  [SyntaxKind.ModuleDeclaration]: moduleDeclaration,
  [SyntaxKind.ExportAssignment]: (body, node: ts.ExportAssignment) => {
    // A name that is exported is reached as itself.
    if (!ts.isIdentifier(node.expression)) initialiseGlobal(body, node, node.expression);
  },
  [SyntaxKind.IfStatement]: ifStatement,
  [SyntaxKind.SwitchStatement]: switchStatement,
  [SyntaxKind.WhileStatement]: whileStatement,
  [SyntaxKind.DoStatement]: doStatement,
  [SyntaxKind.ForStatement]: forStatement,
  [SyntaxKind.ForOfStatement]: forOfStatement,
  [SyntaxKind.ForInStatement]: forInStatement,
  [SyntaxKind.LabeledStatement]: labelledStatement,
  [SyntaxKind.BreakStatement]: breakOrContinue,
  [SyntaxKind.ContinueStatement]: breakOrContinue,
  [SyntaxKind.ReturnStatement]: returnStatement,
  [SyntaxKind.ThrowStatement]: throwStatement,
  [SyntaxKind.TryStatement]: tryStatement,
  [SyntaxKind.ImportDeclaration]: nothing,
  [SyntaxKind.ImportEqualsDeclaration]: nothing,
  [SyntaxKind.ExportDeclaration]: nothing,
  [SyntaxKind.InterfaceDeclaration]: nothing,
  [SyntaxKind.TypeAliasDeclaration]: nothing,
  [SyntaxKind.EmptyStatement]: nothing,
  [SyntaxKind.DebuggerStatement]: nothing,
};

export const LOWERING: Lowering = {
  expression: (body, node, want) =>
    (EXPRESSIONS[node.kind] ?? body.refuse(ADVICE.unsupported))(body, node as never, want),
  statement: (body, node) => (STATEMENTS[node.kind] ?? body.refuse(ADVICE.unsupported))(body, node as never),
  functionText,
  callValue,
  callStatic,
  callMethod,
  callLibrary,
  readMember,
  forEachItem,
};
