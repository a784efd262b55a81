// Plain AssemblyScript that makes objects of the game's classes: a Pool, and a save that is loaded.
import ts from "../../../system/typescript.cts";
import type { Body } from "../body.ts";
import { ADVICE } from "../checking/advice.ts";
import { tagsOf } from "../output/field-text.ts";
import { hasModifier } from "../source/names.ts";
import { type Atom, type GameClass, STRING, type Type, atomsOf, nativeOf, some, typeOf } from "../types/atoms.ts";
import { type ClassForm, type Form, type ObjectForm, describeForm, membersOf, summaryOf } from "../types/forms.ts";
import { Place } from "../types/place.ts";
import { UNDEFINED_VALUE, type Value } from "../value.ts";
import { constructorAtom } from "./copies.ts";
import { exposeFirstValues } from "./first-values.ts";
import { noteInstance } from "./instances.ts";
import { parameterNodes, passArguments, reach } from "./invoke.ts";

function requiredCount(body: Body, atom: GameClass): number {
  const nodes = parameterNodes(body, constructorAtom(body.world, atom).copies.get(undefined)!);
  return nodes.findLastIndex((node) => !node.initializer && !node.questionToken && !node.dotDotDotToken) + 1;
}

/** Goes through a constructor as if it were called with these, and leaves no code. */
function construct(body: Body, atom: GameClass, argumentFor: (input: Place) => Value | undefined): void {
  const constructor = constructorAtom(body.world, atom).copies.get(undefined)!;
  noteInstance(body, atom);
  body.nested(() => {
    const required = requiredCount(body, atom);
    const args = constructor.inputs.slice(0, required).map(argumentFor);
    if (args.includes(undefined)) return;
    passArguments(body, [constructor], args as Value[]);
    body.world.flows.write(typeOf(atom), constructor.self!);
    atom.isMadeElsewhere ||= required === 0;
    reach(body, constructor);
  });
}

function classFor(body: Body, form: ClassForm): GameClass {
  return (body.world.classes.atomsOfClass(form)[0] as GameClass | undefined) ?? body.refuse(ADVICE.localClass);
}

/** Objects of this class are made by `instantiate<T>()`. */
export function make(body: Body, form: Form): void {
  for (const member of membersOf(form)) {
    if (member.kind !== "class" || !member.declaration || body.checked.isNative(member.declaration)) continue;
    construct(body, classFor(body, member), () => undefined);
  }
}

function isRecord(form: ObjectForm): boolean {
  return form.keys().length === 0 && !!form.index();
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
      if (member.kind === "object") this.restoreObject(place, member);
      else if (member.kind === "tuple")
        this.unlessMade(
          place,
          member,
          (atom) => atom.kind === "native" && !!atom.positions,
          () => this.body.world.classes.tuple(member.elements()),
        );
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
        atom.isRestored = true;
        atom.isSaved = true;
        this.body.read(atom.changes);
        for (const place of atom.table?.args ?? [...atom.fields.values()].map((field) => field.place))
          this.restore(place);
      }
      if (atom.kind === "instance" && atom.closure) this.body.refuse(ADVICE.localClass);
      if (atom.kind === "instance" && !atom.isUnmanaged && requiredCount(this.body, atom) > 0)
        exposeFirstValues(this.body, atom);
      for (const owner of atom.kind === "instance" ? this.body.world.classes.lineage(atom) : []) {
        if (owner.kind !== "instance") continue;
        owner.isRestored = true;
        for (const field of owner.fields.values()) this.restore(field.place);
      }
      const native = nativeOf(atom);
      for (const place of native ? [...(native.positions ?? []), ...(native.viewed ?? native).args] : [])
        this.restore(place);
    }
  }

  private restoreClass(place: Place, form: ClassForm): void {
    const { body } = this;
    const { classes, checked } = body.world;
    const declaration = form.declaration!;
    if (checked.isNative(declaration) && declaration.typeParameters) {
      return this.unlessMade(
        place,
        form,
        (atom) => nativeOf(atom)?.declaration === declaration,
        () =>
          classes.native(
            declaration as ts.ClassDeclaration,
            form.args().map((arg) => classes.placeFor(arg)),
          ),
      );
    }
    classes.fill(place, form);
    if (checked.isNative(declaration)) return;
    this.restoreInstances(place, classFor(body, form));
  }

  private gameClasses(): GameClass[] {
    const { world, checked } = this.body;
    const all = world.memo("classes", "", () => checked.gameFiles.flatMap(classesIn));
    return all
      .filter((each) => !each.typeParameters && !world.classes.isMadeAtRunTime(each))
      .map((each) => world.classes.gameClass(each));
  }

  /** Of a class and of its subclasses. */
  private restoreInstances(place: Place, base: GameClass): void {
    const { body } = this;
    const { classes, flows } = body.world;
    const subclasses = this.gameClasses().filter(
      ({ declaration }) => declaration !== base.declaration && classes.extends(declaration, base.declaration),
    );
    for (const atom of [base, ...subclasses]) {
      if (atom.isUnmanaged || hasModifier(atom.declaration, ts.ModifierFlags.Abstract)) continue;
      flows.put(atom, place);
      construct(body, atom, (input) => {
        const sample = body.world.memo(input, "sample", () => new Place(input.form));
        this.restore(sample);
        return sample.type.size > 0 ? { ...UNDEFINED_VALUE, type: sample.type } : undefined;
      });
    }
  }

  /** An interface, which the classes that say so implement, or a literal's type. */
  private restoreObject(place: Place, form: ObjectForm): void {
    const { classes, checked, shapes } = this.body.world;
    const keys = form.keys();
    for (const atom of this.gameClasses()) {
      const types =
        atom.declaration.heritageClauses?.find(({ token }) => token === ts.SyntaxKind.ImplementsKeyword)?.types ?? [];
      const isThis = (type: ts.Node): boolean =>
        keys.length > 0 && keys.every((key) => checked.typeAt(type).getProperty(key));
      if (types.some(isThis) && keys.every((key) => classes.member(atom, key))) this.restoreInstances(place, atom);
    }
    if (isRecord(form))
      for (const atom of atomsOf(this.body.read(place), "shape"))
        if (summaryOf(place.form ?? form).objects.length === 1) shapes.makeDictionary(atom);
    const hasMethods = keys.some((key) => summaryOf(form.property(key)).kinds.has("function"));
    const serves = (atom: Atom): boolean => {
      if (atom.kind !== "shape") return hasMethods && atom.kind === "instance";
      const isVariant = atom.form !== undefined && tagsOf(atom.form).join() === tagsOf(form).join();
      return hasMethods || !!atom.table || (!isRecord(form) && isVariant && keys.every((key) => atom.fields.has(key)));
    };
    this.unlessMade(place, form, serves, () => this.shapeFor(form));
  }

  /** The game's own objects serve if it makes any of this kind. If it only loads them, they are made from the type. */
  private unlessMade(place: Place, form: Form, serves: (atom: Atom) => boolean, create: () => Atom): void {
    const { world } = this.body;
    const pending = world.memo(place, `restored ${describeForm(form)}`, () => ({ key: new Place(), isDone: false }));
    world.flows.asLastResort(pending.key, () => {
      if (pending.isDone || some(place.type, serves)) return false;
      // One for each type, since a type may hold itself.
      world.flows.put(world.memo("restored", describeForm(form), create), place);
      return (pending.isDone = true);
    });
  }

  private shapeFor(form: ObjectForm): Atom {
    const { shapes } = this.body.world;
    const shape = shapes.create(undefined, form);
    for (const key of form.keys()) shapes.field(shape, key, summaryOf(form.property(key)).kinds.has("undefined"));
    if (isRecord(form)) shapes.makeDictionary(shape);
    return shape;
  }
}
