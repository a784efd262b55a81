import type { NamedAsset } from "../models/asset.ts";
import { SHAPES, type LevelObject } from "../models/level.ts";
import type { Properties } from "../models/property.ts";
import type { ClassDeclaration } from "../module/declarations.ts";
import { toTypeName } from "../module/identifiers.ts";
import type { PropertyClass, PropertyTypes, Slot } from "./property-types.ts";
import { declaredName, type PropertyWriter, type Target } from "./property-writer.ts";
import { recordOf, type Address, type RomWriter } from "./rom-writer.ts";

type LevelAsset = NamedAsset<"levels">;

/** Sorts the objects of all levels into classes, so that `level.objects.coin` has one type in every level. */
export class LevelObjects {
  /** By `id`. */
  readonly targets = new Map<string, Target>();
  private readonly types: PropertyTypes;
  private readonly classByWord = new Map<string, PropertyClass>();
  private readonly addresses = new Map<LevelObject, Address>();

  constructor(types: PropertyTypes) {
    this.types = types;
  }

  add(level: LevelAsset): void {
    for (const object of level.model.objects) {
      const word = this.wordOf(object);
      if (!this.classByWord.has(word)) {
        this.classByWord.set(word, this.types.classCalled(`${toTypeName(groupOf(object))}Object`, true));
      }
      this.types.addInstance(this.classByWord.get(word)!, this.fieldsOf(object).properties);
    }
  }

  /** Names the objects that others refer to, which may do so in a ring. It follows every `add`. */
  nameTargets(levels: readonly LevelAsset[]): void {
    const innermost = (slot: Slot): Slot => (slot.item ? innermost(slot.item) : slot);
    const slots = [...this.types.classes.values()].flatMap((owner) => [...owner.slots.values()].map(innermost));
    const wanted = new Set(slots.flatMap(({ sample, targets }) => (sample.kind === "object" ? [...targets] : [])));
    for (const { path, model } of levels) {
      model.objects.forEach((object, index) => {
        if (object.id === undefined || !wanted.delete(object.id)) return;
        const address = `object:${path.join(".")}.${index}`;
        this.addresses.set(object, address);
        this.targets.set(object.id, { address, type: this.typeOf(object) });
      });
    }
  }

  classOf(object: LevelObject): PropertyClass {
    return this.classByWord.get(this.wordOf(object))!;
  }

  typeOf(object: LevelObject): string {
    return declaredName(this.classOf(object).name);
  }

  /** Known once its level is written. */
  addressOf(object: LevelObject): Address {
    return this.addresses.get(object)!;
  }

  /** Writes a level's objects, and the record that lists them by class. */
  write(level: LevelAsset, rom: RomWriter, writer: PropertyWriter): Address {
    const lists = new Map(this.words().map((word): [string, Address[]] => [word, []]));
    for (const object of level.model.objects) {
      const { x, y, width, height, location } = object;
      const { angle, name, properties } = this.fieldsOf(object);
      const fields = [
        ...recordOf("LevelObject", {
          ...writer.pixels({ x, y, width, height, angle }, location),
          name: rom.string(name),
          className: rom.string(object.className),
          visible: object.visible,
          shape: SHAPES.indexOf(object.shape),
        }),
        ...writer.fields(this.classOf(object), properties, location),
      ];
      if (this.addresses.has(object)) rom.define([this.addressOf(object)], fields);
      else this.addresses.set(object, rom.add("object", fields));
      lists.get(this.wordOf(object))!.push(this.addressOf(object));
    }
    return rom.record(
      "objects",
      [...lists.values()].map((list) => rom.list(list)),
    );
  }

  declaration(): ClassDeclaration {
    return {
      name: "Objects",
      comment: "A level's objects by class. A list is empty where the level has none.",
      fields: this.words().map((name) => ({ name, type: `List<${declaredName(this.classByWord.get(name)!.name)}>` })),
    };
  }

  /** A number called `angle` or a string called `name` fills that field of `LevelObject`, where a game looks for it. */
  private fieldsOf(object: LevelObject): { angle: number; name: string; properties: Properties } {
    let { rotation: angle, name } = object;
    const properties = new Map(object.properties);
    for (const [key, { kind, value }] of object.properties) {
      const identifier = this.types.identifierOf(key);
      if (identifier === "angle" && (kind === "integer" || kind === "fixed")) angle = value || angle;
      else if (identifier === "name" && kind === "string") name = value || name;
      else continue;
      properties.delete(key);
    }
    return { angle, name, properties };
  }

  private words(): string[] {
    return [...this.classByWord.keys()].sort();
  }

  private wordOf(object: LevelObject): string {
    return this.types.identifierOf(groupOf(object));
  }
}

/** An object without a class goes by its name, and one with neither by its layer's. */
function groupOf({ className, name, layerName }: LevelObject): string {
  return className || name || layerName || "unnamed";
}
