import type { Diagnostic } from "../../diagnostics/diagnostic.ts";
import type { PackCache } from "../cache/pack-cache.ts";
import type { AssetFolder } from "../files/asset-folder.ts";
import type { Asset, Kind } from "../models/asset.ts";
import type { AssetOptions } from "../settings.ts";

/** The file to import and what an importer may use to read it. */
export interface Source {
  /** An absolute path. */
  file: string;
  options: AssetOptions;
  folder: AssetFolder;
  /** The files of the folder that are not ignored, some of which may say more about this one. */
  companions: readonly string[];
  /** Takes warnings and notes. Errors are thrown. */
  report: (diagnostic: Diagnostic) => void;
  /** Keeps slow decodings between builds. */
  cache?: PackCache;
  progress?: (action: string, file: string) => void;
  /** The code points of the game's texts that a font with these options is to show. */
  usedCharacters?: (options: AssetOptions) => ReadonlySet<number>;
  /** The most pixels in a sprite's frame. A preview sets none, since it can show a frame as a background. */
  framePixels?: number;
}

/** Turns files of one format into plain models of one kind. */
export interface Importer<K extends Kind = Kind> {
  kind: K;
  /** In lower case, with the dot. */
  extensions: readonly string[];
  /** Extensions that can mean nothing else, and so import from any folder. */
  anywhere?: readonly string[];
  /** Whether a file is for it wherever it lies, as its options ask. */
  isAskedFor?(extension: string, options: AssetOptions): boolean;
  /** Extensions of files that serve this format and are not assets themselves. */
  companions?: readonly string[];
  /** Returns nothing for a file that proves to be a companion. */
  read(source: Source): Asset<K>[] | Promise<Asset<K>[]>;
}
