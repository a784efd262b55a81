import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import type { RomSymbol } from "../rom/rom-symbol.ts";
import { PackCache } from "./cache/pack-cache.ts";
import type { NamedAsset } from "./models/asset.ts";
import type { Declarations } from "./module/declarations.ts";
import { declareNames, namesLookedUp } from "./module/lookups.ts";
import { FLATTENINGS, writeModule } from "./module/write-module.ts";
import { packLanguages, type Words } from "./packers/languages.ts";
import type { PackContext } from "./packers/packer.ts";
import { BankPlanner } from "./packers/palettes.ts";
import { packers, type NamedKind } from "./packers/registry.ts";
import { RomWriter } from "./packers/rom-writer.ts";
import { TextTypes } from "./packers/text-types.ts";

/** Turns models into ROM symbols and the text of the module that names them. Errors are reported, not thrown. */
export function packAssets(
  assets: readonly NamedAsset[],
  report: (diagnostic: Diagnostic) => void,
  options: Partial<Pick<PackContext, "cache" | "progress" | "reduceToFit">> & {
    words?: Words;
    lookedInto?: readonly string[];
  } = {},
): { source: string; symbols: RomSymbol[] } {
  const context: PackContext = {
    rom: new RomWriter(),
    backgroundBanks: new BankPlanner(),
    spriteBanks: new BankPlanner(),
    flattenings: [],
    features: new Set(),
    textTypes: new TextTypes(namesLookedUp(assets, options.lookedInto ?? [])),
    report,
    cache: options.cache ?? new PackCache(),
    progress: options.progress ?? ((): void => {}),
    reduceToFit: options.reduceToFit ?? false,
  };
  const pack = <K extends NamedKind>(kind: K): Declarations => {
    const part = packers[kind](
      assets.filter((asset): asset is NamedAsset<K> => asset.path[0] === kind),
      context,
    );
    return { ...part, aliases: [...(part.aliases ?? []), ...declareNames(kind, part.constants)] };
  };
  const parts = (Object.keys(packers) as NamedKind[]).map(pack);
  if (options.words) parts.push(packLanguages(options.words, context));
  // Text takes a bank of its own as sprites, and one on its layer, which may be drawn as sprites too.
  if (context.spriteBanks.isCrowded(2)) context.features.add("CrowdedSpritePalettes");
  if (context.backgroundBanks.isCrowded(1)) context.features.add("CrowdedLayerPalettes");
  if (context.flattenings.length > 0) {
    context.features.add("Flattenings");
    context.rom.define([FLATTENINGS], [context.flattenings.length, ...context.flattenings]);
  }
  const sources = new Map(assets.map(({ path, source }) => [path.join("."), source]));
  for (const symbol of context.rom.symbols) if (sources.has(symbol.name)) symbol.source = sources.get(symbol.name);
  return { source: writeModule(parts, [...context.features].sort()), symbols: context.rom.symbols };
}
