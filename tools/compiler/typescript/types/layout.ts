// How the values of each type are held, once all types are known. assembly/language/runtime/value.ts has the general way.
import type { World } from "../world.ts";
import {
  type Atom,
  NULL,
  type Native,
  type Type,
  UNDEFINED,
  atomsOf,
  every,
  isCallable,
  isNullish,
  isOnly,
  isUnmanaged,
  kindIn,
  mixesFixed,
  nativeOf,
  union,
} from "./atoms.ts";
import type { ClassAtom } from "./classes.ts";
import { type Form, idOf, membersOf, soleMember, summaryOf } from "./forms.ts";
import { knownKinds } from "./large-types.ts";
import { type Storage, heldAs, numberTypeName } from "./numbers.ts";
import type { Place } from "./place.ts";

export interface Rep {
  /** In AssemblyScript. */
  type: string;
  /** Types with the same one differ only in name: a type of number, `bool`, `ref`, or `raw` for an asset's address. */
  machine: string;
}

export const VALUE: Rep = { type: "$$Value | null", machine: "ref" };
export const BOOL: Rep = { type: "bool", machine: "bool" };
export const I32: Rep = { type: "i32", machine: "i32" };
const UNDECIDED: Rep = { type: "", machine: "" };

/** A union of more types than this is not spelt out. */
const MOST_ALTERNATIVES = 24;

export function numberRep(storage: Storage): Rep {
  const type = numberTypeName(storage);
  return { type, machine: type };
}

export function referenceRep(type: string): Rep {
  return { type, machine: "ref" };
}

export function isReference({ machine }: Rep): boolean {
  return machine === "ref" || machine === "raw";
}

export function zeroOf(type: string): string {
  return type === "bool" ? "false" : /^([iuf](\d+|size)|Fixed)$/.test(type) ? "0" : `$as<${type}>(0)`;
}

function nonNull(type: string): string {
  return type.replace(/ \| null$/, "");
}

export class Layout {
  private known = new WeakMap<Type, Rep>();
  private readonly machines = new Map<Place, string>();
  private readonly recursive = new Map<Place, boolean>();

  constructor(private readonly world: World) {}

  start(): void {
    this.known = new WeakMap();
    this.recursive.clear();
    this.machines.clear();
    this.world.shapes.layOut();
  }

  of(type: Type): Rep {
    if (!this.world.isWriting) return UNDECIDED;
    const known = this.known.get(type);
    if (known) return known;
    const machine = this.machineOfType(type);
    const rep = { type: machine === "ref" || machine === "raw" ? this.referenceType(type, machine) : machine, machine };
    this.known.set(type, rep);
    return rep;
  }

  machineOf({ storage }: Place): string {
    if (!this.world.isWriting) return "";
    if (!this.machines.has(storage)) this.machines.set(storage, this.chooseMachine(storage));
    return this.machines.get(storage)!;
  }

  private chooseMachine(place: Place): string {
    if (place.isErased) return "ref";
    const declared = summaryOf(place.form).number;
    if (isOnly(place.type, "number")) {
      const kinds = new Set(atomsOf(place.type, "number").map(({ name }) => heldAs(name)));
      if (place.keepsKinds && kinds.size > 1) return "ref";
      if (declared) return numberTypeName(declared);
    }
    const empty = every(place.type, isNullish) ? this.declaredClass(place) : undefined;
    return empty?.isUnmanaged ? "raw" : this.machineOfType(place.type);
  }

  /** For places that one piece of code reads or writes. */
  ofPlaces(places: readonly Place[]): Rep {
    if (!this.world.isWriting) return UNDECIDED;
    const stored = [...new Set(places.map(({ storage }) => storage))];
    if (stored.some((place) => place.isErased || this.isRecursive(place))) return VALUE;
    const type = union(stored.map((place) => place.type));
    const machines = new Set(stored.map((place) => this.machineOf(place)));
    const [machine] = machines;
    const rep = this.of(type);
    if (machines.size > 1) {
      return rep.machine === "Fixed" && mixesFixed(type) ? VALUE : rep;
    }
    if (machine !== "ref" && machine !== "raw") return { type: machine, machine };
    const declared = this.declaredType(stored[0], type);
    if (declared && stored.every((place) => this.declaredType(place, type) === declared))
      return { type: declared, machine };
    return rep.machine === machine ? rep : VALUE;
  }

  /** The type that plain AssemblyScript means by a form. */
  ofForm(form: Form): Rep {
    if (!this.world.isWriting) return UNDECIDED;
    if (form.kind === "parameter" && form.binding.places) return this.ofPlaces(form.binding.places);
    const members = form.kind === "union" ? form.members.filter(({ kind }) => kind !== "null") : [];
    if (members.length === 1) {
      const inner = this.ofForm(members[0]);
      return isReference(inner) ? { ...inner, type: `${nonNull(inner.type)} | null` } : inner;
    }
    const [member] = membersOf(form);
    const { number } = summaryOf(form);
    if (number) return numberRep(number);
    if (member.kind === "boolean") return BOOL;
    if (member.kind === "string") return referenceRep("string");
    if (member.kind === "void") return { type: "void", machine: "void" };
    if (member.kind === "function") {
      const parameters = member.parameters().map((each, index) => `p${index}: ${this.ofForm(each).type}`);
      return referenceRep(`((${parameters.join(", ")}) => ${this.ofForm(member.result()).type})`);
    }
    if (member.kind !== "class" || !member.declaration) return VALUE;
    const [atom] = this.world.classes.atomsOfClass(member);
    if (!atom) return VALUE;
    const args = member.args().map((each) => this.ofForm(each).type);
    return {
      type: atom.kind === "native" ? this.nativeName(atom, args) : atom.name,
      machine: atom.isUnmanaged ? "raw" : "ref",
    };
  }

  /** The class that an object is made as. */
  className(atom: Atom): string {
    switch (atom.kind) {
      case "instance":
        return atom.name;
      case "native":
        return this.classNameOfAll([atom]);
      case "shape":
        return atom.table && atom.accessors.size === 0
          ? this.dictionaryName(atom.table)
          : this.world.shapes.classOf(atom).name;
      case "string":
        return "string";
      default:
        return "$$Closure";
    }
  }

  dictionaryName({ args }: Native): string {
    return `$$Dictionary<${this.ofPlaces([args[1]]).type}>`;
  }

  /** One class for plain objects that have the same `keyOfNative`. */
  classNameOfAll(atoms: readonly Native[]): string {
    if (!this.world.isWriting) return "";
    const [first] = atoms;
    const args = first.args.map((_, index) => this.ofPlaces(atoms.map((atom) => atom.args[index])).type);
    return this.nativeName(first, args);
  }

  /** The same for plain objects that one piece of code can handle. Arrays of references all have one layout. */
  keyOfNative(atom: Native): string {
    if (!this.world.isWriting) return atom.name;
    const isList = atom.isStandard && /^(Array|StaticArray|List)$/.test(atom.name);
    return isList ? `${atom.name} ${this.machineOf(atom.args[0])}` : this.className(atom);
  }

  /** The box that tells an asset's class among other objects. Subclasses share their base's. */
  rootOf(atom: Atom): string {
    return this.className(this.world.classes.lineage(atom as ClassAtom).at(-1)!);
  }

  /** Whether a place's containers can hold what it does, as in a tree of arrays. Its type then has no name. */
  private isRecursive(place: Place): boolean {
    if (!this.recursive.has(place)) {
      const inside = ({ atoms }: Place): Place[] =>
        [...atoms].flatMap((atom) => (atom.kind === "shape" ? atom.table : nativeOf(atom))?.args ?? []);
      const reached = new Set(inside(place).map(({ storage }) => storage));
      for (const each of reached) for (const { storage } of each.isErased ? [] : inside(each)) reached.add(storage);
      this.recursive.set(place, reached.has(place) && this.machineOf(place) === "ref");
    }
    return this.recursive.get(place)!;
  }

  private nativeName({ declaration }: Native, args: string[]): string {
    return this.world.nativeNames.of(declaration) + (args.length > 0 ? `<${args.join(", ")}>` : "");
  }

  private machineOfType(type: Type): string {
    if (isOnly(type, "number")) return heldAs(kindIn(type)!);
    if (isOnly(type, "boolean")) return "bool";
    const present = [...type].filter((atom) => !isNullish(atom));
    if (present.length === 0 || !present.every(isUnmanaged)) return "ref";
    const roots = present.map((atom) => this.world.classes.lineage(atom as ClassAtom).at(-1)!);
    const keyOf = (root: ClassAtom): unknown =>
      root.kind === "native" && root.args.length > 0
        ? `${root.name} ${root.args.map((place) => this.shallowMachine(place)).join()}`
        : root;
    return new Set(roots.map(keyOf)).size === 1 ? "raw" : "ref";
  }

  private shallowMachine(place: Place): string {
    return isOnly(place.type, "number") || isOnly(place.type, "boolean") ? this.machineOf(place) : "";
  }

  private referenceType(type: Type, machine: string): string {
    const present = [...type].filter((atom) => !isNullish(atom));
    const family = present.length > 0 ? this.familyOf(present) : undefined;
    if (machine === "raw") return family + (present.length < type.size ? " | null" : "");
    const orNull = type.has(NULL) ? " | null" : "";
    if (present.length === 0) return `$$Value${orNull}`;
    const alternatives = family ? [family] : this.alternativesOf(present);
    if (type.has(UNDEFINED)) alternatives.push("$$Undefined");
    const isPrimitive = present.some(({ kind }) => kind === "number" || kind === "boolean");
    if (alternatives.length === 1 && !isPrimitive) return alternatives[0] + orNull;
    if (alternatives.length > MOST_ALTERNATIVES) return `$$Value${orNull}`;
    if (alternatives.length === 1) alternatives.push(alternatives[0]);
    return alternatives.reduceRight((rest, first) => `$$Either<${first}, ${rest}>`) + orNull;
  }

  private alternativesOf(atoms: Atom[]): string[] {
    const groups = new Map<unknown, Atom[]>();
    for (const atom of atoms) {
      const isClass = atom.kind === "instance" || atom.kind === "native";
      const root = isClass ? this.world.classes.lineage(atom).at(-1)! : undefined;
      const shape = atom.kind === "shape" && !atom.table ? this.world.shapes.classOf(atom) : undefined;
      const key =
        root?.kind === "native"
          ? this.keyOfNative(root)
          : (root ?? shape?.base ?? (/number|boolean/.test(atom.kind) ? atom.kind : this.className(atom)));
      if (groups.has(key)) groups.get(key)!.push(atom);
      else groups.set(key, [atom]);
    }
    const names = [...groups.values()].map((group) => {
      if (group[0].kind === "boolean") return "bool";
      if (group[0].kind === "number") {
        // In a tuple each number keeps its kind, and a Fixed has no room for a large integer.
        const joined = this.machineOfType(new Set(group));
        return joined === "Fixed" && group.length > 1 ? "f64" : joined;
      }
      return isUnmanaged(group[0]) ? `$$Foreign<${this.rootOf(group[0])}>` : (this.familyOf(group) ?? "$$Value");
    });
    return names.sort();
  }

  /** The nearest class that all of these are objects of. */
  private familyOf(atoms: Atom[]): string | undefined {
    const [first] = atoms;
    if (atoms.every(isCallable)) return "$$Closure";
    if (first.kind === "number" || first.kind === "boolean") return undefined;
    if (atoms.every((atom) => atom.kind === "instance" || atom.kind === "native")) return this.commonClass(atoms);
    if (!atoms.every(({ kind }) => kind === first.kind)) return undefined;
    if (new Set(atoms.map((atom) => this.className(atom))).size === 1) return this.className(first);
    const bases = new Set(
      atoms.map((atom) => (atom.kind === "shape" && !atom.table ? this.world.shapes.classOf(atom).base : undefined)),
    );
    return bases.size === 1 ? [...bases][0] : undefined;
  }

  private commonClass(atoms: ClassAtom[]): string | undefined {
    const lineages = atoms.map((atom) => this.world.classes.lineage(atom));
    for (const candidate of lineages[0]) {
      if (candidate.kind === "instance") {
        if (lineages.every((lineage) => lineage.includes(candidate))) return candidate.name;
        continue;
      }
      const matches = lineages.map((lineage) =>
        lineage.find(({ declaration }) => declaration === candidate.declaration),
      );
      if (matches.includes(undefined) || candidate.name === "TypedArray") continue;
      const natives = [...new Set(matches as Native[])];
      if (new Set(natives.map((atom) => this.keyOfNative(atom))).size === 1 || candidate.isUnmanaged)
        return this.classNameOfAll(natives);
    }
    return undefined;
  }

  private declaredClass({ form }: Place): ClassAtom | undefined {
    const declared = summaryOf(form).objects.length === 1 ? soleMember(form, "class") : undefined;
    if (!declared?.declaration || declared.declaration.typeParameters) return undefined;
    return this.world.classes.atomsOfClass(declared)[0];
  }

  /** A place keeps the class or the `string` that it declares, whichever of its objects this program puts there. */
  private declaredType(place: Place, type: Type): string | undefined {
    const { kinds } = summaryOf(place.form);
    if (type.has(UNDEFINED) || [...kinds].filter((kind) => kind !== "null").length !== 1) return undefined;
    const declared = this.declaredClass(place);
    const fits = (atom: Atom): boolean =>
      declared ? this.world.classes.derives(atom, declared.declaration) : atom.kind === "string";
    if (!declared && !kinds.has("string")) return undefined;
    const allFit = (): boolean => every(type, (atom) => atom === NULL || fits(atom));
    if (
      !(knownKinds(type) ? this.world.memo(type, `fits ${declared && idOf(declared.declaration)}`, allFit) : allFit())
    )
      return undefined;
    return (declared ? this.className(declared) : "string") + (kinds.has("null") ? " | null" : "");
  }
}
