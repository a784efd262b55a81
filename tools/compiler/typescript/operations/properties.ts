// The properties that a game gives to a function or a class. They are fields of its closures, or globals if there is only one of it.
import type { Body } from "../body.ts";
import { type FunctionAtom, type Static, UNDEFINED } from "../types/atoms.ts";
import { type Form, ifKnown, orUndefined } from "../types/forms.ts";
import { Place } from "../types/place.ts";
import { UNDEFINED_VALUE, type Value, effectValue } from "../value.ts";
import { closureClass, propertyField } from "./closures.ts";
import { load, store } from "./convert.ts";
import { cast } from "./recode.ts";

export function addProperty({ world: { flows } }: Body, atom: FunctionAtom | Static, name: string, form?: Form): void {
  if (atom.properties.has(name)) return;
  atom.properties.set(name, new Place(ifKnown(form) && orUndefined(form!)));
  flows.put(UNDEFINED, atom.properties.get(name)!);
  if (atom.kind === "static") return;
  flows.raise(atom.identity);
  flows.touch(atom.identity);
}

function codeOf(body: Body, receiver: Value, name: string): string {
  const { world } = body;
  const [atom] = receiver.type as Set<FunctionAtom | Static>;
  const className = atom.kind === "function" && closureClass(world, atom);
  if (className) return `${cast(receiver.code, className)}.${propertyField(name)}`;
  body.discard(receiver);
  const place = atom.properties.get(name)!;
  const write = (own: string): string => {
    const { type } = world.layout.ofPlaces([place]);
    return `let ${own}: ${type} = ${cast(UNDEFINED_VALUE.code, type)};`;
  };
  const title = `${atom.kind === "function" ? atom.copies.get(undefined)!.title : atom.name}.${name}`;
  return world.memo(place, "global", () => world.definitions.add(name, { section: "global", title, write }));
}

function placesOf({ type }: Value, name: string): Place[] {
  return [...(type as Set<FunctionAtom | Static>)].map(({ properties }) => properties.get(name)!);
}

export function readProperty(body: Body, receiver: Value, name: string): Value {
  return load(body, codeOf(body, receiver, name), placesOf(receiver, name));
}

export function writeProperty(body: Body, receiver: Value, name: string, value: Value): Value {
  return effectValue(`(${codeOf(body, receiver, name)} = ${store(body, value, placesOf(receiver, name))})`);
}
