// Gathers every type that a game's saves can hold.
import * as asc from "assemblyscript";
import { FIXED } from "../asc/fixed-type.ts";
import { report } from "../asc/report.ts";
import { type Refinement, isEndless, refinementsOf, writtenName } from "./decorators.ts";
import { constructsItself, initialiserOf } from "./initialisers.ts";
import {
  type Form,
  type Obstacle,
  canBeMade,
  fieldsOf,
  formOf,
  isLiteralClass,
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
  /** What an object is declared as, which in a union may be several classes. */
  bases: asc.Class[];
  classes: SavedClass[];
  alternatives: SavedType[];
  canBeUndefined?: boolean;
  texts?: string[];
  tuple?: string;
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

/** What a game knows the language's own classes as. */
const NOUNS: Record<string, string> = {
  Closure: "a function",
  Future: "a promise",
  Coroutine: "a generator",
  AsyncCoroutine: "a generator",
};

function describe(type: asc.Type): string {
  const instance = type.getClass();
  if (!instance) return "a function";
  const { name } = instance.prototype;
  return (
    NOUNS[name] ?? `an object of the class ${nameOf(name === "Foreign" ? instance.typeArguments![0] : instance.type)}`
  );
}

/** The type that a union's number is moved as, and the function of unions.ts that takes it in and out. */
function numberInUnion(type: asc.Type): [asc.Type, string] {
  if (type === FIXED) return [type, "useFixed"];
  if (type.isFloatValue) return [asc.Type.f64, "useFloat"];
  return type.size === 64 || type === asc.Type.u32 ? [asc.Type.i64, "useLong"] : [asc.Type.i32, "useInteger"];
}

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
      for (const [base, instance] of saved.bases.flatMap((own) => subclassesOf(own).map((below) => [own, below]))) {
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

  private addType(type: asc.Type, refinements: readonly Refinement[] = []): SavedType {
    const name = type.toString() + (refinements.length > 0 ? JSON.stringify(refinements) : "");
    const known = this.types.get(name);
    if (known) return known;
    const { kind, item, key, alternatives, canBeUndefined } = formOf(type)!;
    const saved: SavedType = { type, kind, performer: -1, bases: [], classes: [], alternatives: [], canBeUndefined };
    this.types.set(name, saved);
    const own = refinements.filter(({ depth }) => depth === 0);
    if (kind === "text") saved.texts = own.find(({ texts }) => texts)?.texts;
    if (kind === "array") saved.tuple = own.find(({ tuple }) => tuple)?.tuple;
    const inner = refinements.flatMap(({ depth, ...rest }) => (depth > 0 ? [{ depth: depth - 1, ...rest }] : []));
    saved.item = item && this.addType(item, inner);
    saved.key = key && this.addType(key);
    const instance = type.getClass()!;
    if (key && item) saved.performer = this.performers.action("useMap", [instance.type, key, item]);
    else if (item && kind === "set") saved.performer = this.performers.action("useSet", [instance.type, item]);
    else if (item) saved.performer = this.performers.action("makeList", [instance.type]);
    else if (kind === "object") this.addBase(saved, instance);
    for (const alternative of alternatives ?? []) this.addAlternative(saved, alternative, refinements);
    return saved;
  }

  private addBase(saved: SavedType, base: asc.Class): void {
    saved.bases.push(base);
    if (canBeMade(base)) saved.classes.push(this.addClass(base));
  }

  private addAlternative(union: SavedType, type: asc.Type, refinements: readonly Refinement[]): void {
    if (formOf(type)!.kind === "object") {
      let objects = union.alternatives.find(({ kind }) => kind === "object");
      if (!objects) {
        objects = { type, kind: "object", performer: -1, bases: [], classes: [], alternatives: [] };
        this.types.set(`objects ${this.types.size}`, objects);
        union.alternatives.push(objects);
      }
      return this.addBase(objects, type.getClass()!);
    }
    const [held, action] = type.isNumericValue && !type.isBooleanValue ? numberInUnion(type) : [type];
    const saved = this.addType(held, refinements);
    if (action) saved.performer = this.performers.action(action, []);
    union.alternatives.push(saved);
  }

  private addClass(instance: asc.Class): SavedClass {
    const known = this.classes.get(instance);
    if (known) return known;
    const isConstructed = constructsItself(instance);
    const saved: SavedClass = { instance, isConstructed, performer: -1, fields: [] };
    this.classes.set(instance, saved);
    saved.performer = this.performers.action(isConstructed ? "construct" : "allocateObject", [instance.type]);
    for (const property of fieldsOf(instance)) {
      const twin = saved.fields.find(
        (field) => keyOf(writtenName(field.property)) === keyOf(writtenName(property)),
      )?.property;
      const message = `The fields ${twin && writtenName(twin)} and ${writtenName(property)} would be saved under one key`;
      if (twin) this.error(property.identifierNode, message, "Rename one.");
      const first = isConstructed ? undefined : initialiserOf(instance, property);
      const initialiser = first ? this.performers.initialiser(first.method) : -1;
      const type = this.addType(property.type, refinementsOf(instance, property));
      saved.fields.push({ property, type, initialiser, readsObject: first?.readsObject ?? false });
    }
    return saved;
  }

  /** What its objects give as their class, or 0 if it stands alone and they need not. */
  keyOfClass(saved: SavedClass): number {
    const choices = [...this.types.values()].filter(({ classes }) => classes.includes(saved));
    const rivals = [...new Set(choices.flatMap(({ classes }) => classes.map(({ instance }) => instance)))];
    return rivals.length > 1 || isLiteralClass(saved.instance) || lineage(saved.instance).length > 1
      ? keyOfClass(saved.instance, rivals)
      : 0;
  }

  /** Blames the innermost field that the game itself declares. */
  private refuse({ type, fields }: Obstacle, use: asc.Node, reason = ""): void {
    const index = fields.findLastIndex((field) => this.originOf(field.identifierNode) === "game");
    const field = fields[Math.max(index, 0)];
    if (!field) return this.error(use, `A save cannot hold ${describe(type)}`, reason + WHAT_IS_SAVED);
    if (isEndless(field)) {
      const message = `The field ${writtenName(field)} cannot be saved, as its type holds itself with no object between`;
      return this.error(
        field.identifierNode,
        message,
        "Put the inner list or record in a field, as in { items: Tree[] }.",
      );
    }
    const message = `The field ${writtenName(field)} cannot be saved, as it holds ${describe(type)}`;
    this.error(index < 0 ? use : field.identifierNode, message, reason + WHAT_IS_SAVED);
  }

  private error(node: asc.Node, message: string, fix: string): void {
    report(this.compiler, "Error", node, message, fix);
  }
}
