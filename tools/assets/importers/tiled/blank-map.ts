// A tileset by itself becomes an editable level of one empty tile, from which `TileMap.blank` makes maps of any size.
import { fail } from "../../../diagnostics/diagnostic.ts";
import type { Importer } from "../importer.ts";
import { checkShape } from "../json.ts";
import { readDocument } from "./document.ts";
import { schemas } from "./schema.ts";
import { readMap } from "./tiled-map.ts";

export const blankMapImporter: Importer<"levels"> = {
  kind: "levels",
  extensions: [],
  isAskedFor: (extension, { blankMap }) => Boolean(blankMap) && [".tsx", ".tsj"].includes(extension),
  read(source) {
    const { file, folder, options } = source;
    const location = { file };
    const document = readDocument(folder, file);
    const { tilewidth, tileheight } = checkShape(schemas.tileset, document, location);
    if (tilewidth % 8 !== 0 || tileheight % 8 !== 0) {
      fail(`The tileset's tiles are ${tilewidth}x${tileheight} pixels; each side must be a multiple of 8.`, {
        location,
        fix: "Use tiles of 8x8, 16x16 or the like.",
      });
    }
    const names = Array.isArray(options.blankMap) ? options.blankMap : ["Ground"];
    const size = { width: 1, height: 1 };
    const layers = names.map((name) => ({ type: "tilelayer", name, ...size, data: [0] }));
    const tilesets = [{ ...(document as object), firstgid: 1 }];
    const map = checkShape(schemas.map, { ...size, tilewidth, tileheight, tilesets, layers }, location);
    return [{ model: readMap({ ...source, options: { ...options, editable: true } }, map) }];
  },
};
