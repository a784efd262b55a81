import { asepriteImporter } from "./aseprite/aseprite-sprite.ts";
import { bitmapLevelImporter } from "./bitmap-level.ts";
import { binaryImporter, jsonImporter } from "./data.ts";
import { fontImporter } from "./fonts/font-importer.ts";
import { gifImporter } from "./gif-sprite.ts";
import type { Importer } from "./importer.ts";
import { ldtkImporter } from "./ldtk/ldtk-project.ts";
import { poImporter } from "./po.ts";
import { imageExtensions, readImage } from "./read-image.ts";
import { recordedMusicImporter, songImporter, soundImporter } from "./sound/sound-importers.ts";
import { spriteSheetImporter } from "./sprite-sheet.ts";
import { blankMapImporter } from "./tiled/blank-map.ts";
import { tiledImporter } from "./tiled/tiled-map.ts";
import { worldImporter } from "./tiled/worlds.ts";

const imageImporter: Importer<"images"> = {
  kind: "images",
  extensions: imageExtensions,
  read: (source) => [{ model: readImage(source) }],
};

/** A file goes to the first importer that takes its extension in its folder. */
export const importers: readonly Importer[] = [
  tiledImporter,
  blankMapImporter,
  worldImporter,
  ldtkImporter,
  bitmapLevelImporter,
  asepriteImporter,
  gifImporter,
  spriteSheetImporter,
  imageImporter,
  fontImporter,
  soundImporter,
  recordedMusicImporter,
  songImporter,
  jsonImporter,
  binaryImporter,
  poImporter,
];
