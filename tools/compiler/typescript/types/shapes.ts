// Object literals. Each has its own fields while types are inferred, and gets a class only when the text is written.
import type ts from "typescript";
import { fieldIdentifier } from "../output/class-text.ts";
import type { Definition } from "../output/definitions.ts";
import { fieldText, tagsOf } from "../output/field-text.ts";
import { accessedBy } from "../source/names.ts";
import type { World } from "../world.ts";
import { type Field, STRING, type Shape, UNDEFINED } from "./atoms.ts";
import { type Form, elementForm, idOf, propertyForm } from "./forms.ts";
import { Place } from "./place.ts";

/** Where a field lies: a member of a generated class, which literals with the same layout share. */
export interface Slot {
  className: string;
  key: string;
  name: string;
  places: Place[];
}

export interface ShapeClass {
  name: string;
  /** The class that holds what it has in common with the literals that it is read together with. */
  base?: string;
  slots: Map<string, Slot>;
}

function leaderOf(shape: Shape): Shape {
  let leader = shape;
  while (leader.partner) leader = leader.partner;
  if (leader !== shape) shape.partner = leader;
  return leader;
}

function grouped<T>(items: Iterable<T>, keyOf: (item: T) => unknown): T[][] {
  const groups = new Map<unknown, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.has(key)) groups.get(key)!.push(item);
    else groups.set(key, [item]);
  }
  return [...groups.values()];
}

export class Shapes {
  private readonly all: Shape[] = [];
  private readonly classes = new Map<Shape, ShapeClass>();

  constructor(private readonly world: World) {}

  create(node: ts.Node | undefined, form?: Form): Shape {
    const shape: Shape = {
      kind: "shape",
      node,
      fields: new Map(),
      accessors: new Set(),
      form,
      isOpen: false,
      changes: new Place(),
    };
    this.all.push(shape);
    return shape;
  }

  field(shape: Shape, name: string, isOptional = false): Field {
    let field = shape.fields.get(name);
    if (field) return field;
    const form = accessedBy(name) === undefined ? propertyForm(shape.form, name) : undefined;
    field = { name, place: this.world.classes.placeFor(form), isOptional };
    shape.fields.set(name, field);
    this.world.flows.touch(shape.changes);
    return field;
  }

  /** Makes a field one that the object may lack. */
  makeOptional(shape: Shape, name: string): Field {
    const field = this.field(shape, name, true);
    if (!field.isOptional) this.world.flows.touch(shape.changes);
    field.isOptional = true;
    if (!shape.table) this.world.flows.put(UNDEFINED, field.place);
    return field;
  }

  /** Notes that an object which lacks a key may be given it. */
  addLateKey(shape: Shape, name: string): void {
    this.makeOptional(shape, name);
    (shape.lateKeys ??= new Set()).add(name);
    shape.isOrderUncertain ||= shape.lateKeys.size > 1;
  }

  /** Notes that the game lists an object's keys, and so sees their order. */
  keepOrder(shape: Shape): void {
    this.world.flows.asLastResort(shape.changes, () => {
      if (!shape.isOrderUncertain || shape.table || shape.isRestored) return false;
      this.makeDictionary(shape);
      return true;
    });
  }

  /** From now on the object takes any key. */
  makeDictionary(shape: Shape): void {
    if (shape.table) return;
    const { classes, flows } = this.world;
    const keys = classes.placeFor({ kind: "string" });
    flows.put(STRING, keys);
    const values = Object.assign(classes.placeFor(elementForm(shape.form)), { keepsKinds: true });
    shape.table = classes.builtIn("Map", [keys, values]);
    flows.touch(shape.changes);
  }

  /** Notes that one expression reads this field from any of these. */
  readTogether(shapes: readonly Shape[], name: string): void {
    const having = shapes.filter((shape) => !shape.table && shape.fields.has(name));
    if (having.length < 2) return;
    for (const shape of having) shape.fields.get(name)!.isShared = true;
    this.join(having);
  }

  classOf(shape: Shape): ShapeClass {
    return this.classes.get(shape)!;
  }

  /** Gives each literal its class, now that the types of all fields are known. */
  layOut(): void {
    this.classes.clear();
    const alike = grouped(
      this.all.filter(({ table }) => !table),
      (shape) => this.signatureOf(shape),
    );
    for (const shapes of alike) this.join(shapes);
    for (const family of grouped(alike, ([first]) => leaderOf(first))) this.layOutFamily(family);
    for (const shape of this.all) if (shape.table && shape.accessors.size > 0) this.layOutDictionary(shape);
  }

  private layOutDictionary(shape: Shape): void {
    const { layout } = this.world;
    const fields = [...shape.fields.values()].filter(({ name }) => accessedBy(name) !== undefined);
    const base = {
      // Its values may be literals that have no class yet.
      get name(): string {
        return layout.dictionaryName(shape.table!);
      },
      slots: new Map(),
    };
    const { name, slots } = this.define(
      shape,
      fields.map((field) => [field]),
      base,
      "",
    );
    this.classes.set(shape, { name, slots: new Map([...slots.values()].map((slot) => [slot.key, slot])) });
  }

  private join(shapes: readonly Shape[]): void {
    const leader = leaderOf(shapes[0]);
    for (const shape of shapes) if (leaderOf(shape) !== leader) leaderOf(shape).partner = leader;
  }

  private slotKey({ name, place }: Field): string {
    return `${this.world.layout.machineOf(place)} ${name}`;
  }

  private signatureOf(shape: Shape): string {
    const fields = [...shape.fields.values()].map((field) => [this.slotKey(field), field.isOptional]);
    return JSON.stringify([
      fields,
      shape.accessors.size > 0 && idOf(shape),
      (shape.isSaved && tagsOf(shape.form).join()) || "",
    ]);
  }

  /** `family` has a list of the literals of each class. */
  private layOutFamily(family: Shape[][]): void {
    const fieldsOf = (shapes: Shape[]): Field[] => shapes.flatMap(({ fields }) => [...fields.values()]);
    const classCounts = new Map<string, number>();
    for (const [first] of family)
      for (const field of first.fields.values())
        classCounts.set(this.slotKey(field), (classCounts.get(this.slotKey(field)) ?? 0) + 1);
    const common = grouped(fieldsOf(family.flat()), (field) => this.slotKey(field)).filter(
      (fields) => classCounts.get(this.slotKey(fields[0]))! > 1 && fields.some(({ isShared }) => isShared),
    );
    const base = family.length > 1 ? this.define(family[0][0], common, undefined, "abstract") : undefined;
    for (const shapes of family) {
      const own = grouped(fieldsOf(shapes), (field) => this.slotKey(field)).filter(
        ([field]) => !base?.slots.has(this.slotKey(field)),
      );
      const made = this.define(
        shapes[0],
        own,
        base,
        shapes.some(({ isSaved }) => isSaved) ? tagsOf(shapes.find(({ isSaved }) => isSaved)!.form).join(" ") : "",
      );
      const slots = [...shapes[0].fields.values()].map(
        (field) => [field.name, made.slots.get(this.slotKey(field)) ?? base!.slots.get(this.slotKey(field))!] as const,
      );
      for (const shape of shapes) this.classes.set(shape, { name: made.name, base: base?.name, slots: new Map(slots) });
    }
  }

  /** A class keeps its name, however often the literals are laid out, for as long as `first` is its first. */
  private define(first: Shape, groups: Field[][], base: ShapeClass | undefined, prefix: string): ShapeClass {
    const slots = new Map<string, Slot>();
    const write = (name: string): string => {
      const fields = [...slots.values()].map((slot) =>
        fieldText(slot.key, slot.name, slot.places, this.world.layout.ofPlaces(slot.places).type),
      );
      return `${prefix} class ${name}${base ? ` extends ${base.name}` : ""} {\n${fields.join("\n")}\n}`;
    };
    const { definition, className } = this.world.memo(first, prefix === "abstract" ? "base" : "class", () => {
      const made: Definition = { section: "class", title: "object", write };
      return { definition: made, className: this.world.definitions.add("Object", made) };
    });
    definition.write = write;
    const taken = new Set([...(base?.slots.values() ?? [])].map(({ name }) => name));
    for (const fields of groups) {
      let name = fieldIdentifier(fields[0].name);
      while (taken.has(name)) name += "_";
      taken.add(name);
      slots.set(this.slotKey(fields[0]), {
        className,
        key: fields[0].name,
        name,
        places: fields.map(({ place }) => place),
      });
    }
    return { name: className, slots };
  }
}
