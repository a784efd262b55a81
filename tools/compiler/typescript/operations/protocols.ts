// The methods that JavaScript calls by itself, where a game's object has them: `valueOf` and `then`.
import type { Body } from "../body.ts";
import { type Atom, some } from "../types/atoms.ts";
import type { Value } from "../value.ts";

export function hasOwnMember(body: Body, atom: Atom, name: string): boolean {
  if (atom.kind === "shape") return !!body.read(atom.changes) && atom.fields.has(name);
  const member = atom.kind === "instance" ? body.world.classes.member(atom, name) : undefined;
  return member?.kind === "method" || member?.kind === "field";
}

function through(body: Body, value: Value, name: string, helper: string): Value {
  return some(value.type, (atom) => hasOwnMember(body, atom, name))
    ? body.lowering.callLibrary(body, "protocols", helper, [value])
    : value;
}

/** An operand of arithmetic, of `+` or of a comparison. */
export function primitiveOf(body: Body, value: Value): Value {
  return through(body, value, "valueOf", "primitiveOf");
}

/** What is awaited, or what a promise is resolved with. */
export function promiseFor(body: Body, value: Value): Value {
  return through(body, value, "then", "promiseFor");
}
