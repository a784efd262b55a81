import { requireForPatch } from "../../cannot-patch.ts";
import { type Atom, BOOLEAN, NUMBERS, type Native, type Type, builtInName, kindIn } from "./atoms.ts";
import { type Form, argumentsFor, numbersNamed, soleMember, summaryOf } from "./forms.ts";
import { widened } from "./numbers.ts";
import { Place } from "./place.ts";

/** Carries atoms into places and on to those that follow them, and notes the code that must then be looked at again. */
export class Flows {
  readonly stale = new Set<object>();
  /** Where the code that is being written notes the kinds of number that it gives, if anywhere. */
  kindsGiven?: Map<Place, Set<Atom>>;
  /** Whether something that was there before an edit has changed since. */
  isDisturbed = false;

  private firstNewPlace = 0;
  /** Places that hold a fraction which may yet meet a Fixed. */
  private readonly undecided = new Set<Place>();
  private readonly lastResorts = new Map<Place, () => boolean>();
  private readonly views = new Map<Native, Map<string, Native>>();

  /** `assetOf` gives the atom for a declared class of ROM records, if the atom is one of those. */
  constructor(private readonly assetOf: (atom: Atom, form: Form) => Atom | undefined) {}

  /** What an atom is once it is in a place of this form, if it can be there. */
  admitted(atom: Atom, form: Form | undefined): Atom | undefined {
    if (!form) return atom;
    const { isOpen, number, kinds, objects } = summaryOf(form);
    if (isOpen) return atom;
    // A string or a number has a shape too, such as `{ length: number }`.
    const takesShapes = objects.some((each) => each.kind === "object" || (each.kind === "class" && !each.declaration));
    switch (atom.kind) {
      case "number":
        return number ? NUMBERS[widened(number)] : kinds.has("boolean") ? BOOLEAN : takesShapes ? atom : undefined;
      case "boolean":
        return kinds.has("boolean") ? atom : number ? NUMBERS[widened(number)] : takesShapes ? atom : undefined;
      case "string":
        return kinds.has("string") || takesShapes ? atom : undefined;
      case "null":
      case "undefined":
        return kinds.has(atom.kind) ? atom : undefined;
      default:
        if (objects.length === 0) return undefined;
        return this.assetOf(atom, form) ?? (atom.kind === "native" ? this.viewed(atom, form) : atom);
    }
  }

  watchPlacesBefore({ id }: Place): void {
    this.firstNewPlace = id;
    this.isDisturbed = false;
  }

  write(type: Type, place: Place): void {
    this.noteKinds(type, place);
    if (type === place.lastWritten) return;
    place.lastWritten = type;
    for (const atom of type) this.receive(atom, place);
    for (const other of place.writes) {
      const admitted = [...type].flatMap((atom) => this.admitted(atom, place.form) ?? []);
      this.write(new Set(admitted), other);
    }
  }

  follow(from: Place, to: Place): void {
    this.noteKinds(from.atoms, to);
    if (from === to || from.followers.has(to)) return;
    from.followers.add(to);
    for (const atom of from.atoms) this.receive(atom, to);
  }

  /** Adds an atom whatever the place's form says, as for a variable that starts out undefined. */
  put(atom: Atom, place: Place): void {
    if (place.atoms.has(atom)) return;
    if (place.id < this.firstNewPlace) {
      this.isDisturbed = true;
      // It was made a float for want of any Fixed.
      requireForPatch(atom !== NUMBERS.Fixed || !place.atoms.has(NUMBERS.fraction), "a fraction has met a Fixed");
    }
    place.atoms.add(atom);
    for (const reader of place.readers) this.stale.add(reader);
    if (atom === NUMBERS.fraction) this.undecided.add(place);
    if (atom.kind === "function" && place.isLasting) this.raise(atom.escapes);
    for (const follower of place.followers) this.receive(atom, follower);
  }

  /** A place can serve as a flag, which is raised once and for all. */
  raise(flag: Place): void {
    this.put(BOOLEAN, flag);
  }

  /** Has the readers of a place looked at again, though it has not grown. */
  touch(place: Place): void {
    this.isDisturbed ||= place.id < this.firstNewPlace;
    this.wakeReaders(place);
  }

  /** The same, where no other code can tell. */
  wakeReaders(place: Place): void {
    for (const reader of place.readers) this.stale.add(reader);
  }

  /** Notes what to do about a place that may turn out to lack something. `act` says whether it did anything. */
  asLastResort(place: Place, act: () => boolean): void {
    if (!this.lastResorts.has(place)) this.lastResorts.set(place, act);
  }

  /** Decides what only the absence of other values can, once nothing else moves. Says whether that changed anything. */
  decide(): boolean {
    const fractions = [...this.undecided].filter(({ type }) => kindIn(type) === "fraction");
    this.undecided.clear();
    for (const place of fractions) this.put(NUMBERS.f64, place);
    if (fractions.length > 0) return true;
    // One at a time, since the others may lack something only because the code after this one has not run.
    return [...this.lastResorts.values()].some((act) => act());
  }

  private noteKinds(atoms: Type, place: Place): void {
    const { kindsGiven } = this;
    if (!kindsGiven || summaryOf(place.form).number) return;
    for (const atom of atoms) {
      if (atom.kind === "number") kindsGiven.set(place, (kindsGiven.get(place) ?? new Set<Atom>()).add(atom));
    }
  }

  private receive(atom: Atom, place: Place): void {
    if (place.atoms.has(atom)) return;
    if (place.isAwaiting && atom.kind === "native" && builtInName(atom) === "Future") {
      return this.follow(atom.args[0], place);
    }
    const admitted = this.admitted(atom, place.form);
    if (admitted) this.put(admitted, place);
  }

  /** An `i32[]` that is seen as a `number[]` is the same array, but what is read from it divides as a number does. */
  private viewed(atom: Native, form: Form): Native {
    if (atom.args.length === 0 || !(atom.declaration.typeParameters || soleMember(form, "class"))) return atom;
    const forms = argumentsFor(form, atom.declaration);
    const named = atom.args.map((_, index) => numbersNamed(forms[index]));
    if (named.every((numbers, index) => !numbers || numbers === numbersNamed(atom.args[index].form))) return atom;
    const root = atom.viewed ?? atom;
    let views = this.views.get(root);
    if (!views) this.views.set(root, (views = new Map()));
    let view = views.get(named.join());
    if (view) return view;
    const args = root.args.map((place, index) => {
      if (!named[index]) return place;
      const seen = Object.assign(new Place(forms[index]), { storage: place.storage, isAwaiting: place.isAwaiting });
      seen.writes.push(place);
      return seen;
    });
    views.set(named.join(), (view = { ...root, args, viewed: root, positions: undefined }));
    args.forEach((place, index) => this.follow(root.args[index], place));
    return view;
  }
}
