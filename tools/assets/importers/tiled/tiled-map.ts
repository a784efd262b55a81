import { fail } from "../../../diagnostics/diagnostic.ts";
import { checkLevelSize, checkLimit, checkObjectCount, limits } from "../../limits.ts";
import { parseColor } from "../../models/color.ts";
import type { Layer, Level, LevelObject } from "../../models/level.ts";
import { isAmong } from "../cell-kinds.ts";
import type { Importer, Source } from "../importer.ts";
import { checkShape } from "../json.ts";
import { MapImages } from "../level-files.ts";
import { decodeChunk, encodedChunks, type Chunk } from "./cells.ts";
import { readDocument } from "./document.ts";
import { drawImageLayer, drawTileLayer, type MapContext } from "./drawing.ts";
import { readLayerTree } from "./layer-tree.ts";
import { CellMarker } from "./marking.ts";
import { canBeNumbered, TileNumberer } from "./numbering.ts";
import { ObjectReader } from "./objects.ts";
import { OBJECT_TYPES_FILE } from "./project-types.ts";
import { PropertyReader } from "./properties.ts";
import { schemas, type TiledMap } from "./schema.ts";
import { drawTileObjects } from "./tile-objects.ts";
import { loadTileset } from "./tilesets.ts";
import { findPlace } from "./worlds.ts";

type Bounds = Pick<MapContext, "left" | "top" | "columns" | "rows">;

/** Tiled measures an infinite map in squares of this many tiles. */
const CHUNK_SIZE = 16;

export const tiledImporter: Importer<"levels"> = {
  kind: "levels",
  extensions: [".tmx", ".tmj", ".json"],
  anywhere: [".tmx", ".tmj"],
  companions: [".tsx", ".tsj", ".tx", ".tj", ".tiled-project", ".tiled-session"],
  read(source) {
    if (OBJECT_TYPES_FILE.test(source.file)) return [];
    const document = readDocument(source.folder, source.file);
    const { type, tilecount, layers, defs } = (document ?? {}) as Record<string, unknown>;
    const isCompanion = type === "tileset" || type === "template" || tilecount !== undefined;
    if (isCompanion && /\.json$/i.test(source.file)) return [];
    if (type !== "map" && layers === undefined) {
      fail("This is not a Tiled map.", {
        location: { file: source.file },
        fix: defs
          ? "If it is an LDtk project, save it with the extension .ldtk."
          : 'Move it out of assets/levels, or set "ignore" for it in cartwright.json.',
      });
    }
    const map = checkShape(schemas.map, document, { file: source.file });
    const origin = source.options.parallaxOrigin === false ? { parallaxoriginx: 0, parallaxoriginy: 0 } : {};
    return [{ model: readMap(source, { ...map, ...origin }) }];
  },
};

export function readMap(source: Source, map: TiledMap): Level {
  const location = { file: source.file };
  checkGrid(source, map);
  const properties = new PropertyReader(source);
  const { leaves, layerProperties } = readLayerTree(source, map, properties);
  const encoded = leaves.map((leaf) => encodedChunks(leaf.definition, map.infinite));
  const checkCells = (tiles: number): void => {
    const cells = (tiles * map.tilewidth * map.tileheight) / 64;
    checkLimit("The number of 8x8 cells in all layers", cells, limits.paintedCells, location, "Merge some layers.");
  };
  checkCells(encoded.flat().reduce((sum, chunk) => sum + chunk.width * chunk.height, 0));
  const chunks = leaves.map((leaf, index) => encoded[index].map((c) => decodeChunk(c, leaf.definition, leaf.location)));

  const bounds = (map.infinite && drawnBounds(chunks.flat())) || {
    left: 0,
    top: 0,
    columns: map.width,
    rows: map.height,
  };
  if (bounds.columns * bounds.rows === 0) fail("The map has no size.", { location, fix: "Resize it in Tiled." });
  checkLevelSize(bounds.columns * map.tilewidth, bounds.rows * map.tileheight, location);
  checkCells(bounds.columns * bounds.rows * chunks.filter((list) => list.length > 0).length);

  const tilesets = map.tilesets
    .map((reference) => loadTileset(source, reference, source.file))
    .sort((a, b) => a.firstGid - b.firstGid);
  const context: MapContext = { map, tilesets, images: new MapImages(source), properties, ...bounds };
  const objectReader = new ObjectReader(source, context);
  const marker = new CellMarker(source, context, objectReader);
  const { editable, drawObjects = false } = source.options;
  const numberer = editable ? new TileNumberer(source, context, objectReader) : undefined;
  const layers: Layer[] = [];
  const objects: LevelObject[] = [];

  leaves.forEach((leaf, index) => {
    const isNumbered = numberer !== undefined && canBeNumbered(leaf);
    if (chunks[index].length > 0 || isNumbered) {
      const gids = assemble(chunks[index], bounds);
      marker.markTiles(leaf, gids);
      if (isNumbered) layers.push({ ...drawTileLayer(context, leaf, gids), atlas: numberer.add(leaf, gids) });
      else if (leaf.visible) layers.push(drawTileLayer(context, leaf, gids));
    }
    if (leaf.visible && leaf.definition.image !== "") layers.push(drawImageLayer(context, leaf));
    checkObjectCount(objects.length + leaf.definition.objects.length, leaf.location);
    const read = leaf.definition.objects.map((definition) => objectReader.read(definition, leaf));
    for (const { object, outline } of read) {
      marker.markObject(leaf, object, outline);
      objects.push(object);
    }
    const isDrawn = typeof drawObjects === "boolean" ? drawObjects : isAmong(drawObjects, leaf.definition.name);
    if (isDrawn && read.length > 0) layers.push(drawTileObjects(context, leaf, read));
  });

  const { left, top, columns, rows } = bounds;
  const [across, down] = [map.tilewidth, map.tileheight];
  return {
    ...marker.grid.finish(),
    layers,
    objects,
    properties: properties.read(map.class, [{ properties: map.properties, location }]),
    layerProperties,
    grids: [],
    numbering: numberer && { tiles: numberer.details(), layers: numberer.layers },
    place: findPlace(source, { x: left * across, y: top * down, width: columns * across, height: rows * down }),
    backdrop: map.backgroundcolor === undefined ? undefined : parseColor(map.backgroundcolor),
  };
}

function checkGrid({ file }: Source, map: TiledMap): void {
  const location = { file };
  if (map.orientation !== "orthogonal") {
    fail(`The map is ${map.orientation}; only orthogonal maps can be imported.`, {
      location,
      fix: "Redraw it on a square grid, or export it as a picture to assets/images.",
    });
  }
  if (map.tilewidth % 8 !== 0 || map.tileheight % 8 !== 0) {
    fail(`The map's tiles are ${map.tilewidth}x${map.tileheight} pixels; each side must be a multiple of 8.`, {
      location,
      fix: "Use tiles of 8x8, 16x16 or the like.",
    });
  }
  if (!map.infinite) checkLevelSize(map.width * map.tilewidth, map.height * map.tileheight, location);
}

function forEachTile(chunks: readonly Chunk[], visit: (x: number, y: number, gid: number) => void): void {
  for (const { x, y, width, gids } of chunks) {
    for (let index = 0; index < gids.length; index++) {
      if (gids[index] !== 0) visit(x + (index % width), y + Math.floor(index / width), gids[index]);
    }
  }
}

function drawnBounds(chunks: readonly Chunk[]): Bounds | undefined {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  forEachTile(chunks, (x, y) => {
    left = Math.min(left, Math.floor(x / CHUNK_SIZE) * CHUNK_SIZE);
    top = Math.min(top, Math.floor(y / CHUNK_SIZE) * CHUNK_SIZE);
    right = Math.max(right, Math.ceil((x + 1) / CHUNK_SIZE) * CHUNK_SIZE);
    bottom = Math.max(bottom, Math.ceil((y + 1) / CHUNK_SIZE) * CHUNK_SIZE);
  });
  return left < right ? { left, top, columns: right - left, rows: bottom - top } : undefined;
}

/** One cell for each tile of the level. */
function assemble(chunks: readonly Chunk[], { left, top, columns, rows }: Bounds): Uint32Array {
  const gids = new Uint32Array(columns * rows);
  forEachTile(chunks, (x, y, gid) => {
    if (x >= left && x < left + columns && y >= top && y < top + rows) gids[(y - top) * columns + x - left] = gid;
  });
  return gids;
}
