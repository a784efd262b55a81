// Most generators are only ever asked for their next value, and those need not look at how they were resumed.
import type { Body } from "../body.ts";
import { type Atom, atomsOf, builtInName } from "../types/atoms.ts";
import { Place } from "../types/place.ts";

/** `steered`: it may be sent a value, or told to throw or to return. `guarded`: it has something to do when it is closed. */
type Trait = "steered" | "guarded";

function flagsOf({ world }: Body, generators: Iterable<Atom>, trait: Trait): Place[] {
  const natives = atomsOf(new Set(generators), "native").filter((atom) => builtInName(atom) === "Coroutine");
  return natives.map((atom) => world.memo(atom.viewed ?? atom, trait, () => new Place()));
}

export function markAs(body: Body, generators: Iterable<Atom>, trait: Trait): void {
  for (const flag of flagsOf(body, generators, trait)) body.world.flows.raise(flag);
}

export function mayBe(body: Body, generators: Iterable<Atom>, trait: Trait): boolean {
  return flagsOf(body, generators, trait).filter((flag) => body.read(flag).size > 0).length > 0;
}
