import { fail, type Location } from "../../diagnostics/diagnostic.ts";
import type { Enumeration, Position, Properties, Property } from "../models/property.ts";
import type { Value, ValueType } from "../models/value.ts";
import type { ClassDeclaration, Declarations, EnumDeclaration } from "../module/declarations.ts";
import { toTypeName } from "../module/identifiers.ts";
import type { PropertyClass, PropertyTypes, Slot } from "./property-types.ts";
import { recordOf, type Address, type Field, type RomWriter } from "./rom-writer.ts";
import { fieldsOf } from "./sdk-source.ts";
import type { TextTypes } from "./text-types.ts";
import { TypedValues } from "./typed-values.ts";

/** A record that properties can refer to. */
export interface Target {
  address: Address;
  /** Its class in `assets.ts`. */
  type: string;
}

/** Objects by their `id`, and levels by their file's path from the assets folder. */
export type Targets = Record<"object" | "file", ReadonlyMap<string, Target>>;

const OBJECT_MEMBERS = fieldsOf("LevelObject").map(({ name }) => name);
/** What `LevelArea` adds. A property of such a name matters more to its game. */
const AREA_MEMBERS = "right bottom centerX centerY overlaps contains".split(" ");

/** A user's type is declared under a name of this form, which cannot clash with one that `assets.ts` imports. */
export function declaredName(name: string): string {
  return `Game$${name}`;
}

/** Writes properties to ROM as the types that were gathered for them, and declares those types. */
export class PropertyWriter {
  readonly values: TypedValues;
  private readonly rom: RomWriter;
  private readonly types: PropertyTypes;
  private readonly targets: Targets;
  private readonly slotTypes = new Map<Slot, ValueType>();
  private readonly blanks = new Map<PropertyClass, Address>();

  constructor(rom: RomWriter, types: PropertyTypes, targets: Targets, textTypes: TextTypes) {
    this.values = new TypedValues(rom, textTypes);
    this.rom = rom;
    this.types = types;
    this.targets = targets;
  }

  /** What an instance adds to its base class. */
  fields(owner: PropertyClass, properties: Properties, location: Location): Field[] {
    const given = new Map([...properties].map(([key, property]) => [this.types.identifierOf(key), property]));
    const values = [...owner.slots].map(([name, slot]) => [slot.key, this.valueOf(slot, given.get(name))] as const);
    return this.values.recordFields(this.fieldTypes(owner), new Map(values), location);
  }

  record(owner: PropertyClass, properties: Properties, location: Location): Address {
    return this.rom.record("properties", this.fields(owner, properties, location));
  }

  point({ x, y }: Position, location: Location): Address {
    return this.rom.add("point", recordOf("Point", this.pixels({ x, y }, location)));
  }

  /** As `Fixed`. */
  pixels(numbers: Readonly<Record<string, number>>, location: Location): Record<string, number> {
    const toFixed = (number: number): number =>
      this.values.field({ kind: "fixed" }, Math.round(number * 256) / 256, location) as number;
    return Object.fromEntries(Object.entries(numbers).map(([name, number]) => [name, toFixed(number)]));
  }

  declarations(): Omit<Declarations, "constants"> {
    const classes = [...this.types.classes.values()].map((owner): ClassDeclaration => {
      const [first] = owner.slots.values();
      const taken = owner.isObject ? OBJECT_MEMBERS : [];
      const fields = first ? this.values.declareFields(this.fieldTypes(owner), first.sample.location, taken) : [];
      const objectBase = fields.some(({ name }) => AREA_MEMBERS.includes(name)) ? "LevelObject" : "LevelArea";
      return {
        name: declaredName(owner.name),
        exportedAs: owner.name,
        base: owner.isObject ? objectBase : undefined,
        fields,
      };
    });
    const enums = [...this.types.enumerations].map(([name, enumeration]) => ({
      exportedAs: name,
      name: enumName(enumeration),
      members: membersOf(enumeration),
    }));
    return { imports: this.values.declarations().imports, classes, enums };
  }

  private fieldTypes({ slots }: PropertyClass): Map<string, ValueType> {
    return new Map([...slots.values()].map((slot) => [slot.key, this.typeOf(slot)]));
  }

  private typeOf(slot: Slot): ValueType {
    if (!this.slotTypes.has(slot)) this.slotTypes.set(slot, this.findType(slot));
    return this.slotTypes.get(slot)!;
  }

  private findType({ sample, item, record, targets }: Slot): ValueType {
    switch (sample.kind) {
      case "enum":
        return { kind: "enum", name: enumName(sample.enumeration) };
      case "point":
        return { kind: "address", name: "Point", nullable: true };
      case "record":
        return { kind: "address", name: declaredName(record!.name) };
      case "list": {
        const type = item ? this.typeOf(item) : ({ kind: "integer" } as const);
        // LDtk allows no gaps in a list of points, and Tiled's vertices have none.
        return { kind: "list", item: item?.sample.kind === "point" ? { kind: "address", name: "Point" } : type };
      }
      case "object": {
        const types = new Set([...targets].flatMap((id) => this.targets.object.get(id)?.type ?? []));
        return { kind: "address", name: types.size === 1 ? [...types][0] : "LevelObject", nullable: true };
      }
      case "file": {
        const areLevels = targets.size > 0 && [...targets].every((file) => this.targets.file.has(file));
        return areLevels ? { kind: "address", name: "GameLevel", nullable: true } : { kind: "string" };
      }
      default:
        return { kind: sample.kind };
    }
  }

  private valueOf(slot: Slot, property: Property | undefined): Value {
    const { sample, record, item } = slot;
    if (!property || property.value === null) {
      if (sample.kind === "enum") return unsetValue(sample.enumeration);
      return record ? this.blank(record, sample.location) : null;
    }
    switch (property.kind) {
      case "point":
        return this.point(property.value, property.location);
      case "record":
        return this.record(record!, property.value, property.location);
      case "list":
        return property.value.flatMap((each) =>
          each.kind === "point" && !each.value ? [] : [this.valueOf(item!, each)],
        );
      case "object":
      case "file":
        if (this.typeOf(slot).kind === "string") return property.value;
        return this.targets[property.kind].get(property.value)?.address ?? null;
      default:
        return property.value;
    }
  }

  /** A record with nothing set. It is named before it is written, since a class may hold itself. */
  private blank(owner: PropertyClass, location: Location): Address {
    if (!this.blanks.has(owner)) {
      const address = `blank:${owner.name}`;
      this.blanks.set(owner, address);
      this.rom.define([address], [...this.fields(owner, new Map(), location), 0]);
    }
    return this.blanks.get(owner)!;
  }
}

function enumName({ name }: Enumeration): string {
  return `Enum$${toTypeName(name)}`;
}

/** An enum's own `None` if it has one. */
function unsetValue({ members, isFlags }: Enumeration): number {
  return [...members].find(([name]) => toTypeName(name) === "None")?.[1] ?? (isFlags ? 0 : -1);
}

function membersOf(enumeration: Enumeration): EnumDeclaration["members"] {
  const written = new Map<string, string>();
  const members = [...enumeration.members].map(([text, value]) => {
    const name = toTypeName(text);
    if (written.has(name)) {
      const both = `${JSON.stringify(written.get(name))} and ${JSON.stringify(text)}`;
      fail(`The values ${both} would both be called ${name}.`, { location: enumeration.location, fix: "Rename one." });
    }
    written.set(name, text);
    return { name, value };
  });
  return written.has("None") ? members : [{ name: "None", value: unsetValue(enumeration) }, ...members];
}
