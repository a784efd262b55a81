import type { Kind } from "../models/asset.ts";
import { packData } from "./data.ts";
import { packFonts } from "./fonts.ts";
import { packImages, packLevels } from "./levels.ts";
import type { Packer } from "./packer.ts";
import { packMusic, packSounds } from "./sounds.ts";
import { packSprites } from "./sprites.ts";

/** The kinds that a game names one by one. Languages are packed together, with the texts that they translate. */
export type NamedKind = Exclude<Kind, "languages">;

export const packers: { [K in NamedKind]: Packer<K> } = {
  data: packData,
  fonts: packFonts,
  images: packImages,
  levels: packLevels,
  music: packMusic,
  sounds: packSounds,
  sprites: packSprites,
};
