// Making arrays, and reaching their elements by number.
import type { Body } from "../body.ts";
import { ADVICE } from "../checking/advice.ts";
import {
  type Atom,
  NULL,
  type Native,
  UNDEFINED,
  builtInName,
  every,
  isNullish,
  isOnly,
  isPrimitive,
  isTypedArray,
  kindIn,
  nativeOf,
  some,
  typeOf,
} from "../types/atoms.ts";
import { type Form, describeForm, elementForm, ifKnown, membersOf, soleMember, summaryOf } from "../types/forms.ts";
import { VALUE } from "../types/layout.ts";
import { Place } from "../types/place.ts";
import { UNDEFINED_VALUE, type Value, type Want, effectValue } from "../value.ts";
import { dispatch, maybe } from "./choose.ts";
import { load, numeric, store, typeIn } from "./convert.ts";
import { asNumber, isConstantNumber, isInexact, numberValue } from "./numbers.ts";
import { cast, recode } from "./recode.ts";

/** The arrays that the code being translated makes. `key` tells apart several that one expression makes. */
export function arrayAtom(body: Body, element: Form | undefined, key = "", className = "Array"): Native {
  const { world, at } = body;
  const make = (form: Form | undefined): Native => {
    const place = world.classes.placeFor(form);
    // A hole reads as null.
    if (summaryOf(form).kinds.has("null")) world.flows.put(NULL, place);
    return world.classes.builtIn(className, [place]);
  };
  return body.memo(`${className} ${key} ${describeForm(element)}`, () => {
    const [item, ...others] = membersOf(element);
    const isNamed =
      !!item &&
      others.length === 0 &&
      (item.kind === "class" ? !!item.declaration && item.args().length === 0 : item.kind === "object");
    // The library's methods have a copy for each call.
    if (!isNamed || !at || body.checked.isGame(at)) return make(element);
    return world.ownOrShared(
      at,
      `${className} ${describeForm(item)}`,
      () => make(item),
      () => make(item),
    );
  });
}

export function tupleAtom(body: Body, length: number, form: Form | undefined, key = ""): Native {
  const declared = soleMember(form, "tuple")?.elements() ?? [];
  const elements = Array.from({ length }, (_, index) => declared[index] ?? ifKnown(elementForm(form)));
  return body.memo(`tuple ${key} ${length} ${describeForm(form)}`, () => body.world.classes.tuple(elements));
}

export function buildArray(body: Body, atom: Native, items: readonly Value[]): Value {
  if (body.at && body.checked.isGame(body.at)) noteDense(atom);
  const type = typeOf(atom);
  const plain = items.findIndex(({ isSpread }) => isSpread);
  const held = plain < 0 ? items : items.map((item) => body.hold(item));
  const codes = held
    .slice(0, plain < 0 ? undefined : plain)
    .map((item, index) => store(body, item, [atom.positions?.[index] ?? atom.args[0]]));
  const array = { type, code: `(<${body.layout.className(atom)}>[${codes.join(", ")}])` };
  if (plain < 0) return array;
  const built = body.hold(array);
  const push = (item: Value): void => body.emit(`${built.code}.push(${store(body, item, atom.args)})`);
  for (const item of held.slice(plain)) {
    if (item.isSpread) body.lowering.forEachItem(body, { ...item, isSpread: false }, push);
    else push(item);
  }
  return built;
}

/** The place that an array's elements are in. A typed array's belongs to the class that it is declared to extend. */
export function elementsOf(body: Body, atom: Atom): Place {
  const native = nativeOf(atom)!;
  return (isTypedArray(atom) ? (body.world.classes.baseOf(native) as Native) : native).args[0];
}

function placesAt(body: Body, array: Value, index: Value): Place[] {
  const position = isConstantNumber(index) ? index.constant : -1;
  return [...new Set([...array.type].map((atom) => nativeOf(atom)!.positions?.[position] ?? elementsOf(body, atom)))];
}

export function arrayKey(body: Body, atom: Atom): string {
  return body.layout.keyOfNative(nativeOf(atom)!);
}

/** Arrays with one `arrayKey`, as the class that can stand for them all. */
export function arrayCode(body: Body, array: Value): string {
  if (!body.world.isWriting) return "";
  const name = body.layout.classNameOfAll([...new Set([...array.type].map((atom) => nativeOf(atom)!))]);
  return body.layout.of(array.type).type === name ? array.code : cast(array.code, name);
}

export function lengthOf(body: Body, array: Value): Value {
  // An Array's length is in one place whatever its elements are.
  const keyOf = (atom: Atom): unknown =>
    builtInName(atom) === "Array" ? "Array" : atom.kind === "string" ? "string" : arrayKey(body, atom);
  const apply = (inner: Body, each: Value): Value => {
    const [first] = each.type;
    const isAlike =
      first.kind === "string" || [...each.type].every((atom) => arrayKey(inner, atom) === arrayKey(inner, first));
    return numberValue(
      "i32",
      `${first.kind === "string" ? each.code : isAlike ? arrayCode(inner, each) : cast(each.code, "Array<i32>")}.length`,
    );
  };
  return dispatch(body, array, [], { title: "length", keyOf, apply });
}

export function indexCode(body: Body, index: Value): string {
  return asNumber(body, numeric(body, index), "i32");
}

function isDense(atom: Atom): boolean {
  const native = nativeOf(atom)!;
  return (native.viewed ?? native).isDense === true;
}

/** Whether the game may leave gaps among an array's objects. */
export function mayHaveHoles(body: Body, array: Value): boolean {
  return [...array.type].some((atom) => {
    const native = nativeOf(atom);
    if (native?.name !== "Array") return false;
    const type = body.read(native.args[0]);
    const isLoose = /^(sized|written)$/.test((native.viewed ?? native).holes ?? "");
    return isLoose && some(type, (each) => each.kind === "string" || !isPrimitive(each)) && !some(type, isNullish);
  });
}

export function noteDense(atom: Atom): void {
  const native = nativeOf(atom)!;
  if (native.name === "Array") (native.viewed ?? native).isDense ??= true;
}

function elementAt(body: Body, array: Value, index: Value, isChecked: boolean): Value {
  const places = placesAt(body, array, index);
  const slot = [...array.type].map((atom) => elementsOf(body, atom));
  const type = typeIn(body, places);
  const [first] = array.type;
  const read = (code: string): string =>
    isChecked || builtInName(first) === "List"
      ? `${code}[${indexCode(body, index)}]`
      : `unchecked(${code}[${indexCode(body, index)}])`;
  if (type.has(UNDEFINED) && !type.has(NULL) && body.layout.ofPlaces(slot).machine === "ref") {
    const word = `$$holeAsUndefined(${cast(read(cast(array.code, `${builtInName(first)}<${VALUE.type}>`)), "usize")})`;
    return { type, code: recode(body, cast(word, VALUE.type), VALUE, body.layout.of(type), type) };
  }
  const code =
    isChecked && [...array.type].every(isDense)
      ? `${arrayCode(body, array)}.__read(${indexCode(body, index)})`
      : read(arrayCode(body, array));
  return load(body, builtInName(first) === "Uint8ClampedArray" ? `(<i32>${code})` : code, places, slot);
}

/** `isInRange` is for a loop that has just compared the index with the length. */
export function readIndex(body: Body, array: Value, index: Value, want: Want = {}, isInRange = false): Value {
  const apply = (inner: Body, each: Value, [at]: Value[]): Value => {
    const hasHoles = [...each.type].some(
      (atom) => (nativeOf(atom)!.holes !== undefined && !isDense(atom)) || builtInName(atom) === "StaticArray",
    );
    // The checker lets a tuple be read past its end only where an element is optional.
    const isLeftOut = (atom: Atom): boolean =>
      isConstantNumber(at) && at.constant >= (nativeOf(atom)!.positions?.length ?? Infinity);
    if (!want.allowsMissing && !some(each.type, isLeftOut))
      return elementAt(inner, each, at, !inner.isUnchecked && (!isInRange || hasHoles));
    const held = inner.hold(each);
    const position = isConstantNumber(at) ? at : inner.settle(numberValue("i32", indexCode(inner, at)));
    let test = `(<u32>${indexCode(inner, position)} < <u32>${lengthOf(inner, held).code})`;
    const type = typeIn(inner, placesAt(inner, held, position));
    const { machine } = inner.layout.of(type);
    if (hasHoles && (machine === "ref" || machine === "raw") && !type.has(NULL) && !type.has(UNDEFINED)) {
      test = `(${test} && ${cast(`unchecked(${arrayCode(inner, held)}[${position.code}])`, "usize")} != 0)`;
    }
    return maybe(inner, test, () => elementAt(inner, held, position, false));
  };
  return dispatch(body, array, [index], { title: "element", keyOf: (atom) => arrayKey(body, atom), apply });
}

/** A clamped array alone rounds a fraction, where the others cut it off. */
export function asElement(body: Body, { type }: Value, given: Value): Value {
  if (!every(type, (atom) => builtInName(atom) === "Uint8ClampedArray")) return given;
  const value = numeric(body, given);
  const isWhole = kindIn(value.type) === "i32" && !isInexact(value);
  return isWhole ? value : numberValue("i32", `$$clampedByte(${asNumber(body, value, "f64")})`);
}

export function writeIndex(body: Body, array: Value, index: Value, value: Value): void {
  const apply = (inner: Body, each: Value, [at, given]: Value[]): Value => {
    const slot = [...each.type].map((atom) => elementsOf(inner, atom));
    const [target, position] = [arrayCode(inner, each), indexCode(inner, at)];
    const stored = store(inner, asElement(inner, each, given), placesAt(inner, each, at), slot);
    // asc lengthens an Array even under `unchecked`, which a game may rely on.
    if (inner.isUnchecked && !inner.checked.isGame(inner.at!) && builtInName([...each.type][0]) === "Array")
      return effectValue(`${target}.__write(${position}, ${stored})`);
    const code = `${target}[${position}] = ${stored}`;
    return effectValue(inner.isUnchecked ? `unchecked(${code})` : `(${code})`);
  };
  body.discard(
    dispatch(body, array, [index, value], {
      title: "element",
      keyOf: (atom) => arrayKey(body, atom),
      apply,
      want: { isUnused: true },
    }),
  );
}

/** An array of numbers has no room for a hole, unless the game both leaves holes in it and looks for them. */
export function allowHoles(body: Body, array: Value, kinds: readonly Native["holes"][]): void {
  for (const atom of array.type) {
    const native = nativeOf(atom);
    const root = native?.viewed ?? native;
    if (!root || root.name !== "Array") continue;
    const type = body.read(root.args[0]);
    if (!kinds.includes(root.holes) || !(isOnly(type, "number") || isOnly(type, "boolean"))) continue;
    for (const place of [root.args[0], native!.args[0]]) body.world.flows.put(UNDEFINED, place);
  }
}

/** Raised once the game reads the `raw` of an array, which that of a tagged template must then have. */
export function rawTextIn({ world }: Body): Place {
  return world.memo("raw text", "", () => new Place());
}

/** `delete array[index]`, which leaves a hole. */
export function deleteIndex(body: Body, array: Value, index: Value): Value {
  for (const atom of array.type) {
    const native = nativeOf(atom)!;
    if (native.name !== "Array" || native.positions) body.refuse(ADVICE.deletedElement);
    for (const each of [native, native.viewed ?? native]) {
      each.isDense = false;
      if (each.holes === "sized" || each.holes === "written") continue;
      each.holes = "written";
      body.world.flows.touch(each.args[0]);
    }
  }
  allowHoles(body, array, ["sized", "written"]);
  const [held, at] = [body.hold(array), body.settle(numberValue("i32", indexCode(body, index)))];
  body.when(`(<u32>${at.code} < <u32>${lengthOf(body, held).code})`, () =>
    body.emit(`${cast(held.code, `Array<${VALUE.type}>`)}[${at.code}] = null`),
  );
  return UNDEFINED_VALUE;
}
