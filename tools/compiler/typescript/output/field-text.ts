// A field of a generated class. Its decorators keep for saves and tests what AssemblyScript's types cannot say.
import { type Atom, some } from "../types/atoms.ts";
import { type Form, elementForm, membersOf, summaryOf } from "../types/forms.ts";
import type { Place } from "../types/place.ts";
import { quoted } from "./quoted.ts";

/** Past this, a type may well be leading back to itself. */
const DEEPEST_LIST = 4;

/** A tuple's element as a letter: a number, a boolean, a string, an object, or `*` for a choice of those. */
function letterFor(form: Form): string {
  const { kinds, isOpen, objects } = summaryOf(form);
  if (isOpen) return "*";
  return objects.length === membersOf(form).length
    ? "o"
    : kinds.size === 1 && /^(num|bo|st)/.test([...kinds][0])
      ? [...kinds][0][0]
      : "*";
}

/** `depth` counts the lists, sets and maps round the value that a decorator speaks of. */
function decoratorsFor(forms: (Form | undefined)[], depth: number): string[] {
  const members = forms.flatMap(membersOf);
  if (depth > DEEPEST_LIST || members.length === 0 || members.some(({ kind }) => kind === "unknown")) return [];
  const texts = members.flatMap((member) => (member.kind === "string" ? [member.literal as string | undefined] : []));
  const found =
    texts.length > 0 && !texts.includes(undefined)
      ? [`@oneOf(${depth}, ${[...new Set(texts as string[])].map(quoted).join(", ")})`]
      : [];
  const objects = members.filter((member) => summaryOf(member).objects.length > 0);
  const tuples = new Set(objects.map((member) => member.kind === "tuple" && member.elements().map(letterFor).join("")));
  const [letters] = tuples;
  if (tuples.size === 1 && letters) return [...found, `@tuple(${depth}, "${letters}")`];
  const items = objects.map((member) => (member.kind === "class" ? member.args().at(-1) : elementForm(member)));
  return [...found, ...decoratorsFor(items, depth + 1)];
}

/** Whether it holds itself by way of containers alone. Such a type has no end to its name, which is therefore cut short. */
function isEndless({ type }: Place, within: Set<Atom>, done: Set<Atom>): boolean {
  return some(type, (atom) => {
    if (within.has(atom) || done.has(atom)) return within.has(atom);
    const container = atom.kind === "shape" ? atom.table : atom.kind === "native" ? atom : undefined;
    done.add(atom);
    return !!container?.args.some((place) => isEndless(place, new Set([...within, atom]), done));
  });
}

/** `member` is its name in the generated code, and `places` are all that it stands for. */
export function fieldText(key: string, member: string, places: readonly Place[], type: string): string {
  const written = key.replace(/^(#.*)@.*/, "$1");
  const decorators = decoratorsFor(
    places.map(({ form }) => form),
    0,
  );
  if (places.some((place) => isEndless(place, new Set(), new Set()))) decorators.push("@endless");
  return [
    ...(written === member.replace("readonly ", "") ? [] : [`@key(${quoted(written)})`]),
    ...decorators,
    `${member}: ${type};`,
  ].join(" ");
}

/** The fields whose types have one value, which is how the variants of a union are told apart. */
export function tagsOf(form: Form | undefined): string[] {
  const [object, ...others] = summaryOf(form).objects;
  if (object?.kind !== "object" || others.length > 0) return [];
  return object
    .keys()
    .toSorted()
    .flatMap((key) => {
      const [only, ...rest] = membersOf(object.property(key));
      const literal = rest.length === 0 && only && "literal" in only ? only.literal : undefined;
      if (literal === undefined || (typeof literal === "number" && literal !== (literal | 0))) return [];
      return [`@tag(${quoted(key)}, ${typeof literal === "string" ? quoted(literal) : `${Number(literal) >>> 0}`})`];
    });
}
