// The texts in data files and in levels' properties.
import type { Diagnostic } from "../../diagnostics/diagnostic.ts";
import type { NamedAsset } from "../models/asset.ts";
import type { Properties, Property } from "../models/property.ts";
import type { Value } from "../models/value.ts";
import { toIdentifier } from "../module/identifiers.ts";
import type { Occurrence } from "./messages.ts";
import type { SourceWords } from "./source-words.ts";

export interface AssetText {
  text: string;
  /** The key or the property that it stands under, through any lists. */
  key: string;
  asset: NamedAsset;
  /** The name of a level's object is most often for the game's code alone. */
  isObjectName?: boolean;
}

export function textsOf(assets: readonly NamedAsset[]): AssetText[] {
  const texts: AssetText[] = [];
  for (const asset of assets) {
    const addValue = (value: Value, key: string): void => {
      if (typeof value === "string") texts.push({ text: value, key, asset });
      else if (Array.isArray(value)) for (const item of value) addValue(item, key);
      else if (value instanceof Map) for (const [name, member] of value) addValue(member, name);
    };
    const addProperty = (property: Property, key: string): void => {
      if (property.kind === "string") addValue(property.value, key);
      if (property.kind === "list") for (const item of property.value) addProperty(item, key);
      if (property.kind === "record" && property.value) addProperties(property.value);
    };
    const addProperties = (properties: Properties): void => properties.forEach(addProperty);

    if (asset.path[0] === "data") {
      const { model } = asset as NamedAsset<"data">;
      if (!(model instanceof Uint8Array)) addValue(model.value, asset.path.at(-1)!);
    } else if (asset.path[0] === "levels") {
      const { properties, layerProperties, objects, numbering } = (asset as NamedAsset<"levels">).model;
      [properties, layerProperties].forEach(addProperties);
      for (const tile of numbering?.tiles ?? []) addProperties(tile.properties);
      for (const object of objects) {
        texts.push({ text: object.name, key: "name", asset, isObjectName: true });
        addProperties(object.properties);
      }
    }
  }
  return texts;
}

/** Those under the keys that their file's `translate` lists or, without that option, that the source gives to `t`. */
export function textsToTranslate(
  texts: readonly AssetText[],
  { members, hasMarks }: SourceWords,
  report: (diagnostic: Diagnostic) => void,
): Occurrence[] {
  const contexts = new Map<string, Set<string | undefined>>();
  for (const { name, context } of members) contexts.set(name, (contexts.get(name) ?? new Set()).add(context));
  const identifiers = new Map([...new Set(texts.map(({ key }) => key))].map((key) => [key, toIdentifier(key)]));
  const found = new Set<string>();

  const occurrences = texts.flatMap(({ text, key, asset, isObjectName }): Occurrence[] => {
    const { translate } = asset.options;
    const names = [key, identifiers.get(key)!];
    const inferred = contexts.get(names[0]) ?? contexts.get(names[1]);
    const isListed = translate === true ? !isObjectName : translate && names.some((name) => translate.includes(name));
    if (translate === undefined ? !inferred || isObjectName : !isListed) return [];
    for (const name of names) found.add(name);
    return Array.from(inferred ?? [undefined], (context) => ({ text, context, location: { file: asset.file } }));
  });

  const hasLists = texts.some(({ asset }) => asset.options.translate);
  for (const { name, location } of hasMarks || hasLists ? [] : members.filter((member) => !found.has(member.name))) {
    report({
      severity: "warning",
      message: `No text was found for ${name}, so translators never see what this shows.`,
      location: { file: location.file, detail: `the member ${name}` },
      fix: 'Mark its texts with translatable("…"), or list their key under "translate" for their file in cartwright.json.',
    });
  }
  return occurrences;
}
