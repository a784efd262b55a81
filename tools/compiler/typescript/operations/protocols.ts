// The methods that JavaScript calls by itself, where a game's object has them: `valueOf`, `[Symbol.toPrimitive]` and `then`.
import type { Body } from "../body.ts";
import { quoted } from "../output/quoted.ts";
import { type Atom, LITERAL, builtInName, every, isPrimitive, some, typeOf } from "../types/atoms.ts";
import type { Value } from "../value.ts";

export function hasOwnMember(body: Body, atom: Atom, name: string): boolean {
  if (atom.kind === "shape") return !!body.read(atom.changes) && (atom.fields.has(name) || atom.accessors.has(name));
  const member = atom.kind === "instance" ? body.world.classes.member(atom, name) : undefined;
  return !!member && member.kind !== "native";
}

function through(body: Body, value: Value, name: string, helper: string, ...args: Value[]): Value {
  return some(value.type, (atom) => hasOwnMember(body, atom, name))
    ? body.lowering.callLibrary(body, "protocols", helper, [value, ...args])
    : value;
}

/** An operand of arithmetic, of `+` or of a comparison. */
export function primitiveOf(body: Body, given: Value, hint: "number" | "default" = "number"): Value {
  const value = ownPrimitiveOf(body, given, hint);
  if (hint === "number" && some(value.type, (atom) => builtInName(atom) === "Date"))
    return body.lowering.callLibrary(body, "protocols", "timeOf", [value]);
  return through(body, value, "valueOf", "primitiveOf");
}

/** What `[Symbol.toPrimitive]` gives, for the objects that have it. */
export function ownPrimitiveOf(body: Body, value: Value, hint: string): Value {
  if (every(value.type, isPrimitive)) return value;
  const given = { type: typeOf(LITERAL), code: quoted(hint), constant: hint, isStable: true, isStatic: true };
  return through(body, value, "@@toPrimitive", "ownPrimitiveOf", given);
}

/** What is awaited, or what a promise is resolved with. */
export function promiseFor(body: Body, value: Value): Value {
  return through(body, value, "then", "promiseFor");
}
