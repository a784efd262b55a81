// A static field that a class inherits. Assigning it through the subclass gives that one a field of its own.
import ts from "../../../system/typescript.cts";
import type { Body } from "../body.ts";
import { type FunctionAtom, type Static, UNDEFINED, where } from "../types/atoms.ts";
import { Place } from "../types/place.ts";
import type { Value, Want } from "../value.ts";
import { choose } from "./choose.ts";
import { baseOf } from "./class-closures.ts";
import { addProperty, readProperty, writeProperty } from "./properties.ts";
import { classValue, staticMember } from "./statics.ts";
import { restrict } from "./tests.ts";
import { testOf } from "./truth.ts";

type Class = FunctionAtom | Static;

/** The classes that have such a field of their own. It is undefined until then. */
function ownersOf({ world }: Body, name: string): Place {
  return world.memo("own static", name, () => new Place());
}

export function inheritsField(body: Body, atom: Static, name: string): boolean {
  const [field] = staticMember(body, atom, name)?.declarations ?? [];
  return (
    !!field &&
    ts.isPropertyDeclaration(field) &&
    body.checked.isGame(field) &&
    field.parent !== body.world.classes.classIn(atom)
  );
}

export function baseClassOf(body: Body, subclass: Value): Value {
  const [atom] = subclass.type;
  const { classes } = body.world;
  return atom.kind === "function"
    ? baseOf(body, subclass)
    : classValue(body, classes.baseDeclaration(classes.classIn(atom)!)!);
}

export function readInherited(body: Body, given: Value, name: string, want: Want): Value {
  const subclass = body.hold(given);
  const inherited = (): Value => body.lowering.readMember(body, baseClassOf(body, subclass), name, want);
  if (!body.read(ownersOf(body, name)).has([...subclass.type][0])) return inherited();
  const own = body.hold(readProperty(body, subclass, `@@own ${name}`));
  const assigned = where(own.type, (atom) => atom !== UNDEFINED);
  if (assigned.size === 0) return inherited();
  return choose(body, [
    { test: testOf(body, own, assigned).code, lower: () => restrict(body, own, assigned, false) },
    { lower: inherited },
  ]);
}

export function writeInherited(body: Body, subclass: Value, name: string, value: Value): Value {
  const [atom] = subclass.type as Set<Class>;
  addProperty(body, atom, `@@own ${name}`);
  body.world.flows.put(atom, ownersOf(body, name));
  return writeProperty(body, subclass, `@@own ${name}`, value);
}
