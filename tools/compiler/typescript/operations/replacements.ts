// A method that is assigned to, as in `this.tick = this.tick.bind(this)`. Its class gains a field, which is null until then.
import type { Body } from "../body.ts";
import { fieldIdentifier } from "../output/class-text.ts";
import { type Field, type GameClass, NULL } from "../types/atoms.ts";
import { Place } from "../types/place.ts";
import { type Value, type Want, effectValue } from "../value.ts";
import { ifPresent } from "./choose.ts";
import { load, store } from "./convert.ts";
import { cast } from "./recode.ts";

/** Raised each time that a method of this name turns out to be replaced. */
function newsOf({ world }: Body, name: string): Place {
  return world.memo("replaced", name, () => new Place());
}

function keyFor(body: Body, owner: GameClass, name: string): string {
  return `@@own ${name} ${body.world.classes.lineage(owner).length}`;
}

function codeOf(self: Value, owner: GameClass, { name }: Field): string {
  return `${cast(self.code, owner.name)}.${fieldIdentifier(name)}`;
}

export function replaceMethod(body: Body, self: Value, owner: GameClass, name: string, value: Value): Value {
  const key = keyFor(body, owner, name);
  if (!owner.fields.has(key)) {
    owner.fields.set(key, { name: key, place: new Place(), isOptional: true });
    body.world.flows.put(NULL, owner.fields.get(key)!.place);
    body.world.flows.raise(newsOf(body, name));
    body.world.flows.touch(newsOf(body, name));
  }
  const field = owner.fields.get(key)!;
  return effectValue(`(${codeOf(self, owner, field)} = ${store(body, value, [field.place])})`);
}

/** Goes one way if the object has been given a function in place of its class's method, and another if not. */
export function replacedOr(
  body: Body,
  given: Value,
  { owner, name, want }: { owner: GameClass; name: string; want?: Want },
  replaced: (self: Value, replacement: Value) => Value,
  original: (self: Value) => Value,
): Value {
  const field = body.read(newsOf(body, name)).size > 0 && owner.fields.get(keyFor(body, owner, name));
  if (!field) return original(given);
  const self = body.hold(given);
  const held = load(body, codeOf(self, owner, field), [field.place]);
  return ifPresent(
    body,
    held,
    (replacement) => replaced(self, replacement),
    () => original(self),
    want,
  );
}
