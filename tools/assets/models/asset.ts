import type { AssetOptions } from "../settings.ts";
import type { Catalog } from "./catalog.ts";
import type { Font } from "./font.ts";
import type { Image } from "./image.ts";
import type { Level } from "./level.ts";
import type { Music, Sound } from "./sound.ts";
import type { Sprite } from "./sprite.ts";
import type { Data } from "./value.ts";

/** The model of each kind of asset. A kind's name is its folder and, but for languages, its namespace in `assets.ts`. */
export interface Models {
  data: Data;
  fonts: Font;
  images: Image;
  languages: Catalog;
  levels: Level;
  music: Music;
  sounds: Sound;
  sprites: Sprite;
}

export type Kind = keyof Models;

/** What an importer finds in a file. */
export interface Asset<K extends Kind = Kind> {
  /** Set when a file holds several assets, such as the levels of one project file. A list nests. */
  name?: string | readonly string[];
  model: Models[K];
}

/** An imported model with the name that a game knows it by. */
export interface NamedAsset<K extends Kind = Kind> {
  /** Identifiers, starting with the kind: `["levels", "caves", "first"]`. */
  path: string[];
  /** An absolute path, for diagnostics only. */
  file: string;
  /** The file's path from the assets folder. */
  source: string;
  options: AssetOptions;
  model: Models[K];
}
