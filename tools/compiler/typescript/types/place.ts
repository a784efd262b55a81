import type { Atom, Type } from "./atoms.ts";
import type { Form } from "./forms.ts";
import { sharedType } from "./large-types.ts";

let count = 0;

/** Somewhere that values are kept: a variable, a field, a result, the elements of an array. Its type only ever grows. */
export class Place {
  readonly id = count++;
  readonly atoms = new Set<Atom>();
  /** The code to look at again when it grows. */
  readonly readers = new Set<object>();
  /** Places that get all that this one does. */
  readonly followers = new Set<Place>();
  /** Places that a write to this one also reaches, as one through a view reaches the array. */
  readonly writes: Place[] = [];
  /** The place that decides how the values are held. */
  storage: Place = this;
  /** False for a variable that ends with its function's call, so that a closure in it need not be on the heap. */
  isLasting = true;
  /** It is a Value whatever it holds, so that one piece of code serves every promise and generator. */
  isErased = false;
  /** Numbers of different kinds each keep their own, as in a tuple. */
  keepsKinds = false;
  /** A promise that comes in gives its value instead. */
  isAwaiting = false;
  /** A fraction is cut off on the way in, as a typed array does. */
  cutsFractions = false;

  lastWritten?: Type;

  private snapshot: Type = new Set();

  /** `form` is the type that the source declares for it. */
  constructor(readonly form?: Form) {}

  /** What it holds now. This does not grow with it. */
  get type(): Type {
    if (this.snapshot.size !== this.atoms.size) this.snapshot = sharedType([...this.atoms]);
    return this.snapshot;
  }
}

/** A place that is not among a function's lasting state. */
export function passingPlace(form?: Form): Place {
  return Object.assign(new Place(form), { isLasting: false });
}
