/** A subclass of one of the SDK's ROM records, or a record of its own. Its fields follow those of its base. */
export interface ClassDeclaration {
  name: string;
  base?: string;
  exported?: boolean;
  /** The name that a game imports it by, where that is not its own. */
  exportedAs?: string;
  /** Our own words: it is not escaped. */
  comment?: string;
  fields: { name: string; type: string }[];
  /** Other names for fields. */
  synonyms?: { name: string; type: string; field: string }[];
  /** Members that are symbols of their own, and so stay out of ROM unless they are used. */
  getters?: { name: string; constant: ConstantDeclaration }[];
}

export interface EnumDeclaration {
  name: string;
  exportedAs: string;
  members: { name: string; value: number }[];
}

export interface AliasDeclaration {
  name: string;
  exportedAs: string;
  type: string;
}

/** A ROM symbol that a game can name. */
export interface ConstantDeclaration {
  path: string[];
  type: string;
  /** An expression, for a constant of the program rather than a symbol. */
  value?: string;
  /** May hold a user's text. */
  comment: string;
}

/** What one kind of asset adds to `assets.ts`. */
export interface Declarations {
  /** Names from "cartwright". */
  imports: string[];
  classes: ClassDeclaration[];
  enums?: EnumDeclaration[];
  aliases?: AliasDeclaration[];
  constants: ConstantDeclaration[];
  /** Statements of our own. */
  code?: string;
}

/** A class name of one asset's own. No identifier made from a user's text holds `$`, so these never clash. */
export function classNameOf(base: string, path: readonly string[]): string {
  return [base, ...path.slice(1)].join("$");
}

/** SDK support that costs nothing until an asset needs it. Each has a switch in assembly/assets/features.ts. */
export type Feature =
  | "Adpcm"
  | "Songs"
  | "AffineLayers"
  | "CompressedLayers"
  | "CompressedSprites"
  | "CrowdedLayerPalettes"
  | "CrowdedSpritePalettes"
  | "Flattenings"
  | "Kerning"
  | "EditableLevels"
  | "PaletteZones"
  | "ToneSongs"
  | "TileBoxes"
  | "TileKinds"
  | "UnspacedText";
