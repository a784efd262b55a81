import ts from "../../../system/typescript.cts";
import { hasModifier } from "../source/names.ts";
import type { GameClass } from "../types/atoms.ts";
import type { World } from "../world.ts";
import { fieldText } from "./field-text.ts";
import { MEMBER } from "./positions.ts";

/** Words that asc's parser would not take as a field's name. */
const MODIFIERS = /^(abstract|constructor|declare|override|private|protected|public|static|__.*)$/;

/** A field's name in the generated code, which is its key wherever that can be. */
export function fieldIdentifier(key: string): string {
  const escaped = key
    .replace(/^#(.*)@.*/, "$1#")
    .replaceAll(/[^\p{ID_Continue}]/gu, (character) => `_${character.codePointAt(0)!.toString(16)}`);
  return /^[\p{ID_Start}_]/u.test(escaped) && !MODIFIERS.test(escaped) ? escaped : `_${escaped}`;
}

/** The member that holds a field. Two classes of one family may each have a `#name`. */
export function memberName(world: World, owner: GameClass, key: string): string {
  return (
    fieldIdentifier(key) +
    (key.startsWith("#") || owner.fields.get(key)?.isLate ? world.classes.lineage(owner).length : "")
  );
}

/** A class of the game's has its fields and its constructor. Its methods are functions, which calls pick among. */
export function classText(world: World, atom: GameClass): string {
  const root = world.classes.lineage(atom).at(-1)!;
  const isUnmanaged = atom.isUnmanaged && !(root.kind === "instance" && root.hasLiterals);
  const fields = [...atom.fields.values()].map(({ name, place }) => {
    const [node] = world.classes.ownMembers(atom.declaration).get(name) ?? [atom.declaration];
    // The passes take a read-only field of such a class to be in ROM.
    const isRecord = isUnmanaged && hasModifier(node, ts.ModifierFlags.Readonly) && !atom.members.has("constructor");
    const text = fieldText(
      name,
      `${isRecord ? "readonly " : ""}${memberName(world, atom, name)}`,
      [place],
      world.layout.ofPlaces([place]).type,
    );
    return world.positions.mark(text, node);
  });
  const members = [...atom.members.values()].map((write) => MEMBER + write());
  const heading = `${atom.isFinal ? "@final " : ""}${isUnmanaged ? "@unmanaged " : ""}${hasModifier(atom.declaration, ts.ModifierFlags.Abstract) ? "abstract " : ""}class ${atom.name}${atom.base ? ` extends ${world.layout.className(atom.base)}` : ""}`;
  return `${world.positions.mark(heading, atom.declaration)} {\n${[...fields, ...members, `${MEMBER}}`].join("\n")}`;
}
