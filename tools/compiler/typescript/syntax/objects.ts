// Object literals.
import ts from "../../../system/typescript.cts";
import type { Body } from "../body.ts";
import { ADVICE, sdkNeeds } from "../checking/advice.ts";
import { wantFor } from "../operations/arguments.ts";
import { choose, ifPresent } from "../operations/choose.ts";
import { makeClosure } from "../operations/closures.ts";
import { equals } from "../operations/compare.ts";
import { construct } from "../operations/construct.ts";
import { conform, store } from "../operations/convert.ts";
import { functionAtom } from "../operations/copies.ts";
import { defineAccessor, writeEntry } from "../operations/dictionaries.ts";
import { callLibrary } from "../operations/invoke.ts";
import { hasKey, keysOf } from "../operations/keys.ts";
import { accessorKey, readMember, writeMember } from "../operations/members.ts";
import { either, isMarked, isOptionalKey, markFor } from "../operations/presence.ts";
import { classValue } from "../operations/statics.ts";
import { restrict } from "../operations/tests.ts";
import { stringConstant } from "../operations/text.ts";
import { allocate, forceUndefined } from "../operations/variables.ts";
import { accessedBy, constantKey, constructorOf, hasModifier, parentOf, propertyName } from "../source/names.ts";
import { type Atom, type Shape, UNDEFINED, isPrimitive, some, typeOf, where } from "../types/atoms.ts";
import {
  type Form,
  describeForm,
  elementForm,
  ifKnown,
  membersOf,
  propertyForm,
  soleMember,
  summaryOf,
  unionForm,
} from "../types/forms.ts";
import { UNDEFINED_VALUE, type Value, type Want, booleanConstant } from "../value.ts";

/** A member of a literal: with a known key, with a computed one, or a dictionary that is spread. */
export interface Entry {
  name?: string;
  key?: Value;
  value: Value;
  /** It comes from an object that may lack it. */
  isOptional?: boolean;
  /** Whether that object has it, where undefined may be its value. */
  isThere?: Value;
  /** The objects that it may come from differ in the order of their keys. */
  isOutOfOrder?: boolean;
}

/** Of a union's variants, the ones that this literal can be. */
function variantFor(body: Body, node: ts.ObjectLiteralExpression, form: Form | undefined): Form | undefined {
  const variants = summaryOf(form).objects.filter((each) => each.kind === "object");
  if (variants.length <= 1) return variants[0];
  const fits = (variant: (typeof variants)[number]): boolean =>
    node.properties.every((property) => {
      const name = property.name && propertyName(body.checked, property.name);
      if (name === undefined) return true;
      const allowed = membersOf(variant.property(name) ?? variant.index() ?? unionForm([]));
      const given = ts.isPropertyAssignment(property) ? property.initializer : undefined;
      const text =
        given && (/^(true|false)$/.test(given.getText()) ? given.getText() : constantKey(body.checked, given));
      return allowed.some(
        (each) =>
          text === undefined || !("literal" in each) || each.literal === undefined || String(each.literal) === text,
      );
    });
  const fitting = variants.filter(fits);
  return fitting.length > 0 ? unionForm(fitting) : undefined;
}

function symbolKeysOf(atom: Atom): string[] {
  return atom.kind === "shape" ? [...atom.fields.keys()].filter((key) => /^@@\S+$/.test(key)) : [];
}

/** Goes one way with an entry's value, and another if the object that it comes from lacks it. */
export function ifThere(
  body: Body,
  { value, isOptional, isThere }: Entry,
  there: (value: Value) => Value,
  absent = (): Value => UNDEFINED_VALUE,
): Value {
  if (isThere) return choose(body, [{ test: isThere.code, lower: () => there(value) }, { lower: absent }]);
  return isOptional ? ifDefined(body, value, there, absent) : there(value);
}

/** One entry for a key that is given twice. */
function overlaid(body: Body, earlier: Entry | undefined, entry: Entry): Entry {
  if (!earlier || !entry.isOptional) return entry;
  const value = body.hold(
    ifThere(
      body,
      entry,
      (each) => each,
      () => earlier.value,
    ),
  );
  if (!entry.isThere && !earlier.isThere) return { value, isOptional: earlier.isOptional };
  const has = (each: Entry): Value =>
    ifThere(
      body,
      each,
      () => booleanConstant(true),
      () => booleanConstant(false),
    );
  return { value, isOptional: earlier.isOptional, isThere: body.hold(either(body, has(entry), () => has(earlier))) };
}

/** What `...source` brings. `except` are the keys that a pattern has taken already. */
export function spreadEntries(body: Body, given: Value, except: readonly string[] = []): Entry[] {
  const source = body.hold(given);
  const objects = where(source.type, (atom) => !isPrimitive(atom));
  if (some(objects, (atom) => atom.kind === "shape" && body.read(atom.changes) && !!atom.table))
    return [{ value: source }];
  const keys = new Map([...objects].map((atom) => [atom, [...keysOf(body, atom), ...symbolKeysOf(atom)]]));
  const names = [...new Set([...keys.values()].flat())].filter((name) => !except.includes(name));
  const isInOrder = (own: string[]): boolean =>
    names.filter((name) => own.includes(name)).join() === own.filter((name) => names.includes(name)).join();
  const isOutOfOrder = [...keys].some(
    ([atom, own]) => !isInOrder(own) || (atom.kind === "shape" && atom.isOrderUncertain),
  );
  return names.map((name) => {
    const read = (object: Value): Value =>
      readMember(body, { ...object, node: undefined }, name, { allowsMissing: true });
    const isOptional =
      objects.size < source.type.size ||
      some(objects, (atom) => !keys.get(atom)!.includes(name) || isOptionalKey(body, atom, name));
    const value = body.hold(ifPresent(body, source, read, () => UNDEFINED_VALUE));
    const mayBeBlank = (atom: Atom): boolean => {
      if (isOptionalKey(body, atom, name)) return isMarked(body, atom, name, "asked");
      const field = atom.kind === "shape" ? atom.fields.get(name) : undefined;
      return !!field && body.read(field.place).has(UNDEFINED);
    };
    const has = (object: Value): Value => hasKey(body, { ...object, node: undefined }, stringConstant(body, name));
    const isThere =
      isOptional && where(objects, mayBeBlank).size > 0
        ? body.hold(ifPresent(body, source, has, () => booleanConstant(false)))
        : undefined;
    return { name, isOptional, isOutOfOrder, value, isThere };
  });
}

function entriesOf(
  body: Body,
  node: ts.ObjectLiteralExpression,
  formFor: (name?: string) => Form | undefined,
): Entry[] {
  const entries: Entry[] = [];
  const values: Value[] = [];
  for (const property of node.properties) {
    if (ts.isSpreadAssignment(property)) {
      const source = body.inOrder(values, () => body.expression(property.expression, { allowsMissing: true }));
      values.pop();
      values.forEach((value, index) => (values[index] = body.hold(value)));
      for (const entry of spreadEntries(body, source)) values[entries.push(entry) - 1] = entry.value;
      continue;
    }
    let name = propertyName(body.checked, property.name);
    let key: Value | undefined;
    if (name === undefined) {
      key = body.inOrder(values, () =>
        body.hold(body.expression((property.name as ts.ComputedPropertyName).expression)),
      );
      values.pop();
    }
    const form = formFor(name);
    if (ts.isAccessor(property))
      name = accessorKey(
        name ?? body.refuse(ADVICE.computedAccessor, property.name),
        ts.isGetAccessor(property) ? "get" : "set",
      );
    body.inOrder(values, () => {
      if (ts.isPropertyAssignment(property)) return body.expression(property.initializer, wantFor(form));
      if (ts.isShorthandPropertyAssignment(property)) return body.expression(property.name, wantFor(form));
      const expected = ts.isMethodDeclaration(property) ? form : undefined;
      return body.within(property, () =>
        makeClosure(body, functionAtom(body.world, property, { parent: body.procedure, expected })),
      );
    });
    entries.push({ name, key, value: UNDEFINED_VALUE });
  }
  return entries.map((entry, index) => ({ ...entry, value: values[index] }));
}

function buildDictionary(body: Body, shape: Shape, entries: readonly Entry[]): Value {
  const held = entries.map((entry) => ({ ...entry, value: body.hold(entry.value) }));
  const made = body.hold({
    type: typeOf(shape),
    code: body.world.isWriting ? `(new ${body.layout.className(shape)}())` : "",
  });
  for (const [index, entry] of held.entries()) {
    const { name, key, value } = entry;
    const write = (given: Value): Value =>
      writeEntry(
        body,
        made,
        key ?? stringConstant(body, name!),
        conform(body, given, name === undefined ? undefined : propertyForm(shape.form, name)),
      );
    if (name === undefined && !key)
      body.discard(callLibrary(body, "globals/object", "assignKeys", [made, value], String(index)));
    else if (name !== undefined && accessedBy(name) !== undefined) defineAccessor(body, made, name, value);
    else body.discard(ifThere(body, entry, write));
  }
  return made;
}

export function ifDefined(body: Body, value: Value, defined: (value: Value) => Value, otherwise: () => Value): Value {
  const others = where(value.type, (atom) => atom !== UNDEFINED);
  if (others.size === 0 || others.size === value.type.size) return others.size === 0 ? otherwise() : defined(value);
  return choose(body, [
    { test: equals(body, value, UNDEFINED_VALUE).code, lower: otherwise },
    { lower: () => defined(restrict(body, value, others, false)) },
  ]);
}

export function buildObject(body: Body, shape: Shape, entries: readonly Entry[]): Value {
  const { world, layout } = body;
  const { shapes } = world;
  body.read(shape.changes);
  for (const { name = "" } of entries) if (accessedBy(name) !== undefined) shape.accessors.add(accessedBy(name)!);
  if (entries.some(({ name }) => name === undefined)) shapes.makeDictionary(shape);
  if (shape.table) return buildDictionary(body, shape, entries);

  const names = [...new Set(entries.map(({ name }) => name!))];
  const isPlain = names.length === entries.length;
  const final = new Map<string, Entry>();
  for (const entry of isPlain ? entries : entries.map((each) => ({ ...each, value: body.hold(each.value) }))) {
    const earlier = final.get(entry.name!);
    shape.isOrderUncertain ||= entry.isOutOfOrder || (earlier?.isOptional && names.length > 1);
    final.set(entry.name!, overlaid(body, earlier, entry));
  }
  const given = names.map((name) =>
    final.get(name)!.isOptional ? shapes.makeOptional(shape, name) : shapes.field(shape, name),
  );
  // A spread may bring keys to light late, and they keep the order in which they are written all the same.
  shape.fields = new Map([...given, ...shape.fields.values()].map((field) => [field.name, field]));
  for (const [name, { value, isOptional, isThere }] of final) {
    const mayBeBlank = isThere ?? (!isOptional && value.type.has(UNDEFINED));
    if (mayBeBlank && isMarked(body, shape, name, "cleared"))
      final.set(markFor(name), { value: isThere ?? booleanConstant(true) });
  }

  const own = world.isWriting ? shapes.classOf(shape) : undefined;
  const codes = [...shape.fields.values()].map(({ name, place, isOptional }) => {
    const value = final.get(name)?.value ?? UNDEFINED_VALUE;
    const slot = own?.slots.get(name)!.places;
    if (!(isOptional || final.get(name)?.isThere) || !value.type.has(UNDEFINED))
      return store(body, value, [place], slot);
    // A key that is absent is undefined, whatever the field's type says.
    const stored = (each: Value): Value => ({ type: place.type, code: store(body, each, [place]) });
    const absent = (): Value => ({ type: place.type, code: forceUndefined(body, place) });
    return `$as<${layout.ofPlaces(slot ?? []).type}>(${ifDefined(body, value, stored, absent).code})`;
  });
  if (!own) return { type: typeOf(shape), code: "" };
  const slots = [...own.slots.values()];
  const parameters = slots.map(({ places }, index) => `p${index}: ${layout.ofPlaces(places).type}`);
  const stores = slots.map(({ name }, index) => `made.${name} = p${index};\n`);
  const text = `function $self(${parameters.join(", ")}): ${own.name} {\nconst made = ${allocate(own.name)};\n${stores.join("")}return made;\n}`;
  return {
    type: typeOf(shape),
    code: `${world.definitions.shared("literal", "function", text, "object literal")}(${codes.join(", ")})`,
  };
}

/** In AssemblyScript a literal can stand for a class that has only fields. */
function classFor(
  body: Body,
  node: ts.ObjectLiteralExpression,
  form: Form | undefined,
): ts.ClassLikeDeclaration | undefined {
  const declaration = summaryOf(form).objects.length === 1 ? soleMember(form, "class")?.declaration : undefined;
  if (!declaration || body.checked.isAmbientGlobal(declaration) || hasModifier(declaration, ts.ModifierFlags.Abstract))
    return undefined;
  if (body.world.classes.isMadeAtRunTime(declaration)) return undefined;
  if (node.properties.some((each) => !ts.isPropertyAssignment(each) && !ts.isShorthandPropertyAssignment(each)))
    return undefined;
  for (let each: typeof declaration | undefined = declaration; each; each = body.world.classes.baseDeclaration(each)) {
    const isWritten = (member: ts.ClassElement): boolean =>
      ts.isFunctionLike(member) && node.properties.some(({ name }) => name?.getText() === member.name?.getText());
    if (constructorOf(each) || each.members.some(isWritten)) return undefined;
  }
  return declaration;
}

function classLiteral(
  body: Body,
  node: ts.ObjectLiteralExpression,
  declaration: ts.ClassLikeDeclaration,
  want: Want,
): Value {
  const { classes } = body.world;
  const made = body.hold(construct(body, classValue(body, declaration), { site: node, args: [], want }));
  const [atom] = made.type;
  if (atom.kind !== "instance" && atom.kind !== "native") return made;
  const root = classes.lineage(atom).at(-1)!;
  if (
    root.kind === "native" &&
    root.isUnmanaged &&
    body.checked.keyOf(root.declaration.getSourceFile()).startsWith("~lib/cartwright/")
  )
    body.refuse(sdkNeeds(`a real ${root.name}, from the assets`));
  // A row of a data file is read-only, so nothing can ever free one by hand.
  if (root.kind === "instance")
    root.hasLiterals = root.declaration.members.every((each) => hasModifier(each, ts.ModifierFlags.Readonly));
  const formFor = (name = ""): Form | undefined => {
    const member = classes.member(atom, name);
    return member?.kind === "field" ? member.field.place.form : undefined;
  };
  for (const { name, value } of entriesOf(body, node, formFor)) writeMember(body, made, name!, value);
  return made;
}

/** The rows of a table, whose type says all about their fields, need not be told apart. */
function shapeFor({ world, checked }: Body, node: ts.ObjectLiteralExpression, form: Form | undefined): Shape {
  const isPlain = (field: Form): boolean =>
    /^(number|string|boolean)$/.test(field.kind) && (field as { literal?: unknown }).literal === undefined;
  const names = node.properties.map((each) =>
    ts.isPropertyAssignment(each) ? propertyName(checked, each.name) : undefined,
  );
  const isRow =
    form?.kind === "object" &&
    names.length > 0 &&
    names.every((name) => name !== undefined && membersOf(form.property(name)).every(isPlain));
  const own = (): Shape => world.shapes.create(node, form);
  return isRow
    ? world.ownOrShared("rows", JSON.stringify([form.id, names]), own, () => world.shapes.create(undefined, form))
    : own();
}

export function objectLiteral(body: Body, node: ts.ObjectLiteralExpression, want: Want): Value {
  const declaration = classFor(body, node, want.form);
  if (declaration) return classLiteral(body, node, declaration, want);
  const form = ifKnown(variantFor(body, node, want.form));
  const shape = body.memo(`shape ${describeForm(form)}`, () => shapeFor(body, node, form));
  shape.isOpen ||= ts.isAssertionExpression(parentOf(node).parent);
  if (node.properties.length === 0 && form?.kind === "object" && form.index() && form.keys().length === 0)
    body.world.shapes.makeDictionary(shape);
  return buildObject(
    body,
    shape,
    entriesOf(body, node, (name) => (name === undefined ? elementForm(form) : propertyForm(form, name))),
  );
}
