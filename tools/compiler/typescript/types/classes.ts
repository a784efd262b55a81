// The classes of a program, the game's and plain AssemblyScript's, and what their members are.
import ts from "../../../system/typescript.cts";
import { requireForPatch } from "../../cannot-patch.ts";
import { classText } from "../output/class-text.ts";
import {
  constructorOf,
  extendsClause,
  hasDecorator,
  hasModifier,
  hasTag,
  isStatic,
  overloadedOperator,
  propertyName,
} from "../source/names.ts";
import { isMadeAtRunTime } from "../source/scopes.ts";
import type { World } from "../world.ts";
import {
  type Atom,
  BOOLEAN,
  type Field,
  type FunctionAtom,
  type GameClass,
  NULL,
  NUMBERS,
  type Native,
  STRING,
  UNDEFINED,
  isUnmanaged,
} from "./atoms.ts";
import {
  type Binding,
  type Bindings,
  type ClassForm,
  type Form,
  NO_BINDINGS,
  describeForm,
  ifKnown,
  membersOf,
  numberForm,
  orUndefined,
  soleMember,
  summaryOf,
} from "./forms.ts";
import { widened } from "./numbers.ts";
import { Place } from "./place.ts";

export type ClassAtom = GameClass | Native;

export type Member =
  | { kind: "field"; field: Field; owner: GameClass }
  | { kind: "method"; node: ts.MethodDeclaration; owner: GameClass; atom?: FunctionAtom }
  | { kind: "accessor"; get?: ts.GetAccessorDeclaration; set?: ts.SetAccessorDeclaration; owner: GameClass }
  /** There are several nodes for overloads, or for a getter and a setter. */
  | { kind: "native"; nodes: ts.NamedDeclaration[]; owner: Native };

function isField(node: ts.Node): node is ts.PropertyDeclaration | ts.ParameterDeclaration {
  return ts.isPropertyDeclaration(node) || ts.isParameter(node);
}

export class Classes {
  lateFieldCount = 0;
  private readonly pendingFills: [Place, Form | undefined][] = [];

  private readonly namesAskedFor = new Set<string>();

  constructor(private readonly world: World) {}

  /** A class's own members by key, with parameter properties first. An overloaded operator's key is `operator +`. */
  ownMembers(declaration: ts.ClassLikeDeclaration, statics = false): Map<string, ts.NamedDeclaration[]> {
    return this.world.memo(declaration, statics ? "statics" : "members", () => {
      const members = new Map<string, ts.NamedDeclaration[]>();
      const add = (key: string | undefined, node: ts.NamedDeclaration): unknown =>
        key === undefined || members.set(key, [...(members.get(key) ?? []), node]);
      const constructor = statics ? undefined : constructorOf(declaration);
      const properties =
        constructor?.parameters.filter((each) => ts.isParameterPropertyDeclaration(each, constructor)) ?? [];
      for (const node of [...properties, ...declaration.members.filter((member) => isStatic(member) === statics)]) {
        add(node.name && propertyName(this.world.checked, node.name), node);
        const operator = overloadedOperator(node);
        if (operator) add(`operator ${operator}`, node);
      }
      return members;
    });
  }

  /** Takes in a method that an edit has added, which no code may have looked for yet. */
  addMethod(node: ts.ClassElement): void {
    const declaration = node.parent as ts.ClassDeclaration;
    const name = propertyName(this.world.checked, node.name!);
    requireForPatch(
      name !== undefined && !isStatic(node) && !this.namesAskedFor.has(name),
      "a method's name is in use",
    );
    for (let base = this.baseDeclaration(declaration); base; base = this.baseDeclaration(base))
      requireForPatch(!this.ownMembers(base).has(name), "a method overrides another");
    const members = this.ownMembers(declaration);
    if (!members.get(name)?.includes(node)) members.set(name, [...(members.get(name) ?? []), node]);
  }

  baseDeclaration(declaration: ts.ClassLikeDeclaration): ts.ClassLikeDeclaration | undefined {
    return this.world.memo(declaration, "base", () => {
      const clause = extendsClause(declaration);
      return clause && this.world.checked.classAt(clause.expression);
    });
  }

  isMadeAtRunTime(declaration: ts.Node): boolean {
    return this.world.memo(declaration, "at run time", () => isMadeAtRunTime(this.world.checked, declaration));
  }

  isSymbol(atom: Atom): boolean {
    return atom.kind === "instance" && atom.declaration === this.world.checked.libraryExport("globals/symbol", "Token");
  }

  /** The class that a value is. */
  classIn(atom: Atom): ts.ClassLikeDeclaration | undefined {
    if (atom.kind === "function") return ts.isClassLike(atom.node) ? atom.node : undefined;
    if (atom.kind !== "static") return undefined;
    return atom.path === undefined
      ? atom.symbol!.declarations?.find(ts.isClassLike)
      : this.world.checked.globalClass(atom.path);
  }

  extends(declaration: ts.ClassLikeDeclaration | undefined, ancestor: ts.Node): boolean {
    return !!declaration && (declaration === ancestor || this.extends(this.baseDeclaration(declaration), ancestor));
  }

  derives(atom: Atom, ancestor: ts.Node): boolean {
    if (atom.kind !== "instance") return atom.kind === "native" && this.extends(atom.declaration, ancestor);
    return atom.declaration === ancestor || (!!atom.base && this.derives(atom.base, ancestor));
  }

  baseOf(atom: ClassAtom): ClassAtom | undefined {
    if (atom.kind === "instance") return atom.base;
    return this.world.memo(atom, "base", () => this.baseFor(atom.declaration, this.bindingsOf([atom])));
  }

  /** An atom and the classes that it extends, nearest first. */
  lineage(atom: ClassAtom): ClassAtom[] {
    const base = this.baseOf(atom);
    return base ? [atom, ...this.lineage(base)] : [atom];
  }

  /** What the type parameters stand for, in objects of one plain class that code treats alike. */
  bindingsOf(atoms: readonly Native[]): Bindings {
    const parameters = atoms[0].declaration.typeParameters;
    if (!parameters) return NO_BINDINGS;
    const args = parameters.map((_, index) => [...new Set(atoms.map((atom) => atom.args[index]))]);
    return this.world.memo(
      atoms[0].declaration,
      `bindings ${args.map((places) => places.map(({ id }) => id)).join(" ")}`,
      () => {
        return new Map(
          parameters.map((parameter, index) => [parameter, { places: args[index], form: commonForm(args[index]) }]),
        );
      },
    );
  }

  member(atom: ClassAtom | undefined, name: string): Member | undefined {
    if (!atom) return undefined;
    if (this.world.isRevisable) this.namesAskedFor.add(name);
    const nodes = this.ownMembers(atom.declaration).get(name) ?? [];
    if (atom.kind === "native") {
      const visible = nodes.filter(
        (node) => name.startsWith("operator ") || !hasModifier(node, ts.ModifierFlags.Private),
      );
      return visible.length > 0
        ? { kind: "native", nodes: visible, owner: atom }
        : this.member(this.baseOf(atom), name);
    }
    const field = atom.fields.get(name);
    if (field) return { kind: "field", field, owner: atom };
    const bodied = nodes.filter((node) => "body" in node && node.body);
    const method = bodied.find(ts.isMethodDeclaration);
    if (method) return { kind: "method", node: method, owner: atom };
    if (bodied.length === 0) return this.member(atom.base, name);
    return { kind: "accessor", get: bodied.find(ts.isGetAccessor), set: bodied.find(ts.isSetAccessor), owner: atom };
  }

  /** Its readers are woken whenever a class gains a field of this name, or with no name, any field. */
  lateFields(name?: string): Place {
    return this.world.memo("late fields", name === undefined ? "" : `.${name}`, () => new Place());
  }

  /** For an object that is given a key through an interface in which that is optional, or by `Object.assign`. */
  addLateField(atom: GameClass, name: string, form: Form | undefined): void {
    const { flows } = this.world;
    const place = new Place(form && orUndefined(form));
    atom.fields.set(name, { name, place, isOptional: true, isLate: true, isUsedEarly: true });
    flows.put(UNDEFINED, place);
    this.lateFieldCount++;
    for (const news of [this.lateFields(name), this.lateFields()]) flows.touch(news);
  }

  /** The fields of an object, in the order in which it gets them. */
  keysOf(atom: ClassAtom): string[] {
    const keys = this.lineage(atom)
      .toReversed()
      .flatMap((each) => {
        if (each.kind === "native" && each.isStandard) return [];
        const isOwn = (node: ts.Node): boolean =>
          isField(node) && !hasModifier(node, ts.ModifierFlags.Abstract | ts.ModifierFlags.Ambient);
        const isShown = (node: ts.Node): boolean =>
          each.kind === "instance" || !(hasModifier(node, ts.ModifierFlags.Private) || hasTag(node, "internal"));
        return [...this.ownMembers(each.declaration)]
          .filter(([, [node]]) => isOwn(node) && isShown(node))
          .map(([key]) => key);
      });
    const late = this.lineage(atom).flatMap((each) =>
      each.kind === "instance" ? [...each.fields.values()].filter(({ isLate }) => isLate) : [],
    );
    return [...new Set([...keys, ...late.map(({ name }) => name)])];
  }

  /** The game's classes that extend this one, or are it, and of which an object is ever made. */
  instancesOf(declaration: ts.Node): Place {
    return this.world.memo(declaration, "instances", () => new Place());
  }

  gameClass(
    declaration: ts.ClassLikeDeclaration,
    args: (Binding | undefined)[] = [],
    { origin, closure }: Pick<GameClass, "origin" | "closure"> = {},
  ): GameClass {
    const parameters = declaration.typeParameters ?? [];
    const describe = (binding?: Binding): string =>
      describeForm(ifKnown(binding?.form) ?? (binding && { kind: "parameter", binding }));
    return this.world.memo(
      closure ?? declaration,
      `class ${parameters.map((_, index) => describe(args[index])).join()}`,
      () => {
        const bindings = new Map<ts.Node, Binding>([
          ...(closure?.parent!.bindings ?? []),
          ...parameters.map((parameter, index) => [parameter, args[index] ?? this.bindingFor(undefined)] as const),
        ]);
        const base = this.baseFor(declaration, bindings, closure);
        const own = this.world.checked.nameOfClass(declaration);
        const title = `${this.world.checked.keyOf(declaration.getSourceFile())}/${own}`;
        const name = this.world.definitions.add(own, {
          section: "class",
          title,
          write: () => classText(this.world, atom),
        });
        const unmanaged = hasDecorator(declaration, "unmanaged") || !!base?.isUnmanaged;
        const atom: GameClass = {
          kind: "instance",
          declaration,
          name,
          bindings,
          base,
          fields: new Map(),
          isUnmanaged: unmanaged,
          origin,
          closure,
          members: new Map(),
        };
        for (const [key, [node]] of this.ownMembers(declaration)) if (isField(node)) this.addField(atom, key, node);
        return atom;
      },
    );
  }

  /** Whatever is in the memory that an unmanaged class is laid over, its fields hold what they declare. */
  fillFields(atom: GameClass): void {
    this.world.memo(atom, "filled", () => {
      for (const each of this.lineage(atom)) {
        for (const { place } of each.kind === "instance" ? each.fields.values() : [])
          this.pendingFills.push([place, place.form]);
      }
    });
  }

  /** `form` is what was written for a type parameter, if anything was. */
  bindingFor(form: Form | undefined): Binding {
    if (form?.kind === "parameter") return form.binding;
    return { places: [this.placeFor(form)], form: ifKnown(form) };
  }

  /** A place of a declared number or boolean has that type even if nothing is stored there. */
  placeFor(form: Form | undefined): Place {
    const place = new Place(ifKnown(form));
    const { number, kinds } = summaryOf(form);
    if (kinds.size === 1 && number) this.world.flows.put(NUMBERS[widened(number)], place);
    if (kinds.size === 1 && kinds.has("boolean")) this.world.flows.put(BOOLEAN, place);
    return place;
  }

  native(declaration: ts.ClassDeclaration, args: Place[] = []): Native {
    return this.world.memo(declaration, `native ${args.map(({ id }) => id).join()}`, () => {
      const name = declaration.name!.text;
      const base = this.baseDeclaration(declaration);
      const isStandard = this.world.checked.builtInClass(name) === declaration;
      if (hasTag(declaration, "erased")) for (const place of args) place.isErased = true;
      if (isStandard && name === "Future") args[0].isAwaiting = true;
      const unmanaged = [declaration, base].some((each) => each && hasDecorator(each, "unmanaged"));
      return { kind: "native", declaration, name, args, isStandard, isUnmanaged: unmanaged };
    });
  }

  builtIn(name: string, args: Place[] = []): Native {
    return this.native(this.world.checked.builtInClass(name)!, args);
  }

  /** An array whose elements are each known by their position too. */
  tuple(elements: readonly (Form | undefined)[]): Native {
    const all = Object.assign(new Place(), { keepsKinds: true });
    const positions = elements.map((form) => Object.assign(this.placeFor(form), { storage: all }));
    for (const position of positions) this.world.flows.follow(position, all);
    all.writes.push(...positions);
    return Object.assign(this.builtIn("Array", [all]), { positions });
  }

  /** All that can come from plain AssemblyScript, or from raw memory, as a value of this form. */
  valuesOf(form: Form): Place {
    const place = this.world.memo("values", describeForm(form), () => {
      const made = new Place(ifKnown(form));
      this.pendingFills.push([made, form]);
      return made;
    });
    this.fillPending();
    return place;
  }

  /** Types lead back to themselves, so places are filled only once each is on record. */
  fillPending(): void {
    for (let next = this.pendingFills.pop(); next; next = this.pendingFills.pop()) this.fill(...next);
  }

  fill(place: Place, form: Form | undefined): void {
    const { flows } = this.world;
    if (form?.kind === "parameter") return form.binding.places?.forEach((each) => flows.follow(each, place));
    if (form?.kind === "union") return form.members.forEach((member) => this.fill(place, member));
    if (form?.kind === "class" && form.declaration && !this.world.checked.isNative(form.declaration)) {
      flows.follow(this.instancesOf(form.declaration), place);
    }
    for (const atom of this.atomsFor(form)) flows.put(atom, place);
  }

  /** A place that declares a class of assets needs to know no more of them than that. */
  asDeclaredAsset(atom: Atom, form: Form): Atom | undefined {
    const declared = isUnmanaged(atom) ? soleMember(form, "class")?.declaration : undefined;
    if (!declared || declared.typeParameters) return undefined;
    return this.lineage(atom as ClassAtom).find(({ declaration }) => declaration === declared);
  }

  /** The class that a form names. A plain generic class gives an atom for each place that its arguments stand for. */
  atomsOfClass(form: ClassForm, closure?: FunctionAtom): ClassAtom[] {
    const declaration = form.declaration!;
    if (!closure && this.isMadeAtRunTime(declaration)) return [];
    if (!this.world.checked.isNative(declaration)) {
      return [
        this.gameClass(
          declaration,
          form.args().map((arg) => (arg.kind === "parameter" || ifKnown(arg) ? this.bindingFor(arg) : undefined)),
          { closure },
        ),
      ];
    }
    const isTyped = declaration.name!.text === "TypedArray";
    const args = form
      .args()
      .map((arg) => (arg.kind === "parameter" && arg.binding.places) || [this.filledArgument(arg, isTyped)]);
    const count = Math.max(1, ...args.map(({ length }) => length));
    return Array.from({ length: count }, (_, index) =>
      this.native(
        declaration as ts.ClassDeclaration,
        args.map((places) => places[index] ?? places[0]),
      ),
    );
  }

  private filledArgument(form: Form, cutsFractions: boolean): Place {
    return this.world.memo("argument", `${describeForm(form)} ${cutsFractions}`, () => {
      const place = Object.assign(this.placeFor(form), { cutsFractions });
      this.pendingFills.push([place, form]);
      return place;
    });
  }

  private atomsFor(form: Form | undefined): Atom[] {
    switch (form?.kind) {
      case "number":
        return [NUMBERS[widened(form.storage)]];
      case "boolean":
        return [BOOLEAN];
      case "string":
        return [STRING];
      case "null":
        return [NULL];
      case "undefined":
      case "void":
        return [UNDEFINED];
      case "function":
        return [this.world.memo("foreign", form.id, (): Atom => ({ kind: "foreign", form }))];
      case "class":
        return (form.declaration ? this.atomsOfClass(form) : []).filter((atom) => {
          if (atom.kind === "instance" && atom.isUnmanaged) this.fillFields(atom);
          return atom.kind === "native" || atom.isUnmanaged;
        });
      default:
        return [];
    }
  }

  private baseFor(
    declaration: ts.ClassLikeDeclaration,
    bindings: Bindings,
    closure?: FunctionAtom,
  ): ClassAtom | undefined {
    const base = closure ? closure.base && this.classIn(closure.base) : this.baseDeclaration(declaration);
    if (!base) return undefined;
    const written = (extendsClause(declaration)!.typeArguments ?? []).map((node) =>
      this.world.forms.read(node, bindings)!,
    );
    // It stores whatever it is given clamped, so that must not wrap first.
    const args = declaration.name?.text === "Uint8ClampedArray" ? [numberForm("i32")] : written;
    const missing = (base.typeParameters ?? [])
      .slice(args.length)
      .map((each) => this.world.forms.read(each.default, bindings) ?? membersOf(undefined)[0]);
    return this.atomsOfClass(
      { kind: "class", declaration: base, args: () => [...args, ...missing] },
      closure?.base?.kind === "function" ? closure.base : undefined,
    )[0];
  }

  /** A field that is declared again, or that an ancestor declares as abstract, has one place for the whole family. */
  private addField(atom: GameClass, name: string, node: ts.PropertyDeclaration | ts.ParameterDeclaration): void {
    if (hasModifier(node, ts.ModifierFlags.Abstract)) return;
    const inherited = this.member(atom.base, name);
    if (inherited?.kind === "field" || (inherited?.kind === "native" && !ts.isMethodDeclaration(inherited.nodes[0])))
      return;
    const declares = (each: ClassAtom): boolean =>
      each.kind === "instance" && !!this.ownMembers(each.declaration).get(name)?.some(isField);
    const owner = this.lineage(atom).findLast(declares) as GameClass;
    const [first] = this.ownMembers(owner.declaration).get(name)!;
    const place = this.placeFor(this.world.forms.declared(first, owner.bindings));
    owner.fields.set(name, { name, place, isOptional: ts.isPropertyDeclaration(first) && !!first.questionToken });
  }
}

/** What all of these places declare, if that is one thing. */
export function commonForm(places: readonly Place[]): Form | undefined {
  const description = describeForm(places[0].form);
  return places.every(({ form }) => form === places[0].form || describeForm(form) === description)
    ? places[0].form
    : undefined;
}
