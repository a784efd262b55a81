import type { Diagnostic } from "../../diagnostics/diagnostic.ts";
import type { PackCache } from "../cache/pack-cache.ts";
import type { Kind, NamedAsset } from "../models/asset.ts";
import type { Declarations, Feature } from "../module/declarations.ts";
import type { BankPlanner } from "./palettes.ts";
import type { Address, RomWriter } from "./rom-writer.ts";
import type { TextTypes } from "./text-types.ts";

export interface PackContext {
  rom: RomWriter;
  /** Levels and images share the console's background palette. */
  backgroundBanks: BankPlanner;
  /** And sprites and fonts the other. */
  spriteBanks: BankPlanner;
  /** The `Flattening` records of levels that can leave a layer free. */
  flattenings: Address[];
  /** What the SDK must include to show what has been written. */
  features: Set<Feature>;
  textTypes: TextTypes;
  cache: PackCache;
  /** Announces slow work on a file, with a word such as "Packing". */
  progress: (action: string, file: string) => void;
  /** Whether art that does not fit is reduced with a warning, whatever its options say. */
  reduceToFit: boolean;
  /** Takes errors too, so that one asset that does not fit hides no other. */
  report: (diagnostic: Diagnostic) => void;
}

/** Writes every asset of one kind to ROM. It sees them together, as they share palettes and types. */
export type Packer<K extends Kind> = (assets: readonly NamedAsset<K>[], context: PackContext) => Declarations;
