import ts from "../../../system/typescript.cts";
import type { Body } from "../body.ts";
import { runLoop } from "../operations/control.ts";
import { callLibrary } from "../operations/invoke.ts";
import { type Item, type Iteration, hasViews, iterate, iterateAsync } from "../operations/iteration.ts";
import { hasKey } from "../operations/keys.ts";
import { callMethod } from "../operations/methods.ts";
import { holderOf, holderRep, makeCell, variableFor } from "../operations/variables.ts";
import { isVariableAskedAfter } from "../source/missing.ts";
import { scopesOf } from "../source/scopes.ts";
import { every, some } from "../types/atoms.ts";
import type { Value } from "../value.ts";
import { assignedTargets } from "./assignment.ts";
import { declaredTargets, enterScope, variableDeclarations } from "./declarations.ts";
import { condition } from "./logic.ts";
import { assignPattern } from "./patterns.ts";

export function whileStatement(body: Body, node: ts.WhileStatement, labels?: string[]): void {
  runLoop(body, { labels, test: () => condition(body, node.expression), turn: () => body.statement(node.statement) });
}

export function doStatement(body: Body, node: ts.DoStatement, labels?: string[]): void {
  const step = (end: () => void): void => {
    const { code, constant } = body.within(node.expression, () => condition(body, node.expression));
    if (constant !== true) body.within(node.expression, () => body.when(`!${code}`, end));
  };
  runLoop(body, { labels, turn: () => body.statement(node.statement), step });
}

/** Each turn has its own binding of the loop's variables, which matters if a closure keeps one. */
function renewCells(body: Body, node: ts.ForStatement): void {
  for (const declaration of scopesOf(body.checked, node).declaredIn(node)) {
    const variable = variableFor(body, declaration);
    if (!variable.cell || body.read(variable.cell).size === 0) continue;
    const old = body.local(holderRep(body.world, variable));
    body.emit(`${old} = ${holderOf(body, variable)}`);
    makeCell(body, variable);
    body.emit(`${holderOf(body, variable)}.value = ${old}.value`);
  }
}

export function forStatement(body: Body, node: ts.ForStatement, labels?: string[]): void {
  const { initializer, condition: test, incrementor } = node;
  enterScope(body, node);
  if (initializer && ts.isVariableDeclarationList(initializer)) variableDeclarations(body, initializer);
  else if (initializer) body.discard(body.expression(initializer, { isUnused: true }));
  const step = (): void => {
    renewCells(body, node);
    if (incrementor) body.within(incrementor, () => body.discard(body.expression(incrementor, { isUnused: true })));
  };
  runLoop(body, {
    labels,
    test: test && (() => condition(body, test)),
    turn: () => body.statement(node.statement),
    step,
  });
}

function takeTurn(body: Body, node: ts.ForInOrOfStatement, item: Item): void {
  const { initializer } = node;
  enterScope(body, node);
  if (ts.isVariableDeclarationList(initializer))
    assignPattern(body, initializer.declarations[0].name, item, declaredTargets(body));
  else assignPattern(body, initializer, item, assignedTargets(body));
  body.statement(node.statement);
}

/** What a loop goes over. For `map.keys()` and the like that is the collection itself, as it changes. */
function sourceOf(body: Body, node: ts.Expression): { source: Value; view?: Iteration["view"] } {
  const access =
    ts.isCallExpression(node) && node.arguments.length === 0 && !ts.isOptionalChain(node) ? node.expression : undefined;
  if (
    !access ||
    !ts.isPropertyAccessExpression(access) ||
    !/^(keys|values|entries)$/.test(access.name.text) ||
    access.expression.kind === ts.SyntaxKind.SuperKeyword
  ) {
    return { source: body.expression(node, { allowsMissing: false }) };
  }
  const view = access.name.text as Iteration["view"] & string;
  const source = body.expression(access.expression, { allowsMissing: false });
  if (every(source.type, (atom) => hasViews(body, atom))) return { source, view };
  return { source: body.within(node, () => callMethod(body, source, view, { site: node, args: [], want: {} })) };
}

export function forOfStatement(body: Body, node: ts.ForOfStatement, labels?: string[]): void {
  const each = (item: Item): void => takeTurn(body, node, item);
  if (node.awaitModifier) return iterateAsync(body, body.expression(node.expression), { labels, each });
  const { source, view } = sourceOf(body, node.expression);
  const [variable] = ts.isVariableDeclarationList(node.initializer) ? node.initializer.declarations : [];
  const allowsHoles = !!variable && ts.isIdentifier(variable.name) && isVariableAskedAfter(body.checked, variable);
  iterate(body, source, { view, labels, each, allowsHoles });
}

export function forInStatement(body: Body, node: ts.ForInStatement, labels?: string[]): void {
  const object = body.hold(body.expression(node.expression, { allowsMissing: false }));
  // A key that is deleted before its turn comes is passed over.
  const mayLoseKeys = some(object.type, (atom) => atom.kind === "shape" && body.read(atom.changes) && !!atom.table);
  const each = (key: Item): void =>
    mayLoseKeys
      ? body.when(hasKey(body, object, key as Value).code, () => takeTurn(body, node, key))
      : takeTurn(body, node, key);
  iterate(body, callLibrary(body, "globals/object", "keys", [object]), { labels, each });
}
