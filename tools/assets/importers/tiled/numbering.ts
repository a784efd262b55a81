// What an editable level adds to a map: the number of every tile, and every tile of its tilesets for a game to set.
import { fail } from "../../../diagnostics/diagnostic.ts";
import { checkLimit, limits } from "../../limits.ts";
import { crop } from "../../models/image.ts";
import type { Atlas, NumberedLayer, Picture, Slope, TileBox, TileDetails } from "../../models/level.ts";
import type { Source } from "../importer.ts";
import { pictureOf, type MapContext } from "./drawing.ts";
import type { LeafLayer } from "./layer-tree.ts";
import { CellMarker } from "./marking.ts";
import type { ObjectReader } from "./objects.ts";
import { TILE_ID_MASK, tileLocation, tilesOf, type Tile } from "./tilesets.ts";

/** Whether each of a layer's tiles stays on one of the level's. */
export function canBeNumbered({ definition, visible, parallaxX, parallaxY, x, y }: LeafLayer): boolean {
  return definition.type === "tilelayer" && visible && parallaxX === 1 && parallaxY === 1 && x === 0 && y === 0;
}

export class TileNumberer {
  readonly layers: NumberedLayer[] = [];
  private readonly source: Source;
  private readonly context: MapContext;
  private readonly objects: ObjectReader;
  /** By number, which is the global id less 1. A collection of images may leave gaps. */
  private readonly tiles = new Map<number, Tile>();
  private readonly count: number;

  constructor(source: Source, context: MapContext, objects: ObjectReader) {
    this.source = source;
    this.context = context;
    this.objects = objects;
    const location = { file: source.file };
    let count = 0;
    context.tilesets.forEach((tileset, index) => {
      const end = context.tilesets.at(index + 1)?.firstGid ?? Infinity;
      for (const tile of tilesOf(context.images, tileset)) {
        const gid = tileset.firstGid + tile.id;
        if (gid >= end) continue;
        checkLimit("The highest tile number of an editable map", gid, limits.tileNumbers, location, "Use fewer tiles.");
        this.tiles.set(gid - 1, tile);
        count = Math.max(count, gid);
      }
    });
    this.count = count;
    if (count === 0) fail("An editable map needs a tileset.", { location, fix: "Add one to the map in Tiled." });
  }

  /** The class and properties of each tile. */
  details(): TileDetails[] {
    return Array.from({ length: this.count }, (_, number) => {
      const tile = this.tiles.get(number);
      if (!tile?.details) return { className: "", properties: new Map() };
      const className = tile.details.class || tile.details.type || "";
      const givers = [{ properties: tile.details.properties, location: tileLocation(tile) }];
      return { className, properties: this.context.properties.read(className, givers) };
    });
  }

  /** Numbers one more layer, and returns what its tiles look like. `gids` has a cell for each tile of the level. */
  add(layer: LeafLayer, gids: Uint32Array): Atlas {
    this.layers.push({ numbers: Uint16Array.from(gids, (gid) => gid & TILE_ID_MASK), ...this.collisionsIn(layer) });
    const { map, columns } = this.context;
    const atlas = { pictures: [] as Picture[], stamps: [] as number[] };
    for (const [number, tile] of this.tiles) {
      const [x, y] = [(number % columns) * map.tilewidth, Math.floor(number / columns) * map.tileheight];
      atlas.stamps.push(atlas.pictures.push(this.ownCellOf(tile, layer)) - 1, x, y);
    }
    return { ...atlas, height: Math.ceil(this.count / columns) * map.tileheight };
  }

  /** The part of a tile's picture that lies in the cell where it stands. */
  private ownCellOf(tile: Tile, layer: LeafLayer): Picture {
    const { tilewidth, tileheight } = this.context.map;
    const { x, y } = tile.tileset.definition.tileoffset;
    const picture = pictureOf(this.context, tile, 0, layer.tint, tileLocation(tile));
    const cut = (image: Picture): Picture => crop(image, -x, picture.height - tileheight - y, tilewidth, tileheight);
    return { ...cut(picture), steps: picture.steps?.map((step) => ({ ...step, image: cut(step.image) })) };
  }

  private collisionsIn(layer: LeafLayer): Omit<NumberedLayer, "numbers"> {
    const marks = new Uint8Array(this.count);
    const slopes = new Map<number, Slope>();
    const boxes = new Map<number, readonly TileBox[]>();
    for (const number of this.tiles.keys()) {
      const marker = new CellMarker(this.source, { ...this.context, columns: 1, rows: 1 }, this.objects);
      marker.markTiles(layer, Uint32Array.of(number + 1));
      const alone = marker.grid.finish();
      marks[number] = alone.marks[0];
      for (const slope of alone.slopes.values()) slopes.set(number, slope);
      for (const list of alone.boxes.values()) boxes.set(number, list);
    }
    return { marks, slopes, boxes };
  }
}
