// Functions as values. One that uses no variable from outside is just its code, unless the game can tell.
import ts from "../../../system/typescript.cts";
import type { Body } from "../body.ts";
import { fieldIdentifier } from "../output/class-text.ts";
import { identifierFor } from "../output/definitions.ts";
import { parentOf } from "../source/names.ts";
import { isMadeOnce, scopesOf } from "../source/scopes.ts";
import { type FunctionAtom, type Type, atomsOf, typeOf } from "../types/atoms.ts";
import { referenceRep } from "../types/layout.ts";
import type { Value, Variable } from "../value.ts";
import type { World } from "../world.ts";
import { cast } from "./recode.ts";
import {
  allocate,
  findVariable,
  forceUndefined,
  holderOf,
  holderRep,
  selfVariable,
  thisVariable,
} from "./variables.ts";

export function capturedBy(world: World, { node, parent }: Pick<FunctionAtom, "node" | "parent">): Variable[] {
  if (!parent) return [];
  const scopes = scopesOf(world.checked, node);
  const owner = scopes.thisCapturedBy(node);
  const variables = scopes.capturesOf(node).map((declaration) => findVariable(world, parent, declaration));
  return [
    ...variables,
    ...variables.map((variable) => variable?.readiness),
    owner && thisVariable(parent, owner),
  ].filter((variable): variable is Variable => !!variable && !variable.known);
}

export function fieldFor(variable: Variable, index: number): string {
  return `${identifierFor(variable.name)}_${index}`;
}

/** Whether its closures must be objects even if they hold no variable. */
export function hasIdentity(world: World, { identity, node, parent }: FunctionAtom): boolean {
  if (identity.type.size === 0 || !parent || isMadeOnce(node)) return false;
  return !scopesOf(world.checked, node).isFoundByName(node);
}

export function noteCompared(body: Body, type: Type): void {
  for (const atom of atomsOf(type, "function")) body.world.flows.raise(atom.identity);
}

export function propertyField(name: string): string {
  return `own_${fieldIdentifier(name)}`;
}

/** The class of a function's closures, if it needs one. */
export function closureClass(world: World, atom: FunctionAtom): string | undefined {
  // One that an edit has deleted keeps its code, and calls to it are still written.
  if (!world.checked.removed.has(atom.node)) atom.closureClass = classFor(world, atom);
  return atom.closureClass;
}

function classFor(world: World, atom: FunctionAtom): string | undefined {
  const captured = capturedBy(world, atom);
  if (captured.length === 0 && !hasIdentity(world, atom)) return undefined;
  if (!world.isWriting) return "Closure";
  const fields = captured.map((variable, index) => `${fieldFor(variable, index)}: ${holderRep(world, variable).type};`);
  for (const [name, place] of atom.properties)
    fields.push(`${propertyField(name)}: ${world.layout.ofPlaces([place]).type};`);
  const base = atom.escapes.type.size > 0 ? "$$Closure" : "$$TemporaryClosure";
  return world.definitions.shared(
    "Closure",
    "class",
    `class $self extends ${base} {\n${fields.join("\n")}\n}`,
    "closure",
  );
}

export function staticFunction(atom: FunctionAtom): Value {
  return {
    type: typeOf(atom),
    code: cast(atom.copies.get(undefined)!.name, "$$Closure"),
    isStable: true,
    isStatic: true,
  };
}

/** A closure can be on the stack only if it is made where the block around it outlasts every use. */
function isMadeInPlace(body: Body, node: ts.Node): boolean {
  const { parent, child } = parentOf(node);
  if (ts.isCallExpression(parent) || ts.isNewExpression(parent))
    return !body.procedure.coroutine || parent.arguments?.at(-1) === child;
  return ts.isFunctionDeclaration(node) || ts.isVariableDeclaration(parent);
}

export function makeClosure(body: Body, atom: FunctionAtom): Value {
  const { world } = body;
  const captured = capturedBy(world, atom);
  const isTold = body.read(atom.identity).size > 0 && hasIdentity(world, atom);
  if (captured.length === 0 && !isTold) return staticFunction(atom);
  const copy = atom.copies.get(undefined)!;
  if (copy.coroutine || !isMadeInPlace(body, atom.node)) world.flows.raise(atom.escapes);
  if (body.read(atom.escapes).size > 0) {
    for (const { cell, place } of captured) {
      if (cell) world.flows.raise(cell);
      for (const held of atomsOf(body.read(place), "function")) world.flows.raise(held.escapes);
    }
  }
  world.hasClosures ||= world.isWriting;
  const className = closureClass(world, atom)!;
  const closure = body.local(referenceRep(className));
  body.emit(`${closure} = ${allocate(className)}`, `${closure}.code = ${copy.name}.index`);
  captured.forEach((variable, index) =>
    body.emit(`${closure}.${fieldFor(variable, index)} = ${holderOf(body, variable)}`),
  );
  for (const [name, place] of atom.properties)
    body.emit(`${closure}.${propertyField(name)} = ${forceUndefined(body, place)}`);
  return { type: typeOf(atom), code: cast(closure, "$$Closure"), isStable: true };
}

/** At a function's start: takes its closure as its last parameter, and copies what that holds into locals. */
export function openClosure(body: Body): void {
  const { world, procedure } = body;
  const atom = procedure.atom!;
  body.read(atom.identity);
  const className = closureClass(world, atom);
  const self = selfVariable(procedure);
  self.known = className ? undefined : staticFunction(atom);
  if (!className) return;
  const closure = body.parameter(referenceRep(className));
  body.emit(`${holderOf(body, self)} = ${cast(closure, "$$Closure")}`);
  capturedBy(world, atom).forEach((variable, index) =>
    body.emit(`${holderOf(body, variable)} = ${closure}.${fieldFor(variable, index)}`),
  );
}
