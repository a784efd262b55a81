// Literals that turn out to take any key. Each is a Map from strings.
import type { Body } from "../body.ts";
import { quoted } from "../output/quoted.ts";
import { accessedBy } from "../source/names.ts";
import { atomsOf } from "../types/atoms.ts";
import { summaryOf } from "../types/forms.ts";
import { numberRep, zeroOf } from "../types/layout.ts";
import type { Place } from "../types/place.ts";
import { type Value, type Want, booleanValue, effectValue } from "../value.ts";
import { maybe } from "./choose.ts";
import { load, store } from "./convert.ts";
import { textOf } from "./text.ts";

function valuesIn({ type }: Value): Place[] {
  return atomsOf(type, "shape").map(({ table }) => table!.args[1]);
}

// Each of these takes dictionaries of one class.

export function hasEntry(body: Body, dictionary: Value, key: Value): Value {
  const held = body.hold(dictionary);
  return booleanValue(`${held.code}.has(${textOf(body, key).code})`);
}

export function readEntry(body: Body, dictionary: Value, key: Value, want: Want): Value {
  const held = body.hold(dictionary);
  const text = body.hold(textOf(body, key));
  const hasGaps = valuesIn(held).every(({ form }) => summaryOf(form).kinds.has("undefined"));
  if (!(want.allowsMissing ?? hasGaps)) return load(body, `${held.code}.get(${text.code})`, valuesIn(held));
  const entry = body.local(numberRep("u32"));
  return maybe(body, `((${entry} = <u32>${held.code}.__find(${text.code})) != 0)`, () =>
    load(body, `${held.code}.__valueIn(${entry})`, valuesIn(held)),
  );
}

export function writeEntry(body: Body, dictionary: Value, key: Value, value: Value): Value {
  const [held, heldKey, given] = [dictionary, key, value].map((each) => body.hold(each));
  return effectValue(`${held.code}.set(${textOf(body, heldKey).code}, ${store(body, given, valuesIn(held))})`);
}

export function deleteEntry(body: Body, dictionary: Value, key: Value): Value {
  const held = body.hold(dictionary);
  return effectValue(`${held.code}.delete(${textOf(body, key).code})`);
}

/** A getter or a setter is in a field of its own. An empty entry keeps its place among the keys. */
export function defineAccessor(body: Body, dictionary: Value, name: string, accessor: Value): void {
  const [shape] = atomsOf(dictionary.type, "shape");
  const { place } = body.world.shapes.field(shape, name);
  const code = store(body, accessor, [place]);
  if (!body.world.isWriting) return;
  const empty = zeroOf(body.layout.ofPlaces(valuesIn(dictionary)).type);
  body.emit(
    `${dictionary.code}.${body.world.shapes.classOf(shape).slots.get(name)!.name} = ${code}`,
    `${dictionary.code}.set(${quoted(accessedBy(name)!)}, ${empty})`,
  );
}
