// Variables, and what must exist at the start of a block.
import ts from "../../../system/typescript.cts";
import { Body } from "../body.ts";
import { wantFor } from "../operations/arguments.ts";
import { makeClosure } from "../operations/closures.ts";
import { conform, store } from "../operations/convert.ts";
import { functionAtom } from "../operations/copies.ts";
import { partsOf } from "../operations/narrow.ts";
import { constantValue, isConstantNumber } from "../operations/numbers.ts";
import { makeFlag, markReady } from "../operations/readiness.ts";
import {
  demandFor,
  leaveUndefined,
  makeCell,
  noteValue,
  setInitialValue,
  startAsFloat,
  variableFor,
  writeVariable,
} from "../operations/variables.ts";
import { completes } from "../output/statements.ts";
import { isVariableAskedAfter } from "../source/missing.ts";
import { hasTag, isAmbient, withoutWrapping } from "../source/names.ts";
import { isGlobal, scopeOf, scopesOf } from "../source/scopes.ts";
import { ifKnown, summaryOf } from "../types/forms.ts";
import { NULL_VALUE, UNDEFINED_VALUE, type Value, type Variable, type Want, booleanConstant } from "../value.ts";
import { type Targets, assignPattern, sourceFor } from "./patterns.ts";

function wantOf(body: Body, variable: Variable): Want {
  if (variable.place.form) return wantFor(variable.place.form);
  const { declaration } = variable;
  const isOptional = (): boolean =>
    ts.isBindingElement(declaration) &&
    partsOf(body.checked.typeAt(declaration.name)).some(({ flags }) => flags & ts.TypeFlags.Undefined);
  return { allowsMissing: isVariableAskedAfter(body.checked, declaration) || isOptional() || undefined };
}

/** `const STEP = 1 / 60` can only be meant as a fraction. */
function asKept(value: Value, variable: Variable): Value {
  if (!isConstantNumber(value) || variable.place.form) return value;
  return value.constant === 0 && value.exact
    ? { ...constantValue(value.exact), isTyped: true }
    : { ...value, exact: undefined };
}

/** Gives a variable its first value. A constant is then used in its place. */
export function initialise(body: Body, variable: Variable, given: Value, isAtStart = false): void {
  const value = given.isStatic ? conform(body, asKept(given, variable), variable.place.form) : given;
  variable.hint = value.form;
  noteValue(body, variable, value.isStatic && !variable.isReassigned ? value : undefined);
  if (!variable.known) startAsFloat(body, variable.place, value);
  if (value.isStatic && isAtStart) setInitialValue(body, variable, value);
  else writeVariable(body, variable, value);
}

/** Whether it says that it is a table which the game only reads. */
function isFrozen(declaration: ts.VariableDeclaration, initializer: ts.Expression): boolean {
  const value = withoutWrapping(initializer);
  const isAsConst = ts.isAssertionExpression(value) && ts.isConstTypeReference(value.type);
  return isAsConst || /^readonly/i.test(declaration.type?.getText() ?? "") || hasTag(declaration, "lazy");
}

/**
 * A global that top-level code sets just once. Its value is one expression, so that the passes can try it when the game
 * is built.
 */
export function initialiseGlobal(body: Body, declaration: ts.Node, initializer: ts.Expression): void {
  const { world } = body;
  const variable = variableFor(body, declaration);
  const demand = variable.isReassigned ? undefined : demandFor(body, variable);
  if (demand && body.read(demand).size === 0) return;
  const want = wantOf(body, variable);
  const runsOnce =
    !body.procedure.atom &&
    !ts.findAncestor(declaration, (at) => ts.isBlock(at) || ts.isCaseBlock(at) || ts.isIterationStatement(at, false));
  if (!runsOnce || variable.isReassigned)
    return initialise(body, variable, body.expression(initializer, want), runsOnce);
  const inner = Object.assign(new Body(world, body.procedure), { at: body.at });
  const value = inner.attempt(() => inner.expression(initializer, want));
  if (value?.isStatic && inner.statements.length === 0) return initialise(body, variable, value, true);
  variable.hint = value?.form;
  if (value) noteValue(body, variable, undefined);
  let code = value && inner.attempt(() => store(inner, value, [variable.place]));
  const isDead = code === undefined;
  if (inner.statements.length > 0 || isDead || world.isRevisable) {
    if (!isDead) inner.stop(`return ${code}`);
    const text = `function ${inner.text("$self", body.layout.ofPlaces([variable.place]).type)}`;
    code = `${world.definitions.shared(variable.name, "function", body.placed(text), world.definitions.titleOf(variable.global!))}()`;
  }
  world.constants.set(
    variable.global!,
    isFrozen(declaration as ts.VariableDeclaration, initializer) ? "frozen" : "constant",
  );
  body.emit(`${variable.global} = ${code}`);
  if (isDead) body.deadEnd();
}

export function declaredTargets(body: Body): Targets {
  const variableAt = (name: ts.Node): Variable =>
    variableFor(body, body.checked.localDeclarationAt(name as ts.Identifier)!);
  return {
    want: (name) => wantOf(body, variableAt(name)),
    put: (name, value) => initialise(body, variableAt(name), value),
  };
}

/** `let name;` */
function startEmpty(body: Body, declaration: ts.VariableDeclaration): void {
  const variable = variableFor(body, declaration);
  const { kinds, number, isOpen } = summaryOf(variable.place.form);
  if (!(declaration.parent.flags & ts.NodeFlags.BlockScoped) && !variable.global && variable.place.atoms.size > 0)
    return;
  if (isOpen || kinds.has("undefined")) return writeVariable(body, variable, UNDEFINED_VALUE);
  if (kinds.has("null")) return writeVariable(body, variable, NULL_VALUE);
  if (kinds.size === 1 && (number || kinds.has("boolean")))
    return writeVariable(body, variable, number ? constantValue(0) : booleanConstant(false));
  // The checker sees to it that a local is assigned before it is used, but it cannot follow other functions.
  if (variable.global || variable.cell) leaveUndefined(body, variable);
}

export function variableDeclarations(body: Body, list: ts.VariableDeclarationList): void {
  for (const declaration of isAmbient(list) ? [] : list.declarations) {
    const { name, initializer } = declaration;
    body.within(declaration, () => {
      if (!initializer) return startEmpty(body, declaration);
      if (!ts.isIdentifier(name)) {
        const form = ifKnown(body.formOf(declaration.type));
        const source = sourceFor(body, name, initializer, { form });
        return assignPattern(
          body,
          name,
          Array.isArray(source) || !form ? source : conform(body, source, form),
          declaredTargets(body),
        );
      }
      const first = body.checked.localDeclarationAt(name)!;
      if (isGlobal(first)) return initialiseGlobal(body, first, initializer);
      const variable = variableFor(body, first);
      initialise(body, variable, body.expression(initializer, wantOf(body, variable)));
    });
    markReady(body, declaration);
  }
}

function defineFunction(body: Body, node: ts.FunctionDeclaration): void {
  if (isGlobal(node) || scopesOf(body.checked, node).isStaticFunction(node)) return;
  body.within(node, () =>
    writeVariable(
      body,
      variableFor(body, node),
      makeClosure(body, functionAtom(body.world, node, { parent: body.procedure })),
    ),
  );
}

export function functionDeclaration(body: Body, node: ts.FunctionDeclaration): void {
  if (node.body && !scopesOf(body.checked, node).hoistsFunctions(scopeOf(node))) defineFunction(body, node);
}

/** Makes the cells of a block's variables, and its functions if they are needed ahead of their place. */
export function enterScope(body: Body, scope: ts.Node): void {
  const scopes = scopesOf(body.checked, scope);
  const own = scopes.declaredIn(scope).filter((declaration) => !isGlobal(declaration));
  for (const declaration of own.filter((each) => scopes.needsCell(each))) {
    makeCell(body, variableFor(body, declaration));
    makeFlag(body, variableFor(body, declaration));
  }
  if (scopes.hoistsFunctions(scope))
    for (const node of own.filter(ts.isFunctionDeclaration)) defineFunction(body, node);
}

/** After a dead end the rest is still gone through, since that may only be for want of knowing more. */
export function statementList(body: Body, statements: readonly ts.Statement[]): void {
  let isDead = false;
  for (const statement of statements) {
    if (!body.statement(statement)) isDead = true;
    else if (!isDead && !completes(body.statements)) return;
  }
  if (isDead) body.stop("unreachable()");
}

export function block(body: Body, node: ts.Block): void {
  enterScope(body, node);
  statementList(body, node.statements);
}
