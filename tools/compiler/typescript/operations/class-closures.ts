// A class that is made at run time is a closure, whose properties are its static members and its base. If there can be
// several of it, each of its objects keeps that closure in a field, and its methods find their variables there.
import type { Body } from "../body.ts";
import { memberName } from "../output/class-text.ts";
import { isMadeOnce } from "../source/scopes.ts";
import { type Atom, type FunctionAtom, type GameClass, typeOf } from "../types/atoms.ts";
import type { Value } from "../value.ts";
import { capturedBy, closureClass, fieldFor, staticFunction } from "./closures.ts";
import { isConstructor } from "./copies.ts";
import { readProperty } from "./properties.ts";
import { cast } from "./recode.ts";
import { present } from "./tests.ts";
import { holderOf, readVariable, selfVariable, thisVariable } from "./variables.ts";

/** Keys that no game can write. */
export const BASE = "@@base";
const CLASS = "#class@";

export function isClassClosure({ world }: Body, atom: Atom): atom is FunctionAtom {
  return atom.kind === "function" && !!world.classes.classIn(atom);
}

/** Whether its objects, and its constructor, must be told which class of that declaration they are of. */
export function isOneOfSeveral({ closure }: GameClass): boolean {
  return !!closure && !isMadeOnce(closure.node);
}

export function baseOf(body: Body, made: Value): Value {
  const [{ base }] = made.type as Set<FunctionAtom>;
  const held = present(body, readProperty(body, made, BASE));
  return { ...held, type: typeOf(base!) };
}

function fieldCode(body: Body, object: string, owner: GameClass): string {
  return `${cast(object, owner.name)}.${memberName(body.world, owner, CLASS)}`;
}

/** `owner` as a value, from an object of it or of a subclass. */
export function classOf(body: Body, object: Value, owner: GameClass): Value {
  if (isOneOfSeveral(owner)) return { type: typeOf(owner.closure!), code: `${fieldCode(body, object.code, owner)}!` };
  body.discard(object);
  return staticFunction(owner.closure!);
}

/** In a constructor, which is given it after its other arguments. */
export function ownClass(body: Body): Value {
  const { owner } = body.procedure;
  if (!isOneOfSeveral(owner!)) return staticFunction(owner!.closure!);
  return { type: typeOf(owner!.closure!), code: holderOf(body, selfVariable(body.procedure)), isStable: true };
}

export function keepClass(body: Body): void {
  const owner = body.procedure.owner!;
  if (!isOneOfSeveral(owner)) return;
  owner.members.set(CLASS, () => `${memberName(body.world, owner, CLASS)}: $$Closure | null;`);
  body.emit(`${fieldCode(body, "this", owner)} = ${ownClass(body).code}`);
}

/** At the start of a constructor or a method: copies the variables that it uses into locals. */
export function openClass(body: Body): void {
  const { world, procedure } = body;
  const { owner, node, parent } = procedure;
  if (!owner || !isOneOfSeveral(owner)) return;
  if (isConstructor(node))
    body.names.set(selfVariable(procedure), body.parameter({ type: "$$Closure", machine: "ref" }));
  const used = capturedBy(world, { node: node as FunctionAtom["node"], parent });
  if (used.length === 0) return;
  const made = isConstructor(node)
    ? ownClass(body)
    : body.hold(classOf(body, readVariable(body, thisVariable(procedure, node!)!), owner));
  const closure = cast(made.code, closureClass(world, owner.closure!)!);
  const all = capturedBy(world, owner.closure!);
  for (const variable of used)
    body.emit(`${holderOf(body, variable)} = ${closure}.${fieldFor(variable, all.indexOf(variable))}`);
}
