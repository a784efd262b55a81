// In a large game, thousands of values can each be any of hundreds of classes. Those types are shared, so that what is
// worked out for one of them serves all.
import type { Atom, Type } from "./atoms.ts";

const LARGE = 8;

/** By their last atoms. */
const known = new WeakMap<Atom, Type[]>();
const kinds = new WeakMap<Type, ReadonlySet<Atom["kind"]>>();

function hasInOrder(type: Type, atoms: readonly Atom[]): boolean {
  let index = 0;
  for (const atom of type) if (atom !== atoms[index++]) return false;
  return true;
}

/** The type of some atoms, none of which is there twice. */
export function sharedType(atoms: readonly Atom[]): Type {
  const last = atoms.at(-1);
  // Any other atom outlives its program.
  if (atoms.length < LARGE || !("declaration" in last! || "node" in last!)) return new Set(atoms);
  const alike = known.get(last) ?? known.set(last, []).get(last)!;
  let type = alike.find((each) => each.size === atoms.length && hasInOrder(each, atoms));
  if (!type) {
    alike.push((type = new Set(atoms)));
    kinds.set(type, new Set(atoms.map(({ kind }) => kind)));
  }
  return type;
}

/** The kinds of a type's atoms, if it is shared. */
export function knownKinds(type: Type): ReadonlySet<Atom["kind"]> | undefined {
  return type.size < LARGE ? undefined : kinds.get(type);
}
