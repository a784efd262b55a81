// What a game can look up by a name that it gets as it runs: the assets of a folder, and the entries of keyed data.
import type { Kind, NamedAsset } from "../models/asset.ts";
import type { ValueType } from "../models/value.ts";
import type { AliasDeclaration, ConstantDeclaration } from "./declarations.ts";
import { toIdentifier, toTypeName, unionOfTexts } from "./identifiers.ts";

const NAME_TYPES: Partial<Record<Kind, string>> = {
  fonts: "FontName",
  images: "ImageName",
  levels: "LevelName",
  music: "MusicName",
  sounds: "SoundName",
  sprites: "SpriteName",
};

/** The type of the names that lie directly in a kind's folder. */
export function declareNames(kind: Kind, constants: readonly ConstantDeclaration[]): AliasDeclaration[] {
  const names = constants.filter(({ path }) => path.length === 2 && path[0] === kind).map(({ path }) => path[1]);
  const exportedAs = NAME_TYPES[kind];
  return exportedAs && names.length > 0 ? [{ name: `Name$${kind}`, exportedAs, type: unionOfTexts(names) }] : [];
}

/** What the types of a data file's values start with. `path` is the file's, and then the keys that lead to them. */
export function typeStemOf(path: readonly string[]): string {
  return path
    .slice(1)
    .map((word) => toTypeName(word))
    .join("");
}

/** The names in those folders and records that the source looks into, or whose type of names it mentions. */
export function namesLookedUp(assets: readonly NamedAsset[], lookedInto: readonly string[]): Set<string> {
  const isWanted = new Set<string | undefined>(lookedInto);
  const names = new Set<string>();
  const visited = new Set<unknown>();
  const visit = (type: ValueType, path: readonly string[]): void => {
    if (type.kind === "list") visit(type.item, path);
    if (type.kind !== "record" || visited.has(type.fields)) return;
    visited.add(type.fields);
    const areIds = type.isKeyed && (isWanted.has(path.at(-1)) || isWanted.has(`${typeStemOf(path)}Id`));
    for (const [key, field] of type.fields) {
      if (areIds) names.add(key);
      visit(field, [...path, toIdentifier(key)]);
    }
  };
  for (const { path, model } of assets) {
    if (isWanted.has(path.at(-2)) || (path.length === 2 && isWanted.has(NAME_TYPES[path[0] as Kind])))
      names.add(path.at(-1)!);
    if ("isMixed" in model) visit(model.type, path);
  }
  return names;
}
