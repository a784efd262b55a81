// Whether an object has an optional key. Its value tells, unless the game both stores undefined there and asks after the
// key. Such a key gets a mark beside it.
import type { Body } from "../body.ts";
import { type Atom, type Field, type GameClass, NULL, type Shape, UNDEFINED } from "../types/atoms.ts";
import { Place } from "../types/place.ts";
import { UNDEFINED_VALUE, type Value, booleanConstant } from "../value.ts";
import { choose } from "./choose.ts";
import { equals } from "./compare.ts";
import { decided, not, truthOf } from "./truth.ts";

interface OptionalKey {
  field: Field;
  owner: Shape | GameClass;
}

export function markFor(name: string): string {
  return `@@has ${name}`;
}

function optionalKey(body: Body, atom: Atom, name: string): OptionalKey | undefined {
  if (atom.kind === "shape") {
    const field = body.read(atom.changes) && !atom.table ? atom.fields.get(name) : undefined;
    return field?.isOptional ? { field, owner: atom } : undefined;
  }
  if (atom.kind !== "instance") return undefined;
  const member = body.world.classes.member(atom, name);
  return member?.kind === "field" && member.field.isOptional ? member : undefined;
}

/** Whether an object may lack a key that it has a field for. */
export function isOptionalKey(body: Body, atom: Atom, name: string): boolean {
  return !!optionalKey(body, atom, name);
}

/** Notes a use of a key, and says whether it has a mark. */
export function isMarked(body: Body, atom: Atom, name: string, use?: "cleared" | "asked"): boolean {
  const key = optionalKey(body, atom, name);
  if (!key) return false;
  const { field, owner } = key;
  const { flows } = body.world;
  const { uses, mark } = body.world.memo(field, "mark", () => ({ uses: new Set<string>(), mark: new Place() }));
  const addMark = (): boolean => {
    // What is saved keeps the fields that its type has.
    if (mark.atoms.size > 0 || owner.isRestored || (owner.kind === "shape" && owner.table)) return false;
    const place = new Place();
    owner.fields.set(markFor(name), { name: markFor(name), place, isOptional: true });
    flows.put(owner.kind === "shape" ? UNDEFINED : NULL, place);
    if (owner.kind === "shape") flows.touch(owner.changes);
    flows.raise(mark);
    return true;
  };
  if (use && uses.add(use).size === 2) flows.asLastResort(mark, addMark);
  return body.read(mark).size > 0;
}

/** `name in object`, for objects of one class that have a field for it. */
export function hasField(body: Body, given: Value, name: string): Value {
  const [atom] = given.type;
  if (!isOptionalKey(body, atom, name)) return decided(body, true, given);
  const object = { ...body.hold(given), node: undefined, form: undefined };
  const isDefined = not(equals(body, body.lowering.readMember(body, object, name), UNDEFINED_VALUE));
  if (!isMarked(body, atom, name, "asked")) return isDefined;
  return either(body, isDefined, () => truthOf(body, body.lowering.readMember(body, object, markFor(name))));
}

export function either(body: Body, first: Value, second: () => Value): Value {
  return choose(body, [{ test: first.code, lower: () => booleanConstant(true) }, { lower: second }]);
}
