// Gathers every type that a game's saves can hold.
import * as asc from "assemblyscript";
import { report } from "../asc/report.ts";
import { constructsItself, initialiserOf } from "./initialisers.ts";
import {
  type Form,
  type Obstacle,
  canBeMade,
  fieldsOf,
  formOf,
  lineage,
  nameOf,
  obstaclesIn,
  subclassesOf,
} from "./kinds.ts";
import type { Performers } from "./performers.ts";
import { keyOf, keyOfClass } from "./stored-names.ts";

export interface SavedType {
  type: asc.Type;
  kind: Form["kind"];
  performer: number;
  item?: SavedType;
  key?: SavedType;
  classes: SavedClass[];
}

export interface SavedClass {
  instance: asc.Class;
  performer: number;
  isConstructed: boolean;
  fields: SavedField[];
}

export interface SavedField {
  property: asc.Property;
  type: SavedType;
  initialiser: number;
  readsObject: boolean;
}

export type OriginOf = (node: asc.Node) => string | undefined;

const WHAT_IS_SAVED =
  "A save holds numbers, booleans, strings, arrays, maps, sets and objects of those. For an asset or a function, save a name or a number that stands for it.";

export class Catalogue {
  readonly types = new Map<string, SavedType>();
  readonly classes = new Map<asc.Class, SavedClass>();

  constructor(
    private readonly compiler: asc.Compiler,
    private readonly performers: Performers,
    private readonly originOf: OriginOf,
  ) {}

  /** Undefined if it cannot be saved, which has been reported. */
  addRoot(type: asc.Type, use: asc.Node): SavedType | undefined {
    const obstacles = obstaclesIn(type);
    for (const obstacle of obstacles) this.refuse(obstacle, use);
    return obstacles.length > 0 ? undefined : this.addType(type);
  }

  /** Adds the subclasses that have come to light, and says whether there were any. */
  addSubclasses(): boolean {
    let found = false;
    for (const saved of this.types.values()) {
      const base = saved.type.getClass()!;
      for (const instance of saved.kind === "object" ? subclassesOf(base) : []) {
        if (saved.classes.some((known) => known.instance === instance) || !this.admits(instance, base)) continue;
        saved.classes.push(this.addClass(instance));
        found = true;
      }
    }
    return found;
  }

  /** A subclass that cannot be saved is an error if the game makes one, unless the base is the SDK's, which much else extends. */
  private admits(instance: asc.Class, base: asc.Class): boolean {
    const obstacles = obstaclesIn(instance.type);
    const constructor = instance.constructorInstance;
    const isMade = constructor?.is(asc.CommonFlags.Compiled) || constructor?.hasDecorator(asc.DecoratorFlags.Inline);
    const isSdkClass = this.originOf(base.declaration) === "sdk" && canBeMade(base);
    if (obstacles.length > 0 && isMade && !isSdkClass) {
      const reason = `${nameOf(instance.type)} ${base.isInterface ? "implements" : "extends"} ${nameOf(base.type)}, which is saved. `;
      for (const obstacle of obstacles) this.refuse(obstacle, instance.identifierNode, reason);
    }
    return obstacles.length === 0;
  }

  private addType(type: asc.Type): SavedType {
    const known = this.types.get(type.toString());
    if (known) return known;
    const { kind, item, key } = formOf(type)!;
    const saved: SavedType = { type, kind, performer: -1, classes: [] };
    this.types.set(type.toString(), saved);
    saved.item = item && this.addType(item);
    saved.key = key && this.addType(key);
    const instance = type.getClass()!;
    if (key && item) saved.performer = this.performers.action("useMap", [instance.type, key, item]);
    else if (item && kind === "set") saved.performer = this.performers.action("useSet", [instance.type, item]);
    else if (item) saved.performer = this.performers.action("makeList", [instance.type]);
    else if (kind === "object" && canBeMade(instance)) saved.classes.push(this.addClass(instance));
    return saved;
  }

  private addClass(instance: asc.Class): SavedClass {
    const known = this.classes.get(instance);
    if (known) return known;
    const isConstructed = constructsItself(instance);
    const saved: SavedClass = { instance, isConstructed, performer: -1, fields: [] };
    this.classes.set(instance, saved);
    saved.performer = this.performers.action(isConstructed ? "construct" : "allocateObject", [instance.type]);
    for (const property of fieldsOf(instance)) {
      const twin = saved.fields.find((field) => keyOf(field.property.name) === keyOf(property.name))?.property;
      const message = `The fields ${twin?.name} and ${property.name} would be saved under one key`;
      if (twin) this.error(property.identifierNode, message, "Rename one.");
      const first = isConstructed ? undefined : initialiserOf(instance, property);
      const initialiser = first ? this.performers.initialiser(first.method) : -1;
      const type = this.addType(property.type);
      saved.fields.push({ property, type, initialiser, readsObject: first?.readsObject ?? false });
    }
    return saved;
  }

  /** What its objects give as their class, or 0 if it stands alone and they need not. */
  keyOfClass(saved: SavedClass): number {
    const choices = [...this.types.values()].filter(({ classes }) => classes.includes(saved));
    const rivals = [...new Set(choices.flatMap(({ classes }) => classes.map(({ instance }) => instance)))];
    return rivals.length > 1 || lineage(saved.instance).length > 1 ? keyOfClass(saved.instance, rivals) : 0;
  }

  /** Blames the innermost field that the game itself declares. */
  private refuse({ type, fields }: Obstacle, use: asc.Node, reason = ""): void {
    const index = fields.findLastIndex((field) => this.originOf(field.identifierNode) === "game");
    const field = fields[Math.max(index, 0)];
    if (!field) return this.error(use, `${nameOf(type)} cannot be saved`, reason + WHAT_IS_SAVED);
    const cause = field === fields.at(-1) ? "" : `, which holds ${nameOf(type)}`;
    const message = `The field ${field.name} cannot be saved, as its type is ${nameOf(field.type)}${cause}`;
    this.error(index < 0 ? use : field.identifierNode, message, reason + WHAT_IS_SAVED);
  }

  private error(node: asc.Node, message: string, fix: string): void {
    report(this.compiler, "Error", node, message, fix);
  }
}
