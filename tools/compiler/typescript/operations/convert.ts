// Values on their way into and out of places.
import type { Body } from "../body.ts";
import { lostFraction } from "../checking/advice.ts";
import {
  BOOLEAN,
  type Type,
  builtInName,
  isNullish,
  isOnly,
  kindIn,
  mixesFixed,
  some,
  union,
  where,
} from "../types/atoms.ts";
import { commonForm } from "../types/classes.ts";
import { type Form, ifKnown, soleMember, summaryOf } from "../types/forms.ts";
import { isReference } from "../types/layout.ts";
import { type Storage, heldAs, isIntegral, isOnlyStorage, widened } from "../types/numbers.ts";
import type { Place } from "../types/place.ts";
import { type Value, booleanConstant, booleanValue } from "../value.ts";
import { asSubclass, narrowed } from "./narrow.ts";
import { NUMBER_TYPES, type Rounding, asNumber, constantValue, isConstantNumber, longOf, wrapped } from "./numbers.ts";
import { primitiveOf, promiseFor } from "./protocols.ts";
import { recode, represent } from "./recode.ts";
import { restrict } from "./tests.ts";

/** The value as a number, or as a boolean that will serve as one. The game stops if it is anything else. */
export function numeric(body: Body, value: Value): Value {
  if (isOnly(value.type, "number") || isOnly(value.type, "boolean")) return value;
  const known = primitiveOf(body, narrowed(body, value));
  if (kindIn(known.type) && known.type.has(BOOLEAN))
    return numeric(body, body.lowering.callLibrary(body, "protocols", "counted", [known]));
  const kind = kindIn(known.type) ? "number" : "boolean";
  return restrict(
    body,
    known,
    where(known.type, (atom) => atom.kind === kind),
    true,
  );
}

/** A number as a declared type makes it. */
export function asDeclared(body: Body, value: Value, storage: Storage, rounding: Rounding = "refuse"): Value {
  const kind = widened(storage);
  const code = asNumber(body, value, storage, rounding);
  const { isStatic, node } = value;
  if (isConstantNumber(value)) {
    const long = longOf({ ...value, long: undefined });
    if (kind === "f64") return { ...constantValue(value.exact ?? value.constant, kind), isTyped: true, node };
    const isCut = rounding === "cast" && !isIntegral(kindIn(value.type)!);
    if (heldAs(kind) === "i32" && long !== undefined && !isCut)
      return { ...constantValue(Number(wrapped(long, storage)), kind), isTyped: true, node };
  }
  const isStable = isStatic || (value.isStable && code === value.code);
  return {
    type: NUMBER_TYPES[kind],
    code: isOnlyStorage(storage) ? `(<${kind}>${code})` : code,
    isStable,
    isStatic,
    node,
  };
}

/** The value as it is once it has gone into something of this form. */
export function conform(body: Body, given: Value, declared: Form | undefined, rounding: Rounding = "refuse"): Value {
  const form = ifKnown(declared);
  if (!form) return given;
  const { flows } = body.world;
  const { number, kinds } = summaryOf(form);
  const named = soleMember(form, "class")?.declaration;
  let value = named && summaryOf(form).objects.length === 1 ? asSubclass(body, given, [named]) : given;
  if (
    some(value.type, (atom) => !flows.admitted(atom, form)) ||
    (kinds.size === 1 && !isOnly(value.type, "number") && kindIn(value.type) && number)
  ) {
    const admitted = where(value.type, (atom) => !!flows.admitted(atom, form));
    value = restrict(
      body,
      value,
      kinds.size === 1 && number && kindIn(admitted) ? where(admitted, ({ kind }) => kind === "number") : admitted,
      true,
    );
  }
  const isBoolean = isOnly(value.type, "boolean");
  if (number && (isOnly(value.type, "number") || (isBoolean && !kinds.has("boolean"))))
    return { ...asDeclared(body, value, number, rounding), form };
  if (isOnly(value.type, "number") && kinds.has("boolean") && !summaryOf(form).isOpen) {
    return isConstantNumber(value) ? booleanConstant(value.constant !== 0) : booleanValue(`(${value.code} != 0)`);
  }
  if (number && isIntegral(number) && kindIn(value.type) === "Fixed" && rounding === "refuse")
    body.refuse(lostFraction("A Fixed", heldAs(number)), value.node);
  return { ...retyped(body, value, form), form };
}

/** Views of arrays, and the kinds of numbers among other values, which say their own kind and so need no code. */
function retyped(body: Body, value: Value, form: Form): Value {
  const { flows } = body.world;
  if (!some(value.type, (atom) => (flows.admitted(atom, form) ?? atom) !== atom)) return value;
  const type = new Set([...value.type].map((atom) => flows.admitted(atom, form) ?? atom));
  return {
    ...value,
    type,
    code: recode(body, value.code, body.layout.of(value.type), body.layout.of(type), type),
    guard: undefined,
  };
}

/** What is read through a type that declares other numbers than the object itself has, as an interface may. */
export function seenAs(body: Body, value: Value, declared: Form | undefined): Value {
  const form = ifKnown(declared);
  if (!form) return value;
  const { number } = summaryOf(form);
  const kind = kindIn(value.type);
  if (!isOnly(value.type, "number"))
    return { ...(some(value.type, (atom) => atom.kind === "boolean") ? value : retyped(body, value, form)), form };
  return number && kind !== widened(number) ? { ...asDeclared(body, value, number), form } : value;
}

export function typeIn(body: Body, places: readonly Place[]): Type {
  return union(places.map((place) => body.read(place)));
}

/**
 * Notes that a value goes into any of these places, and gives its code as they hold it. `slot` has all the places that
 * are held together with them.
 */
export function store(body: Body, stored: Value, places: readonly Place[], slot = places): string {
  const [first] = places;
  const given = first.isAwaiting ? promiseFor(body, stored) : stored;
  const isPromise = first.isAwaiting && some(given.type, (atom) => builtInName(atom) === "Future");
  const rounding = first.storage.cutsFractions ? "wrap" : "refuse";
  let value = isPromise ? given : conform(body, given, commonForm(places), rounding);
  if (!isPromise)
    value = conform(
      body,
      value,
      first.storage === first ? undefined : commonForm(places.map(({ storage }) => storage)),
      rounding,
    );
  for (const place of places) body.world.flows.write(value.type, place);
  if (!body.world.isWriting) return "";
  const rep = body.layout.ofPlaces(slot);
  if (
    !isReference(rep) &&
    some(value.type, (atom) => isNullish(atom) || (atom.kind !== "number" && atom.kind !== "boolean"))
  )
    value = numeric(body, value);
  const keepsKind = first.keepsKinds && kindIn(value.type) !== "fraction";
  return represent(body, value, rep, keepsKind ? value.type : union(places.map(({ type }) => type)));
}

/** What `code` reads from any of these places. */
export function load(body: Body, code: string, places: readonly Place[], slot = places): Value {
  const { type: found } = body.value(typeIn(body, places), code);
  const isMixed = places.some(({ keepsKinds }) => keepsKinds) && mixesFixed(found);
  const type = isMixed ? union([found, NUMBER_TYPES.f64]) : found;
  return {
    type,
    code: recode(body, code, body.layout.ofPlaces(slot), body.layout.of(type), type),
    form: commonForm(places),
  };
}
