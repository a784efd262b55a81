import { fail, type Location } from "../../../diagnostics/diagnostic.ts";
import { checkImageSize } from "../../limits.ts";
import { crop, type Image } from "../../models/image.ts";
import type { Source } from "../importer.ts";
import { checkShape } from "../json.ts";
import type { MapImages } from "../level-files.ts";
import { readDocument } from "./document.ts";
import { schemas, type TiledTile, type TiledTileset, type TiledTilesetReference } from "./schema.ts";

/** The bits of a global tile id that are not flips. */
export const TILE_ID_MASK = 0x0fffffff;

export interface Tileset {
  firstGid: number;
  /** The file that defines it, against which its paths resolve. */
  file: string;
  definition: TiledTileset;
  tiles: Map<number, TiledTile>;
}

export interface Tile {
  tileset: Tileset;
  id: number;
  /** Absent for a tile with nothing but its picture. */
  details?: TiledTile;
}

/** `holder` is the map or template that holds the reference. */
export function loadTileset(source: Source, reference: TiledTilesetReference, holder: string): Tileset {
  const file = reference.source === undefined ? holder : source.folder.resolve(reference.source, holder);
  const document = reference.source === undefined ? reference : readDocument(source.folder, file);
  const definition = checkShape(schemas.tileset, document, { file, detail: "tileset" });
  for (const { image } of [definition, ...definition.tiles]) if (image !== "") source.folder.claim(image, file);
  return { firstGid: reference.firstgid, file, definition, tiles: new Map(definition.tiles.map((t) => [t.id, t])) };
}

export function findTile(tilesets: readonly Tileset[], gid: number, location: Location): Tile {
  const number = gid & TILE_ID_MASK;
  const tileset =
    tilesets.findLast((candidate) => candidate.firstGid <= number) ??
    fail(`No tileset holds tile ${number}.`, { location, fix: "Add the tileset to the map in Tiled." });
  return tileAt(tileset, number - tileset.firstGid);
}

export function tileAt(tileset: Tileset, id: number): Tile {
  return { tileset, id, details: tileset.tiles.get(id) };
}

export function tileLocation({ tileset, id }: Tile): Location {
  return { file: tileset.file, detail: `tile ${id}` };
}

export function flipsOf(gid: number): { horizontal: boolean; vertical: boolean; diagonal: boolean } {
  return { horizontal: gid >>> 31 === 1, vertical: (gid & 0x40000000) !== 0, diagonal: (gid & 0x20000000) !== 0 };
}

/** `location` is where the tile is used. */
export function tileImage(images: MapImages, { tileset, id, details }: Tile, location: Location): Image {
  const { name, image, tilewidth, tileheight, margin, spacing } = tileset.definition;
  const missing = (): never =>
    fail(`The tileset ${JSON.stringify(name)} has no tile ${id}.`, {
      location,
      fix: "Its image may have shrunk, or the tile was removed. Redraw this cell in Tiled.",
    });
  if (image === "") {
    if (!details?.image) return missing();
    const sheet = images.sheet(details.image, tileset.file, details.transparentcolor);
    const { x, y, width = sheet.width, height = sheet.height } = details;
    checkImageSize(width, height, { file: tileset.file, detail: `tile ${id}` });
    return crop(sheet, x, y, width, height);
  }
  const { sheet, columns, rows } = sheetOf(images, tileset);
  if (id >= columns * rows) missing();
  const top = margin + Math.floor(id / columns) * (tileheight + spacing);
  return crop(sheet, margin + (id % columns) * (tilewidth + spacing), top, tilewidth, tileheight);
}

/** Every tile that has a picture. */
export function* tilesOf(images: MapImages, tileset: Tileset): Iterable<Tile> {
  if (tileset.definition.image === "") {
    for (const { id, image } of tileset.tiles.values()) if (image !== "") yield tileAt(tileset, id);
    return;
  }
  const { columns, rows } = sheetOf(images, tileset);
  for (let id = 0; id < columns * rows; id++) yield tileAt(tileset, id);
}

/** Like Tiled, it trusts the image over the recorded column count, which is stale once an artist widens the sheet. */
function sheetOf(images: MapImages, { file, definition }: Tileset): { sheet: Image; columns: number; rows: number } {
  const { image, transparentcolor, tilewidth, tileheight, margin, spacing } = definition;
  const sheet = images.sheet(image, file, transparentcolor);
  const fitting = (length: number, side: number): number =>
    Math.max(Math.floor((length - margin + spacing) / (side + spacing)), 0);
  return { sheet, columns: fitting(sheet.width, tilewidth), rows: fitting(sheet.height, tileheight) };
}
