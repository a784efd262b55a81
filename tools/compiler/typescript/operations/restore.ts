// Plain AssemblyScript that makes objects of the game's classes: a Pool, and a save that is loaded.
import ts from "typescript";
import type { Body } from "../body.ts";
import { hasModifier } from "../source/names.ts";
import { type Atom, type GameClass, STRING, type Type, atomsOf, nativeOf, some, typeOf } from "../types/atoms.ts";
import { type ClassForm, type Form, type ObjectForm, membersOf, summaryOf } from "../types/forms.ts";
import { Place } from "../types/place.ts";
import { UNDEFINED_VALUE, type Value } from "../value.ts";
import { constructorAtom } from "./copies.ts";
import { noteInstance } from "./instances.ts";
import { parameterNodes, passArguments, reach } from "./invoke.ts";

/** Goes through a constructor as if it were called with these, and leaves no code. */
function construct(body: Body, atom: GameClass, argumentFor: (input: Place) => Value | undefined): void {
  const constructor = constructorAtom(body.world, atom).copies.get(undefined)!;
  noteInstance(body, atom);
  body.nested(() => {
    const nodes = parameterNodes(body, constructor);
    const required =
      nodes.findLastIndex((node) => !node.initializer && !node.questionToken && !node.dotDotDotToken) + 1;
    const args = constructor.inputs.slice(0, required).map(argumentFor);
    if (args.includes(undefined)) return;
    passArguments(body, [constructor], args as Value[]);
    body.world.flows.write(typeOf(atom), constructor.self!);
    atom.isMadeElsewhere ||= required === 0;
    reach(body, constructor);
  });
}

/** Objects of this class are made by `instantiate<T>()`. */
export function make(body: Body, form: Form): void {
  for (const member of membersOf(form)) {
    if (member.kind !== "class" || !member.declaration || body.checked.isNative(member.declaration)) continue;
    construct(body, body.world.classes.atomsOfClass(member)[0] as GameClass, () => undefined);
  }
}

function classesIn(file: ts.SourceFile): ts.ClassLikeDeclaration[] {
  const inner = (node: ts.Node): ts.ClassLikeDeclaration[] => {
    if (ts.isClassDeclaration(node)) return [node];
    return ts.isModuleDeclaration(node) && node.body && ts.isModuleBlock(node.body)
      ? node.body.statements.flatMap(inner)
      : [];
  };
  return file.statements.flatMap(inner);
}

/** A save may hold anything that its type allows, whatever this build of the game would ever put in one. */
export class Restorer {
  private readonly seen = new Set<Place | Atom>();

  constructor(private readonly body: Body) {}

  restore(place: Place, form = place.form): void {
    if (this.seen.has(place)) return;
    this.seen.add(place);
    const { flows } = this.body.world;
    for (const member of membersOf(form)) {
      if (member.kind === "object") this.lastOfAll(place, "shape", () => this.shapeFor(member));
      else if (member.kind === "tuple")
        this.lastOfAll(place, "native", () => this.body.world.classes.tuple(member.elements()));
      else if (member.kind === "class" && member.declaration) this.restoreClass(place, member);
      else if (member.kind !== "function") this.body.world.classes.fill(place, member);
    }
    const type = this.body.read(place);
    // A text that is loaded is equal to a literal without being at its address.
    if (some(type, ({ kind }) => kind === "string")) flows.put(STRING, place);
    this.restoreParts(type);
  }

  private restoreParts(type: Type): void {
    for (const atom of type) {
      if (this.seen.has(atom)) continue;
      this.seen.add(atom);
      if (atom.kind === "shape") {
        this.body.read(atom.changes);
        for (const place of atom.table?.args ?? [...atom.fields.values()].map((field) => field.place))
          this.restore(place);
      }
      for (const owner of atom.kind === "instance" ? this.body.world.classes.lineage(atom) : []) {
        for (const field of owner.kind === "instance" ? owner.fields.values() : []) this.restore(field.place);
      }
      const native = nativeOf(atom);
      for (const place of native ? [...(native.positions ?? []), ...(native.viewed ?? native).args] : [])
        this.restore(place);
    }
  }

  private restoreClass(place: Place, form: ClassForm): void {
    const { body } = this;
    const { classes, flows, checked } = body.world;
    const declaration = form.declaration!;
    if (checked.isNative(declaration) && declaration.typeParameters) {
      return this.lastOfAll(place, "native", () =>
        classes.native(
          declaration as ts.ClassDeclaration,
          form.args().map((arg) => classes.placeFor(arg)),
        ),
      );
    }
    classes.fill(place, form);
    if (checked.isNative(declaration)) return;
    const all = body.world.memo("classes", "", () => checked.gameFiles.flatMap(classesIn));
    const subclasses = all.filter(
      (each) => each !== declaration && !each.typeParameters && classes.extends(each, declaration),
    );
    for (const atom of [
      classes.atomsOfClass(form)[0] as GameClass,
      ...subclasses.map((each) => classes.gameClass(each)),
    ]) {
      if (atom.isUnmanaged || hasModifier(atom.declaration, ts.ModifierFlags.Abstract)) continue;
      flows.put(atom, place);
      construct(body, atom, (input) => {
        const sample = body.world.memo(input, "sample", () => new Place(input.form));
        this.restore(sample);
        return sample.type.size > 0 ? { ...UNDEFINED_VALUE, type: sample.type } : undefined;
      });
    }
  }

  /** The game's own objects serve if it makes any. If it only loads them, they are made from the type. */
  private lastOfAll(place: Place, kind: "shape" | "native", create: () => Atom): void {
    const { flows } = this.body.world;
    flows.asLastResort(place, () => {
      if (atomsOf(place.type, kind).length > 0 || (kind === "shape" && atomsOf(place.type, "instance").length > 0))
        return false;
      flows.put(create(), place);
      return true;
    });
  }

  private shapeFor(form: ObjectForm): Atom {
    const { shapes } = this.body.world;
    return this.body.world.memo("restored", form.id, () => {
      const shape = shapes.create(undefined, form);
      for (const key of form.keys()) shapes.field(shape, key, summaryOf(form.property(key)).kinds.has("undefined"));
      if (form.keys().length === 0 && form.index()) shapes.makeDictionary(shape);
      return shape;
    });
  }
}
